//! The rows of a table, as they come. The engine hands them out, and doesn't count their memory.

use std::ops::ControlFlow;

use serde::Serialize;
use statewalk::Limit;

use crate::fields::{self, Fields};

pub struct Rows {
    json: Vec<u8>,
    most_bytes: u64,
}

impl Rows {
    pub fn new(max_memory: u64) -> Self {
        // Python gets a copy.
        Self { json: Vec::new(), most_bytes: max_memory / 2 }
    }

    /// Keeps `rows`, and says whether there is room for more.
    pub fn extend(&mut self, rows: &[impl Serialize]) -> ControlFlow<()> {
        for row in rows {
            if !self.json.is_empty() {
                self.json.push(b',');
            }
            serde_json::to_writer(&mut self.json, row).expect("every row serialises");
        }
        if self.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn is_full(&self) -> bool {
        self.json.len() as u64 > self.most_bytes
    }

    /// The fields of `summary`, and then the rows.
    pub fn with(mut self, summary: &impl Serialize, stopped_by: Option<Limit>) -> Fields {
        let mut first = fields::of(summary);
        // To the engine, a break is an interrupt. Of two fields with one name, the later counts.
        if self.is_full() && stopped_by == Some(Limit::Interrupt) {
            first.extend(b"\n\"limit\"\n\"memory\"");
        }
        first.extend(b"\n\"rows\"\n[");
        self.json.splice(..0, first);
        self.json.push(b']');
        self.json
    }
}
