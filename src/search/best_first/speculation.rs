//! How many states a search by cost may expand *speculatively*: while states of a lower priority
//! are still to be expanded.
//!
//! Expanding a batch of states is fast because the cache misses for all their children overlap. But
//! often only one state has the least priority. Adding states of a higher priority to its batch
//! never gives a wrong result, since a state that later gets cheaper is expanded again. The work
//! can be wasted, though, so it is kept to a fraction of all expansions.
//!
//! In `benches/compare`, speculation halves the time of Dijkstra's algorithm with weights up to
//! 10^9, and popping ties together makes A* 2.9 times as fast on the `guided-cart` job.

use super::Counts;

/// The number of states in a full batch.
const BATCH: u64 = 32;

/// At most one expansion in this many may turn out to be wasted.
const SHARE: u64 = 8;

/// A search with fewer expansions fits in the cache, and gains nothing from a batch.
const LEAST_EXPANDED: u64 = 4096;

pub(super) struct Speculation {
    /// The speculative expansions that may still prove wasted, because the least priority may not
    /// have reached theirs yet. They are in two groups, the older first. Each group has its count
    /// and its greatest priority.
    unconfirmed: [(u64, u128); 2],
    /// The least priority at which a goal has been popped speculatively. The search will end by
    /// then, so states of this priority or higher are not worth expanding early.
    pub goal_priority: u128,
}

impl Speculation {
    pub fn new() -> Self {
        Self { unconfirmed: [(0, 0); 2], goal_priority: u128::MAX }
    }

    /// How many states of equal priority A* may pop at once. Perhaps only the first is on the way
    /// to a goal, so the others may be wasted, and that can happen at each of the `length` moves of
    /// a solution.
    pub fn ties(counts: &Counts, length: impl FnOnce() -> f64) -> usize {
        if counts.expanded < LEAST_EXPANDED {
            return 1;
        }
        (((counts.expanded / SHARE) as f64 / length()) as usize).clamp(1, 2 * BATCH as usize)
    }

    /// How many speculative states may join a batch that has `due` states of the `least` priority.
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

    /// Records that `count` states were popped speculatively, with priorities up to `priority`.
    pub fn note(&mut self, count: usize, priority: u128) {
        let (total, greatest) = self.unconfirmed[1];
        self.unconfirmed[1] = (total + count as u64, greatest.max(priority));
    }
}
