//! Whole states in the order they were found, with a hash index that can be prefetched.
//!
//! hashbrown supplies the hasher, but the index is a custom table. A hashbrown table can't be asked
//! to prefetch an entry, and prefetching is worth a factor of two to three here.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;

use hashbrown::DefaultHashBuilder;
use prefetch_index::prefetch_index;

use super::bucket::{self, Bucket};
use super::zeroed::Zeroed;
use crate::limits::{Budget, Limit};

const FIRST_BITS: u32 = 3;

/// The index grows when the buckets hold more than this many states on average. A state whose
/// bucket is full goes to the next bucket that has room.
const MOST_PER_BUCKET: usize = 7;

/// A table of fewer buckets than this grows fourfold, which spares a small search some rehashing.
const SMALL: usize = 512;

pub(crate) struct Arena<S> {
    states: Vec<S>,
    buckets: Zeroed<Bucket>,
    /// `hash >> shift` is the bucket of a hash. The buckets store whole hashes, so the index grows
    /// without reading any state.
    shift: u32,
    hasher: DefaultHashBuilder,
}

/// An arena that has room for some more states.
pub(crate) struct Room<'a, S> {
    states: &'a mut Vec<S>,
    buckets: &'a mut [Bucket],
    shift: u32,
}

impl<S: Eq + Hash> Arena<S> {
    pub fn new() -> Self {
        Self {
            // The allocator is quickest with up to a kibibyte.
            states: Vec::with_capacity((1000 / size_of::<S>().max(1)).min(64)),
            buckets: Zeroed::Heap([[0; 64]; 1 << FIRST_BITS].to_vec()),
            shift: 32 - FIRST_BITS,
            hasher: DefaultHashBuilder::default(),
        }
    }

    #[inline]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// Whether the arena has outgrown the processor's fastest caches, so that prefetching pays.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.states.len() > 2048
    }

    #[inline(always)]
    pub fn hash(&self, state: &S) -> u32 {
        // The multiplication spreads every bit of the fast hash into the top bits. The lowest bit
        // is set because a bucket marks an empty slot with a zero low byte.
        (self.hasher.hash_one(state).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32 | 1
    }

    /// Prefetches the bucket of each hash.
    #[inline(always)]
    pub fn prefetch(&self, hashes: impl Iterator<Item = u32>) {
        let buckets = &*self.buckets;
        hashes.for_each(|hash| prefetch_index(buckets, (hash >> self.shift) as usize));
    }

    #[inline(always)]
    pub fn prefetch_states(&self, indices: &[u64]) {
        indices.iter().for_each(|&index| prefetch_index(&self.states, index as usize));
    }

    /// A function that maps a hash to the index of the state that probably has it, or to `u32::MAX`
    /// for no guess. The function prefetches that state. If it has no guess and the bucket is full,
    /// it prefetches the next two buckets, where the state may have gone.
    #[inline(always)]
    pub fn guesser(&self) -> impl Fn(u32) -> u32 {
        let (states, buckets, shift) = (&self.states[..], &*self.buckets, self.shift);
        move |hash| {
            let at = (hash >> shift) as usize;
            let slot = bucket::candidates(&buckets[at], hash).trailing_zeros() as usize / 8;
            let (own, index) = bucket::entry(&buckets[at], slot);
            prefetch_index(states, select_unpredictable(own == hash, index, 0) as usize);
            let goes_on = usize::from(bucket::is_full(&buckets[at]) & (own != hash));
            prefetch_index(buckets, at + goes_on);
            prefetch_index(buckets, at + 2 * goes_on);
            select_unpredictable(own == hash, index, u32::MAX)
        }
    }

    #[inline(always)]
    pub fn is_at(&self, index: u32, state: &S) -> bool {
        self.states.get(index as usize) == Some(state)
    }

    pub fn index_of(&self, hash: u32, state: &S) -> Option<usize> {
        probe(&self.states, &self.buckets, self.shift, hash, state).ok()
    }

    /// Adds `state` unless it is known. Returns its index, and whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, hash: u32, state: S, budget: &Budget) -> Result<(usize, bool), Limit> {
        Ok(self.room_for(1, budget)?.insert(hash, state))
    }

    #[inline(always)]
    pub fn room_for(&mut self, states: usize, budget: &Budget) -> Result<Room<'_, S>, Limit> {
        while self.states.len() + states > MOST_PER_BUCKET << (32 - self.shift) {
            self.grow(budget)?;
        }
        budget.reserve(&mut self.states, states)?;
        Ok(Room { states: &mut self.states, buckets: &mut self.buckets, shift: self.shift })
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<(), Limit> {
        let bits = if self.buckets.len() < SMALL { 2 } else { 1 };
        // One more doubling would need indices of over 32 bits.
        let shift = Some(self.shift - bits).filter(|&shift| shift >= 3).ok_or(Limit::Memory)?;
        self.buckets = rehashed(&self.buckets, shift, budget)?;
        self.shift = shift;
        Ok(())
    }
}

impl<S: Eq> Room<'_, S> {
    #[inline(always)]
    pub fn is_at(&self, index: u32, state: &S) -> bool {
        self.states.get(index as usize) == Some(state)
    }

    /// As [`Arena::insert`], but never grows the arena. Call it at most as many times as
    /// [`Arena::room_for`] was asked for.
    #[inline(always)]
    pub fn insert(&mut self, hash: u32, state: S) -> (usize, bool) {
        let roomy = match probe(self.states, self.buckets, self.shift, hash, &state) {
            Ok(known) => return (known, false),
            Err(roomy) => roomy,
        };
        bucket::push(&mut self.buckets[roomy], hash, self.states.len() as u32);
        self.states.push(state);
        (self.states.len() - 1, true)
    }
}

/// `Ok` with the index of `state`, or else `Err` with the bucket that it should be added to.
#[inline(always)]
fn probe<S: Eq>(
    states: &[S],
    buckets: &[Bucket],
    shift: u32,
    hash: u32,
    state: &S,
) -> Result<usize, usize> {
    let mut at = (hash >> shift) as usize;
    loop {
        let mut candidates = bucket::candidates(&buckets[at], hash);
        while candidates != 0 {
            let (own, index) =
                bucket::entry(&buckets[at], candidates.trailing_zeros() as usize / 8);
            if own == hash && states[index as usize] == *state {
                return Ok(index as usize);
            }
            candidates &= candidates - 1;
        }
        if !bucket::is_full(&buckets[at]) {
            return Err(at);
        }
        at = (at + 1) & (buckets.len() - 1);
    }
}

fn rehashed(old: &[Bucket], shift: u32, budget: &Budget) -> Result<Zeroed<Bucket>, Limit> {
    let mut grown = Zeroed::<Bucket>::new(1 << (32 - shift), budget)?;
    let buckets = &mut *grown;
    for old in old {
        for (hash, index) in (0..bucket::len(old)).map(|slot| bucket::entry(old, slot)) {
            let mut at = (hash >> shift) as usize;
            while bucket::is_full(&buckets[at]) {
                at = (at + 1) & (buckets.len() - 1);
            }
            bucket::push(&mut buckets[at], hash, index);
        }
    }
    Ok(grown)
}
