//! Dijkstra's algorithm, A* and greedy search: one loop with three orders.

use super::arrivals::{Arrival, Arrivals, PREFETCH_AHEAD};
use super::lead::Lead;
use super::queue::Queue;
use super::{Digraph, Effort, Forward, Method, Query, Slots};
use crate::amount::Unit;
use crate::limits::{Budget, Halt, Limit, Poller};
use crate::space::{Capability, Direction, Id, Move, Space};
use crate::store::Store;

/// The greedy search trusts the heuristic this many times over.
const GREED: usize = 5;

/// Why [`BestFirst::run`] returned.
pub(crate) enum Pause {
    /// It has come to this goal, which it won't expand. It can be run on.
    Goal(Id),
    /// It has found more states than it was allowed this time. It can be run on.
    OutOfStates,
    /// The states that are left are all above the ceiling.
    Ceiling,
    Exhausted,
}

/// Is told of states as their turn comes, with their cost.
pub(crate) type Observer<'a> = dyn FnMut(&[Id], u128) -> Result<(), Limit> + 'a;

pub(crate) struct BestFirst {
    method: Method,
    unit: Unit,
    is_guided: bool,
    /// Whether each state waits for its turn, and ties go to fewer moves without exception.
    pub is_strict: bool,
    slots: Slots,
    may_turn_dense: bool,
    arrivals: Arrivals,
    queue: Queue,
    lead: Lead,
    /// The states whose turn has come: the goals, best last, and the slots of the others.
    goals: Vec<Id>,
    ready: Vec<Id>,
    /// The priorities of those at the end of `ready` whose turn hasn't come.
    early: Vec<u128>,
    /// No state is taken early from this priority on, since a goal has it.
    horizon: u128,
    moves: Vec<Move>,
    /// The states that have got cheaper and wait for their estimates, and room for those.
    unranked: Vec<Id>,
    estimates: Vec<u64>,
    /// The least estimate so far, and the slot that has it.
    nearest: Option<(u64, usize)>,
    poller: Poller,
    found: u64,
    lower_bound: u128,
    /// Arrivals at a known state, other than by undoing the last move.
    repeats: u64,
    /// The expansions that IDA* would have made again, in a pass for each bound so far.
    repeated_passes: u64,
    /// The priority of the first state that was passed over for its depth.
    too_deep_at: Option<u128>,
    /// No state is expanded unless a solution through it may cost at most this.
    pub ceiling: u128,
}

impl BestFirst {
    fn new(method: Method, unit: Unit, slots: Slots, budget: &Budget) -> Result<Self, Limit> {
        Ok(Self {
            method,
            unit,
            is_guided: false,
            is_strict: budget.max_depth() < u64::MAX,
            arrivals: Arrivals::new(slots.all_codes().unwrap_or(0), budget)?,
            slots,
            may_turn_dense: true,
            queue: Queue::new(),
            lead: Lead::default(),
            goals: Vec::new(),
            ready: Vec::with_capacity(16),
            early: Vec::new(),
            horizon: u128::MAX,
            moves: Vec::with_capacity(32),
            unranked: Vec::new(),
            estimates: Vec::new(),
            nearest: None,
            poller: Poller::default(),
            found: 0,
            lower_bound: 0,
            repeats: 0,
            repeated_passes: 0,
            too_deep_at: None,
            ceiling: u128::MAX,
        })
    }

    /// A search that stands on the query's starts, in a space that it has emptied.
    ///
    /// `method` is `Dijkstra`, `AStar` or `Any`. The last two ask for each state's estimate, so
    /// codes would only cost them time.
    pub fn begin(space: &mut dyn Space, query: Query, method: Method) -> Result<Self, Limit> {
        if method == Method::Dijkstra {
            query.renumber(space)
        } else {
            query.renumber_in_order(space)
        }
        let slots = Slots::new(space.codes(Direction::Forward).map(|codes| codes.max_code()), 0);
        let mut search = Self::new(method, space.units().cost, slots, query.budget)?;
        search.is_guided =
            method != Method::Dijkstra && query.is_guided_by(space, Capability::Heuristic);
        search.may_turn_dense = query.search.store != Store::Packed;
        search.ceiling = query.search.max_cost.unwrap_or(u128::MAX);
        let starts = query.start_ids(space)?;
        search.seed(&Forward::new(space, query.goal), &starts, query.budget)?;
        // It is all that the greedy search ever proves.
        search.lower_bound = search.nearest.map_or(0, |(estimate, _)| estimate.into());
        Ok(search)
    }

