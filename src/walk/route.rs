//! One cheapest path.

use std::hash::Hash;

use super::cost::{Cost, total};
use super::{Moves, Walk};
use crate::error::Error;
use crate::limits::{Budget, Halt, Limit};
use crate::puzzle::Question;
use crate::search::{Effort, HeldPath, Method, Query, find_trail, replay_part};
use crate::space::{Adapter, Id, Source};

/// The three ways that a walk's search ends.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub enum Found<T> {
    /// What was asked for.
    Solved(T),
    /// It is proved that no goal can be reached.
    Unsolvable,
    /// A limit came first. There may or may not be a path.
    #[non_exhaustive]
    Stopped {
        /// The limit that was met.
        limit: Limit,
        /// From [`Walk::path_to`] with a heuristic, the path to the state that seemed nearest a goal.
        nearest: Option<T>,
    },
}

impl<T> Found<T> {
    /// What was asked for, unless there is none or a limit came first.
    pub fn solved(self) -> Option<T> {
        if let Self::Solved(found) = self { Some(found) } else { None }
    }

    /// Parts a limit, which is an outcome, from an error, which is not.
    pub(super) fn of(result: Result<Option<T>, Halt>) -> Result<Self, Error> {
        Ok(match result {
            Ok(found) => found.map_or(Self::Unsolvable, Self::Solved),
            Err(halt) => Self::Stopped { limit: halt.into_limit()?, nearest: None },
        })
    }
}

/// A path of a [`Walk`].
#[derive(Clone, Debug, PartialEq)]
pub struct Route<S, M, C> {
    states: Vec<S>,
    moves: Vec<M>,
    cost: C,
}

/// A route of the moves `N`.
pub(super) type RouteOf<S, N> = Route<S, <N as Moves<S>>::Move, <N as Moves<S>>::Cost>;

type Solved<S, N> = (Found<RouteOf<S, N>>, Effort, <N as Moves<S>>::Cost);

impl<S, M, C: Cost> Route<S, M, C> {
    pub(super) fn read(
        space: &Adapter<impl Source<State = S, Move = M>>,
        path: &HeldPath,
    ) -> Result<Self, Error>
    where
        S: Clone,
        M: Clone,
    {
        let later = path.steps().iter().map(|step| *step.state());
        Ok(Self {
            states: std::iter::once(*path.start())
                .chain(later.clone())
                .map(|it| space.state(it).clone())
                .collect(),
            moves: later.map(|held| space.action(held).clone()).collect(),
            cost: total(path.cost())?,
        })
    }

    /// Its states, the first and the last included.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The same, to keep.
    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    /// The moves between them.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// What they cost together.
    pub fn cost(&self) -> C {
        self.cost
    }
}

impl<S: Clone + Eq + Hash, N: Moves<S>> Walk<'_, S, N> {
    /// A cheapest path to a goal: by A* with a heuristic, by Dijkstra's algorithm with costs, and
    /// else breadth first. The successors may be listed once more along it, to find its moves.
    ///
    /// ```
    /// use statewalk::Found;
    ///
    /// let clock = || statewalk::walk(0, |&hour| [(hour + 4) % 12]);
    /// assert_eq!(clock().path_to(|&hour| hour == 8)?.solved().unwrap().cost(), 2);
    /// assert_eq!(clock().path_to(|&hour| hour == 3)?, Found::Unsolvable);
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    pub fn path_to(self, is_goal: impl FnMut(&S) -> bool) -> Result<Found<RouteOf<S, N>>, Error> {
        self.solve(is_goal).map(|(found, ..)| found)
    }

    /// Like [`path_to`](Self::path_to), with what the search did, and a cost that no path is below.
    ///
    /// ```
    /// let line = statewalk::walk(0, |&n| [n + 1]).with(&statewalk::Search::new().max_depth(5));
    /// let (found, effort, lower_bound) = line.solve(|&n| n == 9)?;
    /// assert_eq!((found.solved(), effort.states(), lower_bound), (None, 6, 6));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    #[inline]
    pub fn solve(self, is_goal: impl FnMut(&S) -> bool) -> Result<Solved<S, N>, Error> {
        let (mut space, search) = self.adapted(is_goal)?;
        if search.method == Method::ClosedForm {
            return Err(Error::unsupported("a search from functions has no closed form"));
        }
        let (mut effort, has_costs) = (Effort::new(Method::Bfs, None), space.source.has_costs());
        let found = search.run(&mut space, |space, query| {
            let (trail, limit) = match find_trail(space, query, Question::Cheapest, &mut effort) {
                Ok((None, _)) => return Ok(None),
                Ok((Some(trail), _)) => (trail, None),
                Err(halt) => (std::mem::take(&mut effort.nearest), Some(halt.into_limit()?)),
            };
            let cost = if has_costs {
                effort.cost
            } else {
                trail.len().checked_sub(1).map(|it| it as u128)
            };
            let way = match cost.zip(N::UNNAMED.0) {
                _ if trail.is_empty() => None,
                Some((cost, action)) => Some(Way::Stored { trail, action, cost }),
                // A limit that is met already would stop the replay too.
                None => match replay_part(
                    space,
                    Query { budget: &Budget::unlimited(), ..query },
                    &trail,
                ) {
                    Ok(path) => Some(Way::Played(path)),
                    Err(halt) => return halt.into_limit().map(|limit| Some((None, Some(limit)))),
                },
            };
            Ok(Some((way, limit)))
        })?;
        let (way, limit) = found.unwrap_or_default();
        let route = way.map(|way| way.read(&space)).transpose()?;
        let found = match limit {
            Some(limit) => Found::Stopped { limit, nearest: route },
            None => route.map_or(Found::Unsolvable, Found::Solved),
        };
        // A bound that doesn't fit the type is no reason to lose a result.
        let lower_bound = total(effort.lower_bound).or_else(|_| total(0))?;
        Ok((found, effort, lower_bound))
    }
}

/// A path that the engine has found. Its moves are only played where it doesn't say all of them.
enum Way<M> {
    Stored { trail: Vec<Id>, action: M, cost: u128 },
    Played(HeldPath),
}

impl<M: Clone> Way<M> {
    fn read<S: Clone + Eq + Hash, C: Cost>(
        self,
        space: &Adapter<impl Source<State = S, Move = M>>,
    ) -> Result<Route<S, M, C>, Error> {
        match self {
            Self::Played(path) => Route::read(space, &path),
            Self::Stored { trail, action, cost } => Ok(Route {
                states: trail
                    .iter()
                    .rev()
                    .map(|&id| space.arena().states()[id as usize].clone())
                    .collect(),
                moves: vec![action; trail.len() - 1],
                cost: total(cost)?,
            }),
        }
    }
}
