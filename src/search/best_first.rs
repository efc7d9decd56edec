//! Dijkstra's algorithm, A* and greedy search: one loop with three orders.

use std::cmp::Reverse;

use super::arrivals::{Arrival, Arrivals};
use super::queue::{Buckets, Queue, Ranked};
use super::replay::replay_trail;
use super::{Digraph, Effort, Forward, HeldPath, Method, Query, Slots};
use crate::limits::{Budget, Halt, Limit, Poller};
use crate::space::{Capability, Direction, Id, Move, Space};
use crate::store::Store;

/// The greedy search trusts the heuristic this many times over.
const GREED: u128 = 5;

/// How far ahead a state's arrival starts loading.
const PREFETCH_AHEAD: usize = 24;

/// Why [`BestFirst::run`] returned. It can be run on.
pub(crate) enum Pause {
    /// It has come to this goal, which it won't expand.
    Goal(Id),
    /// No state is left within the ceiling.
    Exhausted,
    /// It has found more states than it was allowed this time.
    OutOfStates,
}

/// Is told of states as their turn comes, with their cost.
pub(crate) type Observer<'a> = dyn FnMut(&[Id], u128) -> Result<(), Limit> + 'a;

pub(crate) struct BestFirst {
    method: Method,
    is_guided: bool,
    slots: Slots,
    may_turn_dense: bool,
    arrivals: Arrivals,
    queue: Queue,
    /// The states whose turn has come: the goals, best last, and the slots of the others.
    goals: Vec<Id>,
    ready: Vec<Id>,
    moves: Vec<Move>,
    poller: Poller,
    found: u64,
    lower_bound: u128,
    /// Arrivals at a known state, other than by undoing the last move.
    repeats: u64,
    /// The priority of the first state that was passed over for its depth.
    too_deep_at: Option<u128>,
    /// No state is expanded unless a solution through it may cost at most this.
    pub ceiling: u128,
}

impl BestFirst {
    fn new(method: Method, slots: Slots, queue: Queue, budget: &Budget) -> Result<Self, Limit> {
        Ok(Self {
            method,
            is_guided: false,
            arrivals: Arrivals::new(slots.all_codes().unwrap_or(0), budget)?,
            slots,
            may_turn_dense: true,
            queue,
            goals: Vec::new(),
            ready: Vec::new(),
            moves: Vec::new(),
            poller: Poller::default(),
            found: 0,
            lower_bound: 0,
            repeats: 0,
            too_deep_at: None,
            ceiling: u128::MAX,
        })
    }

    /// A search that stands on the query's starts, in a space that it has emptied.
    ///
    /// `method` is `Dijkstra`, `AStar` or `Any`. The last two take one state at a time, and ask
    /// for its estimate, so codes would only cost them time.
    pub fn begin(space: &mut dyn Space, query: Query, method: Method) -> Result<Self, Limit> {
        let queue = if method == Method::Dijkstra {
            query.renumber(space);
            Queue::Buckets(Box::new(Buckets::new()))
        } else {
            query.renumber_in_order(space);
            Queue::Heap(Default::default())
        };
        let slots = Slots::new(space.codes(Direction::Forward).map(|codes| codes.max_code()), 0);
        let mut search = Self::new(method, slots, queue, query.budget)?;
        search.is_guided =
            method != Method::Dijkstra && query.is_guided_by(space, Capability::Heuristic);
        search.may_turn_dense = query.search.store != Store::Packed;
        let starts = query.start_ids(space)?;
        search.seed(&Forward::new(space, query.goal), &starts, query.budget)?;
        Ok(search)
    }

    /// The cheapest ways from `starts` to all states of a graph that has no goals, and whose ids
    /// count from 0. Ties go to fewer moves.
    pub fn to_all(graph: &mut dyn Digraph, starts: &[Id], budget: &Budget) -> Result<Self, Halt> {
        let budget = &budget.without_bounds();
        let mut search = Self::new(
            Method::Dijkstra,
            Slots::new(None, 0),
            Queue::Heap(Default::default()),
            budget,
        )?;
        search.seed(graph, starts, budget)?;
        search.run(graph, u64::MAX, &mut |_, _| Ok(()), budget)?;
        Ok(search)
    }

    fn seed(&mut self, graph: &dyn Digraph, starts: &[Id], budget: &Budget) -> Result<(), Limit> {
        for &start in starts {
            let slot = self.slots.assign(start, budget)?;
            self.offer(graph, slot, Arrival { cost: 0, depth: 0, parent: slot as u32 }, budget)?;
        }
        Ok(())
    }

