//! An action with its terms compiled, ready to run on one state.

use super::formula::Formula;
use crate::rules::action::{Action, Litres};
use crate::rules::model::{JugMove, Model};
use crate::rules::term::Term;

/// A move that has been made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RuleMove {
    Action {
        /// The action's index in `Model::actions`.
        action: u32,
        /// Zero unless the action is a transfer.
        litres: u64,
    },
    Jug(JugMove),
}

pub(super) struct CompiledAction {
    /// The action's index in `Model::actions`.
    pub number: u32,
    pub may_be_first: bool,
    /// The amounts of a transfer.
    pub litres: Option<Amounts>,
    pub guard: Option<Formula>,
    pub assignments: Vec<Assignment>,
    pub cost: Formula,
}

/// See [`Litres`].
pub(super) enum Amounts {
    Exactly(Formula),
    OneOf(Vec<Formula>),
    UpTo(Formula),
}

pub(super) struct Assignment {
    pub slot: usize,
    pub value: Formula,
    pub min: i128,
    pub max: i128,
}

impl CompiledAction {
    pub fn new(model: &Model, action: &Action, number: u32, maxima: &[u64]) -> Self {
        let litres = action.transfer.as_ref().map(|transfer| &transfer.litres);
        let higher = |most: i64, term: &Term| Some(term.bounds(maxima)?.1.max(most));
        let most_litres = litres.and_then(|litres| litres.terms().iter().try_fold(0, higher));
        let compile =
            |term: &Term| Formula::with_litres(term, maxima, most_litres.map(|it| it as u64));
        let assignment = |&(slot, ref term): &(usize, Term)| {
            let (_, min, max) = model.declared(slot);
            Assignment { slot, value: compile(term), min, max }
        };
        Self {
            number,
            may_be_first: action.may_be_first,
            litres: litres.map(|litres| match litres {
                Litres::Exactly(term) => Amounts::Exactly(compile(term)),
                Litres::OneOf(terms) => Amounts::OneOf(terms.iter().map(compile).collect()),
                Litres::UpTo(term) => Amounts::UpTo(compile(term)),
            }),
            guard: action.guard.as_ref().map(compile),
            assignments: action.changes.iter().map(assignment).collect(),
            cost: compile(&action.cost),
        }
    }
}
