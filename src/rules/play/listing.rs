//! Listing the states that meet a condition, without trying every one.

use super::rules::Rules;
use super::slots::SlotArray;
use crate::puzzle::Starts;
use crate::rules::term::{Op, Term};

/// Listing the goals is abandoned after evaluating `EFFORT` terms, or once the goals found take
/// more than `MOST_SLOTS` slots in all.
const EFFORT: usize = 1 << 24;
const MOST_SLOTS: usize = 1 << 20;

/// The states within `maxima` that may meet `condition`. The iterator yields `None` for each step
/// that finds no state, so that the caller can stop a long search.
///
/// It bisects the slots' ranges, and drops any part in which interval arithmetic shows `condition`
/// to be false.
fn candidates<'a>(
    condition: &'a Term,
    maxima: &[u64],
) -> impl Iterator<Item = Option<Vec<u64>>> + use<'a> {
    let conditions = condition.conjuncts();
    let mut boxes: Vec<Vec<(u64, u64)>> = vec![maxima.iter().map(|&most| (0, most)).collect()];
    std::iter::from_fn(move || {
        let mut ranges = boxes.pop()?;
        let is_false = |it: &&Term| it.bounds_in(&|slot| Some(ranges[slot])) == Some((0, 0));
        if conditions.iter().any(is_false) {
            return Some(None);
        }
        let Some(slot) = ranges.iter().position(|(least, most)| least < most) else {
            return Some(Some(ranges.into_iter().map(|(only, _)| only).collect()));
        };
        let (middle, mut upper) = (ranges[slot].0.midpoint(ranges[slot].1), ranges.clone());
        (ranges[slot].1, upper[slot].0) = (middle, middle + 1);
        boxes.extend([upper, ranges]);
        Some(None)
    })
}

/// The goal states that the slots' maxima and the total amount allow. `None` if they are too many
/// or take too long to find, or if the goal faults.
pub(super) fn goals(rules: &Rules, goal: &Term) -> Option<Vec<Vec<u64>>> {
    let (model, mut goals) = (&rules.model, Vec::new());
    let op = if model.fixed_total().is_some() { Op::Eq } else { Op::Le };
    let fits = |total: u64| Term::total(model.vessels.len()).then(op, Term::Const(total.into()));
    let condition = model.greatest_total().map_or(Term::TRUE, fits).then(Op::And, goal.clone());
    let mut steps = candidates(&condition, &rules.maxima);
    for state in steps.by_ref().take(EFFORT / (condition.size() + rules.maxima.len())).flatten() {
        if condition.evaluate(&|slot| state[slot].into()).ok()? == 1 {
            goals.push(state);
        }
        if goals.len() * rules.maxima.len() > MOST_SLOTS {
            return None;
        }
    }
    steps.next().is_none().then_some(goals)
}

impl<S: SlotArray> Starts<S> for Rules {
    fn contains(&self, state: &S) -> bool {
        self.is_start(state.as_ref())
    }

    fn all(&self) -> Box<dyn Iterator<Item = Option<S>> + '_> {
        let maxima = self.model.start_maxima();
        let steps = self.model.starts.iter().flat_map(move |starts| candidates(starts, &maxima));
        Box::new(steps.map(|step| step.filter(|it| self.is_start(it)).map(|it| S::padded(&it))))
    }
}
