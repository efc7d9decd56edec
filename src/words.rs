//! Numbers in messages and captions.

use std::fmt::Display;

/// 1234567 as `1,234,567`. What follows the first digits, such as decimals, is left as it is.
pub(crate) fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    for at in (1..digits).rev().filter(|at| (digits - at).is_multiple_of(3)) {
        text.insert(at, ',');
    }
    text
}

/// `1 state`, `2 states`.
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `text` as one word of a command that is safe to paste.
pub(crate) fn shell_word(text: &str) -> String {
    if text.chars().all(|c| c.is_alphanumeric() || "-_./=,:".contains(c)) {
        return text.to_owned();
    }
    format!("'{}'", crate::error::printable(text).replace('\'', r"'\''"))
}

/// The condition on a result that rests on a heuristic which nobody has proved.
pub(crate) const IF_HEURISTIC_HOLDS: &str = "if the heuristic never overestimates";
