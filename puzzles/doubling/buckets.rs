//! The state of a doubling puzzle.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, Sub};

/// The amount in each bucket. An array serves a few buckets whose total fits a `u64`.
pub trait Buckets:
    Clone + Eq + Hash + Debug + Send + Sync + AsRef<[Self::Amount]> + AsMut<[Self::Amount]> + 'static
{
    type Amount: Copy
        + Ord
        + Default
        + Into<u128>
        + Add<Output = Self::Amount>
        + Sub<Output = Self::Amount>;

    /// `value` is at most the total.
    fn amount(value: u128) -> Self::Amount;

    #[inline(always)]
    fn count(&self) -> usize {
        self.as_ref().len()
    }

    #[inline(always)]
    fn at(&self, bucket: usize) -> u128 {
        self.as_ref()[bucket].into()
    }

    #[inline(always)]
    fn set(&mut self, bucket: usize, value: u128) {
        self.as_mut()[bucket] = Self::amount(value);
    }

    fn amounts(&self) -> impl Iterator<Item = u128> {
        self.as_ref().iter().map(|&amount| amount.into())
    }
}

impl<const N: usize> Buckets for [u64; N] {
    type Amount = u64;

    fn amount(value: u128) -> u64 {
        value as u64
    }
}

impl Buckets for Vec<u128> {
    type Amount = u128;

    fn amount(value: u128) -> u128 {
        value
    }
}

impl Buckets for smallvec::SmallVec<[u64; 8]> {
    type Amount = u64;

    fn amount(value: u128) -> u64 {
        value as u64
    }
}
