//! What a breadth-first search has seen, for each way that a space gives out ids.

mod coded;
mod interned;
mod layered;

pub(super) use coded::VisitedCodes;
pub(crate) use coded::no_codec;
pub(super) use interned::VisitedStates;
pub(crate) use layered::{Layered, Visited};
