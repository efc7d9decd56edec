//! The kernel compiler's symbolic form of a number that may differ from lane to lane.

use super::program::Register;
use crate::rules::bounds::Bounds;

/// A constant plus multiples of columns, with bounds on its value.
///
/// Adding two of these writes no instruction until the sum is needed as a column, and parts that
/// cancel are never computed. The code after a pour thus reduces to the parent's code plus one
/// product.
#[derive(Clone, PartialEq)]
pub(super) struct Affine {
    /// The constant and the multipliers wrap on overflow, as lanes do. The value stays correct
    /// modulo 2^64, so it is exact whenever the true value fits.
    pub constant: i64,
    /// Each column with its multiplier, sorted by register. No multiplier is zero.
    pub multiples: Vec<(Register, i64)>,
    /// The value is from `low` to `high` in every lane whose result is used. The bounds saturate.
    pub low: i128,
    pub high: i128,
}

impl Affine {
    pub fn constant(number: impl Into<i128>) -> Self {
        let number = number.into();
        Self { constant: number as i64, multiples: Vec::new(), low: number, high: number }
    }

    pub fn column(register: Register, low: i128, high: i128) -> Self {
        if low == high {
            return Self::constant(low);
        }
        Self { constant: 0, multiples: vec![(register, 1)], low, high }
    }

    pub fn bounds(&self) -> Bounds {
        (self.low, self.high)
    }

    pub fn known(&self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    /// Narrows the bounds to `low..=high`, which the caller knows to hold in every lane that is
    /// used.
    pub fn within(mut self, low: impl Into<i128>, high: impl Into<i128>) -> Self {
        let (low, high) = (low.into(), high.into());
        // If the old and new ranges don't overlap, no lane uses the value, so any bounds will do.
        (self.low, self.high) = (self.low.clamp(low, high), self.high.clamp(low, high));
        if self.multiples.is_empty() { Self::constant(self.low) } else { self }
    }

    pub fn plus(&self, other: &Self) -> Self {
        self.plus_times(other, 1)
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus_times(other, -1)
    }

    pub fn plus_times(&self, other: &Self, factor: impl Into<i128>) -> Self {
        let factor = factor.into();
        let mut multiples = self.multiples.clone();
        for &(register, times) in &other.multiples {
            let times = times.wrapping_mul(factor as i64);
            match multiples.binary_search_by_key(&register, |&(own, _)| own) {
                Ok(at) => multiples[at].1 = multiples[at].1.wrapping_add(times),
                Err(at) => multiples.insert(at, (register, times)),
            }
        }
        multiples.retain(|&(_, times)| times != 0);
        let ends = [other.low, other.high].map(|end| end.saturating_mul(factor));
        let sum = Self {
            constant: self.constant.wrapping_add(other.constant.wrapping_mul(factor as i64)),
            multiples,
            low: self.low.saturating_add(ends[0].min(ends[1])),
            high: self.high.saturating_add(ends[0].max(ends[1])),
        };
        if sum.multiples.is_empty() && sum.fits::<i64>() {
            Self::constant(sum.constant)
        } else {
            sum
        }
    }

    pub fn fits<T: TryFrom<i128>>(&self) -> bool {
        T::try_from(self.low).is_ok() && T::try_from(self.high).is_ok()
    }
}
