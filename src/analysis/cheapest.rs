//! The states that lie on cheapest solutions, found without a list of moves.
//!
//! A search from the start gives each state's cost. Then, from the dearest back, a state is kept
//! if one of its moves leads to a kept state, and the three costs add up to a solution's.

use std::ops::Range;

use hashbrown::HashMap;

use super::filter::Filter;
use super::levels::Levels;
use crate::amount::Unit;
use crate::limits::{Budget, Halt, Limit};
use crate::search::{
    BestFirst, Bfs, Digraph, Forward, Method, Pause, Query, overestimate, without_heuristic,
};
use crate::space::{Capability, Direction, Goal, Handle, Id, Space, Transition};
use crate::store::Batch;

#[derive(Default)]
pub(crate) struct Cheapest {
    /// What each cheapest solution costs.
    pub cost: u128,
    /// Whether solutions may be missing, if the heuristic overestimates.
    pub assumes_heuristic: bool,
    /// The states on solutions that cost at most `bound`, and the distance from each to a goal.
    rest: HashMap<Id, u128>,
    bound: u128,
    /// About how many free moves a kept state has to make before it can pay its way on.
    free_moves: HashMap<Id, u32>,
    unit: Unit,
    /// The kept states, which spares most children a look in the map.
    filter: Filter,
    /// Their predecessors, if the puzzle gives those. No other state then needs its moves listed.
    candidates: Option<Filter>,
    /// The kept states whose predecessors are not yet candidates.
    fresh: Vec<Id>,
    levels: Levels,
    /// The search, if it went by layers.
    bfs: Option<Bfs>,
}

impl Cheapest {
    /// `None` if there is no solution.
    pub fn find(space: &mut dyn Space, query: Query) -> Result<Option<Self>, Halt> {
        if query.has_doubted_heuristic(space)
            && let Some(found) = without_heuristic(space, query, Self::find)
        {
            return found;
        }
        let mut found = Self { unit: space.units().cost, ..Self::default() };
        let has_costs = space.offers(Capability::Costs);
        // A float's estimate may be rounded to just above the cost of a solution.
        if found.unit != Unit::FLOAT && query.is_guided_by(space, Capability::Heuristic) {
            found.assumes_heuristic = query.has_unproved_heuristic(space);
            found.search_by_cost(space, query, Method::AStar)?;
        } else if has_costs {
            found.search_by_cost(space, query, Method::Dijkstra)?;
        } else {
            found.search_by_layers(space, query)?;
        }
        if found.rest.is_empty() {
            return Ok(None);
        }
        found.bound = found.cost;
        found.prune_levels(space, query)?;
        let distances = found.rest.iter().map(|(&id, &rest)| (id, rest));
        match found.assumes_heuristic.then(|| overestimate::among(space, distances)).flatten() {
            Some(too_high) => Err(overestimate::refuted(&too_high).into()),
            None => Ok(Some(found)),
        }
    }

    fn search_by_cost(
        &mut self,
        space: &mut dyn Space,
        query: Query,
        method: Method,
    ) -> Result<(), Halt> {
        let mut search = BestFirst::begin(space, query, method)?;
        search.is_strict = true;
        let graph = &mut Forward::new(space, query.goal);
        loop {
            let mut record = |ids: &[Id], cost| self.levels.add(ids, cost, query.budget);
            let goal = match search.run(graph, u64::MAX, Some(&mut record), query.budget)? {
                Pause::Goal(goal) => goal,
                Pause::Ceiling if self.rest.is_empty() => return Err(Limit::Cost.into()),
                _ => return Ok(()),
            };
            self.cost = search.cost_to(goal).expect("the search has come to it");
            search.ceiling = self.cost;
            self.keep(goal, 0)?;
        }
    }

