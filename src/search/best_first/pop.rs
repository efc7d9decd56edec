//! Takes the next batch of states from the open list, and finds the goals among them.

use super::nodes::{NodeTable, PREFETCH_AHEAD, SearchNode};
use super::speculation::Speculation;
use super::{BestFirst, Observer, Pause};
use crate::limits::{Budget, Limit};
use crate::search::{Digraph, Method};
use crate::sorting;
use crate::space::Id;
use crate::store::Store;

/// The states that have been popped together.
pub(super) struct Batch {
    /// The states to expand: first the states of the least priority, and then the speculative ones.
    pub slots: Vec<Id>,
    /// The priority of each speculative state.
    speculative: Vec<u128>,
    /// How many of `slots` have been expanded.
    pub expanded: usize,
    /// The ids of the goals, with the best last.
    pub goals: Vec<Id>,
    /// The id of the last state that an earlier batch expanded.
    pub last_expanded: Option<Id>,
}

impl Batch {
    pub fn new() -> Self {
        let (speculative, goals) = Default::default();
        Self { slots: Vec::with_capacity(16), speculative, expanded: 0, goals, last_expanded: None }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty() && self.goals.is_empty()
    }
}

impl BestFirst {
    /// Fills the batch, or says why the search ends here.
    #[inline(always)]
    pub(super) fn pop_batch(&mut self, budget: &Budget) -> Result<Option<Pause>, Limit> {
        self.turn_dense_if_due(budget)?;
        let priority = self.pop_best(budget)?;
        // A state that was skipped for its depth may lead to a cheaper goal than any state of a
        // higher priority does. So only the greedy search, which proves nothing, may go on to a
        // higher priority.
        let may_go_on = |at| priority.is_some_and(|next| next == at || self.method == Method::Any);
        if self.too_deep_at.is_some_and(|at| !may_go_on(at) && at <= self.ceiling) {
            return Err(Limit::Depth);
        }
        let Some(priority) = priority else { return Ok(Some(Pause::Exhausted)) };
        if self.method != Method::Any && priority > self.lower_bound {
            self.lower_bound = priority;
            let counts = &mut self.counts;
            counts.repeated_by_idastar = counts.repeated_by_idastar.saturating_add(counts.expanded);
        }
        if priority > self.ceiling {
            self.batch.slots.clear();
            return Ok(Some(Pause::Ceiling));
        }
        budget.report(self.counts.found, self.lower_bound as u64);
        self.skip_too_deep(priority, budget);
        self.pop_speculative(priority, budget)?;
        Ok(None)
    }

