//! A path as a table.

use std::io::{self, Write};

use super::console::Console;
use super::table::Table;
use super::words::counted;
use crate::puzzle::Look;
use crate::search::Path;

/// With more vessels than this, a column for each is harder to read than one label.
const MAX_VESSEL_COLUMNS: usize = 12;

pub(super) fn write(path: &Path<Look, String>, console: &mut Console) -> io::Result<()> {
    if console.has_colour() && path.start().vessels.iter().any(|vessel| vessel.colours().is_some())
    {
        super::tubes::write(path, console)?;
    } else {
        table(path).write(console)?;
    }
    if path.is_abridged() {
        let (shown, all) = (path.steps().len(), counted(path.length(), "step"));
        writeln!(
            console,
            "\nThe path is summarised: {shown} of its {all} are shown; --max-steps shows more."
        )?;
    }
    Ok(())
}

fn table(path: &Path<Look, String>) -> Table {
    let start = path.start();
    let amounts =
        |look: &Look| look.vessels.iter().map(|v| v.amount().to_string()).collect::<Vec<_>>();
    // Columns only stand in for a label that says no more than they do.
    let by_vessel = start.vessels.len() <= MAX_VESSEL_COLUMNS
        && start.label == amounts(start).join(",")
        && !start.vessels.is_empty();
    let has_costs = path.steps().iter().any(|step| step.cost() != 1);
    let cells = |number: String, action: &str, cost: String, look: &Look| {
        let state = if by_vessel { amounts(look) } else { vec![look.label.clone()] };
        [number, action.to_owned()].into_iter().chain(has_costs.then_some(cost)).chain(state)
    };
    let mut headings = vec![("step", true), ("move", false)];
    headings.extend(has_costs.then_some(("cost", true)));
    if by_vessel {
        headings.extend(start.vessels.iter().map(|vessel| (vessel.name(), true)));
    } else {
        headings.push(("state", false));
    }
    let mut table = Table::with_headings(headings);
    table.row(cells("0".to_owned(), "start", String::new(), start));
    let mut last = 0;
    for step in path.steps() {
        if step.number() != last + 1 {
            table.row(["..."]);
        }
        last = step.number();
        table.row(cells(last.to_string(), step.action(), step.cost().to_string(), step.state()));
    }
    if u128::from(last) != path.length() {
        table.row(["..."]);
    }
    table
}
