//! Baekjoon 1052, water bottles.

use statewalk::Instance;
use statewalk::judge::{Dice, Problem};

use super::reference;
use crate::puzzles::water_bottles::{Shelf, WaterBottles};

const MOST: u64 = 10_000_000;

pub fn problem() -> Problem {
    let values = [("N", 1..=MOST), ("K", 1..=1000)];
    Problem::new("boj-1052", "Bottles to buy so that at most K remain", values, |case, search| {
        reference::cost(
            &Instance::new(WaterBottles { start: Shelf::of(case[0]), keep: case[1] }),
            search,
            "-1",
        )
    })
    .alias("1052")
    .alias("water-bottles")
    .hard_cases([[(1 << 23) + 1, 1], [(1 << 23) - 1, 22], [(1 << 23) - 1, 23], [MOST, 1]])
    .adversary(adversary)
}

/// Something is bought only if K is below N's one-bits, and the most just past a power of two.
fn adversary(dice: &mut Dice) -> Vec<u64> {
    let power = 1 << dice.roll(2..=23);
    let bottles = match dice.roll(0..=2) {
        0 => power + dice.roll_any_size(0..=power),
        1 => power - dice.roll_any_size(0..=power - 1),
        _ => dice.roll(1..=MOST),
    };
    vec![bottles, dice.roll(1..=bottles.count_ones().into())]
}