    /// Pops states of the least priority, and returns that priority.
    #[inline(always)]
    fn pop_best(&mut self, budget: &Budget) -> Result<Option<u128>, Limit> {
        while let Some(priority) = self.least_priority(budget)? {
            if self.method == Method::Dijkstra {
                self.pop_unless_stale(priority, usize::MAX, budget)?;
                // Oldest first, as a breadth-first search takes them.
                self.batch.slots.reverse();
            } else {
                self.pop_unless_stale(priority, 1, budget)?;
                if let (Method::AStar, &[first]) = (self.method, &self.batch.slots[..]) {
                    let ties =
                        Speculation::ties(&self.counts, || self.likely_length(first, priority));
                    self.pop_unless_stale(priority, ties - 1, budget)?;
                }
            }
            if !self.batch.slots.is_empty() {
                return Ok(Some(priority));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn least_priority(&mut self, budget: &Budget) -> Result<Option<u128>, Limit> {
        let nodes = &self.nodes;
        let cost = |slot: u32| nodes.get(slot as usize).map_or(0, |node| node.cost as u64);
        self.open.least(self.guide.is_some().then_some(&cost), budget)
    }

    /// Pops up to `most` entries of this priority into the batch, and drops the stale ones.
    ///
    /// A state that got cheaper was pushed twice. Its costlier entry is stale, since the state has
    /// been expanded by the time that entry is popped.
    #[inline(always)]
    fn pop_unless_stale(
        &mut self,
        priority: u128,
        most: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let slots = &mut self.batch.slots;
        let first = slots.len();
        self.open.take(priority, most, slots, budget)?;
        let mut kept = first;
        for index in first..slots.len() {
            if let Some(&later) = slots.get(index + PREFETCH_AHEAD) {
                self.nodes.prefetch(later as usize);
            }
            slots[kept] = slots[index];
            kept += usize::from(self.nodes.close(slots[kept] as usize));
        }
        slots.truncate(kept);
        Ok(())
    }

    /// Estimates the number of moves in a solution through `slot`, assuming that the remaining
    /// moves cost as much on average as the moves so far.
    fn likely_length(&self, slot: Id, priority: u128) -> f64 {
        let SearchNode { cost, depth, .. } = self.node(slot);
        let stretch = self.unit.roughly(priority) / self.unit.roughly(cost);
        f64::from(depth + 1) * if stretch.is_finite() { stretch } else { 1.0 }
    }

    #[inline(always)]
    fn skip_too_deep(&mut self, priority: u128, budget: &Budget) {
        if budget.max_depth() == u64::MAX {
            return;
        }
        let (nodes, before) = (&self.nodes, self.batch.slots.len());
        let depth = |slot: Id| nodes.get(slot as usize).map_or(0, |node| node.depth);
        self.batch.slots.retain(|&slot| u64::from(depth(slot)) <= budget.max_depth());
        if self.batch.slots.len() < before {
            self.too_deep_at.get_or_insert(priority);
        }
    }

    /// Fills up a small batch with states whose priority is above the least. See [`Speculation`].
    #[inline(always)]
    fn pop_speculative(&mut self, least: u128, budget: &Budget) -> Result<(), Limit> {
        self.batch.speculative.clear();
        if self.is_strict || self.method == Method::Any || self.slots.store() != Store::States {
            return Ok(());
        }
        let due = self.batch.slots.len();
        let room = self.speculation.room(&self.counts, least, due);
        // If states of the least priority are still open, `pop_best` left them because expanding
        // them is too likely to be wasted. States of a higher priority are even more likely to be,
        // so the range starts above `least`, and the loop then takes nothing.
        let worth_taking = least + 1..self.speculation.goal_priority.min(self.ceiling);
        while self.batch.speculative.len() < room
            && let Some(priority) = self.least_priority(budget)?
            && worth_taking.contains(&priority)
        {
            self.pop_unless_stale(priority, room - self.batch.speculative.len(), budget)?;
            self.batch.speculative.resize(self.batch.slots.len() - due, priority);
        }
        if let Some(&priority) = self.batch.speculative.last() {
            self.speculation.note(self.batch.speculative.len(), priority);
        }
        Ok(())
    }

    /// Moves the batch's goals from its `slots` to its `goals`.
    ///
    /// A goal that was popped speculatively may still get cheaper, so it goes back in the open
    /// list.
    #[inline(always)]
    pub(super) fn set_goals_aside(
        &mut self,
        graph: &dyn Digraph,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let mut found = Vec::new();
        graph.each_goal(self.slots.ids(&self.batch.slots), &mut |goal| found.push(goal));
        if found.is_empty() {
            return Ok(());
        }
        let due = self.batch.slots.len() - self.batch.speculative.len();
        let (mut found, mut goals, mut kept) = (found.into_iter().peekable(), Vec::new(), 0);
        for place in 0..self.batch.slots.len() {
            let slot = self.batch.slots[place];
            match (found.next_if_eq(&self.slots.id(slot as usize)), place.checked_sub(due)) {
                (None, _) => {
                    self.batch.slots[kept] = slot;
                    kept += 1;
                }
                (Some(goal), None) => goals.push(goal),
                (Some(_), Some(speculative)) => {
                    let priority = self.batch.speculative[speculative];
                    self.speculation.goal_priority = self.speculation.goal_priority.min(priority);
                    self.nodes.reopen(slot as usize);
                    self.open.push(priority, u64::MAX, slot as u32, budget)?;
                }
            }
        }
        self.batch.slots.truncate(kept);
        sorting::sort_by_key(&mut goals, |&goal| self.way_to(goal));
        goals.reverse();
        self.batch.goals = goals;
        Ok(())
    }

    pub(super) fn show_batch(&mut self, observe: &mut Observer) -> Result<(), Limit> {
        let cost = |slot: Id| self.nodes.get(slot as usize).map_or(0, |node| node.cost);
        let cost_the_same = |&a: &Id, &b: &Id| self.guide.is_none() || cost(a) == cost(b);
        for slots in self.batch.slots.chunk_by(cost_the_same) {
            observe(self.slots.ids(slots), cost(slots[0]))?;
        }
        Ok(())
    }

    /// Once enough codes are in use, makes each code its own slot, if there is memory for that.
    ///
    /// No look-up in a hash table is needed after that. The switch makes
    /// `solve jugs 67 71 73 79 cost=litres` four times as fast, in under half the memory.
    #[inline(always)]
    fn turn_dense_if_due(&mut self, budget: &Budget) -> Result<(), Limit> {
        let Some(slots) = self.slots.would_be_dense().filter(|_| self.may_turn_dense) else {
            return Ok(());
        };
        self.may_turn_dense = false;
        if let Ok(dense) = NodeTable::new(slots, budget) {
            self.nodes.move_to(dense, &|slot| self.slots.id(slot) as usize, budget)?;
            self.open.move_slots(&|slot| self.slots.id(slot as usize) as u32);
            self.slots.turn_dense();
        }
        Ok(())
    }
}
