//! Baekjoon 23575, Squid Game.

use statewalk::Search;
use statewalk::judge::{Dice, Fault, Output, Problem};

use super::doubling_moves::{self, Order};
use super::reference;
use crate::puzzles::squid_game::SquidGame;

const MOST: u64 = 1_000_000_000;
const MAX_POURS: i128 = 1000;

/// The usual construction, which rounds its quotient down, needs 1,017 and 1,003 pours for these.
/// Such inputs are far too rare to be drawn by chance.
const PAST_THE_LIMIT: [[u64; 3]; 2] =
    [[393_067_814, 693_486_817, 804_930_080], [517_935_158, 796_882_505, 994_586_816]];

pub fn problem() -> Problem {
    let values = ["X", "Y", "Z"].map(|name| (name, 1..=MOST));
    Problem::new("boj-23575", "Empty a bucket in at most 1,000 doubling pours", values, solve)
        .alias("23575")
        .alias("squid-game")
        // Any order is read, but a solution that counts on ascending amounts isn't failed for it.
        .repair(|case| case.sort())
        .checker(check)
        .hard_cases(PAST_THE_LIMIT)
        .hard_cases([[1, 1 << 29, MOST], [1, (1 << 29) - 1, 1 << 29], [MOST - 2, MOST - 1, MOST]])
        .adversary(adversary)
}

fn solve(case: &[u64], search: &Search) -> Result<String, Fault> {
    let outcome = reference::finished(search.solve(&SquidGame(doubling_moves::widened(case))))?;
    let pours = outcome.path().map(reference::moves).transpose()?.unwrap_or_default();
    Ok(doubling_moves::write(&pours, Order::FromTo))
}

fn check(case: &[u64], _: &str, output: &mut Output) -> Result<(), Fault> {
    // The limit on pours was set for the judge's amounts; larger ones can take more.
    let most = if case.iter().all(|&amount| amount <= MOST) { MAX_POURS } else { i128::MAX };
    let amounts = doubling_moves::replay(case, Order::FromTo, most, output)?;
    if amounts.contains(&0) {
        return Ok(());
    }
    let state = doubling_moves::label(&amounts);
    Err(Fault::WrongAnswer(format!("expected an empty bucket, but the moves end in state {state}")))
}

/// Two large amounts make a bucket pass 2^31, and a small third one makes long rounds.
fn adversary(dice: &mut Dice) -> Vec<u64> {
    let mut case: Vec<u64> = (0..3).map(|_| dice.roll(MOST / 4 * 3..=MOST)).collect();
    if dice.roll(0..=2) == 0 {
        case[0] = dice.roll_any_size(1..=MOST);
    }
    case
}
