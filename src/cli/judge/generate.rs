//! `judge gen`.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;
use serde::Serialize;

use super::files::{self, named};
use super::no_answer::give_up;
use crate::cli::console::Console;
use crate::cli::exit::{CommandError, Exit};
use crate::cli::options::Settings;
use crate::cli::output_file;
use crate::cli::words::counted;
use crate::error::Error;
use crate::judge::generate::{self, Kind, MAX_REPEATS};
use crate::judge::{Fault, Problem};
use crate::limits::{Budget, Limit};
use crate::registry::Registry;
use crate::search::Search;

#[derive(clap::Args)]
pub(super) struct Generate {
    /// A problem from `list`, as in 2251
    problem: String,
    /// The kind of input [default: random, or all four for a folder]
    #[arg(long, value_enum, ignore_case = true)]
    kind: Option<Kind>,
    /// The same seed gives the same inputs, on every platform
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,
    /// Write pairs of .in and .out files to this folder
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// How many pairs to write
    #[arg(long, value_name = "N", default_value_t = 20, requires = "output", allow_negative_numbers = true, value_parser = RangedU64ValueParser::<usize>::new().range(1..=100_000))]
    count: usize,
    /// Replace other tests that have the same names
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Serialize)]
struct OneInput {
    kind: &'static str,
    seed: u64,
    input: String,
}

#[derive(Serialize)]
struct Written<'a> {
    seed: u64,
    /// The paths of the `.in` files.
    inputs: Vec<Cow<'a, str>>,
}

impl Generate {
    pub fn run(self, registry: &Registry, console: &mut Console) -> Result<Exit, CommandError> {
        let problem = registry.find_problem(&self.problem)?;
        let search = self.settings.search(console);
        if let Some(folder) = &self.output {
            return self.fill(folder, problem, &search, console);
        }
        let kind = self.kind.unwrap_or(Kind::Random);
        let input = generate::one(problem, kind, self.seed)
            .ok_or_else(|| Error::new(format!("this problem has no {} input", kind.name())))?;
        if console.json {
            console.write_json(&OneInput { kind: kind.name(), seed: self.seed, input })?;
        } else {
            console.write_all(input.as_bytes())?;
        }
        Ok(Exit::Answered)
    }

    fn fill(
        &self,
        folder: &Path,
        problem: &Problem,
        search: &Search,
        console: &mut Console,
    ) -> Result<Exit, CommandError> {
        let budget = &Budget::new(&search.limits);
        let inputs = match self.inputs(problem, budget) {
            Ok(inputs) => inputs,
            Err(limit) => return give_up(Fault::Stopped(limit), console),
        };
        let width = self.count.to_string().len().max(2);
        let tests: Vec<(PathBuf, String)> = (inputs.into_iter().zip(1..))
            .map(|((kind, input), n)| {
                (folder.join(format!("{n:0width$}-{}.in", kind.name())), input)
            })
            .collect();
        if let Some(taken) = tests.iter().find_map(other_test).filter(|_| !self.force) {
            let taken = named(&taken);
            return Err(
                Error::new(format!("{taken} holds another test; --force replaces it")).into()
            );
        }
        for (path, input) in &tests {
            let in_time = budget.poll().map_err(Fault::Stopped);
            let output = match in_time.and_then(|()| problem.solve(input.as_bytes(), search)) {
                Ok(output) => output,
                Err(fault) => return give_up(fault, console),
            };
            let pair =
                [(path.clone(), input.as_bytes()), (path.with_extension("out"), output.as_bytes())];
            output_file::write_all(&pair, console)?;
        }
        if console.json {
            let inputs = tests.iter().map(|(path, _)| path.to_string_lossy()).collect();
            console.write_json(&Written { seed: self.seed, inputs })?;
        } else {
            let pairs = counted(tests.len(), "pair");
            let note =
                if tests.len() < self.count { "; there are no more such inputs" } else { "" };
            writeln!(console, "Wrote {pairs} of .in and .out files to {}{note}.", named(folder))?;
        }
        Ok(Exit::Answered)
    }

    /// Different inputs, shared evenly among the kinds as far as each has enough.
    fn inputs(&self, problem: &Problem, budget: &Budget) -> Result<Vec<(Kind, String)>, Limit> {
        let kinds = self.kind.map_or(Kind::ALL.to_vec(), |kind| vec![kind]);
        let (mut inputs, mut seen) = (Vec::new(), HashSet::new());
        for (done, &kind) in kinds.iter().enumerate() {
            let quota = (self.count - inputs.len()).div_ceil(kinds.len() - done);
            let mut texts = generate::texts(problem, kind, self.seed);
            let next = || texts.by_ref().take(MAX_REPEATS).find(|text| seen.insert(text.clone()));
            for text in std::iter::from_fn(next).take(quota) {
                budget.push(&mut inputs, (kind, text))?;
                budget.poll()?;
            }
        }
        Ok(inputs)
    }
}

/// The file that writing this test would destroy.
fn other_test((path, input): &(PathBuf, String)) -> Option<PathBuf> {
    if path.exists() {
        let is_same = files::read_input(path).is_ok_and(|old| old == input.as_bytes());
        (!is_same).then(|| path.clone())
    } else {
        Some(path.with_extension("out")).filter(|output| output.exists())
    }
}
