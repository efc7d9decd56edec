//! Searching from the goals.

/// A puzzle's goals, and its moves in reverse.
pub trait Backward<S>: Sync {
    /// Every goal state. With a symmetry, one of each class is enough.
    fn goals(&self) -> impl Iterator<Item = S>;

    /// Calls `visit` with each state that has a move to `state`.
    fn predecessors(&self, state: &S, visit: impl FnMut(S));

    #[doc(hidden)]
    fn coverage(&self) -> Coverage {
        Coverage::AllStarts
    }
}

/// How complete a puzzle's predecessors are. This type can't be named outside the crate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coverage {
    /// The predecessors include every state that is one or more moves from a start, but may leave
    /// out the starts themselves. The goals aren't listed.
    MovesOnly,
    /// The predecessors also include the starts, and the goals are listed.
    ToStart,
    /// The predecessors also include every state that could be chosen as a start.
    AllStarts,
}

impl<S, B: Backward<S>> Backward<S> for &B {
    fn goals(&self) -> impl Iterator<Item = S> {
        B::goals(self)
    }

    #[inline(always)]
    fn predecessors(&self, state: &S, visit: impl FnMut(S)) {
        B::predecessors(self, state, visit);
    }

    fn coverage(&self) -> Coverage {
        B::coverage(self)
    }
}
