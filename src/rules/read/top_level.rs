//! The keys at the top of a file, and what is said when one strays below a heading.

use super::format::Format;
use crate::rules::document::{Element, Fields, Text};
use crate::rules::mistake::{Checked, Mistake};

/// The keys that only describe the puzzle.
const PROSE_KEYS: [&str; 6] = ["format", "title", "about", "source", "replaces", "draw"];

/// A checkpoint holds these in this order.
pub(super) const RULE_KEYS: [&str; 19] = [
    "vessels",
    "variables",
    "moves",
    "pipes",
    "rules",
    "forbid",
    "first_move",
    "move_limit",
    "cost",
    "goal",
    "question",
    "value",
    "target",
    "parameters",
    "let",
    "liquids",
    "starts",
    "heuristic",
    "unit",
];

/// The keys that may also be a name in the file.
const FREE_KEYS: [&str; 10] = [
    "source",
    "target",
    "value",
    "let",
    "liquids",
    "starts",
    "heuristic",
    "replaces",
    "draw",
    "unit",
];

pub(super) fn top_level(document: &Element) -> Checked<Fields<'_>> {
    // A later format may have other keys, so this check comes first.
    Format::of(document)?;
    document.fields(&[&PROSE_KEYS[..], &RULE_KEYS].concat())
}

/// Like [`Element::fields`], for a table below the top, where TOML puts a key that was meant for the
/// top but written after a `[heading]`.
pub(super) fn inner_fields<'a>(node: &'a Element, allowed: &[&str]) -> Checked<Fields<'a>> {
    let is_foreign = |key: &Text| !allowed.iter().any(|word| key.is(word));
    node.entries()?
        .iter()
        .filter(|(key, _)| is_foreign(key))
        .try_for_each(|(key, _)| misplaced(key))?;
    node.fields(allowed)
}

/// Refuses a top-level key as a name, unless it is free.
pub(super) fn not_top(key: &Text) -> Checked<()> {
    if FREE_KEYS.iter().any(|word| key.is(word)) { Ok(()) } else { misplaced(key) }
}

/// Refuses any top-level key.
pub(super) fn misplaced(key: &Text) -> Checked<()> {
    match PROSE_KEYS.iter().chain(&RULE_KEYS).find(|word| key.is(word)) {
        Some(word) => Err(Mistake::new(
            &key.span,
            format!("`{word}` belongs at the top of the file, above the first `[heading]`"),
        )),
        None => Ok(()),
    }
}
