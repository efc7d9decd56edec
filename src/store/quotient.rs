//! A set of evenly spread numbers that stores only part of each.
//!
//! A number's top bits choose a bucket, which is one cache line. A *slot*, one entry of a bucket,
//! then needs only the other bits. A lookup reads that line and compares all its slots at once. The
//! few numbers whose bucket is full *spill* into an ordinary hash set.

use hashbrown::HashSet;
use prefetch_index::prefetch_index;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::zeroed::Zeroed;
use crate::limits::{Budget, Limit};

const PREFETCH_AHEAD: usize = 48;

/// How many numbers are inserted between two checks of whether the table must grow.
const STRIDE: usize = 2048;

/// A used slot holds a number's low bits, with the slot's top bit set. An empty slot is zero.
trait Slot: Copy + Eq + Default + Into<u64> + FromBytes + IntoBytes + Immutable {
    fn of(number: u64) -> Self;
}

impl Slot for u32 {
    #[inline(always)]
    fn of(number: u64) -> Self {
        number as u32 | 1 << 31
    }
}

impl Slot for u64 {
    #[inline(always)]
    fn of(number: u64) -> Self {
        number | 1 << 63
    }
}

/// Slots have 32 bits if the bits that a bucket's index doesn't imply fit in 31. A table with too
/// few buckets for that has slots of 64 bits.
enum Buckets {
    Narrow(Zeroed<[u32; 16]>),
    Wide(Zeroed<[u64; 8]>),
}

macro_rules! with_buckets {
    ($buckets:expr, $name:ident => $body:expr) => {
        match $buckets {
            Buckets::Narrow($name) => $body,
            Buckets::Wide($name) => $body,
        }
    };
}

pub(super) struct QuotientSet {
    buckets: Buckets,
    spilled: HashSet<u64>,
    /// The numbers have this many bits, and a slot must hold `slot_bits` of them.
    bits: u32,
    slot_bits: u32,
    len: usize,
    grow_at: usize,
}

/// The average count of numbers in a bucket at which the table grows. At these loads about one
/// number in fifty spills.
fn load(slot_bits: u32) -> usize {
    if slot_bits < 32 { 12 } else { 5 }
}

impl QuotientSet {
    /// The bytes of the buckets that hold `len` numbers of `bits` bits.
    #[cfg(feature = "checkpoints")]
    pub fn bytes_for(bits: u32, len: u64) -> u64 {
        let holds = |&used: &u32| (load(bits - used) as u128) << used >= len.into();
        64u64.saturating_mul(1 << (0..bits).find(holds).unwrap_or(bits))
    }

    /// A set for numbers of `bits` bits, at most 63.
    pub fn new(bits: u32, budget: &Budget) -> Result<Self, Limit> {
        Self::with_slot_bits(bits, bits, budget)
    }

    fn with_slot_bits(bits: u32, slot_bits: u32, budget: &Budget) -> Result<Self, Limit> {
        let count = 1usize << (bits - slot_bits);
        let buckets = if slot_bits < 32 {
            Buckets::Narrow(Zeroed::new(count, budget)?)
        } else {
            Buckets::Wide(Zeroed::new(count, budget)?)
        };
        let grow_at = count * load(slot_bits);
        Ok(Self { buckets, spilled: HashSet::new(), bits, slot_bits, len: 0, grow_at })
    }

    #[inline(always)]
    pub fn prefetch(&self, number: u64) {
        let bucket = (number >> self.slot_bits) as usize;
        with_buckets!(&self.buckets, buckets => prefetch_index(&**buckets, bucket));
    }

    /// Whether `number` is in its bucket. If not, it may still be in the set, among the spilled
    /// numbers.
    #[inline(always)]
    pub fn surely_contains(&self, number: u64) -> bool {
        let bucket = (number >> self.slot_bits) as usize;
        with_buckets!(&self.buckets, buckets => holds(&buckets[bucket], number))
    }

    pub fn contains(&self, number: u64) -> bool {
        self.surely_contains(number) || self.spilled.contains(&number)
    }

    /// Adds `number`, and says whether it is new.
    #[inline]
    pub fn insert_one(&mut self, number: u64, budget: &Budget) -> Result<bool, Limit> {
        self.make_room(1, budget)?;
        let bucket = (number >> self.slot_bits) as usize;
        let is_new = with_buckets!(&mut self.buckets, buckets => insert_one(&mut buckets[bucket], &mut self.spilled, number));
        self.len += usize::from(is_new);
        Ok(is_new)
    }

    /// Grows the table to hold `len` numbers. Call this before adding numbers in the order that
    /// [`for_each`](Self::for_each) gives, because in that order they would all crowd into the
    /// first buckets of a smaller table.
    #[cfg(feature = "checkpoints")]
    pub fn reserve(&mut self, len: u64, budget: &Budget) -> Result<(), Limit> {
        while (self.grow_at as u64) < len && self.slot_bits > 0 {
            self.grow(budget)?;
        }
        Ok(())
    }

    #[inline]
    fn make_room(&mut self, count: usize, budget: &Budget) -> Result<(), Limit> {
        while self.len >= self.grow_at && self.slot_bits > 0 {
            self.grow(budget)?;
        }
        self.spilled.try_reserve(count).map_err(|_| Limit::Memory)
    }

