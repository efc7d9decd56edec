//! Dijkstra's algorithm, A* and greedy search: one loop with three orders.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::replay::replay_trail;
use super::{Digraph, Effort, Forward, HeldPath, Method, Query};
use crate::limits::{Budget, Halt, Limit, Poller};
use crate::space::{Capability, Id, Move, Space};
use crate::store::Store;

/// The greedy search trusts the heuristic this many times over.
const GREED: u128 = 5;

/// The best known way to a state.
#[derive(Clone, Copy)]
struct Arrival {
    cost: u128,
    depth: u32,
    /// A start is its own.
    parent: u32,
}

const UNREACHED: Arrival = Arrival { cost: u128::MAX, depth: 0, parent: 0 };

/// Ties go to the state nearer a goal, then to fewer moves, then by `turn`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    priority: Reverse<u128>,
    estimate: Reverse<u64>,
    depth: Reverse<u32>,
    turn: u32,
}

/// Why [`BestFirst::run`] returned. It can be run on.
pub(crate) enum Pause {
    /// It has come to this goal, which it won't expand.
    Goal(Id),
    /// No state is left within the ceiling.
    Exhausted,
    /// It has found more states than it was allowed this time.
    OutOfStates,
}

pub(crate) struct BestFirst {
    method: Method,
    is_guided: bool,
    arrivals: Vec<Arrival>,
    queue: BinaryHeap<Queued>,
    moves: Vec<Move>,
    found: u64,
    lower_bound: u128,
    /// Arrivals at a known state, other than by undoing the last move.
    repeats: u64,
    has_skipped_deep: bool,
    /// No state is expanded unless a solution through it may cost at most this.
    pub ceiling: u128,
}

impl BestFirst {
    /// `method` is `Dijkstra`, `AStar` or `Any`.
    fn new(method: Method, is_guided: bool) -> Self {
        Self {
            method,
            is_guided: is_guided && method != Method::Dijkstra,
            arrivals: Vec::new(),
            queue: BinaryHeap::new(),
            moves: Vec::new(),
            found: 0,
            lower_bound: 0,
            repeats: 0,
            has_skipped_deep: false,
            ceiling: u128::MAX,
        }
    }

    /// A search that stands on the query's starts, in a space that it has emptied.
    pub fn begin(space: &mut dyn Space, query: Query, method: Method) -> Result<Self, Limit> {
        query.renumber_in_order(space);
        let is_guided =
            method != Method::Dijkstra && query.is_guided_by(space, Capability::Heuristic);
        let mut search = Self::new(method, is_guided);
        let starts = query.start_ids(space)?;
        search.seed(&Forward::new(space, query.goal), &starts, query.budget)?;
        Ok(search)
    }

    /// The cheapest ways from `starts` to all states of a graph that has no goals.
    pub fn to_all(graph: &mut dyn Digraph, starts: &[Id], budget: &Budget) -> Result<Self, Halt> {
        let (mut search, budget) = (Self::new(Method::Dijkstra, false), &budget.without_bounds());
        search.seed(graph, starts, budget)?;
        search.run(graph, u64::MAX, budget)?;
        Ok(search)
    }

    fn seed(&mut self, graph: &dyn Digraph, starts: &[Id], budget: &Budget) -> Result<(), Limit> {
        for &start in starts {
            self.offer(graph, start, Arrival { cost: 0, depth: 0, parent: start as u32 }, budget)?;
        }
        Ok(())
    }

    /// The cost and the moves of the best known way to a state.
    pub fn way_to(&self, id: Id) -> Option<(u128, u64)> {
        let arrival = self.arrivals.get(id as usize).filter(|it| it.cost != UNREACHED.cost)?;
        Some((arrival.cost, arrival.depth.into()))
    }

    pub fn cost_to(&self, id: Id) -> Option<u128> {
        self.way_to(id).map(|(cost, _)| cost)
    }

    /// The states on that way, from `end` back to a start.
    pub fn trail(&self, end: Id, budget: &Budget) -> Result<Vec<Id>, Limit> {
        let parent =
            |&id: &Id| Some(self.arrivals[id as usize].parent.into()).filter(|&up| up != id);
        let mut trail = Vec::new();
        for id in std::iter::successors(Some(end), parent) {
            budget.push(&mut trail, id)?;
        }
        Ok(trail)
    }

