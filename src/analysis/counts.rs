//! The counts that `analyze` reports.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::cheapest::Cheapest;
use super::components::Components;
use crate::error::Error;
use crate::fields::serialize_fields;
use crate::limits::{self, Budget, Halt, Limit, Poller};
use crate::puzzle::Puzzle;
use crate::search::{Digraph, Forward, Method, Query, Reach, Search, goal_of};
use crate::space::{Adapter, Id, Move, Space};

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
            "shortest": self.shortest,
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
        analyze(&mut Adapter::new(puzzle), self)
    }
}

pub(crate) fn analyze(space: &mut dyn Space, search: &Search) -> Result<Analysis, Error> {
    search.run(space, |space, query| {
        let goal = goal_of(space, query);
        let reach = Reach::new(space, query, u64::MAX)?;
        let mut found = Analysis { states: reach.len, ..Analysis::default() };
        let counted = goal.and_then(|goal| {
            reach.limit.map_or(Ok(()), Err)?;
            let query = Query { goal, budget: &query.budget.without_bounds(), ..query };
            found.count_states(space, query, &reach)?;
            found.count_solutions(space, query)
        });
        Ok(Analysis { limit: Halt::limit_of(counted)?, ..found })
    })
}

impl Analysis {
    fn count_states(
        &mut self,
        space: &mut dyn Space,
        query: Query,
        reach: &Reach,
    ) -> Result<(), Halt> {
        let budget = query.budget;
        let home = if let [start] = query.start_ids(space)?[..] { Some(start) } else { None };
        let mut components = Components::new(reach.len as usize, home, budget)?;
        let graph = &mut Forward::known(space, query.goal);
        let (mut edges, mut goals, mut dead_ends) = (0, 0, 0);
        for ids in reach.chunks() {
            let mut is_dead_end = vec![true; ids.len()];
            let place = |id: Id| (id - ids[0]) as usize;
            graph.space.each_goal(&ids, query.goal, &mut |goal| {
                goals += 1;
                is_dead_end[place(goal)] = false;
                ControlFlow::Continue(())
            });
            let mut count = |moves: &[Move]| {
                edges += moves.len() as u64;
                moves.iter().for_each(|listed| is_dead_end[place(listed.parent)] = false);
                components.note(moves);
                Ok(())
            };
            graph.each_move(&ids, &mut count, budget)?;
            dead_ends += is_dead_end.iter().filter(|&&is_dead_end| is_dead_end).count() as u64;
        }
        (self.edges, self.goals, self.dead_ends) = (Some(edges), Some(goals), Some(dead_ends));

        for root in reach.chunks().flatten() {
            components.walk(graph, root, budget)?;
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
            if is_solvable { Cheapest::find(space, query, Method::Dijkstra)? } else { None };
        let Some(cheapest) = cheapest else {
            self.shortest_solutions = Some("0".to_owned());
            return Ok(());
        };
        self.shortest = Some(cheapest.cost);
        let starts: Vec<Id> = cheapest.starts(space, query)?.iter().map(|&(_, id)| id).collect();
        let count =
            count_paths(&mut Forward::new(space, query.goal), &cheapest, &starts, query.budget)?;
        self.shortest_solutions = count.map(|count| count.to_string());
        Ok(())
    }
}

/// The cheapest paths from `starts` to a goal, or `None` if there are endlessly many.
fn count_paths(
    graph: &mut dyn Digraph,
    cheapest: &Cheapest,
    starts: &[Id],
    budget: &Budget,
) -> Result<Option<BigUint>, Halt> {
    // `None` marks the states on the walk's own trail.
    let mut counts: HashMap<Id, Option<BigUint>> = HashMap::new();
    let mut pending: Vec<(Id, bool)> = starts.iter().map(|&start| (start, false)).collect();
    let (mut moves, mut poller) = (Vec::new(), Poller::default());
    while let Some((id, is_expanded)) = pending.pop() {
        poller.tick(1, budget)?;
        match counts.get(&id) {
            Some(Some(_)) => continue,
            Some(None) if !is_expanded => return Ok(None),
            _ => counts.try_reserve(1).map_err(|_| Limit::Memory)?,
        }
        if graph.is_goal(id) {
            counts.insert(id, Some(1u8.into()));
            continue;
        }
        graph.expand(&[id], &mut moves, budget)?;
        let onward = moves.iter().filter(|&&it| cheapest.leads_on(it)).map(|it| it.child);
        if is_expanded {
            let count = onward.filter_map(|child| counts[&child].as_ref()).sum();
            counts.insert(id, Some(count));
        } else {
            counts.insert(id, None);
            budget.push(&mut pending, (id, true))?;
            for child in onward {
                budget.push(&mut pending, (child, false))?;
            }
        }
    }
    Ok(Some(starts.iter().filter_map(|start| counts[start].as_ref()).sum()))
}
