//! Where and how often to save.

use std::path::PathBuf;
use std::time::Duration;

/// Where [`Search::explore_saved`](crate::Search::explore_saved) keeps its work.
#[derive(Clone, Debug)]
#[must_use]
pub struct Checkpoint {
    pub(super) folder: PathBuf,
    pub(super) every: Option<Duration>,
}

impl Checkpoint {
    /// Saves in `folder`, which is made if need be.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), every: None }
    }

    /// Saves at the first end of a layer after this long. The default is a minute, or 20 times
    /// the last save if that is longer.
    pub fn every(mut self, interval: Duration) -> Self {
        self.every = Some(interval);
        self
    }
}
