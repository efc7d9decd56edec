//! Every kind of move, under every restriction.

use super::mixture::mix;
use super::rules::{Culprit, Rules};
use super::slots::Slots;
use super::step::{Assignment, Change, Move, Step};
use crate::rules::model::{JugKinds, JugMove, MAX_MOVES, Style};

impl Rules {
    /// Jugs need none of the tests that rules do, and a thin space of them has millions of layers.
    #[inline(always)]
    pub(super) fn successors<S: Slots>(
        &self,
        maxima: &S,
        state: &S,
        mut visit: impl FnMut(Move, S),
    ) {
        match self.jug_kinds() {
            Some(kinds) => {
                jug_moves(kinds, maxima.as_ref(), state, |made, next| visit(Move::Jug(made), next))
            }
            None => self.take_steps(state, &mut visit),
        }
    }

    #[inline(never)]
    fn take_steps<S: Slots>(&self, state: &S, visit: &mut dyn FnMut(Move, S)) {
        let held = state.as_ref();
        let counter = self.model.counter.map(|counter| (self.model.named_slots(), counter.limit));
        if counter.is_some_and(|(slot, limit)| limit == Some(held[slot])) {
            return;
        }
        let is_first = counter.is_some_and(|(slot, _)| held[slot] == 0);
        let count = counter.map(|(slot, limit)| (slot, limit.map_or(1, |_| held[slot] + 1)));
        let mut spare = MAX_MOVES as u64;
        for step in self.steps.iter().filter(|step| step.may_be_first || !is_first) {
            let mut shift = |from: Option<usize>, to: Option<usize>, litres: u64| {
                if let Some(next) = self.shifted(step, state, from, to, litres) {
                    self.offer((step.action, litres), held, next, count, visit);
                }
            };
            match step.change {
                Change::Jugs(_) => unreachable!("jugs have no other moves"),
                Change::Fill { to, capacity } => shift(None, Some(to), capacity - held[to]),
                Change::Empty { from } => shift(Some(from), None, held[from]),
                Change::Pour { style, from, to, capacity } => {
                    let most = capacity.map_or(held[from], |full| held[from].min(full - held[to]));
                    if style == Style::Any {
                        let Some(left) = spare.checked_sub(most) else {
                            let fault = format_args!("is past the limit of {MAX_MOVES} moves");
                            return self.fail(Culprit::Rule(step.action), &fault, held);
                        };
                        spare = left;
                    }
                    self.amounts(style, held, (from, to), most, |litres| {
                        shift(Some(from), Some(to), litres);
                    });
                }
                Change::Set(ref assignments) => {
                    if let Some(next) = self.assigned(step, assignments, state) {
                        self.offer((step.action, 0), held, next, count, visit);
                    }
                }
            }
        }
    }

    /// Visits `next` unless it is forbidden. `count` is the move counter's slot and new value.
    #[inline(always)]
    fn offer<S: Slots>(
        &self,
        (action, litres): (u32, u64),
        before: &[u64],
        mut next: S,
        count: Option<(usize, u64)>,
        visit: &mut dyn FnMut(Move, S),
    ) {
        if let Some((slot, moves)) = count {
            next.set(slot, moves);
        }
        if let Some(mixture) = &self.model.mixture
            && let Err(fault) = mix(&self.model, mixture, action, before, next.as_mut())
        {
            return self.fail(Culprit::Rule(action), &fault, before);
        }
        let is_clear = |forbid| self.evaluate(forbid, next.as_ref(), 0, Culprit::Forbid) == Some(0);
        if self.forbid.as_ref().is_none_or(is_clear) {
            visit(Move::Rule { action, litres }, next);
        }
    }