    fn search_by_layers(&mut self, space: &mut dyn Space, query: Query) -> Result<(), Halt> {
        query.renumber(space);
        let mut bfs = Bfs::begin(space, query, Direction::Forward, false)?;
        loop {
            self.add_layer(space, query, &mut bfs)?;
            let is_last =
                query.search.max_cost.is_some_and(|most| most <= bfs.layers.depth().into());
            if self.rest.is_empty() && is_last {
                return Err(Limit::Cost.into());
            }
            if !self.rest.is_empty() || !bfs.step(space, query.budget)? {
                (self.cost, self.bfs) = (bfs.layers.depth().into(), Some(bfs));
                return Ok(());
            }
        }
    }

    fn add_layer(
        &mut self,
        space: &mut dyn Space,
        query: Query,
        bfs: &mut Bfs,
    ) -> Result<(), Limit> {
        let (places, mut goals) = (self.levels.add_layer(bfs, query.budget)?, Vec::new());
        for ids in self.levels.ids.chunks(places) {
            query.budget.reserve(&mut goals, ids.len())?;
            Forward::new(space, query.goal).each_goal(&ids, &mut |goal| goals.push(goal));
        }
        goals.into_iter().try_for_each(|goal| self.keep(goal, 0).map(drop))
    }

    /// Takes in the solutions that are one move longer. The search must have gone by layers.
    pub fn loosen(&mut self, space: &mut dyn Space, query: Query) -> Result<(), Halt> {
        if let Some(mut bfs) = self.bfs.take()
            && bfs.step(space, query.budget)?
        {
            self.add_layer(space, query, &mut bfs)?;
            self.bfs = Some(bfs);
        }
        self.bound += 1;
        self.prune_levels(space, query)
    }

    /// The distance from a state to a goal, if it is kept.
    #[inline]
    pub fn rest(&self, id: Id) -> Option<u128> {
        if self.filter.may_hold(id) { self.rest.get(&id).copied() } else { None }
    }

    /// False if it was kept already.
    fn keep(&mut self, id: Id, rest: u128) -> Result<bool, Limit> {
        self.rest.try_reserve(1).map_err(|_| Limit::Memory)?;
        self.filter.insert(id);
        Ok(self.rest.try_insert(id, rest).is_ok())
    }

    fn prune_levels(&mut self, space: &mut dyn Space, query: Query) -> Result<(), Halt> {
        let (budget, has_costs) = (query.budget, space.offers(Capability::Costs));
        self.filter = Filter::new(self.levels.ids.len(), budget)?;
        // The parent of a free move may come before its child, and so can't wait to be named.
        let goes_back =
            !has_costs && query.goal == Goal::Own && space.codes(Direction::Backward).is_some();
        self.candidates =
            goes_back.then(|| Filter::new(4 * self.levels.ids.len(), budget)).transpose()?;
        self.fresh.clear();
        budget.reserve(&mut self.fresh, self.rest.len())?;
        self.fresh.extend(self.rest.keys());
        self.fresh.iter().for_each(|&id| self.filter.insert(id));
        let levels = std::mem::take(&mut self.levels);
        for alike in levels.descending().chunk_by(|a, b| a.0 == b.0) {
            // Only a free move can lead on from a state that costs as much as a solution.
            if let Some(rest) =
                self.bound.checked_sub(alike[0].0).filter(|&rest| rest > 0 || has_costs)
            {
                self.name_candidates(space, budget)?;
                // Predecessors need not include the starts.
                let candidates = self.candidates.take_if(|_| alike[0].0 > 0);
                let places = |(_, places): &(u128, Range<usize>)| levels.ids.chunks(places.clone());
                let mut chunks = alike.iter().flat_map(places);
                // A* shows its states a few at a time, which is too few for a batch.
                let mut level = std::iter::from_fn(|| {
                    let mut ids = chunks.next()?;
                    while ids.len() < Batch::CODES
                        && let Some(more) = chunks.next()
                    {
                        ids.extend(more);
                    }
                    if let Some(candidates) = &candidates {
                        ids.retain(|&id| candidates.may_hold(id));
                    }
                    Some(ids)
                });
                self.prune_level(&mut Forward::new(space, query.goal), &mut level, rest, budget)?;
                self.candidates = candidates;
            }
        }
        self.levels = levels;
        Ok(())
    }

