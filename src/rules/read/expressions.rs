//! The values in a file that are expressions, or that name things.

use crate::amount::{Fraction, Unit};
use crate::error::quoted;
use crate::rules::document::{Node, Value};
use crate::rules::expr::{Meaning, Quantity, Scope, Syntax, Term, is_name, shared};
use crate::rules::mistake::{Checked, Mistake, Span};

const MAX_NAME: usize = 100;

impl Node {
    pub(super) fn syntax(&self) -> Checked<Syntax> {
        match &self.value {
            Value::Number(number) => Ok(Syntax::number(*number, &self.span)),
            Value::Truth(truth) => Ok(Syntax::truth(*truth, &self.span)),
            Value::Text(text) => Syntax::parse(text),
            _ => Err(self.expected("a number, or an expression in quotes")),
        }
    }
}

impl Scope {
    /// Refuses a new name that expressions couldn't use, or that is taken.
    pub(super) fn check_new(&self, name: &str, span: &Span, reserved: &[&str]) -> Checked<()> {
        let too_long = format!("is past the limit of {MAX_NAME} characters for a name");
        let fault = if name.chars().count() > MAX_NAME {
            &too_long
        } else if !is_name(name) {
            "can't be a name: use letters, digits and `_`, with no digit first and no keyword"
        } else if reserved.iter().any(|word| word.eq_ignore_ascii_case(name)) {
            "has a meaning of its own; choose another name"
        } else if self.find(name).is_some() {
            "is already a name in this file"
        } else {
            return Ok(());
        };
        Err(Mistake::new(span, format!("{} {fault}", quoted(name))))
    }

    /// A number that the parameters fix.
    pub(super) fn constant(&mut self, syntax: &Syntax, role: &str) -> Checked<Fraction> {
        let Quantity { term, unit } = self.number(syntax, role)?;
        let refuse = |fault: &str| Mistake::new(&syntax.span, format!("{role} {fault}"));
        if term.reads_state() {
            return Err(refuse("can't depend on the state: use only numbers and parameters"));
        }
        let count = term.evaluate(&|_| 0).map_err(|trouble| refuse(&trouble.to_string()))?;
        Ok(Fraction::new(count, unit))
    }

    pub(super) fn fraction(&mut self, node: &Node, role: &str) -> Checked<Fraction> {
        self.constant(&node.syntax()?, role)
    }

    pub(super) fn integer(&mut self, syntax: &Syntax, role: &str) -> Checked<i128> {
        let number = self.constant(syntax, role)?;
        number.count_in(Unit::WHOLE).ok_or_else(|| {
            Mistake::new(&syntax.span, format!("{role} is {number}, but takes only whole numbers"))
        })
    }

    /// A whole number that fits in a slot.
    pub(super) fn count(&mut self, node: &Node, role: &str) -> Checked<u64> {
        let number = Fraction::whole(self.integer(&node.syntax()?, role)?);
        in_slot(number, Unit::WHOLE, node, role)
    }

    /// What a vessel may hold, in the vessels' unit.
    pub(super) fn amount(&mut self, node: &Node, role: &str) -> Checked<u64> {
        let number = self.fraction(node, role)?;
        self.needs(number.unit, &node.span)?;
        // The first reading is only for the unit, so it may round.
        let unit = shared([self.unit, number.unit], &node.span)?;
        let excess = self.unit.holds(unit).expect("the unit is shared");
        if excess > 1 && self.needed_unit.is_none() {
            return Err(node
                .mistake(format!("{role} is finer than the other amounts; write it as {number}")));
        }
        Ok(in_slot(number, unit, node, role)? / excess)
    }

    /// Notes that a vessel may come to hold a share of this `unit`.
    pub(super) fn needs(&mut self, unit: Unit, span: &Span) -> Checked<()> {
        self.needed_unit = self.needed_unit.map(|own| shared([own, unit], span)).transpose()?;
        Ok(())
    }

    pub(super) fn condition(&mut self, node: &Node, role: &str) -> Checked<Term> {
        self.truth(&node.syntax()?, role)
    }

    /// `template` with each `{name}` of a constant or a vessel replaced. All else is left as it is.
    pub(super) fn fill_in(&self, template: &str) -> String {
        let mut pieces = template.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let filled =
                piece.split_once('}').and_then(|(name, rest)| Some(self.shown(name)? + rest));
            text += &filled.unwrap_or_else(|| format!("{{{piece}"));
        }
        text
    }

    /// What a constant or a vessel is called in a label.
    pub(super) fn shown(&self, name: &str) -> Option<String> {
        match self.find(name)? {
            &Meaning::Number(Quantity { term: Term::Const(count), unit }) => {
                Some(unit.of_signed(count).to_string())
            }
            Meaning::Condition(Term::Const(truth)) => Some(truth.to_string()),
            Meaning::Vessel(vessel) => Some(self.vessels[*vessel].name.clone()),
            _ => None,
        }
    }
}

fn in_slot(number: Fraction, unit: Unit, node: &Node, role: &str) -> Checked<u64> {
    number.count_in(unit).and_then(|count| count.try_into().ok()).ok_or_else(|| {
        let fault = if number.count < 0 { "negative" } else { "too large" };
        let most = unit.of(u64::MAX);
        node.mistake(format!("{role} is {number}, which is {fault} (allowed: 0 to {most})"))
    })
}