    /// Lists the amounts, up to the `most` that can pass, at which a pour may stop.
    #[inline(always)]
    fn amounts(
        &self,
        style: Style,
        held: &[u64],
        (from, to): (usize, usize),
        most: u64,
        mut pour: impl FnMut(u64),
    ) {
        let (source, target) = (held[from], held[to]);
        let litres = match style {
            Style::Plain => most,
            Style::Double => target,
            Style::DoubleUnequal if source != target => target,
            Style::Merge if source == target => source,
            Style::DoubleUnequal | Style::Merge => return,
            Style::All => source,
            Style::Any => return (1..=most).for_each(pour),
            Style::ToMark => {
                let (falls, rises) =
                    (&self.model.vessels[from].marks, &self.model.vessels[to].marks);
                let down = falls.iter().filter_map(|&mark| source.checked_sub(mark));
                let up = rises.iter().filter_map(|&mark| mark.checked_sub(target));
                let is_new = |&litres: &u64| falls.binary_search(&(source - litres)).is_err();
                let fits = |&litres: &u64| litres <= most;
                return down.filter(fits).chain(up.filter(fits).filter(is_new)).for_each(pour);
            }
        };
        if litres <= most {
            pour(litres);
        }
    }

    #[inline(always)]
    fn allows(&self, step: &Step, state: &[u64], litres: u64) -> bool {
        let Some(guard) = &step.guard else { return true };
        self.evaluate(guard, state, litres.into(), Culprit::Rule(step.action)) == Some(1)
    }

    #[inline(always)]
    fn shifted<S: Slots>(
        &self,
        step: &Step,
        state: &S,
        from: Option<usize>,
        to: Option<usize>,
        litres: u64,
    ) -> Option<S> {
        if litres == 0 || !self.allows(step, state.as_ref(), litres) {
            return None;
        }
        let (held, mut next) = (state.as_ref(), state.clone());
        if let Some(from) = from {
            next.set(from, held[from] - litres);
        }
        if let Some(to) = to {
            let Some(sum) = held[to].checked_add(litres) else {
                self.fail(Culprit::Rule(step.action), &"overflows", state.as_ref());
                return None;
            };
            next.set(to, sum);
        }
        Some(next)
    }

    /// The state after a custom rule, if the rule applies and changes something.
    #[inline(always)]
    pub(super) fn assigned<S: Slots>(
        &self,
        step: &Step,
        assignments: &[Assignment],
        state: &S,
    ) -> Option<S> {
        if !self.allows(step, state.as_ref(), 0) {
            return None;
        }
        let culprit = Culprit::Rule(step.action);
        let (mut next, mut is_changed) = (state.clone(), false);
        for &Assignment { slot, ref value, min, max } in assignments {
            let value = self.evaluate(value, state.as_ref(), 0, culprit)?;
            if value < min || value > max {
                self.fail_range(culprit, slot, value, state.as_ref());
                return None;
            }
            let stored = (value - min) as u64;
            is_changed |= stored != state.as_ref()[slot];
            next.set(slot, stored);
        }
        is_changed.then_some(next)
    }

    #[cold]
    fn fail_range(&self, culprit: Culprit, slot: usize, value: i128, state: &[u64]) {
        let (name, min, max) = self.model.declared(slot);
        let [value, min, max] = [value, min, max].map(|it| self.model.unit_of(slot).of_signed(it));
        let fault = format_args!("sets `{name}` to {value}, outside its range of {min} to {max},");
        self.fail(culprit, &fault, state);
    }
}

/// `maxima` can stand in for the capacities: one is only lower where the total is lower still,
/// and then there is no tap, and every pour into that jug empties its source. A slot past the last
/// jug holds nothing and has no room, so it has no moves.
#[inline(always)]
fn jug_moves<S: Slots>(
    kinds: JugKinds,
    maxima: &[u64],
    state: &S,
    mut visit: impl FnMut(JugMove, S),
) {
    let held = state.as_ref();
    let with = |jug: usize, litres: u64| {
        let mut next = state.clone();
        next.set(jug, litres);
        next
    };
    for (from, (&source, &most)) in held.iter().zip(maxima).enumerate() {
        if kinds.fill && source < most {
            visit(JugMove::Fill(from), with(from, most));
        }
        if source == 0 {
            continue;
        }
        if kinds.empty {
            visit(JugMove::Empty(from), with(from, 0));
        }
        for (to, (&target, &most)) in held.iter().zip(maxima).enumerate() {
            let litres = source.min(most - target);
            if kinds.pour && to != from && litres > 0 {
                let mut next = with(from, source - litres);
                next.set(to, target + litres);
                visit(JugMove::Pour(from, to), next);
            }
        }
    }
}
