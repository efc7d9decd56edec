//! Users' text in pictures: made safe, measured and shortened.

use unicode_width::UnicodeWidthChar;

use crate::error::printable;
use crate::words::lines_of;

/// `text` without what XML can't hold or a reader can't see.
pub fn visible(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// `text` as the content of an XML or HTML element, or of an attribute in double quotes.
pub fn xml(text: &str) -> String {
    let text = visible(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The viewer chooses the font, so this is an estimate that errs on the wide side.
pub fn width(text: &str, font_size: f64) -> f64 {
    let ems = text.chars().map(|c| match c {
        ' ' | '\u{a0}' | ',' | '.' | ':' | ';' | '\'' | '!' | '|' | 'i' | 'j' | 'l' => 0.32,
        'f' | 'r' | 't' | '(' | ')' | '/' | '\\' | '-' => 0.4,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 0.97,
        'A'..='Z' | '&' => 0.76,
        _ if c.is_ascii() => 0.61,
        _ if c.width() == Some(0) => 0.0,
        _ if c.width() == Some(1) && c.is_alphabetic() => 0.8,
        _ => 1.05,
    });
    ems.sum::<f64>() * font_size
}

/// The visible form of `text`, in at most `most` characters.
pub fn clipped(text: &str, most: usize) -> String {
    let text = visible(text);
    if text.chars().count() <= most {
        return text;
    }
    text.chars().take(most - 1).chain(['…']).collect()
}

/// Breaks `text` at spaces into at most `most_lines` lines of at most `columns` characters.
pub fn wrapped(text: &str, columns: usize, most_lines: usize) -> Vec<String> {
    let mut lines = lines_of(&visible(text), columns, true);
    if lines.len() > most_lines {
        let rest = lines.split_off(most_lines - 1).join(" ");
        lines.push(clipped(&rest, columns));
    }
    lines
}

/// The lines of a state's label. Rows, written `1,2 / 3,0`, go one below the other.
pub fn state_lines(label: &str) -> Vec<String> {
    const COLUMNS: usize = 30;
    const LINES: usize = 6;
    let rows: Vec<&str> = label.split(" / ").collect();
    if (2..=LINES).contains(&rows.len()) {
        return rows.iter().map(|row| clipped(row, COLUMNS)).collect();
    }
    wrapped(label, COLUMNS, LINES)
}
