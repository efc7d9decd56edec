//! `solve`: its table, its JSON and its exit codes.

use serde_json::json;

use crate::support::{field, json, run};

#[test]
fn prints_the_steps_the_method_and_the_proof() {
    let expected = "\
Jugs A=3 B=5: get 4 in any jug

  step  move     A  B
     0  start    0  0
     1  fill B   0  5
     2  B→A      3  2
     3  empty A  0  2
     4  B→A      2  0
     5  fill B   2  5
     6  B→A      3  4

Answer: 6
Path: 6 moves, proved optimal
Method: closed-form
";
    let run = run("solve jugs 3 5 target=4");
    assert_eq!((run.code, run.stdout.as_str(), run.stderr.as_str()), (0, expected, ""));
}

#[test]
fn each_core_problem_answers_its_own_question() {
    assert_eq!(json("solve 23575 1 4 6 --shortest")["answer"], 3);
    assert_eq!(json("solve BOJ-12886 10 15 35")["answer"], true);
    assert_eq!(json("solve 2251 8 9 10")["answer"], json!([1, 2, 8, 9, 10]));
    let bottles = json("solve 1052 177 3");
    assert_eq!(bottles["answer"], 15);
    assert_eq!(bottles["steps"][0]["move"], "buy 15");
    assert_eq!(bottles["steps"][1]["move"], "merge 96 pairs of 1 L");
}

#[test]
fn a_construction_is_not_called_optimal() {
    let built = json("solve squid-game 393067814 693486817 804930080");
    assert_eq!((&built["method"], &built["optimal"]), (&json!("closed-form"), &json!(false)));
    assert!(built["answer"].as_u64().unwrap() < 500);
    run("solve squid-game 5 9 13 --shortest --method closed-form")
        .assert_refused(&["no closed form"]);
    run("solve squid-game 5 9 13 --shortest --method any").assert_refused(&["`any`"]);
}

#[test]
fn unsolvable_exits_1_by_either_method() {
    for method in ["closed-form", "search"] {
        for (puzzle, answer) in [
            ("jugs 6 10 target=7", json!(null)),
            ("12886 1 3 5", json!(false)),
            ("1052 5 0", json!(null)),
        ] {
            let run = run(&format!("solve {puzzle} --method {method} --json"));
            assert_eq!((run.code, &run.json()["status"]), (1, &json!("unsolvable")), "{puzzle}");
            assert_eq!(field(&run.json(), "answer"), &answer, "{puzzle}");
        }
    }
}

#[test]
fn a_path_too_long_to_print_is_summarised() {
    let huge = "solve jugs 18446744073709551614 18446744073709551615 target=9223372036854775807";
    assert_eq!(run(&format!("{huge} --json")).digits("answer"), "36893488147419103226");
    assert_eq!(json(huge)["summarised"], true);
    assert!(run(huge).stdout.contains("summarised"));

    let long = json("solve jugs 1 1000 target=500 --max-steps 100");
    let steps = long["steps"].as_array().unwrap();
    assert_eq!(steps.len(), 20);
    assert_eq!(steps[10], json!({"step": 991, "move": "fill A", "state": "1,495", "cost": 1}));
    assert_eq!(steps[19]["state"], "0,500");
}

#[test]
fn bad_values_are_named() {
    for (line, words) in [
        ("solve 2251 8 9", &["missing", "C"][..]),
        ("solve 2251 8 -9 10", &["`-9`", "negative"]),
        ("solve 2251 8 nine 10", &["`nine`"]),
        ("solve 2251 8 9 18446744073709551616", &["`18446744073709551616`", "too large"]),
        ("solve 2251 8 9 10 11", &["extra", "`11`"]),
        ("solve jgus 3 5", &["`jgus`", "did you mean `jugs`"]),
        ("solve jugs 3 5 tagret=4", &["`tagret`", "did you mean `target`"]),
        ("solve jugs 3 5 target=4 target=2", &["twice"]),
        ("solve jugs 3 5", &["target="]),
        ("solve jugs 3 5 target=4 start=4,0", &["`4`", "capacity"]),
        ("solve jugs 3 5 goal=4", &["`goal=4`", "2 are needed"]),
        ("solve jugs 3 5 target=4 moves=fill,por", &["`por`", "`pour`"]),
        ("solve jugs 3 5 target=4 --timeout soon", &["soon"]),
        ("solve sliding 2 2 tiles=0,1,1,3", &["`1` twice"]),
        ("solve jugs 3..5 5 target=4", &["`3..5`", "sweep"]),
        ("solve jugs 3 5 target = 4", &["without spaces"]),
        ("solve 14867 3 7 3 2", &["judge solve boj-14867"]),
        ("solve hanoi 2 3", &["PEGS", "3 to 16"]),
    ] {
        run(line).assert_refused(words);
    }
}

#[test]
fn a_path_whose_labels_would_pass_the_memory_limit_is_summarised() {
    let report = json("solve jugs 1 500000 target=250000 --max-memory 100M");
    assert_eq!((&report["answer"], &report["summarised"]), (&json!(500_000), &json!(true)));
}

#[test]
fn the_advice_on_a_path_that_is_not_proved_works() {
    let puzzle = "solve jugs 3 5 target=4 cost=litres";
    assert!(run(&format!("{puzzle} --method bfs")).stdout.contains("(--method search finds"));
    let report = json(&format!("{puzzle} --method search"));
    assert_eq!((&report["answer"], &report["optimal"]), (&json!(19), &json!(true)));
}

#[test]
fn a_search_that_is_stopped_keeps_the_bound_that_it_had() {
    let bound = |method: &str| {
        let tiles = "tiles=15,14,13,12,11,10,9,8,7,6,5,4,3,2,1,0 goal=blank-first";
        let report = json(&format!("solve sliding 4 4 {tiles} --method {method} --max-states 500"));
        report["lower_bound"].as_u64().unwrap()
    };
    // With the blank in a corner, 414 boards are within 7 moves and 860 within 8.
    // Dijkstra's algorithm is stopped while it expands those at 7, so it hasn't ruled out 7 itself.
    assert_eq!((bound("bfs"), bound("dijkstra")), (8, 7));
    // The tiles are 58 steps from their homes in all, and no board needs more than 80 moves.
    for method in ["auto", "astar", "idastar"] {
        assert!((58..=80).contains(&bound(method)), "{method}");
    }
}
