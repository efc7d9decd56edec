//! The moves from one state.

use smallvec::SmallVec;

use super::compiled::{Amounts, Assignment, CompiledAction, RuleMove};
use super::jugs::jug_moves;
use super::mixture::mix;
use super::rules::{Culprit, Rules};
use super::slots::SlotArray;
use crate::rules::action::MAX_MOVES;

impl Rules {
    #[inline(always)]
    pub(super) fn successors<S: SlotArray>(
        &self,
        maxima: &S,
        state: &S,
        mut visit: impl FnMut(RuleMove, S),
    ) {
        match self.model.jugs {
            Some(jugs) => jug_moves(jugs, maxima.as_ref(), state, |made, next| {
                visit(RuleMove::Jug(made), next)
            }),
            None => self.try_actions(state, &mut visit),
        }
    }

    #[inline(never)]
    fn try_actions<S: SlotArray>(&self, state: &S, visit: &mut dyn FnMut(RuleMove, S)) {
        let held = state.as_ref();
        let moves_made = self.model.counter.map(|_| held[self.model.named_slots()]);
        if self.model.counter.is_some_and(|counter| counter.limit == moves_made) {
            return;
        }
        let mut spare_moves = MAX_MOVES as i128;
        for action in self.actions.iter().filter(|it| it.may_be_first || moves_made != Some(0)) {
            let culprit = Culprit::Rule(action.number);
            let amount = |formula| self.evaluate(formula, held, 0, culprit).unwrap_or(0);
            match &action.litres {
                None => self.make_move(action, state, 0, visit),
                Some(Amounts::Exactly(formula)) => {
                    self.transfer(action, state, amount(formula), visit)
                }
                Some(Amounts::OneOf(formulas)) => {
                    let amounts: SmallVec<[i128; 8]> = formulas.iter().map(amount).collect();
                    for (place, litres) in amounts.iter().enumerate() {
                        if !amounts[..place].contains(litres) {
                            self.transfer(action, state, *litres, visit);
                        }
                    }
                }
                Some(Amounts::UpTo(formula)) => {
                    let most = amount(formula).max(0);
                    spare_moves -= most;
                    if spare_moves < 0 {
                        let fault = format_args!("is past the limit of {MAX_MOVES} moves");
                        return self.fail(culprit, &fault, held);
                    }
                    (1..=most).for_each(|litres| self.transfer(action, state, litres, visit));
                }
            }
        }
    }

    #[inline(always)]
    fn transfer<S: SlotArray>(
        &self,
        action: &CompiledAction,
        state: &S,
        litres: i128,
        visit: &mut dyn FnMut(RuleMove, S),
    ) {
        if let Ok(litres @ 1..) = u64::try_from(litres) {
            self.make_move(action, state, litres, visit);
        }
    }

    /// Visits the state after `action`, unless the action doesn't apply or that state is forbidden.
    #[inline(always)]
    fn make_move<S: SlotArray>(
        &self,
        action: &CompiledAction,
        state: &S,
        litres: u64,
        visit: &mut dyn FnMut(RuleMove, S),
    ) {
        let Some(mut next) = self.assigned(action, state, litres) else { return };
        let before = state.as_ref();
        if let Some(counter) = self.model.counter {
            let slot = self.model.named_slots();
            next.set(slot, counter.limit.map_or(1, |_| before[slot] + 1));
        }
        if let Some(mixture) = &self.model.mixture
            && let Err(fault) = mix(&self.model, mixture, action.number, before, next.as_mut())
        {
            return self.fail(Culprit::Rule(action.number), &fault, before);
        }
        let is_clear = |forbid| self.evaluate(forbid, next.as_ref(), 0, Culprit::Forbid) == Some(0);
        if self.forbid.as_ref().is_none_or(is_clear) {
            visit(RuleMove::Action { action: action.number, litres }, next);
        }
    }

    /// The state after the action's assignments, if its guard holds and they change something.
    #[inline(always)]
    pub(super) fn assigned<S: SlotArray>(
        &self,
        action: &CompiledAction,
        state: &S,
        litres: u64,
    ) -> Option<S> {
        let (held, culprit) = (state.as_ref(), Culprit::Rule(action.number));
        if let Some(guard) = &action.guard
            && self.evaluate(guard, held, litres.into(), culprit)? == 0
        {
            return None;
        }
        let (mut next, mut is_changed) = (state.clone(), false);
        for &Assignment { slot, ref value, min, max } in &action.assignments {
            let value = self.evaluate(value, held, litres.into(), culprit)?;
            if value < min || value > max {
                self.fail_range(action, slot, value, held);
                return None;
            }
            let stored = (value - min) as u64;
            is_changed |= stored != held[slot];
            next.set(slot, stored);
        }
        is_changed.then_some(next)
    }

    #[cold]
    fn fail_range(&self, action: &CompiledAction, slot: usize, value: i128, state: &[u64]) {
        let culprit = Culprit::Rule(action.number);
        if action.litres.is_some() && value > u64::MAX.into() {
            return self.fail(culprit, &"overflows", state);
        }
        let (name, min, max) = self.model.declared(slot);
        let [value, min, max] = [value, min, max].map(|it| self.model.unit_of(slot).of_signed(it));
        let fault = format_args!("sets `{name}` to {value}, outside its range of {min} to {max},");
        self.fail(culprit, &fault, state);
    }
}
