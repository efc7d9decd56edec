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

/// How far a puzzle's predecessors lead. It can't be named outside the crate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coverage {
    /// They include every state that a start leads to in a move or more. The goals aren't listed.
    MovesOnly,
    /// They also include the starts, and the goals are listed.
    ToStart,
    /// They include every state that could be a start.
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
