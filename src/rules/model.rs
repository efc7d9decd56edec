//! One puzzle of a file's family: every name resolved, every rule expanded.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::action::Action;
use super::term::{Op, Term};
use crate::amount::{Fraction, Unit, Units};
use crate::puzzle::Question;

/// A state is a row of slots: the vessels, the variables, and perhaps a count of moves and the
/// parts of a mixture.
pub(super) struct Model {
    pub title: Option<String>,
    pub vessels: Vec<VesselSpec>,
    /// What the vessels' slots count.
    pub unit: Unit,
    pub units: Units,
    pub variables: Vec<Variable>,
    /// The vessels and variables that were declared as lists and grids.
    pub lists: Vec<Listed>,
    pub counter: Option<Counter>,
    pub mixture: Option<Mixture>,
    pub start: Vec<u64>,
    /// The condition that any other start must meet.
    pub starts: Option<Term>,
    pub actions: Vec<Action>,
    /// In place of the `actions`: plain moves between all vessels. A thousand jugs have a million.
    pub jugs: Option<Jugs>,
    pub forbid: Option<Term>,
    pub goal: Option<Term>,
    /// It counts the unit of the costs.
    pub heuristic: Option<Term>,
    pub question: Question,
    pub values: Vec<Term>,
    pub sketches: Vec<Sketch>,
}

/// A [`Tile`](crate::Tile) whose numbers depend on the state. Each comes with its unit.
pub(super) struct Sketch {
    pub when: Term,
    pub place: [(Term, Unit); 4],
    /// It is written after the text.
    pub value: Option<(Term, Unit)>,
    pub text: String,
    pub colour: Option<String>,
    pub is_round: bool,
}

impl Sketch {
    /// All its terms, each with its unit.
    pub fn terms(&mut self) -> impl Iterator<Item = (&mut Term, Unit)> {
        let numbers =
            self.place.iter_mut().chain(&mut self.value).map(|(term, unit)| (term, *unit));
        numbers.chain([(&mut self.when, Unit::WHOLE)])
    }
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
#[derive(Clone)]
pub(super) struct Variable {
    pub name: String,
    pub min: i128,
    pub max: i128,
    /// What its values are called, if they have names.
    pub words: Arc<[Word]>,
}

pub(super) struct Word {
    pub name: String,
    /// What stands for it in a state's label, and in rows of text.
    pub symbol: String,
    /// Whether the file gives a space as its symbol. Labels show that as [`VISIBLE_SPACE`].
    pub is_space: bool,
}

pub(super) const VISIBLE_SPACE: &str = "␣";

impl Variable {
    /// The most that its slot holds.
    pub fn span(&self) -> u64 {
        (self.max - self.min) as u64
    }

    pub fn value_shown(&self, text: &str) -> Option<usize> {
        value_shown(&self.words, text)
    }
}

/// The named value that `text` is the symbol or the name of.
pub(super) fn value_shown(words: &[Word], text: &str) -> Option<usize> {
    let named = || words.iter().position(|word| word.name.to_lowercase() == text.to_lowercase());
    let is_symbol = |word: &Word| word.symbol == text || word.is_space && text == " ";
    words.iter().position(is_symbol).or_else(named)
}

/// A run of slots that share a name.
#[derive(Clone)]
pub(super) struct Listed {
    pub name: String,
    pub first_slot: usize,
    /// Each slot's row and column, in ascending order. A list is the row 0.
    pub cells: Vec<[i128; 2]>,
    pub is_grid: bool,
    /// Whether a short row ends early, as in a triangle, and not in holes.
    pub is_ragged: bool,
}

impl Listed {
    pub fn slots(&self) -> Range<usize> {
        self.first_slot..self.first_slot + self.cells.len()
    }

    pub fn slot_at(&self, cell: [i128; 2]) -> Option<usize> {
        Some(self.first_slot + self.cells.binary_search(&cell).ok()?)
    }

    /// Where each cell is drawn: so many half cells across, and so many rows down.
    pub fn places(&self) -> Vec<[usize; 2]> {
        let least = |axis: usize| self.cells.iter().map(|cell| cell[axis]).min().unwrap_or(0);
        let (top, left) = (least(0), least(1));
        let rows = self.cells.chunk_by(|a, b| a[0] == b[0]);
        let longest = rows.clone().map(<[_]>::len).max().unwrap_or(0);
        let is_centred = self.is_ragged && rows.clone().all(|row| row[0][1] == left);
        let place = |&[row, column]: &[i128; 2], length: usize| {
            let indent = if is_centred { longest - length } else { 0 };
            [2 * (column - left) as usize + indent, (row - top) as usize]
        };
        rows.flat_map(|row| row.iter().map(move |cell| place(cell, row.len()))).collect()
    }

    /// The list that has `slot`, and its row and column there.
    pub fn find(lists: &[Self], slot: usize) -> Option<(&Self, [i128; 2])> {
        let list = lists.iter().find(|list| list.slots().contains(&slot))?;
        Some((list, list.cells[slot - list.first_slot]))
    }
}

/// Each vessel has a slot for each liquid. They hold its proportions in lowest terms, or zeros.
#[derive(Clone)]
pub(super) struct Mixture {
    pub liquids: Vec<String>,
    pub first_slot: usize,
}

impl Mixture {
    pub fn parts(&self, vessel: usize) -> Range<usize> {
        let first = self.first_slot + vessel * self.liquids.len();
        first..first + self.liquids.len()
    }

