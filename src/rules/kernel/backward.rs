//! The moves in reverse. It mirrors `play/backward.rs`.
//!
//! A built-in move may have shifted any amount up to some most. Those predecessors' codes are evenly
//! spaced, so a lane hands them on as one run.

use std::borrow::Cow;

use super::builder::Builder;
use super::codes::Parents;
use super::moves::{Output, compile_actions};
use super::program::{Operation, Program};
use super::source::Source;
use super::terms::Inputs;
use super::value::Value;
use crate::rules::reverse;
use crate::rules::term::{Op, Term};

/// `None` where a guard, a `forbid` or a symmetry would break up the runs.
pub(super) fn compile(source: Source) -> Option<Program> {
    let model = source.model;
    if model.jugs.is_none() && model.actions.iter().all(|action| action.transfer.is_none()) {
        let mut undoing = reverse::actions(model)?.into_iter().map(Cow::Owned);
        return compile_actions(source, Output::Successors, &mut undoing, None);
    }
    if model.forbid.is_some() || model.counter.is_some() || !source.twins.is_empty() {
        return None;
    }
    let (mut builder, codes) = Builder::new(source.max_code);
    let after = Parents::decode(&mut builder, codes, source.patches, model);
    let mut undo = Undoer { builder, after, source, maxima: model.maxima() };
    let total = model.greatest_total();
    for action in model.all_actions() {
        let transfer = action.transfer.as_ref().filter(|transfer| !transfer.is_restricted)?;
        let amounts = model.undone_amounts(transfer, &undo.maxima, total)?;
        let [when, least, most] =
            [&amounts.when, &amounts.least, &amounts.most].map(|term| undo.term(term));
        let most = most.clone().within(0, most.high.max(0));
        undo.emit((amounts.from, amounts.to), &when, &least, &most);
        if undo.builder.has_given_up() {
            return None;
        }
    }
    undo.builder.finish()
}

struct Undoer<'a> {
    builder: Builder,
    after: Parents<'a>,
    source: Source<'a>,
    maxima: Vec<u64>,
}

impl Undoer<'_> {
    fn is_at(&mut self, amount: &Value, levels: impl IntoIterator<Item = u64>) -> Value {
        let mut is_at = Value::constant(0);
        for level in levels {
            let is_equal = self.builder.binary(Op::Eq, amount, &Value::constant(level));
            is_at = self.builder.binary(Op::Max, &is_at, &is_equal);
        }
        is_at
    }

    fn term(&mut self, term: &Term) -> Value {
        let inputs = Inputs { slots: &self.after.slots, litres: &Value::constant(0) };
        self.builder.term(term, inputs, &Value::constant(1))
    }

    /// The code of the state before `litres` were moved, and whether that state is covered.
    fn before(&mut self, (from, to): (Option<usize>, Option<usize>), litres: &Value) -> [Value; 2] {
        let mut slots = self.after.slots.clone();
        for (vessel, sign) in [(from, 1), (to, -1)] {
            if let Some(vessel) = vessel {
                slots[vessel] =
                    slots[vessel].plus_times(litres, sign).within(0, self.maxima[vessel]);
            }
        }
        let mut is_covered = Value::constant(!self.source.stays_on_rim);
        for (slot, vessel) in self.source.model.vessels.iter().enumerate() {
            if self.maxima[slot] > 0 {
                let is_on_rim = self.is_at(&slots[slot], [0].into_iter().chain(vessel.capacity));
                is_covered = self.builder.binary(Op::Max, &is_covered, &is_on_rim);
            }
        }
        [self.after.encode(&mut self.builder, &slots, None), is_covered]
    }

    /// Hands on the states before a move of each amount from `least` to `most`.
    ///
    /// The largest amount is handed on by itself. It may leave one of the two vessels empty or
    /// full, and such a state's code lies in another block than those of the run.
    fn emit(
        &mut self,
        ends: (Option<usize>, Option<usize>),
        is_possible: &Value,
        least: &Value,
        most: &Value,
    ) {
        let is_change = self.builder.binary(Op::Gt, most, &Value::constant(0));
        let is_possible = self.builder.and(is_possible, &is_change);
        let [last, is_covered] = self.before(ends, most);
        let mask = self.builder.and(&is_possible, &is_covered);
        let operands = [&last, &mask].map(|value| self.builder.wrapped(value));
        self.builder.write(Operation::Emit { is_masked: true }, &operands);

        let [first, is_covered] = self.before(ends, least);
        let [second, _] = self.before(ends, &least.plus(&Value::constant(1)));
        let mask = self.builder.and(&is_possible, &is_covered);
        let length = self.builder.binary(Op::Mul, &mask, &most.minus(least));
        if length.high > 0 {
            let run = [&first, &second.minus(&first), &length].map(|it| self.builder.wrapped(it));
            self.builder.write(Operation::EmitRun, &run);
        }
    }
}
