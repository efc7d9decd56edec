//! The counts that `analyze` reports.

use serde::{Serialize, Serializer};

use super::cheapest::Cheapest;
use super::components::Components;
use super::levels::Levels;
use super::{count_paths, pivot};
use crate::amount::{Amount, Unit};
use crate::error::Error;
use crate::fields::serialize_fields;
use crate::limits::{self, Halt, Limit};
use crate::puzzle::Puzzle;
use crate::search::{Bfs, Digraph, Forward, Query, Search, Slots, goal_of};
use crate::space::{Direction, Id, Space, Transition, adapt};
use crate::store::IdList;

/// What [`Search::analyze`] counted. It serialises as the JSON of `analyze`.
///
/// After a limit, the counts that weren't reached are `None`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Analysis {
    states: u64,
    edges: Option<u64>,
    goals: Option<u64>,
    shortest: Option<u128>,
    unit: Unit,
    shortest_solutions: Option<String>,
    dead_ends: Option<u64>,
    traps: Option<u64>,
    components: Option<u64>,
    largest_component: Option<u64>,
    limit: Option<Limit>,
}

impl Analysis {
    /// The reachable states.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// The moves between them.
    pub fn edges(&self) -> Option<u64> {
        self.edges
    }

    /// The goals among them.
    pub fn goals(&self) -> Option<u64> {
        self.goals
    }

    /// The least cost of a solution, if there is one.
    pub fn shortest(&self) -> Option<u128> {
        self.shortest
    }

    pub(crate) fn least_price(&self) -> Option<Amount> {
        self.shortest.map(|cost| self.unit.of(cost))
    }

    /// How many solutions cost that, in decimal digits, since no integer type holds them all.
    /// `None` if a cycle of free moves makes them endless.
    pub fn shortest_solutions(&self) -> Option<&str> {
        self.shortest_solutions.as_deref()
    }

    /// The states that have no move, and are not goals.
    pub fn dead_ends(&self) -> Option<u64> {
        self.dead_ends
    }

    /// The states from which no goal can be reached.
    pub fn traps(&self) -> Option<u64> {
        self.traps
    }

    /// The strongly connected components.
    pub fn components(&self) -> Option<u64> {
        self.components
    }

    /// The states in the largest of them.
    pub fn largest_component(&self) -> Option<u64> {
        self.largest_component
    }

    /// The limit that ended the analysis, or `None` if it is complete.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.limit
    }
}

impl Serialize for Analysis {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serialize_fields!(serializer, "Analysis", {
            "status": limits::status(self.limit),
            "limit": self.limit,
            "states": self.states,
            "edges": self.edges,
            "goals": self.goals,
            "shortest": self.least_price(),
            "shortest_solutions": self.shortest_solutions().map(Digits),
            "dead_ends": self.dead_ends,
            "traps": self.traps,
            "components": self.components,
            "largest_component": self.largest_component,
        })
    }
}

/// A whole number of any size.
struct Digits<'a>(&'a str);

impl Serialize for Digits<'_> {
    /// serde's integers end at 128 bits. Past that, only serde_json can be handed a number.
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        if let Ok(number) = self.0.parse::<u128>() {
            return number.serialize(serializer);
        }
        #[cfg(feature = "cli")]
        if let Ok(number) = serde_json::from_str::<&serde_json::value::RawValue>(self.0) {
            return number.serialize(serializer);
        }
        self.0.serialize(serializer)
    }
}

impl Search {
    /// Counts the states, moves, goals, shortest solutions, dead ends, traps and components.
    ///
    /// ```
    /// // Right or down, across a grid of 3 by 3 points.
    /// let moves = |&(x, y): &(u8, u8)| [(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| x < 3 && y < 3);
    /// let grid = statewalk::from_fn((0, 0), moves, |&at| at == (2, 2));
    /// let analysis = statewalk::Search::new().analyze(&grid)?;
    /// assert_eq!((analysis.states(), analysis.shortest_solutions()), (9, Some("6")));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    pub fn analyze<P: Puzzle>(&self, puzzle: &P) -> Result<Analysis, Error> {
        analyze(&mut adapt(puzzle), self)
    }
}

