//! The three shapes that a function of successors can have.

use super::Cost;

/// The successors of a [`Walk`](super::Walk). Only its three constructors make these.
pub trait Moves<S> {
    /// What names a move.
    type Move: Clone;
    /// What a move costs.
    type Cost: Cost;

    #[doc(hidden)]
    const HAS_COSTS: Private<bool>;

    /// The one move, if moves have no names.
    #[doc(hidden)]
    const UNNAMED: Private<Option<Self::Move>>;

    #[doc(hidden)]
    fn each(&mut self, state: &S, visit: impl FnMut(Self::Move, S, Self::Cost));
}

/// It can't be named outside the crate, and so neither can a trait be implemented that needs one.
pub struct Private<T>(pub(super) T);

pub(super) struct Plain<F>(pub F);
pub(super) struct Weighted<F>(pub F);
pub(super) struct Named<F>(pub F);

impl<S, F: FnMut(&S) -> I, I: IntoIterator<Item = S>> Moves<S> for Plain<F> {
    type Move = ();
    type Cost = usize;
    const HAS_COSTS: Private<bool> = Private(false);
    const UNNAMED: Private<Option<()>> = Private(Some(()));

    #[inline(always)]
    fn each(&mut self, state: &S, mut visit: impl FnMut((), S, usize)) {
        self.0(state).into_iter().for_each(|next| visit((), next, 1));
    }
}

impl<S, C: Cost, F: FnMut(&S) -> I, I: IntoIterator<Item = (S, C)>> Moves<S> for Weighted<F> {
    type Move = ();
    type Cost = C;
    const HAS_COSTS: Private<bool> = Private(true);
    const UNNAMED: Private<Option<()>> = Private(Some(()));

    #[inline(always)]
    fn each(&mut self, state: &S, mut visit: impl FnMut((), S, C)) {
        self.0(state).into_iter().for_each(|(next, cost)| visit((), next, cost));
    }
}

impl<S, M: Clone, C: Cost, F: FnMut(&S) -> I, I: IntoIterator<Item = (M, S, C)>> Moves<S>
    for Named<F>
{
    type Move = M;
    type Cost = C;
    const HAS_COSTS: Private<bool> = Private(true);
    const UNNAMED: Private<Option<M>> = Private(None);

    #[inline(always)]
    fn each(&mut self, state: &S, mut visit: impl FnMut(M, S, C)) {
        self.0(state).into_iter().for_each(|(action, next, cost)| visit(action, next, cost));
    }
}
