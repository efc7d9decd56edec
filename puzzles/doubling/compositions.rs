//! Splits of a total into a fixed number of amounts, in any order.

use super::buckets::Buckets;
use super::partitions::MAX_TABLE;

/// Numbers the splits with no gaps, by the combinatorial number system.
pub struct CompositionRanks {
    pub total: usize,
    /// Row `k`, column `n`: the ways for the buckets after bucket `k` to hold less than `n`.
    pub fewer: Vec<Vec<u64>>,
    pub count: u64,
}

impl CompositionRanks {
    /// `None` if the table or the count would be too large.
    pub fn new(total: u128, buckets: usize) -> Option<Self> {
        if (total + 1) * buckets as u128 > MAX_TABLE {
            return None;
        }
        let total = total as usize;
        // The ways for one bucket, and then for each one more, to hold exactly `n`.
        let (mut exactly, mut fewer) = (vec![1u64; total + 1], Vec::new());
        for _ in 1..buckets {
            let mut row = vec![0; total + 1];
            for n in 1..=total {
                row[n] = exactly[n - 1];
                exactly[n] = exactly[n].checked_add(row[n])?;
            }
            fewer.push(row);
        }
        fewer.reverse();
        Some(Self { total, fewer, count: exactly[total] })
    }

    #[inline(always)]
    pub fn rank<S: Buckets>(&self, split: &S) -> u64 {
        let (mut rest, mut rank) = (self.total, 0);
        for (row, amount) in self.fewer.iter().zip(split.amounts()) {
            rest -= amount as usize;
            rank += row[rest];
        }
        rank
    }

    #[inline(always)]
    pub fn unrank<S: Buckets>(&self, mut rank: u64, split: &mut S) {
        let (mut rest, last) = (self.total, self.fewer.len() - 1);
        for (bucket, row) in self.fewer[..last].iter().enumerate() {
            let after = row.partition_point(|&fewer| fewer <= rank) - 1;
            split.set(bucket, (rest - after) as u128);
            (rest, rank) = (after, rank - row[after]);
        }
        // One bucket holds less than `n` in `n` ways.
        split.set(last, rest as u128 - u128::from(rank));
        split.set(last + 1, rank.into());
    }
}
