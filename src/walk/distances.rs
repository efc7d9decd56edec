//! The least cost to every state.

use std::hash::Hash;
use std::marker::PhantomData;

use super::cost::{Cost, total};
use super::{Moves, Walk};
use crate::error::Error;
use crate::limits::{Budget, Halt, Limit};
use crate::search::{BestFirst, Forward, Method, Pause};
use crate::space::Id;
use crate::store::Arena;

/// A table of distances from the starts, from [`Walk::distances`].
///
/// If a limit stopped the search, the table holds the states whose distance was final by then.
pub struct Distances<S, C> {
    states: Arena<S>,
    ways: Option<Box<BestFirst>>,
    /// Costs up to this one are final. A state with a greater cost is treated as not in the table.
    certain: u128,
    len: usize,
    limit: Option<Limit>,
    costs: PhantomData<C>,
}

impl<S: Clone + Eq + Hash, N: Moves<S>> Walk<'_, S, N> {
    /// The least cost from a start to each reachable state.
    ///
    /// ```
    /// let halves = |&n: &u32| if n <= 4 { vec![(n * 2, 10), (n * 2 + 1, 10)] } else { vec![] };
    /// let table = statewalk::weighted(1, halves).distances()?;
    /// assert_eq!((table.len(), table.get(&9), table.parent(&9)), (9, Some(30), Some(&4)));
    /// assert_eq!(table.path_to(&9), Some(vec![1, 2, 4, 9]));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    pub fn distances(self) -> Result<Distances<S, N::Cost>, Error> {
        let (mut space, search) = self.adapted(|_| false)?;
        let mut ways = None;
        let limit = search.run(&mut space, |space, query| {
            let begun = BestFirst::begin(space, query, Method::Dijkstra);
            let graph = &mut Forward::new(space, query.goal);
            match begun
                .and_then(|it| ways.insert(Box::new(it)).run(graph, u64::MAX, None, query.budget))
            {
                Ok(Pause::Ceiling) => Ok(Some(Limit::Cost)),
                ended => Halt::limit_of(ended.map(drop)),
            }
        })?;
        let reached = ways.as_ref().filter(|_| limit.is_some()).map(|ways| ways.lower_bound());
        let certain = reached.into_iter().chain(search.max_cost).min().unwrap_or(u128::MAX);
        let mut table = Distances {
            states: space.into_arena(),
            ways,
            certain,
            len: 0,
            limit,
            costs: PhantomData,
        };
        let counts = (0..table.states.states().len()).filter_map(|id| table.count(id as Id));
        let (len, most) = counts.fold((0, 0), |(len, most), count| (len + 1, count.max(most)));
        total::<N::Cost>(most)?;
        table.len = len;
        Ok(table)
    }
}

impl<S: Eq + Hash, C: Cost> Distances<S, C> {
    fn count(&self, id: Id) -> Option<u128> {
        self.ways.as_ref()?.cost_to(id).filter(|&count| count <= self.certain)
    }

    fn id(&self, state: &S) -> Option<Id> {
        let id = self.states.index_of(self.states.hash(state), state)? as Id;
        self.count(id).map(|_| id)
    }

    /// The least cost of a path to `state`. A start's is zero.
    pub fn get(&self, state: &S) -> Option<C> {
        C::from_count(self.count(self.id(state)?)?)
    }

    /// The state before `state` on a cheapest path to it.
    pub fn parent(&self, state: &S) -> Option<&S> {
        Some(&self.states.states()[self.ways.as_ref()?.parent(self.id(state)?)? as usize])
    }

    /// The states of a cheapest path from a start to `state`.
    pub fn path_to(&self, state: &S) -> Option<Vec<S>>
    where
        S: Clone,
    {
        let trail = self.ways.as_ref()?.trail(self.id(state)?, &Budget::unlimited()).ok()?;
        Some(trail.iter().rev().map(|&id| self.states.states()[id as usize].clone()).collect())
    }

    /// Each state with its distance, in the order that they were first seen.
    pub fn iter(&self) -> impl Iterator<Item = (&S, C)> {
        let states = self.states.states().iter().zip(0..);
        states.filter_map(|(state, id)| Some((state, C::from_count(self.count(id)?)?)))
    }

    /// How many states the table holds, the starts included.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the table has no states, which happens if a limit stopped the search before it had
    /// stored a start.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The limit that ended the search, or `None` if the table is complete.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.limit
    }
}
