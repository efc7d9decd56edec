//! Takes the next batch of states from the queue.

use super::BestFirst;
use crate::limits::{Budget, Limit};
use crate::search::arrivals::{Arrival, PREFETCH_AHEAD};
use crate::search::{Digraph, Method};
use crate::space::Id;
use crate::store::Store;

impl BestFirst {
    /// Makes ready the next states that are open, and returns their priority.
    #[inline(always)]
    pub(super) fn take_turn(&mut self, budget: &Budget) -> Result<Option<u128>, Limit> {
        while let Some(priority) = self.least(budget)? {
            if self.method == Method::Dijkstra {
                self.take_open(priority, usize::MAX, budget)?;
                // Oldest first, as a breadth-first search takes them.
                self.ready.reverse();
            } else {
                self.take_open(priority, 1, budget)?;
                if let (Method::AStar, &[first]) = (self.method, &self.ready[..]) {
                    let ties = self.lead.ties(|| self.length_by_way_of(first, priority));
                    self.take_open(priority, ties - 1, budget)?;
                }
            }
            if !self.ready.is_empty() {
                return Ok(Some(priority));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn least(&mut self, budget: &Budget) -> Result<Option<u128>, Limit> {
        let arrivals = &self.arrivals;
        let cost = |slot: u32| arrivals.get(slot as usize).map_or(0, |it| it.cost as u64);
        self.queue.least(self.is_guided.then_some(&cost), budget)
    }

    /// A state that got cheaper is queued twice, and is no longer open when its dearer turn comes.
    #[inline(always)]
    fn take_open(&mut self, priority: u128, most: usize, budget: &Budget) -> Result<(), Limit> {
        let Self { queue, ready, arrivals, .. } = self;
        let first = ready.len();
        queue.take(priority, most, ready, budget)?;
        let mut kept = first;
        for index in first..ready.len() {
            if let Some(&later) = ready.get(index + PREFETCH_AHEAD) {
                arrivals.prefetch(later as usize);
            }
            ready[kept] = ready[index];
            kept += usize::from(arrivals.close(ready[kept] as usize));
        }
        ready.truncate(kept);
        Ok(())
    }

    /// About how many moves a solution through a state has, if the rest are like those so far.
    fn length_by_way_of(&self, slot: Id, priority: u128) -> f64 {
        let Arrival { cost, depth, .. } = self.arrival(slot);
        let stretch = self.unit.roughly(priority) / self.unit.roughly(cost);
        f64::from(depth + 1) * if stretch.is_finite() { stretch } else { 1.0 }
    }

    #[inline(always)]
    pub(super) fn pass_over_deep(&mut self, priority: u128, budget: &Budget) {
        if budget.max_depth() < u64::MAX {
            let (before, mut ready) = (self.ready.len(), std::mem::take(&mut self.ready));
            ready.retain(|&slot| u64::from(self.arrival(slot).depth) <= budget.max_depth());
            self.too_deep_at = self.too_deep_at.or((ready.len() < before).then_some(priority));
            self.ready = ready;
        }
    }

    /// Fills a thin batch with states whose turn hasn't come. See `Lead`.
    #[inline(always)]
    pub(super) fn take_early(&mut self, least: u128, budget: &Budget) -> Result<(), Limit> {
        let may_lead =
            !self.is_strict && self.method != Method::Any && self.slots.store() == Store::States;
        let room = if may_lead { self.lead.room(least, self.ready.len()) } else { 0 };
        let due = self.ready.len();
        self.early.clear();
        // A tie that is left has been found not to be worth taking.
        while self.early.len() < room
            && let Some(priority) = self.least(budget)?
            && (least + 1..self.horizon.min(self.ceiling)).contains(&priority)
        {
            self.take_open(priority, room - self.early.len(), budget)?;
            self.early.resize(self.ready.len() - due, priority);
        }
        if let Some(&priority) = self.early.last() {
            self.lead.note_early(self.early.len(), priority);
        }
        Ok(())
    }

    /// Takes the goals out of the ready states. One that was taken early goes back in the queue.
    #[inline(always)]
    pub(super) fn set_goals_aside(
        &mut self,
        graph: &dyn Digraph,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let ids = self.slots.ids(&self.ready);
        graph.each_goal(ids, &mut |goal| self.goals.push(goal));
        if self.goals.is_empty() {
            return Ok(());
        }
        let due = self.ready.len() - self.early.len();
        let mut goals = std::mem::take(&mut self.goals).into_iter().peekable();
        let mut kept = 0;
        for place in 0..self.ready.len() {
            let slot = self.ready[place];
            match (goals.next_if_eq(&self.slots.id(slot as usize)), place.checked_sub(due)) {
                (None, _) => (self.ready[kept], kept) = (slot, kept + 1),
                (Some(goal), None) => self.goals.push(goal),
                (Some(_), Some(early)) => {
                    self.horizon = self.horizon.min(self.early[early]);
                    self.arrivals.reopen(slot as usize);
                    self.queue.push(self.early[early], u64::MAX, slot as u32, budget)?;
                }
            }
        }
        self.ready.truncate(kept);
        let mut goals = std::mem::take(&mut self.goals);
        goals.sort_by_key(|&goal| self.way_to(goal));
        goals.reverse();
        self.goals = goals;
        Ok(())
    }
}