    /// Whether the space so far looks like a tree: few states are reached in two ways.
    pub(super) fn is_tree_like(&self) -> bool {
        self.repeats * 4 < self.found
    }

    /// Searches on for a path to a goal. `None` if it comes to hold over `most_states` first.
    pub(super) fn solve(
        &mut self,
        space: &mut dyn Space,
        query: Query,
        most_states: u64,
        effort: &mut Effort,
    ) -> Result<Option<Option<HeldPath>>, Halt> {
        let pause = self.run(&mut Forward::new(space, query.goal), most_states, query.budget);
        *effort = Effort {
            states: self.found,
            lower_bound: self.lower_bound,
            ..Effort::new(self.method, Some(Store::States))
        };
        Ok(match pause? {
            Pause::Goal(goal) => {
                Some(Some(replay_trail(space, query, &self.trail(goal, query.budget)?)?))
            }
            Pause::Exhausted => Some(None),
            Pause::OutOfStates => None,
        })
    }

    pub fn run(
        &mut self,
        graph: &mut dyn Digraph,
        most_states: u64,
        budget: &Budget,
    ) -> Result<Pause, Halt> {
        let mut poller = Poller::default();
        while self.found <= most_states {
            let Some(queued) = self.queue.pop().filter(|it| it.priority.0 <= self.ceiling) else {
                return if self.has_skipped_deep {
                    Err(Limit::Depth.into())
                } else {
                    Ok(Pause::Exhausted)
                };
            };
            let id = Id::from(self.turn(queued.turn));
            if self.queued(id, queued.estimate.0) != queued {
                continue;
            }
            if self.method != Method::Any {
                self.lower_bound = self.lower_bound.max(queued.priority.0);
            }
            let Arrival { cost, depth, .. } = self.arrivals[id as usize];
            if u64::from(depth) > budget.max_depth() {
                // Only a search that proves nothing may pass over a state.
                self.has_skipped_deep = true;
                if self.method == Method::Any {
                    continue;
                }
                return Err(Limit::Depth.into());
            }
            if graph.is_goal(id) {
                return Ok(Pause::Goal(id));
            }
            budget.report(self.found, self.lower_bound as u64);
            graph.expand(&[id], &mut self.moves, budget)?;
            for index in 0..self.moves.len() {
                let Move { child, cost: price, .. } = self.moves[index];
                let arrival =
                    Arrival { cost: cost + u128::from(price), depth: depth + 1, parent: id as u32 };
                self.offer(graph, child, arrival, budget)?;
            }
            poller.tick(1 + self.moves.len(), budget)?;
        }
        Ok(Pause::OutOfStates)
    }

    fn offer(
        &mut self,
        graph: &dyn Digraph,
        id: Id,
        arrival: Arrival,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let grandparent = self.arrivals.get(arrival.parent as usize).map(|it| Id::from(it.parent));
        let known = budget.slot(&mut self.arrivals, id as usize, UNREACHED)?;
        if known.cost == UNREACHED.cost {
            if self.found >= budget.max_states() {
                return Err(Limit::States);
            }
            self.found += 1;
        } else {
            self.repeats += u64::from(grandparent != Some(id));
            let is_no_better = (known.cost, known.depth) <= (arrival.cost, arrival.depth);
            if self.method == Method::Any || is_no_better {
                return Ok(());
            }
        }
        *known = arrival;
        let queued = self.queued(id, if self.is_guided { graph.estimate(id) } else { 0 });
        budget.push_heap(&mut self.queue, queued)
    }

    fn queued(&self, id: Id, estimate: u64) -> Queued {
        let Arrival { cost, depth, .. } = self.arrivals[id as usize];
        let (priority, depth) = match self.method {
            // With nothing to go by, it is a depth-first search.
            Method::Any if !self.is_guided => (0, 0),
            Method::Any => (cost + GREED * u128::from(estimate), depth),
            _ => (cost + u128::from(estimate), depth),
        };
        Queued {
            priority: Reverse(priority),
            estimate: Reverse(estimate),
            depth: Reverse(depth),
            turn: self.turn(id as u32),
        }
    }

    /// From an id to its turn, and back. Dijkstra takes the oldest first, as a breadth-first
    /// search does. The others take the newest, which is deepest on the way to a goal.
    fn turn(&self, number: u32) -> u32 {
        if self.method == Method::Dijkstra { !number } else { number }
    }
}
