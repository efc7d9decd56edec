//! How many states a search by cost may expand before their turn.
//!
//! A batch lets its children's places in the table load side by side, but few states may share the
//! least priority. Expanding later ones early is never wrong, since a state that gets cheaper is
//! expanded again. It can be wasted, so it is kept to a share of all the work.

/// The states of a full batch.
const BATCH: u64 = 32;

/// At most one expansion in this many may turn out to be wasted.
const SHARE: u64 = 8;

/// A smaller search lies in the cache, and gains nothing.
const LEAST_EXPANDED: u64 = 4096;

#[derive(Default)]
pub(super) struct Lead {
    pub expanded: u64,
    /// The states that were expanded, and then got cheaper.
    pub reopened: u64,
    /// The early expansions whose turn may still not have come, in two groups, the older first.
    /// Each has its count and its greatest priority.
    early: [(u64, u128); 2],
}

impl Lead {
    /// How many states of one priority A* may take at once. Only the first need be on the way to a
    /// goal, so the others may be wasted at each step of a solution that has `length` moves.
    pub fn ties(&self, length: impl FnOnce() -> f64) -> usize {
        if self.expanded < LEAST_EXPANDED {
            return 1;
        }
        (((self.expanded / SHARE) as f64 / length()) as usize).clamp(1, 2 * BATCH as usize)
    }

    /// How many later states may join the `ready` ones, which have the `least` priority.
    pub fn room(&mut self, least: u128, ready: usize) -> usize {
        if self.expanded < LEAST_EXPANDED || ready as u64 >= BATCH / 2 {
            return 0;
        }
        if least >= self.early[0].1 {
            self.early = [self.early[1], (0, 0)];
        }
        let at_risk = self.early[0].0 + self.early[1].0 + self.reopened;
        (self.expanded / SHARE).saturating_sub(at_risk).min(BATCH - ready as u64) as usize
    }

    pub fn note_early(&mut self, count: usize, priority: u128) {
        self.early[1] = (self.early[1].0 + count as u64, self.early[1].1.max(priority));
    }
}
