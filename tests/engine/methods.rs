//! Every method against distances found by plain relaxation, on random graphs and real puzzles.

use proptest::prelude::*;
use statewalk::{Method, Outcome, Search, Store};

use crate::maze::maze;
use crate::{cost, naive, puzzle, seeded};

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_method_is_right_and_says_whether_it_is_optimal(maze in maze()) {
        use Method::*;
        let least = maze.starts.iter().filter_map(|&start| maze.distances()[start as usize]).min().map(u128::from);
        for method in [Auto, Search, Bfs, Dijkstra, AStar, IdaStar, Bidirectional, Any] {
            let outcome = statewalk::Search::new().method(method).solve(&maze).unwrap();
            prop_assert_eq!(cost(&outcome).is_some(), least.is_some(), "{}", method);
            if let Outcome::Solved(solution) = &outcome {
                let counts_moves = maze.has_costs && matches!(method, Bfs | Bidirectional);
                prop_assert_eq!(solution.is_optimal(), method != Any && !counts_moves);
                prop_assert!(!solution.is_optimal() || cost(&outcome) == least, "{}", method);
            }
        }
        let verification = statewalk::Search::new().verify(&maze).unwrap();
        prop_assert_eq!(verification.false_claims(), []);
    }

    /// The store of whole states uses neither the kernel nor, in the analyses, the predecessors.
    #[test]
    fn jugs_run_backward_to_the_same_distances(jugs in prop::collection::vec((0..9u128, 0..9u128), 2..5), has_tap: bool, pick: prop::sample::Index) {
        let (capacities, start): (Vec<u128>, Vec<u128>) = jugs.iter().map(|&(a, b)| (a.max(b), a.min(b))).unzip();
        let layers = naive::layers(start.clone(), |state| naive::pours(&capacities, state, has_tap));
        let depth = pick.index(layers.len());
        let goal = layers[depth].iter().min().unwrap();
        let list = |amounts: &[u128], between| amounts.iter().map(u128::to_string).collect::<Vec<_>>().join(between);
        let moves = if has_tap { "" } else { "moves=pour" };
        let jugs = puzzle(&format!("jugs {} start={} goal={} {moves}", list(&capacities, " "), list(&start, ","), list(goal, ",")));
        prop_assert_eq!(cost(&jugs.solve(&Search::new().method(Method::Search)).unwrap()), Some(depth as u128));
        let [coded, whole] = [Store::Auto, Store::States].map(|store| {
            let search = Search::new().store(store);
            format!("{:?} {:?}", jugs.analyze(&search).unwrap(), jugs.hint(&search).unwrap())
        });
        prop_assert_eq!(coded, whole);
    }
}

#[test]
fn methods_agree_on_the_built_in_puzzles() {
    // Frame and Stewart's number for Hanoi; Gates and Papadimitriou's hardest stack of six.
    let known = [
        ("hanoi 4 5", 13),
        ("hanoi 3 6", 63),
        ("pancake 6 stack=4,6,2,5,1,3", 7),
        ("squid-game 5 9 13", 6),
        ("stone-groups 1 1 382", 14),
    ];
    for (line, fewest) in known {
        for method in [
            Method::Search,
            Method::Bfs,
            Method::Dijkstra,
            Method::AStar,
            Method::IdaStar,
            Method::Bidirectional,
        ] {
            let outcome = puzzle(line).solve(&Search::new().method(method)).unwrap();
            assert_eq!(cost(&outcome), Some(fewest), "{line} by {method}");
        }
    }
}

#[test]
fn auto_chooses_from_the_capabilities() {
    for (line, method) in [
        ("jugs 3 5 target=4", Method::ClosedForm),
        ("jugs 3 5 8 target=4", Method::Bfs),
        ("jugs 3 5 target=4 cost=litres", Method::Dijkstra),
        ("jugs 3 5 8 goal=0,4,0", Method::Bidirectional),
        ("hanoi 4 5", Method::Bidirectional),
        ("stone-groups 1 1 382", Method::AStar),
        ("squid-game 393067814 693486817 804930080", Method::IdaStar),
    ] {
        let outcome = puzzle(line).solve(&Search::new().shortest(true)).unwrap();
        assert_eq!(outcome.effort().method(), method, "{line}");
        assert!(method != Method::IdaStar || cost(&outcome) == Some(26));
    }
}

#[test]
fn an_odd_fifteen_puzzle_is_refused_by_parity() {
    let swapped =
        puzzle("sliding 4 4 tiles=0,1,2,3,4,5,6,7,8,9,10,11,12,13,15,14 goal=blank-first");
    for method in [Method::Auto, Method::IdaStar, Method::Any] {
        let Outcome::Unsolvable(proof) = swapped.solve(&Search::new().method(method)).unwrap()
        else {
            panic!()
        };
        assert!(proof.reason().contains("parity"));
    }
}

#[test]
fn the_greedy_search_solves_a_twenty_four_puzzle() {
    let reversed: Vec<String> = (0..25).map(|cell| ((25 - cell) % 25).to_string()).collect();
    let outcome = puzzle(&format!("sliding 5 5 goal=blank-first tiles={}", reversed.join(",")))
        .solve(&Search::new().method(Method::Any));
    assert!(matches!(outcome.unwrap(), Outcome::Solved(solution) if !solution.is_optimal()));
}
