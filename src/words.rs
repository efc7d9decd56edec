//! Numbers in messages and captions.

use std::fmt::Display;

use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};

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

/// Breaks `text` into lines of `width` columns: at spaces or, in a word that no line holds, after
/// commas. What is still too long is cut only if it `must_fit`.
pub(crate) fn lines_of(text: &str, width: usize, must_fit: bool) -> Vec<String> {
    let at_spaces =
        Options::new(width).word_splitter(WordSplitter::NoHyphenation).break_words(false);
    let after_commas =
        WordSeparator::Custom(|word| Box::new(word.split_inclusive(',').map(Word::from)));
    let after_commas = at_spaces.clone().word_separator(after_commas).break_words(must_fit);
    let lines = textwrap::wrap(text, at_spaces);
    lines.iter().flat_map(|line| textwrap::wrap(line, &after_commas)).map(String::from).collect()
}