    fn name_candidates(&mut self, space: &dyn Space, budget: &Budget) -> Result<(), Halt> {
        let fresh = std::mem::take(&mut self.fresh);
        let Some(candidates) = &mut self.candidates else { return Ok(()) };
        let backward = space.codes(Direction::Backward).expect("there are candidates");
        Batch::default().for_each(backward, &fresh, budget, |before| {
            before.iter().for_each(|&id| candidates.insert(id));
            Ok(())
        })
    }

    /// Keeps those states of one level that are `rest` from a goal. The dearer levels are pruned already.
    fn prune_level(
        &mut self,
        graph: &mut dyn Digraph,
        level: &mut dyn Iterator<Item = Vec<Id>>,
        rest: u128,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let (mut free_moves, mut kept) = (Vec::new(), Vec::new());
        for mut ids in level {
            ids.retain(|&id| self.rest(id).is_none());
            let mut examine = |moves: &[Transition]| {
                for &Transition { parent, child, cost } in moves {
                    match self.rest(child) {
                        Some(after)
                            if self.adds_up(rest, cost, after) && self.keep(parent, rest)? =>
                        {
                            budget.push(&mut kept, parent)?;
                            if after == rest {
                                self.note_free_move(parent, child)?;
                            }
                        }
                        None if self.adds_up(rest, cost, rest) => {
                            budget.push(&mut free_moves, (child, parent))?
                        }
                        _ => {}
                    }
                }
                Ok(())
            };
            graph.each_move(&ids, &mut examine, budget)?;
        }
        if kept.is_empty() || free_moves.is_empty() {
            self.fresh = kept;
            return Ok(());
        }
        // A free move stays on the level, so its child may have been kept after its parent's turn.
        free_moves.sort_unstable();
        let mut done = 0;
        while let Some(&child) = kept.get(done) {
            done += 1;
            let first = free_moves.partition_point(|&(to, _)| to < child);
            for &(_, parent) in free_moves[first..].iter().take_while(|&&(to, _)| to == child) {
                if self.keep(parent, rest)? {
                    budget.push(&mut kept, parent)?;
                    self.note_free_move(parent, child)?;
                }
            }
        }
        Ok(())
    }

    fn note_free_move(&mut self, parent: Id, child: Id) -> Result<(), Limit> {
        self.free_moves.try_reserve(1).map_err(|_| Limit::Memory)?;
        self.free_moves.insert(parent, self.detour(child));
        Ok(())
    }

    /// The free moves that a solution makes in a row, if it goes to `child` by one.
    pub fn detour(&self, child: Id) -> u32 {
        1 + self.free_moves.get(&child).unwrap_or(&0)
    }

    /// Whether a move lies on a cheapest solution, if `parent` does and is no goal.
    pub fn leads_on(&self, Transition { parent, child, cost }: Transition) -> bool {
        self.rest(child)
            .zip(self.rest(parent))
            .is_some_and(|(after, rest)| self.adds_up(rest, cost, after))
    }

    /// Whether a move leads from `rest` short of the bound to `after` short of it. It adds from the
    /// start, as the search did, which matters for floats.
    #[inline]
    fn adds_up(&self, rest: u128, cost: u64, after: u128) -> bool {
        self.unit.add(self.bound - rest, cost) + after == self.bound
    }

    /// The different real starts that solutions begin from.
    pub fn starts(&self, space: &mut dyn Space, query: Query) -> Result<Vec<(Handle, Id)>, Halt> {
        let mut alike: HashMap<Id, Vec<Handle>> = HashMap::new();
        let mut starts = Vec::new();
        for (&start, id) in query.starts.iter().zip(query.start_ids(space)?) {
            let earlier = alike.entry(id).or_default();
            let is_repeat = earlier.iter().any(|&other| space.is_same_state(start, other));
            if self.rest(id) == Some(self.cost) && !is_repeat {
                earlier.push(start);
                starts.push((start, id));
            }
        }
        Ok(starts)
    }
}
