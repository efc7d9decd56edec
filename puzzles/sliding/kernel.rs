//! Slides, straight on the digits of a position's code.
//!
//! A digit counts the later values that are smaller, so the blank is the first zero, and every
//! tile before it counts it once. A sideways slide leaves the order of the tiles alone. A slide up
//! or down takes one tile past the others between, and each swap of neighbours is a rule on digits.

use statewalk::Kernel;

use crate::puzzles::permutation::{MAX_CODED, PermutationCodec};

const BATCH: usize = 1024;

#[derive(Clone, Copy)]
struct Position {
    code: u64,
    digits: [u8; MAX_CODED],
}

pub struct Slides {
    codec: PermutationCodec,
    cells: usize,
    columns: usize,
}

impl Slides {
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        Some(Self { codec: PermutationCodec::new(rows * columns)?, cells: rows * columns, columns })
    }

    /// `code`, with the digit at `cell` changed.
    #[inline(always)]
    fn with_digit(&self, code: u64, position: &Position, cell: usize, digit: u8) -> u64 {
        let change = u64::from(digit).wrapping_sub(position.digits[cell % MAX_CODED].into());
        code.wrapping_add(change.wrapping_mul(self.codec.place_values[cell % MAX_CODED]))
    }

    /// The code after the tile at the later cell `from` slides into the blank.
    #[inline(always)]
    fn slid_back(&self, position: &Position, from: usize, blank: usize) -> u64 {
        let mut code = self.with_digit(position.code, position, from, 0);
        let mut carried = position.digits[from % MAX_CODED];
        for cell in (blank + 1..from).rev() {
            let passed = position.digits[cell % MAX_CODED];
            let is_smaller = u8::from(passed <= carried);
            carried += is_smaller;
            // It no longer counts the tile, if it did, and now counts the blank.
            code = self.with_digit(code, position, cell, passed + is_smaller);
        }
        self.with_digit(code, position, blank, carried + 1)
    }

    /// The code after the tile at the earlier cell `from` slides into the blank.
    #[inline(always)]
    fn slid_on(&self, position: &Position, from: usize, blank: usize) -> u64 {
        let mut code = self.with_digit(position.code, position, from, 0);
        let mut carried = position.digits[from % MAX_CODED];
        for cell in from + 1..blank {
            let passed = position.digits[cell % MAX_CODED];
            let is_smaller = u8::from(passed < carried);
            carried -= is_smaller;
            // It no longer counts the blank, and now counts the tile, if that is the smaller.
            code = self.with_digit(code, position, cell, passed - is_smaller);
        }
        self.with_digit(code, position, blank, carried - 1)
    }
}

impl Kernel for Slides {
    /// Positions go by where their blank is, so that no branch depends on one.
    fn children(&self, codes: &[u64], visit: &mut dyn FnMut(&[u64])) -> bool {
        let mut by_blank: [Vec<u16>; MAX_CODED] = Default::default();
        let (mut positions, mut children) = (Vec::new(), Vec::new());
        for codes in codes.chunks(BATCH) {
            positions.resize(codes.len(), Position { code: 0, digits: [0; MAX_CODED] });
            for (position, &code) in positions.iter_mut().zip(codes) {
                position.code = code;
                position
                    .digits
                    .iter_mut()
                    .zip(self.codec.digits(code))
                    .for_each(|(own, it)| *own = it as u8);
            }
            for (index, position) in (0..).zip(&positions) {
                // Only the first byte that is zero is sure to be marked, and that is the one.
                let (digits, ones) = (u128::from_le_bytes(position.digits), u128::MAX / 255);
                let zeros = digits.wrapping_sub(ones) & !digits & ones << 7;
                by_blank[zeros.trailing_zeros() as usize / 8 % MAX_CODED].push(index);
            }
            for (blank, indices) in by_blank.iter_mut().enumerate() {
                let alike = || indices.iter().map(|&index| &positions[usize::from(index)]);
                let (column, columns) = (blank % self.columns, self.columns);
                if column > 0 {
                    children.extend(alike().map(|it| self.slid_on(it, blank - 1, blank)));
                }
                if column + 1 < columns {
                    children.extend(alike().map(|it| self.slid_back(it, blank + 1, blank)));
                }
                if blank >= columns {
                    children.extend(alike().map(|it| self.slid_on(it, blank - columns, blank)));
                }
                if blank + columns < self.cells {
                    children.extend(alike().map(|it| self.slid_back(it, blank + columns, blank)));
                }
                indices.clear();
            }
            visit(&children);
            children.clear();
        }
        true
    }

    fn parents(&self, codes: &[u64], visit: &mut dyn FnMut(&[u64])) -> bool {
        self.children(codes, visit)
    }
}
