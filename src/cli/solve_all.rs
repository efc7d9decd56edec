//! `solve --all`.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::console::Console;
use super::exit::{CommandError, Exit};
use super::rows::{Column, Format, Rows};
use super::words::{counted, grouped, wrapped};
use crate::registry::Instance;
use crate::search::{Outcome, Path, Search};

pub(super) fn run(
    instance: &Instance,
    search: &Search,
    format: Format,
    console: &mut Console,
) -> Result<Exit, CommandError> {
    console.note_shortcut(instance);
    let columns = vec![Column::numbers("solution", 0), Column::text("moves", 0)];
    let mut rows = Rows::new(format, "solutions", columns);
    // The title waits for the first result, so that an error stands alone.
    let mut title = instance.title().filter(|_| format == Format::Table);
    let (mut number, mut written) = (0u64, io::Result::Ok(()));
    let listing = instance.all_solutions(search, |path| {
        number += 1;
        let cells = || vec![number.to_string(), moves_of(&path)];
        written =
            console.write_title(title.take()).and_then(|()| rows.write(cells, &path, console));
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    written?;
    console.write_title(title)?;
    rows.finish(&listing, console)?;
    if let Outcome::Unsolvable(proof) = listing.outcome() {
        if format == Format::Table {
            writeln!(console, "{}", wrapped(&format!("Unsolvable: {}.", proof.reason())))?;
        }
        return Ok(Exit::No);
    }
    if let Some(path) = listing.outcome().path().filter(|_| format == Format::Table) {
        let solutions = counted(listing.count(), "shortest solution");
        let extent = if listing.is_complete() { "in all" } else { "so far" };
        let (cost, condition) = (grouped(path.price()), listing.outcome().effort().condition());
        let summary = format!("{solutions} {extent}, at a cost of {cost}{condition}.");
        writeln!(console, "\n{}", wrapped(&summary))?;
    }
    console.note_overestimate(listing.outcome().effort());
    Ok(console.conclude_with(listing.stopped_by()))
}

fn moves_of(path: &Path<String, String>) -> String {
    let unbroken =
        path.steps().iter().zip(1..).take_while(|(step, number)| step.number() == *number);
    let moves = unbroken.map(|(step, _)| step.action().as_str());
    moves.chain(path.is_abridged().then_some("...")).collect::<Vec<_>>().join(", ")
}
