//! The dense store: one bit for each possible code.
//!
//! A *thin* layer has few states for the size of the bitmap. It is built as a list, by testing and
//! setting each neighbour's bit. A *wide* layer has many. Its candidates are marked in a second
//! bitmap, with no test and so no branch, and are then merged into the first in one sequential
//! pass.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use multiversion::multiversion;
use prefetch_index::prefetch_index;
use zerocopy::{FromBytes, IntoBytes};

use super::batch::{Batch, Expander, Work};
use super::frontier::{Frontier, check_room};
use super::zeroed::Zeroed;
use crate::limits::{Budget, Halt, Limit, Threads};

/// A layer is wide once it has one state for every this many words of the bitmap, and at least
/// `LEAST_WIDE` states. From there on, a pass over the whole bitmap pays off.
const WORDS_PER_WIDE_STATE: usize = 8;
const LEAST_WIDE: usize = 256;

/// A layer with fewer states than this is expanded in less time than another thread takes to wake.
const LEAST_PARALLEL: u64 = 8192;

/// Each thread marks a bitmap of its own if all those bitmaps fit in this many bytes. Otherwise the
/// threads share one bitmap.
const PRIVATE_MARKS_BYTES: usize = 64 << 20;

/// A bitmap of fewer words than this stays in the cache, and needs no prefetching.
const PREFETCH_FROM_WORDS: usize = 1 << 17;
const PREFETCH_AHEAD: usize = 32;

/// How many words a thread merges at a time, and how many chunks of the frontier it expands at a
/// time.
const MERGE_WORDS: usize = 4096;
const CLAIM_CHUNKS: usize = 16;

pub(crate) struct Bitset {
    seen: Zeroed<u64>,
    /// The next layer so far, while it is thin. These codes are in `seen`.
    fresh: Vec<u64>,
    /// Bitmaps of the candidates for the next layer while it is wide: one bitmap, or one for each
    /// thread. They are all zero while the next layer is thin.
    marks: Vec<Zeroed<u64>>,
    /// A zeroed bitmap that is kept while the frontier is a list, for when a layer is wide again.
    spare: Option<Zeroed<u64>>,
    is_wide: bool,
    wide_from: usize,
    is_parallel: bool,
}

#[inline(always)]
fn locate(code: u64) -> (usize, u64) {
    ((code / 64) as usize, 1 << (code % 64))
}

impl Bitset {
    /// The bytes of the three bitmaps that a search needs once its layers are wide.
    pub fn bytes_needed(max_code: u64) -> usize {
        usize::try_from((max_code / 64 + 1) * 8 * 3).unwrap_or(usize::MAX)
    }

    pub fn new(max_code: u64, budget: &Budget) -> Result<Self, Limit> {
        let words = usize::try_from(max_code / 64 + 1).map_err(|_| Limit::Memory)?;
        Ok(Self {
            seen: Zeroed::new(words, budget)?,
            fresh: Vec::new(),
            marks: Vec::new(),
            spare: None,
            is_wide: false,
            wide_from: LEAST_WIDE.max(words / WORDS_PER_WIDE_STATE),
            is_parallel: false,
        })
    }

    pub fn contains(&self, code: u64) -> bool {
        let (word, bit) = locate(code);
        self.seen[word] & bit != 0
    }

    /// Counts `code` as seen in an earlier layer.
    pub fn remember(&mut self, code: u64) {
        let (word, bit) = locate(code);
        self.seen[word] |= bit;
    }

    #[cfg(feature = "checkpoints")]
    pub fn words(&self) -> &[u64] {
        &self.seen
    }

    #[cfg(feature = "checkpoints")]
    pub fn remember_words(&mut self, first_word: usize, words: &[u64]) {
        self.seen[first_word..].iter_mut().zip(words).for_each(|(seen, word)| *seen |= word);
    }

