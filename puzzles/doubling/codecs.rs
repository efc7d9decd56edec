//! Codes for buckets with a fixed total. The last amount follows from the others.

use statewalk::Codec;

use super::buckets::Buckets;
use super::partitions::PartitionRanks;

/// All amounts but the last, as the digits of one number.
pub struct OrderedCodec<S> {
    /// One more than the most that each bucket can hold.
    radices: S,
    total: u64,
    max_code: u64,
}

impl<S: Buckets> OrderedCodec<S> {
    pub fn new(start: &S) -> Option<Self> {
        Self::with_maxima(start, |total, _| total)
    }

    fn with_maxima(start: &S, most: impl Fn(u64, usize) -> u64) -> Option<Self> {
        let total = u64::try_from(start.amounts().sum::<u128>()).ok()?;
        let (mut radices, mut size) = (start.clone(), 1u64);
        for bucket in 0..start.count() - 1 {
            let radix = most(total, bucket).checked_add(1)?;
            radices.set(bucket, radix.into());
            size = size.checked_mul(radix)?;
        }
        Some(Self { radices, total, max_code: size - 1 })
    }
}

impl<S: Buckets> Codec<S> for OrderedCodec<S> {
    fn max_code(&self) -> u64 {
        self.max_code
    }

    #[inline(always)]
    fn encode(&self, state: &S) -> u64 {
        (0..state.count() - 1)
            .fold(0, |code, i| code * self.radices.at(i) as u64 + state.at(i) as u64)
    }

    #[inline(always)]
    fn decode(&self, mut code: u64) -> S {
        let (mut state, mut rest) = (self.radices.clone(), self.total);
        let last = state.count() - 1;
        for bucket in (1..last).rev() {
            let radix = self.radices.at(bucket) as u64;
            state.set(bucket, (code % radix).into());
            rest -= code % radix;
            code /= radix;
        }
        state.set(0, code.into());
        state.set(last, (rest - code).into());
        state
    }
}

/// A codec for ascending states only.
pub enum SortedCodec<S> {
    /// Quick, and half dense for three buckets, but sparser with each one more.
    Digits(OrderedCodec<S>),
    Ranks(PartitionRanks, S),
}

impl<S: Buckets> SortedCodec<S> {
    pub fn new(start: &S) -> Option<Self> {
        let count = start.count();
        if count > 3
            && let Some(ranks) = PartitionRanks::new(start.amounts().sum(), count)
        {
            return Some(Self::Ranks(ranks, start.clone()));
        }
        OrderedCodec::with_maxima(start, |total, bucket| total / (count - bucket) as u64)
            .map(Self::Digits)
    }
}

impl<S: Buckets> Codec<S> for SortedCodec<S> {
    fn max_code(&self) -> u64 {
        match self {
            Self::Digits(digits) => digits.max_code,
            Self::Ranks(ranks, _) => ranks.count - 1,
        }
    }

    #[inline(always)]
    fn encode(&self, state: &S) -> u64 {
        match self {
            Self::Digits(digits) => digits.encode(state),
            Self::Ranks(ranks, _) if state.count() > 3 => ranks.rank(state),
            // Spelled out so that the test above leaves the three-bucket loop.
            Self::Ranks(..) => unreachable!("three buckets are coded by digits"),
        }
    }

    #[inline(always)]
    fn decode(&self, code: u64) -> S {
        match self {
            Self::Digits(digits) => digits.decode(code),
            Self::Ranks(ranks, like) => {
                let mut state = like.clone();
                ranks.unrank(code, &mut state);
                state
            }
        }
    }
}
