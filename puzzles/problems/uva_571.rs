//! UVa 571, Jugs: any way to N gallons in jug B.

use num_integer::Integer;
use statewalk::judge::{Fault, Layout, Output, Problem};
use statewalk::{Error, Search};

use super::jug_moves::{Notation, Replay};
use super::{reference, tap};
use crate::puzzles::jugs::{Goal, Jugs};
use crate::puzzles::naming::joined;

const MOST: u64 = 1000;
const END: &str = "success";

const NOTATION: Notation = Notation {
    words: ["fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"],
    allows_idling: true,
};

pub fn problem() -> Problem {
    let values = ["Ca", "Cb", "N"].map(|name| (name, 1..=MOST));
    Problem::new("uva-571", "Any way to N gallons in jug B", values, solve)
        .rules(
            "Two empty jugs have capacities Ca and Cb. A move fills one, empties one, or pours \
             one into the other until the source is empty or the target is full. Print any \
             moves that leave N in B, each as fill A, empty B or pour A B, and then success.",
        )
        .layout(Layout::UntilEnd(10))
        .repair(|case| {
            case[..2].sort();
            let gcd = case[0].gcd(&case[1]);
            (case[0], case[1]) = (case[0] / gcd, case[1] / gcd);
            case[2] = case[2].min(case[1]);
        })
        .checker(check)
        .max_output(4 << 20)
        .hard_cases([[MOST - 1, MOST, MOST / 2], [1, MOST, MOST - 1]])
        .adversary(|dice| tap::hard_case(dice, MOST))
}

fn jugs(case: &[u64]) -> Jugs {
    tap::jugs([case[0], case[1]], Goal::InEachJug(vec![None, Some(case[2])]))
}

fn solve(case: &[u64], search: &Search) -> Result<String, Fault> {
    let outcome = reference::finished(jugs(case).instance()?.solve(search))?;
    let path = outcome.path().ok_or_else(|| {
        let amount = case[2];
        Error::new(format!(
            "N is `{amount}`, but must be at most Cb, and a multiple of gcd(Ca, Cb)"
        ))
    })?;
    Ok(joined(NOTATION.lines(reference::moves(path)?).chain([END.to_owned()]), "\n"))
}

fn check(case: &[u64], _: &str, output: &mut Output) -> Result<(), Fault> {
    let mut replay = Replay::new(jugs(case), &NOTATION);
    while !output.take(END) {
        replay.play_next(output, ", or success")?;
    }
    replay.finish(&format!("{} in jug B", case[2]))
}
