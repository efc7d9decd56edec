//! The built-in moves in reverse.

use super::formula::Formula;
use super::rules::Rules;
use super::slots::Slots;
use super::step::Step;
use crate::puzzle::{Backward, Extent, Question};
use crate::rules::model::{Effect, MAX_MOVES, Model, Style};
use crate::rules::term::{Op, Term};

/// It lists only the predecessors that the start may lead to, since the codec covers no others.
pub(super) struct Undo<'a> {
    rules: &'a Rules,
    moves: Vec<(&'a Step, Effect)>,
    total: Option<u64>,
    /// The one goal, if the predecessors lead from it all the way to the start.
    goal: Option<Vec<u64>>,
}

impl<'a> Undo<'a> {
    /// `None` if there is a custom rule or a count of moves, or a state may have too many
    /// predecessors: a vessel that has been emptied may have held any amount.
    pub fn new(rules: &'a Rules) -> Option<Self> {
        let model = &rules.model;
        let (mut moves, mut spare) = (Vec::new(), MAX_MOVES as u64);
        for step in &rules.steps {
            for effect in model.actions[step.action as usize].effect.parts(model.vessels.len()) {
                let (from, to) = effect.ends()?;
                let most = from.into_iter().chain(to).map(|vessel| rules.maxima[vessel]).min()?;
                spare = spare.checked_sub(most.max(1))?;
                moves.push((step, effect));
            }
        }
        let mut undo = Self { rules, moves, total: model.greatest_total(), goal: None };
        undo.goal = only_goal(model).filter(|goal| undo.covers(goal) && undo.covers(&model.start));
        model.counter.is_none().then_some(undo)
    }

    fn covers(&self, state: &[u64]) -> bool {
        let Rules { model, maxima, .. } = self.rules;
        let sum: u128 = state[..model.vessels.len()].iter().map(|&held| u128::from(held)).sum();
        state.iter().zip(maxima).all(|(held, most)| held <= most)
            && self.total.is_none_or(|total| sum <= total.into())
            && model.fixed_total().is_none_or(|total| sum == total.into())
            && self.has_rim(state)
    }

    fn has_rim(&self, state: &[u64]) -> bool {
        let Rules { model, maxima, stays_on_rim, .. } = self.rules;
        let mut vessels = model.vessels.iter().zip(maxima).zip(state);
        !stays_on_rim
            || vessels.any(|((vessel, &most), &held)| {
                most > 0 && (held == 0 || Some(held) == vessel.capacity)
            })
    }

    /// The least and the most litres that `effect` may just have moved.
    fn amounts(&self, effect: &Effect, held: &[u64]) -> Option<(u64, u64)> {
        let Rules { model, maxima, .. } = self.rules;
        let (style, from, to) = match *effect {
            Effect::Fill(to) => return (held[to] == maxima[to]).then_some((1, held[to])),
            Effect::Empty(from) => {
                let drained = |total: u64| total - held[..model.vessels.len()].iter().sum::<u64>();
                let most = maxima[from].min(self.total.map_or(u64::MAX, drained));
                return (held[from] == 0).then_some((1, most));
            }
            Effect::Pour { style, from, to } => (style, from, to),
            Effect::Set(_) | Effect::Jugs(_) => return None,
        };
        let (source, target) = (held[from], held[to]);
        let most = target.min(maxima[from] - source);
        let is_marked = |vessel: usize| model.vessels[vessel].marks.contains(&held[vessel]);
        let is_stop = match style {
            Style::Plain => source == 0 || Some(target) == model.vessels[to].capacity,
            Style::All | Style::Merge => source == 0,
            Style::DoubleUnequal => source != 0,
            Style::ToMark => is_marked(from) || is_marked(to),
            Style::Any | Style::Double => true,
        };
        if !style.doubles() {
            return is_stop.then_some((1, most));
        }
        let half = target / 2;
        (is_stop && target.is_multiple_of(2)).then_some((half.max(1), half.min(most)))
    }
}

impl<S: Slots> Backward<S> for Undo<'_> {
    fn goals(&self) -> impl Iterator<Item = S> {
        self.goal.as_deref().map(S::padded).into_iter()
    }

    /// A condition that meets a fault bars the move, since the state may never be reached.
    fn predecessors(&self, state: &S, mut visit: impl FnMut(S)) {
        let held = state.as_ref();
        let is_clear = |forbid: &Formula| matches!(forbid.evaluate(held, 0), Ok(0));
        if !self.rules.forbid.as_ref().is_none_or(is_clear) {
            return;
        }
        for (step, effect) in &self.moves {
            let Some(((least, most), (from, to))) = self.amounts(effect, held).zip(effect.ends())
            else {
                continue;
            };
            let undone = |litres: u64| {
                let mut before = state.clone();
                from.into_iter().for_each(|from| before.set(from, held[from] + litres));
                to.into_iter().for_each(|to| before.set(to, held[to] - litres));
                before
            };
            // Short of the most, neither end of the move is on the rim, so all amounts fare alike.
            let skips = least < most && !self.has_rim(undone(least).as_ref());
            for litres in if skips { most } else { least }..=most {
                let before = undone(litres);
                let is_allowed = step.guard.as_ref().is_none_or(|guard| {
                    matches!(guard.evaluate(before.as_ref(), litres.into()), Ok(1))
                });
                if is_allowed && (litres < most || self.has_rim(before.as_ref())) {
                    visit(before);
                }
            }
        }
    }

    fn extent(&self) -> Extent {
        if self.goal.is_some() { Extent::ToStart } else { Extent::MovesOnly }
    }
}

/// The goal, if it names one amount for each vessel and there is nothing else to a state.
fn only_goal(model: &Model) -> Option<Vec<u64>> {
    fn pin(term: &Term, amounts: &mut [Option<u64>]) -> Option<()> {
        let Term::Apply { op, operands, .. } = term else { return None };
        match (op, &operands[..]) {
            (Op::And, _) => operands.iter().try_for_each(|operand| pin(operand, amounts)),
            (Op::Eq, &[Term::Slot(slot), Term::Const(amount)]) => {
                let earlier = amounts.get_mut(slot)?.replace(amount.try_into().ok()?);
                earlier.is_none().then_some(())
            }
            _ => None,
        }
    }
    let is_plain =
        matches!(model.question, Question::Cheapest | Question::AnyPath | Question::Solvable);
    let goal = model.goal.as_ref().filter(|_| is_plain && model.variables.is_empty())?;
    let mut amounts = vec![None; model.vessels.len()];
    pin(goal, &mut amounts)?;
    amounts.into_iter().collect()
}
