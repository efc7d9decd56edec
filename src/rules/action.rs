//! The one form of a move: a guard, an amount, assignments and a cost.

use super::term::{Op, Term};

/// The most moves from one state. The engine can't be interrupted while it lists them.
pub(super) const MAX_MOVES: usize = 100_000;

/// A built-in move or a custom rule, with its vessels and numbers chosen.
#[derive(Clone)]
pub(super) struct Action {
    /// The kind of move, or the rule's name as written.
    pub family: String,
    pub label: String,
    /// What goes before the label where the move is shown, such as "double ".
    pub prefix: &'static str,
    /// `None` if the move is always allowed.
    pub guard: Option<Term>,
    /// Slots, and the values that they take all at once.
    pub changes: Vec<(usize, Term)>,
    /// `None` for a move that is more than an amount of liquid changing place.
    pub transfer: Option<Transfer>,
    pub cost: Term,
    pub may_be_first: bool,
    /// In a mixture, the liquid that it takes from a tap.
    pub liquid: Option<usize>,
}

/// An amount of liquid that changes place. The action's terms read that amount as [`Term::LITRES`].
///
/// The action's guard must keep both vessels within their capacities.
#[derive(Clone)]
pub(super) struct Transfer {
    /// `None` is the tap.
    pub from: Option<usize>,
    /// `None` is the drain.
    pub to: Option<usize>,
    pub litres: Litres,
    /// Without this, the puzzle can't be searched from its goals.
    pub undo: Option<Undo>,
    /// Whether the puzzle file adds a `when` of its own to the guard.
    pub is_restricted: bool,
}

/// The amounts that a transfer may move, from the state before it. Zero or less is no move.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Litres {
    Exactly(Term),
    /// A move for each different value of these.
    OneOf(Vec<Term>),
    /// A move for each amount from 1 to this.
    UpTo(Term),
}

/// How to recognise a transfer from the state after it.
#[derive(Clone)]
pub(super) struct Undo {
    /// The condition that the transfer may just have been made.
    pub when: Term,
    /// The amount that it moved then. `None` if it may have been any that the vessels allow.
    pub litres: Option<Term>,
}

impl Action {
    /// A nameless move that costs 1.
    pub fn new(guard: Term, changes: Vec<(usize, Term)>) -> Self {
        Self {
            family: String::new(),
            label: String::new(),
            prefix: "",
            guard: Some(guard).filter(|guard| *guard != Term::TRUE),
            changes,
            transfer: None,
            cost: Term::Const(1),
            may_be_first: true,
            liquid: None,
        }
    }

    /// The same move, made only where `condition` holds too.
    pub fn restricted(mut self, condition: Term) -> Self {
        if condition != Term::TRUE {
            self.guard = Some(self.guard.unwrap_or(Term::TRUE).then(Op::And, condition));
            if let Some(transfer) = &mut self.transfer {
                transfer.is_restricted = true;
            }
        }
        self
    }
}

impl Litres {
    pub fn terms(&self) -> &[Term] {
        match self {
            Self::Exactly(term) | Self::UpTo(term) => std::slice::from_ref(term),
            Self::OneOf(terms) => terms,
        }
    }

    pub fn map(&self, change: impl Fn(&Term) -> Term) -> Self {
        match self {
            Self::Exactly(term) => Self::Exactly(change(term)),
            Self::OneOf(terms) => Self::OneOf(terms.iter().map(change).collect()),
            Self::UpTo(term) => Self::UpTo(change(term)),
        }
    }
}
