//! Splits of a total into a fixed number of ascending amounts, zeros allowed.

use super::buckets::Buckets;

/// The most entries that a [`PartitionRanks`] table may have.
pub const MAX_TABLE: u128 = 1 << 18;

/// Every ascending split of the total of `like` whose first `zeros` amounts are zero.
pub fn sorted_splits<S: Buckets>(like: &S, zeros: usize) -> impl Iterator<Item = S> + use<S> {
    let (last, total) = (like.count() - 1, like.amounts().sum());
    let mut first = like.clone();
    (0..last).for_each(|bucket| first.set(bucket, 0));
    first.set(last, total);
    std::iter::successors(Some(first), move |split| {
        // Raise the latest amount that can be, and level those after it with it.
        let mut rest = split.at(last);
        let raised = (zeros..last).rev().find(|&bucket| {
            rest += split.at(bucket);
            (split.at(bucket) + 1) * (last - bucket + 1) as u128 <= rest
        })?;
        let (mut next, level) = (split.clone(), split.at(raised) + 1);
        (raised..last).for_each(|bucket| next.set(bucket, level));
        next.set(last, rest - level * (last - raised) as u128);
        Some(next)
    })
}

/// Numbers the ascending splits with no gaps.
pub struct PartitionRanks {
    pub total: usize,
    /// Row `m - 3`, column `n`: the splits of `n` into `m` amounts that have no zero.
    pub zero_free: Vec<Vec<u64>>,
    pub count: u64,
}

impl PartitionRanks {
    /// `None` if the table or the count would be too large.
    pub fn new(total: u128, buckets: usize) -> Option<Self> {
        if buckets < 3 || (total + 1) * buckets as u128 > MAX_TABLE {
            return None;
        }
        let total = total as usize;
        let mut splits: Vec<u64> = (0..=total as u64).map(|n| n / 2 + 1).collect();
        let mut zero_free = Vec::new();
        for parts in 3..=buckets {
            // A split has a zero, or is one more in each amount than another split.
            let mut row = vec![0; total + 1];
            for n in parts..=total {
                row[n] = splits[n - parts];
                splits[n] = splits[n].checked_add(row[n])?;
            }
            zero_free.push(row);
        }
        Some(Self { total, zero_free, count: splits[total] })
    }

    /// Each amount adds the number of splits that agree so far and have a larger one there.
    #[inline(always)]
    pub fn rank<S: Buckets>(&self, split: &S) -> u64 {
        let (count, mut rest, mut floor, mut rank) = (split.count(), self.total, 0, 0);
        let rows = &self.zero_free[..count - 2];
        for bucket in 0..count - 2 {
            let row = &rows[count - 3 - bucket];
            let amount = split.at(bucket) as usize;
            rest -= (amount - floor) * (count - bucket);
            rank += row[rest];
            floor = amount;
        }
        rank + (rest / 2 - (split.at(count - 2) as usize - floor)) as u64
    }

    #[inline(always)]
    pub fn unrank<S: Buckets>(&self, mut rank: u64, split: &mut S) {
        let (count, mut rest, mut floor) = (split.count(), self.total, 0);
        for (bucket, row) in (0..count - 2).zip(self.zero_free.iter().rev()) {
            let parts = count - bucket;
            let (mut rise, mut span) = (0, rest / parts + 1);
            while span > 1 {
                let half = span / 2;
                let is_higher = row[rest - (rise + half - 1) * parts] > rank;
                rise += std::hint::select_unpredictable(is_higher, half, 0);
                span -= half;
            }
            rest -= rise * parts;
            rank -= row[rest];
            floor += rise;
            split.set(bucket, floor as u128);
        }
        let rise = rest / 2 - rank as usize;
        split.set(count - 2, (floor + rise) as u128);
        split.set(count - 1, (floor + rest - rise) as u128);
    }
}
