//! How a walk's search ends.

use serde::{Serialize, Serializer};

use super::{Cost, Route};
use crate::error::Error;
use crate::fields::serialize_fields;
use crate::limits::{Halt, Limit};

/// The three ways that a walk's search ends. They match those of an [`Outcome`](crate::Outcome).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub enum Found<T> {
    /// What was asked for.
    Solved(T),
    /// It is proved that no goal can be reached.
    Unsolvable,
    /// A limit came first. There may or may not be a path.
    #[non_exhaustive]
    Stopped {
        /// The limit that was met.
        limit: Limit,
        /// The path to the state with the least estimate. Only [`path_to`](super::Walk::path_to)
        /// and [`solve`](super::Walk::solve) give one, and only with a heuristic.
        nearest: Option<T>,
    },
}

impl<T> Found<T> {
    /// The result, or `None` if no goal can be reached or a limit stopped the search.
    pub fn solved(self) -> Option<T> {
        if let Self::Solved(found) = self { Some(found) } else { None }
    }

    /// The limit that stopped the search, if one did.
    pub fn limit(&self) -> Option<Limit> {
        if let Self::Stopped { limit, .. } = self { Some(*limit) } else { None }
    }

    /// A limit becomes `Stopped`, and any other halt stays an error.
    pub(super) fn of(result: Result<Option<T>, Halt>) -> Result<Self, Error> {
        Ok(match result {
            Ok(found) => found.map_or(Self::Unsolvable, Self::Solved),
            Err(halt) => Self::Stopped { limit: halt.into_limit()?, nearest: None },
        })
    }
}

impl<S, M, C> Found<Route<S, M, C>> {
    /// The path, if solved.
    pub fn path(&self) -> Option<&Route<S, M, C>> {
        if let Self::Solved(route) = self { Some(route) } else { None }
    }
}

/// Serialises as those fields of the `solve` command's JSON that describe the ending and the path.
impl<S: Serialize, M: Serialize, C: Cost + Serialize> Serialize for Found<Route<S, M, C>> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let status = match self {
            Self::Solved(_) => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stopped { .. } => "stopped",
        };
        let path = self.path();
        serialize_fields!(serializer, "Found", {
            "status": status,
            "answer": path.map(Route::cost),
            "limit": self.limit(),
            "cost": path.map(Route::cost),
            "length": path.map(Route::length),
            "summarised": false,
            "start": path.map(Route::start),
            "steps": Vec::from_iter(path.into_iter().flat_map(Route::borrowed_steps)),
        })
    }
}