    /// Adds `numbers`, and appends the new ones to `fresh`.
    #[inline]
    pub fn insert(
        &mut self,
        numbers: &[u64],
        fresh: &mut Vec<u64>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        for numbers in numbers.chunks(STRIDE) {
            self.make_room(numbers.len(), budget)?;
            budget.reserve(fresh, numbers.len())?;
            let before = fresh.len();
            with_buckets!(&mut self.buckets, buckets => {
                insert_all(buckets, &mut self.spilled, self.slot_bits, numbers, fresh);
            });
            self.len += fresh.len() - before;
        }
        Ok(())
    }

    /// Removes a recently added number. The caller must also remove every number that was added
    /// after it, because a number that has spilled relies on its bucket staying full.
    #[cfg(feature = "checkpoints")]
    pub fn remove_recent(&mut self, number: u64) {
        let bucket = (number >> self.slot_bits) as usize;
        self.len -= 1;
        if !self.spilled.remove(&number) {
            with_buckets!(&mut self.buckets, buckets => remove(&mut buckets[bucket], number));
        }
    }

    pub fn for_each(&self, mut visit: impl FnMut(u64)) {
        let low = (1 << self.slot_bits) - 1;
        with_buckets!(&self.buckets, buckets => {
            for (high, bucket) in buckets.iter().enumerate() {
                for &slot in &bucket[..occupied(bucket)] {
                    visit((high as u64) << self.slot_bits | Into::<u64>::into(slot) & low);
                }
            }
        });
        self.spilled.iter().copied().for_each(visit);
    }

    /// Doubles the table. Bucket `i` splits into buckets `2i` and `2i + 1`, so this takes one
    /// sequential pass.
    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<(), Limit> {
        let slot_bits = self.slot_bits - 1;
        let mut grown = Self::with_slot_bits(self.bits, slot_bits, budget)?;
        grown.spilled.try_reserve(self.spilled.len()).map_err(|_| Limit::Memory)?;
        grown.len = self.len;
        match (&self.buckets, &mut grown.buckets) {
            (Buckets::Narrow(old), Buckets::Narrow(new)) => split(old, new, slot_bits),
            (Buckets::Wide(old), Buckets::Wide(new)) => split(old, new, slot_bits),
            (Buckets::Wide(old), Buckets::Narrow(new)) => split(old, new, slot_bits),
            (Buckets::Narrow(_), Buckets::Wide(_)) => unreachable!("slots only get narrower"),
        }
        with_buckets!(&mut grown.buckets, buckets => {
            for &number in &self.spilled {
                insert_one(&mut buckets[(number >> slot_bits) as usize], &mut grown.spilled, number);
            }
        });
        *self = grown;
        Ok(())
    }
}

#[inline(always)]
fn occupied<T: Slot, const N: usize>(bucket: &[T; N]) -> usize {
    bucket.iter().map(|&slot| u32::from(slot != T::default())).sum::<u32>() as usize
}

#[inline(always)]
fn insert_one<T: Slot, const N: usize>(
    bucket: &mut [T; N],
    spilled: &mut HashSet<u64>,
    number: u64,
) -> bool {
    if holds(bucket, number) {
        return false;
    }
    let len = occupied(bucket);
    match bucket.get_mut(len) {
        Some(slot) => *slot = T::of(number),
        None => return spilled.insert(number),
    }
    true
}

#[inline(always)]
fn insert_all<T: Slot, const N: usize>(
    buckets: &mut [[T; N]],
    spilled: &mut HashSet<u64>,
    slot_bits: u32,
    numbers: &[u64],
    fresh: &mut Vec<u64>,
) {
    let bucket_of = |number: u64| (number >> slot_bits) as usize;
    for &number in numbers.iter().take(PREFETCH_AHEAD) {
        prefetch_index(&*buckets, bucket_of(number));
    }
    for (index, &number) in numbers.iter().enumerate() {
        if let Some(&later) = numbers.get(index + PREFETCH_AHEAD) {
            prefetch_index(&*buckets, bucket_of(later));
        }
        if insert_one(&mut buckets[bucket_of(number)], spilled, number) {
            fresh.push(number);
        }
    }
}

#[inline(always)]
fn holds<T: Slot, const N: usize>(bucket: &[T; N], number: u64) -> bool {
    bucket.iter().fold(false, |found, &slot| found | (slot == T::of(number)))
}

#[cfg(feature = "checkpoints")]
fn remove<T: Slot, const N: usize>(bucket: &mut [T; N], number: u64) {
    if let Some(at) = bucket.iter().position(|&slot| slot == T::of(number)) {
        bucket.copy_within(at + 1.., at);
        bucket[N - 1] = T::default();
    }
}

fn split<Old: Slot, const M: usize, New: Slot, const N: usize>(
    old: &[[Old; M]],
    new: &mut [[New; N]],
    bit: u32,
) {
    for (bucket, halves) in old.iter().zip(new.chunks_exact_mut(2)) {
        let mut lens = [0; 2];
        for &slot in &bucket[..occupied(bucket)] {
            let number: u64 = slot.into();
            let half = (number >> bit & 1) as usize;
            halves[half][lens[half]] = New::of(number);
            lens[half] += 1;
        }
    }
}
