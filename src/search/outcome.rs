//! How a solve ends.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::{Method, Path, Values};
use crate::amount::{Amount, Unit};
use crate::limits::Limit;
use crate::space::Id;
use crate::store::Store;
use crate::words::IF_HEURISTIC_HOLDS;

/// The three ways that a solve ends. It serialises as the JSON of `solve`.
#[derive(Clone, Debug)]
#[must_use]
pub enum Outcome<S, M> {
    /// The question is answered.
    Solved(Solution<S, M>),
    /// It is proved that no goal can be reached.
    Unsolvable(Unsolvable),
    /// A limit came first. The puzzle may or may not be solvable.
    Stopped(Stopped),
}

impl<S, M> Outcome<S, M> {
    /// The answer, if solved.
    pub fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Solved(solution) => Some(&solution.answer),
            _ => None,
        }
    }

    /// The path, if solved with one.
    pub fn path(&self) -> Option<&Path<S, M>> {
        match self {
            Self::Solved(solution) => solution.path(),
            _ => None,
        }
    }

    /// Like [`path`](Self::path), but consumes the outcome and returns an owned path.
    pub fn solved(self) -> Option<Path<S, M>> {
        if let Self::Solved(solution) = self { solution.path } else { None }
    }

    /// The limit that stopped the search, if one did.
    pub fn limit(&self) -> Option<Limit> {
        if let Self::Stopped(stopped) = self { Some(stopped.limit) } else { None }
    }

    /// What the search did.
    pub fn effort(&self) -> &Effort {
        match self {
            Self::Solved(solution) => &solution.effort,
            Self::Unsolvable(unsolvable) => &unsolvable.effort,
            Self::Stopped(stopped) => &stopped.effort,
        }
    }

    /// Whether it has an answer that is proved optimal, with no condition.
    pub(crate) fn is_proved_optimal(&self) -> bool {
        matches!(self, Self::Solved(it) if it.is_optimal && !it.effort.assumes_heuristic)
    }

    pub(crate) fn status(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Unsolvable(_) => "unsolvable",
            Self::Stopped(_) => "stopped",
        }
    }

    /// The answer for JSON and tables. Unlike [`answer`](Self::answer), it includes the "no" of an
    /// unsolvable puzzle whose question is whether it can be solved.
    pub(crate) fn plain_answer(&self) -> Option<PlainAnswer<'_>> {
        match self {
            Self::Solved(solution) => Some(PlainAnswer::Given(&solution.answer, solution.unit)),
            Self::Unsolvable(proof) => proof.answers_no.then_some(PlainAnswer::No),
            Self::Stopped(_) => None,
        }
    }

    pub(crate) fn map_path<T, N>(
        self,
        map: impl FnOnce(Path<S, M>) -> Path<T, N>,
    ) -> Outcome<T, N> {
        match self {
            Self::Solved(Solution { answer, unit, is_optimal, path, effort }) => {
                Outcome::Solved(Solution { answer, unit, is_optimal, path: path.map(map), effort })
            }
            Self::Unsolvable(unsolvable) => Outcome::Unsolvable(unsolvable),
            Self::Stopped(stopped) => Outcome::Stopped(stopped),
        }
    }
}

impl<S: Serialize, M: Serialize> Outcome<S, M> {
    pub(crate) const FIELDS: usize = 16;

    pub(crate) fn write_fields<W: SerializeStruct>(
        &self,
        limit: Option<Limit>,
        fields: &mut W,
    ) -> Result<(), W::Error> {
        let (effort, path) = (self.effort(), self.path());
        let reason = if let Self::Unsolvable(proof) = self { Some(&proof.reason) } else { None };
        let bound =
            if let Self::Stopped(stopped) = self { Some(stopped.least_price()) } else { None };
        fields.serialize_field("status", self.status())?;
        fields.serialize_field("answer", &self.plain_answer())?;
        fields.serialize_field("optimal", &matches!(self, Self::Solved(it) if it.is_optimal))?;
        fields.serialize_field("assumes_heuristic", &effort.assumes_heuristic)?;
        fields.serialize_field("overestimate", &effort.overestimate)?;
        fields.serialize_field("method", &effort.method)?;
        fields.serialize_field("store", &effort.store)?;
        fields.serialize_field("states", &effort.states)?;
        fields.serialize_field("reason", &reason)?;
        fields.serialize_field("limit", &limit)?;
        fields.serialize_field("lower_bound", &bound)?;
        fields.serialize_field("cost", &path.map(Path::price))?;
        fields.serialize_field("length", &path.map(Path::length))?;
        fields.serialize_field("summarised", &path.is_some_and(Path::is_abridged))?;
        fields.serialize_field("start", &path.map(Path::start))?;
        match path {
            Some(path) => fields.serialize_field("steps", &path.priced_steps()),
            None => fields.serialize_field("steps", &[(); 0][..]),
        }
    }
}

impl<S: Serialize, M: Serialize> Serialize for Outcome<S, M> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let mut fields = serializer.serialize_struct("Outcome", Self::FIELDS)?;
        self.write_fields(self.limit(), &mut fields)?;
        fields.end()
    }
}

pub(crate) enum PlainAnswer<'a> {
    No,
    Given(&'a Answer, Unit),
}

impl Serialize for PlainAnswer<'_> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        match *self {
            Self::No => false.serialize(serializer),
            Self::Given(Answer::Yes, _) => true.serialize(serializer),
            Self::Given(&Answer::Number(number), unit) => {
                unit.of_signed(number).serialize(serializer)
            }
            Self::Given(Answer::Values(values), unit) => {
                serializer.collect_seq(values.iter().map(|value| unit.of_signed(value)))
            }
        }
    }
}

