//! Legal inputs of four kinds. They depend on the problem and the seed alone.

use std::collections::{HashMap, HashSet};
use std::iter;

use super::format::{Case, Format, Input};
use super::{Dice, Problem};
use crate::search::Search;

/// How much one more value adds to an input's [`size`].
const VALUE_WEIGHT: u128 = 3;

/// After this many illegal draws in a row, there is taken to be no legal one.
const MAX_DRAWS: usize = 10_000;

/// A kind of input is used up when it repeats itself this often in a row.
pub(crate) const MAX_REPEATS: usize = 1000;

/// Only so many of a case's first values are combined at their limits in every way.
const COMBINED_VALUES: usize = 5;

/// A single small or boundary input is picked from the first so many.
const PICKED_FROM: usize = 300;

/// Each mid-sized case is the best of this many.
const CANDIDATES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Kind {
    /// From the smallest input up
    Small,
    /// Values at the judge's limits
    Boundary,
    /// Built to break the usual solutions
    Adversarial,
    /// Of every size, solvable ones included
    Random,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Small, Self::Boundary, Self::Adversarial, Self::Random];

    pub fn name(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Boundary => "boundary",
            Self::Adversarial => "adversarial",
            Self::Random => "random",
        }
    }
}

/// The text of each input of one kind. Small and boundary inputs come to an end.
pub(crate) fn texts(problem: &Problem, kind: Kind, seed: u64) -> impl Iterator<Item = String> {
    inputs(problem, kind, seed).map(|input| problem.format.write(&input))
}

/// One input that the seed picks, also among the kinds that come in a fixed order.
pub(crate) fn one(problem: &Problem, kind: Kind, seed: u64) -> Option<String> {
    let choices = match kind {
        Kind::Small | Kind::Boundary => PICKED_FROM,
        Kind::Adversarial => 2 * problem.hard_cases.len() + 1,
        Kind::Random => 1,
    };
    let choices: Vec<Input> = inputs(problem, kind, seed).take(choices).collect();
    let pick = Dice::new(seed).roll(0..=choices.len().checked_sub(1)? as u64);
    Some(problem.format.write(&choices[pick as usize]))
}

/// What "smaller" means: fewer values, with a smaller sum.
pub(super) fn size(input: &[Case]) -> u128 {
    input.iter().flatten().map(|&value| VALUE_WEIGHT + u128::from(value)).sum()
}

pub(super) fn inputs(
    problem: &Problem,
    kind: Kind,
    seed: u64,
) -> Box<dyn Iterator<Item = Input> + '_> {
    let format = &problem.format;
    let alone = |case| vec![case];
    match kind {
        Kind::Small => Box::new(smallest_first(format).map(alone)),
        Kind::Boundary => {
            let cases = at_the_limits(format);
            let fullest: Input = cases.iter().cycle().take(format.most_cases()).cloned().collect();
            let fullest = (fullest.len() > 1).then_some(fullest);
            Box::new(fullest.into_iter().chain(cases.into_iter().map(alone)))
        }
        Kind::Adversarial => {
            let hard = problem.hard_cases.iter().filter_map(|case| format.legal(case.clone()));
            Box::new(hard.map(alone).chain(drawn(format, !seed, |dice| crafted(problem, dice))))
        }
        Kind::Random => Box::new(drawn(format, seed, |dice| match dice.roll(0..=2) {
            0 => random(format, dice, Dice::roll),
            1 => random(format, dice, Dice::roll_any_size),
            _ => crafted(problem, dice),
        })),
    }
}

/// Inputs too large to try them all, which grow slowly, so that a failing one is easy to follow.
///
/// Most random cases have one dull answer, such as -1, so those with rarer answers are preferred.
pub(super) fn medium(problem: &Problem, seed: u64) -> Box<dyn Iterator<Item = Input> + '_> {
    let (format, search) = (&problem.format, Search::new().threads(1));
    let (mut counts, mut done) = (HashMap::<_, u32>::new(), 0);
    Box::new(drawn(format, seed.rotate_left(32), move |dice| {
        done += 1;
        let legal = |_| format.legal(within(format, 16 + done / 4, dice, Dice::roll));
        let answered = (0..CANDIDATES).filter_map(legal).map(|case| {
            (
                problem.solve(format.write(std::slice::from_ref(&case)).as_bytes(), &search).ok(),
                case,
            )
        });
        let rarest = answered.min_by_key(|(answer, _)| counts.get(answer).copied());
        let (answer, case) = rarest.unwrap_or_default();
        *counts.entry(answer).or_default() += 1;
        case
    }))
}

