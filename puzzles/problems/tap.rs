//! Two jugs that start empty, with a tap and a drain.

use num_integer::Integer;
use statewalk::judge::Dice;

use crate::puzzles::jugs::{Goal, Jugs};

pub fn jugs(capacities: [u64; 2], goal: Goal) -> Jugs {
    Jugs {
        capacities: capacities.into(),
        start: vec![0, 0],
        goal,
        moves: [true; 3],
        costs_litres: false,
        unit: statewalk::Unit::WHOLE,
    }
}

/// Two capacities up to `most`, and an amount that they can measure, often only the long way.
pub fn hard_case(dice: &mut Dice, most: u64) -> Vec<u64> {
    let large = most - dice.roll_any_size(0..=most - 2);
    let gap = dice.roll_any_size(1..=large - 1);
    let small = if dice.roll(0..=1) == 0 { gap } else { large - gap };
    let unit = large.gcd(&small);
    let units = if dice.roll(0..=1) == 0 { large / unit / 2 } else { dice.roll(1..=large / unit) };
    let mut case = vec![small, large, units * unit];
    case.swap(0, dice.roll(0..=1) as usize);
    case
}
