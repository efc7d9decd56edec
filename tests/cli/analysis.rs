//! `analyze`, `hint`, `solve --all` and `verify`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{field, json, number, run};

const TARTAGLIA: &str = "jugs 8 5 3 start=8,0,0 moves=pour goal=4,4,0";
const BALSAM: &str = "jugs 24 13 11 5 start=24,0,0,0 moves=pour goal=8,8,8,0";

fn fields<const N: usize>(object: &Value, names: [&str; N]) -> Value {
    names.map(|name| field(object, name).clone()).into()
}

#[test]
fn analyze_counts_the_classic_puzzles() {
    let names = [
        "states",
        "edges",
        "goals",
        "shortest",
        "shortest_solutions",
        "dead_ends",
        "traps",
        "components",
    ];
    for puzzle in [TARTAGLIA, "tartaglia"] {
        assert_eq!(
            fields(&json(&format!("analyze {puzzle}")), names),
            json!([16, 58, 1, 7, 1, 0, 0, 1])
        );
    }
    assert_eq!(
        fields(&json(&format!("analyze {BALSAM}")), ["shortest", "shortest_solutions"]),
        json!([6, 3])
    );
    // Filling only: a square of four states, each its own component, that ends in a dead end.
    assert_eq!(
        fields(&json("analyze jugs 3 5 moves=fill goal=3,0"), names),
        json!([4, 4, 1, 1, 1, 1, 2, 4])
    );
}

#[test]
fn symmetry_does_not_lower_the_count_which_may_pass_u64() {
    // 25 empty jugs are filled in any of 25! orders.
    let line = format!(
        "analyze jugs {} moves=fill goal={} --symmetry",
        "1 ".repeat(25),
        ["1"; 25].join(",")
    );
    assert_eq!(
        run(&format!("{line} --json")).digits("shortest_solutions"),
        "15511210043330985984000000"
    );
    for puzzle in ["squid-game 5 9 13", "stone-groups 1 1 46", "water-sort ABAB BABA _ _"] {
        let [real, reduced] =
            ["", "--symmetry"].map(|flag| json(&format!("analyze {puzzle} {flag}")));
        assert!(number(&reduced, "states") < number(&real, "states"), "{puzzle}");
        let solutions = number(&real, "shortest_solutions");
        assert!(solutions > 0, "{puzzle}");
        assert_eq!(reduced["shortest_solutions"], solutions, "{puzzle}");
        assert_eq!(json(&format!("solve {puzzle} --all"))["count"], solutions, "{puzzle}");
    }
}

#[test]
fn solve_all_lists_each_solution_once_and_lazily() {
    let all = json(&format!("solve {BALSAM} --all"));
    assert_eq!(fields(&all, ["answer", "count", "complete"]), json!([6, 3, true]));
    let solutions = all["solutions"].as_array().unwrap();
    let different: BTreeSet<String> = solutions.iter().map(Value::to_string).collect();
    assert_eq!((solutions.len(), different.len()), (3, 3));
    for path in solutions {
        assert_eq!(path["steps"][5]["state"], "8,8,8,0");
    }

    let endless = format!(
        "solve jugs {} moves=fill goal={} --all --max-solutions 2",
        "1 ".repeat(25),
        ["1"; 25].join(",")
    );
    assert_eq!(fields(&json(&endless), ["count", "complete"]), json!([2, false]));
    assert_eq!(run("solve jugs 2 4 target=3 --all").code, 1);
}

#[test]
fn hint_ranks_every_legal_move() {
    for puzzle in ["jugs 8 5 3 start=2,5,1 moves=pour goal=4,4,0", "tartaglia start=2,5,1"] {
        let hint = json(&format!("hint {puzzle}"));
        let moves: Vec<Value> = hint["moves"]
            .as_array()
            .unwrap()
            .iter()
            .map(|m| fields(m, ["state", "distance"]))
            .collect();
        assert_eq!(hint["distance"], 4);
        assert_eq!((moves.len(), &moves[0]), (4, &json!(["7,0,1", 3])));
        let distances: Vec<&Value> = moves.iter().map(|choice| &choice[1]).collect();
        assert_eq!(distances, [3, 5, 6, 7]);
    }
    let lost = run("hint stone-groups 1 3 5");
    assert!(lost.code == 1 && lost.stdout.contains("the position is lost"), "{lost:?}");
    assert_eq!(
        run("hint jugs 3 5 moves=fill goal=3,0 --csv").stdout,
        "move,cost,distance,state\nfill A,1,0,\"3,0\"\nfill B,1,lost,\"0,5\"\n"
    );
}

#[test]
fn a_stopped_analysis_claims_nothing_more() {
    for (command, unknown) in [
        ("analyze", &["traps", "components"][..]),
        ("hint", &["distance"]),
        ("verify", &[]),
        ("solve --all", &["answer"]),
    ] {
        let run = run(&format!("{command} hanoi 4 9 --max-states 300 --json"));
        assert_eq!((run.code, &run.json()["status"]), (3, &json!("stopped")), "{command}");
        for name in unknown {
            assert_eq!(field(&run.json(), name), &Value::Null, "{command}: {name}");
        }
    }
}

#[test]
fn verify_names_what_it_checked() {
    let report = json("verify squid-game 5 9 13");
    let claims: Vec<&str> =
        report["checks"].as_array().unwrap().iter().map(|c| c["claim"].as_str().unwrap()).collect();
    assert_eq!(
        claims,
        [
            "moves",
            "codec",
            "symmetry",
            "canonical codec",
            "heuristic",
            "predecessors",
            "goals",
            "closed form"
        ]
    );
    assert_eq!(report["status"], "passed");
}

#[test]
fn every_command_takes_the_nearest_value_as_the_goal() {
    let moves = number(&json("solve milk-pails"), "length");
    assert_eq!(json("hint milk-pails")["distance"], moves);
    assert_eq!(json("analyze milk-pails")["shortest"], moves);
    assert_eq!(
        json("solve milk-pails --all")["solutions"][0]["steps"].as_array().unwrap().len() as u64,
        moves
    );
    assert_eq!(json("hardest milk-pails")["rows"][0]["status"], "solved");
}