    /// The cost and the moves of the best known way to a state.
    pub fn way_to(&self, id: Id) -> Option<(u128, u64)> {
        let arrival = self.arrivals.get(self.slots.get(id)?)?;
        Some((arrival.cost, arrival.depth.into()))
    }

    pub fn cost_to(&self, id: Id) -> Option<u128> {
        self.way_to(id).map(|(cost, _)| cost)
    }

    /// The states on that way, from `end` back to a start.
    pub fn trail(&self, end: Id, budget: &Budget) -> Result<Vec<Id>, Limit> {
        let parent =
            |&slot: &usize| Some(self.arrivals.get(slot)?.parent as usize).filter(|&up| up != slot);
        let mut trail = Vec::new();
        for slot in std::iter::successors(self.slots.get(end), parent) {
            budget.push(&mut trail, self.slots.id(slot))?;
        }
        Ok(trail)
    }

    /// Whether the space so far looks like a tree: few states are reached in two ways.
    pub(super) fn is_tree_like(&self) -> bool {
        self.repeats * 4 < self.found
    }

    /// Searches on for a path to a goal. `None` if it comes to hold over `most_states` first.
    pub(super) fn solve(
        &mut self,
        space: &mut dyn Space,
        query: Query,
        most_states: u64,
        effort: &mut Effort,
    ) -> Result<Option<Option<HeldPath>>, Halt> {
        let graph = &mut Forward::new(space, query.goal);
        let pause = self.run(graph, most_states, &mut |_, _| Ok(()), query.budget);
        *effort = Effort {
            states: self.found,
            lower_bound: self.lower_bound,
            ..Effort::new(self.method, Some(self.slots.store()))
        };
        Ok(match pause? {
            Pause::Goal(goal) => {
                Some(Some(replay_trail(space, query, &self.trail(goal, query.budget)?)?))
            }
            Pause::Exhausted => Some(None),
            Pause::OutOfStates => None,
        })
    }

