//! Doubling pours among four or more buckets, a column of states at a time.
//!
//! A move is a pair of buckets and, in each lane, what the first gains from the second. Where the
//! move is illegal that is nothing, and the lane gives its parent's code.

use std::array::from_fn;
use std::hint::select_unpredictable;

use multiversion::multiversion;
use statewalk::Kernel;

use super::Buckets;
use super::compositions::CompositionRanks;
use super::partitions::PartitionRanks;

const LANES: usize = 64;

type Column = [i32; LANES];

enum Ranks {
    Sorted(PartitionRanks),
    Ordered(CompositionRanks),
}

struct Pours {
    ranks: Ranks,
    buckets: usize,
    equal_allowed: bool,
}

/// `None` where the states are not coded by ranks.
pub fn kernel<S: Buckets>(
    start: &S,
    is_sorted: bool,
    equal_allowed: bool,
) -> Option<Box<dyn Kernel>> {
    pours(start.amounts().sum(), start.count(), is_sorted, equal_allowed)
}

fn pours(
    total: u128,
    buckets: usize,
    is_sorted: bool,
    equal_allowed: bool,
) -> Option<Box<dyn Kernel>> {
    let ranks = match is_sorted {
        _ if buckets == 3 => return None,
        true => Ranks::Sorted(PartitionRanks::new(total, buckets)?),
        false => Ranks::Ordered(CompositionRanks::new(total, buckets)?),
    };
    Some(Box::new(Pours { ranks, buckets, equal_allowed }))
}

impl Kernel for Pours {
    fn children(&self, codes: &[u64], visit: &mut dyn FnMut(&[u64])) -> bool {
        expand(self, codes, false, visit);
        true
    }

    fn parents(&self, codes: &[u64], visit: &mut dyn FnMut(&[u64])) -> bool {
        expand(self, codes, true, visit);
        true
    }
}

/// Some states, and room to work out their neighbours.
struct Batch<'a> {
    ranks: &'a Ranks,
    codes: [u64; LANES],
    amounts: Vec<Column>,
    /// Sorted amounts or, where the order counts, what the buckets after each one hold.
    scratch: Vec<Column>,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand(pours: &Pours, codes: &[u64], is_backward: bool, visit: &mut dyn FnMut(&[u64])) {
    let Pours { ref ranks, buckets, equal_allowed } = *pours;
    let columns = vec![[0; LANES]; buckets];
    let mut batch = Batch { ranks, codes: [0; LANES], amounts: columns.clone(), scratch: columns };
    for codes in codes.chunks(LANES) {
        batch.decode(codes);
        for (a, b) in (0..buckets).flat_map(|a| (a + 1..buckets).map(move |b| (a, b))) {
            let (x, y) = (batch.amounts[a], batch.amounts[b]);
            if is_backward {
                // Any even bucket may just have been doubled, out of the other.
                let half = |to: i32, from: i32| {
                    if to % 2 == 0 && (equal_allowed || from > 0) { to / 2 } else { 0 }
                };
                visit(&batch.moved(a, b, &from_fn(|i| -half(x[i], y[i])))[..codes.len()]);
                visit(&batch.moved(a, b, &from_fn(|i| half(y[i], x[i])))[..codes.len()]);
                continue;
            }
            let doubled = |x: i32, y: i32| {
                if x < y || equal_allowed && x == y {
                    x
                } else if y < x {
                    -y
                } else {
                    0
                }
            };
            visit(&batch.moved(a, b, &from_fn(|i| doubled(x[i], y[i])))[..codes.len()]);
            // Equal buckets can also pour the other way, which only differs if their order counts.
            let twins: Column = from_fn(|i| if x[i] == y[i] { -y[i] } else { 0 });
            if equal_allowed && matches!(ranks, Ranks::Ordered(_)) && twins != [0; LANES] {
                visit(&batch.moved(a, b, &twins)[..codes.len()]);
            }
        }
    }
}

impl Batch<'_> {
    /// The lanes past the last code keep earlier codes, so they hold real states too.
    #[inline(always)]
    fn decode(&mut self, codes: &[u64]) {
        self.codes[..codes.len()].copy_from_slice(codes);
        match self.ranks {
            Ranks::Sorted(ranks) => unrank_sorted(ranks, self.codes, &mut self.amounts),
            Ranks::Ordered(ranks) => {
                unrank_ordered(ranks, self.codes, &mut self.amounts, &mut self.scratch)
            }
        }
    }

    /// The codes after bucket `a` has gained `gain` from the later bucket `b`.
    #[inline(always)]
    fn moved(&mut self, a: usize, b: usize, gain: &Column) -> [u64; LANES] {
        let ranks = match self.ranks {
            Ranks::Sorted(ranks) => ranks,
            Ranks::Ordered(ranks) => {
                // Only the terms of the rank from `a` to just before `b` change.
                let mut codes = self.codes;
                for (row, rest) in ranks.fewer[a..b].iter().zip(&self.scratch[a..b]) {
                    for i in 0..LANES {
                        let (old, new) = (row[rest[i] as usize], row[(rest[i] - gain[i]) as usize]);
                        codes[i] = codes[i].wrapping_add(new.wrapping_sub(old));
                    }
                }
                return codes;
            }
        };
        let (count, sorted) = (self.amounts.len(), &mut self.scratch[..]);
        let others = (0..count).filter(|&bucket| bucket != a && bucket != b);
        sorted.iter_mut().zip(others).for_each(|(own, bucket)| *own = self.amounts[bucket]);
        insert(&mut sorted[..count - 1], from_fn(|i| self.amounts[a][i] + gain[i]));
        insert(sorted, from_fn(|i| self.amounts[b][i] - gain[i]));
        rank_all(ranks, sorted)
    }
}

