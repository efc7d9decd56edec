//! The packed store: a hash set of codes, split into shards that threads fill in parallel.
//!
//! Each code is scrambled by an invertible hash. The top bits of the hash choose a shard, and the
//! shard stores the remaining bits, which this file calls the code's *number*.
//!
//! A large layer is expanded in rounds. First each thread expands a part of the frontier and sorts
//! the neighbours by shard. Then each shard inserts the neighbours that belong to it. No thread
//! ever waits for a lock.

use super::batch::{Batch, Expander, Work};
use super::frontier::{Frontier, check_room};
use super::quotient::QuotientSet;
use crate::limits::{Budget, Halt, Limit};

/// The number of shards is fixed, so that the order of a layer doesn't depend on the number of
/// threads. Shards also grow one at a time, so there are never two copies of the whole table.
const SHARD_BITS: u32 = 5;
const SHARDS: usize = 1 << SHARD_BITS;

const ROUND_CHUNKS: usize = 64;
const HASH_BATCH: usize = 1024;

/// A layer with fewer states than this has too few neighbours to be worth sorting by shard.
const LEAST_SORTED: u64 = 128;
const LEAST_PARALLEL: u64 = 8192;

/// An invertible hash of `bits`-bit numbers.
#[derive(Clone, Copy)]
struct Scramble {
    bits: u32,
}

impl Scramble {
    const FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;
    const INVERSE: u64 = 0xf1de_83e1_9937_733d;

    #[inline(always)]
    fn mix(self, number: u64, factor: u64) -> u64 {
        let mask = u64::MAX >> (64 - self.bits);
        let product = number.wrapping_mul(factor) & mask;
        (product ^ product >> self.bits.div_ceil(2)).wrapping_mul(factor) & mask
    }

    #[inline(always)]
    fn hash(self, code: u64) -> u64 {
        self.mix(code, Self::FACTOR)
    }

    /// Splits `hash` into the index of its shard and the number that the shard stores.
    #[inline(always)]
    fn cut(self, hash: u64) -> (usize, u64) {
        let low_bits = self.bits - SHARD_BITS;
        ((hash >> low_bits) as usize % SHARDS, hash & ((1 << low_bits) - 1))
    }

    #[inline(always)]
    fn split(self, code: u64) -> (usize, u64) {
        self.cut(self.hash(code))
    }

    #[inline(always)]
    fn join(self, shard: usize, number: u64) -> u64 {
        self.mix((shard as u64) << (self.bits - SHARD_BITS) | number, Self::INVERSE)
    }
}

struct Shard {
    set: QuotientSet,
    /// The numbers that this round has added.
    fresh: Vec<u64>,
}

/// One thread's neighbours, by shard.
#[derive(Default)]
struct Outbox {
    by_shard: [Vec<u64>; SHARDS],
    batch: Batch,
}

pub(crate) struct PackedSet {
    scramble: Scramble,
    shards: Vec<Shard>,
    outboxes: Vec<Outbox>,
    /// The next layer so far.
    fresh: Vec<u64>,
}

fn bits_of(max_code: u64) -> u32 {
    (64 - max_code.leading_zeros()).max(2 * SHARD_BITS)
}

impl PackedSet {
    /// The bytes of the tables that hold `states` codes.
    #[cfg(feature = "checkpoints")]
    pub fn bytes_for(max_code: u64, states: u64) -> u64 {
        let shards = SHARDS as u64;
        QuotientSet::bytes_for(bits_of(max_code) - SHARD_BITS, states / shards)
            .saturating_mul(shards)
    }

    pub fn new(max_code: u64, budget: &Budget) -> Result<Self, Limit> {
        let bits = bits_of(max_code);
        let shard =
            |_| Ok(Shard { set: QuotientSet::new(bits - SHARD_BITS, budget)?, fresh: Vec::new() });
        Ok(Self {
            scramble: Scramble { bits },
            shards: (0..SHARDS).map(shard).collect::<Result<_, _>>()?,
            outboxes: Vec::new(),
            fresh: Vec::new(),
        })
    }

