//! Breadth-first order, a state at a time.
//!
//! A space that starts empty interns states in breadth-first order, so the range of ids serves as
//! the queue.

use super::Search;
use crate::limits::{Budget, Halt, Limit};
use crate::space::{Children, Id, Request, Space, Transition};

/// A batch expands at most one in this many of the states found so far, so that the search does
/// little work ahead of what the caller has asked for.
const SHARE: u64 = 32;
const BATCH: u64 = 128;

pub(crate) struct Cursor {
    budget: Budget,
    /// Three counts, each also the first id that it doesn't cover: the states returned to the
    /// caller, the states expanded, and the states found.
    given: Id,
    expanded: Id,
    found: Id,
    /// The layer that is being expanded: its depth, and where its ids end.
    depth: u64,
    layer_end: Id,
    ids: Vec<Id>,
    moves: Vec<Transition>,
    pub halt: Option<Halt>,
}

impl Cursor {
    pub fn new(space: &mut dyn Space, search: &Search) -> Self {
        let (budget, (ids, moves)) = (Budget::new(&search.limits), Default::default());
        let seeded = space.starts().try_for_each(|start| space.id_of(start, &budget).map(drop));
        let (found, halt) = (space.interned(), seeded.err().map(Halt::from));
        Self { budget, given: 0, expanded: 0, found, depth: 0, layer_end: found, ids, moves, halt }
    }

    #[inline]
    pub fn next(&mut self, space: &mut dyn Space) -> Option<Id> {
        while self.given == self.found && self.expanded < self.found && self.halt.is_none() {
            self.halt = self.expand(space).err();
        }
        if self.given == self.found {
            return None;
        }
        if self.given >= self.budget.max_states() {
            self.halt = Some(Limit::States.into());
            return None;
        }
        self.given += 1;
        Some(self.given - 1)
    }

    fn expand(&mut self, space: &mut dyn Space) -> Result<(), Halt> {
        if self.expanded == self.layer_end {
            (self.depth, self.layer_end) = (self.depth + 1, self.found);
        }
        let end = self.layer_end.min(self.expanded + (self.found / SHARE).clamp(1, BATCH));
        self.ids.clear();
        self.ids.extend(self.expanded..end);
        let request = Request::forward(Children::New);
        self.budget.report(self.found, self.depth);
        self.expanded += space.expand(&self.ids, request, &mut self.moves, &self.budget)? as Id;
        if self.depth >= self.budget.max_depth() && !self.moves.is_empty() {
            return Err(Limit::Depth.into());
        }
        self.found = space.interned();
        Ok(())
    }
}