    pub fn run(
        &mut self,
        graph: &mut dyn Digraph,
        most_states: u64,
        observe: &mut Observer,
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
            if self.too_deep_at.is_some_and(|at| !may_go_on(at)) {
                return Err(Limit::Depth.into());
            }
            let Some(priority) = priority else { return Ok(Pause::Exhausted) };
            if self.method != Method::Any {
                self.lower_bound = self.lower_bound.max(priority);
            }
            budget.report(self.found, self.lower_bound as u64);
            self.sort_out(graph, priority, observe, budget)?;
        }
    }

    /// Makes ready the next states that are still as they were queued, and returns their priority.
    fn take_turn(&mut self, budget: &Budget) -> Result<Option<u128>, Limit> {
        loop {
            let priority = match &mut self.queue {
                Queue::Heap(heap) => {
                    let Some(ranked) = heap.pop() else { return Ok(None) };
                    let slot = self.turn(ranked.turn) as usize;
                    let now =
                        self.arrivals.get(slot).map(|it| self.ranked(slot, it, ranked.estimate.0));
                    self.ready.extend((now.as_ref() == Some(&ranked)).then_some(slot as Id));
                    ranked.priority.0
                }
                Queue::Buckets(buckets) => {
                    let Some((cost, slots)) = buckets.pop(budget)? else { return Ok(None) };
                    budget.reserve(&mut self.ready, slots.len())?;
                    for (index, &slot) in slots.iter().enumerate() {
                        self.arrivals
                            .prefetch(*slots.get(index + PREFETCH_AHEAD).unwrap_or(&slot) as usize);
                        let is_current =
                            self.arrivals.get(slot as usize).is_some_and(|it| it.cost == cost);
                        self.ready.extend(is_current.then_some(Id::from(slot)));
                    }
                    cost
                }
            };
            if priority > self.ceiling {
                self.ready.clear();
                return Ok(None);
            }
            if !self.ready.is_empty() {
                return Ok(Some(priority));
            }
        }
    }

    /// Takes the goals, and the states that are too deep, out of those that are ready.
    fn sort_out(
        &mut self,
        graph: &dyn Digraph,
        priority: u128,
        observe: &mut Observer,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let arrival =
            |slot: Id| self.arrivals.get(slot as usize).expect("a queued state has arrived");
        let (cost, count) = (arrival(self.ready[0]).cost, self.ready.len());
        if budget.max_depth() < u64::MAX {
            self.ready.retain(|&slot| u64::from(arrival(slot).depth) <= budget.max_depth());
            self.too_deep_at = self.too_deep_at.or((self.ready.len() < count).then_some(priority));
        }
        self.ready.iter_mut().for_each(|slot| *slot = self.slots.id(*slot as usize));
        graph.each_goal(&self.ready, &mut |goal| self.goals.push(goal));
        let mut goals = self.goals.iter().peekable();
        self.ready.retain(|id| goals.next_if_eq(&id).is_none());
        observe(&self.ready, cost)?;
        let slot_of = |id| self.slots.get(id).expect("a queued state has a slot") as Id;
        self.ready.iter_mut().for_each(|id| *id = slot_of(*id));
        self.goals.sort_by_key(|&goal| arrival(slot_of(goal)).depth);
        self.goals.reverse();
        Ok(())
    }

    fn expand_ready(&mut self, graph: &mut dyn Digraph, budget: &Budget) -> Result<(), Halt> {
        let mut done = 0;
        while done < self.ready.len() {
            done += self.slots.expand(graph, &self.ready[done..], &mut self.moves, budget)?;
            let moves = std::mem::take(&mut self.moves);
            moves
                .iter()
                .take(PREFETCH_AHEAD)
                .for_each(|it| self.arrivals.prefetch(it.child as usize));
            for (index, &Move { parent, child, cost }) in moves.iter().enumerate() {
                if let Some(later) = moves.get(index + PREFETCH_AHEAD) {
                    self.arrivals.prefetch(later.child as usize);
                }
                let before =
                    self.arrivals.get(parent as usize).expect("an expanded state has arrived");
                let cost = before.cost + u128::from(cost);
                let arrival = Arrival { cost, depth: before.depth + 1, parent: parent as u32 };
                let is_new = self.offer(graph, child as usize, arrival, budget)?;
                self.repeats += u64::from(!is_new && Id::from(before.parent) != child);
            }
            self.poller.tick(1 + moves.len(), budget)?;
            self.moves = moves;
        }
        self.ready.clear();
        Ok(())
    }

    /// Keeps `arrival` if it is the best yet, and says whether the state is new.
    #[inline(always)]
    fn offer(
        &mut self,
        graph: &dyn Digraph,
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
            Some(_) => {}
            None if self.found >= budget.max_states() => return Err(Limit::States),
            None => self.found += 1,
        }
        self.arrivals.set(slot, arrival, budget)?;
        match &mut self.queue {
            // A state that is only shallower is in the right bucket already.
            Queue::Buckets(_) if known.is_some_and(|known| known.cost == arrival.cost) => {}
            Queue::Buckets(buckets) => buckets.push(arrival.cost, slot as u32, budget)?,
            Queue::Heap(_) => self.rank(graph, slot, arrival, budget)?,
        }
        Ok(known.is_none())
    }

    fn rank(
        &mut self,
        graph: &dyn Digraph,
        slot: usize,
        arrival: Arrival,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let estimate = if self.is_guided { graph.estimate(self.slots.id(slot)) } else { 0 };
        let ranked = self.ranked(slot, arrival, estimate);
        let Queue::Heap(heap) = &mut self.queue else { return Ok(()) };
        budget.push_heap(heap, ranked)
    }

    fn ranked(&self, slot: usize, Arrival { cost, depth, .. }: Arrival, estimate: u64) -> Ranked {
        let (priority, depth) = match self.method {
            // With nothing to go by, it is a depth-first search.
            Method::Any if !self.is_guided => (0, 0),
            Method::Any => (cost + GREED * u128::from(estimate), depth),
            _ => (cost + u128::from(estimate), depth),
        };
        let turn = self.turn(slot as u32);
        Ranked {
            priority: Reverse(priority),
            estimate: Reverse(estimate),
            depth: Reverse(depth),
            turn,
        }
    }

    /// From a slot to its turn, and back. Dijkstra takes the oldest first, as a breadth-first
    /// search does. The others take the newest, which is deepest on the way to a goal.
    fn turn(&self, number: u32) -> u32 {
        if self.method == Method::Dijkstra { !number } else { number }
    }

    /// Gives every code a slot, once enough are in use, if there is memory for that.
    fn turn_dense_if_due(&mut self, budget: &Budget) -> Result<(), Limit> {
        let due = self.slots.would_be_dense().filter(|_| self.may_turn_dense);
        let (Some(slots), Queue::Buckets(buckets)) = (due, &mut self.queue) else { return Ok(()) };
        self.may_turn_dense = false;
        if let Ok(dense) = Arrivals::new(slots, budget) {
            self.arrivals.move_to(dense, &|slot| self.slots.id(slot) as usize, budget)?;
            buckets.move_slots(|slot| self.slots.id(slot as usize) as u32);
            self.slots.turn_dense();
        }
        Ok(())
    }
}
