//! Chooses the states at which a search checks a codec that nobody has proved.
//!
//! If two states share a code, a search misses one of them, and may call the puzzle unsolvable.

use super::Expander;
use crate::error::Error;

/// This many states at the beginning of a search are all checked.
const FIRST_STATES: u64 = 4096;

/// After the first states, one in this many is checked. The number is prime, so that the sample
/// doesn't fall in step with a regular pattern in the codes.
const STRIDE: u64 = 127;

#[derive(Default)]
pub(crate) struct CodecSample {
    /// How many codes have been passed to `check` so far.
    offered: u64,
}

impl CodecSample {
    /// Checks the neighbours of some of `codes`, which are about to be expanded.
    pub fn check(&mut self, expander: &dyn Expander, codes: &[u64]) -> Result<(), Error> {
        if !expander.needs_checks() {
            return Ok(());
        }
        let first = FIRST_STATES.saturating_sub(self.offered).min(codes.len() as u64);
        let (first, later) = codes.split_at(first as usize);
        first.iter().try_for_each(|&code| expander.check_codec(code))?;
        let skipped = (STRIDE - self.offered % STRIDE) % STRIDE;
        self.offered += codes.len() as u64;
        let mut sampled = later.iter().skip(skipped as usize).step_by(STRIDE as usize);
        sampled.try_for_each(|&code| expander.check_codec(code))
    }
}
