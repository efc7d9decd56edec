//! The cheapest solutions, one after another.

use hashbrown::HashMap;
use num_bigint::BigUint;
use smallvec::SmallVec;

use super::cheapest::Cheapest;
use super::count_paths;
use crate::limits::{Budget, Halt, Limit, Poller};
use crate::search::{HeldPath, Query};
use crate::space::{Direction, Goal, Handle, Id, Space, Transition};

/// A real state, and the id that it is stored under.
type Visit = (Handle, Id);

/// A state on the walk's own trail.
struct Frame {
    state: Handle,
    /// The space's height and the count of blocked states, before this one's were added.
    height: Handle,
    blocked: usize,
    /// The successors on solutions that are still to be tried, the next one last.
    untried: Vec<Visit>,
    has_led_to_goal: bool,
}

/// A depth-first walk over real states, along the moves that lie on cheapest solutions.
///
/// Free moves can lead round to the trail, and so nowhere. As in Tarjan's listing of circuits, a
/// state that led nowhere stays blocked until the walk backs out of one that led to a goal.
pub(crate) struct Solutions {
    goal: Goal,
    cheapest: Cheapest,
    /// The starts that are left, the next one last.
    starts: Vec<Visit>,
    start_ids: Vec<Id>,
    trail: Vec<Frame>,
    /// The trail's states and those that led nowhere: their ids in order, and each id's states.
    blocked: Vec<Id>,
    blocked_states: HashMap<Id, SmallVec<[Handle; 2]>>,
    poller: Poller,
}

impl Solutions {
    /// `None` if there is no solution.
    pub fn new(space: &mut dyn Space, query: Query) -> Result<Option<Self>, Halt> {
        let Some(cheapest) = Cheapest::find(space, query)? else { return Ok(None) };
        let mut starts = cheapest.starts(space, query)?;
        starts.reverse();
        let start_ids = starts.iter().map(|&(_, id)| id).collect();
        let (goal, (trail, blocked, blocked_states, poller)) = (query.goal, Default::default());
        Ok(Some(Self { goal, cheapest, starts, start_ids, trail, blocked, blocked_states, poller }))
    }

    pub fn cost(&self) -> u128 {
        self.cheapest.cost
    }

    pub fn assumes_heuristic(&self) -> bool {
        self.cheapest.assumes_heuristic
    }

    /// How many there are in all. `None` if a cycle of free moves lies on one.
    pub fn count(&self, space: &mut dyn Space, budget: &Budget) -> Result<Option<BigUint>, Halt> {
        count_paths(
            space,
            self.goal,
            &self.start_ids,
            Some(&self.cheapest),
            &budget.without_bounds(),
        )
    }

    pub fn next(
        &mut self,
        space: &mut dyn Space,
        budget: &Budget,
    ) -> Result<Option<HeldPath>, Halt> {
        while let Some((state, id)) = self.next_state(space, budget)? {
            let (height, blocked) = (space.height(), self.blocked.len());
            let is_goal = space.is_goal(state, self.goal);
            let untried = if is_goal { Vec::new() } else { self.onward(space, state, id, budget)? };
            let frame = Frame { state, height, blocked, untried, has_led_to_goal: is_goal };
            budget.push(&mut self.trail, frame)?;
            budget.push(&mut self.blocked, id)?;
            self.blocked_states.try_reserve(1).map_err(|_| Limit::Memory)?;
            self.blocked_states.entry(id).or_default().push(state);
            if is_goal {
                let mut path = HeldPath::at(self.trail[0].state, space.units().cost);
                for frame in &self.trail[1..] {
                    path.push(frame.state, space.cost(frame.state), budget)?;
                }
                self.poller.tick(self.trail.len(), budget)?;
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    /// The successors that lie on solutions, the first last. Short detours come before long ones.
    fn onward(
        &self,
        space: &mut dyn Space,
        state: Handle,
        parent: Id,
        budget: &Budget,
    ) -> Result<Vec<Visit>, Limit> {
        let mut onward = Vec::new();
        for next in space.neighbours(state, Direction::Forward, budget)? {
            let child = space.id_of(next, budget)?;
            if self.cheapest.leads_on(Transition { parent, child, cost: space.cost(next) }) {
                budget.push(&mut onward, (next, child))?;
            }
        }
        onward.sort_by_key(|&(next, id)| (space.cost(next) == 0).then(|| self.cheapest.detour(id)));
        onward.reverse();
        Ok(onward)
    }

    /// Backs up until some move leads on, or else takes another start.
    fn next_state(
        &mut self,
        space: &mut dyn Space,
        budget: &Budget,
    ) -> Result<Option<Visit>, Limit> {
        while let Some(frame) = self.trail.last_mut() {
            self.poller.tick(1, budget)?;
            let Some((state, id)) = frame.untried.pop() else {
                self.back_out(space);
                continue;
            };
            let mut blocked = self.blocked_states.get(&id).into_iter().flatten();
            if !blocked.any(|&other| space.is_same_state(other, state)) {
                return Ok(Some((state, id)));
            }
        }
        Ok(self.starts.pop())
    }

    fn back_out(&mut self, space: &mut dyn Space) {
        let Some(frame) = self.trail.pop().filter(|frame| frame.has_led_to_goal) else { return };
        for id in self.blocked.drain(frame.blocked..) {
            self.blocked_states.entry(id).and_replace_entry_with(|_, mut states| {
                states.pop();
                Some(states).filter(|states| !states.is_empty())
            });
        }
        space.release(frame.height..space.height());
        if let Some(before) = self.trail.last_mut() {
            before.has_led_to_goal = true;
        }
    }
}
