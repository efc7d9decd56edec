//! The fifteen puzzle: by the plugin, and by `pathfinding`'s `idastar` with the plugin's heuristic.

#[path = "../../puzzles/sliding/distance.rs"]
mod distance;

use arrayvec::ArrayVec;
use serde_json::{Value, json};
use statewalk::Search;

/// The tiles, and where the blank is.
type Board = ([u8; 16], usize);

fn slides(&(tiles, blank): &Board) -> ArrayVec<(Board, u32), 4> {
    let steps = [(blank >= 4, -4), (blank % 4 > 0, -1), (blank % 4 < 3, 1), (blank < 12, 4)];
    let cells = steps
        .into_iter()
        .filter(|&(is_inside, _)| is_inside)
        .map(|(_, step)| blank.wrapping_add_signed(step));
    cells
        .map(|cell| {
            let mut next = tiles;
            next.swap(blank, cell);
            ((next, cell), 1)
        })
        .collect()
}

/// A solvable position, by a long random walk from the goal.
pub fn shuffled(random: &mut fastrand::Rng) -> String {
    let goal = (std::array::from_fn(|i| i as u8), 0);
    let (tiles, _) = (0..random.usize(1000..1002))
        .fold(goal, |board, _| random.choice(slides(&board)).expect("a move").0);
    tiles.map(|tile| tile.to_string()).join(",")
}

pub fn solve_with_pathfinding(tiles: &str) -> Value {
    let tiles: Vec<u8> = tiles.split(',').map(|tile| tile.parse().expect("a tile")).collect();
    let blank = tiles.iter().position(|&tile| tile == 0).expect("a blank");
    let start: Board = (tiles.try_into().expect("16 tiles"), blank);
    let goal = std::array::from_fn(|i| i as u8);
    let distance = distance::Distance::<16>::new(4, 4, &goal);
    let estimate = |board: &Board| distance.at_least(&board.0) as u32;
    let found = pathfinding::prelude::idastar(&start, slides, estimate, |board| board.0 == goal);
    json!({"answer": found.expect("it is solvable").1})
}

/// Solves `count` random positions in this process, so that they share the pattern databases.
pub fn solve_many(count: usize) -> Value {
    let registry = statewalk::puzzles::registry();
    let sliding = registry.find("sliding").expect("it is built in");
    let mut random = fastrand::Rng::with_seed(1);
    let mut moves = 0;
    for _ in 0..count {
        let tiles = format!("tiles={}", shuffled(&mut random));
        let position = sliding.build(["4", "4", &tiles, "goal=blank-first"]).expect("a position");
        let outcome = position.solve(&Search::new().threads(1)).expect("no fault");
        moves += outcome.path().expect("it is solvable").cost() as u64;
    }
    json!({"moves": moves})
}
