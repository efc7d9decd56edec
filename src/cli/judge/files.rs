//! The files that the judge's commands read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, printable};

/// No judge's input comes near this.
const MAX_INPUT: u64 = 16 << 20;

pub(super) fn named(path: &Path) -> String {
    format!("`{}`", printable(&path.to_string_lossy()))
}

/// A file, or standard input for `-`.
pub(super) fn open(path: &Path) -> Result<Box<dyn Read + Send>, Error> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, &error))?))
}

/// The bytes of a problem's input. The judge decodes them.
pub(super) fn read_input(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let count = open(path)?.take(MAX_INPUT + 1).read_to_end(&mut bytes);
    if count.map_err(|error| unreadable(path, &error))? as u64 > MAX_INPUT {
        let name = source_name(path);
        return Err(Error::new(format!("{name} is larger than the limit of {MAX_INPUT} bytes")));
    }
    Ok(bytes)
}

fn source_name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { named(path) }
}

fn unreadable(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("can't read {}: {error}", source_name(path)))
}
