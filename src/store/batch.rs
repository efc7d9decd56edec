//! A puzzle's moves as the sets of codes see them. Codes are expanded a batch at a time, so that
//! many states share the cost of one dynamic call, and the sets' own loops can prefetch.

use multiversion::multiversion;

use super::frontier::Frontier;
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, Halt, Limit, Poller};
use crate::puzzle::Kernel;

/// Batches shrink once they give more neighbours than this.
const MOST_WORK: usize = 8192;

/// Lists the neighbours of states, where both are given as codes.
pub(crate) trait Expander: Sync {
    fn max_code(&self) -> u64;

    /// Writes as many neighbours of `codes` to `out` as fit, and returns the number of all the
    /// neighbours, including any that didn't fit. Fails if the rules have met a fault.
    fn expand(&self, codes: &[u64], out: &mut [u64]) -> Result<usize, Error>;

    /// The puzzle's kernel, if it has one, and whether to ask it for predecessors, not successors.
    fn kernel(&self) -> Option<(&dyn Kernel, bool)>;

    /// Whether nobody has proved the codec, so that a search should check it.
    fn needs_checks(&self) -> bool {
        false
    }

    /// Fails, and names the state, if a neighbour of `code` gets a code that is out of range or
    /// that decodes to a different state.
    fn check_codec(&self, _code: u64) -> Result<(), Error> {
        Ok(())
    }
}

impl dyn Expander + '_ {
    /// The error for when a neighbour of `codes` has got a code above the maximum.
    #[cold]
    pub fn overflow(&self, codes: &[u64]) -> Error {
        let named = codes.iter().find_map(|&code| self.check_codec(code).err());
        named.unwrap_or_else(|| {
            let fault = format!("gives a code above the maximum of {}", self.max_code());
            Error::of(ErrorKind::Rules, format!("the puzzle's codec or its kernel {fault}"))
        })
    }
}

/// Whether any code is above `max_code`. The loop has no early exit, so that it is vectorised.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn any_above(codes: &[u64], max_code: u64) -> bool {
    codes.iter().fold(false, |found, &code| found | (code > max_code))
}

/// A reusable buffer for an [`Expander`]'s output.
#[derive(Default)]
pub(crate) struct Batch {
    buffer: Vec<u64>,
    /// How many codes to expand in the next batch.
    stride: usize,
    poller: Poller,
}

impl Batch {
    /// The most codes to expand at a time: few enough that their neighbours stay in the L1 cache.
    pub const CODES: usize = 128;

    /// A batch of fewer codes than this is not worth the overhead of calling a kernel.
    pub const LEAST_FOR_KERNEL: usize = 12;

    /// Visits the neighbours of `codes`, a batch at a time, and watches the limits in between.
    ///
    /// The stores rely on no code being above the maximum, so this checks every code unless the
    /// codec is proved.
    #[inline]
    pub fn for_each(
        &mut self,
        expander: &dyn Expander,
        mut codes: &[u64],
        budget: &Budget,
        mut visit: impl FnMut(&[u64]) -> Result<(), Limit>,
    ) -> Result<(), Halt> {
        if codes.len() >= Self::LEAST_FOR_KERNEL
            && self.by_kernel(expander, codes, budget, &mut visit)?
        {
            return Ok(());
        }
        while !codes.is_empty() {
            let now;
            (now, codes) = codes.split_at(self.stride.clamp(1, codes.len()));
            self.take_turn(expander, now, budget, &mut visit)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn take_turn(
        &mut self,
        expander: &dyn Expander,
        codes: &[u64],
        budget: &Budget,
        visit: &mut impl FnMut(&[u64]) -> Result<(), Limit>,
    ) -> Result<(), Halt> {
        let neighbours = self.expand(expander, codes, budget)?;
        let work = codes.len() + neighbours.len();
        if expander.needs_checks() && any_above(neighbours, expander.max_code()) {
            return Err(expander.overflow(codes).into());
        }
        visit(neighbours)?;
        self.poller.tick(work / 4 + codes.len(), budget)?;
        // A batch can't be interrupted, so states with very many or slow moves go a few at a time.
        let most = if work > MOST_WORK { codes.len() / 2 } else { Self::CODES };
        self.stride = most.min(2 * self.stride + 1).min(self.poller.stride());
        Ok(())
    }

    /// Visits the neighbours of `codes` by the kernel. Returns false if there is no kernel, or the
    /// kernel declines.
    fn by_kernel(
        &mut self,
        expander: &dyn Expander,
        codes: &[u64],
        budget: &Budget,
        visit: &mut dyn FnMut(&[u64]) -> Result<(), Limit>,
    ) -> Result<bool, Halt> {
        let Some((kernel, is_backward)) = expander.kernel() else { return Ok(false) };
        let needs_checks = expander.needs_checks();
        for codes in codes.chunks(kernel.most_codes(is_backward)) {
            let mut status = self.poller.tick(codes.len() / 4, budget);
            let (max_code, mut has_overflowed) = (expander.max_code(), false);
            let mut relay = |neighbours: &[u64]| {
                has_overflowed |= needs_checks && any_above(neighbours, max_code);
                if has_overflowed {
                    return;
                }
                status = status.and_then(|()| visit(neighbours));
                status = status.and_then(|()| self.poller.tick(neighbours.len() / 16, budget));
            };
            let is_done = match is_backward {
                false => kernel.children(codes, &mut relay),
                true => kernel.parents(codes, &mut relay),
            };
            if has_overflowed {
                return Err(expander.overflow(codes).into());
            }
            status?;
            if !is_done {
                return Ok(false);
            }
        }
        Ok(true)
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

/// A layer to expand, and all that is needed to expand it.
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
        let Self { frontier, expander, budget, batch, .. } = self;
        // A deep space has millions of tiny layers, so those go straight to the expander. That
        // saves a tenth of the time of `explore jugs 1000003 999983`.
        if let Frontier::List(codes) = frontier
            && codes.len() < batch.stride.min(Batch::LEAST_FOR_KERNEL)
        {
            return batch.take_turn(*expander, codes, budget, &mut visit);
        }
        let expand = |codes: &[u64]| batch.for_each(*expander, codes, budget, &mut visit);
        frontier.try_for_each(0..frontier.chunks(), expand)
    }
}
