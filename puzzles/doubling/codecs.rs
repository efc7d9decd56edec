//! Codes for buckets with a fixed total. The last amount follows from the others.

use statewalk::Codec;

use super::buckets::Buckets;
use super::compositions::CompositionRanks;
use super::partitions::PartitionRanks;

/// All amounts but the last, as the digits of one number.
pub struct OrderedCodec<S> {
    /// One more than the most that each bucket can hold.
    radices: S,
    total: u64,
    max_code: u64,
}

impl<S: Buckets> OrderedCodec<S> {
    fn new(start: &S) -> Option<Self> {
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

/// The densest codec that is quick at this size.
pub enum BucketCodec<S> {
    /// Half dense for three buckets, but sparser with each one more.
    Digits(OrderedCodec<S>),
    /// For ascending states only.
    Partitions(PartitionRanks, S),
    Compositions(CompositionRanks, S),
}

impl<S: Buckets> BucketCodec<S> {
    /// For all states with the total of `start` or, if `is_sorted`, for the ascending ones.
    pub fn new(start: &S, is_sorted: bool) -> Option<Self> {
        let (total, count) = (start.amounts().sum(), start.count());
        let ranks = match is_sorted {
            _ if count == 3 => None,
            true => PartitionRanks::new(total, count)
                .map(|ranks| Self::Partitions(ranks, start.clone())),
            false => CompositionRanks::new(total, count)
                .map(|ranks| Self::Compositions(ranks, start.clone())),
        };
        let most = |total, bucket| if is_sorted { total / (count - bucket) as u64 } else { total };
        ranks.or_else(|| OrderedCodec::with_maxima(start, most).map(Self::Digits))
    }
}

impl<S: Buckets> Codec<S> for BucketCodec<S> {
    fn max_code(&self) -> u64 {
        match self {
            Self::Digits(digits) => digits.max_code,
            Self::Partitions(ranks, _) => ranks.count - 1,
            Self::Compositions(ranks, _) => ranks.count - 1,
        }
    }

    #[inline(always)]
    fn encode(&self, state: &S) -> u64 {
        match self {
            Self::Digits(digits) => digits.encode(state),
            // Spelled out so that the loop for three buckets is compiled without the tables.
            _ if state.count() == 3 => unreachable!("three buckets are coded by digits"),
            Self::Partitions(ranks, _) => ranks.rank(state),
            Self::Compositions(ranks, _) => ranks.rank(state),
        }
    }

    #[inline(always)]
    fn decode(&self, code: u64) -> S {
        let mut state = match self {
            Self::Digits(digits) => return digits.decode(code),
            Self::Partitions(_, like) | Self::Compositions(_, like) => like.clone(),
        };
        match self {
            Self::Partitions(ranks, _) if state.count() > 3 => ranks.unrank(code, &mut state),
            Self::Compositions(ranks, _) if state.count() > 3 => ranks.unrank(code, &mut state),
            _ => unreachable!("three buckets are coded by digits"),
        }
        state
    }
}

/// The first release numbered four or more buckets by digits too, and its checkpoints hold those.
pub fn former_codec<S: Buckets>(start: &S) -> Option<Box<dyn Codec<S>>> {
    Some(Box::new(OrderedCodec::new(start).filter(|_| start.count() > 3)?))
}
