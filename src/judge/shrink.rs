//! Makes a failing input smaller while it stays legal and keeps failing.

use std::collections::HashSet;
use std::iter;

use num_integer::Integer;

use super::Dice;
use super::format::{Case, Format, Input};
use super::generate::{size, within};

/// Lowering two values at once is tried only in cases this short.
const PAIRED_VALUES: usize = 4;

/// The smaller cases that are drawn at random, once no nearby one fails.
const LEAPS: u64 = 400;

/// `fails` tries an input, and gives `None` to end the shrinking. Each `true` is for a smaller
/// input than the last.
pub(super) fn shrink(format: &Format, input: Input, fails: impl FnMut(&Input) -> Option<bool>) {
    Shrinker { format, best: input, tried: HashSet::new(), fails }.run();
}

struct Shrinker<'a, F> {
    format: &'a Format,
    best: Input,
    tried: HashSet<Input>,
    fails: F,
}

/// `most`, half of it, and so on down to 1.
fn halvings(most: u64) -> impl Iterator<Item = u64> {
    iter::successors(Some(most), |step| Some(step / 2)).take_while(|&step| step > 0)
}

impl<F: FnMut(&Input) -> Option<bool>> Shrinker<'_, F> {
    fn run(&mut self) -> Option<()> {
        loop {
            let before = self.best.clone();
            self.drop_runs(Vec::len, |input, run| drop(input.drain(run)))?;
            for case in 0..self.best.len() {
                self.drop_runs(
                    |input| input[case].len(),
                    |input, run| drop(input[case].drain(run)),
                )?;
                self.scale_down(case)?;
                self.lower_values(case)?;
            }
            if self.best == before && !self.leap()? {
                return Some(());
            }
        }
    }

    /// Some faults strike only here and there, so that no small step keeps one.
    fn leap(&mut self) -> Option<bool> {
        let greatest = self.best.iter().flatten().copied().max().unwrap_or(0);
        let (mut dice, cases) = (Dice::new(greatest), self.best.len());
        for leap in (0..LEAPS).filter(|_| cases == 1) {
            let case = within(self.format, greatest.min(8 + leap / 4), &mut dice, Dice::roll);
            if self.attempt(|input| input[0] = case)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Drops runs of cases or of values, the longest first.
    fn drop_runs(
        &mut self,
        count: impl Fn(&Input) -> usize,
        remove: impl Fn(&mut Input, std::ops::Range<usize>),
    ) -> Option<()> {
        for length in halvings(count(&self.best).div_ceil(2) as u64) {
            let mut start = 0;
            while start < count(&self.best) {
                let end = count(&self.best).min(start + length as usize);
                if !self.attempt(|input| remove(input, start..end))? {
                    start = end;
                }
            }
        }
        Some(())
    }

    /// Keeps the values' proportions, which many faults depend on.
    fn scale_down(&mut self, case: usize) -> Option<()> {
        let gcd = self.best[case].iter().fold(0, |gcd, value| value.gcd(&gcd));
        for divisor in [gcd.max(1), 1000, 10, 3, 2] {
            let divide =
                |values: &mut Case| values.iter_mut().for_each(|v| *v = v.div_ceil(divisor));
            while self.attempt(|input| divide(&mut input[case]))? {}
        }
        Some(())
    }

    fn lower_values(&mut self, case: usize) -> Option<()> {
        let length = self.best[case].len();
        let singles = (0..length).map(|index| vec![index]);
        let paired = if length <= PAIRED_VALUES { length } else { 0 };
        let pairs = (0..paired).flat_map(|a| (0..a).map(move |b| vec![a, b]));
        for indices in singles.chain(pairs) {
            let slack = |&i: &usize| self.best[case][i] - self.format.range(i).start();
            // Steps of 3 keep a remainder that halving steps would lose.
            for step in halvings(indices.iter().map(slack).min()?).chain([3, 2]) {
                let lower = |values: &mut Case| {
                    indices.iter().for_each(|&i| values[i] = values[i].saturating_sub(step));
                };
                self.attempt(|input| lower(&mut input[case]))?;
            }
        }
        Some(())
    }

    /// Whether the changed input is legal and smaller, and fails. It is then the new best.
    fn attempt(&mut self, change: impl FnOnce(&mut Input)) -> Option<bool> {
        let mut input = self.best.clone();
        change(&mut input);
        let legal: Option<Input> = input.into_iter().map(|case| self.format.legal(case)).collect();
        let is_smaller = |input: &Input| !input.is_empty() && size(input) < size(&self.best);
        let Some(input) = legal.filter(is_smaller) else { return Some(false) };
        let is_better = self.tried.insert(input.clone()) && (self.fails)(&input)?;
        if is_better {
            self.best = input;
        }
        Some(is_better)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::{Layout, Problem};

    fn shrunk(layout: Layout, input: Input, fails: fn(&Case) -> bool) -> Input {
        let values = [("A", 1..=1_000_000), ("B", 1..=1_000_000)];
        let problem = Problem::new("p", "", values, |_, _| Ok(String::new())).layout(layout);
        let mut best = input.clone();
        shrink(&problem.format, input, |input| {
            Some(input.iter().any(fails).then(|| best = input.clone()).is_some())
        });
        best
    }

    #[test]
    fn finds_the_threshold_in_one_case_of_many() {
        let input = vec![vec![5, 7], vec![987_654, 123_456], vec![9, 9]];
        assert_eq!(shrunk(Layout::Counted(9), input, |case| case[0] > 65_535), [[65_536, 1]]);
    }

    #[test]
    fn lowers_values_that_have_to_stay_related() {
        let is_next = |case: &Case| case[0] > 100 && case[1] == case[0] + 1;
        assert_eq!(shrunk(Layout::Single, vec![vec![77_777, 77_778]], is_next), [[101, 102]]);
    }

    #[test]
    fn shortens_a_list_no_further_than_is_legal() {
        let input = vec![(1..=200).collect()];
        assert_eq!(shrunk(Layout::List(3, 200), input, |c| c.contains(&150)), [[1, 1, 150]]);
    }
}
