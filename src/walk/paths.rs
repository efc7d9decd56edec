//! All the cheapest paths, and counts of paths.

use std::hash::Hash;

use num_bigint::BigUint;

use super::builder::Adapted;
use super::cost::total;
use super::route::{Route, RouteOf};
use super::{Found, Moves, Walk};
use crate::analysis::{Solutions, count_paths};
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, Halt, Limit};
use crate::space::States;

/// The cheapest paths of a [`Walk`], each found as it is asked for.
///
/// A path ends at its first goal, and never goes round a cycle, even a cycle of zero cost.
#[must_use]
pub struct Paths<'a, S: Clone + Eq + Hash, N: Moves<S>, G: FnMut(&S) -> bool> {
    space: Adapted<'a, S, N, G>,
    solutions: Solutions,
    budget: Budget,
    cost: N::Cost,
    halt: Option<Halt>,
}

impl<'a, S: Clone + Eq + Hash, N: Moves<S>> Walk<'a, S, N> {
    /// All the cheapest paths to a goal.
    ///
    /// ```
    /// let steps = |&(x, y): &(u8, u8)| [((x + 1, y), 3), ((x, y + 1), 3)];
    /// let found = statewalk::weighted((0, 0), steps).paths_to(|&at| at == (2, 2))?;
    /// let mut paths = found.solved().unwrap();
    /// assert_eq!((paths.cost(), paths.total()?.solved()), (12, Some(6)));
    /// assert_eq!(paths.filter(|route| route.states().contains(&(1, 1))).count(), 4);
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    pub fn paths_to<G: FnMut(&S) -> bool>(
        self,
        is_goal: G,
    ) -> Result<Found<Paths<'a, S, N, G>>, Error> {
        let (mut space, search) = self.adapted(is_goal)?;
        let search = search.started();
        let found = search.run(&mut space, |space, query| Ok(Solutions::new(space, query)))?;
        Found::of(found.and_then(|solutions| {
            let Some(solutions) = solutions else { return Ok(None) };
            let (cost, budget) = (total(solutions.cost())?, Budget::new(&search.limits));
            Ok(Some(Paths { space, solutions, budget, cost, halt: None }))
        }))
    }

    /// How many paths of any cost lead to a goal. Fails if a cycle can be reached, or if there are
    /// 2^128 or more.
    ///
    /// ```
    /// let stairs = statewalk::walk(0, |&n| [n + 1, n + 2].into_iter().filter(|&n| n <= 10));
    /// assert_eq!(stairs.count_paths_to(|&n| n == 10)?.solved(), Some(89));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    pub fn count_paths_to(self, is_goal: impl FnMut(&S) -> bool) -> Result<Found<u128>, Error> {
        let (mut space, search) = self.adapted(is_goal)?;
        search.run(&mut space, |space, query| {
            let starts = query.start_ids(space).map(|mut ids| {
                ids.sort_unstable();
                ids.dedup();
                ids
            });
            let count =
                starts.and_then(|it| count_paths(space, query.goal, &it, None, query.budget));
            narrowed(count)
        })
    }
}

fn narrowed(count: Result<Option<BigUint>, Halt>) -> Result<Found<u128>, Error> {
    let refuse = |fault: String| Halt::from(Error::of(ErrorKind::Unsupported, fault));
    Found::of(count.and_then(|count| {
        let count = count
            .ok_or_else(|| refuse("paths can't be counted where there is a cycle".to_owned()))?;
        let too_many = |_| refuse(format!("there are {count} paths, which doesn't fit in `u128`"));
        u128::try_from(&count).map(Some).map_err(too_many)
    }))
}

impl<S: Clone + Eq + Hash, N: Moves<S>, G: FnMut(&S) -> bool> Paths<'_, S, N, G> {
    /// The cost that all the cheapest paths share.
    pub fn cost(&self) -> N::Cost {
        self.cost
    }

    /// Counts all the cheapest paths without listing them. Fails if one of them touches a cycle of
    /// zero cost, or if there are 2^128 or more.
    pub fn total(&mut self) -> Result<Found<u128>, Error> {
        narrowed(self.solutions.count(&mut self.space, &self.budget))
    }

    /// After the iterator has ended, the limit that cut it short, if one did. Fails if the walk
    /// gave an invalid [`Cost`](super::Cost).
    pub fn stopped_by(&self) -> Result<Option<Limit>, Error> {
        self.space.check()?;
        self.halt.clone().map(Halt::into_limit).transpose()
    }
}

impl<S: Clone + Eq + Hash, N: Moves<S>, G: FnMut(&S) -> bool> Iterator for Paths<'_, S, N, G> {
    type Item = RouteOf<S, N>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.halt.is_some() {
            return None;
        }
        let path = self.solutions.next(&mut self.space, &self.budget).transpose()?;
        let route = path.and_then(|path| Ok(Route::of_path(&self.space, &path)?));
        route.map_err(|halt| self.halt = Some(halt)).ok()
    }
}
