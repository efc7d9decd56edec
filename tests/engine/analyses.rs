//! The analyses against brute force, on random graphs with free moves, cycles and several starts.

use std::ops::ControlFlow;

use proptest::prelude::*;
use statewalk::{Distance, Search, Store};

use crate::maze::{Maze, NODES, maze};
use crate::{puzzle, seeded};

/// Whether each node leads to each other, by Warshall's algorithm.
fn closure(maze: &Maze) -> [[bool; NODES]; NODES] {
    let mut leads = std::array::from_fn(|from| std::array::from_fn(|to| from == to));
    maze.edges.iter().for_each(|&(from, to, _)| leads[from as usize][to as usize] = true);
    for via in 0..NODES {
        for from in 0..NODES {
            for to in 0..NODES {
                leads[from][to] |= leads[from][via] && leads[via][to];
            }
        }
    }
    leads
}

/// Every way on from `trail` to a first goal that costs just `left`, and repeats no node.
fn solutions(
    maze: &Maze,
    trail: &mut Vec<u64>,
    edges: &[usize],
    left: u64,
    all: &mut Vec<Vec<usize>>,
) {
    let node = *trail.last().unwrap();
    if maze.goals.contains(&node) {
        return all.extend((left == 0).then(|| edges.to_vec()));
    }
    for (edge, &(from, to, cost)) in maze.edges.iter().enumerate() {
        let cost = if maze.has_costs { cost } else { 1 };
        if from == node && cost <= left && !trail.contains(&to) {
            trail.push(to);
            solutions(maze, trail, &[edges, &[edge]].concat(), left - cost, all);
            trail.pop();
        }
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn counts_and_solutions_match_brute_force(maze in maze(), has_codes: bool) {
        let search = Search::new().store(if has_codes { Store::Auto } else { Store::States });
        let (leads, distances) = (closure(&maze), maze.distances());
        let is_reached = |node: &usize| maze.starts.iter().any(|&start| leads[start as usize][*node]);
        let reached: Vec<usize> = (0..NODES).filter(is_reached).collect();
        let count = |test: &dyn Fn(usize) -> bool| Some(reached.iter().filter(|&&node| test(node)).count() as u64);
        let is_goal = |node: usize| maze.goals.contains(&(node as u64));
        let moves = |node: usize| maze.edges.iter().filter(|edge| edge.0 == node as u64).count() as u64;
        let fellows = |a: usize| (0..NODES).filter(move |&b| leads[a][b] && leads[b][a]);

        let found = search.analyze(&maze).unwrap();
        prop_assert_eq!(found.states(), reached.len() as u64);
        prop_assert_eq!(found.edges(), Some(reached.iter().map(|&node| moves(node)).sum()));
        prop_assert_eq!(found.goals(), count(&is_goal));
        prop_assert_eq!(found.dead_ends(), count(&|node| moves(node) == 0 && !is_goal(node)));
        prop_assert_eq!(found.traps(), count(&|node| distances[node].is_none()));
        prop_assert_eq!(found.components(), count(&|node| fellows(node).next() == Some(node)));
        prop_assert_eq!(found.largest_component(), reached.iter().map(|&node| fellows(node).count() as u64).max());
        let least = maze.starts.iter().filter_map(|&start| distances[start as usize]).min();
        prop_assert_eq!(found.shortest(), least.map(u128::from));

        let (mut expected, mut listed) = (Vec::new(), Vec::new());
        for start in (0..NODES as u64).filter(|node| maze.starts.contains(node)) {
            least.into_iter().for_each(|least| solutions(&maze, &mut vec![start], &[], least, &mut expected));
        }
        let listing = search.all_solutions(&maze, |path| {
            listed.push(path.steps().iter().map(|step| *step.action()).collect::<Vec<_>>());
            ControlFlow::Continue(())
        });
        expected.sort();
        listed.sort();
        prop_assert!(listing.unwrap().is_complete());
        prop_assert_eq!(&listed, &expected);
        match found.shortest_solutions() {
            Some(count) => prop_assert_eq!(count, expected.len().to_string()),
            None => prop_assert!(maze.has_costs && maze.edges.iter().any(|edge| edge.2 == 0)),
        }
    }

    #[test]
    fn hints_and_hardest_starts_match_relaxation(maze in maze()) {
        let distances = maze.distances();
        let known = |node: usize| distances[node].map_or(Distance::Lost, |cost| Distance::Known(cost.into()));
        let hint = Search::new().hint(&maze).unwrap();
        prop_assert_eq!(hint.distance(), known(maze.starts[0] as usize));
        prop_assert_eq!(hint.moves().len(), maze.edges.iter().filter(|edge| edge.0 == maze.starts[0]).count());
        for choice in hint.moves() {
            let edge: usize = choice.action().parse().unwrap();
            prop_assert_eq!(choice.distance(), known(maze.edges[edge].1 as usize));
        }
        let (hardest, leads) = (Search::new().hardest(&maze).unwrap(), closure(&maze));
        let counts = |node: &usize| !maze.has_costs || maze.starts.iter().any(|&it| leads[it as usize][*node]);
        let farthest = (0..NODES).filter(counts).filter_map(|node| distances[node]).max();
        prop_assert_eq!(hardest.distance(), farthest.map(u128::from));
    }
}

#[test]
fn one_search_for_all_hints_agrees_with_a_solve_for_each() {
    for (jugs, start, goal) in [
        ("7 11 13 17", "3,11,2,9", "goal=5,0,9,4"),
        ("9 9 13 5", "4,9,1,2", "goal=_,_,7,3"),
        ("24 13 11 5 moves=pour", "10,6,5,3", "goal=8,8,8,0"),
        ("5 7 9 moves=empty,pour", "4,5,6", "target=3"),
    ] {
        let hint =
            puzzle(&format!("jugs {jugs} start={start} {goal}")).hint(&Search::new()).unwrap();
        assert!(hint.moves().len() > 5);
        for choice in hint.moves() {
            let next = puzzle(&format!("jugs {jugs} start={} {goal}", choice.state()));
            let cost = crate::cost(&next.solve(&Search::new().store(Store::States)).unwrap());
            assert_eq!(choice.distance(), cost.map_or(Distance::Lost, Distance::Known), "{jugs}");
        }
    }
}

/// These spaces are wide enough for the kernel, and are sparse, or dense, or turn so on the way.
#[test]
fn codes_and_whole_states_give_the_same_analysis_and_least_cost() {
    for line in [
        "jugs 11 13 15 17 goal=5,0,9,4",
        "jugs 11 13 15 17 goal=5,0,9,4 cost=litres",
        "jugs 5000 7000 11000 6000 goal=2000,0,9000,_ cost=litres",
        "jugs 9 9 9 11 goal=_,_,_,4 moves=empty,pour start=9,9,9,11",
        "squid-game 3 5 8 13",
        // No move leads back to these starts, so the giant component is another one.
        "squid-game 41 63 99",
        "squid-game 5 7 9 13",
    ] {
        let [codes, states] = [Store::Auto, Store::States].map(|store| {
            let search = Search::new().store(store).symmetry(true).shortest(true);
            let cost = crate::cost(&puzzle(line).solve(&search).unwrap());
            (cost, serde_json::to_string(&puzzle(line).analyze(&search).unwrap()).unwrap())
        });
        assert!(codes.0.is_some());
        assert_eq!(codes, states, "{line}");
    }
}
