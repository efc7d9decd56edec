//! Expands a batch of states, and queues the children that it reaches more cheaply.

use super::BestFirst;
use crate::limits::{Budget, Halt, Limit};
use crate::search::arrivals::Arrival;
use crate::search::{Digraph, Method};
use crate::space::{Id, Transition};

/// The greedy search trusts the heuristic this many times over.
const GREED: usize = 5;

impl BestFirst {
    #[inline(always)]
    pub(super) fn expand_ready(
        &mut self,
        graph: &mut dyn Digraph,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let mut done = 0;
        while done < self.ready.len() {
            done += self.slots.expand(graph, &self.ready[done..], &mut self.moves, budget)?;
            self.poller.tick(1 + self.moves.len(), budget)?;
            self.repeats += self.arrivals.sift(&mut self.moves, self.unit);
            for index in 0..self.moves.len() {
                let Transition { parent, child, cost } = self.moves[index];
                let before = self.arrival(parent);
                let (cost, depth) = (self.unit.add(before.cost, cost), before.depth + 1);
                let arrival = Arrival { cost, depth, parent: parent as u32, is_open: true };
                let is_new = self.offer(child as usize, arrival, budget)?;
                self.repeats += u64::from(!is_new);
            }
            self.rank(graph, budget)?;
        }
        self.lead.expanded += done as u64;
        if let Some(&slot) = self.ready.last() {
            self.last_expanded = Some(self.slots.id(slot as usize));
        }
        self.ready.clear();
        Ok(())
    }

    /// Keeps `arrival` if it is the best yet, and says whether the state is new.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        slot: usize,
        arrival: Arrival,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        let known = self.arrivals.get(slot);
        match known {
            Some(known) if (known.cost, known.depth) <= (arrival.cost, arrival.depth) => {
                return Ok(false);
            }
            Some(_) if self.method == Method::Any => return Ok(false),
            // A state that is only shallower has its place in the queue already.
            Some(known) if known.cost == arrival.cost && (known.is_open || !self.is_strict) => {
                self.arrivals.set(slot, Arrival { is_open: known.is_open, ..arrival }, budget)?;
                return Ok(false);
            }
            Some(known) => self.lead.reopened += u64::from(!known.is_open),
            None if self.found >= budget.max_states() => return Err(Limit::States),
            None => self.found += 1,
        }
        self.arrivals.set(slot, arrival, budget)?;
        if self.is_guided {
            budget.push(&mut self.unranked, slot as Id)?;
        } else {
            // With nothing to go by, the greedy search goes depth first.
            let priority = if self.method == Method::Any { 0 } else { arrival.cost };
            self.queue.push(priority, 0, slot as u32, budget)?;
        }
        Ok(known.is_none())
    }

    /// Queues the states that wait for their estimates. Their slots are their ids.
    #[inline(always)]
    pub(super) fn rank(&mut self, graph: &dyn Digraph, budget: &Budget) -> Result<(), Limit> {
        if self.unranked.is_empty() {
            return Ok(());
        }
        self.estimates.clear();
        budget.reserve(&mut self.estimates, self.unranked.len().max(16))?;
        graph.estimate(&self.unranked, &mut self.estimates);
        let weight = if self.method == Method::Any { GREED } else { 1 };
        for (&slot, &estimate) in self.unranked.iter().zip(&self.estimates) {
            let cost = self.arrival(slot).cost;
            let priority = (0..weight).fold(cost, |sum, _| self.unit.add(sum, estimate));
            self.queue.push(priority, cost as u64, slot as u32, budget)?;
            if self.nearest.is_none_or(|(least, _)| estimate < least) {
                self.nearest = Some((estimate, slot as usize));
            }
        }
        self.unranked.clear();
        Ok(())
    }
}
