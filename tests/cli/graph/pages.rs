//! The distances that a page states.

use serde_json::{Value, json};

use super::list;
use crate::support::{finish, json, run, statewalk};

/// The data of the page that `line` writes: what holds for the whole, and then each state.
fn page(line: &str) -> (Value, Vec<Value>) {
    let folder = tempfile::tempdir().unwrap();
    finish(statewalk(&format!("{line} -o page.html")).current_dir(&folder), b"");
    let html = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    let data = &html[html.find(r#"[{"bounds""#).unwrap()..];
    let mut states: Vec<Value> =
        serde_json::from_str(data.split("</script>").next().unwrap()).unwrap();
    (states.remove(0), states)
}

#[test]
fn a_storyboard_counts_to_the_end_of_a_path_that_it_cuts() {
    for (discs, moves) in [(12, 4095u64), (30, (1 << 30) - 1)] {
        for (step, state) in (0..).zip(page(&format!("solve hanoi 3 {discs}")).1) {
            assert_eq!(state["toGoal"]["moves"], (moves - step).to_string());
            assert_eq!(state["isExact"], true);
        }
    }
    // A construction need not be shortest.
    let states = page("solve squid-game 1000 37123 70001").1;
    assert_eq!((&states[2]["isExact"], &states[2]["isDepthExact"]), (&json!(false), &json!(false)));
}

#[test]
fn a_puzzle_without_a_goal_has_no_way_to_one_denied() {
    for line in ["solve 2251 8 9 10", "graph jugs 3 5"] {
        assert_eq!(page(line).0["hasGoal"], false, "{line}");
    }
    let (whole, states) = page("solve jugs 2 4 target=3");
    assert_eq!(
        [&whole["hasGoal"], &states[0]["isExact"], &states[0]["toGoal"]],
        [&json!(true), &json!(true), &json!(null)]
    );
}

#[test]
fn the_nearest_value_is_found_beyond_a_cut() {
    for flag in ["--max-depth 1", "--max-states 3", "--max-depth 1 --around 1"] {
        let states = page(&format!("graph milk-pails {flag}")).1;
        assert_eq!(
            (&states[0]["toGoal"]["moves"], &states[0]["isExact"]),
            (&json!("1"), &json!(true)),
            "{flag}"
        );
    }
    let endless = "question = 'nearest'\nvalue = '2 * x'\ntarget = 3\n\
                   variables.x = { max = 10000000 }\nrules = [{ when = 'x < 10000000', set.x = 'x + 1' }]";
    let drawn = finish(&mut statewalk("graph - --max-depth 2"), endless.as_bytes()).stdout;
    assert!(drawn.contains("wasn't found") && !drawn.contains("No goal"), "{drawn}");
}

#[test]
fn depths_around_a_solution_are_those_of_the_whole_space() {
    for puzzle in ["jugs 7 11 target=9", "jugs 5 13 target=4 cost=litres", "hanoi 3 4", "tartaglia"]
    {
        let whole = json(&format!("graph {puzzle}"));
        for around in 0..3 {
            assert_eq!(run(&format!("graph {puzzle} --around {around}")).code, 0);
            for state in page(&format!("graph {puzzle} --around {around}")).1 {
                let node = list(&whole, "nodes").iter().find(|it| it["label"] == state["label"]);
                assert_eq!(state["depth"], node.unwrap()["depth"], "{puzzle}: {state}");
                assert_eq!(state["isDepthExact"], true);
            }
        }
    }
}
