//! The best known way to each state: in eight bytes a slot, for as long as its numbers fit.

use prefetch_index::prefetch_index;

use crate::limits::{Budget, Limit};
use crate::store::Zeroed;

#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub cost: u128,
    pub depth: u32,
    /// A slot. A start is its own parent.
    pub parent: u32,
}

/// How a word is shared: the cost at the top, then the depth, then the parent. Words are stored
/// inverted, and no cost is all ones, so that zero is a state not yet reached.
#[derive(Clone, Copy)]
struct Fields {
    cost_shift: u32,
    depth_shift: u32,
}

impl Fields {
    /// Room for these numbers, with the spare bits shared out. `None` if there are none.
    fn holding(Arrival { cost, depth, parent }: Arrival) -> Option<Self> {
        let bits = |number: u128| u128::BITS - number.leading_zeros();
        let [cost, depth, parent] = [cost + 1, depth.into(), parent.into()].map(bits);
        let spare = u64::BITS.checked_sub(cost + depth + parent)?;
        let depth_shift = (parent + spare / 4).min(u32::BITS);
        Some(Self { depth_shift, cost_shift: depth_shift + (depth + spare / 4).min(u32::BITS) })
    }

    #[inline(always)]
    fn pack(self, Arrival { cost, depth, parent }: Arrival) -> Option<u64> {
        let (depth, parent) = (u64::from(depth), u64::from(parent));
        let fits = cost < (u64::MAX >> self.cost_shift).into()
            && depth >> (self.cost_shift - self.depth_shift) == 0
            && parent >> self.depth_shift == 0;
        fits.then(|| !((cost as u64) << self.cost_shift | depth << self.depth_shift | parent))
    }

    #[inline(always)]
    fn unpack(self, word: u64) -> Option<Arrival> {
        let below = |shift: u32| !word & ((1 << shift) - 1);
        (word != 0).then(|| Arrival {
            cost: (!word >> self.cost_shift).into(),
            depth: (below(self.cost_shift) >> self.depth_shift) as u32,
            parent: below(self.depth_shift) as u32,
        })
    }
}

/// The cost's two halves, plus one so that zero is a state not yet reached, then the rest.
type WideWord = [u64; 3];

pub(super) struct Arrivals {
    /// `None` once an arrival takes a wide word.
    fields: Option<Fields>,
    words: Zeroed<u64>,
}

impl Arrivals {
    pub fn new(slots: usize, budget: &Budget) -> Result<Self, Limit> {
        let fields = Fields::holding(Arrival { cost: 0, depth: 0, parent: slots as u32 });
        Ok(Self { fields, words: Zeroed::new(slots, budget)? })
    }

    fn slots(&self) -> usize {
        if self.fields.is_some() { self.words.len() } else { self.words.len() / 3 }
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        prefetch_index(&*self.words, if self.fields.is_some() { slot } else { 3 * slot });
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> Option<Arrival> {
        match self.fields {
            Some(fields) => fields.unpack(*self.words.get(slot)?),
            None => {
                let &[low, high, rest]: &WideWord = self.words.as_chunks().0.get(slot)?;
                let cost = (u128::from(high) << 64 | u128::from(low)).checked_sub(1)?;
                Some(Arrival { cost, depth: (rest >> 32) as u32, parent: rest as u32 })
            }
        }
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, arrival: Arrival, budget: &Budget) -> Result<(), Limit> {
        while self.try_set(slot, arrival).is_none() {
            self.make_room(slot, arrival, budget)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn try_set(&mut self, slot: usize, arrival: Arrival) -> Option<()> {
        match self.fields {
            Some(fields) => *self.words.get_mut(slot)? = fields.pack(arrival)?,
            None => {
                let cost = arrival.cost + 1;
                let rest = u64::from(arrival.depth) << 32 | u64::from(arrival.parent);
                *self.words.as_chunks_mut().0.get_mut(slot)? =
                    [cost as u64, (cost >> 64) as u64, rest];
            }
        }
        Some(())
    }

    #[cold]
    fn make_room(&mut self, slot: usize, arrival: Arrival, budget: &Budget) -> Result<(), Limit> {
        if slot >= self.slots() {
            let per_slot = if self.fields.is_some() { 1 } else { 3 };
            let mut words =
                Zeroed::new(per_slot * (slot + 1).max(2 * self.slots()).max(64), budget)?;
            words[..self.words.len()].copy_from_slice(&self.words);
            self.words = words;
            return Ok(());
        }
        let mut most = arrival;
        for Arrival { cost, depth, parent } in (0..self.slots()).filter_map(|slot| self.get(slot)) {
            most = Arrival {
                cost: most.cost.max(cost),
                depth: most.depth.max(depth),
                parent: most.parent.max(parent),
            };
        }
        let (Some(old), Some(new)) = (self.fields, Fields::holding(most)) else {
            let wide = Self { fields: None, words: Zeroed::new(3 * self.slots(), budget)? };
            return self.move_to(wide, &|slot| slot, budget);
        };
        for word in self.words.iter_mut().filter(|word| **word != 0) {
            *word = old.unpack(*word).and_then(|arrival| new.pack(arrival)).unwrap_or(0);
        }
        self.fields = Some(new);
        Ok(())
    }

    /// Becomes `other`, with each arrival in the slot that `moved` gives.
    pub fn move_to(
        &mut self,
        mut other: Self,
        moved: &dyn Fn(usize) -> usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        for slot in 0..self.slots() {
            if let Some(arrival) = self.get(slot) {
                let parent = moved(arrival.parent as usize) as u32;
                other.set(moved(slot), Arrival { parent, ..arrival }, budget)?;
            }
        }
        *self = other;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrivals_survive_growth_and_every_widening() {
        let budget = &Budget::unlimited();
        let mut table = Arrivals::new(0, budget).unwrap();
        let nth = |n: u32| Arrival { cost: (1 << (n / 8)) - 1, depth: n * n, parent: n * 1000 };
        for last in 0..760 {
            table.set(3 * last as usize, nth(last), budget).unwrap();
            for n in (0..=last).rev().step_by(7) {
                let (found, expected) = (table.get(3 * n as usize).unwrap(), nth(n));
                assert_eq!(
                    (found.cost, found.depth, found.parent),
                    (expected.cost, expected.depth, expected.parent)
                );
                assert!(table.get(3 * n as usize + 1).is_none());
            }
        }
        assert!(table.fields.is_none());
    }
}
