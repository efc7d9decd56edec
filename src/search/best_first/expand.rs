//! Expands a batch of states: lists their moves, relaxes each, and pushes the children.

use super::BestFirst;
use super::nodes::SearchNode;
use crate::limits::{Budget, Halt, Limit};
use crate::search::{Digraph, Method};
use crate::space::{Id, Transition};

/// The greedy search's priority is the cost so far plus this many times the estimate.
const GREED: usize = 5;

/// The extra data of a search with a heuristic. Such a search interns its states, so a state's slot
/// equals its id.
#[derive(Default)]
pub(super) struct Guide {
    /// The states that need an estimate before they can be pushed, and a buffer for those
    /// estimates.
    waiting: Vec<Id>,
    estimates: Vec<u64>,
    /// The least estimate so far, and the slot that has it.
    pub nearest: Option<(u64, usize)>,
}

impl BestFirst {
    /// Expands the next part of the batch into `self.moves`, and drops moves that can't improve the
    /// path to their child.
    ///
    /// Once the whole batch is expanded, it empties the batch and returns false.
    #[inline(always)]
    pub(super) fn list_next_moves(
        &mut self,
        graph: &mut dyn Digraph,
        budget: &Budget,
    ) -> Result<bool, Halt> {
        let batch = &mut self.batch;
        if batch.expanded == batch.slots.len() {
            self.counts.expanded += std::mem::take(&mut batch.expanded) as u64;
            if let Some(&slot) = batch.slots.last() {
                batch.last_expanded = Some(self.slots.id(slot as usize));
            }
            batch.slots.clear();
            return Ok(false);
        }
        batch.expanded +=
            self.slots.expand(graph, &batch.slots[batch.expanded..], &mut self.moves, budget)?;
        self.poller.tick(1 + self.moves.len(), budget)?;
        self.counts.duplicates += self.nodes.retain_improving(&mut self.moves, self.unit);
        Ok(true)
    }

    /// The slot of a transition's child, and the search node for reaching that child by this
    /// transition.
    #[inline(always)]
    pub(super) fn way_by(
        &self,
        Transition { parent, child, cost }: Transition,
    ) -> (usize, SearchNode) {
        let before = self.node(parent);
        let (cost, depth) = (self.unit.add(before.cost, cost), before.depth + 1);
        (child as usize, SearchNode { cost, depth, parent: parent as u32, is_open: true })
    }

    /// Keeps `node` if it is the best path to its state so far. Returns whether to push that state.
    #[inline(always)]
    pub(super) fn relax(
        &mut self,
        slot: usize,
        node: SearchNode,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        if let Some(known) = self.nodes.get(slot) {
            self.counts.duplicates += 1;
            if (known.cost, known.depth) <= (node.cost, node.depth) || self.method == Method::Any {
                return Ok(false);
            }
            // A path of equal cost and fewer moves doesn't change the priority, so no push is
            // needed. Only a strict search expands a closed state again, to pass on the lower
            // depth.
            if known.cost == node.cost && (known.is_open || !self.is_strict) {
                self.nodes.set(slot, SearchNode { is_open: known.is_open, ..node }, budget)?;
                return Ok(false);
            }
            self.counts.reopened += u64::from(!known.is_open);
        } else if self.counts.found < budget.max_states() {
            self.counts.found += 1;
        } else {
            return Err(Limit::States);
        }
        self.nodes.set(slot, node, budget)?;
        Ok(true)
    }

    /// Puts a state in the open list. With a heuristic, the state is only queued here, and
    /// [`Self::push_estimated`] puts it in the open list.
    #[inline(always)]
    pub(super) fn push(&mut self, slot: usize, cost: u128, budget: &Budget) -> Result<(), Limit> {
        if let Some(guide) = &mut self.guide {
            return budget.push(&mut guide.waiting, slot as Id);
        }
        // Without a heuristic, the greedy search gives all states one priority, and so goes depth
        // first.
        let priority = if self.method == Method::Any { 0 } else { cost };
        self.open.push(priority, 0, slot as u32, budget)
    }

    /// Asks the heuristic about all the waiting states in one call, and puts them in the open list.
    #[inline(always)]
    pub(super) fn push_estimated(
        &mut self,
        graph: &dyn Digraph,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let Some(guide) = self.guide.as_mut().filter(|guide| !guide.waiting.is_empty()) else {
            return Ok(());
        };
        guide.estimates.clear();
        budget.reserve(&mut guide.estimates, guide.waiting.len().max(16))?;
        graph.estimate(&guide.waiting, &mut guide.estimates);
        let weight = if self.method == Method::Any { GREED } else { 1 };
        for (&slot, &estimate) in guide.waiting.iter().zip(&guide.estimates) {
            let cost = self.nodes.get(slot as usize).map_or(0, |node| node.cost);
            let priority = (0..weight).fold(cost, |sum, _| self.unit.add(sum, estimate));
            self.open.push(priority, cost as u64, slot as u32, budget)?;
            if guide.nearest.is_none_or(|(least, _)| estimate < least) {
                guide.nearest = Some((estimate, slot as usize));
            }
        }
        guide.waiting.clear();
        Ok(())
    }
}
