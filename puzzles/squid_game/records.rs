//! The starts that need many pours, without a look at all the others.
//!
//! A player may ignore buckets, so a start needs k pours only if each subset of its buckets does.
//! Fewer than k pours join at most k buckets, so subsets of up to k are all that count. Starts are
//! built in ascending order, as in a search for cliques: each prefix keeps the larger amounts that
//! leave every subset hard, and is dropped when those can't fit in the total.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

/// Past these, amounts and masks don't fit their types.
pub const MOST_TOTAL: u32 = 50_000;
pub const MOST_BUCKETS: usize = 32;

/// Some amounts, and then zeros. It fits in one vector register.
type Subset = [u16; 8];

/// Whether an amount suits a subset of at most this many others is remembered.
const REMEMBERED: usize = 3;

/// The remembered verdicts are forgotten once they take this many bytes.
const MOST_REMEMBERED: usize = 1 << 30;

/// One search covers many totals for little more than the cost of the last. This is what it found.
#[derive(Default)]
pub struct Known {
    buckets: usize,
    pours: u32,
    /// No total among these but the last has a hard start, and these are that one's.
    totals: Option<RangeInclusive<u32>>,
    starts: Vec<Vec<u32>>,
}

impl Known {
    /// The ascending starts with this `total` that need at least so many `pours`. `None` once it
    /// `is_stopped`, or if that is too few or too many pours for it.
    pub fn hard_starts(
        &mut self,
        (buckets, total, pours): (usize, u32, u32),
        is_stopped: &dyn Fn() -> bool,
    ) -> Option<Vec<Vec<u32>>> {
        if pours < 2 || buckets.min(pours as usize) > Subset::default().len() {
            return None;
        }
        let is_same = (self.buckets, self.pours) == (buckets, pours);
        if !self.totals.as_ref().is_some_and(|totals| is_same && totals.contains(&total)) {
            let mut finder = Finder {
                buckets,
                pours,
                totals: total..=total + total / 10,
                starts: Vec::new(),
                verdicts: Verdicts::default(),
                is_stopped,
            };
            finder.extend(&mut Vec::new(), &Vec::from_iter(1..=*finder.totals.end()))?;
            *self = Self { buckets, pours, totals: Some(finder.totals), starts: finder.starts };
        }
        let is_last = self.totals.as_ref().is_some_and(|totals| *totals.end() == total);
        Some(if is_last { self.starts.clone() } else { Vec::new() })
    }
}

struct Finder<'a> {
    buckets: usize,
    pours: u32,
    /// The end comes down to the least total that has a hard start.
    totals: RangeInclusive<u32>,
    starts: Vec<Vec<u32>>,
    verdicts: Verdicts,
    is_stopped: &'a dyn Fn() -> bool,
}

impl Finder<'_> {
    /// `prefix` is hard, and so it is with any one of the `candidates`, which ascend.
    fn extend(&mut self, prefix: &mut Vec<u32>, candidates: &[u32]) -> Option<()> {
        let (held, lacking) = (prefix.iter().sum::<u32>(), self.buckets - prefix.len());
        for (place, next) in candidates.windows(lacking).enumerate() {
            if held + next.iter().sum::<u32>() > *self.totals.end() {
                break;
            }
            if (self.is_stopped)() {
                return None;
            }
            prefix.push(next[0]);
            if lacking == 1 {
                self.offer(prefix);
            } else if let Some(suited) = self.suited(prefix, &candidates[place + 1..]) {
                self.extend(prefix, &suited)?;
            }
            prefix.pop();
        }
        Some(())
    }

    fn offer(&mut self, start: &[u32]) {
        let total = start.iter().sum();
        if self.totals.contains(&total) {
            if total < *self.totals.end() {
                (self.totals, self.starts) = (*self.totals.start()..=total, Vec::new());
            }
            self.starts.push(start.to_vec());
        }
    }

    /// Those of `candidates` that also suit the subsets with the last of `prefix` in them. `None` if
    /// too few do.
    fn suited(&mut self, prefix: &[u32], candidates: &[u32]) -> Option<Vec<u32>> {
        let (&last, earlier) = prefix.split_last()?;
        let (room, lacking) =
            (self.totals.end() - prefix.iter().sum::<u32>(), self.buckets - prefix.len());
        let fitting = candidates.partition_point(|&amount| amount <= room);
        let mut suited = candidates[..fitting].to_vec();
        trim(&mut suited, lacking, room)?;
        // Small subsets come first, since they are quick, and a test of a larger one relies on them.
        for others in 1..=earlier.len().min(self.pours as usize - 2) {
            for chosen in masks(earlier.len(), others) {
                let members = (0..earlier.len()).filter(|bucket| chosen >> bucket & 1 == 1);
                let subset: Vec<u32> =
                    members.map(|bucket| earlier[bucket]).chain([last]).collect();
                self.keep_hard(&subset, &mut suited);
                trim(&mut suited, lacking, room)?;
            }
        }
        Some(suited)
    }

    fn keep_hard(&mut self, subset: &[u32], candidates: &mut Vec<u32>) {
        let known: Subset =
            std::array::from_fn(|place| subset.get(place).map_or(0, |&it| it as u16));
        let (count, fewer) = (subset.len() + 1, self.pours - 1);
        let is_hard = |amount: u32| {
            let mut amounts = known;
            amounts[count - 1] = amount as u16;
            !can_empty(&amounts, count, fewer, u8::MAX >> (known.len() - count), 0)
        };
        // A subset of all the others comes up only once.
        if subset.len() > REMEMBERED.min(self.buckets - 2) {
            return candidates.retain(|&amount| is_hard(amount));
        }
        let (key, last) = (std::array::from_fn(|place| known[place]), subset[subset.len() - 1]);
        let length = candidates.last().map_or(0, |&most| (most - last) as usize + 1);
        let verdicts = self.verdicts.of(key, length);
        candidates.retain(|&it| *verdicts[(it - last) as usize].get_or_insert_with(|| is_hard(it)));
    }
}

