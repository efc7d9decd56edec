//! A model's actions, ready to run.

use super::formula::Formula;
use crate::rules::model::{Action, Effect, JugKinds, JugMove, Model, Style};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Move {
    Rule {
        /// Its place among the model's actions.
        action: u32,
        /// Zero for a custom rule.
        litres: u64,
    },
    Jug(JugMove),
}

/// An action, compiled.
pub(super) struct Step {
    pub action: u32,
    pub may_be_first: bool,
    pub guard: Option<Formula>,
    pub change: Change,
}

pub(super) enum Change {
    Fill { to: usize, capacity: u64 },
    Empty { from: usize },
    Pour { style: Style, from: usize, to: usize, capacity: Option<u64> },
    Set(Vec<Assignment>),
    Jugs(JugKinds),
}

pub(super) struct Assignment {
    pub slot: usize,
    pub value: Formula,
    pub min: i128,
    pub max: i128,
}

impl Step {
    /// `number` is the place of the action, or of the one that it undoes.
    pub fn new(model: &Model, action: &Action, number: u32, maxima: &[u64]) -> Self {
        let change = match action.effect {
            Effect::Jugs(kinds) => Change::Jugs(kinds),
            Effect::Fill(to) => Change::Fill { to, capacity: maxima[to] },
            Effect::Empty(from) => Change::Empty { from },
            Effect::Pour { style, from, to } => {
                Change::Pour { style, from, to, capacity: model.vessels[to].capacity }
            }
            Effect::Set(ref changes) => {
                let assignments = changes.iter().map(|&(slot, ref term)| {
                    let (_, min, max) = model.declared(slot);
                    Assignment { slot, value: Formula::new(term, maxima), min, max }
                });
                Change::Set(assignments.collect())
            }
        };
        let guard = action.guard.as_ref().map(|guard| Formula::new(guard, maxima));
        Self { action: number, may_be_first: action.may_be_first, guard, change }
    }
}

/// The steps in the order that a state's moves are listed, which decides how graphs number their
/// states. Where nothing restricts them, plain moves come first, vessel by vessel, as those of jugs do.
pub(super) fn steps(model: &Model, maxima: &[u64]) -> Vec<Step> {
    let can_overflow = model.greatest_total().is_none()
        && model.vessels.iter().any(|vessel| vessel.capacity.is_none());
    let is_free = model.forbid.is_none() && model.counter.is_none() && !can_overflow;
    let place = |(number, action): (u32, &Action)| match action.effect {
        _ if !is_free || model.start.len() > 8 || action.guard.is_some() => (usize::MAX, 0, number),
        Effect::Fill(to) => (to, 0, number),
        Effect::Empty(from) => (from, 1, number),
        Effect::Pour { style: Style::Plain, from, to } => (from, 2 + to, number),
        _ => (usize::MAX, 0, number),
    };
    let mut order: Vec<_> = (0..).zip(&model.actions).map(place).collect();
    order.sort_unstable();
    let step = |number: u32| Step::new(model, &model.actions[number as usize], number, maxima);
    order.into_iter().map(|(.., number)| step(number)).collect()
}
