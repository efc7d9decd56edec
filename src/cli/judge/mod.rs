//! `judge`, one file a subcommand.

mod check;
mod failure;
mod files;
mod generate;
mod no_answer;
mod solve;
mod stress;

use super::console::Console;
use super::exit::{Exit, Failure};
use crate::registry::Registry;

#[derive(clap::Args)]
pub(super) struct Judge {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Read a judge's input, and write a right output
    Solve(solve::Solve),
    /// Say whether an output is right, as a testlib or Kattis checker
    Check(check::Check),
    /// Write one legal input, or a folder of inputs and outputs
    Gen(generate::Generate),
    /// Find a small input on which your program fails
    Stress(stress::Stress),
}

impl Judge {
    pub fn run(self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        match self.command {
            Command::Solve(command) => command.run(registry, console),
            Command::Check(command) => Ok(command.run(registry, console)),
            Command::Gen(command) => command.run(registry, console),
            Command::Stress(command) => command.run(registry, console),
        }
    }
}
