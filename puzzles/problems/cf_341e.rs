//! Codeforces 341E, Candies Game: doubling moves until exactly two boxes aren't empty.

use statewalk::judge::{Dice, Fault, Layout, Output, Problem};
use statewalk::{Error, Search};

use super::doubling_moves::{self, Order};
use super::reference;
use crate::puzzles::doubling::Pour;
use crate::puzzles::squid_game::construction;

const MAX_BOXES: usize = 1000;
const MAX_SUM: u64 = 1_000_000;
const MAX_MOVES: i128 = 1_000_000;

pub fn problem() -> Problem {
    Problem::new("cf-341e", "Double until two boxes hold everything", [("a", 0..=MAX_SUM)], solve)
        .rules(
            "A move doubles one box out of another that holds at least as much. Leave exactly \
             two boxes that are not empty. Print the number of moves, then for each the box \
             that doubles and the box that gives; or -1.",
        )
        .alias("341e")
        .layout(Layout::List(3, MAX_BOXES))
        .repair(|case| {
            let sum = case.iter().sum::<u64>().max(MAX_SUM);
            case.iter_mut().for_each(|amount| *amount = *amount * MAX_SUM / sum);
        })
        .checker(check)
        .max_output(16 << 20)
        .hard_cases([(1..=MAX_BOXES as u64).collect(), vec![1; MAX_BOXES], vec![5, 5, 10, 20]])
        .adversary(adversary)
}

/// Of any three boxes, the squid game's construction empties one.
fn solve(case: &[u64], _: &Search) -> Result<String, Fault> {
    let mut amounts = doubling_moves::widened(case);
    let (mut pours, mut in_use) = (Vec::new(), Vec::new());
    for next in (0..case.len()).filter(|&next| case[next] > 0) {
        in_use.push(next);
        if in_use.len() == 3 {
            for Pour { from, to } in
                construction::pours(in_use.iter().map(|&i| amounts[i]).collect())
            {
                let pour = Pour { from: in_use[from], to: in_use[to] };
                doubling_moves::play(&mut amounts, pour).map_err(Error::new)?;
                pours.push(pour);
            }
            in_use.retain(|&i| amounts[i] > 0);
        }
    }
    Ok(if in_use.len() < 2 {
        "-1".to_owned()
    } else {
        doubling_moves::write(&pours, Order::ToFrom)
    })
}

fn check(case: &[u64], right: &str, output: &mut Output) -> Result<(), Fault> {
    if reference::says_none("-1", right, output)? {
        return Ok(());
    }
    // The limit on moves was set for the judge's amounts; larger ones can take more.
    let is_legal = doubling_moves::widened(case).iter().sum::<u128>() <= MAX_SUM.into();
    let most = if is_legal { MAX_MOVES } else { i128::MAX };
    let amounts = doubling_moves::replay(case, Order::ToFrom, most, output)?;
    match amounts.iter().filter(|&&amount| amount > 0).count() {
        2 => Ok(()),
        count => Err(Fault::WrongAnswer(format!(
            "expected 2 non-empty boxes, but the moves leave {count}, in state {}",
            doubling_moves::label(&amounts)
        ))),
    }
}

/// Empty boxes, ones, and amounts of every size, side by side.
fn adversary(dice: &mut Dice) -> Vec<u64> {
    let boxes = dice.roll_any_size(3..=MAX_BOXES as u64);
    let amount = |_| match dice.roll(0..=3) {
        small @ 0..=1 => small,
        _ => dice.roll_any_size(1..=MAX_SUM),
    };
    (0..boxes).map(amount).collect()
}
