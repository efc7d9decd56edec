//! The answer to a question about all values.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

/// A set of integers, compact where they lie close together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Values {
    /// A bitmap for each block of 128 consecutive integers that has a member, keyed by
    /// `value >> 7`.
    blocks: BTreeMap<i128, u128>,
}

impl Values {
    /// The values, ascending.
    pub fn iter(&self) -> impl Iterator<Item = i128> + '_ {
        self.blocks.iter().flat_map(|(&block, &bits)| {
            let rests =
                std::iter::successors(Some(bits), |&b| Some(b & (b - 1)).filter(|&b| b != 0));
            rests.map(move |rest| block << 7 | i128::from(rest.trailing_zeros()))
        })
    }

    pub(super) fn insert(&mut self, value: i128) {
        *self.blocks.entry(value >> 7).or_default() |= 1 << (value & 127);
    }
}

impl Serialize for Values {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_seq(self.iter())
    }
}
