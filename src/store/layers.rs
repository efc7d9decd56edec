//! The widths of a search's layers.

use serde::{Serialize, Serializer};

use crate::limits::Limit;

/// How many states lie at each depth, from depth 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layers {
    /// The widths, run-length encoded as `(width, repeats)`, because a deep space can have millions
    /// of layers of the same width.
    runs: Vec<(u64, u64)>,
    count: u64,
    states: u64,
}

impl Layers {
    /// The states in all layers.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// The depth of the last layer.
    pub fn depth(&self) -> u64 {
        self.count.saturating_sub(1)
    }

    /// The width of each layer.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = u64> + '_ {
        self.runs.iter().flat_map(|&(width, repeats)| (0..repeats).map(move |_| width))
    }

    #[cfg(feature = "checkpoints")]
    pub(crate) fn into_widths(self) -> impl Iterator<Item = u64> {
        self.runs.into_iter().flat_map(|(width, repeats)| (0..repeats).map(move |_| width))
    }

    #[cfg(feature = "checkpoints")]
    pub(crate) fn runs(&self) -> &[(u64, u64)] {
        &self.runs
    }

    /// `None` if there are no layers, a layer is empty, or the number of states overflows.
    #[cfg(feature = "checkpoints")]
    pub(crate) fn from_runs(runs: Vec<(u64, u64)>) -> Option<Self> {
        let states = runs.iter().try_fold(0u64, |states, &(width, repeats)| {
            width.checked_mul(repeats).filter(|&more| more > 0)?.checked_add(states)
        })?;
        let count = runs.iter().map(|&(_, repeats)| repeats).sum();
        (1..u64::MAX / 2).contains(&states).then_some(Self { runs, count, states })
    }

    pub(crate) fn last_width(&self) -> u64 {
        self.runs.last().map_or(0, |&(width, _)| width)
    }

    /// Adds a layer. This doesn't check the memory limit, but leaves it to the next poll of the
    /// budget, where all the processes of a cluster stop together.
    #[inline]
    pub(crate) fn push(&mut self, width: u64) -> Result<(), Limit> {
        match self.runs.last_mut() {
            Some((last, repeats)) if *last == width => *repeats += 1,
            _ => {
                self.runs.try_reserve(1).map_err(|_| Limit::Memory)?;
                self.runs.push((width, 1));
            }
        }
        self.count += 1;
        self.states += width;
        Ok(())
    }
}

impl Serialize for Layers {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_seq(self.iter())
    }
}
