//! A radix heap: a priority queue whose keys must all be above its *base*, the greatest key that
//! has been taken from it.
//!
//! A key's bucket is chosen by the highest byte in which the key differs from the base, and by the
//! key's value in that byte. A key that differs only in the lowest byte lands in a bucket of one
//! exact key, as in Dial's queue. Other keys share a bucket, which is sorted only when it is taken.

use crate::limits::{Budget, Limit};

const DIGITS: usize = 256;
const PLACES: usize = 8;

/// When a bucket of mixed keys is taken, it is sorted if it has up to this many entries. A larger
/// one is spread over finer buckets.
const SORTED: usize = 96;

/// An emptied bucket keeps its allocation if its capacity is at most this many entries.
const KEPT: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub key: u64,
    pub slot: u32,
}

pub(super) struct Radix {
    base: u64,
    /// The buckets for keys that differ from the base only in the lowest byte. All entries of such
    /// a bucket have the same key, so it stores only their slots.
    exact: [Vec<u32>; DIGITS],
    /// The buckets for keys that differ from the base in a higher byte. The list grows on demand.
    mixed: Vec<Vec<Entry>>,
    /// `occupied` has a bit for each bucket that isn't empty. `occupied_words` has a bit for each
    /// word of `occupied` that isn't zero.
    occupied: [u64; PLACES * DIGITS / 64],
    occupied_words: u32,
}

impl Radix {
    pub fn new(base: u64) -> Self {
        let (exact, occupied) = ([const { Vec::new() }; DIGITS], Default::default());
        Self { base, exact, mixed: Vec::new(), occupied, occupied_words: 0 }
    }

    /// Every key is above this.
    #[inline(always)]
    pub fn base(&self) -> u64 {
        self.base
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry, budget: &Budget) -> Result<(), Limit> {
        let place = ((entry.key ^ self.base) | 1).ilog2() as usize / 8;
        let bucket = place * DIGITS + (entry.key >> (8 * place)) as usize % DIGITS;
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.occupied_words |= 1 << (bucket / 64);
        let Some(mixed) = bucket.checked_sub(DIGITS) else {
            return budget.push(&mut self.exact[bucket], entry.slot);
        };
        budget.push(budget.slot(&mut self.mixed, mixed, Vec::new())?, entry)
    }

    /// Moves some of the least keys to the empty `stack`, in descending order, and raises the base
    /// to the greatest of them.
    pub fn take_least(&mut self, stack: &mut Vec<Entry>, budget: &Budget) -> Result<(), Limit> {
        let word = self.occupied_words.trailing_zeros() as usize;
        let Some(bits) = self.occupied.get_mut(word) else { return Ok(()) };
        let bucket = word * 64 + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        self.occupied_words &= !(u32::from(*bits == 0) << word);
        let Some(mixed) = bucket.checked_sub(DIGITS) else {
            let (key, slots) = (self.base & !0xff | bucket as u64, &mut self.exact[bucket]);
            budget.reserve(stack, slots.len())?;
            stack.extend(slots.iter().map(|&slot| Entry { key, slot }));
            self.base = key;
            *slots = emptied(std::mem::take(slots));
            return Ok(());
        };
        let entries = std::mem::take(&mut self.mixed[mixed]);
        let keys = entries.iter().map(|entry| entry.key);
        self.base =
            if entries.len() <= SORTED { keys.max() } else { keys.min() }.unwrap_or(self.base);
        for &entry in &entries {
            if entry.key > self.base {
                self.push(entry, budget)?
            } else {
                budget.push(stack, entry)?
            }
        }
        stack.sort_by_key(|entry| std::cmp::Reverse(entry.key));
        self.mixed[mixed] = emptied(entries);
        Ok(())
    }

    pub fn move_slots(&mut self, moved: &dyn Fn(u32) -> u32) {
        let mixed = self.mixed.iter_mut().flatten().map(|entry| &mut entry.slot);
        self.exact.iter_mut().flatten().chain(mixed).for_each(|slot| *slot = moved(*slot));
    }
}

fn emptied<T>(mut bucket: Vec<T>) -> Vec<T> {
    bucket.clear();
    if bucket.capacity() <= KEPT { bucket } else { Vec::new() }
}
