//! Chooses the states at which a search checks a codec that nobody has proved.
//!
//! If two states share a code, a search misses one of them, and may call the puzzle unsolvable.

use super::Expander;
use super::frontier::Frontier;
use crate::error::Error;
use crate::limits::{Budget, Halt, Poller};

/// This many states at the beginning of a search are all checked.
const FIRST_STATES: u64 = 4096;

/// After the first states, one in this many is checked. The number is prime, so that the sample
/// doesn't fall in step with a regular pattern in the codes.
const STRIDE: u64 = 251;

/// Listing the codes of a whole layer would add a tenth to a dense search. So a layer's sample is
/// one code in `CODE_STRIDE` from one chunk in `CHUNK_STRIDE`, which is about one in `STRIDE`.
const CHUNK_STRIDE: u64 = 37;
const CODE_STRIDE: u64 = 7;

#[derive(Default)]
pub(crate) struct CodecSample {
    /// How many codes the sample has been drawn from so far.
    codes: u64,
    /// How many chunks of layers have gone by so far.
    chunks: u64,
}

impl CodecSample {
    /// Checks the neighbours of some of `codes`, which are about to be expanded.
    pub fn check(&mut self, expander: &dyn Expander, codes: &[u64]) -> Result<(), Error> {
        if !expander.needs_checks() {
            return Ok(());
        }
        self.check_one_in(STRIDE, expander, codes)
    }

    /// Checks the neighbours of some codes of a `layer` that is about to be expanded.
    pub fn check_layer(
        &mut self,
        expander: &dyn Expander,
        layer: &Frontier,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let (mut poller, mut scratch) = (Poller::default(), Vec::new());
        for chunk in 0..layer.chunks() {
            self.chunks += 1;
            if self.codes < FIRST_STATES || self.chunks.is_multiple_of(CHUNK_STRIDE) {
                let codes = layer.chunk(chunk, &mut scratch);
                self.check_one_in(CODE_STRIDE, expander, codes)?;
                poller.tick(codes.len(), budget)?;
            }
        }
        Ok(())
    }

    fn check_one_in(
        &mut self,
        stride: u64,
        expander: &dyn Expander,
        codes: &[u64],
    ) -> Result<(), Error> {
        let first = FIRST_STATES.saturating_sub(self.codes).min(codes.len() as u64);
        let (first, later) = codes.split_at(first as usize);
        first.iter().try_for_each(|&code| expander.check_codec(code))?;
        let skipped = (stride - self.codes % stride) % stride;
        self.codes += codes.len() as u64;
        let mut sampled = later.iter().skip(skipped as usize).step_by(stride as usize);
        sampled.try_for_each(|&code| expander.check_codec(code))
    }
}
