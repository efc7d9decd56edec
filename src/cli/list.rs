//! `list`.

use std::io::Write;

use serde::Serialize;

use super::console::Console;
use super::exit::{Exit, Failure};
use super::table::Table;
use crate::registry::Registry;

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    aliases: &'a [String],
    summary: &'a str,
}

#[derive(Serialize)]
struct Listing<'a> {
    puzzles: Vec<Entry<'a>>,
    problems: Vec<Entry<'a>>,
}

pub(super) fn run(registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
    let puzzles: Vec<Entry> = registry
        .plugins()
        .map(|it| Entry { name: it.name(), aliases: &it.aliases, summary: &it.summary })
        .collect();
    let problems: Vec<Entry> = registry
        .problems()
        .map(|it| Entry { name: it.name(), aliases: &it.aliases, summary: &it.summary })
        .collect();
    if console.json {
        console.write_json(&Listing { puzzles, problems })?;
        return Ok(Exit::Answered);
    }
    writeln!(console, "Puzzles; `statewalk describe NAME` tells more:")?;
    table(&puzzles).write(console)?;
    if !problems.is_empty() {
        writeln!(
            console,
            "\nContest problems, for `statewalk judge solve|check|gen|stress NAME`:"
        )?;
        table(&problems).write(console)?;
    }
    Ok(Exit::Answered)
}

fn table(entries: &[Entry]) -> Table {
    let mut table = Table::default();
    for &Entry { name, aliases, summary } in entries {
        let aliases =
            if aliases.is_empty() { String::new() } else { format!(" ({})", aliases.join(", ")) };
        table.row([name.to_owned(), format!("{summary}{aliases}")]);
    }
    table
}
