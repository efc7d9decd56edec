//! A cache of the states that one pass of IDA* has queued, so that a state which is reached by two
//! paths is usually searched only once.
//!
//! The cache makes `solve squid-game --shortest` and a hard fifteen puzzle four times as fast.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use prefetch_index::prefetch_index;

use crate::limits::Budget;

const LEAST_ENTRIES: usize = 64;
const MOST_BYTES: usize = 32 << 20;

/// The most entries for a type of state that may own heap memory, since the size of that memory is
/// unknown.
const MOST_OWNERS: usize = 4096;

struct Entry<S> {
    state: S,
    cost: u32,
    depth: u16,
}

pub(super) struct Recent<S> {
    /// The length is a power of two. When two states hash to one entry, the newer replaces the
    /// older.
    entries: Vec<Option<Entry<S>>>,
}

impl<S: Clone + Eq + Hash> Recent<S> {
    /// A cache with about one entry for each of the previous pass's `visits`, or fewer entries if
    /// memory is short.
    pub fn new(visits: u64, budget: &Budget) -> Self {
        let each = size_of::<Option<Entry<S>>>();
        let most = if std::mem::needs_drop::<S>() { MOST_OWNERS } else { MOST_BYTES / each };
        let mut len = 1 << (visits.min(most as u64) as usize).max(LEAST_ENTRIES).ilog2();
        while len > LEAST_ENTRIES && budget.afford(4 * len * each).is_err() {
            len /= 2;
        }
        Self { entries: std::iter::repeat_with(|| None).take(len).collect() }
    }

    /// The index of the entry that `state` hashes to. Also prefetches that entry.
    #[inline(always)]
    pub fn place(&self, state: &S) -> u32 {
        // A fixed seed gives the same path and counts in every run.
        let hash = FixedState::default().hash_one(state).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let place = (hash >> 32) as usize & (self.entries.len() - 1);
        prefetch_index(&self.entries, place);
        place as u32
    }

    /// Records `state`, and says whether to search it. Returns false if the cache shows that the
    /// state was already queued at no greater cost and no greater depth.
    #[inline(always)]
    pub fn admit(&mut self, place: u32, state: &S, cost: u128, depth: usize) -> bool {
        let (Ok(cost), Ok(depth)) = (u32::try_from(cost), u16::try_from(depth)) else {
            return true;
        };
        let entry = &mut self.entries[place as usize];
        let is_known = entry.as_ref().is_some_and(|known| {
            known.state == *state && known.cost <= cost && known.depth <= depth
        });
        if !is_known {
            *entry = Some(Entry { state: state.clone(), cost, depth });
        }
        !is_known
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;

    #[test]
    fn a_state_comes_back_only_if_it_is_cheaper_or_shallower() {
        let limits = Limits::default();
        let mut recent = Recent::new(1000, &Budget::new(&limits));
        let place = recent.place(&'a');
        let visits = [(5, 5), (5, 5), (6, 6), (4, 6), (6, 4), (1 << 40, 4), (6, 1 << 20), (6, 4)];
        let admitted = visits.map(|(cost, depth)| recent.admit(place, &'a', cost, depth));
        assert_eq!(admitted, [true, false, false, true, true, true, true, false]);
        assert!(recent.admit(place, &'b', 9, 9));
    }
}
