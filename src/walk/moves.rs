//! The three shapes that a function of successors can have.

use super::Cost;

/// The successor function of a [`Walk`](super::Walk). Only the functions `walk`, `weighted` and
/// `named` make values that implement this trait.
pub trait Moves<S> {
    /// What names a move.
    type Move: Clone;
    /// What a move costs.
    type Cost: Cost;

    #[doc(hidden)]
    const HAS_COSTS: Private<bool>;

    /// `Some(())` if moves have no names, so that a route's moves can be filled in without a
    /// replay.
    #[doc(hidden)]
    const UNNAMED: Private<Option<Self::Move>>;

    #[doc(hidden)]
    fn each(&mut self, state: &S, visit: impl FnMut(Self::Move, S, Self::Cost));
}

/// Seals [`Moves`]. This type can't be named outside the crate, so a trait that requires it can't
/// be implemented there.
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
