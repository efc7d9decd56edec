//! One job for the algorithms: where to start, what to look for, and within what limits.

use super::Search;
use crate::error::Error;
use crate::limits::{Budget, Limit};
use crate::space::{Capability, Goal, Held, Id, Numbering, Space};
use crate::store::Store;

#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub search: &'a Search,
    pub budget: &'a Budget,
    pub starts: &'a [Held],
    pub goal: Goal,
    /// Whether symmetric states count as one.
    pub is_reduced: bool,
}

impl Search {
    /// Starts the clock, and lets a fault in the rules overrule whatever `job` made of them.
    pub(crate) fn run<T>(
        &self,
        space: &mut dyn Space,
        job: impl FnOnce(&mut dyn Space, Query) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let budget = &Budget::new(&self.limits);
        let starts: &[Held] = &space.starts().collect::<Vec<_>>();
        let query =
            Query { search: self, budget, starts, goal: Goal::Own, is_reduced: self.symmetry };
        let result = job(space, query);
        space.check().and(result)
    }
}

impl Query<'_> {
    pub fn reduced(self) -> Self {
        Self { is_reduced: true, ..self }
    }

    /// Empties the space, and has it use codes unless the settings ask for whole states.
    pub fn renumber(&self, space: &mut dyn Space) {
        let wants_codes = self.search.store != Store::States;
        space.renumber(Numbering { is_reduced: self.is_reduced, wants_codes });
    }

    /// Empties the space, and has it number states from 0 as they are found.
    pub fn renumber_in_order(&self, space: &mut dyn Space) {
        space.renumber(Numbering { is_reduced: self.is_reduced, wants_codes: false });
    }

    pub fn start_ids(&self, space: &mut dyn Space) -> Result<Vec<Id>, Limit> {
        self.starts.iter().map(|&start| space.id_of(start, self.budget)).collect()
    }

    /// Whether a capability that leads to the puzzle's own goals is there, and of use.
    pub fn is_guided_by(&self, space: &dyn Space, capability: Capability) -> bool {
        self.goal == Goal::Own && space.offers(capability)
    }
}
