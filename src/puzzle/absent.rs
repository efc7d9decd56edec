//! The type of a capability that a puzzle doesn't offer.

use super::{Backward, Codec};

pub(super) enum Absent {}

impl<S> Backward<S> for Absent {
    fn goals(&self) -> impl Iterator<Item = S> {
        std::iter::empty()
    }

    fn predecessors(&self, _: &S, _: impl FnMut(S)) {}
}

impl<S> Codec<S> for Absent {
    fn max_code(&self) -> u64 {
        match *self {}
    }

    fn encode(&self, _: &S) -> u64 {
        match *self {}
    }

    fn decode(&self, _: u64) -> S {
        match *self {}
    }
}
