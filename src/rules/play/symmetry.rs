//! Finding the vessels that the rules can't tell apart.
//!
//! Two vessels are twins if swapping their names turns the expanded rules into themselves. Swaps
//! with one member of a group generate all its permutations, so only those are tried.

use crate::rules::model::{Effect, Model};
use crate::rules::term::Term;

/// The terms to compare before giving up. A symmetry that is missed only costs time.
const EFFORT: usize = 2_000_000;

/// All that decides how a puzzle plays, in a form that doesn't depend on the order of its rules.
#[derive(PartialEq)]
struct Shape {
    conditions: [Option<Term>; 2],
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
        let term = |term: &Term| term.renamed(&swap, maxima);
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
            conditions: [&model.goal, &model.forbid].map(|condition| condition.as_ref().map(term)),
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

/// The groups of two or more twins.
pub(super) fn twins(model: &Model, maxima: &[u64]) -> Vec<Vec<usize>> {
    let mut original = None;
    let mut effort = 0;
    let mut are_twins = |a: usize, b: usize| {
        let (first, second) = (&model.vessels[a], &model.vessels[b]);
        if first.capacity != second.capacity || first.marks != second.marks || effort > EFFORT {
            return false;
        }
        let original = original.get_or_insert_with(|| Shape::of(model, maxima, (0, 0)));
        effort += original.size();
        *original == Shape::of(model, maxima, (a, b))
    };
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for vessel in 0..model.vessels.len() {
        match groups.iter_mut().find(|group| are_twins(group[0], vessel)) {
            Some(group) => group.push(vessel),
            None => groups.push(vec![vessel]),
        }
    }
    groups.retain(|group| group.len() > 1);
    groups
}
