//! The built-in kinds of move. Each kind is a function from the move's vessels to its `Action`.
//!
//! To add a kind, write its function and give it a line in [`KINDS`].

use super::action::{Action, Litres, Transfer, Undo};
use super::model::VesselSpec;
use super::term::Op::{Add, And, Div, Eq, Le, Min, Ne, Or, Rem, Sub};
use super::term::Term;

const ZERO: Term = Term::Const(0);
const TWO: Term = Term::Const(2);

/// Each kind's name in a puzzle file, and its function.
pub(super) const KINDS: &[(&str, Kind)] = &[
    ("fill", Kind::Tap(fill)),
    ("empty", Kind::Drain(empty)),
    ("pour", Kind::Between(pour)),
    ("double", Kind::Between(double)),
    ("double-unequal", Kind::Between(double_unequal)),
    ("merge", Kind::Between(merge)),
    ("pour-all", Kind::Between(pour_all)),
    ("pour-to-mark", Kind::Between(pour_to_mark)),
    ("pour-any", Kind::Between(pour_any)),
];

/// Which vessels a kind of move takes, and the function that makes its action for them.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// Into each vessel that has a capacity.
    Tap(fn(End) -> Action),
    /// Out of each vessel.
    Drain(fn(End) -> Action),
    /// From each vessel to each other one.
    Between(fn(End, End) -> Action),
}

/// The vessel at one end of a move.
#[derive(Clone, Copy)]
pub(super) struct End<'a> {
    pub slot: usize,
    pub vessel: &'a VesselSpec,
}

pub(super) fn fill(to: End) -> Action {
    let room = to.room().expect("only a vessel with a capacity is filled");
    transfer(None, Some(to), Litres::Exactly(room), Term::TRUE, any_amount(to.is_full()))
}

pub(super) fn empty(from: End) -> Action {
    transfer(
        Some(from),
        None,
        Litres::Exactly(from.held()),
        Term::TRUE,
        any_amount(from.is_empty()),
    )
}

/// Pours until the source is empty or the target is full.
pub(super) fn pour(from: End, to: End) -> Action {
    let undo = any_amount(from.is_empty().then(Or, to.is_full()));
    transfer(Some(from), Some(to), Litres::Exactly(passable(from, to)), Term::TRUE, undo)
}

fn double(from: End, to: End) -> Action {
    Action { prefix: "double ", ..doubling(from, to, Term::TRUE, Term::TRUE) }
}

fn double_unequal(from: End, to: End) -> Action {
    let are_unequal = from.held().then(Ne, to.held());
    Action { prefix: "double ", ..doubling(from, to, are_unequal, from.is_empty().negated()) }
}

/// Pours everything into a vessel that holds the same amount.
fn merge(from: End, to: End) -> Action {
    let guard = from.held().then(Eq, to.held()).then(And, fits(from.held(), from, to));
    let undo = half_of(to, from.is_empty());
    let litres = Litres::Exactly(from.held());
    Action { prefix: "merge ", ..transfer(Some(from), Some(to), litres, guard, undo) }
}

fn pour_all(from: End, to: End) -> Action {
    let (litres, guard) = (Litres::Exactly(from.held()), fits(from.held(), from, to));
    transfer(Some(from), Some(to), litres, guard, any_amount(from.is_empty()))
}

/// Pours until the source or the target stands at one of its marks.
fn pour_to_mark(from: End, to: End) -> Action {
    let falls = from.marks().map(|mark| from.held().then(Sub, mark));
    let rises = to.marks().map(|mark| mark.then(Sub, to.held()));
    let litres = Litres::OneOf(falls.chain(rises).collect());
    let undo = any_amount(from.is_at_mark().then(Or, to.is_at_mark()));
    transfer(Some(from), Some(to), litres, fits(Term::LITRES, from, to), undo)
}

fn pour_any(from: End, to: End) -> Action {
    let litres = Litres::UpTo(passable(from, to));
    transfer(Some(from), Some(to), litres, Term::TRUE, any_amount(Term::TRUE))
}

/// A pour that doubles the amount in the target, allowed only where `before` holds. `after` is what
/// `before` implies about the new state, and is used to undo the move.
fn doubling(from: End, to: End, before: Term, after: Term) -> Action {
    let guard = before.then(And, fits(to.held(), from, to));
    transfer(Some(from), Some(to), Litres::Exactly(to.held()), guard, half_of(to, after))
}

/// A move of `litres` from one vessel to the other, where `guard` holds.
///
/// For a move that does more than shift liquid, call `Action::new(guard, changes)` instead.
fn transfer(
    from: Option<End>,
    to: Option<End>,
    litres: Litres,
    guard: Term,
    undo: Option<Undo>,
) -> Action {
    let loss = from.map(|from| (from.slot, from.held().then(Sub, Term::LITRES)));
    let gain = to.map(|to| (to.slot, to.held().then(Add, Term::LITRES)));
    let (from, to) = (from.map(|end| end.slot), to.map(|end| end.slot));
    let transfer = Some(Transfer { from, to, litres, undo, is_restricted: false });
    Action { transfer, ..Action::new(guard, loss.into_iter().chain(gain).collect()) }
}

/// The most that can be poured: what the source holds, or the room in the target if that is less.
pub(super) fn passable(from: End, to: End) -> Term {
    to.room().map_or(from.held(), |room| from.held().then(Min, room))
}

fn fits(litres: Term, from: End, to: End) -> Term {
    litres.then(Le, passable(from, to))
}

/// An `Undo` for a move that leaves `when` true and may have shifted any amount.
fn any_amount(when: Term) -> Option<Undo> {
    Some(Undo { when, litres: None })
}

/// An `Undo` for a move that leaves `when` true and shifted half of what `to` holds afterward.
fn half_of(to: End, when: Term) -> Option<Undo> {
    let is_even = to.held().then(Rem, TWO).then(Eq, ZERO);
    Some(Undo { when: when.then(And, is_even), litres: Some(to.held().then(Div, TWO)) })
}

impl End<'_> {
    pub fn held(self) -> Term {
        Term::Slot(self.slot)
    }

    /// `None` if the vessel is unbounded.
    fn capacity(self) -> Option<Term> {
        self.vessel.capacity.map(|capacity| Term::Const(capacity.into()))
    }

    fn room(self) -> Option<Term> {
        self.capacity().map(|capacity| capacity.then(Sub, self.held()))
    }

    fn is_empty(self) -> Term {
        self.held().then(Eq, ZERO)
    }

    fn is_full(self) -> Term {
        self.capacity().map_or(Term::FALSE, |capacity| self.held().then(Eq, capacity))
    }

    fn marks(self) -> impl Iterator<Item = Term> {
        self.vessel.marks.iter().map(|&mark| Term::Const(mark.into()))
    }

    fn is_at_mark(self) -> Term {
        self.marks().fold(Term::FALSE, |any, mark| any.then(Or, self.held().then(Eq, mark)))
    }
}