    pub fn liquid(&self, name: &str) -> Option<usize> {
        self.liquids.iter().position(|own| own.to_lowercase() == name.to_lowercase())
    }
}

pub(super) fn in_lowest_terms(parts: &mut [u128]) {
    let shared = parts.iter().fold(0, |shared, &part| num_integer::gcd(shared, part)).max(1);
    parts.iter_mut().for_each(|part| *part /= shared);
}

/// Counts the moves made: up to the limit or, without one, up to 1.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    pub limit: Option<u64>,
}

/// The kinds of move that jugs have.
#[derive(Clone, Copy)]
pub(super) struct Jugs {
    pub fill: bool,
    pub empty: bool,
    pub pour: bool,
    pub costs_litres: bool,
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

    /// The variable that a slot holds, if it holds one.
    pub fn variable(&self, slot: usize) -> Option<&Variable> {
        self.variables.get(slot.checked_sub(self.vessels.len())?)
    }

    pub fn has_space_symbol(&self) -> bool {
        self.variables.iter().any(|variable| variable.value_shown(" ").is_some())
    }

    /// Whether each cell of `list` is shown as one character, so that a label needs no commas.
    pub fn is_compact(&self, list: &Listed) -> bool {
        list.slots().all(|slot| {
            self.variable(slot).is_some_and(|Variable { min, max, words, .. }| match words.len() {
                0 => list.is_grid && *min >= 0 && *max <= 9,
                _ => words.iter().all(|word| word.symbol.chars().count() == 1),
            })
        })
    }

    pub fn unit_of(&self, slot: usize) -> Unit {
        if slot < self.vessels.len() { self.unit } else { Unit::WHOLE }
    }

    /// Whether some move may raise the total. Any move but a transfer may, if it sets a vessel.
    fn may_add(&self) -> bool {
        let adds = |action: &Action| match &action.transfer {
            Some(transfer) => transfer.from.is_none(),
            None => action.changes.iter().any(|&(slot, _)| slot < self.vessels.len()),
        };
        self.jugs.is_some_and(|jugs| jugs.fill) || self.actions.iter().any(adds)
    }

    fn has_drain(&self) -> bool {
        let mut transfers = self.actions.iter().filter_map(|action| action.transfer.as_ref());
        self.jugs.is_some_and(|jugs| jugs.empty) || transfers.any(|transfer| transfer.to.is_none())
    }

    /// What the vessels hold together at the start, and at any other that `starts` allows.
    fn start_totals(&self) -> Option<RangeInclusive<u64>> {
        let mut amounts = self.start[..self.vessels.len()].iter();
        let own = amounts.try_fold(0u64, |sum, &amount| sum.checked_add(amount))?;
        let Some(starts) = &self.starts else { return Some(own..=own) };
        let total = Term::total(self.vessels.len());
        starts.conjuncts().into_iter().find_map(|condition| {
            let Term::Apply { op, operands, .. } = condition else { return None };
            let (op, amount) = match (op, &operands[..]) {
                (_, [sum, Term::Const(amount)]) if *sum == total => (op, *amount),
                (Op::Eq, [Term::Const(amount), sum]) if *sum == total => (op, *amount),
                _ => return None,
            };
            let amount = u64::try_from(amount).ok()?;
            match op {
                Op::Eq => Some(own.min(amount)..=own.max(amount)),
                Op::Le | Op::Lt => Some(0..=own.max(amount)),
                _ => None,
            }
        })
    }

    /// The greatest total at a start, if no move can raise it.
    pub fn greatest_total(&self) -> Option<u64> {
        self.start_totals().filter(|_| !self.may_add()).map(|totals| *totals.end())
    }

    /// The total, if all starts have the same and no move can change it.
    pub fn fixed_total(&self) -> Option<u64> {
        let least = *self.start_totals()?.start();
        self.greatest_total().filter(|&most| most == least && !self.has_drain())
    }

    /// For each slot, a value that no reachable state exceeds.
    pub fn maxima(&self) -> Vec<u64> {
        self.maxima_under(self.greatest_total())
    }

    /// The same for the starts alone.
    pub fn start_maxima(&self) -> Vec<u64> {
        let mut maxima = self.maxima_under(self.start_totals().map(|totals| *totals.end()));
        maxima[self.named_slots()..].fill(0);
        maxima
    }

    fn maxima_under(&self, total: Option<u64>) -> Vec<u64> {
        let total = total.unwrap_or(u64::MAX);
        let vessels = self.vessels.iter().map(|v| v.capacity.map_or(total, |most| most.min(total)));
        let mut maxima: Vec<u64> =
            vessels.chain(self.variables.iter().map(Variable::span)).collect();
        maxima.extend(self.counter.map(|counter| counter.limit.unwrap_or(1)));
        maxima.resize(self.start.len(), u64::MAX);
        maxima
    }
}
