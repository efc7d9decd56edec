//! Searching from the goals.

/// A puzzle's goals, and its moves in reverse.
pub trait Backward<S>: Sync {
    /// Every goal state. With a symmetry, one of each class is enough.
    fn goals(&self) -> impl Iterator<Item = S>;

    /// Calls `visit` with each state that has a move to `state`.
    fn predecessors(&self, state: &S, visit: impl FnMut(S));
}

impl<S, B: Backward<S>> Backward<S> for &B {
    fn goals(&self) -> impl Iterator<Item = S> {
        B::goals(self)
    }

    #[inline(always)]
    fn predecessors(&self, state: &S, visit: impl FnMut(S)) {
        B::predecessors(self, state, visit);
    }
}
