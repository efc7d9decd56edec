//! `describe`, for a contest problem.

use std::io::{self, Write};

use serde::Serialize;

use super::console::Console;
use super::exit::{CommandError, Exit};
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
    values: Vec<InputValue<'a>>,
    example: &'a str,
}

#[derive(Serialize)]
struct InputValue<'a> {
    name: &'a str,
    least: u64,
    most: u64,
}

pub(super) fn run(problem: &Problem, console: &mut Console) -> Result<Exit, CommandError> {
    let (name, summary, rules) = (problem.name(), &problem.summary, &problem.rules);
    if console.json {
        console.write_json(&Description {
            name,
            aliases: &problem.aliases,
            summary,
            rules,
            input: &problem.input_in_words(),
            values: values(problem).collect(),
            example: &example(problem),
        })?;
        return Ok(Exit::Answered);
    }
    writeln!(console, "{}: {}\n", printable(name), printable(summary))?;
    if !rules.is_empty() {
        writeln!(console, "{}\n", wrapped(rules))?;
    }
    write_input(problem, console)?;
    Ok(Exit::Answered)
}

/// What the judge gives a program, and how to test one.
pub(super) fn write_input(problem: &Problem, console: &mut Console) -> io::Result<()> {
    writeln!(console, "It is a contest problem, for `statewalk judge solve|check|gen|stress`.")?;
    writeln!(console, "Input: {}", printable(&problem.input_in_words()))?;
    let mut table = Table::default();
    for InputValue { name, least, most } in values(problem) {
        table.row([name.to_owned(), format!("{} to {}", grouped(least), grouped(most))]);
    }
    table.write(console)?;
    writeln!(console, "Example: {}", printable(&example(problem)))
}

fn values(problem: &Problem) -> impl Iterator<Item = InputValue<'_>> {
    problem.values().iter().map(|(name, all)| InputValue {
        name,
        least: *all.start(),
        most: *all.end(),
    })
}

fn example(problem: &Problem) -> String {
    format!("statewalk judge stress {} -- ./my-program", problem.name())
}
