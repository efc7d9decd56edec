//! `hint`.

use std::io::{self, Write};

use clap::Args;
use unicode_width::UnicodeWidthStr;

use super::console::Console;
use super::exit::{Exit, Failure};
use super::options::{PuzzleArgs, Settings};
use super::rows::{Column, CsvFlag, Format, Rows};
use super::words::counted;
use crate::analysis::{self, Distance};
use crate::error::printable;
use crate::registry::Registry;
use crate::space::Capability;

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
    pub fn run(self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        let (instance, format) = (self.puzzle.instance(registry)?, self.csv.format(console)?);
        let hint = instance.hint(&self.settings.search(console))?;
        if format == Format::Table {
            console.write_title(instance.title())?;
            write_verdict(&hint, instance.space().offers(Capability::Costs), console)?;
        }
        if format == Format::Json {
            console.write_json(&hint)?;
        } else {
            write_moves(&hint, format, console)?;
        }
        let is_lost = hint.distance() == Distance::Lost;
        Ok(if is_lost { Exit::No } else { console.conclude_with(hint.stopped_by()) })
    }
}

fn write_verdict(hint: &analysis::Hint, has_costs: bool, out: &mut Console) -> io::Result<()> {
    let verdict = match hint.distance() {
        Distance::Known(cost) if has_costs => format!("the goal costs {cost} more"),
        Distance::Known(0) => "the puzzle is solved".to_owned(),
        Distance::Known(moves) => format!("the goal is {} away", counted(moves, "move")),
        Distance::Unknown => "the distance to the goal is not known".to_owned(),
        Distance::Lost => "no goal can be reached: the position is lost".to_owned(),
    };
    writeln!(out, "From {}, {verdict}.", printable(hint.state()))?;
    let is_stuck = hint.moves().is_empty() && hint.stopped_by().is_none();
    writeln!(out, "{}", if is_stuck { "There is no legal move." } else { "" })
}

fn write_moves(hint: &analysis::Hint, format: Format, out: &mut Console) -> io::Result<()> {
    let widest = hint.moves().iter().map(|choice| choice.action().width()).max().unwrap_or(0);
    let columns = vec![
        Column::text("move", widest),
        Column::numbers("cost", 0),
        Column::numbers("distance", 0),
        Column::text("state", 0),
    ];
    let mut rows = Rows::new(format, "moves", columns);
    for choice in hint.moves() {
        let distance = match choice.distance() {
            Distance::Known(cost) => cost.to_string(),
            Distance::Unknown => "stopped".to_owned(),
            Distance::Lost => "lost".to_owned(),
        };
        let (action, state) = (choice.action().to_owned(), choice.state().to_owned());
        rows.write(|| vec![action, choice.cost().to_string(), distance, state], choice, out)?;
    }
    rows.finish(hint, out)
}
