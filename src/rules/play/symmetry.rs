//! Finding the vessels, and the variables of a list, that the rules can't tell apart.
//!
//! Two vessels are twins if swapping their names turns the expanded rules into themselves. Swaps
//! with one member of a group generate all its permutations, so only those are tried.

use crate::rules::model::{Effect, Listed, Model};
use crate::rules::term::Term;

/// The terms to compare before giving up. A symmetry that is missed only costs time.
const EFFORT: usize = 2_000_000;

/// All that decides how a puzzle plays, in a form that doesn't depend on the order of its rules.
#[derive(PartialEq)]
struct Shape {
    conditions: [Option<Term>; 4],
    values: Vec<Term>,
    actions: Vec<(Effect, Option<Term>, Term, bool)>,
}

impl Shape {
    fn of(model: &Model, maxima: &[u64], (a, b): (usize, usize)) -> Self {
        let swap = |slot: usize| match slot {
            _ if slot == a => b,
            _ if slot == b => a,
            _ => slot,
        };
        let term = |term: &Term| term.unchecked().renamed(&swap, maxima);
        let actions = model.actions.iter().map(|action| {
            let effect = match action.effect {
                Effect::Jugs(kinds) => Effect::Jugs(kinds),
                Effect::Fill(to) => Effect::Fill(swap(to)),
                Effect::Empty(from) => Effect::Empty(swap(from)),
                Effect::Pour { style, from, to } => {
                    Effect::Pour { style, from: swap(from), to: swap(to) }
                }
                Effect::Set(ref changes) => Effect::Set(sorted(
                    changes.iter().map(|(slot, value)| (swap(*slot), term(value))),
                )),
            };
            (effect, action.guard.as_ref().map(term), term(&action.cost), action.may_be_first)
        });
        Self {
            conditions: [&model.goal, &model.forbid, &model.starts, &model.heuristic]
                .map(|condition| condition.as_ref().map(term)),
            values: sorted(model.values.iter().map(term)),
            actions: sorted(actions),
        }
    }

    fn size(&self) -> usize {
        let in_actions = self.actions.iter().flat_map(|(effect, guard, cost, _)| {
            let changes = if let Effect::Set(changes) = effect { &changes[..] } else { &[] };
            changes.iter().map(|(_, value)| value).chain(guard).chain([cost])
        });
        let terms = self.conditions.iter().flatten().chain(&self.values).chain(in_actions);
        terms.map(Term::size).sum()
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
}

/// Whether two slots are declared alike: as vessels, or as variables of one list.
fn are_alike(model: &Model, a: usize, b: usize) -> bool {
    if let (Some(a), Some(b)) = (model.vessels.get(a), model.vessels.get(b)) {
        return a.capacity == b.capacity && a.marks == b.marks;
    }
    let [(_, min, max), (_, least, most)] = [a, b].map(|slot| model.declared(slot));
    let is_one_list = Listed::find(&model.lists, a).is_some_and(|(it, _)| it.slots().contains(&b));
    is_one_list && (min, max) == (least, most)
}

/// The groups of two or more twins.
pub(super) fn twins(model: &Model, maxima: &[u64]) -> Vec<Vec<usize>> {
    let mut original = None;
    let mut effort = 0;
    let mut are_twins = |a: usize, b: usize| {
        if !are_alike(model, a, b) || effort > EFFORT {
            return false;
        }
        let original = original.get_or_insert_with(|| Shape::of(model, maxima, (0, 0)));
        effort += original.size();
        *original == Shape::of(model, maxima, (a, b))
    };
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for slot in (0..model.named_slots()).filter(|_| model.mixture.is_none()) {
        match groups.iter_mut().find(|group| are_twins(group[0], slot)) {
            Some(group) => group.push(slot),
            None => groups.push(vec![slot]),
        }
    }
    groups.retain(|group| group.len() > 1);
    groups
}
