//! A set of states, as a bit for each slot, within the memory limit.

use crate::limits::{Budget, Limit};
use crate::space::Id;

#[derive(Default)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    /// Empty, with room for the slots below `slots`.
    pub fn new(slots: usize, budget: &Budget) -> Result<Self, Limit> {
        budget.filled(slots.div_ceil(64), 0).map(Self)
    }

    pub fn contains(&self, slot: Id) -> bool {
        self.0[slot as usize / 64] >> (slot % 64) & 1 == 1
    }

    pub fn insert(&mut self, slot: Id) {
        self.insert_if(slot, true);
    }

    /// It has no branch, since the condition is often hard to predict.
    pub fn insert_if(&mut self, slot: Id, holds: bool) {
        self.0[slot as usize / 64] |= u64::from(holds) << (slot % 64);
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(own, other)| own & other != 0)
    }

    pub fn intersection(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= other);
        self
    }
}
