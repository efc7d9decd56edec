//! The cheapest solutions, one after another.

use std::ops::Range;

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::cheapest::Cheapest;
use super::count_paths;
use crate::limits::{Budget, Halt, Limit, Poller};
use crate::search::{HeldPath, Query};
use crate::space::{Direction, Goal, Held, Id, Move, Space};

/// A state on the walk's own trail.
struct Frame {
    state: Held,
    id: Id,
    /// Its successors: all of them, and the first that is still to be tried.
    successors: Range<Held>,
    untried: Held,
}

/// A depth-first walk over real states, along the moves that lie on cheapest solutions.
pub(crate) struct Solutions {
    goal: Goal,
    cheapest: Cheapest,
    /// The starts that are left, the next one last.
    starts: Vec<(Held, Id)>,
    start_ids: Vec<Id>,
    trail: Vec<Frame>,
    /// How many states of the trail have each id.
    on_trail: HashMap<Id, u32>,
    poller: Poller,
}

impl Solutions {
    /// `None` if there is no solution.
    pub fn new(space: &mut dyn Space, query: Query) -> Result<Option<Self>, Halt> {
        let Some(cheapest) = Cheapest::find(space, query, true)? else { return Ok(None) };
        let mut starts = cheapest.starts(space, query)?;
        starts.reverse();
        let start_ids = starts.iter().map(|&(_, id)| id).collect();
        let (trail, on_trail, poller) = Default::default();
        Ok(Some(Self { goal: query.goal, cheapest, starts, start_ids, trail, on_trail, poller }))
    }

    pub fn cost(&self) -> u128 {
        self.cheapest.cost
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
            let is_goal = space.is_goal(state, self.goal);
            let successors = match is_goal {
                true => space.height()..space.height(),
                false => space.neighbours(state, Direction::Forward, budget)?,
            };
            budget.push(
                &mut self.trail,
                Frame { state, id, untried: successors.start, successors },
            )?;
            self.on_trail.try_reserve(1).map_err(|_| Limit::Memory)?;
            *self.on_trail.entry(id).or_default() += 1;
            if is_goal {
                let mut path = HeldPath::at(self.trail[0].state, space.units().cost);
                for frame in &self.trail[1..] {
                    path.push(frame.state, space.cost(frame.state), budget)?;
                }
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    /// Backs up until some move leads on, or else takes another start.
    fn next_state(
        &mut self,
        space: &mut dyn Space,
        budget: &Budget,
    ) -> Result<Option<(Held, Id)>, Limit> {
        while let Some(frame) = self.trail.last_mut() {
            self.poller.tick(1, budget)?;
            let (parent, state) = (frame.id, frame.untried);
            if state == frame.successors.end {
                space.release(frame.successors.clone());
                self.on_trail.entry(parent).and_replace_entry_with(|_, n| (n > 1).then_some(n - 1));
                self.trail.pop();
                continue;
            }
            frame.untried += 1;
            let child = space.id_of(state, budget)?;
            if !self.cheapest.leads_on(Move { parent, child, cost: space.cost(state) }) {
                continue;
            }
            let is_here =
                |frame: &Frame| frame.id == child && space.is_same_state(frame.state, state);
            if !(self.on_trail.contains_key(&child) && self.trail.iter().rev().any(is_here)) {
                return Ok(Some((state, child)));
            }
        }
        Ok(self.starts.pop())
    }
}
