//! How a command ends when the reference solution gives no answer.

use serde::Serialize;

use crate::cli::console::Console;
use crate::cli::exit::{CommandError, Exit};
use crate::cli::words;
use crate::error::Error;
use crate::judge::Fault;
use crate::limits::Limit;

#[derive(Serialize)]
struct Stopped {
    status: &'static str,
    limit: Limit,
}

/// A limit stops the command, and any other fault is bad input.
pub(super) fn give_up(fault: Fault, console: &mut Console) -> Result<Exit, CommandError> {
    let Fault::Stopped(limit) = fault else { return Err(Error::new(fault.to_string()).into()) };
    if console.json {
        console.write_json(&Stopped { status: "stopped", limit })?;
    }
    console.conclude(words::stopped(limit));
    Ok(Some(limit).into())
}
