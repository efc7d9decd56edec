//! The integers that a column holds: 32 bits where the numbers allow, and else 64.

use std::ops::{BitAnd, BitOr};

use num_integer::Integer;

pub(super) trait Lane:
    Copy + Ord + Default + From<bool> + BitAnd<Output = Self> + BitOr<Output = Self>
{
    /// The low bits of `number`.
    fn of(number: i64) -> Self;

    /// The lane as a `u64`, reading its bits as unsigned.
    fn code(self) -> u64;

    fn add(self, other: Self) -> Self;

    fn mul(self, other: Self) -> Self;

    /// Whether the lane is negative or above `most`.
    fn is_outside(self, most: Self) -> bool;

    /// Divides numbers that are not negative by a positive `divisor`, with a product and a shift.
    fn divider(divisor: i64) -> impl Fn(Self) -> Self + Copy;

    /// Divides, rounding down. Dividing by zero gives zero and must not panic, because a lane that
    /// is masked out may hold anything.
    fn div(self, other: Self) -> Self;

    fn gcd(self, other: Self) -> Self;
}

macro_rules! lane {
    ($signed:ty, $unsigned:ty, $double:ty) => {
        impl Lane for $signed {
            #[inline(always)]
            fn of(number: i64) -> Self {
                number as Self
            }

            #[inline(always)]
            fn code(self) -> u64 {
                (self as $unsigned).into()
            }

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn mul(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn is_outside(self, most: Self) -> bool {
                (self < 0) | (self > most)
            }

            #[inline(always)]
            fn divider(divisor: i64) -> impl Fn(Self) -> Self + Copy {
                // Granlund and Montgomery's method. The sign bit is spare, so the factor fits.
                let shift = Self::BITS - 1 + (divisor as $double).next_power_of_two().ilog2();
                let factor = ((1 as $double) << shift).div_ceil(divisor as $double) as $unsigned;
                move |number| {
                    ((<$double>::from(number as $unsigned) * <$double>::from(factor)) >> shift)
                        as Self
                }
            }

            fn div(self, other: Self) -> Self {
                self.checked_div(other)
                    .map_or(self.wrapping_mul(other), |_| Integer::div_floor(&self, &other))
            }

            fn gcd(self, other: Self) -> Self {
                Integer::gcd(&self.unsigned_abs(), &other.unsigned_abs()) as Self
            }
        }
    };
}

lane!(i32, u32, u64);
lane!(i64, u64, u128);
