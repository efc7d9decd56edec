//! `judge check`. Every ending is one of the protocol's exit codes, bad arguments included.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::files::{self, MAX_INPUT, named, read};
use crate::cli::console::Console;
use crate::cli::exit::Exit;
use crate::cli::options::Settings;
use crate::cli::words;
use crate::error::Error;
use crate::judge::Fault;
use crate::judge::protocol::Protocol;
use crate::limits::Limit;
use crate::registry::Registry;

const MAX_OUTPUT: u64 = 256 << 20;

#[derive(clap::Args)]
#[command(override_usage = "statewalk judge check [OPTIONS] <PROBLEM> <INPUT> <OUTPUT> [ANSWER]
       statewalk judge check [OPTIONS] <PROBLEM> <INPUT> <ANSWER> <FEEDBACK_DIR> < OUTPUT")]
pub(super) struct Check {
    /// A problem from `list`, as in 2251
    problem: String,
    /// The files that the protocol names; - is standard input
    files: Vec<PathBuf>,
    /// Which files are given, and the exit codes [default: testlib, or kattis if the third is a folder]
    #[arg(long, value_enum, ignore_case = true)]
    protocol: Option<Protocol>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Serialize)]
struct Report {
    status: &'static str,
    reason: Option<String>,
}

impl Check {
    pub fn run(self, registry: &Registry, console: &mut Console) -> Exit {
        let folder = self.files.get(2).filter(|third| third.is_dir());
        let protocol =
            self.protocol.unwrap_or(folder.map_or(Protocol::Testlib, |_| Protocol::Kattis));
        let mut verdict = self.verdict(protocol, registry, console);
        if let (Protocol::Kattis, Some(folder)) = (protocol, folder) {
            let saved = files::write(&folder.join("judgemessage.txt"), message(&verdict) + "\n");
            verdict = saved.map_err(Fault::from).and(verdict);
        }
        if console.json {
            // Past the console, where a closed pipe would turn any verdict into exit code 0.
            let _ = write_json(&verdict, &mut io::stdout());
        } else {
            console.warn(message(&verdict));
        }
        match verdict {
            Err(Fault::Stopped(Limit::Interrupt)) => Exit::Interrupted,
            _ => Exit::Protocol(protocol.exit_code(&verdict)),
        }
    }

    fn verdict(
        &self,
        protocol: Protocol,
        registry: &Registry,
        console: &Console,
    ) -> Result<(), Fault> {
        let problem = registry.find_problem(&self.problem)?;
        let (input, output, answer) = self.roles(protocol)?;
        if [Some(input), Some(output), answer]
            .iter()
            .filter(|&&it| it == Some("-".as_ref()))
            .count()
            > 1
        {
            return Err(Error::new("only one of the files can be `-`, standard input").into());
        }
        let input = read(input, MAX_INPUT)?;
        // As in testlib, an output that can't be read is the program's fault.
        let output =
            read(output, MAX_OUTPUT).map_err(|error| Fault::BadFormat(error.to_string()))?;
        let answer =
            answer.map(|path| Ok::<_, Error>((path, read(path, MAX_OUTPUT)?))).transpose()?;
        let search = self.settings.search(console);
        problem.check(&input, &output, &search)?;
        // No verdict rests on the answer file, but whoever keeps a wrong one wants to know.
        let is_unchecked = |answer: &[u8]| answer != output && !answer.trim_ascii().is_empty();
        let Some((path, answer)) = answer.filter(|(_, answer)| is_unchecked(answer)) else {
            return Ok(());
        };
        problem.check(&input, &answer, &search).map_err(|fault| match fault {
            Fault::WrongAnswer(reason) | Fault::BadFormat(reason) => {
                let file = named(path);
                Error::new(format!(
                    "the output is right, but the answer file {file} is not: {reason}"
                ))
                .into()
            }
            own => own,
        })
    }

    /// The input, the output and the answer.
    fn roles(&self, protocol: Protocol) -> Result<(&Path, &Path, Option<&Path>), Error> {
        let expected = match (protocol, &self.files[..]) {
            (Protocol::Testlib, [input, output]) => return Ok((input, output, None)),
            (Protocol::Testlib, [input, output, answer]) => {
                return Ok((input, output, Some(answer)));
            }
            // Kattis may pass a problem's own flags after the folder.
            (Protocol::Kattis, [input, answer, folder, ..]) if folder.is_dir() => {
                return Ok((input, Path::new("-"), Some(answer)));
            }
            (Protocol::Kattis, [_, _, other, ..]) => {
                return Err(Error::new(format!("FEEDBACK_DIR {} is not a folder", named(other))));
            }
            (Protocol::Testlib, _) => "INPUT OUTPUT [ANSWER]",
            (Protocol::Kattis, _) => "INPUT ANSWER FEEDBACK_DIR",
        };
        let given = words::counted(self.files.len(), "file");
        Err(Error::new(format!("expected {expected}, but got {given}")))
    }
}

fn write_json(verdict: &Result<(), Fault>, out: &mut impl Write) -> io::Result<()> {
    let reason = verdict.as_ref().err().map(Fault::to_string);
    serde_json::to_writer(&mut *out, &Report { status: status(verdict), reason })?;
    writeln!(out)
}

fn status(verdict: &Result<(), Fault>) -> &'static str {
    match verdict {
        Ok(()) => "accepted",
        Err(Fault::WrongAnswer(_)) => "wrong-answer",
        Err(Fault::BadFormat(_)) => "bad-format",
        Err(Fault::Error(_)) => "error",
        Err(Fault::Stopped(_)) => "stopped",
    }
}

fn message(verdict: &Result<(), Fault>) -> String {
    match verdict {
        Ok(()) => status(verdict).to_owned(),
        Err(Fault::Stopped(limit)) => words::stopped(*limit),
        Err(fault) => format!("{}: {fault}", status(verdict).replace('-', " ")),
    }
}
