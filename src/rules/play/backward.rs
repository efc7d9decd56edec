//! The moves in reverse.

use super::formula::Formula;
use super::listing;
use super::rules::Rules;
use super::slots::Slots;
use super::step::{Change, Step};
use crate::puzzle::{Backward, Extent, Question};
use crate::rules::model::{Effect, MAX_MOVES, Model, Style};
use crate::rules::reverse;
use crate::rules::term::{Op, Term};

/// It lists only the predecessors that a start may lead to, since the codec covers no others.
pub(super) struct Undo<'a> {
    rules: &'a Rules,
    /// The built-in moves, and the custom rules that undo the others.
    moves: Vec<(&'a Step, Effect)>,
    reversed: &'a [Step],
    total: Option<u64>,
    /// The goals, if the predecessors lead from them all the way to the starts.
    goals: Option<&'a [Vec<u64>]>,
}

impl<'a> Undo<'a> {
    /// `None` if there is a mixture, a count of moves or a rule that can't be reversed, or if a
    /// state may have too many predecessors: an emptied vessel may have held any amount.
    pub fn new(rules: &'a Rules) -> Option<Self> {
        let model = Some(&rules.model).filter(|it| it.counter.is_none() && it.mixture.is_none())?;
        // Going backward, a check could fail in a state that no start leads to.
        let guards = model.actions.iter().filter_map(|action| action.guard.as_ref());
        if guards.chain(&model.forbid).any(Term::has_checks) {
            return None;
        }
        let (mut moves, mut spare) = (Vec::new(), MAX_MOVES as u64);
        for step in rules.steps.iter().filter(|step| !matches!(step.change, Change::Set(_))) {
            for effect in model.actions[step.action as usize].effect.parts(model.vessels.len()) {
                let (from, to) = effect.ends()?;
                let most = from.into_iter().chain(to).map(|vessel| rules.maxima[vessel]).min()?;
                spare = spare.checked_sub(most.max(1))?;
                moves.push((step, effect));
            }
        }
        let reversed = rules.reversed.get_or_init(|| {
            // What leads to the rim may lie off it.
            let actions =
                reverse::actions(model).filter(|it| it.is_empty() || !rules.stays_on_rim)?;
            Some(actions.iter().map(|action| Step::new(model, action, 0, &rules.maxima)).collect())
        });
        let (reversed, total) = (reversed.as_deref()?, model.greatest_total());
        let undo = Self { rules, moves, reversed, total, goals: None };
        Some(Self { goals: rules.goals.get_or_init(|| undo.list_goals()).as_deref(), ..undo })
    }

    fn list_goals(&self) -> Option<Vec<Vec<u64>>> {
        let model = &self.rules.model;
        let is_plain =
            matches!(model.question, Question::Cheapest | Question::AnyPath | Question::Solvable);
        let goal = model.goal.as_ref().filter(|_| is_plain)?;
        match only_goal(model, goal) {
            Some(goal) => (self.covers(&goal) && self.covers(&model.start)).then(|| vec![goal]),
            None if model.starts.is_some() => listing::goals(self.rules, goal),
            None => None,
        }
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
        self.goals.into_iter().flatten().map(|goal| S::padded(goal))
    }

    /// A condition that meets a fault bars the move, since the state may never be reached.
    fn predecessors(&self, state: &S, mut visit: impl FnMut(S)) {
        let held = state.as_ref();
        let is_clear = |forbid: &Formula| matches!(forbid.evaluate(held, 0), Ok(0));
        if !self.rules.forbid.as_ref().is_none_or(is_clear) {
            return;
        }
        for step in self.reversed {
            if let Change::Set(assignments) = &step.change {
                self.rules.assigned(step, assignments, state).into_iter().for_each(&mut visit);
            }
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
        match (self.goals, &self.rules.model.starts) {
            (None, _) => Extent::MovesOnly,
            (Some(_), None) => Extent::ToStart,
            (Some(_), Some(_)) => Extent::AllStarts,
        }
    }
}

/// The goal, if it names one value for each slot.
fn only_goal(model: &Model, goal: &Term) -> Option<Vec<u64>> {
    let mut held = vec![None; model.named_slots()];
    for condition in goal.conjuncts() {
        let Term::Apply { op: Op::Eq, operands, .. } = condition else { return None };
        let (slot, value) = reverse::solved(&operands[0], operands[1].clone(), &|_| true)?;
        let Term::Const(value) = value else { return None };
        if held[slot].replace(u64::try_from(value).ok()?).is_some() {
            return None;
        }
    }
    held.into_iter().collect()
}
