//! `hint`.

use std::io::{self, Write};

use clap::Args;

use super::console::Console;
use super::exit::{CommandError, Exit};
use super::options::{PuzzleArgs, Settings};
use super::rows::{Column, CsvFlag, Format, Rows};
use super::table::Table;
use super::tubes;
use super::words::{counted, wrapped};
use crate::analysis::{self, Choice, Distance};
use crate::error::printable;
use crate::registry::Registry;
use crate::space::Capability;
use crate::words::IF_HEURISTIC_HOLDS;

#[derive(Args)]
pub(super) struct Hint {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    csv: CsvFlag,
    #[command(flatten)]
    settings: Settings,
}

impl Hint {
    pub fn run(self, registry: &Registry, console: &mut Console) -> Result<Exit, CommandError> {
        let search = self.settings.search(console);
        let (instance, format) =
            (self.puzzle.instance(registry, console)?, self.csv.format(console)?);
        let hint = instance.hint(&search)?;
        match format {
            Format::Json => console.write_json(&hint)?,
            Format::Csv => write_rows(&hint, console)?,
            Format::Table => {
                console.note_shortcut(&instance);
                console.write_title(instance.title())?;
                write_advice(&hint, instance.space().offers(Capability::Costs), console)?;
            }
        }
        let is_lost = hint.distance() == Distance::Lost;
        Ok(if is_lost { Exit::No } else { console.conclude_with(hint.stopped_by()) })
    }
}

fn write_advice(hint: &analysis::Hint, has_costs: bool, out: &mut Console) -> io::Result<()> {
    let verdict = match hint.distance() {
        Distance::Known(cost) if has_costs || !hint.unit.is_whole() => {
            format!("the goal costs {} more", hint.unit.of(cost))
        }
        Distance::Known(0) => "the puzzle is solved".to_owned(),
        Distance::Known(moves) => format!("the goal is {} away", counted(moves, "move")),
        Distance::Unknown => "the distance to the goal is not known".to_owned(),
        Distance::Lost => "no goal can be reached: the position is lost".to_owned(),
    };
    let is_drawn = tubes::can_draw(&hint.appearances[0], out);
    if is_drawn {
        let best = hint.moves().first().map(|best| format!("after {}, a best move", best.action()));
        let headings = std::iter::once("now".to_owned()).chain(best);
        tubes::write(&headings.zip(&hint.appearances).collect::<Vec<_>>(), out)?;
        writeln!(out)?;
    }
    let place = if is_drawn { "the first position".to_owned() } else { printable(hint.state()) };
    writeln!(out, "{}", wrapped(&format!("From {place}, {verdict}.")))?;
    if hint.assumes_heuristic() {
        writeln!(out, "The distances are optimal {IF_HEURISTIC_HOLDS}.")?;
    }
    if hint.moves().is_empty() && hint.stopped_by().is_none() {
        return writeln!(out, "There is no legal move.");
    }
    let count = COLUMNS.len() - usize::from(is_drawn);
    let mut table = Table::with_headings(COLUMNS.into_iter().take(count));
    hint.moves().iter().for_each(|choice| table.row(cells(hint, choice).into_iter().take(count)));
    writeln!(out)?;
    table.wrapped().write(out)
}

/// Each heading, and whether it is over numbers.
const COLUMNS: [(&str, bool); 4] =
    [("move", false), ("cost", true), ("distance", true), ("state", false)];

fn cells(hint: &analysis::Hint, choice: &Choice) -> Vec<String> {
    let distance = match choice.distance() {
        Distance::Known(cost) => hint.unit.of(cost).to_string(),
        Distance::Unknown => "stopped".to_owned(),
        Distance::Lost => "lost".to_owned(),
    };
    let cost = hint.unit.of(choice.cost()).to_string();
    vec![choice.action().to_owned(), cost, distance, choice.state().to_owned()]
}

fn write_rows(hint: &analysis::Hint, out: &mut Console) -> io::Result<()> {
    let column = |(name, has_numbers)| {
        if has_numbers { Column::numbers(name, 0) } else { Column::text(name, 0) }
    };
    let mut rows = Rows::new(Format::Csv, "moves", COLUMNS.map(column).into());
    for choice in hint.moves() {
        rows.write(|| cells(hint, choice), choice, out)?;
    }
    rows.finish(hint, out)
}
