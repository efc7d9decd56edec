//! Compiles the program that lists predecessors. It mirrors `play/backward.rs`.
//!
//! A built-in move may have shifted any amount up to some maximum. The codes of those predecessors
//! are evenly spaced, so each lane emits them as one *run*: a first code, a stride and a length.

use std::borrow::Cow;

use super::affine::Affine;
use super::builder::Builder;
use super::coded_model::CodedModel;
use super::codes::Parents;
use super::moves::{Output, compile_actions};
use super::program::{Operation, Program};
use super::terms::Inputs;
use crate::rules::reverse;
use crate::rules::term::{Op, Term};

/// `None` if the moves can't be reversed on columns. A model with built-in moves must have no
/// custom rule and no count of moves, and no `when`, `forbid` or symmetry, which break up the runs.
pub(super) fn compile(coded: CodedModel) -> Option<Program> {
    let model = coded.model;
    if model.jugs.is_none() && model.actions.iter().all(|action| action.transfer.is_none()) {
        let mut undoing = reverse::actions(model)?.into_iter().map(Cow::Owned);
        return compile_actions(coded, Output::Successors, &mut undoing, None);
    }
    if model.forbid.is_some() || model.counter.is_some() || !coded.symmetric_slots.is_empty() {
        return None;
    }
    let (mut builder, codes) = Builder::new(coded.max_code);
    let after = Parents::decode(&mut builder, codes, coded.blocks, model);
    let mut undo = Undoer { builder, after, coded, maxima: model.maxima() };
    let total = model.greatest_total();
    for action in model.all_actions() {
        let amounts =
            model.undone_amounts(&action, &undo.maxima, total).filter(|it| it.filter.is_none())?;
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
    coded: CodedModel<'a>,
    maxima: Vec<u64>,
}

impl Undoer<'_> {
    fn is_at(&mut self, amount: &Affine, levels: impl IntoIterator<Item = u64>) -> Affine {
        let mut is_at = Affine::constant(0);
        for level in levels {
            let is_equal = self.builder.binary(Op::Eq, amount, &Affine::constant(level));
            is_at = self.builder.binary(Op::Max, &is_at, &is_equal);
        }
        is_at
    }

    fn term(&mut self, term: &Term) -> Affine {
        let inputs = Inputs { slots: &self.after.slots, litres: &Affine::constant(0) };
        self.builder.term(term, inputs, &Affine::constant(1))
    }

    /// The code of the state before `litres` were moved, and a mask of the lanes where the codec
    /// covers that state.
    fn before(
        &mut self,
        (from, to): (Option<usize>, Option<usize>),
        litres: &Affine,
    ) -> [Affine; 2] {
        let mut slots = self.after.slots.clone();
        for (vessel, sign) in [(from, 1), (to, -1)] {
            if let Some(vessel) = vessel {
                slots[vessel] =
                    slots[vessel].plus_times(litres, sign).within(0, self.maxima[vessel]);
            }
        }
        let mut is_covered = Affine::constant(!self.coded.stays_on_rim);
        for (slot, vessel) in self.coded.model.vessels.iter().enumerate() {
            if self.maxima[slot] > 0 {
                let is_on_rim = self.is_at(&slots[slot], [0].into_iter().chain(vessel.capacity));
                is_covered = self.builder.binary(Op::Max, &is_covered, &is_on_rim);
            }
        }
        [self.after.encode(&mut self.builder, &slots, None), is_covered]
    }

    /// Emits the states before a move of each amount from `least` to `most`.
    ///
    /// The state for `most` is emitted separately. One of the two vessels may be empty or full in
    /// it, which puts its code in a different `CodeBlock` from the codes of the run.
    fn emit(
        &mut self,
        ends: (Option<usize>, Option<usize>),
        is_possible: &Affine,
        least: &Affine,
        most: &Affine,
    ) {
        let is_change = self.builder.binary(Op::Gt, most, &Affine::constant(0));
        let is_possible = self.builder.and(is_possible, &is_change);
        let [last, is_covered] = self.before(ends, most);
        let mask = self.builder.and(&is_possible, &is_covered);
        let operands = [&last, &mask].map(|value| self.builder.wrapped(value));
        self.builder.write(Operation::Emit { is_masked: true }, &operands);

        let [first, is_covered] = self.before(ends, least);
        let [second, _] = self.before(ends, &least.plus(&Affine::constant(1)));
        let mask = self.builder.and(&is_possible, &is_covered);
        let length = self.builder.binary(Op::Mul, &mask, &most.minus(least));
        if length.high > 0 {
            let run = [&first, &second.minus(&first), &length].map(|it| self.builder.wrapped(it));
            self.builder.write(Operation::EmitRun, &run);
        }
    }
}
