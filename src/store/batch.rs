//! A puzzle's moves as the sets of codes see them: a batch at a time, so that the call costs
//! nothing and the sets' own loops can prefetch.

use super::frontier::Frontier;
use crate::error::Error;
use crate::limits::{Budget, Halt, Limit, Poller};

/// Batches shrink once they give more neighbours than this.
const MOST_WORK: usize = 8192;

/// Moves from codes to codes.
pub(crate) trait Expander: Sync {
    fn max_code(&self) -> u64;

    /// Writes the neighbours of `codes` to `out`, as far as they fit, and counts them all.
    /// Fails if the rules have met a fault.
    fn expand(&self, codes: &[u64], out: &mut [u64]) -> Result<usize, Error>;
}

/// A reusable buffer for an [`Expander`]'s output.
#[derive(Default)]
pub(crate) struct Batch {
    buffer: Vec<u64>,
    /// The codes in the next batch.
    stride: usize,
    poller: Poller,
}

impl Batch {
    /// The codes to expand at a time: few enough that their neighbours stay in the first cache.
    pub const CODES: usize = 128;

    /// Visits the neighbours of `codes`, a batch at a time, and watches the limits in between.
    #[inline]
    pub fn for_each(
        &mut self,
        expander: &dyn Expander,
        mut codes: &[u64],
        budget: &Budget,
        mut visit: impl FnMut(&[u64]) -> Result<(), Limit>,
    ) -> Result<(), Halt> {
        while !codes.is_empty() {
            let now;
            (now, codes) = codes.split_at(self.stride.clamp(1, codes.len()));
            let neighbours = self.expand(expander, now, budget)?;
            let work = now.len() + neighbours.len();
            visit(neighbours)?;
            // A batch can't be interrupted, so states with very many moves go a few at a time.
            self.stride =
                if work > MOST_WORK { now.len() / 2 } else { Self::CODES.min(2 * self.stride + 1) };
            self.poller.tick(work / 4 + 1, budget)?;
        }
        Ok(())
    }

    #[inline]
    pub fn expand(
        &mut self,
        expander: &dyn Expander,
        codes: &[u64],
        budget: &Budget,
    ) -> Result<&[u64], Halt> {
        loop {
            let count = expander.expand(codes, &mut self.buffer)?;
            if count <= self.buffer.len() {
                return Ok(&self.buffer[..count]);
            }
            self.buffer.clear();
            budget.reserve(&mut self.buffer, 2 * count)?;
            self.buffer.resize(2 * count, 0);
        }
    }
}

/// A layer to expand, and the means to.
pub(super) struct Work<'a> {
    pub frontier: &'a Frontier,
    pub width: u64,
    pub expander: &'a dyn Expander,
    pub budget: &'a Budget,
    pub batch: &'a mut Batch,
}

impl Work<'_> {
    /// Visits the layer's neighbours on this thread.
    #[inline]
    pub fn for_each_batch(
        &mut self,
        mut visit: impl FnMut(&[u64]) -> Result<(), Limit>,
    ) -> Result<(), Halt> {
        self.frontier.try_for_each(|codes| {
            self.batch.for_each(self.expander, codes, self.budget, &mut visit)
        })
    }
}