    /// The cheapest ways from `starts` to all states of a graph that has no goals, and whose ids
    /// count from 0. Ties go to fewer moves.
    pub fn to_all(
        graph: &mut dyn Digraph,
        starts: &[Id],
        unit: Unit,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let budget = &budget.without_bounds();
        let mut search = Self::new(Method::Dijkstra, unit, Slots::new(None, 0), budget)?;
        search.is_strict = true;
        search.seed(graph, starts, budget)?;
        search.run(graph, u64::MAX, None, budget)?;
        Ok(search)
    }

    fn seed(&mut self, graph: &dyn Digraph, starts: &[Id], budget: &Budget) -> Result<(), Limit> {
        for &start in starts {
            let slot = self.slots.assign(start, budget)?;
            self.offer(
                slot,
                Arrival { cost: 0, depth: 0, parent: slot as u32, is_open: true },
                budget,
            )?;
        }
        self.rank(graph, budget)
    }

    /// The cost and the moves of the best known way to a state.
    pub fn way_to(&self, id: Id) -> Option<(u128, u64)> {
        let arrival = self.arrivals.get(self.slots.get(id)?)?;
        Some((arrival.cost, arrival.depth.into()))
    }

    pub fn cost_to(&self, id: Id) -> Option<u128> {
        self.way_to(id).map(|(cost, _)| cost)
    }

    /// The state before a state on that way, unless it is a start.
    pub fn parent(&self, id: Id) -> Option<Id> {
        let parent = self.arrivals.get(self.slots.get(id)?)?.parent;
        Some(self.slots.id(parent as usize)).filter(|&parent| parent != id)
    }

    /// The states on that way, from `end` back to a start.
    pub fn trail(&self, end: Id, budget: &Budget) -> Result<Vec<Id>, Limit> {
        let mut trail = Vec::new();
        budget.reserve(&mut trail, 1 + self.way_to(end).map_or(0, |(_, moves)| moves as usize))?;
        for id in std::iter::successors(Some(end), |&id| self.parent(id)) {
            budget.push(&mut trail, id)?;
        }
        Ok(trail)
    }

    /// No cheaper way is left to find to a state that costs at most this.
    pub fn lower_bound(&self) -> u128 {
        self.lower_bound
    }

    /// Whether IDA* would have done little more work so far: few states are reached in two ways,
    /// and each bound takes in far more states than the last.
    pub(super) fn suits_deepening(&self) -> bool {
        self.repeats * 4 < self.found && self.repeated_passes <= 2 * self.lead.expanded
    }

    /// Searches on for the trail to a goal. `None` if it comes to hold over `most_states` first.
    pub(super) fn solve(
        &mut self,
        space: &mut dyn Space,
        query: Query,
        most_states: u64,
        effort: &mut Effort,
    ) -> Result<Option<Option<Vec<Id>>>, Halt> {
        let pause = self.run(&mut Forward::new(space, query.goal), most_states, None, query.budget);
        effort.turn_to(self.method, Some(self.slots.store()));
        effort.states = self.found;
        effort.prove(self.lower_bound);
        let halt = match pause {
            Ok(Pause::Goal(goal)) => {
                // An estimate that is too high can end the search before a cheaper way is passed on.
                effort.cost =
                    self.cost_to(goal).filter(|_| !self.is_guided || self.lead.reopened == 0);
                return Ok(Some(Some(self.trail(goal, query.budget)?)));
            }
            Ok(Pause::Exhausted) => return Ok(Some(None)),
            Ok(Pause::OutOfStates) => return Ok(None),
            Ok(Pause::Ceiling) => Limit::Cost.into(),
            Err(halt) => halt,
        };
        effort.nearest = self.nearest_trail();
        Err(halt)
    }

    /// The trail to the state that seemed nearest a goal. It is asked for once a limit is met.
    pub(super) fn nearest_trail(&self) -> Vec<Id> {
        let trail = |(_, slot)| self.trail(self.slots.id(slot), &Budget::unlimited()).ok();
        self.nearest.and_then(trail).unwrap_or_default()
    }

