//! What a sweep has found in all.

use serde::{Serialize, Serializer};

use super::Row;
use crate::amount::Unit;
use crate::error::Error;
use crate::fields::serialize_fields;
use crate::limits::Limit;

/// The most rows kept for tying with the last of the top.
const MAX_TIES: usize = 1000;

/// How a [`Sweep`](super::Sweep) ended. It serialises as the command's JSON, without the rows.
#[derive(Clone, Debug)]
#[must_use]
pub struct Summary {
    counts: Counts,
    top: Top,
    first_invalid: Option<Error>,
    first_stop: Option<Limit>,
    /// What ended the sweep early.
    pub(crate) end: Option<Result<Limit, Error>>,
}

#[derive(Clone, Debug)]
struct Counts([(&'static str, u64); 5]);

impl Summary {
    pub(super) fn new(top: usize) -> Self {
        let statuses = ["solved", "unsolvable", "invalid", "stopped", "filtered"];
        let counts = Counts(statuses.map(|status| (status, 0)));
        Self { counts, top: Top::new(top), first_invalid: None, first_stop: None, end: None }
    }

    /// How many instances were `solved`, `unsolvable`, `invalid`, `stopped` and `filtered`.
    pub fn counts(&self) -> impl Iterator<Item = (&str, u64)> {
        self.counts.0.into_iter()
    }

    /// The rows that share the highest score.
    pub fn hardest(&self) -> &[Row] {
        let rows = &self.top.rows;
        &rows[..rows.partition_point(|row| row.score() == rows[0].score())]
    }

    /// The limit that ended the sweep, or else the first that stopped an instance.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.end.as_ref().and_then(|end| end.as_ref().ok().copied()).or(self.first_stop)
    }

    /// What spoiled the sweep after its first rows: a filter that failed, or no valid instance.
    pub fn error(&self) -> Option<Error> {
        let is_valid = |&(status, count): &(&str, u64)| {
            count > 0 && !["invalid", "filtered"].contains(&status)
        };
        match (&self.end, &self.first_invalid) {
            (Some(end), _) => end.clone().err(),
            (None, Some(first)) if !self.counts.0.iter().any(is_valid) => Some(Error::of(
                first.kind(),
                format!("every instance is invalid; the first: {first}"),
            )),
            _ => None,
        }
    }

    pub(crate) fn total(&self) -> u64 {
        self.counts().map(|(_, count)| count).sum()
    }

    /// The highest rows, and how many more tie with the last of them.
    pub(crate) fn top(&self) -> (&[Row], u64) {
        (&self.top.rows, self.top.ties_left_out)
    }

    /// Whether `row` is harder than all so far. Nothing to do is no record.
    pub(super) fn is_record(&self, row: &Row) -> bool {
        row.score()
            > Some(self.top.rows.first().and_then(Row::score).unwrap_or(Unit::WHOLE.of(0u8)))
    }

    /// The greatest distance so far, if that is whole.
    pub(super) fn record(&self) -> Option<u128> {
        let score = self.top.rows.first()?.score()?.fraction()?;
        score.count_in(Unit::WHOLE)?.try_into().ok()
    }

    pub(super) fn count(&mut self, status: &str) {
        for (_, count) in self.counts.0.iter_mut().filter(|(own, _)| *own == status) {
            *count += 1;
        }
    }

    pub(super) fn add(&mut self, row: &Row) {
        self.count(row.status());
        self.top.offer(row);
        self.first_stop = self.first_stop.or(row.stopped_by());
        if self.first_invalid.is_none() {
            self.first_invalid = row.error().cloned();
        }
    }
}

impl Serialize for Counts {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_map(self.0)
    }
}

impl Serialize for Summary {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let is_stopped = self.end.is_some() || self.first_stop.is_some();
        serialize_fields!(serializer, "Summary", {
            "status": if is_stopped { "stopped" } else { "complete" },
            "limit": self.stopped_by(),
            "counts": self.counts,
            "hardest": self.hardest(),
            "ties_left_out": self.top.ties_left_out,
        })
    }
}

/// The rows with the highest scores, and those that tie with the last of them.
#[derive(Clone, Debug)]
struct Top {
    wanted: usize,
    /// Highest first, and in the order they came on a tie.
    rows: Vec<Row>,
    /// Further rows that tie with the last.
    ties_left_out: u64,
}

impl Top {
    fn new(wanted: usize) -> Self {
        Self { wanted, rows: Vec::new(), ties_left_out: 0 }
    }

    fn offer(&mut self, row: &Row) {
        let cut_off = |rows: &[Row]| rows.get(self.wanted - 1).and_then(|last| last.score());
        let before = cut_off(&self.rows);
        if row.score().is_none() || row.score() < before {
            return;
        }
        self.rows
            .insert(self.rows.partition_point(|kept| kept.score() >= row.score()), row.clone());
        let after = cut_off(&self.rows);
        if after != before {
            self.rows.truncate(self.rows.partition_point(|kept| kept.score() >= after));
            self.ties_left_out = 0;
        }
        if self.rows.len() > self.wanted.saturating_add(MAX_TIES) {
            self.rows.pop();
            self.ties_left_out += 1;
        }
    }
}
