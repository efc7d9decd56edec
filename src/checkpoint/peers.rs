//! The processes of one search, as one of them sees the others.

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::limits::{Budget, Halt, Limit};
use crate::store::{CodeSet, Expander};

/// What ends a run without a last save.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cluster"), expect(dead_code, reason = "a lone process has no peer"))]
pub(crate) enum PeerError {
    /// Bad input, a fault in the rules, a bad checkpoint, or a disk that can't be written.
    Refused(Error),
    /// Another process is missing, dead or frozen.
    PeerLost(String),
}

/// What each process tells all the others at a barrier.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Status {
    pub numbers: Vec<u64>,
    pub limit: Option<Limit>,
    pub refusal: Option<String>,
    pub wants_to_save: bool,
}

pub(crate) trait Peers {
    /// This process's place, and the number of processes.
    fn share(&self) -> (usize, usize);

    /// The greatest code in this share's own numbering.
    fn max_code(&self, expander: &dyn Expander) -> u64;

    /// Those of `codes` that belong to this share, in its own numbering.
    fn own(&self, codes: &[u64]) -> Vec<u64>;

    /// Offers each share the neighbours of the whole current layer that are its own. All
    /// processes return together, and one that was halted is told so.
    fn expand(
        &mut self,
        set: &mut CodeSet,
        expander: &dyn Expander,
        room: u64,
        budget: &Budget,
    ) -> Result<Option<Halt>, PeerError>;

    /// Waits for every process to come here, and returns their statuses in order.
    fn barrier(&mut self, status: Status) -> Result<Vec<Status>, PeerError>;

    fn bytes_sent(&self) -> u64;
}

pub(crate) struct Alone;

impl Peers for Alone {
    fn share(&self) -> (usize, usize) {
        (0, 1)
    }

    fn max_code(&self, expander: &dyn Expander) -> u64 {
        expander.max_code()
    }

    fn own(&self, codes: &[u64]) -> Vec<u64> {
        codes.to_vec()
    }

    fn expand(
        &mut self,
        set: &mut CodeSet,
        expander: &dyn Expander,
        room: u64,
        budget: &Budget,
    ) -> Result<Option<Halt>, PeerError> {
        Ok(set.expand(expander, room, budget).err())
    }

    fn barrier(&mut self, status: Status) -> Result<Vec<Status>, PeerError> {
        Ok(vec![status])
    }

    fn bytes_sent(&self) -> u64 {
        0
    }
}
