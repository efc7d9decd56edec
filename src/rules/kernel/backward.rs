//! The moves in reverse. It mirrors `play/backward.rs`.
//!
//! A built-in move may have shifted any amount up to some most. Those predecessors' codes are evenly
//! spaced, so a lane hands them on as one run.

use super::builder::Builder;
use super::codes::Parents;
use super::moves::{Output, compile_actions};
use super::program::{Operation, Program};
use super::source::Source;
use super::value::Value;
use crate::rules::model::{Effect, Style};
use crate::rules::reverse;
use crate::rules::term::Op;

/// `None` where a guard, a `forbid` or a symmetry would break up the runs.
pub(super) fn compile(source: Source) -> Option<Program> {
    let model = source.model;
    if model.actions.iter().all(|action| matches!(action.effect, Effect::Set(_))) {
        return compile_actions(source, Output::Successors, &reverse::actions(model)?, None);
    }
    let has_guard = model.actions.iter().any(|action| action.guard.is_some());
    if has_guard || model.forbid.is_some() || model.counter.is_some() || !source.twins.is_empty() {
        return None;
    }
    let (mut builder, codes) = Builder::new(source.max_code);
    let after = Parents::decode(&mut builder, codes, source.patches, model);
    let mut undo = Undo { builder, after, source, maxima: model.maxima() };
    for effect in model.actions.iter().flat_map(|action| action.effect.parts(model.vessels.len())) {
        let ends = effect.ends().filter(|_| !undo.builder.has_given_up())?;
        let (is_possible, least, most) = undo.amounts(&effect)?;
        undo.emit(ends, &is_possible, &least, &most);
    }
    undo.builder.finish()
}

struct Undo<'a> {
    builder: Builder,
    after: Parents<'a>,
    source: Source<'a>,
    maxima: Vec<u64>,
}

impl Undo<'_> {
    fn is_at(&mut self, amount: &Value, levels: impl IntoIterator<Item = u64>) -> Value {
        let mut is_at = Value::constant(0);
        for level in levels {
            let is_equal = self.builder.binary(Op::Eq, amount, &Value::constant(level));
            is_at = self.builder.binary(Op::Max, &is_at, &is_equal);
        }
        is_at
    }

    /// Where `effect` may just have been made, and the least and the most litres that it moved.
    fn amounts(&mut self, effect: &Effect) -> Option<(Value, Value, Value)> {
        let (model, held, one) = (self.source.model, self.after.slots.clone(), Value::constant(1));
        let (style, from, to) = match *effect {
            Effect::Fill(to) => {
                let full = self.maxima[to];
                return Some((self.is_at(&held[to], [full]), one, Value::constant(full)));
            }
            Effect::Empty(from) => {
                let mut most = Value::constant(self.maxima[from]);
                if let Some(total) = model.greatest_total() {
                    let vessels = held[..model.vessels.len()].iter();
                    let drained = vessels.fold(Value::constant(total), |rest, it| rest.minus(it));
                    most = self.builder.binary(Op::Min, &drained.within(0, total), &most);
                }
                return Some((self.is_at(&held[from], [0]), one, most));
            }
            Effect::Pour { style, from, to } => (style, from, to),
            Effect::Set(_) | Effect::Jugs(_) => return None,
        };
        let (source, target) = (&held[from], &held[to]);
        let room = Value::constant(self.maxima[from]).minus(source);
        let most = self.builder.binary(Op::Min, target, &room);
        let is_stop = match style {
            Style::Plain => {
                [self.is_at(source, [0]), self.is_at(target, model.vessels[to].capacity)]
            }
            Style::ToMark => {
                [from, to].map(|end| self.is_at(&held[end], model.vessels[end].marks.clone()))
            }
            Style::All | Style::Merge => [self.is_at(source, [0]), Value::constant(0)],
            Style::DoubleUnequal => [one.minus(&self.is_at(source, [0])), Value::constant(0)],
            Style::Any | Style::Double => [one.clone(), one.clone()],
        };
        let is_stop = self.builder.binary(Op::Max, &is_stop[0], &is_stop[1]);
        if !style.doubles() {
            return Some((is_stop, one, most));
        }
        let half = self.builder.binary(Op::Div, target, &Value::constant(2));
        let is_even = self.builder.binary(Op::Eq, target, &half.plus(&half));
        let fits = self.builder.binary(Op::Le, &half, &most);
        let is_possible = self.builder.and(&is_stop, &is_even);
        Some((self.builder.and(&is_possible, &fits), half.clone(), half))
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

    /// The most may put an end of the move on the rim, and so in another patch: it goes apart.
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
