//! The graph that a search by cost runs on: either a space, or an explicit graph built from one.

use std::ops::ControlFlow;

use crate::limits::{Budget, Halt};
use crate::space::{Children, Goal, Id, Request, Space, Transition};

/// States, and the moves between them.
pub(crate) trait Digraph {
    /// As [`Space::expand`].
    fn expand(
        &mut self,
        ids: &[Id],
        moves: &mut Vec<Transition>,
        budget: &Budget,
    ) -> Result<usize, Halt>;

    /// Visits the goals among some states, in order.
    fn each_goal(&self, _: &[Id], _: &mut dyn FnMut(Id)) {}

    fn is_goal(&self, id: Id) -> bool {
        let mut is_goal = false;
        self.each_goal(&[id], &mut |_| is_goal = true);
        is_goal
    }

    /// As [`Space::estimate`].
    fn estimate(&self, ids: &[Id], estimates: &mut Vec<u64>) {
        estimates.resize(estimates.len() + ids.len(), 0);
    }

    /// Visits the moves from all of `ids`, a batch at a time.
    fn each_move(
        &mut self,
        mut ids: &[Id],
        visit: &mut dyn FnMut(&[Transition]) -> Result<(), Halt>,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let mut moves = Vec::new();
        while !ids.is_empty() {
            ids = &ids[self.expand(ids, &mut moves, budget)?..];
            visit(&moves)?;
            budget.poll()?;
        }
        Ok(())
    }
}

/// A space as a [`Digraph`], with its moves followed forward.
pub(crate) struct Forward<'a, 's> {
    pub space: &'a mut (dyn Space + 's),
    pub goal: Goal,
    pub children: Children,
}

impl<'a, 's> Forward<'a, 's> {
    pub fn new(space: &'a mut (dyn Space + 's), goal: Goal) -> Self {
        Self { space, goal, children: Children::All }
    }

    /// A view that interns no new state. A move to a state without an id has the child `UNKNOWN`.
    pub fn known(space: &'a mut (dyn Space + 's), goal: Goal) -> Self {
        Self { space, goal, children: Children::Known }
    }
}

impl Digraph for Forward<'_, '_> {
    fn expand(
        &mut self,
        ids: &[Id],
        moves: &mut Vec<Transition>,
        budget: &Budget,
    ) -> Result<usize, Halt> {
        self.space.expand(ids, Request::forward(self.children), moves, budget)
    }

    fn each_goal(&self, ids: &[Id], visit: &mut dyn FnMut(Id)) {
        self.space.each_goal(ids, self.goal, &mut |goal| {
            visit(goal);
            ControlFlow::Continue(())
        });
    }

    fn estimate(&self, ids: &[Id], estimates: &mut Vec<u64>) {
        self.space.estimate(ids, estimates);
    }
}
