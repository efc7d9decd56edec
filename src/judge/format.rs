//! A problem's input: how it is laid out, read and written, and which inputs are legal.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Fault;
use crate::error::{Error, quoted};
use crate::registry::Args;
use crate::text;

/// The values of one test case.
pub(super) type Case = Vec<u64>;

/// The cases of one input file.
pub(super) type Input = Vec<Case>;

pub(super) type Visit<'a> = dyn FnMut(&[u64]) -> Result<(), Fault> + 'a;

type Repair = dyn Fn(&mut [u64]) + Send + Sync;

/// How the cases of an input are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One case.
    Single,
    /// One case, whose line may go on to this many values. Generated inputs have only the named ones.
    Extensible(usize),
    /// One case: a length between these two, then that many of the last named value.
    List(usize, usize),
    /// The number of cases, then the cases. Generated inputs have at most this many.
    Counted(usize),
    /// Cases to the end of the input. Generated inputs have at most this many.
    UntilEnd(usize),
    /// Cases, then one of all zeros. Generated inputs have at most this many.
    UntilZeros(usize),
}

#[derive(Clone)]
pub(super) struct Format {
    /// Each value's name, and the judge's limits on it. There is at least one.
    pub fields: Vec<(String, RangeInclusive<u64>)>,
    pub layout: Layout,
    /// What stands between the values of a case that is written.
    pub separator: &'static str,
    pub repair: Arc<Repair>,
}

impl Format {
    fn field(&self, index: usize) -> &(String, RangeInclusive<u64>) {
        &self.fields[index.min(self.fields.len() - 1)]
    }

    pub fn range(&self, index: usize) -> RangeInclusive<u64> {
        self.field(index).1.clone()
    }

    /// How many values a legal case has.
    pub fn lengths(&self) -> RangeInclusive<usize> {
        match self.layout {
            Layout::List(least, most) => least..=most,
            _ => self.fields.len()..=self.fields.len(),
        }
    }

    pub fn most_cases(&self) -> usize {
        match self.layout {
            Layout::Counted(most) | Layout::UntilEnd(most) | Layout::UntilZeros(most) => {
                most.max(1)
            }
            Layout::Single | Layout::Extensible(_) | Layout::List(..) => 1,
        }
    }

    /// `case` or one like it that the judge could give, if there is one.
    pub fn legal(&self, mut case: Case) -> Option<Case> {
        let fits = |case: &Case| {
            self.lengths().contains(&case.len())
                && case.iter().enumerate().all(|(i, value)| self.field(i).1.contains(value))
        };
        fits(&case).then(|| (self.repair)(&mut case))?;
        Some(case).filter(fits)
    }

    pub fn write(&self, input: &[Case]) -> String {
        let line = |case: &Case| spaced(case).replace(' ', self.separator) + "\n";
        let lines: String = input.iter().map(line).collect();
        match self.layout {
            Layout::List(..) => format!("{}\n{lines}", input.iter().flatten().count()),
            Layout::Counted(_) => format!("{}\n{lines}", input.len()),
            Layout::UntilZeros(_) => lines + &line(&vec![0; self.fields.len()]),
            Layout::Single | Layout::Extensible(_) | Layout::UntilEnd(_) => lines,
        }
    }

    /// Visits each case. It takes any `u64` values, within the judge's limits or not.
    pub fn read(&self, text: &str, visit: &mut Visit) -> Result<(), Fault> {
        let lines = text.lines().zip(1..);
        let words = lines.flat_map(|(line, at)| line.split_whitespace().map(move |w| (w, at)));
        let mut reader = Reader { format: self, words: words.peekable(), line: 1 };
        reader.cases(visit)?;
        let Some((extra, line)) = reader.words.next() else { return Ok(()) };
        let (extra, usage) = (quoted(extra), self.usage());
        Err(Error::new(format!(
            "extra value {extra} on line {line} of the input: expected {usage}"
        ))
        .into())
    }

    /// The layout in words.
    pub fn usage(&self) -> String {
        let names: Vec<&str> = self.fields.iter().map(|(name, _)| name.as_str()).collect();
        let names = names.join(" ");
        match self.layout {
            Layout::Single | Layout::Extensible(_) => names,
            Layout::List(..) => format!("n, then n times {names}"),
            Layout::Counted(_) => format!("T, then T times {names}"),
            Layout::UntilEnd(_) => format!("lines of {names}"),
            Layout::UntilZeros(_) => format!("lines of {names}, then zeros"),
        }
    }
}

pub(super) fn spaced(values: &[u64]) -> String {
    values.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

/// Words with their line numbers, taken as numbers.
struct Reader<'a, W: Iterator> {
    format: &'a Format,
    words: std::iter::Peekable<W>,
    line: usize,
}

impl<'a, W: Iterator<Item = (&'a str, usize)>> Reader<'a, W> {
    fn cases(&mut self, visit: &mut Visit) -> Result<(), Fault> {
        let width = self.format.fields.len();
        match self.format.layout {
            Layout::Single => visit(&self.case(width)?),
            Layout::Extensible(most) => {
                let mut case = self.case(width)?;
                while case.len() < most && self.words.peek().is_some_and(|w| w.1 == self.line) {
                    case.push(self.number("the value")?);
                }
                visit(&case)
            }
            Layout::List(least, most) => {
                let length = Args::within("n", self.number("n")?, least..=most)?;
                visit(&self.case(length)?)
            }
            Layout::Counted(_) => {
                (0..self.number("T")?).try_for_each(|_| visit(&self.case(width)?))
            }
            Layout::UntilEnd(_) | Layout::UntilZeros(_) => loop {
                let ends_with_zeros = matches!(self.format.layout, Layout::UntilZeros(_));
                let case = self.case(width)?;
                if ends_with_zeros && case.iter().all(|&value| value == 0) {
                    return Ok(());
                }
                visit(&case)?;
                if self.words.peek().is_none() {
                    return Ok(());
                }
            },
        }
    }

    fn case(&mut self, length: usize) -> Result<Case, Error> {
        let format = self.format;
        (0..length).map(|index| self.number(&format.field(index).0)).collect()
    }

    fn number(&mut self, name: &str) -> Result<u64, Error> {
        let Some((word, line)) = self.words.next() else {
            let usage = self.format.usage();
            return Err(Error::new(format!("missing value {name} in the input: expected {usage}")));
        };
        self.line = line;
        text::number(name, word)
            .map_err(|error| Error::new(format!("line {line} of the input: {error}")))
    }
}
