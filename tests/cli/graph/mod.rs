//! `graph`.

mod data;
mod files;
mod pages;
mod programs;
mod slides;
mod views;

use serde_json::Value;

use crate::support::run;

const SHARE: &str = "graph jugs 8 5 3 start=8,0,0 moves=pour goal=4,4,0";

fn list<'a>(report: &'a Value, field: &str) -> &'a [Value] {
    report[field].as_array().unwrap()
}

fn counts(report: &Value) -> (usize, usize) {
    (list(report, "nodes").len(), list(report, "edges").len())
}

fn stdout(line: &str) -> String {
    let done = run(line);
    assert_eq!(done.code, 0, "{done:?}");
    done.stdout
}
