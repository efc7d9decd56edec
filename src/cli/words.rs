//! Wording that several commands share.

use unicode_width::UnicodeWidthStr;

use crate::error::printable;
use crate::limits::Limit;
pub(super) use crate::words::{counted, grouped};

/// Says which limit was met, and which flag raises it.
pub(super) fn stopped(limit: Limit) -> String {
    let flag = match limit {
        Limit::States => "--max-states",
        Limit::Depth => "--max-depth",
        Limit::Memory => "--max-memory",
        Limit::Time => "--timeout",
        Limit::Cost => return "Stopped by the limit on cost.".to_owned(),
        Limit::Interrupt => return "Stopped by an interrupt.".to_owned(),
        Limit::Peer => return "Stopped by the loss of another process.".to_owned(),
    };
    let is_bound = limit == Limit::Memory && crate::limits::address_space().is_some();
    let bound = if is_bound { ", as far as `ulimit` allows" } else { "" };
    format!("Stopped by the limit on {limit}; {flag} raises it{bound}.")
}

/// The columns that text keeps within.
pub(super) const WIDTH: usize = 80;

/// Breaks `text` into lines that fit the [`WIDTH`].
pub(super) fn wrapped(text: &str) -> String {
    let lines = text.lines().flat_map(|paragraph| lines_of(&printable(paragraph), WIDTH));
    lines.collect::<Vec<_>>().join("\n")
}

/// Breaks after spaces or, within a word that no line could hold, after commas.
pub(super) fn lines_of(text: &str, width: usize) -> Vec<String> {
    let words = text.split_inclusive(' ');
    let pieces = words.flat_map(|word| {
        let is_long = word.trim_end().width() > width;
        word.split_inclusive(move |c| c == ',' && is_long)
    });
    let (mut lines, mut line) = (Vec::new(), String::new());
    for piece in pieces {
        if !line.is_empty() && line.width() + piece.trim_end().width() > width {
            lines.push(std::mem::take(&mut line).trim_end().to_owned());
        }
        line += piece;
    }
    lines.push(line.trim_end().to_owned());
    lines
}