    /// Adds the unseen ones among `codes` to the next layer.
    #[inline]
    pub fn insert(&mut self, codes: &[u64], budget: &Budget) -> Result<(), Limit> {
        if self.is_wide {
            mark(&mut self.marks[0], codes);
            return Ok(());
        }
        let seen = &mut *self.seen;
        if seen.len() >= PREFETCH_FROM_WORDS {
            codes.iter().for_each(|&code| prefetch_index(&*seen, locate(code).0));
        }
        budget.reserve(&mut self.fresh, codes.len())?;
        for &code in codes {
            let (word, bit) = locate(code);
            if seen[word] & bit == 0 {
                seen[word] |= bit;
                self.fresh.push(code);
            }
        }
        if self.fresh.len() >= self.wide_from {
            self.widen(budget);
        }
        Ok(())
    }

    /// Switches the next layer from a list to a bitmap. If memory is short, all layers stay lists.
    #[cold]
    fn widen(&mut self, budget: &Budget) {
        if self.marks.is_empty() {
            let bitmap = || Zeroed::new(self.seen.len(), budget);
            let both = budget.afford(2 * size_of_val(&*self.seen));
            let Ok((marks, spare)) = both.and_then(|()| Ok((bitmap()?, bitmap()?))) else {
                self.wide_from = usize::MAX;
                return;
            };
            self.marks.push(marks);
            self.spare = Some(spare);
        }
        mark(&mut self.marks[0], &self.fresh);
        self.forget_fresh();
        self.is_wide = true;
    }

    fn forget_fresh(&mut self) {
        let seen = &mut *self.seen;
        for (word, bit) in self.fresh.drain(..).map(locate) {
            seen[word] &= !bit;
        }
    }

    /// Adds the unseen neighbours of `work.frontier` to the next layer.
    #[inline]
    pub fn expand(&mut self, work: &mut Work, room: u64) -> Result<(), Halt> {
        if self.is_wide
            && work.width >= LEAST_PARALLEL
            && let Some(threads) = work.budget.threads()
        {
            return self.expand_in_parallel(work.frontier, work.expander, threads, work.budget);
        }
        let budget = work.budget;
        work.for_each_batch(|neighbours| {
            self.insert(neighbours, budget)?;
            check_room(self.fresh.len(), room)
        })
    }

    fn expand_in_parallel(
        &mut self,
        frontier: &Frontier,
        expander: &dyn Expander,
        threads: &Threads,
        budget: &Budget,
    ) -> Result<(), Halt> {
        self.is_parallel = true;
        if threads.count() * size_of_val(&*self.seen) <= PRIVATE_MARKS_BYTES {
            while self.marks.len() < threads.count() {
                let Ok(marks) = Zeroed::new(self.seen.len(), budget) else { break };
                self.marks.push(marks);
            }
        }
        let claimed = AtomicUsize::new(0);
        let drain = |mark: &mut dyn FnMut(&[u64])| {
            let mut batch = Batch::default();
            loop {
                let first = claimed.fetch_add(CLAIM_CHUNKS, Relaxed);
                if first >= frontier.chunks() {
                    return Ok(());
                }
                let claim = first..frontier.chunks().min(first + CLAIM_CHUNKS);
                frontier.try_for_each(claim, |codes| {
                    batch.for_each(expander, codes, budget, |neighbours| {
                        mark(neighbours);
                        Ok(())
                    })
                })?;
            }
        };
        if self.marks.len() == threads.count() {
            let own_marks = self.marks.iter_mut();
            return threads.for_each(own_marks, |marks| drain(&mut |codes| mark(marks, codes)));
        }
        let shared = <[AtomicU64]>::mut_from_bytes(self.marks[0].as_mut_bytes());
        let (shared, seen) = (&*shared.expect("bitmaps are aligned for atomics"), &*self.seen);
        threads
            .for_each(0..threads.count(), |_| drain(&mut |codes| mark_shared(shared, seen, codes)))
    }

    /// Makes the next layer the frontier, unless it is empty or wider than `room`.
    #[inline]
    pub fn finish(
        &mut self,
        frontier: &mut Frontier,
        room: u64,
        budget: &Budget,
    ) -> Result<u64, Limit> {
        if self.is_wide {
            return self.finish_wide(frontier, room, budget);
        }
        let width = self.fresh.len();
        check_room(width, room)?;
        if width > 0 {
            match frontier {
                Frontier::List(codes) => std::mem::swap(codes, &mut self.fresh),
                Frontier::Bitmap(_) => {
                    let list = Frontier::List(std::mem::take(&mut self.fresh));
                    self.replace(frontier, list);
                }
            }
            self.fresh.clear();
        }
        Ok(width as u64)
    }

