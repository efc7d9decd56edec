//! The moves of plain jugs, written out by hand.
//!
//! A thin space has millions of layers, each too narrow for the kernel. `explore jugs 1000003 999983`
//! is three times as fast with these as with the same moves as actions.

use super::slots::SlotArray;
use crate::rules::model::{JugMove, Jugs};

/// `maxima` can stand in for the capacities: one is only lower where the total is lower still,
/// and then there is no tap, and every pour into that jug empties its source. A slot past the last
/// jug holds nothing and has no room, so it has no moves.
#[inline(always)]
pub(super) fn jug_moves<S: SlotArray>(
    kinds: Jugs,
    maxima: &[u64],
    state: &S,
    mut visit: impl FnMut(JugMove, S),
) {
    let held = state.as_ref();
    let with = |jug: usize, litres: u64| {
        let mut next = state.clone();
        next.set(jug, litres);
        next
    };
    for (from, (&source, &most)) in held.iter().zip(maxima).enumerate() {
        if kinds.fill && source < most {
            visit(JugMove::Fill(from), with(from, most));
        }
        if source == 0 {
            continue;
        }
        if kinds.empty {
            visit(JugMove::Empty(from), with(from, 0));
        }
        for (to, (&target, &most)) in held.iter().zip(maxima).enumerate() {
            let litres = source.min(most - target);
            if kinds.pour && to != from && litres > 0 {
                let mut next = with(from, source - litres);
                next.set(to, target + litres);
                visit(JugMove::Pour(from, to), next);
            }
        }
    }
}
