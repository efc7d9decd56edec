//! Baekjoon 2251, water buckets.

use std::fmt::Write;

use statewalk::judge::{Dice, Fault, Problem};
use statewalk::{Answer, Search};

use super::reference;
use crate::puzzles::water_buckets::buckets;

const MOST: u64 = 200;

pub fn problem() -> Problem {
    let values = ["A", "B", "C"].map(|name| (name, 1..=MOST));
    Problem::new("boj-2251", "What bucket C can hold while A is empty", values, solve)
        .alias("2251")
        .alias("water-buckets")
        .hard_cases([[99, 101, MOST], [MOST - 1, MOST - 2, MOST], [1, MOST - 1, MOST]])
        .adversary(adversary)
}

fn solve(case: &[u64], search: &Search) -> Result<String, Fault> {
    let outcome = reference::finished(
        buckets([case[0], case[1], case[2]], statewalk::Unit::WHOLE).build()?.solve(search),
    )?;
    let mut line = String::new();
    if let Some(Answer::Values(amounts)) = outcome.answer() {
        // There can be millions, so no string is made for each. Writing to a string can't fail.
        amounts.iter().for_each(|amount| _ = write!(line, "{amount} "));
        line.pop();
    }
    Ok(line)
}

/// The most states are reached when A and B together hold about as much as C.
fn adversary(dice: &mut Dice) -> Vec<u64> {
    let c = MOST - dice.roll_any_size(0..=MOST - 2);
    let a = dice.roll(1..=c - 1);
    vec![a, (c - a + dice.roll_any_size(0..=a + 1)).max(2) - 1, c]
}
