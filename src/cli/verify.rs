//! `verify`.

use std::io::Write;

use clap::Args;

use super::console::Console;
use super::exit::{CommandError, Exit};
use super::options::{PuzzleArgs, Settings};
use super::table::Table;
use super::words::counted;
use crate::registry::Registry;

#[derive(Args)]
pub(super) struct Verify {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    settings: Settings,
}

impl Verify {
    pub fn run(self, registry: &Registry, console: &mut Console) -> Result<Exit, CommandError> {
        let search = self.settings.search(console);
        let instance = self.puzzle.instance(registry, console)?;
        let found = instance.verify(&search)?;
        let (false_claims, limit) = (found.false_claims().len(), found.stopped_by());
        if console.json {
            console.write_json(&found)?;
        } else {
            console.write_title(instance.title())?;
            let mut table = Table::default();
            for check in &found.checks {
                let verdict =
                    check.counterexample.as_ref().map(|example| format!("FALSE: {example}"));
                table.row([check.claim, verdict.as_deref().unwrap_or("holds")]);
            }
            table.write(console)?;
            let extent = if limit.is_some() { "the first" } else { "all" };
            writeln!(
                console,
                "\n{} in {extent} {}.",
                counted(false_claims, "false claim"),
                counted(found.states(), "state")
            )?;
        }
        Ok(if false_claims > 0 { Exit::No } else { console.conclude_with(limit) })
    }
}