/// A case whose values are at most `reach` above their least, and often that least.
pub(super) fn within(format: &Format, reach: u64, dice: &mut Dice, roll: Roll) -> Case {
    let near = |(least, most): (u64, u64)| least..=most.min(least.saturating_add(reach));
    let (least, most) = format.lengths().into_inner();
    let length = dice.roll_any_size(near((least as u64, most as u64))) as usize;
    let value = |index| match dice.roll(0..=5) {
        0 => *format.range(index).start(),
        _ => roll(dice, near(format.range(index).into_inner())),
    };
    (0..length).map(value).collect()
}

fn drawn(
    format: &Format,
    seed: u64,
    mut draw: impl FnMut(&mut Dice) -> Case,
) -> impl Iterator<Item = Input> {
    let mut dice = Dice::new(seed);
    iter::from_fn(move || {
        let count = dice.roll_any_size(1..=format.most_cases() as u64);
        (0..count).map(|_| (0..MAX_DRAWS).find_map(|_| format.legal(draw(&mut dice)))).collect()
    })
}

type Roll = fn(&mut Dice, std::ops::RangeInclusive<u64>) -> u64;

fn random(format: &Format, dice: &mut Dice, roll: Roll) -> Case {
    let (least, most) = format.lengths().into_inner();
    let length = roll(dice, least as u64..=most as u64) as usize;
    (0..length).map(|index| roll(dice, format.range(index))).collect()
}

/// The problem's own adversary, or else values near their upper limits.
fn crafted(problem: &Problem, dice: &mut Dice) -> Case {
    match &problem.adversary {
        Some(build) => build(dice),
        None => random(&problem.format, dice, |dice, range| {
            range.end() - dice.roll_any_size(0..=range.end() - range.start())
        }),
    }
}

/// Every legal case, in the order of [`size`].
fn smallest_first(format: &Format) -> impl Iterator<Item = Case> {
    let corner = |length: usize, end: fn(&std::ops::RangeInclusive<u64>) -> &u64| {
        size(&[(0..length).map(|index| *end(&format.range(index))).collect()])
    };
    let smallest = corner(*format.lengths().start(), |range| range.start());
    let largest = corner(*format.lengths().end(), |range| range.end());
    (smallest..=largest).flat_map(move |size| {
        let mut cases = Vec::new();
        for length in format.lengths() {
            let Some(sum) = size.checked_sub(VALUE_WEIGHT * length as u128) else { break };
            complete(format, &mut Vec::new(), length, sum, &mut cases);
        }
        cases
    })
}

/// Finds every legal way to bring `case` to `length` with values that add up to `sum`.
fn complete(format: &Format, case: &mut Case, length: usize, sum: u128, found: &mut Vec<Case>) {
    if case.len() == length {
        found.extend(format.legal(case.clone()).filter(|legal| legal == case));
        return;
    }
    let later = (case.len() + 1..length).map(|index| format.range(index).into_inner());
    let (later_least, later_most) =
        later.fold((0, 0), |(a, b), (least, most)| (a + u128::from(least), b + u128::from(most)));
    let Some(room) = sum.checked_sub(later_least) else { return };
    let (least, most) = format.range(case.len()).into_inner();
    for value in sum.saturating_sub(later_most).max(least.into())..=room.min(most.into()) {
        case.push(value as u64);
        complete(format, case, length, sum - value, found);
        case.pop();
    }
}

/// Values on their limits first, since a slow program may get no further; then those next to them.
fn at_the_limits(format: &Format) -> Vec<Case> {
    let (shortest, longest) = format.lengths().into_inner();
    let combined = shortest.clamp(1, COMBINED_VALUES);
    let mut cases = Vec::new();
    for edges in [2usize, 4] {
        for choices in 0..edges.pow(combined as u32) {
            let value = |index: usize| {
                let (least, most) = format.range(index).into_inner();
                let choice = choices / edges.pow(index.min(combined - 1) as u32) % edges;
                [most, least, most.saturating_sub(1), least.saturating_add(1)][choice]
            };
            let lengths = [shortest, longest].into_iter();
            cases.extend(lengths.filter_map(|n| format.legal((0..n).map(value).collect())));
        }
    }
    let mut seen = HashSet::new();
    cases.retain(|case| seen.insert(case.clone()));
    cases
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_inputs_are_all_the_legal_ones_in_order_of_size() {
        let values = [("A", 1..=6), ("B", 0..=4), ("C", 2..=5)];
        let problem =
            Problem::new("p", "", values, |_, _| Ok(String::new())).repair(|case| case[..2].sort());
        let mut all: Vec<Input> = (1..=6)
            .flat_map(|a| (a..=4).flat_map(move |b| (2..=5).map(move |c| vec![vec![a, b, c]])))
            .collect();
        all.sort_by_key(|input| size(input));
        assert_eq!(inputs(&problem, Kind::Small, 0).collect::<Vec<_>>(), all);
    }
}
