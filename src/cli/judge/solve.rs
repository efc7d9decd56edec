//! `judge solve`.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::files;
use super::no_answer::give_up;
use crate::cli::console::Console;
use crate::cli::exit::{CommandError, Exit};
use crate::cli::options::Settings;
use crate::registry::Registry;

#[derive(clap::Args)]
pub(super) struct Solve {
    /// A problem from `list`, as in 2251
    problem: String,
    /// The input file; - is standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Serialize)]
struct Solved {
    status: &'static str,
    output: String,
}

impl Solve {
    pub fn run(self, registry: &Registry, console: &mut Console) -> Result<Exit, CommandError> {
        let problem = registry.find_problem(&self.problem)?;
        if self.input.as_os_str() == "-" && std::io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            console.warn(format_args!("Type the input ({}), then {end}.", problem.usage()));
        }
        let search = self.settings.search(console);
        match problem.solve(&files::read_input(&self.input)?, &search) {
            Ok(output) if console.json => {
                console.write_json(&Solved { status: "solved", output })?;
            }
            Ok(output) => console.write_all(output.as_bytes())?,
            Err(fault) => return give_up(fault, console),
        }
        Ok(Exit::Answered)
    }
}
