//! A temporary folder for a program that reads and writes files of fixed names.
//!
//! The user's own files of those names are never touched.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

pub(super) struct Workplace {
    folder: TempDir,
    input: PathBuf,
    output: PathBuf,
}

impl Workplace {
    pub fn new(names: &[String; 2]) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("statewalk").tempdir()?;
        // Links let `java Main` and its like find the rest of the program.
        #[cfg(unix)]
        for entry in std::env::current_dir()?.read_dir()?.flatten() {
            if !names.iter().any(|name| entry.file_name().eq_ignore_ascii_case(name)) {
                std::os::unix::fs::symlink(entry.path(), folder.path().join(entry.file_name()))?;
            }
        }
        let [input, output] = names.each_ref().map(|name| folder.path().join(name));
        Ok(Self { folder, input, output })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// A word of the command, made absolute if it names a file that can't be seen from here.
    pub fn word(&self, word: &OsStr) -> OsString {
        let here = self.folder().join(word);
        let is_served = here == self.input || here == self.output;
        let is_lost = !is_served && Path::new(word).exists() && !here.exists();
        std::path::absolute(word).ok().filter(|_| is_lost).map_or(word.into(), PathBuf::into)
    }

    /// Writes the next input, and removes the last output.
    pub fn prepare(&self, input: &str) -> io::Result<()> {
        if self.output.exists() {
            fs::remove_file(&self.output)?;
        }
        fs::write(&self.input, input)
    }

    /// The size of the output file, if the program has made one.
    pub fn output_size(&self) -> Option<u64> {
        fs::metadata(&self.output).ok().filter(|it| it.is_file()).map(|it| it.len())
    }

    /// At most `most` bytes of it.
    pub fn output(&self, most: u64) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.output_size()?;
        File::open(&self.output).ok()?.take(most).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }
}