    fn finish_wide(
        &mut self,
        frontier: &mut Frontier,
        room: u64,
        budget: &Budget,
    ) -> Result<u64, Limit> {
        let threads = if std::mem::take(&mut self.is_parallel) { budget.threads() } else { None };
        let mut marks: Vec<_> = self.marks.iter_mut().map(|m| m.chunks_mut(MERGE_WORDS)).collect();
        let pieces = self
            .seen
            .chunks_mut(MERGE_WORDS)
            .map(|seen| (seen, marks.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>()));
        let width: u64 = match threads {
            Some(threads) => {
                let width = AtomicU64::new(0);
                let merged = threads.for_each(pieces, |(seen, marks)| {
                    width.fetch_add(merge(seen, marks), Relaxed);
                    Ok(())
                });
                merged.expect("a merge can't fail");
                width.into_inner()
            }
            None => pieces.map(|(seen, marks)| merge(seen, marks)).sum(),
        };
        if width > room {
            self.seen.iter_mut().zip(&*self.marks[0]).for_each(|(seen, new)| *seen &= !new);
            return Err(Limit::States);
        }
        if width > 0 {
            let layer = Frontier::Bitmap(std::mem::take(&mut self.marks[0]));
            self.replace(frontier, layer);
            self.marks[0] = self.spare.take().expect("a wide search has a spare bitmap");
        }
        self.is_wide = width >= self.wide_from as u64;
        Ok(width)
    }

    /// Makes `layer` the frontier, and keeps the old one's bitmap for reuse.
    pub fn replace(&mut self, frontier: &mut Frontier, layer: Frontier) {
        if let Frontier::Bitmap(mut words) = std::mem::replace(frontier, layer) {
            words.fill(0);
            self.spare = Some(words);
        }
    }

    /// Forgets the layer under way.
    #[cfg(feature = "checkpoints")]
    pub fn abandon(&mut self) {
        self.forget_fresh();
        if self.is_wide {
            // Only nonzero words are written, because a write to an untouched page would allocate
            // it.
            let marked = self.marks.iter_mut().flat_map(|marks| marks.iter_mut());
            marked.filter(|word| **word != 0).for_each(|word| *word = 0);
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn mark(marks: &mut [u64], codes: &[u64]) {
    let prefetched = if marks.len() < PREFETCH_FROM_WORDS { 0 } else { codes.len() };
    let mut ahead = codes[..prefetched].chunks(PREFETCH_AHEAD).skip(1);
    for codes in codes.chunks(PREFETCH_AHEAD) {
        for &later in ahead.next().unwrap_or_default() {
            prefetch_index(&*marks, locate(later).0);
        }
        let mut set = |code| {
            let (word, bit) = locate(code);
            marks[word] |= bit;
        };
        // On many virtual machines a read waits for the address of every earlier write. Reading
        // four codes before writing any saves an eighth of the time of `explore lights-out n=5`.
        let (groups, rest) = codes.as_chunks::<4>();
        for &[a, b, c, d] in groups {
            set(a);
            set(b);
            set(c);
            set(d);
        }
        rest.iter().copied().for_each(set);
    }
}

fn mark_shared(marks: &[AtomicU64], seen: &[u64], codes: &[u64]) {
    for &code in codes {
        let (word, bit) = locate(code);
        // An atomic write is slow, and most codes are marked or seen already.
        if (seen[word] | marks[word].load(Relaxed)) & bit == 0 {
            marks[word].fetch_or(bit, Relaxed);
        }
    }
}

/// Leaves the unseen codes of all `marks` in the first, adds them to `seen`, and counts them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn merge(seen: &mut [u64], mut marks: Vec<&mut [u64]>) -> u64 {
    let Some((first, others)) = marks.split_first_mut() else { return 0 };
    for other in others {
        first.iter_mut().zip(&mut **other).for_each(|(all, own)| *all |= std::mem::take(own));
    }
    let mut count = 0;
    for (seen, new) in seen.iter_mut().zip(&mut **first) {
        *new &= !*seen;
        *seen |= *new;
        count += u64::from(new.count_ones());
    }
    count
}
