//! Proves that every move ends on the *rim*: the states in which some vessel is empty or full.
//!
//! A codec then needs to number only the rim, which takes far fewer codes than all states do.

use std::collections::BTreeMap;

use crate::rules::action::{Action, Litres};
use crate::rules::model::Model;
use crate::rules::term::{Op, Term};

/// The limit on the cases that one action's proof may split into.
const MAX_CASES: usize = 16;

pub(super) fn holds(model: &Model) -> bool {
    // `starts` may allow start states that are off the rim.
    model.starts.is_none() && model.actions.iter().all(|action| ends_on_rim(model, action))
}

fn ends_on_rim(model: &Model, action: &Action) -> bool {
    let litres = match action.transfer.as_ref().map(|transfer| &transfer.litres) {
        None => &Term::LITRES,
        Some(Litres::Exactly(litres)) => litres,
        Some(Litres::OneOf(_) | Litres::UpTo(_)) => return false,
    };
    let in_full =
        |(slot, value): &(usize, Term)| (*slot, value.unchecked().replaced(&Term::LITRES, litres));
    in_every_case(model, &Vec::from_iter(action.changes.iter().map(in_full)), &[], MAX_CASES)
}

/// An assumption in a proof by cases: a `min`, `max` or `if`, and the operand that it equals.
type Case<'a> = (&'a Term, &'a Term);

/// Whether `changes` always leave some vessel empty or full, assuming `cases`. If that isn't yet
/// evident, it splits on a `min`, `max` or `if` in the new values, into at most `budget` cases.
fn in_every_case(model: &Model, changes: &[(usize, Term)], cases: &[Case], budget: usize) -> bool {
    let mut open_choice = None;
    for (slot, value) in changes {
        let Some(vessel) = model.vessels.get(*slot) else { continue };
        let mut sum = Sum::default();
        sum.add(value, 1, cases);
        match sum.constant() {
            Some(level) if level == 0 || Some(level) == vessel.capacity.map(i128::from) => {
                return true;
            }
            _ => open_choice = open_choice.or(sum.open_choice()),
        }
    }
    open_choice.is_some_and(|(choice, options)| {
        let share = budget / options.len();
        let with = |option| [cases, &[(choice, option)]].concat();
        share > 0
            && options.iter().all(|option| in_every_case(model, changes, &with(option), share))
    })
}

/// A term as a constant plus multiples of other terms, so that `x - x` cancels.
#[derive(Default)]
struct Sum<'a> {
    /// Overflow wraps, which is harmless: the sum stays correct modulo 2^128, so it is exact
    /// whenever the true value fits in an `i128`.
    constant: i128,
    multiples: BTreeMap<&'a Term, i64>,
}

impl<'a> Sum<'a> {
    fn add(&mut self, term: &'a Term, sign: i64, cases: &[Case<'a>]) {
        if let Some((_, option)) = cases.iter().find(|(choice, _)| *choice == term) {
            return self.add(option, sign, cases);
        }
        match term {
            Term::Const(number) => {
                self.constant = self.constant.wrapping_add(number.wrapping_mul(sign.into()));
            }
            Term::Apply { op: op @ (Op::Add | Op::Sub), operands, .. } => {
                for (place, operand) in operands.iter().enumerate() {
                    self.add(
                        operand,
                        if *op == Op::Sub && place > 0 { -sign } else { sign },
                        cases,
                    );
                }
            }
            _ => *self.multiples.entry(term).or_default() += sign,
        }
    }

    fn rest(&self) -> impl Iterator<Item = &'a Term> {
        self.multiples.iter().filter(|&(_, &times)| times != 0).map(|(&term, _)| term)
    }

    fn constant(&self) -> Option<i128> {
        self.rest().next().is_none().then_some(self.constant)
    }

    fn open_choice(&self) -> Option<(&'a Term, &'a [Term])> {
        self.rest().find_map(|term| match term {
            Term::Apply { op: Op::Min | Op::Max, operands, .. } => Some((term, &operands[..])),
            Term::Apply { op: Op::If, operands, .. } => Some((term, &operands[1..])),
            _ => None,
        })
    }
}
