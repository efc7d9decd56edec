//! The codes of one layer: a list while it is thin, a bitmap when it is wide.

use super::lanes::in_groups;
use super::zeroed::Zeroed;
use crate::limits::Limit;

/// The codes of a list, or the words of a bitmap, in one chunk.
const CHUNK: usize = 256;

pub(crate) enum Frontier {
    List(Vec<u64>),
    Bitmap(Zeroed<u64>),
}

/// Some codes, in either form.
#[derive(Clone, Copy)]
#[cfg(feature = "checkpoints")]
pub(crate) enum Stretch<'a> {
    List(&'a [u64]),
    Bitmap { first_word: usize, words: &'a [u64] },
}

#[cfg(feature = "checkpoints")]
impl<'a> Stretch<'a> {
    /// The codes. `scratch` may come to hold them.
    pub fn codes(self, scratch: &'a mut Vec<u64>) -> &'a [u64] {
        match self {
            Self::List(codes) => codes,
            Self::Bitmap { first_word, words } => {
                let mut part = Vec::new();
                scratch.clear();
                for (words, first) in words.chunks(CHUNK).zip((first_word..).step_by(CHUNK)) {
                    scratch.extend(set_bits(words, first, &mut part));
                }
                scratch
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

    /// Chunks are the unit of work that threads share.
    #[inline]
    pub fn chunks(&self) -> usize {
        match self {
            Self::List(codes) => codes.len().div_ceil(CHUNK),
            Self::Bitmap(words) => words.len().div_ceil(CHUNK),
        }
    }

    /// The codes of one chunk. `scratch` may come to hold them.
    #[inline]
    pub fn chunk<'a>(&'a self, chunk: usize, scratch: &'a mut Vec<u64>) -> &'a [u64] {
        let first = chunk * CHUNK;
        match self {
            Self::List(codes) => &codes[first..codes.len().min(first + CHUNK)],
            Self::Bitmap(words) => {
                set_bits(&words[first..words.len().min(first + CHUNK)], first, scratch)
            }
        }
    }

    /// Visits all codes, a chunk at a time.
    #[inline]
    pub fn try_for_each<E>(&self, mut visit: impl FnMut(&[u64]) -> Result<(), E>) -> Result<(), E> {
        let mut scratch = Vec::new();
        (0..self.chunks()).try_for_each(|chunk| visit(self.chunk(chunk, &mut scratch)))
    }
}

/// The positions of the set bits of `words`, which begin at word `first` of their bitmap.
///
/// It takes the lowest bit of every nonzero word, round after round. A loop over each word's bits
/// would mispredict about once a bit, which costs more than expanding the state.
fn set_bits<'a>(words: &[u64], first: usize, scratch: &'a mut Vec<u64>) -> &'a [u64] {
    let mut live = [(0u64, 0u64); CHUNK];
    let mut live_count = 0;
    let mut base = first as u64 * 64;
    in_groups(words, |word| {
        live[live_count % CHUNK] = (word, base);
        live_count += usize::from(word != 0);
        base += 64;
    });
    let mut count = 0;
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
    &scratch[..count]
}

/// Ends a layer early once it is known to be too wide.
#[inline]
pub(crate) fn check_room(width: usize, room: u64) -> Result<(), Limit> {
    if width as u64 > room { Err(Limit::States) } else { Ok(()) }
}