    pub fn run(
        &mut self,
        graph: &mut dyn Digraph,
        most_states: u64,
        mut observer: Option<&mut Observer>,
        budget: &Budget,
    ) -> Result<Pause, Halt> {
        loop {
            if let Some(goal) = self.goals.pop() {
                return Ok(Pause::Goal(goal));
            }
            self.expand_ready(graph, budget)?;
            if self.found > most_states {
                return Ok(Pause::OutOfStates);
            }
            self.turn_dense_if_due(budget)?;
            let priority = self.take_turn(budget)?;
            // Only a search that proves nothing may go on past a state that it has passed over.
            let may_go_on =
                |at| priority.is_some_and(|next| next == at || self.method == Method::Any);
            if self.too_deep_at.is_some_and(|at| !may_go_on(at) && at <= self.ceiling) {
                return Err(Limit::Depth.into());
            }
            let Some(priority) = priority else { return Ok(Pause::Exhausted) };
            if self.method != Method::Any && priority > self.lower_bound {
                self.lower_bound = priority;
                self.repeated_passes = self.repeated_passes.saturating_add(self.lead.expanded);
            }
            if priority > self.ceiling {
                self.ready.clear();
                return Ok(Pause::Ceiling);
            }
            budget.report(self.found, self.lower_bound as u64);
            self.pass_over_deep(priority, budget);
            self.take_early(priority, budget)?;
            self.set_goals_aside(graph, budget)?;
            if let Some(observe) = &mut observer {
                self.show_ready(observe)?;
            }
        }
    }

    /// Makes ready the next states that are open, and returns their priority.
    #[inline(always)]
    fn take_turn(&mut self, budget: &Budget) -> Result<Option<u128>, Limit> {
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
    fn arrival(&self, slot: Id) -> Arrival {
        self.arrivals.get(slot as usize).expect("a queued state has arrived")
    }

    #[inline(always)]
    fn pass_over_deep(&mut self, priority: u128, budget: &Budget) {
        if budget.max_depth() < u64::MAX {
            let (before, mut ready) = (self.ready.len(), std::mem::take(&mut self.ready));
            ready.retain(|&slot| u64::from(self.arrival(slot).depth) <= budget.max_depth());
            self.too_deep_at = self.too_deep_at.or((ready.len() < before).then_some(priority));
            self.ready = ready;
        }
    }

    /// Fills a thin batch with states whose turn hasn't come. See [`Lead`].
    #[inline(always)]
    fn take_early(&mut self, least: u128, budget: &Budget) -> Result<(), Limit> {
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
    fn set_goals_aside(&mut self, graph: &dyn Digraph, budget: &Budget) -> Result<(), Limit> {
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

    fn show_ready(&mut self, observe: &mut Observer) -> Result<(), Limit> {
        let cost = |slot: Id| self.arrivals.get(slot as usize).map_or(0, |it| it.cost);
        for alike in self.ready.chunk_by(|&a, &b| !self.is_guided || cost(a) == cost(b)) {
            observe(self.slots.ids(alike), cost(alike[0]))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn expand_ready(&mut self, graph: &mut dyn Digraph, budget: &Budget) -> Result<(), Halt> {
        let mut done = 0;
        while done < self.ready.len() {
            done += self.slots.expand(graph, &self.ready[done..], &mut self.moves, budget)?;
            self.poller.tick(1 + self.moves.len(), budget)?;
            self.repeats += self.arrivals.sift(&mut self.moves, self.unit);
            for index in 0..self.moves.len() {
                let Move { parent, child, cost } = self.moves[index];
                let before = self.arrival(parent);
                let (cost, depth) = (self.unit.add(before.cost, cost), before.depth + 1);
                let arrival = Arrival { cost, depth, parent: parent as u32, is_open: true };
                let is_new = self.offer(child as usize, arrival, budget)?;
                self.repeats += u64::from(!is_new);
            }
            self.rank(graph, budget)?;
        }
        self.lead.expanded += done as u64;
        self.ready.clear();
        Ok(())
    }

    /// Keeps `arrival` if it is the best yet, and says whether the state is new.
    #[inline(always)]
    fn offer(&mut self, slot: usize, arrival: Arrival, budget: &Budget) -> Result<bool, Limit> {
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
    fn rank(&mut self, graph: &dyn Digraph, budget: &Budget) -> Result<(), Limit> {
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

    /// Gives every code a slot, once enough are in use, if there is memory for that.
    #[inline(always)]
    fn turn_dense_if_due(&mut self, budget: &Budget) -> Result<(), Limit> {
        let Some(slots) = self.slots.would_be_dense().filter(|_| self.may_turn_dense) else {
            return Ok(());
        };
        self.may_turn_dense = false;
        if let Ok(dense) = Arrivals::new(slots, budget) {
            self.arrivals.move_to(dense, &|slot| self.slots.id(slot) as usize, budget)?;
            self.queue.move_slots(&|slot| self.slots.id(slot as usize) as u32);
            self.slots.turn_dense();
        }
        Ok(())
    }
}
