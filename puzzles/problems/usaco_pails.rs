//! USACO Milk Pails (silver): the total nearest to M within K moves.

use statewalk::judge::{Fault, Problem};
use statewalk::{Limit, Search};

use super::tap;
use crate::puzzles::jugs::{Goal, two_jugs};

pub fn problem() -> Problem {
    let values = [("X", 1..=100), ("Y", 1..=100), ("K", 1..=100), ("M", 1..=200)];
    Problem::new("usaco-pails", "The total nearest to M within K moves", values, solve)
        .rules(
            "Two empty jugs have capacities X and Y. A move fills one, empties one, or pours \
             one into the other until the source is empty or the target is full. Print how near \
             to M their total can come in at most K moves.",
        )
        .files("pails.in", "pails.out")
        .hard_cases([[99, 100, 100, 50], [1, 100, 100, 150], [100, 100, 1, 200]])
        // With the fewest moves that reach a total, or one fewer, the limit on moves decides.
        .adversary(|dice| {
            let case = tap::hard_case(dice, 100);
            let way = two_jugs::to_amount([case[0], case[1]], case[2]);
            let fewest = way.map_or(1, |way| way.length as u64);
            vec![case[0], case[1], fewest.saturating_sub(dice.roll(0..=1)), case[2]]
        })
}

fn solve(case: &[u64], search: &Search) -> Result<String, Fault> {
    let pails = tap::jugs([case[0], case[1]], Goal::None).instance()?;
    let reach = pails.graph(&search.clone().max_depth(case[2]))?;
    if let Some(limit) = reach.stopped_by().filter(|&limit| limit != Limit::Depth) {
        return Err(Fault::Stopped(limit));
    }
    let wanted = u128::from(case[3]);
    let total =
        |label: &str| label.split(',').filter_map(|it| it.parse::<u128>().ok()).sum::<u128>();
    let differences = reach.graph().node_weights().map(|node| total(node.state()).abs_diff(wanted));
    Ok(differences.fold(wanted, u128::min).to_string())
}
