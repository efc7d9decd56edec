//! What a whole graph holds.

use std::collections::BTreeSet;

use super::*;
use crate::support::{json, layers, number};

#[test]
fn the_edges_are_exactly_the_legal_pours() {
    let report = json(SHARE);
    assert_eq!((counts(&report), &report["complete"]), ((16, 58), &true.into()));
    let amounts = |id: &Value| -> Vec<u64> {
        let label = report["nodes"][id.as_u64().unwrap() as usize]["label"].as_str().unwrap();
        label.split(',').map(|amount| amount.parse().unwrap()).collect()
    };
    let mut legal = BTreeSet::new();
    for before in list(&report, "nodes").iter().map(|node| amounts(&node["id"])) {
        for (from, to) in (0..9).map(|pair| (pair / 3, pair % 3)) {
            let (mut after, poured) =
                (before.clone(), before[from].min([8, 5, 3][to] - before[to]));
            after[from] -= poured;
            after[to] += poured;
            if after != before {
                let name = format!("{}→{}", ["A", "B", "C"][from], ["A", "B", "C"][to]);
                legal.insert((before.clone(), name, after));
            }
        }
    }
    let edges = list(&report, "edges").iter();
    let edges =
        edges.map(|e| (amounts(&e["from"]), e["move"].as_str().unwrap().into(), amounts(&e["to"])));
    assert_eq!(edges.collect::<BTreeSet<_>>(), legal);
    assert_eq!(list(&report, "solution").len(), 8);
    assert_eq!(amounts(&report["solution"][7]), [4, 4, 0]);
}

#[test]
fn depths_agree_with_explore_and_costs_with_solve() {
    for puzzle in ["hanoi 3 4", "squid-game 3 5 9 --symmetry", "pancake 4", "water-bottles 13 2"] {
        let (graph, explored) =
            (json(&format!("graph {puzzle}")), json(&format!("explore {puzzle}")));
        assert_eq!(explored["states"], counts(&graph).0);
        let mut depths: Vec<u64> =
            list(&graph, "nodes").iter().map(|n| number(n, "depth")).collect();
        depths.sort_unstable();
        let widths: Vec<u64> = depths.chunk_by(u64::eq).map(|layer| layer.len() as u64).collect();
        assert_eq!(widths, layers(&explored), "{puzzle}");
    }
    for puzzle in ["water-bottles 13 2", "jugs 4 7 9 target=1 cost=litres", "hanoi 4 4"] {
        for view in ["", "--around 0", "--around 2"] {
            let graph = json(&format!("graph {puzzle} --edges solution {view}"));
            let cost: u64 = list(&graph, "edges").iter().map(|e| e["cost"].as_u64().unwrap()).sum();
            assert_eq!(json(&format!("solve {puzzle}"))["answer"], cost, "{puzzle} {view}");
        }
    }
}

#[test]
fn data_has_all_moves_and_pictures_count_what_they_hide() {
    assert_eq!(stdout(SHARE).matches(" -> ").count(), 58);
    assert_eq!(counts(&json(&format!("{SHARE} --edges forward"))), (16, 16));
    assert_eq!(counts(&json(&format!("{SHARE} --edges solution"))), (16, 7));
    for flags in ["--format svg", "--format html", "--format mermaid", "--edges forward"] {
        let picture = stdout(&format!("{SHARE} {flags}"));
        assert!(picture.contains("42 of 58 moves"), "{flags}");
        assert_eq!(picture, stdout(&format!("{SHARE} {flags} --threads 1")));
    }
}

#[test]
fn the_caption_claims_no_more_than_is_so() {
    assert!(stdout("graph jugs 2 4 target=3").contains("No goal can be reached."));
    assert!(stdout("graph sliding 2 2").contains("The start is a goal."));
    for puzzle in ["jugs 3 5", "water-buckets 8 9 10"] {
        let picture = stdout(&format!("graph {puzzle}"));
        assert!(!picture.contains("solution") && !picture.contains("goal"), "{picture}");
    }
}

#[test]
fn bad_requests_name_the_cause() {
    run("graph hanoi 4 2 --layout lattice").assert_refused(&["lattice", "position", "layers"]);
    run("graph jugs 3 5 --layout lattice --json").assert_refused(&["`json`", "dot, svg, html"]);
    run("graph jugs 3 5 --json --format svg").assert_refused(&["--json", "`svg`"]);
    run("graph jugs 3 5 --around 1").assert_refused(&["target"]);
    run("graph jugs 3 5 target=4 --around -1").assert_refused(&["--around", "-1"]);
}

#[test]
fn mermaid_gets_no_more_arrows_than_it_draws() {
    let full = run("graph jugs 3 4 5 target=2 --format mermaid --edges all");
    let arrows = |mark: &str| full.stdout.matches(mark).count();
    assert_eq!((full.code, arrows("->|") + arrows("==>|")), (3, 500));
    assert!(arrows("==>|") == 2 && full.stderr.contains("500 arrows"), "{full:?}");
}

#[test]
fn graphml_calls_a_cost_long_only_if_it_is() {
    for (capacity, kind) in [(i64::MAX as u64, "long"), (u64::MAX, "string")] {
        let text = stdout(&format!("graph jugs {capacity} cost=litres --format graphml"));
        assert!(text.contains(&format!(r#"attr.name="cost" attr.type="{kind}""#)), "{text}");
    }
}