/// As a cell of a table.
impl fmt::Display for PlainAnswer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::No => false.fmt(f),
            Self::Given(Answer::Yes, _) => true.fmt(f),
            Self::Given(&Answer::Number(number), unit) => unit.of_signed(number).fmt(f),
            Self::Given(Answer::Values(values), unit) => {
                let gaps = std::iter::once("").chain(std::iter::repeat(" "));
                gaps.zip(values.iter())
                    .try_for_each(|(gap, it)| write!(f, "{gap}{}", unit.of_signed(it)))
            }
        }
    }
}

/// The answer to a [`Question`](crate::Question).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A goal can be reached.
    Yes,
    /// A path's cost, or the nearest value.
    Number(i128),
    /// The values of the goal states.
    Values(Values),
}

/// An answer, and the path that shows it.
#[derive(Clone, Debug)]
pub struct Solution<S, M> {
    pub(super) answer: Answer,
    /// The unit of the numbers in the answer.
    pub(crate) unit: Unit,
    pub(super) is_optimal: bool,
    pub(super) path: Option<Path<S, M>>,
    pub(crate) effort: Effort,
}

impl<S, M> Solution<S, M> {
    /// The answer to the puzzle's question.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Whether the path is proved cheapest, or the list of values complete. The proof may
    /// [assume](Effort::assumes_heuristic) that the puzzle's heuristic never overestimates.
    pub fn is_optimal(&self) -> bool {
        self.is_optimal
    }

    /// Whether the path is cheapest, in words.
    pub(crate) fn proof(&self) -> String {
        match (self.is_optimal, self.effort.assumes_heuristic) {
            (false, _) => "not proved optimal".to_owned(),
            (true, false) => "proved optimal".to_owned(),
            (true, true) => format!("optimal {IF_HEURISTIC_HOLDS}"),
        }
    }

    /// The path. [`Question::Values`](crate::Question::Values) has none.
    pub fn path(&self) -> Option<&Path<S, M>> {
        self.path.as_ref()
    }
}

/// A proof that no goal can be reached.
#[derive(Clone, Debug)]
pub struct Unsolvable {
    pub(super) reason: String,
    /// Whether the question was "can it be solved?", so that this proof is the answer "no".
    pub(super) answers_no: bool,
    pub(super) effort: Effort,
}

impl Unsolvable {
    /// Why no goal can be reached, in words.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

/// What a search knew when it met a limit.
#[derive(Clone, Debug)]
pub struct Stopped {
    pub(super) limit: Limit,
    pub(super) unit: Unit,
    pub(super) effort: Effort,
}

impl Stopped {
    /// The limit that was met.
    pub fn limit(&self) -> Limit {
        self.limit
    }

    /// Every solution costs at least this much.
    pub fn lower_bound(&self) -> u128 {
        self.effort.lower_bound
    }

    pub(crate) fn least_price(&self) -> Amount {
        self.unit.of(self.lower_bound())
    }
}

/// What a search did.
#[derive(Clone, Debug)]
pub struct Effort {
    pub(super) method: Method,
    pub(super) store: Option<Store>,
    pub(super) states: u64,
    pub(crate) lower_bound: u128,
    pub(crate) assumes_heuristic: bool,
    pub(crate) overestimate: Option<String>,
    /// The cost of reaching each state of the trail that was found. It is empty if the costs are
    /// not known without a replay, or pass 64 bits.
    pub(crate) costs_along_trail: Vec<u64>,
    /// After a limit, the trail to the state that seemed nearest a goal, if there was a heuristic.
    pub(crate) nearest: Vec<Id>,
}

impl Effort {
    pub(crate) fn new(method: Method, store: Option<Store>) -> Self {
        Self {
            method,
            store,
            states: 0,
            lower_bound: 0,
            assumes_heuristic: false,
            overestimate: None,
            costs_along_trail: Vec::new(),
            nearest: Vec::new(),
        }
    }

    /// Starts the record afresh for another method. Only the lower bound is kept, since it still
    /// holds.
    pub(super) fn turn_to(&mut self, method: Method, store: Option<Store>) {
        *self = Self { lower_bound: self.lower_bound, ..Self::new(method, store) };
    }

    /// Notes that every solution costs at least this.
    pub(super) fn prove(&mut self, cost: u128) {
        self.lower_bound = self.lower_bound.max(cost);
    }

    /// The method that ran last; never `Auto` or `Search`.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The store in use at the end, if the method has one; never `Auto`.
    pub fn store(&self) -> Option<Store> {
        self.store
    }

    /// The number of states found. IDA* counts a state again each time it visits it.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// Whether the optimality of the path, or the lower bound, rests on the assumption that the
    /// heuristic never overestimates. It is false for a heuristic that [is
    /// proved](crate::Puzzle::is_proved).
    pub fn assumes_heuristic(&self) -> bool {
        self.assumes_heuristic
    }

    /// The words to append to a statement of this search's result if it assumes that the heuristic
    /// never overestimates. Otherwise an empty string.
    pub(crate) fn condition(&self) -> String {
        if self.assumes_heuristic { format!(" {IF_HEURISTIC_HOLDS}") } else { String::new() }
    }

    /// A state where a puzzle file's heuristic is too high, in words. The answer is right all the
    /// same, since a search without the heuristic found it.
    pub fn overestimate(&self) -> Option<&str> {
        self.overestimate.as_deref()
    }
}
