//! `describe`, for a contest problem that is no puzzle.

use std::io::Write;

use serde::Serialize;

use super::console::Console;
use super::exit::{Exit, Failure};
use super::table::Table;
use super::words::{grouped, wrapped};
use crate::error::printable;
use crate::judge::Problem;

#[derive(Serialize)]
struct Description<'a> {
    name: &'a str,
    aliases: &'a [String],
    summary: &'a str,
    rules: &'a str,
    input: &'a str,
    values: Vec<Value<'a>>,
    example: &'a str,
}

#[derive(Serialize)]
struct Value<'a> {
    name: &'a str,
    least: u64,
    most: u64,
}

pub(super) fn run(problem: &Problem, console: &mut Console) -> Result<Exit, Failure> {
    let (name, summary, rules) = (problem.name(), &problem.summary, &problem.rules);
    let values = problem.values().iter();
    let values = values.map(|(name, all)| Value { name, least: *all.start(), most: *all.end() });
    let input = &problem.input_in_words();
    let example = &format!("statewalk judge stress {name} -- ./my-program");
    if console.json {
        let (aliases, values) = (&problem.aliases, values.collect());
        console.write_json(&Description {
            name,
            aliases,
            summary,
            rules,
            input,
            values,
            example,
        })?;
        return Ok(Exit::Answered);
    }
    writeln!(console, "{}: {}\n", printable(name), printable(summary))?;
    if !rules.is_empty() {
        writeln!(console, "{}\n", wrapped(rules))?;
    }
    writeln!(console, "Input: {}", printable(input))?;
    let mut table = Table::default();
    for Value { name, least, most } in values {
        table.row([name.to_owned(), format!("{} to {}", grouped(least), grouped(most))]);
    }
    table.write(console)?;
    writeln!(console, "\nIt is a contest problem, for `statewalk judge solve|check|gen|stress`.")?;
    writeln!(console, "Example: {}", printable(example))?;
    Ok(Exit::Answered)
}
