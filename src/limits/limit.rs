//! What ends a search early.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::Error;

/// Why a search stopped before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Limit {
    /// [`Search::max_states`](crate::Search::max_states).
    States,
    /// [`Search::max_depth`](crate::Search::max_depth).
    Depth,
    /// [`Search::max_memory`](crate::Search::max_memory), or what the machine has.
    Memory,
    /// [`Search::timeout`](crate::Search::timeout).
    Time,
    /// [`Search::cancel_on`](crate::Search::cancel_on).
    Interrupt,
    /// Another process of a shared search is missing, dead or frozen.
    Peer,
    /// [`Search::max_cost`](crate::Search::max_cost).
    Cost,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::States => "states",
            Self::Depth => "depth",
            Self::Memory => "memory",
            Self::Time => "time",
            Self::Interrupt => "interrupt",
            Self::Peer => "peer",
            Self::Cost => "cost",
        })
    }
}

/// The `status` of a job that runs to its end or to a limit.
pub(crate) fn status(limit: Option<Limit>) -> &'static str {
    if limit.is_some() { "stopped" } else { "complete" }
}

/// Why an algorithm ended without a verdict.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Halt {
    Limit(Limit),
    Error(Error),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Halt {
    /// Parts a limit, which is an outcome, from an error, which is not.
    pub fn into_limit(self) -> Result<Limit, Error> {
        match self {
            Self::Limit(limit) => Ok(limit),
            Self::Error(error) => Err(error),
        }
    }

    /// The limit that `result` met, if any.
    pub fn limit_of(result: Result<(), Self>) -> Result<Option<Limit>, Error> {
        result.err().map(Self::into_limit).transpose()
    }
}
