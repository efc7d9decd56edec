//! The types that a cost can have.

use std::fmt::Display;

use crate::amount::Unit;
use crate::error::{Error, ErrorKind};

/// Any of Rust's integers, `f32` or `f64`.
///
/// A negative or NaN cost is an error, and so is one move's integer cost above `u64::MAX`, or a
/// total that doesn't fit the type. Floats are added as `f64`.
pub trait Cost: Copy + Display + Counted {}

/// Converts a cost to and from a *count*, the unsigned integer that the engine works with.
///
/// The count of an integer is its value. The count of a float is its bits as an `f64`, which sort
/// in the same order as non-negative floats do. This trait can't be named outside the crate.
pub trait Counted: Sized {
    const UNIT: Unit;

    /// The count of this cost, or `None` if the cost is negative or NaN.
    fn count(self) -> Option<u128>;

    fn from_count(count: u128) -> Option<Self>;

    fn is_below_zero(&self) -> bool;
}

macro_rules! integers {
    ($($integer:ty)*) => { $(
        impl Cost for $integer {}

        impl Counted for $integer {
            const UNIT: Unit = Unit::WHOLE;

            #[inline(always)]
            fn count(self) -> Option<u128> {
                self.try_into().ok()
            }

            fn from_count(count: u128) -> Option<Self> {
                count.try_into().ok()
            }

            fn is_below_zero(&self) -> bool {
                self.count().is_none()
            }
        }
    )* };
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! floats {
    ($($float:ty)*) => { $(
        impl Cost for $float {}

        impl Counted for $float {
            const UNIT: Unit = Unit::FLOAT;

            #[inline(always)]
            fn count(self) -> Option<u128> {
                // `abs` clears the sign bit of -0.0, which would otherwise sort above every other
                // cost.
                (self >= 0.0).then(|| f64::from(self).abs().to_bits().into())
            }

            fn from_count(count: u128) -> Option<Self> {
                Some(f64::from_bits(count as u64) as Self)
            }

            fn is_below_zero(&self) -> bool {
                *self < 0.0
            }
        }
    )* };
}

floats!(f32 f64);

/// The error for an invalid `cost`. `name` says what the cost is, such as "an estimate".
#[cold]
pub(super) fn refusal(name: &str, cost: impl Cost) -> Error {
    let fault = match cost.count() {
        Some(_) => "is above the limit of 2^64 - 1",
        None if cost.is_below_zero() => "is negative",
        None => "is not a number",
    };
    Error::of(ErrorKind::Rules, format!("{name}, {cost}, {fault}"))
}

pub(super) fn total<C: Cost>(count: u128) -> Result<C, Error> {
    C::from_count(count).ok_or_else(|| {
        let name = std::any::type_name::<C>();
        Error::of(ErrorKind::Rules, format!("a total cost, {count}, doesn't fit in `{name}`"))
    })
}
