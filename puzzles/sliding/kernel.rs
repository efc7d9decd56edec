//! Slides, straight on the digits of a position's code.
//!
//! A digit counts the later values that are smaller, so the blank is the first zero, and every
//! tile before it counts it once. A sideways slide leaves the order of the tiles alone. A slide up
//! or down takes one tile past the others between, and each swap of neighbours is a rule on digits.

use std::array::from_fn;

use multiversion::multiversion;
use statewalk::Kernel;

use crate::puzzles::permutation::{MAX_CODED, PermutationCodec};

const LANES: usize = 8;

/// Positions wait until there are this many with the same blank, so that no branch depends on one.
const WAITING: usize = 8 * LANES;

type Column = [u64; LANES];

pub struct Slides {
    codec: PermutationCodec,
    cells: usize,
    columns: usize,
}

/// Positions with one blank. Each has its digits in the nibbles of a word.
struct Alike {
    codes: [u64; WAITING],
    digits: [u64; WAITING],
    count: usize,
}

impl Slides {
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        Some(Self { codec: PermutationCodec::new(rows * columns)?, cells: rows * columns, columns })
    }

    /// The codes after the tile at `from` slides into the blank.
    #[inline(always)]
    fn slid(&self, codes: &Column, digits: &Column, from: usize, blank: usize) -> Column {
        let digit = |cell: usize| -> Column { from_fn(|i| digits[i] >> (4 * cell) & 15) };
        let worth = |cell: usize| self.codec.place_values[cell % MAX_CODED];
        let mut carried = digit(from);
        let mut codes: Column = from_fn(|i| codes[i] - carried[i] * worth(from));
        if from > blank {
            // A tile that it passes no longer counts it, if it did, and now counts the blank.
            for cell in (blank + 1..from).rev() {
                let passed = digit(cell);
                let is_smaller: Column =
                    from_fn(|i| (passed[i] as i64 <= carried[i] as i64).into());
                carried = from_fn(|i| carried[i] + is_smaller[i]);
                codes = from_fn(|i| codes[i] + (is_smaller[i].wrapping_neg() & worth(cell)));
            }
            return from_fn(|i| codes[i] + (carried[i] + 1) * worth(blank));
        }
        // A tile that it passes no longer counts the blank, and now counts it, if it is the smaller.
        for cell in from + 1..blank {
            let passed = digit(cell);
            let is_smaller: Column = from_fn(|i| ((passed[i] as i64) < carried[i] as i64).into());
            carried = from_fn(|i| carried[i] - is_smaller[i]);
            codes = from_fn(|i| codes[i] - (is_smaller[i].wrapping_neg() & worth(cell)));
        }
        from_fn(|i| codes[i] + (carried[i] - 1) * worth(blank))
    }

    /// Visits the children of the positions that wait, and forgets those.
    #[inline(always)]
    fn flush(&self, alike: &mut Alike, blank: usize, visit: &mut dyn FnMut(&[u64])) {
        let count = std::mem::take(&mut alike.count);
        let Some(last) = count.checked_sub(1) else { return };
        // The lanes past the last position repeat it, so they hold a real one too.
        let lanes = count.next_multiple_of(LANES);
        for lane in count..lanes {
            (alike.codes[lane], alike.digits[lane]) = (alike.codes[last], alike.digits[last]);
        }
        let (column, columns) = (blank % self.columns, self.columns);
        let neighbours = [
            (column > 0).then(|| blank - 1),
            (column + 1 < columns).then_some(blank + 1),
            blank.checked_sub(columns),
            (blank + columns < self.cells).then_some(blank + columns),
        ];
        let (codes, digits) = (alike.codes[..lanes].as_chunks().0, alike.digits.as_chunks().0);
        let mut children = [[0; LANES]; WAITING / LANES];
        for from in neighbours.into_iter().flatten() {
            for ((children, codes), digits) in children.iter_mut().zip(codes).zip(digits) {
                *children = self.slid(codes, digits, from, blank);
            }
            visit(&children.as_flattened()[..count]);
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand(slides: &Slides, codes: &[u64], visit: &mut dyn FnMut(&[u64])) {
    let empty = |_| Alike { codes: [0; WAITING], digits: [0; WAITING], count: 0 };
    let mut by_blank: Vec<Alike> = (0..slides.cells).map(empty).collect();
    for codes in codes.chunks(WAITING) {
        let mut digits = [0; WAITING];
        slides.codec.all_digits(codes, &mut digits);
        for (&code, digits) in codes.iter().zip(digits) {
            // Only the first nibble that is zero is sure to be marked, and that is the one.
            let ones = u64::MAX / 15;
            let blank = (digits.wrapping_sub(ones) & !digits & ones << 3).trailing_zeros() / 4;
            let alike = &mut by_blank[blank as usize];
            (alike.codes[alike.count], alike.digits[alike.count]) = (code, digits);
            alike.count += 1;
            if alike.count == WAITING {
                slides.flush(alike, blank as usize, visit);
            }
        }
    }
    for (blank, alike) in by_blank.iter_mut().enumerate() {
        slides.flush(alike, blank, visit);
    }
}

impl Kernel for Slides {
    fn children(&self, codes: &[u64], visit: &mut dyn FnMut(&[u64])) -> bool {
        expand(self, codes, visit);
        true
    }

    fn parents(&self, codes: &[u64], visit: &mut dyn FnMut(&[u64])) -> bool {
        self.children(codes, visit)
    }
}
