//! One cheapest path.

use std::hash::Hash;

use super::cost::total;
use super::route::RouteOf;
use super::{Found, Moves, Route, Walk};
use crate::error::Error;
use crate::limits::Budget;
use crate::puzzle::Question;
use crate::search::{Effort, Method, Query, find_trail, replay_part};
use crate::space::Source;

type Solved<S, N> = (Found<RouteOf<S, N>>, Effort, <N as Moves<S>>::Cost);

impl<S: Clone + Eq + Hash, N: Moves<S>> Walk<'_, S, N> {
    /// A cheapest path to a goal: by A* with a heuristic, by Dijkstra's algorithm with costs, and
    /// else breadth first. The successor function may be called again for the states on the path,
    /// to recover the moves.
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

    /// Like [`path_to`](Self::path_to), but also returns the [`Effort`], which has the number of
    /// states found, and a lower bound on the cost of any path to a goal.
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
        let (trail, played, limit) = search.run(&mut space, |space, query| {
            let (trail, limit) = match find_trail(space, query, Question::Cheapest, &mut effort) {
                Ok((trail, _)) => (trail.unwrap_or_default(), None),
                Err(halt) => (std::mem::take(&mut effort.nearest), Some(halt.into_limit()?)),
            };
            // A replay is needed only to learn the names of the moves, or costs that the search
            // didn't keep.
            let knows_costs = !has_costs || !effort.costs_along_trail.is_empty();
            if trail.is_empty() || knows_costs && N::UNNAMED.0.is_some() {
                return Ok((trail, None, limit));
            }
            // The replay has no limits, since a limit that stopped the search would stop it too.
            match replay_part(space, Query { budget: &Budget::unlimited(), ..query }, &trail) {
                Ok(path) => Ok((trail, Some(path), limit)),
                Err(halt) => Ok((Vec::new(), None, Some(halt.into_limit()?))),
            }
        })?;
        let route = match (played, N::UNNAMED.0) {
            (Some(path), _) => Some(Route::of_path(&space, &path)?),
            (None, Some(action)) if !trail.is_empty() => {
                Some(Route::of_trail(&space, &trail, &effort.costs_along_trail, action)?)
            }
            _ => None,
        };
        let found = match limit {
            Some(limit) => Found::Stopped { limit, nearest: route },
            None => route.map_or(Found::Unsolvable, Found::Solved),
        };
        // If the lower bound doesn't fit the cost type, give 0 rather than lose the result.
        let lower_bound = total(effort.lower_bound).or_else(|_| total(0))?;
        Ok((found, effort, lower_bound))
    }
}
