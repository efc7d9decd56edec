//! A result as its command's JSON, with each field's name and value on lines of their own, so that
//! Python need only parse those that are asked for.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

pub type Fields = Vec<u8>;

pub fn of(result: &impl Serialize) -> Fields {
    let mut serializer = Serializer::with_formatter(Vec::new(), Lines { depth: 0 });
    result.serialize(&mut serializer).expect("every result serialises");
    serializer.into_inner()
}

/// Compact JSON has no line break of its own.
struct Lines {
    depth: usize,
}

impl Lines {
    /// Writes one text for the outermost object, and another for any within it.
    #[inline]
    fn mark<W: Write + ?Sized>(&self, out: &mut W, outer: &str, inner: &str) -> io::Result<()> {
        if self.depth == 1 {
            out.write_all(outer.as_bytes())
        } else {
            out.write_all(inner.as_bytes())
        }
    }
}

impl Formatter for Lines {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth += 1;
        self.mark(out, "", "{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if first { Ok(()) } else { self.mark(out, "\n", ",") }
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.mark(out, "\n", ":")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.mark(out, "", "}")?;
        self.depth -= 1;
        Ok(())
    }
}
