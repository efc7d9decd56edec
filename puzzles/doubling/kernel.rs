//! Doubling pours among four or more buckets, a column of states at a time.
//!
//! In each lane a move is what one bucket gains from another. Where the move is illegal, the lane
//! gives its parent's code.

use std::array::from_fn;
use std::hint::select_unpredictable;

use multiversion::multiversion;
use statewalk::Kernel;

use super::buckets::Buckets;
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

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand(pours: &Pours, codes: &[u64], is_backward: bool, visit: &mut dyn FnMut(&[u64])) {
    let Pours { ref ranks, buckets, equal_allowed } = *pours;
    let rule = Rule { is_backward, equal_allowed };
    let (mut amounts, mut scratch) = (vec![[0; LANES]; buckets], vec![[0; LANES]; buckets]);
    // The lanes past the last code keep earlier codes, so they hold real states too.
    let mut parents = [0; LANES];
    for codes in codes.chunks(LANES) {
        parents[..codes.len()].copy_from_slice(codes);
        let mut visit = |children: &[u64; LANES]| visit(&children[..codes.len()]);
        match ranks {
            Ranks::Sorted(ranks) => {
                unrank_sorted(ranks, parents, &mut amounts);
                pour_sorted(ranks, rule, &amounts, &mut scratch, &mut visit);
            }
            Ranks::Ordered(ranks) => {
                unrank_ordered(ranks, parents, &mut amounts, &mut scratch);
                pour_ordered(ranks, rule, &parents, [&amounts, &scratch], &mut visit);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Rule {
    is_backward: bool,
    equal_allowed: bool,
}

impl Rule {
    /// What a bucket gains by a move. Any even bucket may just have been doubled.
    #[inline(always)]
    fn gain(self, to: &Column) -> Column {
        if self.is_backward { to.map(|to| if to & 1 == 0 { -(to >> 1) } else { 0 }) } else { *to }
    }

    /// The least that the other bucket must hold for that.
    #[inline(always)]
    fn least(self, to: &Column) -> Column {
        let spare = i32::from(!self.equal_allowed);
        if self.is_backward { [spare; LANES] } else { to.map(|to| to + spare) }
    }
}

/// A pour changes the terms of the rank between its two buckets. So going outward from the bucket
/// that gains, each further source needs one more look-up. `after` is what the later buckets hold.
#[inline(always)]
fn pour_ordered(
    ranks: &CompositionRanks,
    rule: Rule,
    parents: &[u64; LANES],
    [amounts, after]: [&[Column]; 2],
    visit: &mut impl FnMut(&[u64; LANES]),
) {
    for to in 0..amounts.len() {
        let (gain, least) = (rule.gain(&amounts[to]), rule.least(&amounts[to]));
        for is_earlier in [false, true] {
            let mut codes = *parents;
            let sources = if is_earlier { to } else { amounts.len() - 1 - to };
            for step in 1..=sources {
                let from = if is_earlier { to - step } else { to + step };
                let (term, sign) = if is_earlier { (from, 1) } else { (from - 1, -1) };
                let (row, old) = (&ranks.fewer[term][..], &after[term]);
                // Where this is out of range, all further pours are illegal.
                let new: Column =
                    from_fn(|i| (old[i] + sign * gain[i]).max(0).min(ranks.total as i32));
                for i in 0..LANES {
                    let change =
                        row[new[i] as u32 as usize].wrapping_sub(row[old[i] as u32 as usize]);
                    codes[i] = codes[i].wrapping_add(change);
                }
                let is_legal = |i: usize| amounts[from][i] >= least[i];
                visit(&from_fn(|i| select_unpredictable(is_legal(i), codes[i], parents[i])));
            }
        }
    }
}

#[inline(always)]
fn pour_sorted(
    ranks: &PartitionRanks,
    rule: Rule,
    amounts: &[Column],
    sorted: &mut [Column],
    visit: &mut impl FnMut(&[u64; LANES]),
) {
    let count = amounts.len();
    for to in 0..count {
        let (gain, least) = (rule.gain(&amounts[to]), rule.least(&amounts[to]));
        // The amounts ascend, so only a later bucket can double this one.
        let first = if rule.is_backward { 0 } else { to };
        for from in (first..count).filter(|&from| from != to && gain != [0; LANES]) {
            let gain: Column = from_fn(|i| if amounts[from][i] >= least[i] { gain[i] } else { 0 });
            let others = (0..count).filter(|&bucket| bucket != to && bucket != from);
            sorted.iter_mut().zip(others).for_each(|(own, bucket)| *own = amounts[bucket]);
            insert(&mut sorted[..count - 1], from_fn(|i| amounts[to][i] + gain[i]));
            insert(sorted, from_fn(|i| amounts[from][i] - gain[i]));
            visit(&rank_all(ranks, sorted));
        }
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
        let is_at_least = |i: usize, held: i32| row[(held as usize).min(row.len() - 1)] <= codes[i];
        after[bucket] = if bucket + 1 < last {
            greatest(ranks.total, is_at_least).map(|held| held.min(ranks.total as i32))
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

/// [`PartitionRanks::rank`], in every lane. It writes over `sorted`.
#[inline(always)]
fn rank_all(ranks: &PartitionRanks, sorted: &mut [Column]) -> [u64; LANES] {
    let (count, mut rest, mut floor) = (sorted.len(), [ranks.total as i32; LANES], [0; LANES]);
    for (bucket, column) in sorted[..count - 2].iter_mut().enumerate() {
        rest = from_fn(|i| rest[i] - (column[i] - floor[i]) * (count - bucket) as i32);
        floor = std::mem::replace(column, rest);
    }
    let last = &sorted[count - 2];
    let mut codes = from_fn(|i| u64::from(((rest[i] >> 1) - (last[i] - floor[i])) as u32));
    // A few lanes at a time, so that their sums stay in registers.
    for (group, codes) in codes.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut sums = *codes;
        for (row, rests) in ranks.zero_free.iter().rev().zip(&*sorted) {
            let rests = &rests.as_chunks::<8>().0[group];
            sums = from_fn(|i| sums[i] + row[rests[i] as u32 as usize]);
        }
        *codes = sums;
    }
    codes
}
