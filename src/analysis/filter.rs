//! A set of ids that may claim to hold a few more: a bit for the low end of each.

use crate::limits::{Budget, Limit};
use crate::space::Id;
use crate::store::Zeroed;

#[derive(Default)]
pub(super) struct Filter(Zeroed<u64>);

impl Filter {
    /// Empty, with at least four bits for each of so many `ids`.
    pub fn new(ids: usize, budget: &Budget) -> Result<Self, Limit> {
        Zeroed::new((ids / 16).next_power_of_two(), budget).map(Self)
    }

    #[inline]
    fn word(&self, id: Id) -> usize {
        (id / 64) as usize & self.0.len().wrapping_sub(1)
    }

    /// The default filter has no room, and ignores this.
    #[inline]
    pub fn insert(&mut self, id: Id) {
        let word = self.word(id);
        if let Some(word) = self.0.get_mut(word) {
            *word |= 1 << (id % 64);
        }
    }

    #[inline]
    pub fn may_hold(&self, id: Id) -> bool {
        self.0[self.word(id)] >> (id % 64) & 1 == 1
    }
}