    pub fn contains(&self, code: u64) -> bool {
        let (shard, number) = self.scramble.split(code);
        self.shards[shard].set.contains(number)
    }

    pub fn for_each(&self, mut visit: impl FnMut(u64)) {
        for (index, shard) in self.shards.iter().enumerate() {
            shard.set.for_each(|number| visit(self.scramble.join(index, number)));
        }
    }

    #[cfg(feature = "checkpoints")]
    pub fn reserve(&mut self, states: u64, budget: &Budget) -> Result<(), Limit> {
        // Check the total first. An empty table takes no resident memory, so a check for each shard
        // would pass even if the shards don't fit together.
        let bytes = Self::bytes_for(u64::MAX >> (64 - self.scramble.bits), states);
        budget.afford(usize::try_from(bytes).unwrap_or(usize::MAX))?;
        self.shards
            .iter_mut()
            .try_for_each(|shard| shard.set.reserve(states / SHARDS as u64, budget))
    }

    /// Counts `codes` as seen in an earlier layer. Call it only between layers.
    #[cfg(feature = "checkpoints")]
    pub fn remember(&mut self, codes: &[u64], budget: &Budget) -> Result<(), Limit> {
        self.insert(codes, budget)?;
        self.fresh.clear();
        Ok(())
    }

    /// Adds the unseen ones among `codes` to the next layer.
    pub fn insert(&mut self, codes: &[u64], budget: &Budget) -> Result<(), Limit> {
        for codes in codes.chunks(16) {
            let mut hashes = [0; 16];
            for (hash, &code) in hashes.iter_mut().zip(codes) {
                *hash = self.scramble.hash(code);
                let (shard, number) = self.scramble.cut(*hash);
                self.shards[shard].set.prefetch(number);
            }
            for (&hash, &code) in hashes.iter().zip(codes) {
                let (shard, number) = self.scramble.cut(hash);
                let set = &mut self.shards[shard].set;
                if !set.surely_contains(number) {
                    budget.reserve(&mut self.fresh, 1)?;
                    if set.insert_one(number, budget)? {
                        self.fresh.push(code);
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds the unseen neighbours of the frontier to the next layer.
    pub fn expand(&mut self, work: &mut Work, room: u64) -> Result<(), Halt> {
        let budget = work.budget;
        if work.width < LEAST_SORTED {
            return work.for_each_batch(|neighbours| self.insert(neighbours, budget));
        }
        let pool = if work.width >= LEAST_PARALLEL { budget.threads() } else { None };
        let threads = pool.map_or(1, |pool| pool.count());
        if self.outboxes.len() < threads {
            self.outboxes.resize_with(threads, Outbox::default);
        }
        let (frontier, expander, scramble) = (work.frontier, work.expander, self.scramble);
        for first in (0..frontier.chunks()).step_by(ROUND_CHUNKS) {
            let count = ROUND_CHUNKS.min(frontier.chunks() - first);
            let sort = |(thread, outbox): (usize, &mut Outbox)| {
                let chunks =
                    first + count * thread / threads..first + count * (thread + 1) / threads;
                outbox.fill(frontier, chunks, expander, scramble, budget)
            };
            let (outboxes, shards) = (&mut self.outboxes[..threads], &mut self.shards);
            match pool {
                Some(pool) => {
                    pool.for_each(outboxes.iter_mut().enumerate(), sort)?;
                    let shards = shards.iter_mut().enumerate();
                    pool.for_each(shards, |(index, shard)| {
                        Ok(shard.take(index, outboxes, budget)?)
                    })?;
                }
                None => {
                    outboxes.iter_mut().enumerate().try_for_each(sort)?;
                    let mut shards = shards.iter_mut().enumerate();
                    shards.try_for_each(|(index, shard)| shard.take(index, outboxes, budget))?;
                }
            }
            for (index, shard) in self.shards.iter_mut().enumerate() {
                budget.reserve(&mut self.fresh, shard.fresh.len())?;
                self.fresh.extend(shard.fresh.drain(..).map(|number| scramble.join(index, number)));
            }
            check_room(self.fresh.len(), room)?;
        }
        Ok(())
    }

    /// Makes the next layer the frontier, unless it is empty or wider than `room`.
    pub fn finish(&mut self, frontier: &mut Frontier, room: u64) -> Result<u64, Limit> {
        let width = self.fresh.len();
        check_room(width, room)?;
        if width > 0 {
            let layer = Frontier::List(std::mem::take(&mut self.fresh));
            if let Frontier::List(mut spent) = std::mem::replace(frontier, layer) {
                spent.clear();
                self.fresh = spent;
            }
        }
        Ok(width as u64)
    }

    /// Forgets the layer under way.
    #[cfg(feature = "checkpoints")]
    pub fn abandon(&mut self) {
        for shard in &mut self.shards {
            shard.fresh.drain(..).for_each(|number| shard.set.remove_recent(number));
        }
        for (shard, number) in self.fresh.drain(..).map(|code| self.scramble.split(code)) {
            self.shards[shard].set.remove_recent(number);
        }
    }
}

impl Outbox {
    fn fill(
        &mut self,
        frontier: &Frontier,
        chunks: std::ops::Range<usize>,
        expander: &dyn Expander,
        scramble: Scramble,
        budget: &Budget,
    ) -> Result<(), Halt> {
        self.by_shard.iter_mut().for_each(Vec::clear);
        let (mut scratch, mut hashes) = (Vec::new(), Vec::new());
        for chunk in chunks {
            self.batch.for_each(
                expander,
                frontier.chunk(chunk, &mut scratch),
                budget,
                |codes| {
                    for codes in codes.chunks(HASH_BATCH) {
                        self.by_shard
                            .iter_mut()
                            .try_for_each(|list| budget.reserve(list, codes.len()))?;
                        hashes.clear();
                        hashes.extend(codes.iter().map(|&code| scramble.hash(code)));
                        for &hash in &hashes {
                            let (shard, number) = scramble.cut(hash);
                            self.by_shard[shard].push(number);
                        }
                    }
                    Ok(())
                },
            )?;
        }
        Ok(())
    }
}

impl Shard {
    fn take(&mut self, index: usize, outboxes: &[Outbox], budget: &Budget) -> Result<(), Limit> {
        let mut posted = outboxes.iter().map(|outbox| &outbox.by_shard[index]);
        posted.try_for_each(|numbers| self.set.insert(numbers, &mut self.fresh, budget))
    }
}

#[cfg(all(test, feature = "checkpoints"))]
mod tests {
    use super::*;
    use crate::limits::Limits;

    #[test]
    fn agrees_with_a_hash_set_at_every_code_width() {
        let limits = Limits::default();
        let budget = Budget::new(&limits);
        for bits in [3, 10, 17, 36, 37, 40, 44, 63, 64] {
            let max_code = u64::MAX >> (64 - bits);
            let mut codes: Vec<u64> = (0..30_000u64)
                .map(|i| (i / 2).wrapping_pow(5).rotate_left(29) & max_code)
                .collect();
            let mut set = PackedSet::new(max_code, &budget).unwrap();
            set.insert(&codes, &budget).unwrap();
            codes.sort_unstable();
            codes.dedup();
            assert_eq!(
                set.finish(&mut Frontier::List(Vec::new()), u64::MAX),
                Ok(codes.len() as u64)
            );

            let unwanted: Vec<u64> = (0..20_000).map(|i| (i * 7919) & max_code).collect();
            set.insert(&unwanted, &budget).unwrap();
            set.abandon();
            let mut held = Vec::new();
            set.for_each(|code| held.push(code));
            held.sort_unstable();
            assert_eq!(held, codes, "{bits} bits");
            assert!(codes.iter().all(|&code| set.contains(code)));
        }
    }
}
