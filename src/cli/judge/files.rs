//! The files that the judge's commands read and write.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, printable};

/// No judge's input comes near this.
pub(super) const MAX_INPUT: u64 = 16 << 20;

pub(super) fn named(path: &Path) -> String {
    format!("`{}`", printable(&path.to_string_lossy()))
}

/// The bytes of a file, or of standard input for `-`. The judge decodes them.
pub(super) fn read(path: &Path, max_bytes: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let mut fill = |source: &mut dyn Read| source.take(max_bytes + 1).read_to_end(&mut bytes);
    let (name, count) = if path == "-" {
        ("standard input".to_owned(), fill(&mut io::stdin()))
    } else {
        (named(path), File::open(path).and_then(|mut file| fill(&mut file)))
    };
    if count.map_err(|error| Error::new(format!("can't read {name}: {error}")))? as u64 > max_bytes
    {
        return Err(Error::new(format!("{name} is larger than the limit of {max_bytes} bytes")));
    }
    Ok(bytes)
}

/// Writes a file, and makes its folder if need be.
pub(super) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    let written = folder.and_then(|()| std::fs::write(path, bytes));
    written.map_err(|error| Error::new(format!("can't write {}: {error}", named(path))))
}
