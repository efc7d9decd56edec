//! The states that lie on cheapest solutions, found without a list of moves.
//!
//! A search from the start gives each state's cost. Then, from the dearest back, a state is kept
//! if one of its moves leads to a kept state at just that state's cost.

use hashbrown::HashMap;

use crate::limits::{Budget, Halt, Limit};
use crate::search::{BestFirst, Digraph, Forward, Method, Pause, Query};
use crate::space::{Capability, Held, Id, Move, Space};

pub(super) struct Cheapest {
    /// What each solution costs.
    pub cost: u128,
    /// The states on solutions, and what it costs to come to each.
    so_far: HashMap<Id, u128>,
}

impl Cheapest {
    /// `None` if there is no solution. `method` is `Dijkstra` or `AStar`.
    pub fn find(space: &mut dyn Space, query: Query, method: Method) -> Result<Option<Self>, Halt> {
        let budget = query.budget;
        let mut search = BestFirst::begin(space, query, method)?;
        let mut found = Self { cost: u128::MAX, so_far: HashMap::new() };
        let graph = &mut Forward::new(space, query.goal);
        while let Pause::Goal(goal) = search.run(graph, u64::MAX, budget)? {
            found.cost = search.cost_to(goal).expect("the search has come to it");
            search.ceiling = found.cost;
            found.keep(goal, found.cost)?;
        }
        if found.so_far.is_empty() {
            return Ok(None);
        }
        // Only a free move can lead on from a state that costs as much as a solution.
        let dearest = found.cost + u128::from(graph.space.offers(Capability::Costs));
        let mut states: Vec<Id> = Vec::new();
        for id in (0..graph.space.interned()).filter(|id| !found.so_far.contains_key(id)) {
            let rest = || if method == Method::AStar { graph.estimate(id).into() } else { 0 };
            if search.cost_to(id).is_some_and(|cost| cost < dearest && cost + rest() <= found.cost)
            {
                budget.push(&mut states, id)?;
            }
        }
        states.sort_unstable_by_key(|&id| search.cost_to(id));
        for level in states.chunk_by(|&a, &b| search.cost_to(a) == search.cost_to(b)).rev() {
            found.sift(graph, level, &search, budget)?;
        }
        Ok(Some(found))
    }

    fn keep(&mut self, id: Id, cost: u128) -> Result<bool, Limit> {
        self.so_far.try_reserve(1).map_err(|_| Limit::Memory)?;
        Ok(self.so_far.insert(id, cost).is_none())
    }

    /// Keeps those states of one cost that lead on. All dearer ones have been sifted.
    fn sift(
        &mut self,
        graph: &mut dyn Digraph,
        level: &[Id],
        search: &BestFirst,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let so_far = search.cost_to(level[0]).expect("the search has come to it");
        let (mut free_moves, mut kept) = (Vec::new(), Vec::new());
        let mut examine = |moves: &[Move]| {
            for &Move { parent, child, cost } in moves {
                if self.so_far.get(&child) == Some(&(so_far + u128::from(cost))) {
                    if self.keep(parent, so_far)? {
                        budget.push(&mut kept, parent)?;
                    }
                } else if cost == 0 && search.cost_to(child) == Some(so_far) {
                    budget.push(&mut free_moves, (child, parent))?;
                }
            }
            Ok(())
        };
        graph.each_move(level, &mut examine, budget)?;
        // A free move stays on the level, so its child may have been kept after its parent's turn.
        free_moves.sort_unstable();
        while let Some(child) = kept.pop() {
            let first = free_moves.partition_point(|&(to, _)| to < child);
            for &(_, parent) in free_moves[first..].iter().take_while(|&&(to, _)| to == child) {
                if self.keep(parent, so_far)? {
                    budget.push(&mut kept, parent)?;
                }
            }
        }
        Ok(())
    }

    /// Whether a move lies on a cheapest solution, if `parent` does and is no goal.
    pub fn leads_on(&self, Move { parent, child, cost }: Move) -> bool {
        self.so_far.get(&child) == Some(&(self.so_far[&parent] + u128::from(cost)))
    }

    /// The different real starts that solutions begin from.
    pub fn starts(&self, space: &mut dyn Space, query: Query) -> Result<Vec<(Held, Id)>, Limit> {
        let mut alike: HashMap<Id, Vec<Held>> = HashMap::new();
        let mut starts = Vec::new();
        for (&start, id) in query.starts.iter().zip(query.start_ids(space)?) {
            let earlier = alike.entry(id).or_default();
            let is_repeat = earlier.iter().any(|&other| space.is_same_state(start, other));
            if self.so_far.contains_key(&id) && !is_repeat {
                earlier.push(start);
                starts.push((start, id));
            }
        }
        Ok(starts)
    }
}
