//! Fractional numbers. A term holds only integers, so a quantity is a term and the unit that it
//! counts: 1.5 is 3 halves.

use super::{Op, Term};
use crate::amount::{Fraction, Unit};
use crate::rules::mistake::{Checked, Mistake, Span};

#[derive(Clone)]
pub(in crate::rules) struct Quantity {
    pub term: Term,
    pub unit: Unit,
}

impl From<Fraction> for Quantity {
    fn from(Fraction { count, unit }: Fraction) -> Self {
        Self { term: Term::Const(count), unit }
    }
}

/// The coarsest unit that divides each of `units`.
pub(in crate::rules) fn shared(
    units: impl IntoIterator<Item = Unit>,
    span: &Span,
) -> Checked<Unit> {
    units.into_iter().try_fold(Unit::WHOLE, Unit::shared_with).ok_or_else(|| too_fine(span))
}

pub(super) fn too_fine(span: &Span) -> Mistake {
    Mistake::new(span, "these fractions need a unit finer than one part in 2^64")
}

impl Quantity {
    pub fn whole(term: Term) -> Self {
        Self { term, unit: Unit::WHOLE }
    }

    /// The quantity as a count of `unit`, or `None` if that count might not be whole.
    pub fn count_in(self, unit: Unit) -> Option<Term> {
        let own = match self.term {
            Term::Const(count) => Fraction::new(count, self.unit).into(),
            _ => self,
        };
        Some(match own.unit.holds(unit)? {
            1 => own.term,
            factor => own.term.then(Op::Mul, Term::Const(factor.into())),
        })
    }

    /// Converts both quantities to a common unit, and returns their counts and that unit.
    pub fn alike(self, other: Self, span: &Span) -> Checked<([Term; 2], Unit)> {
        let unit = shared([self.unit, other.unit], span)?;
        Ok(([self, other].map(|it| it.count_in(unit).expect("the unit is shared")), unit))
    }

    /// `self op other`. A quotient is rounded down to a whole number, and a comparison is 1 or 0.
    pub fn then(self, op: Op, other: Self, span: &Span) -> Checked<Self> {
        if op == Op::Mul {
            let unit = self.unit.times(other.unit).ok_or_else(|| too_fine(span))?;
            return Ok(Self { term: self.term.then(op, other.term), unit });
        }
        let ([a, b], unit) = self.alike(other, span)?;
        let unit = if op == Op::Div || op.is_comparison() { Unit::WHOLE } else { unit };
        Ok(Self { term: a.then(op, b), unit })
    }
}
