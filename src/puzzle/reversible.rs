//! Puzzles whose moves can all be undone.

use super::{Backward, Puzzle};

/// [`Backward`] for a puzzle with one goal, where every move can be undone by another.
pub struct Reversible<'a, P: Puzzle> {
    puzzle: &'a P,
    goal: P::State,
}

impl<'a, P: Puzzle> Reversible<'a, P> {
    /// Walks back from `goal` along the puzzle's own successors.
    pub fn new(puzzle: &'a P, goal: P::State) -> Self {
        Self { puzzle, goal }
    }
}

impl<P: Puzzle> Backward<P::State> for Reversible<'_, P> {
    fn goals(&self) -> impl Iterator<Item = P::State> {
        std::iter::once(self.goal.clone())
    }

    #[inline(always)]
    fn predecessors(&self, state: &P::State, mut visit: impl FnMut(P::State)) {
        self.puzzle.successors(state, |_, previous| visit(previous));
    }
}
