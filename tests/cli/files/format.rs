use serde_json::{Value, json};

use super::{jugs, with_file};
use crate::support;

const CORE: &str = r#"title = "Share eight litres"
moves = ["pour"]
goal = "a == 4 and b == 4"

[vessels]
a = { capacity = 8, start = 8 }
b = { capacity = 5 }
c = { capacity = 3 }
"#;

fn solved(text: impl AsRef<[u8]>, args: &str) -> Value {
    with_file(text, &format!("solve my.toml {args} --json")).json()
}

#[test]
fn a_file_reads_alike_however_it_is_saved() {
    let utf16: Vec<u8> =
        format!("\u{feff}{CORE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        CORE.into(),
        format!("\u{feff}{}", CORE.replace('\n', "\r\n\r\n")).into_bytes(),
        CORE.replace(' ', "\t").into_bytes(),
        CORE.to_uppercase().into_bytes(),
        format!("format = 1\n{}", CORE.replace("a ==", "A ==")).into_bytes(),
        CORE.replace("\na =", "\n'물' =").replace("a ==", "물 ==").into_bytes(),
        utf16,
    ] {
        assert_eq!(solved(saved, "")["answer"], 7);
    }
}

#[test]
fn the_table_has_the_title_and_a_column_for_each_vessel() {
    let table = with_file(CORE, "solve my.toml").stdout;
    assert!(table.starts_with("Share eight litres\n"), "{table}");
    assert!(table.contains("move   a  b  c") && table.contains("a→b    3  5  0"), "{table}");
}

#[test]
fn the_benchmark_files_have_the_layers_of_the_plugin() {
    let expected = support::layers(&support::json("explore jugs 3 7 11 13"));
    for text in [
        include_str!("../../fixtures/w1_builtin.toml"),
        include_str!("../../fixtures/w1_custom.toml"),
    ] {
        let sizes = [("113", "3"), ("127", "7"), ("131", "11"), ("137", "13")];
        let small = sizes.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
        assert_eq!(support::layers(&with_file(small, "explore my.toml --json").json()), expected);
    }
}

#[test]
fn huge_vessels_get_a_codec_and_exact_amounts() {
    let most = u64::MAX;
    let text = format!(
        "moves = 'pour'\ngoal = 'b == {most} - 3'\n[vessels]\na = {{ start = {most} }}\nb = {{}}\nc = 3"
    );
    let found = solved(text, "");
    assert_eq!(
        (&found["answer"], &found["steps"][1]["state"]),
        (&json!(2), &json!(format!("0,{},3", most - 3)))
    );
    let wide = jugs("").replace("a = 3", "a = 10007").replace("b = 5", "b = 10009");
    let explored = with_file(wide, "explore my.toml --store dense --max-memory 60M --json").json();
    assert_eq!(explored["states"], 2 * (10007 + 10009));
}

#[test]
fn a_move_limit_makes_a_puzzle_unsolvable_not_stopped() {
    let limited = |limit| jugs(&format!("goal = 'b == 4'\nmove_limit = {limit}"));
    assert_eq!(solved(limited(6), "")["answer"], 6);
    assert_eq!(with_file(limited(5), "solve my.toml").code, 1);
    assert_eq!(solved(limited(6), "start=3,2,2")["answer"], 4);
    assert_eq!(solved(limited(6), "start=3,2,3")["status"], "unsolvable");
}

#[test]
fn a_forced_first_move_only_binds_once() {
    let text = jugs("goal = 'a == 3 and b == 5'\nfirst_move = 'Fill B'");
    assert_eq!(solved(&text, "")["steps"][0]["move"], "fill b");
    assert_eq!(solved(&text, "start=0,5")["status"], "unsolvable");
    assert_eq!(solved(&text, "start=0,5,1")["answer"], 1);
}

#[test]
fn parameters_and_the_start_are_keys() {
    let text =
        jugs("goal = 'b == n'\nparameters.n = { default = 4, max = 5, about = 'litres wanted' }");
    assert_eq!(solved(&text, "N=2")["answer"], 2);
    assert_eq!(solved(&text, "start=2,5")["answer"], 1);
    assert!(with_file(&text, "describe my.toml").stdout.contains("litres wanted (default: 4)"));
    for (args, words) in [
        ("n=6", &["`6`", "out of range", "to 5"][..]),
        ("n=x", &["`x`", "whole number"]),
        ("m=1", &["unknown key `m`"]),
        ("7", &["extra value `7`"]),
        ("start=1", &["needs 2: a,b"]),
        ("start=1,,2", &["needs 2"]),
        ("start=4,0", &["a's start `4`", "0 to 3"]),
    ] {
        with_file(&text, &format!("solve my.toml {args}")).assert_refused(words);
    }
    assert_eq!(support::json("solve missionaries start=0,2,boat=1")["answer"], 1);
    assert_eq!(support::json("solve missionaries start=0,1,-1")["answer"], 2);
}

#[test]
fn only_vessels_that_the_rules_treat_alike_are_symmetric() {
    let classes = |lines: &str| {
        let text = format!("{lines}\nmoves = ['fill']\n[vessels]\na = 1\nb = 1\nc = 1");
        with_file(text, "explore my.toml --symmetry --json").json()["states"].clone()
    };
    assert_eq!(classes("goal = 'total == 2'"), 4);
    assert_eq!(classes("goal = 'c == 1'"), 6);
    assert_eq!(classes("goal = 'b + a == 1'\ncost = 'to.index'"), 8);
    assert_eq!(classes("goal = 'a - b == 1'"), 8);
}

#[test]
fn a_file_without_a_goal_can_be_explored_but_not_solved() {
    assert_eq!(with_file(jugs(""), "explore my.toml --json").json()["states"], 16);
    with_file(jugs(""), "solve my.toml").assert_refused(&["missing goal"]);
}

#[test]
fn a_rule_that_always_empties_or_fills_a_vessel_gets_the_dense_codec() {
    let text = include_str!("../../fixtures/w1_custom.toml");
    let sizes = [("113", "30011"), ("127", "30013"), ("131", "0"), ("137", "0")];
    let wide = sizes.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    // A bit for every pair of amounts would take over 100 MB.
    let explored = with_file(wide, "explore my.toml --store dense --max-memory 60M --json").json();
    assert_eq!(explored["states"], 2 * (30011 + 30013));
}
