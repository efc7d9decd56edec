//! Dijkstra's algorithm, A* and greedy search: one loop, with three orders for its open list.
//!
//! The loop is the textbook's, except that it pops a batch of states at a time.
//!
//! A state's *slot* is its index in the table of search nodes; see [`Slots`]. A state is *due*, or
//! its *turn* has come, when no open state has a lower priority.

mod expand;
mod nodes;
mod open_list;
mod pop;
mod radix;
mod solve;
mod speculation;
mod ways;

pub(crate) use solve::Status;

use super::{Digraph, Method, Slots};
use crate::amount::Unit;
use crate::limits::{Budget, Halt, Limit, Poller};
use crate::space::{Id, Transition};
use expand::Guide;
use nodes::NodeTable;
use open_list::OpenList;
use pop::Batch;
use speculation::Speculation;

impl BestFirst {
    /// Searches until it comes to a goal, or has found more than `most_states`.
    pub fn run(
        &mut self,
        graph: &mut dyn Digraph,
        most_states: u64,
        mut observer: Option<&mut Observer>,
        budget: &Budget,
    ) -> Result<Pause, Halt> {
        loop {
            if self.batch.is_empty() {
                if self.counts.found > most_states {
                    return Ok(Pause::OutOfStates);
                }
                // Pop the best states, and skip those that are stale.
                if let Some(pause) = self.pop_batch(budget)? {
                    return Ok(pause);
                }
                // Test the popped states for goals.
                self.set_goals_aside(graph, budget)?;
                if let Some(observe) = &mut observer {
                    self.show_batch(observe)?;
                }
            }
            if let Some(goal) = self.batch.goals.pop() {
                return Ok(Pause::Goal(goal));
            }
            // Relax each move, and push the children that it makes cheaper.
            while self.list_next_moves(graph, budget)? {
                for index in 0..self.moves.len() {
                    let (child, node) = self.way_by(self.moves[index]);
                    if self.relax(child, node, budget)? {
                        self.push(child, node.cost, budget)?;
                    }
                }
                self.push_estimated(graph, budget)?;
            }
        }
    }
}

/// Why [`BestFirst::run`] returned. After `Goal` or `OutOfStates`, call `run` again to go on.
pub(crate) enum Pause {
    /// The search has come to this goal, which it won't expand.
    Goal(Id),
    /// The search has found more states than this call allowed.
    OutOfStates,
    /// Every open state has a priority above [`BestFirst::ceiling`].
    Ceiling,
    Exhausted,
}

/// A function that is called with states that are about to be expanded, and the cost that they
/// share.
pub(crate) type Observer<'a> = dyn FnMut(&[Id], u128) -> Result<(), Limit> + 'a;

pub(crate) struct BestFirst {
    /// `Dijkstra`, `AStar` or `Any`.
    method: Method,
    unit: Unit,
    /// Whether speculative expansion is off, and ties in cost always go to the path with fewer
    /// moves.
    pub is_strict: bool,
    /// The limit on cost. A state whose priority is above it is not expanded.
    pub ceiling: u128,

    /// Each state's slot, which is its index in `nodes`.
    slots: Slots,
    may_turn_dense: bool,
    nodes: NodeTable,
    open: OpenList,
    /// `None` without a heuristic.
    guide: Option<Guide>,

    batch: Batch,
    /// The transitions from the part of the batch that was just expanded, with slots in place of
    /// ids.
    moves: Vec<Transition>,
    speculation: Speculation,
    poller: Poller,

    counts: Counts,
    lower_bound: u128,
    /// The priority of the first state that was skipped for being past the limit on depth.
    too_deep_at: Option<u128>,
}

#[derive(Default)]
struct Counts {
    found: u64,
    expanded: u64,
    /// The states that were expanded, and then got cheaper.
    reopened: u64,
    /// The moves that led to a known state, other than straight back to a parent.
    duplicates: u64,
    /// The expansions that IDA* would have repeated so far, if it made one pass for each lower
    /// bound.
    repeated_by_idastar: u64,
}
