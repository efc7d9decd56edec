//! What `/` means in each format, and rules that set more than a state can hold.

use serde_json::{Value, json};

use super::{jugs, with_file};
use crate::support::{finish, statewalk};

const BOTH_CURES: [&str; 3] = ["remainder", "`format = 2`", "`//`"];

fn answer(text: &str) -> Value {
    with_file(text, "solve my.toml --json").json()["answer"].clone()
}

/// The cheapest way to 4 litres moves 19.
#[test]
fn a_cost_is_halved_as_the_format_says() {
    let file =
        |format: &str, cost: &str| jugs(&format!("{format}\ngoal = 'b == 4'\ncost = '{cost}'"));
    assert_eq!(answer(&file("format = 2", "litres / 2")), "9.5");
    assert_eq!(answer(&file("", "litres * 0.5")), "9.5");
    for (format, cost) in
        [("format = 1", "litres / 2"), ("format = 2", "litres // 2"), ("", "litres // 2")]
    {
        assert_eq!(answer(&file(format, cost)), 7, "{format} {cost}");
    }
    with_file(file("", "litres / 2"), "solve my.toml").assert_refused(&BOTH_CURES);
}

#[test]
fn half_of_an_odd_total_is_out_of_reach() {
    let file = |format: &str, litres: u32| {
        format!(
            "{format}\nmoves = ['pour']\ngoal = 'a == total / 2'\n\
             vessels = {{ a = {{ capacity = {litres}, start = {litres} }}, b = 5, c = 3 }}"
        )
    };
    assert_eq!(with_file(file("format = 2", 9), "solve my.toml").code, 1);
    assert_eq!(answer(&file("format = 1", 9)), 1);
    with_file(file("", 9), "solve my.toml").assert_refused(&BOTH_CURES);
    // With 8 litres, the two readings agree.
    for format in ["", "format = 1", "format = 2", "format = '2'"] {
        let solved = with_file(file(format, 8), "solve my.toml --json");
        assert_eq!((&solved.json()["answer"], solved.stderr.as_str()), (&json!(7), ""));
    }
}

#[test]
fn a_constant_quotient_is_read_as_the_format_says() {
    let file =
        |format: &str| format!("{format}\nmoves = ['fill']\ngoal = 'a > 2'\nvessels.a = '5/2'");
    assert_eq!(answer(&file("format = 2")), 1);
    assert_eq!(with_file(file("format = 1"), "solve my.toml").code, 1);
    with_file(file(""), "solve my.toml").assert_refused(&["`format = 2`", "my.toml:4:"]);
}

#[test]
fn a_finer_amount_needs_a_unit() {
    let file = |top: &str, value: &str| {
        format!(
            "format = 2\n{top}\ngoal = 'a < 1'\nvessels.a = {{ start = 6 }}\n\
             [[rules]]\nwhen = 'a >= 1'\nset.a = '{value}'"
        )
    };
    for value in ["a / 2", "a * 0.5"] {
        with_file(file("", value), "solve my.toml").assert_refused(&[
            "state 3",
            "`//`",
            "`unit = 0.5`",
        ]);
        with_file(file("unit = 0.5", value), "solve my.toml").assert_refused(&["state 1.5"]);
        let solved = with_file(file("unit = 0.25", value), "solve my.toml --json").json();
        assert_eq!(solved["steps"][2]["state"], "0.75");
    }
    assert_eq!(answer(&file("", "a // 2")), 3);
    with_file(file("unit = 0.3", "a / 2"), "solve my.toml").assert_refused(&["1 divided by"]);
    let variable = "format = 2\nvariables.x = { max = 9, start = 6 }\n[[rules]]\nset.x = 'x / 2'";
    with_file(variable, "explore my.toml").assert_refused(&["fraction", "x=3", "`//`"]);
}

/// 27 takes 111 steps of Collatz's rule, by way of 9232.
#[test]
fn a_division_without_remainder_needs_no_format() {
    let collatz = "goal = 'x == 1'\nvariables.x = { max = 10000, start = 27 }\n\
                   [[rules]]\nwhen = 'x % 2 == 0'\nset.x = 'x / 2'\n\
                   [[rules]]\nwhen = 'x % 2 == 1 and x < 3333'\nset.x = '3 * x + 1'";
    for method in ["auto", "bfs", "dijkstra"] {
        let solved = with_file(collatz, &format!("solve my.toml --json --method {method}"));
        assert_eq!(solved.json()["answer"], 111, "{method}");
    }
}

#[test]
fn a_checkpoint_resumes_only_under_the_same_division() {
    let folder = tempfile::tempdir().unwrap();
    let explore = |format: u32, flags: &str| {
        let text = jugs(&format!("format = {format}\nforbid = 'total / 2 == 3'"));
        let mut command = statewalk(&format!("explore - --checkpoint saved --json {flags}"));
        finish(command.current_dir(&folder), text.as_bytes())
    };
    assert_eq!(explore(1, "--max-depth 2").code, 3);
    explore(2, "").assert_refused(&["different puzzle"]);
    let whole = with_file(jugs("forbid = 'total // 2 == 3'"), "explore my.toml --json").json();
    assert_eq!(explore(1, "").json()["layers"], whole["layers"]);
}

#[test]
fn an_item_set_twice_is_a_fault_only_if_the_values_differ() {
    let file = |second: u32| {
        format!(
            "goal = 'x[1] == 1'\n[variables]\nx = {{ for = 'i in 1..2', max = 2 }}\n\
             p = {{ min = 1, max = 2 }}\n[[rules]]\nset = {{ 'x[p]' = 1, 'x[1]' = {second} }}"
        )
    };
    with_file(file(2), "solve my.toml").assert_refused(&["twice", "p=1", "`when`"]);
    assert_eq!(answer(&file(1)), 1);
}
