//! How many states a search by cost may expand speculatively, which is before their turn.
//!
//! In a batch of states, the look-ups of all the children wait for memory side by side. But often
//! only one state has the least priority. Expanding later states with it is never wrong, since a
//! state that gets cheaper is expanded again. It can be wasted, so it is kept to a share of the work.
//!
//! On the benchmark's jobs, taking later states halves the time of Dijkstra's algorithm with weights
//! to 10^9, and taking ties together makes A* on the cart 2.9 times as fast.

use super::Counts;

/// The states of a full batch.
const BATCH: u64 = 32;

/// At most one expansion in this many may turn out to be wasted.
const SHARE: u64 = 8;

/// A search with fewer expansions fits in the cache, and gains nothing from a batch.
const LEAST_EXPANDED: u64 = 4096;

pub(super) struct Speculation {
    /// The speculative expansions whose turn may still not have come, in two groups, the older
    /// first. Each group has its count and its greatest priority.
    unconfirmed: [(u64, u128); 2],
    /// The least priority at which a goal has been seen. States from there on are not worth taking.
    pub goal_priority: u128,
}

impl Speculation {
    pub fn new() -> Self {
        Self { unconfirmed: [(0, 0); 2], goal_priority: u128::MAX }
    }

    /// How many states of one priority A* may take at once. Only the first need be on the way to a
    /// goal, so the others may be wasted at each step of a solution that has `length` moves.
    pub fn ties(counts: &Counts, length: impl FnOnce() -> f64) -> usize {
        if counts.expanded < LEAST_EXPANDED {
            return 1;
        }
        (((counts.expanded / SHARE) as f64 / length()) as usize).clamp(1, 2 * BATCH as usize)
    }

    /// How many later states may join a batch of `due` states, which have the `least` priority.
    pub fn room(&mut self, counts: &Counts, least: u128, due: usize) -> usize {
        if counts.expanded < LEAST_EXPANDED || due as u64 >= BATCH / 2 {
            return 0;
        }
        if least >= self.unconfirmed[0].1 {
            self.unconfirmed = [self.unconfirmed[1], (0, 0)];
        }
        let at_risk = self.unconfirmed[0].0 + self.unconfirmed[1].0 + counts.reopened;
        (counts.expanded / SHARE).saturating_sub(at_risk).min(BATCH - due as u64) as usize
    }

    /// Notes that `count` later states were taken, up to this `priority`.
    pub fn note(&mut self, count: usize, priority: u128) {
        let (total, greatest) = self.unconfirmed[1];
        self.unconfirmed[1] = (total + count as u64, greatest.max(priority));
    }
}
