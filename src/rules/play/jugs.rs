//! The moves of plain jugs, as direct Rust code in place of actions.
//!
//! Two large jugs have millions of search layers, each with too few states for the kernel.
//! `explore jugs 1000003 999983` is three times as fast with this code as with the same moves as
//! actions.

use super::slots::SlotArray;
use crate::rules::model::{JugMove, JugMoveKinds};

/// Visits each fill, empty and pour from `state`.
///
/// `maxima` serves as the capacities. A jug's maximum is below its capacity only if it equals the
/// total amount of liquid. Then there is no tap, and every pour into that jug empties its source
/// under either limit. A padding slot past the last jug has amount and maximum 0, so it has no
/// moves.
#[inline(always)]
pub(super) fn jug_moves<S: SlotArray>(
    kinds: JugMoveKinds,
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