pub(crate) fn analyze(space: &mut dyn Space, search: &Search) -> Result<Analysis, Error> {
    search.run(space, |space, query| {
        let mut found = Analysis { unit: space.units().cost, ..Analysis::default() };
        let counted = goal_of(space, query).and_then(|goal| {
            let states = found.reach(space, query)?;
            let query = Query { goal, budget: &query.budget.without_bounds(), ..query };
            found.count_states(space, query, states)?;
            found.count_solutions(space, query)
        });
        Ok(Analysis { limit: Halt::limit_of(counted)?, ..found })
    })
}

impl Analysis {
    /// The reachable states, in breadth-first order.
    fn reach(&mut self, space: &mut dyn Space, query: Query) -> Result<IdList, Halt> {
        query.renumber(space);
        let (mut bfs, mut levels) =
            (Bfs::begin(space, query, Direction::Forward, false)?, Levels::default());
        loop {
            self.states = bfs.layers.states();
            levels.add_layer(&mut bfs, query.budget)?;
            if !bfs.step(space, query.budget)? {
                return Ok(levels.ids);
            }
        }
    }

    fn count_states(
        &mut self,
        space: &mut dyn Space,
        query: Query,
        states: IdList,
    ) -> Result<(), Halt> {
        let budget = query.budget;
        let mut slots =
            Slots::new(space.codes(Direction::Forward).map(|codes| codes.max_code()), self.states);
        let count = slots.all_codes().unwrap_or(states.len());
        let home = match query.start_ids(space)?[..] {
            [start] => Some(slots.assign(start, budget)?),
            _ => None,
        };
        let mut components = Components::new(count, home, budget)?;
        let graph = &mut Forward::known(space, query.goal);

        // The states that are goals or have a move.
        let mut live = budget.bit_set(count)?;
        let (mut edges, mut goals) = (0, 0);
        for ids in states.chunks(0..states.len()) {
            let own = slots.assign_all(&ids, budget)?;
            graph.each_goal(&ids, &mut |goal| {
                goals += 1;
                live.extend(slots.get(goal));
            });
            let mut count = |moves: &[Transition]| {
                edges += moves.len() as u64;
                moves.iter().for_each(|listed| live.insert(listed.parent as usize));
                components.note(moves);
            };
            slots.each_move(graph, &own, &mut count, budget)?;
        }
        (self.edges, self.goals, self.dead_ends) =
            (Some(edges), Some(goals), Some(self.states - live.count_ones(..) as u64));

        let pivot = states.chunks(states.len() / 2..states.len()).next().map(|ids| ids[0]);
        if let (Some(codes), Some(pivot)) = (slots.all_codes(), pivot)
            && components.home_states() < self.states / 2
            && let Some(component) = pivot::component(space, query, pivot, codes)?
        {
            components.settle(component);
        }
        let graph = &mut Forward::known(space, query.goal);
        for ids in states.chunks(0..states.len()) {
            for root in slots.assign_all(&ids, budget)? {
                components.walk(graph, &mut slots, root, budget)?;
            }
        }
        components.finish(goals > 0);
        self.traps = Some(components.traps);
        (self.components, self.largest_component) =
            (Some(components.count), Some(components.largest));
        Ok(())
    }

    /// A class of symmetric states keeps every move of its members, so paths through classes are
    /// as many as real ones. Only the starts must be counted as they really are.
    fn count_solutions(&mut self, space: &mut dyn Space, query: Query) -> Result<(), Halt> {
        let is_solvable = self.goals > Some(0);
        let cheapest =
            if is_solvable { Cheapest::find(space, query.without_heuristic())? } else { None };
        let Some(cheapest) = cheapest else {
            self.shortest_solutions = Some("0".to_owned());
            return Ok(());
        };
        self.shortest = Some(cheapest.cost);
        let starts: Vec<Id> = cheapest.starts(space, query)?.iter().map(|&(_, id)| id).collect();
        let count = count_paths(space, query.goal, &starts, Some(&cheapest), query.budget)?;
        self.shortest_solutions = count.map(|count| count.to_string());
        Ok(())
    }
}
