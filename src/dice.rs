//! Seeded random numbers.

use std::ops::RangeInclusive;

/// Random numbers that depend on the seed alone, and not on the platform.
// The generator is written out, since no crate promises the same numbers in its next version.
#[derive(Debug)]
pub struct Dice {
    state: u64,
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// Dice of its own for each of many items, so that they can be taken in any order.
    pub(crate) fn for_item(seed: u64, item: u64) -> Self {
        Self::new(Self::new(Self::new(seed).next_bits() ^ item).next_bits())
    }

    /// A number in `range`, each as likely as another. An empty range gives its start.
    pub fn roll(&mut self, range: RangeInclusive<u64>) -> u64 {
        let (least, most) = (*range.start(), *range.end());
        if range.is_empty() {
            return least;
        }
        match (most - least).checked_add(1) {
            Some(count) => least + self.below(count),
            None => self.next_bits(),
        }
    }

    /// A number in `range`, with each order of magnitude about as likely as another.
    pub fn roll_any_size(&mut self, range: RangeInclusive<u64>) -> u64 {
        let (least, most) = range.into_inner();
        let span = most.saturating_sub(least);
        let halvings = self.roll(0..=span.max(1).ilog2().into());
        self.roll(least..=least + (span >> halvings))
    }

    /// Lemire's method: scale the bits to `count`, and reject the few that would bias the result.
    fn below(&mut self, count: u64) -> u64 {
        let rejected = count.wrapping_neg() % count;
        loop {
            let (whole, fraction) = wide_product(self.next_bits(), count);
            if fraction >= rejected {
                return whole;
            }
        }
    }

    /// Wang Yi's wyrand, with the constants of wyhash 4.2.
    fn next_bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x2d35_8dcc_aa6c_78a5);
        let (high, low) = wide_product(self.state, self.state ^ 0x8bb8_4b93_962e_acc9);
        high ^ low
    }
}

/// The high and the low half of a product.
fn wide_product(a: u64, b: u64) -> (u64, u64) {
    let product = u128::from(a) * u128::from(b);
    ((product >> 64) as u64, product as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first release rolled these. The last range rejects half of all draws.
    #[test]
    fn a_seed_rolls_the_same_numbers_for_ever() {
        let mut dice = Dice::new(7);
        let ranges = [1..=6, 5..=5, 0..=u64::MAX, 0..=1 << 63];
        let rolled = ranges.map(|range| [(); 3].map(|()| dice.roll(range.clone())));
        let released = [
            [5, 2, 5],
            [5, 5, 5],
            [14602987178384512605, 1707263104687446248, 2558914663809397669],
            [7798256015643999896, 4546673118080163528, 3956616193517970241],
        ];
        assert_eq!(rolled, released);
    }
}
