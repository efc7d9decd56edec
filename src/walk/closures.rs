//! A walk's closures, as a source of states for the engine.

use std::cell::{OnceCell, RefCell};
use std::hash::Hash;

use super::Moves;
use super::cost::{Cost, Counted, refusal};
use crate::amount::Units;
use crate::error::Error;
use crate::space::{Goal, Heuristic, Source};

pub(super) type Estimate<'a, S, C> = Box<dyn FnMut(&S) -> C + 'a>;

/// The functions that label a state and a move, for pictures and errors. A function returns an
/// empty string if there is no label.
pub(super) type Labels<S, M> = (fn(&S) -> String, fn(&M) -> String);

pub(super) struct Closures<'a, S, N: Moves<S>, G> {
    pub start: S,
    pub other_starts: Vec<S>,
    pub moves: RefCell<N>,
    pub is_goal: RefCell<G>,
    pub estimate: Option<RefCell<Estimate<'a, S, N::Cost>>>,
    pub labels: Labels<S, N::Move>,
    pub fault: OnceCell<Error>,
}

impl<S, N: Moves<S>, G> Closures<'_, S, N, G> {
    /// Converts `cost` to the engine's `u64`. For an invalid cost it returns 0 and records a fault,
    /// which ends the search at its next check.
    #[inline(always)]
    fn count(&self, name: &str, cost: impl Cost) -> u64 {
        cost.count().and_then(|count| count.try_into().ok()).unwrap_or_else(|| {
            self.fault.get_or_init(|| refusal(name, cost));
            0
        })
    }
}

impl<S: Clone + Eq + Hash, N: Moves<S>, G: FnMut(&S) -> bool> Source for Closures<'_, S, N, G> {
    type State = S;
    type Move = N::Move;

    fn each_start(&self, visit: &mut dyn FnMut(S)) {
        std::iter::once(&self.start).chain(&self.other_starts).cloned().for_each(visit);
    }

    #[inline(always)]
    fn successors(&self, state: &S, _: bool, mut visit: impl FnMut(N::Move, S, u64)) {
        let priced = |action, next, cost| visit(action, next, self.count("a move's cost", cost));
        self.moves.borrow_mut().each(state, priced);
    }

    #[inline(always)]
    fn meets(&self, state: &S, _: Goal) -> bool {
        self.is_goal.borrow_mut()(state)
    }

    fn has_costs(&self) -> bool {
        N::HAS_COSTS.0
    }

    #[inline(always)]
    fn units(&self) -> Units {
        Units { cost: N::Cost::UNIT, ..Units::default() }
    }

    fn heuristic(&self) -> Option<&dyn Heuristic<S>> {
        self.estimate.is_some().then_some(self)
    }

    #[inline(always)]
    fn check(&self) -> Result<(), Error> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    fn label(&self, state: &S) -> String {
        self.labels.0(state)
    }

    fn move_label(&self, _: &S, action: &N::Move) -> String {
        self.labels.1(action)
    }
}

impl<S, N: Moves<S>, G> Heuristic<S> for Closures<'_, S, N, G> {
    /// A negative estimate counts as zero, since no path costs less than zero.
    #[inline(always)]
    fn estimate(&self, state: &S) -> u64 {
        let estimate = self.estimate.as_ref().map(|estimate| estimate.borrow_mut()(state));
        estimate.filter(|it| !it.is_below_zero()).map_or(0, |it| self.count("an estimate", it))
    }
}
