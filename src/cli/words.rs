//! Wording that several commands share.

use crate::limits::Limit;
pub(super) use crate::words::{counted, grouped};

/// Says which limit was met, and which flag raises it.
pub(super) fn stopped(limit: Limit) -> String {
    let flag = match limit {
        Limit::States => "--max-states",
        Limit::Depth => "--max-depth",
        Limit::Memory => "--max-memory",
        Limit::Time => "--timeout",
        Limit::Interrupt => return "Stopped by an interrupt.".to_owned(),
        Limit::Peer => return "Stopped by the loss of another process.".to_owned(),
    };
    format!("Stopped by the limit on {limit}; {flag} raises it.")
}

/// Breaks `text` into lines of at most about 80 characters.
pub(super) fn wrapped(text: &str) -> String {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace().map(crate::error::printable) {
            if !line.is_empty() && line.chars().count() + word.chars().count() >= 80 {
                lines.push(std::mem::take(&mut line));
            }
            line += if line.is_empty() { "" } else { " " };
            line += &word;
        }
        lines.push(line);
    }
    lines.join("\n")
}