/// In each lane, the greatest number up to `most` that `holds` for, where it holds up to some point.
/// The lanes take each step of the binary search together, so none waits for its own last look-up.
#[inline(always)]
fn greatest(most: usize, holds: impl Fn(usize, i32) -> bool) -> Column {
    let mut found = [0; LANES];
    for step in (0..usize::BITS - most.leading_zeros()).rev().map(|bit| 1 << bit) {
        for (lane, found) in found.iter_mut().enumerate() {
            *found += select_unpredictable(holds(lane, *found + step), step, 0);
        }
    }
    found
}

/// [`PartitionRanks::unrank`], in every lane.
#[inline(always)]
fn unrank_sorted(ranks: &PartitionRanks, mut codes: [u64; LANES], amounts: &mut [Column]) {
    let (count, mut rest, mut floor) = (amounts.len(), [ranks.total as i32; LANES], [0; LANES]);
    for (bucket, row) in ranks.zero_free.iter().rev().enumerate() {
        let parts = (count - bucket) as i32;
        let is_at_least =
            |i: usize, rise: i32| row[(rest[i] - (rise - 1) * parts).max(0) as usize] > codes[i];
        let rise = greatest(ranks.total / parts as usize, is_at_least);
        for i in 0..LANES {
            (rest[i], floor[i]) = (rest[i] - rise[i] * parts, floor[i] + rise[i]);
            codes[i] -= row[rest[i] as usize];
        }
        amounts[bucket] = floor;
    }
    let rise: Column = from_fn(|i| (rest[i] >> 1) - codes[i] as i32);
    amounts[count - 2] = from_fn(|i| floor[i] + rise[i]);
    amounts[count - 1] = from_fn(|i| floor[i] + rest[i] - rise[i]);
}

/// [`CompositionRanks::unrank`], in every lane. It also gives what the buckets `after` each hold.
#[inline(always)]
fn unrank_ordered(
    ranks: &CompositionRanks,
    mut codes: [u64; LANES],
    amounts: &mut [Column],
    after: &mut [Column],
) {
    let (last, mut rest) = (amounts.len() - 1, [ranks.total as i32; LANES]);
    for (bucket, row) in ranks.fewer.iter().enumerate() {
        let is_at_least =
            |i: usize, held: i32| row.get(held as usize).is_some_and(|&fewer| fewer <= codes[i]);
        after[bucket] = if bucket + 1 < last {
            greatest(ranks.total, is_at_least)
        } else {
            codes.map(|it| it as i32)
        };
        for i in 0..LANES {
            codes[i] -= row[after[bucket][i] as usize];
        }
        amounts[bucket] = from_fn(|i| rest[i] - after[bucket][i]);
        rest = after[bucket];
    }
    amounts[last] = rest;
}

/// Puts `carried` among the ascending columns before the last.
#[inline(always)]
fn insert(sorted: &mut [Column], mut carried: Column) {
    let Some((last, rest)) = sorted.split_last_mut() else { return };
    for column in rest {
        for i in 0..LANES {
            (column[i], carried[i]) = (column[i].min(carried[i]), column[i].max(carried[i]));
        }
    }
    *last = carried;
}

/// [`PartitionRanks::rank`], in every lane.
#[inline(always)]
fn rank_all(ranks: &PartitionRanks, sorted: &[Column]) -> [u64; LANES] {
    let count = sorted.len();
    let (mut rest, mut floor, mut codes) = ([ranks.total as i32; LANES], &[0; LANES], [0; LANES]);
    for (bucket, (row, amounts)) in ranks.zero_free.iter().rev().zip(sorted).enumerate() {
        for i in 0..LANES {
            rest[i] -= (amounts[i] - floor[i]) * (count - bucket) as i32;
        }
        for i in 0..LANES {
            codes[i] += row[rest[i] as u32 as usize];
        }
        floor = amounts;
    }
    for i in 0..LANES {
        codes[i] += u64::from(((rest[i] >> 1) - (sorted[count - 2][i] - floor[i])) as u32);
    }
    codes
}