/// For a subset, whether it is hard with each amount above its last, as far as that is known.
///
/// They share one list, since millions of lists would take seconds to free once a search is stopped.
#[derive(Default)]
struct Verdicts {
    places: HashMap<[u16; REMEMBERED], Range<u32>>,
    all: Vec<Option<bool>>,
}

impl Verdicts {
    /// At least `length` of them.
    fn of(&mut self, subset: [u16; REMEMBERED], length: usize) -> &mut [Option<bool>] {
        if self.all.len() > MOST_REMEMBERED {
            *self = Self::default();
        }
        let place = self.places.entry(subset).or_default();
        if place.len() < length {
            let first = self.all.len();
            self.all.extend_from_within(place.start as usize..place.end as usize);
            self.all.resize(first + length, None);
            *place = first as u32..self.all.len() as u32;
        }
        &mut self.all[place.start as usize..place.end as usize]
    }
}

/// Drops the amounts that can't be among `count` of them within `room`. `None` if all go.
fn trim(amounts: &mut Vec<u32>, count: usize, room: u32) -> Option<()> {
    let most = room.checked_sub(amounts.get(..count - 1)?.iter().sum())?;
    amounts.truncate(amounts.partition_point(|&amount| amount <= most));
    (amounts.len() >= count).then_some(())
}

/// The numbers of so many `bits` that have so many `ones`, by Gosper's method.
fn masks(bits: usize, ones: usize) -> impl Iterator<Item = u64> {
    let next = |&mask: &u64| {
        let carried = mask + (1 << mask.trailing_zeros());
        Some(carried | (mask ^ carried) >> 2 >> mask.trailing_zeros())
    };
    std::iter::successors(Some((1 << ones) - 1), next).take_while(move |mask| mask >> bits == 0)
}

/// Whether so many `pours`, 2 or more, can empty one of `count` different `amounts`.
///
/// It may miss a way that leaves out one of the `unused` buckets, since a smaller subset has that.
/// `last` has the bits of the two buckets of the pour before.
fn can_empty(amounts: &Subset, count: usize, pours: u32, unused: u8, last: u8) -> bool {
    for b in 1..count.min(amounts.len()) {
        for a in 0..b {
            let (pair, less, more) =
                (1 << a | 1 << b, amounts[a].min(amounts[b]), amounts[a].max(amounts[b]));
            let (doubled, rest) = (2 * less, more - less);
            // Pours among different buckets come in one order, and each later one takes in one more.
            let is_repeat = pair & last == 0 && pair < last || rest == less;
            if is_repeat || (unused & !pair).count_ones() >= pours {
                continue;
            }
            // With two equal amounts, the next pour empties a bucket.
            let is_new = |amount: u16| (amount == doubled) | (amount == rest);
            if amounts.iter().fold(doubled == rest, |any, &amount| any | is_new(amount)) {
                return true;
            }
            if pours > 2 {
                let mut next = *amounts;
                (next[a], next[b]) = (doubled, rest);
                if can_empty(&next, count, pours - 1, unused & !pair, pair) {
                    return true;
                }
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use statewalk::Search;

    use super::*;

    #[test]
    #[ignore = "slow"]
    fn it_finds_the_starts_that_a_search_of_them_all_does() {
        let plugin = crate::puzzles::squid_game::plugin();
        for (buckets, totals) in [(3, 6..70), (4, 10..90), (5, 15..75), (6, 21..50), (7, 59..63)] {
            let mut known: [Known; 2] = Default::default();
            for total in totals {
                let puzzle = plugin.build([format!("total={total}"), format!("buckets={buckets}")]);
                let all = puzzle.unwrap().hardest(&Search::new()).unwrap();
                let pours = all.distance().unwrap() as u32;
                let mut count = |more: usize| {
                    let asked = (buckets, total, pours + more as u32);
                    known[more].hard_starts(asked, &|| false).unwrap().len() as u64
                };
                assert_eq!([count(0), count(1)], [all.count(), 0], "{total} in {buckets}");
            }
        }
    }
}
