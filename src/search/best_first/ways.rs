//! Reads the cheapest paths that a search has found.

use super::BestFirst;
use super::nodes::SearchNode;
use crate::limits::{Budget, Limit};
use crate::space::Id;

impl BestFirst {
    #[inline(always)]
    pub(super) fn node(&self, slot: Id) -> SearchNode {
        self.nodes.get(slot as usize).expect("a state in the open list has a node")
    }

    /// The cost and the number of moves of the best known path to a state.
    pub fn way_to(&self, id: Id) -> Option<(u128, u64)> {
        let node = self.nodes.get(self.slots.get(id)?)?;
        Some((node.cost, node.depth.into()))
    }

    pub fn cost_to(&self, id: Id) -> Option<u128> {
        self.way_to(id).map(|(cost, _)| cost)
    }

    /// The state before `id` on the best known path to it. `None` for a start or a state not
    /// reached.
    pub fn parent(&self, id: Id) -> Option<Id> {
        let parent = self.nodes.get(self.slots.get(id)?)?.parent;
        Some(self.slots.id(parent as usize)).filter(|&parent| parent != id)
    }

    /// The states on the best known path to `end`, from `end` back to a start.
    pub fn trail(&self, end: Id, budget: &Budget) -> Result<Vec<Id>, Limit> {
        let mut trail = Vec::new();
        budget.reserve(&mut trail, 1 + self.way_to(end).map_or(0, |(_, moves)| moves as usize))?;
        for id in std::iter::successors(Some(end), |&id| self.parent(id)) {
            budget.push(&mut trail, id)?;
        }
        Ok(trail)
    }

    /// A lower bound on the cost of any solution not yet found. In Dijkstra's algorithm, the best
    /// known path to a state is final if it costs at most this.
    pub fn lower_bound(&self) -> u128 {
        self.lower_bound
    }

    /// The trail to the state with the least estimate, for when a limit has ended the search.
    pub(in crate::search) fn nearest_trail(&self) -> Vec<Id> {
        let trail = |(_, slot)| self.trail(self.slots.id(slot), &Budget::unlimited()).ok();
        self.guide.as_ref().and_then(|guide| guide.nearest).and_then(trail).unwrap_or_default()
    }
}
