//! A path that a walk has found.

use std::hash::Hash;

use serde::{Serialize, Serializer};

use super::Moves;
use super::cost::{Cost, total};
use crate::error::Error;
use crate::fields::serialize_fields;
use crate::search::{HeldPath, Step};
use crate::space::{Adapter, Id, Source};

/// A path of a [`Walk`](super::Walk). Its methods match those of a [`Path`](crate::Path), but its
/// costs have your own type.
#[derive(Clone, Debug, PartialEq)]
pub struct Route<S, M, C> {
    states: Vec<S>,
    moves: Vec<M>,
    /// What each move costs. It is empty if they all cost 1.
    costs: Vec<C>,
    cost: C,
}

/// The type of route that the successor function `N` gives.
pub(super) type RouteOf<S, N> = Route<S, <N as Moves<S>>::Move, <N as Moves<S>>::Cost>;

impl<S: Clone + Eq + Hash, M: Clone, C: Cost> Route<S, M, C> {
    /// Makes a route from a path that has been replayed.
    pub(super) fn of_path(
        space: &Adapter<impl Source<State = S, Move = M>>,
        path: &HeldPath,
    ) -> Result<Self, Error> {
        let later = path.steps().iter().map(|step| *step.state());
        let states = std::iter::once(*path.start()).chain(later.clone());
        let costs = path.steps().iter().filter(|_| space.source.has_costs());
        Ok(Self {
            states: states.map(|held| space.state(held).clone()).collect(),
            moves: later.map(|held| space.action(held).clone()).collect(),
            costs: costs.map(|step| total(step.cost().into())).collect::<Result<_, _>>()?,
            cost: total(path.cost())?,
        })
    }

    /// Makes a route from a trail, which lists ids from the end back to a start. Every move is
    /// `action`.
    ///
    /// `costs` has the cost of reaching each state of the trail, and is empty if every move costs
    /// 1.
    pub(super) fn of_trail(
        space: &Adapter<impl Source<State = S, Move = M>>,
        trail: &[Id],
        costs: &[u64],
        action: M,
    ) -> Result<Self, Error> {
        let (stored, length) = (space.arena().states(), trail.len() - 1);
        let cost = total(costs.first().map_or(length as u128, |&cost| cost.into()))?;
        // A move costs at most as much as the whole route, so its cost fits in `C` too.
        let of_move = |pair: &[u64]| {
            C::from_count(C::UNIT.subtract(pair[0].into(), pair[1].into())).unwrap_or(cost)
        };
        Ok(Self {
            states: trail.iter().rev().map(|&id| stored[id as usize].clone()).collect(),
            moves: vec![action; length],
            costs: costs.windows(2).rev().map(of_move).collect(),
            cost,
        })
    }
}

impl<S, M, C: Cost> Route<S, M, C> {
    /// The state before the first move.
    pub fn start(&self) -> &S {
        &self.states[0]
    }

    /// The route's states, the first and the last included.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// Like [`states`](Self::states), but consumes the route and returns owned states.
    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    /// The moves between the states.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// Each move with its cost and the state after it. A float cost may have a rounding error,
    /// since it can be computed as the difference of two totals.
    pub fn steps(&self) -> Vec<Step<S, M, C>>
    where
        S: Clone,
        M: Clone,
    {
        let owned = |Step { number, action, state, cost }: Step<&S, &M, C>| Step {
            number,
            action: action.clone(),
            state: state.clone(),
            cost,
        };
        self.borrowed_steps().map(owned).collect()
    }

    pub(super) fn borrowed_steps(&self) -> impl Iterator<Item = Step<&S, &M, C>> {
        let costs = self.costs.iter().copied().chain(C::from_count(1).into_iter().cycle());
        let steps = (1..).zip(&self.moves).zip(&self.states[1..]).zip(costs);
        steps.map(|(((number, action), state), cost)| Step { number, action, state, cost })
    }

    /// The number of moves.
    pub fn length(&self) -> u128 {
        self.moves.len() as u128
    }

    /// What the moves cost together.
    pub fn cost(&self) -> C {
        self.cost
    }
}

impl<S: Serialize, M: Serialize, C: Cost + Serialize> Serialize for Route<S, M, C> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serialize_fields!(serializer, "Route", {
            "start": self.start(),
            "summarised": false,
            "steps": Vec::from_iter(self.borrowed_steps()),
        })
    }
}
