//! The codes of one layer: a list if they are few, and a bitmap if they are many.

use std::ops::Range;

use multiversion::multiversion;

use super::zeroed::Zeroed;
use crate::limits::Limit;

/// The size of a chunk: this many codes of a list, or this many words of a bitmap.
const CHUNK: usize = 256;

/// At least this many codes are gathered from a bitmap before they are visited.
const GATHERED: usize = 1024;

pub(crate) enum Frontier {
    List(Vec<u64>),
    Bitmap(Zeroed<u64>),
}

/// Some codes, as a list or as a part of a bitmap.
#[derive(Clone, Copy)]
#[cfg(feature = "checkpoints")]
pub(crate) enum Stretch<'a> {
    List(&'a [u64]),
    Bitmap { first_word: usize, words: &'a [u64] },
}

#[cfg(feature = "checkpoints")]
impl<'a> Stretch<'a> {
    /// The codes as a list. A bitmap is decoded into `scratch`.
    pub fn codes(self, scratch: &'a mut Vec<u64>) -> &'a [u64] {
        match self {
            Self::List(codes) => codes,
            Self::Bitmap { first_word, words } => {
                let mut count = 0;
                for (words, first) in words.chunks(CHUNK).zip((first_word..).step_by(CHUNK)) {
                    count = set_bits(words, first, scratch, count);
                }
                &scratch[..count]
            }
        }
    }
}

impl Frontier {
    #[cfg(feature = "checkpoints")]
    pub fn stretch(&self) -> Stretch<'_> {
        match self {
            Self::List(codes) => Stretch::List(codes),
            Self::Bitmap(words) => Stretch::Bitmap { first_word: 0, words },
        }
    }

    /// The number of chunks. A chunk is the unit in which threads share the work on a layer.
    #[inline]
    pub fn chunks(&self) -> usize {
        match self {
            Self::List(codes) => codes.len().div_ceil(CHUNK),
            Self::Bitmap(words) => words.len().div_ceil(CHUNK),
        }
    }

    /// The codes of one chunk. A bitmap's chunk is decoded into `scratch`.
    #[inline]
    pub fn chunk<'a>(&'a self, chunk: usize, scratch: &'a mut Vec<u64>) -> &'a [u64] {
        let first = chunk * CHUNK;
        match self {
            Self::List(codes) => &codes[first..codes.len().min(first + CHUNK)],
            Self::Bitmap(words) => {
                let count =
                    set_bits(&words[first..words.len().min(first + CHUNK)], first, scratch, 0);
                &scratch[..count]
            }
        }
    }

    /// Visits the codes of a range of chunks. A bitmap's codes are gathered across chunks, so that
    /// sparse chunks don't make small batches.
    #[inline]
    pub fn try_for_each<E>(
        &self,
        chunks: Range<usize>,
        mut visit: impl FnMut(&[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut scratch, mut count) = (Vec::new(), 0);
        for chunk in chunks {
            let Self::Bitmap(words) = self else {
                visit(self.chunk(chunk, &mut Vec::new()))?;
                continue;
            };
            let first = chunk * CHUNK;
            count =
                set_bits(&words[first..words.len().min(first + CHUNK)], first, &mut scratch, count);
            if count >= GATHERED {
                let whole = count - count % CHUNK;
                visit(&scratch[..whole])?;
                scratch.copy_within(whole..count, 0);
                count -= whole;
            }
        }
        if count > 0 { visit(&scratch[..count]) } else { Ok(()) }
    }
}

/// Writes the position of each set bit of `words` to `scratch`, after the `count` codes already
/// there, and returns the new count. `words` begin at word `first` of their bitmap.
///
/// Each round takes the lowest set bit of every word that still has one. A loop over each word's
/// bits would mispredict about once a bit, which costs more than expanding the state.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn set_bits(words: &[u64], first: usize, scratch: &mut Vec<u64>, mut count: usize) -> usize {
    let mut live = [(0u64, 0u64); CHUNK];
    let mut live_count = 0;
    for (index, &word) in words.iter().enumerate() {
        live[live_count % CHUNK] = (word, (first + index) as u64 * 64);
        live_count += usize::from(word != 0);
    }
    while live_count > 0 {
        if scratch.len() < count + CHUNK {
            scratch.resize(count + CHUNK, 0);
        }
        let round = &mut scratch[count..count + live_count];
        count += live_count;
        live_count = 0;
        for (i, code) in round.iter_mut().enumerate() {
            let (word, base) = live[i % CHUNK];
            *code = base + u64::from(word.trailing_zeros());
            let rest = word & word.wrapping_sub(1);
            live[live_count % CHUNK] = (rest, base);
            live_count += usize::from(rest != 0);
        }
    }
    count
}

/// Fails if a layer of `width` states exceeds the `room` that is left under the limit on states.
#[inline]
pub(crate) fn check_room(width: usize, room: u64) -> Result<(), Limit> {
    if width as u64 > room { Err(Limit::States) } else { Ok(()) }
}
