//! One puzzle of a file's family: every name resolved, every rule expanded.

use super::term::Term;
use crate::amount::{Fraction, Unit, Units};
use crate::puzzle::Question;

/// The engine can't be interrupted while it lists one state's moves.
pub(super) const MAX_MOVES: usize = 100_000;

/// A state is a row of slots: the vessels, then the variables, then perhaps a count of moves.
pub(super) struct Model {
    pub title: Option<String>,
    pub vessels: Vec<VesselSpec>,
    /// What the vessels' slots count.
    pub unit: Unit,
    pub units: Units,
    pub variables: Vec<Variable>,
    pub counter: Option<Counter>,
    pub start: Vec<u64>,
    pub actions: Vec<Action>,
    pub forbid: Option<Term>,
    pub goal: Option<Term>,
    pub question: Question,
    pub values: Vec<Term>,
}

#[derive(Clone)]
pub(super) struct VesselSpec {
    pub name: String,
    pub capacity: Option<u64>,
    pub marks: Vec<u64>,
    pub is_receive_only: bool,
    pub weight: Option<Fraction>,
}

/// Its slot holds its value less `min`.
pub(super) struct Variable {
    pub name: String,
    pub min: i128,
    pub max: i128,
}

/// Counts the moves made: up to the limit or, without one, up to 1.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    pub limit: Option<u64>,
}

/// A move with its vessels and numbers chosen.
pub(super) struct Action {
    /// The kind of move, or the rule's name as written.
    pub family: String,
    pub label: String,
    pub effect: Effect,
    pub guard: Option<Term>,
    pub cost: Term,
    pub may_be_first: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    Fill(usize),
    Empty(usize),
    Pour {
        style: Style,
        from: usize,
        to: usize,
    },
    /// A custom rule: slots, and the values that they take all at once.
    Set(Vec<(usize, Term)>),
    /// These kinds of plain move, between all vessels. A thousand jugs have a million of them.
    Jugs(JugKinds),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct JugKinds {
    pub fill: bool,
    pub empty: bool,
    pub pour: bool,
}

/// A move of a [`Pouring`](crate::Pouring). Jugs are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JugMove {
    /// Fills a jug from the tap.
    Fill(usize),
    /// Empties a jug into the drain.
    Empty(usize),
    /// Pours the first jug into the second, until the one is empty or the other is full.
    Pour(usize, usize),
}

/// Where a pour stops.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Style {
    Plain,
    Double,
    DoubleUnequal,
    Merge,
    All,
    ToMark,
    Any,
}

impl Style {
    /// Whether the pour leaves twice as much in the vessel that it goes to.
    pub fn doubles(self) -> bool {
        matches!(self, Self::Double | Self::DoubleUnequal | Self::Merge)
    }
}

impl Effect {
    /// The single moves that it stands for, among so many `vessels`.
    pub fn parts(&self, vessels: usize) -> Box<dyn Iterator<Item = Self>> {
        let Self::Jugs(JugKinds { fill, empty, pour }) = *self else {
            return Box::new(std::iter::once(self.clone()));
        };
        Box::new((0..vessels).flat_map(move |from| {
            let ends = [fill.then_some(Self::Fill(from)), empty.then_some(Self::Empty(from))];
            let others = (0..vessels).filter(move |&to| pour && to != from);
            let pours = others.map(move |to| Self::Pour { style: Style::Plain, from, to });
            ends.into_iter().flatten().chain(pours)
        }))
    }

    /// The vessels that a single built-in move takes from and gives to.
    pub fn ends(&self) -> Option<(Option<usize>, Option<usize>)> {
        match *self {
            Self::Fill(to) => Some((None, Some(to))),
            Self::Empty(from) => Some((Some(from), None)),
            Self::Pour { from, to, .. } => Some((Some(from), Some(to))),
            Self::Set(_) | Self::Jugs(_) => None,
        }
    }
}

impl Model {
    /// The slots that expressions can name.
    pub fn named_slots(&self) -> usize {
        self.vessels.len() + self.variables.len()
    }

    /// A named slot's name, and the least and the most that it may hold.
    pub fn declared(&self, slot: usize) -> (&str, i128, i128) {
        match self.vessels.get(slot) {
            Some(vessel) => (&vessel.name, 0, vessel.capacity.unwrap_or(u64::MAX).into()),
            None => {
                let variable = &self.variables[slot - self.vessels.len()];
                (&variable.name, variable.min, variable.max)
            }
        }
    }

    pub fn unit_of(&self, slot: usize) -> Unit {
        if slot < self.vessels.len() { self.unit } else { Unit::WHOLE }
    }

    fn may_add(&self, effect: &Effect) -> bool {
        match effect {
            Effect::Fill(_) => true,
            Effect::Jugs(kinds) => kinds.fill,
            Effect::Set(changes) => changes.iter().any(|&(slot, _)| slot < self.vessels.len()),
            Effect::Empty(_) | Effect::Pour { .. } => false,
        }
    }

    /// The total at the start, if no move can raise it.
    pub fn greatest_total(&self) -> Option<u64> {
        let is_closed = !self.actions.iter().any(|action| self.may_add(&action.effect));
        let mut amounts = self.start[..self.vessels.len()].iter();
        amounts.try_fold(0u64, |sum, &amount| sum.checked_add(amount)).filter(|_| is_closed)
    }

    /// The total at the start, if no move can change it.
    pub fn fixed_total(&self) -> Option<u64> {
        let drains = self.actions.iter().any(|action| {
            matches!(action.effect, Effect::Empty(_) | Effect::Jugs(JugKinds { empty: true, .. }))
        });
        self.greatest_total().filter(|_| !drains)
    }

    /// For each slot, a value that no reachable state exceeds.
    pub fn maxima(&self) -> Vec<u64> {
        let total = self.greatest_total().unwrap_or(u64::MAX);
        let vessels = self.vessels.iter().map(|v| v.capacity.map_or(total, |most| most.min(total)));
        let variables = self.variables.iter().map(|v| (v.max - v.min) as u64);
        vessels.chain(variables).chain(self.counter.map(|c| c.limit.unwrap_or(1))).collect()
    }
}
