//! Whole states in the order they were found, with an index that can be prefetched.
//!
//! The index is a table of its own because hashbrown, which does the hashing, can't be asked to
//! prefetch a slot, and that is worth a factor of two to three here.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;

use hashbrown::DefaultHashBuilder;
use prefetch_index::prefetch_index;

use super::zeroed::Zeroed;
use crate::limits::{Budget, Limit};

const FIRST_BITS: u32 = 3;
const FIRST_STATES: usize = 48;
const SLOTS: usize = 8;
const MOST_PER_BUCKET: u64 = 6;

/// One cache line: the hashes of up to eight states, then their indices. No hash is zero.
/// A state whose bucket is full goes to the next that isn't.
type Bucket = [[u32; SLOTS]; 2];

/// A bit for each slot of `bucket` that holds `hash`.
#[inline(always)]
fn matches(bucket: &Bucket, hash: u32) -> u32 {
    let mut bits = 0u8;
    for (slot, &own) in bucket[0].iter().enumerate() {
        bits |= u8::from(own == hash) << slot;
    }
    bits.into()
}

pub(crate) struct Arena<S> {
    states: Vec<S>,
    buckets: Zeroed<Bucket>,
    /// A hash's top bits choose its bucket, so the table grows without reading any state.
    shift: u32,
    hasher: DefaultHashBuilder,
}

impl<S: Eq + Hash> Arena<S> {
    pub fn new() -> Self {
        Self {
            states: Vec::with_capacity(FIRST_STATES.min(4096 / size_of::<S>().max(1))),
            buckets: Zeroed::Heap(vec![Bucket::default(); 1 << FIRST_BITS]),
            shift: 32 - FIRST_BITS,
            hasher: DefaultHashBuilder::default(),
        }
    }

    #[inline]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// Whether it has outgrown the first caches, so that loading ahead pays.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.states.len() > 2048
    }

    /// Hashes `state`, and starts loading its bucket.
    #[inline(always)]
    pub fn hash(&self, state: &S) -> u32 {
        // The product spreads every bit of the quick hash into the top ones.
        let hash =
            (self.hasher.hash_one(state).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32 | 1;
        self.prefetch_bucket(hash);
        hash
    }

    #[inline(always)]
    pub fn prefetch_bucket(&self, hash: u32) {
        prefetch_index(&*self.buckets, (hash >> self.shift) as usize);
    }

    /// Where the state with this hash most likely is, if anywhere. Starts loading that state.
    #[inline(always)]
    pub fn guess(&self, hash: u32) -> u32 {
        let bucket = &self.buckets[(hash >> self.shift) as usize];
        let found = matches(bucket, hash);
        let listed = bucket[1][found.trailing_zeros() as usize % SLOTS];
        let index = select_unpredictable(found != 0, listed, u32::MAX);
        prefetch_index(&self.states, select_unpredictable(found != 0, listed, 0) as usize);
        index
    }

    #[inline(always)]
    pub fn is_at(&self, index: u32, state: &S) -> bool {
        self.states.get(index as usize) == Some(state)
    }

    /// The index of `state`, or else the bucket with room for it.
    #[inline(always)]
    fn probe(&self, hash: u32, state: &S) -> Result<usize, usize> {
        let buckets = &*self.buckets;
        let mut at = (hash >> self.shift) as usize;
        loop {
            let bucket = &buckets[at];
            let mut found = matches(bucket, hash);
            while found != 0 {
                let index = bucket[1][found.trailing_zeros() as usize % SLOTS];
                if self.is_at(index, state) {
                    return Ok(index as usize);
                }
                found &= found - 1;
            }
            if bucket[0][SLOTS - 1] == 0 {
                return Err(at);
            }
            at = (at + 1) & (buckets.len() - 1);
        }
    }

    pub fn index_of(&self, hash: u32, state: &S) -> Option<usize> {
        self.probe(hash, state).ok()
    }

    /// The index of `state`, and whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, hash: u32, state: S, budget: &Budget) -> Result<(usize, bool), Limit> {
        let index = self.states.len();
        if index as u64 >= MOST_PER_BUCKET << (32 - self.shift) {
            self.grow(budget)?;
        }
        match self.probe(hash, &state) {
            Ok(known) => Ok((known, false)),
            Err(roomy) => {
                budget.push(&mut self.states, state)?;
                place(&mut self.buckets[roomy], hash, index as u32);
                Ok((index, true))
            }
        }
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<(), Limit> {
        // One more doubling would need indices of over 32 bits.
        let shift = Some(self.shift - 1).filter(|&shift| shift >= 3).ok_or(Limit::Memory)?;
        let mut grown = Zeroed::<Bucket>::new(2 * self.buckets.len(), budget)?;
        let buckets = &mut *grown;
        for [hashes, indices] in self.buckets.iter() {
            for (&hash, &index) in hashes.iter().zip(indices).take_while(|&(&hash, _)| hash != 0) {
                let mut at = (hash >> shift) as usize;
                while buckets[at][0][SLOTS - 1] != 0 {
                    at = (at + 1) & (buckets.len() - 1);
                }
                place(&mut buckets[at], hash, index);
            }
        }
        (self.buckets, self.shift) = (grown, shift);
        Ok(())
    }
}

#[inline(always)]
fn place(bucket: &mut Bucket, hash: u32, index: u32) {
    let free = matches(bucket, 0).trailing_zeros() as usize % SLOTS;
    (bucket[0][free], bucket[1][free]) = (hash, index);
}
