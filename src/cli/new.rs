//! `new`.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::console::Console;
use super::describe::shell_word;
use super::exit::{CommandError, Exit};
use crate::error::{Error, printable};
use crate::registry::Registry;

const STARTER: &str = include_str!("../rules/starter.toml");

#[derive(clap::Args)]
pub(super) struct New {
    /// The file to write, which must not exist; .toml is added if it is missing
    #[arg(value_name = "FILE.toml")]
    file: PathBuf,
}

#[derive(Serialize)]
struct Written<'a> {
    file: &'a str,
}

impl New {
    pub fn run(self, _: &Registry, console: &mut Console) -> Result<Exit, CommandError> {
        let mut path = self.file;
        if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
            let name = printable(&path.to_string_lossy());
            return Err(Error::new(format!("`{name}` names no file; try `my.toml`")).into());
        }
        // The other commands know a puzzle file by its ending.
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
            path.add_extension("toml");
        }
        let name = path.to_string_lossy();
        let failed = |error: std::io::Error| {
            let name = printable(&name);
            Error::new(match error.kind() {
                ErrorKind::AlreadyExists => {
                    format!("`{name}` already exists, and `new` never overwrites a file")
                }
                _ => format!("can't write `{name}`: {error}"),
            })
        };
        let written =
            std::fs::File::create_new(&path).map_err(failed)?.write_all(STARTER.as_bytes());
        if let Err(error) = written {
            // Half a file would only stand in the way of another try.
            let _ = std::fs::remove_file(&path);
            return Err(failed(error).into());
        }
        if console.json {
            console.write_json(&Written { file: &name })?;
        } else {
            let word = shell_word(&name);
            writeln!(console, "Wrote {}. Try: statewalk solve {word}", printable(&name))?;
        }
        Ok(Exit::Answered)
    }
}
