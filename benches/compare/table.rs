//! Prints Markdown tables. A cell of the form `a / b` is CPU seconds and peak MiB.

use crate::measure::Sample;

pub fn heading(columns: &[&str]) {
    println!("| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

pub fn row(name: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {name} | {} |", cells.into_iter().collect::<Vec<_>>().join(" | "));
}

/// A contestant that finds something else has not won.
pub fn assert_agree(field: &str, samples: &[&Sample]) {
    assert!(
        samples.iter().all(|sample| sample.number(field) == samples[0].number(field)),
        "{samples:?}"
    );
}

pub fn nanoseconds_a_state(sample: &Sample) -> f64 {
    sample.cpu * 1e9 / sample.number("states")
}
