//! A program's output in pieces that end between tokens, so that none of it need be held for long.

use std::io::Read;

use super::Fault;
use crate::limits::Budget;

const PIECE: u64 = 64 << 10;
const MAX_TOKEN: usize = 4 << 20;
const MAX_OUTPUT: u64 = 256 << 20;

pub(super) struct Pieces<'a> {
    source: Box<dyn Read + Send + 'a>,
    /// What has been read after the last piece, and how much in all.
    ahead: Vec<u8>,
    total: u64,
    budget: &'a Budget,
    fault: Option<Fault>,
}

impl<'a> Pieces<'a> {
    pub fn new(source: impl Read + Send + 'a, budget: &'a Budget) -> Self {
        let source = Box::new(crate::text::decoder(source));
        Self { source, ahead: Vec::new(), total: 0, budget, fault: None }
    }

    /// `None` at the end, or after a fault.
    pub fn next(&mut self) -> Option<String> {
        if self.fault.is_some() {
            return None;
        }
        let piece = self.read().map_err(|fault| self.fault = Some(fault));
        piece.ok().filter(|piece| !piece.is_empty())
    }

    /// Reads the rest, and fails if any of the output couldn't be.
    pub fn finish(&mut self) -> Result<(), Fault> {
        while self.next().is_some() {}
        self.fault.take().map_or(Ok(()), Err)
    }

    fn read(&mut self) -> Result<String, Fault> {
        let bad = |fault: &str| Fault::BadFormat(format!("the output {fault}"));
        let end = loop {
            let count = self.source.by_ref().take(PIECE).read_to_end(&mut self.ahead);
            let count = count.map_err(|error| bad(&format!("can't be read: {error}")))? as u64;
            self.total += count;
            if self.total > MAX_OUTPUT {
                return Err(bad(&format!("is larger than the limit of {MAX_OUTPUT} bytes")));
            } else if count < PIECE {
                break self.ahead.len();
            }
            self.budget.poll().map_err(Fault::Stopped)?;
            // Whole lines where there are any, since a fault quotes the rest of its line.
            let last = |ends: fn(&u8) -> bool| self.ahead.iter().rposition(ends);
            let ends_token = |byte: &u8| byte.is_ascii_whitespace() || b"(,)".contains(byte);
            match last(|&byte| byte == b'\n').or_else(|| last(ends_token)) {
                Some(last) => break last + 1,
                None if self.ahead.len() > MAX_TOKEN => {
                    return Err(bad(&format!("has a word of more than {MAX_TOKEN} bytes")));
                }
                None => {}
            }
        };
        let rest = self.ahead.split_off(end);
        let piece = std::mem::replace(&mut self.ahead, rest);
        String::from_utf8(piece).map_err(|_| bad("is not UTF-8 text"))
    }
}
