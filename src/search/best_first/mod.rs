//! Dijkstra's algorithm, A* and greedy search: one loop with three orders.

mod batch;
mod relax;

use super::arrivals::{Arrival, Arrivals};
use super::lead::Lead;
use super::queue::Queue;
use super::{Digraph, Effort, Forward, Method, Query, Slots};
use crate::amount::Unit;
use crate::limits::{Budget, Halt, Limit, Poller};
use crate::space::{Capability, Direction, Id, Space, Transition};
use crate::store::Store;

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
    moves: Vec<Transition>,
    /// The states that have got cheaper and wait for their estimates, and room for those.
    unranked: Vec<Id>,
    estimates: Vec<u64>,
    /// The least estimate so far, and the slot that has it.
    nearest: Option<(u64, usize)>,
    last_expanded: Option<Id>,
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
            last_expanded: None,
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
    pub fn begin(space: &mut dyn Space, query: Query, method: Method) -> Result<Self, Halt> {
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
                let trail = self.trail(goal, query.budget)?;
                if !self.is_guided || self.lead.reopened == 0 {
                    query.budget.reserve(&mut effort.costs_along_trail, trail.len())?;
                    effort
                        .costs_along_trail
                        .extend(trail.iter().filter_map(|&id| self.cost_to(id)));
                }
                return Ok(Some(Some(trail)));
            }
            Ok(Pause::Exhausted) => return self.check_last_moves(space).map(|()| Some(None)),
            Ok(Pause::OutOfStates) => return Ok(None),
            Ok(Pause::Ceiling) => Limit::Cost.into(),
            Err(halt) => halt,
        };
        effort.nearest = self.nearest_trail();
        Err(halt)
    }

    /// Checks the codec where the search has ended, since a shared code can be what ended it.
    fn check_last_moves(&self, space: &dyn Space) -> Result<(), Halt> {
        match space.codes(Direction::Forward).zip(self.last_expanded) {
            Some((codes, last)) => Ok(codes.check_codec(last)?),
            None => Ok(()),
        }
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

    #[inline(always)]
    fn arrival(&self, slot: Id) -> Arrival {
        self.arrivals.get(slot as usize).expect("a queued state has arrived")
    }

    fn show_ready(&mut self, observe: &mut Observer) -> Result<(), Limit> {
        let cost = |slot: Id| self.arrivals.get(slot as usize).map_or(0, |it| it.cost);
        for alike in self.ready.chunk_by(|&a, &b| !self.is_guided || cost(a) == cost(b)) {
            observe(self.slots.ids(alike), cost(alike[0]))?;
        }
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
