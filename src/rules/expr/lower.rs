//! The way from syntax to checked terms.

use super::syntax::Form;
use super::{Meaning, Name, Op, Quantity, Scope, Syntax, Term};
use crate::amount::Fraction;
use crate::error::quoted;
use crate::rules::mistake::{Checked, Mistake, Span};

/// It counts operations after `let`s and functions over the vessels are expanded.
const MAX_DEPTH: usize = 100;

const FUNCTIONS: [&str; 8] = ["abs", "all", "any", "count", "gcd", "max", "min", "sum"];
const PROPERTIES: [&str; 4] = ["capacity", "index", "room", "weight"];

const OPERAND: &str = "this operand";

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Number,
    Condition,
}

/// Whole expressions, which messages call `role`.
impl Scope {
    pub fn number(&mut self, syntax: &Syntax, role: &str) -> Checked<Quantity> {
        self.begin_expression().typed(syntax, Type::Number, role)
    }

    pub fn truth(&mut self, syntax: &Syntax, role: &str) -> Checked<Term> {
        Ok(self.begin_expression().typed(syntax, Type::Condition, role)?.term)
    }

    /// An expression of either type.
    pub fn value(&mut self, syntax: &Syntax) -> Checked<Meaning> {
        Ok(match self.begin_expression().lower(syntax)? {
            (number, Type::Number) => Meaning::Number(number),
            (truth, Type::Condition) => Meaning::Condition(truth.term),
        })
    }
}

/// Their parts. A condition is the whole number 1 or 0 here.
impl Scope {
    fn typed(&mut self, syntax: &Syntax, wanted: Type, role: &str) -> Checked<Quantity> {
        let fault = match (self.lower(syntax)?, wanted) {
            ((value, found), _) if found == wanted => return Ok(value),
            (_, Type::Condition) => "must be a condition such as `a == 4`, but this is a number",
            (_, Type::Number) => "must be a number, but this is a condition",
        };
        Err(Mistake::new(&syntax.span, format!("{role} {fault}")))
    }

    fn lower(&mut self, syntax: &Syntax) -> Checked<(Quantity, Type)> {
        use Type::{Condition, Number};
        let (span, zero) = (&syntax.span, Quantity::whole(Term::Const(0)));
        self.grow(1, span)?;
        let (value, found) = match &syntax.form {
            Form::Number(number) => ((*number).into(), Number),
            Form::Truth(truth) => (Quantity::whole(Term::Const((*truth).into())), Condition),
            Form::Name(name) => self.named(name)?,
            Form::Property(vessel, property) => (self.property(vessel, property)?, Number),
            Form::Call(function, arguments) => self.call(function, arguments)?,
            Form::Negative(inner) => {
                (zero.then(Op::Sub, self.typed(inner, Number, OPERAND)?, span)?, Number)
            }
            Form::Not(inner) => {
                (self.typed(inner, Condition, OPERAND)?.then(Op::Eq, zero, span)?, Condition)
            }
            Form::Chain(first, rest) if rest[0].0.is_comparison() => {
                (self.comparisons(first, rest)?, Condition)
            }
            Form::Chain(first, rest) => self.chain(first, rest)?,
            Form::If(parts) => {
                let condition = self.typed(&parts[0], Condition, "what follows `if`")?.term;
                let (yes, found) = self.lower(&parts[1])?;
                let no = self.typed(&parts[2], found, "what follows `else`")?;
                let ([yes, no], unit) = yes.alike(no, span)?;
                (Quantity { term: condition.choose(yes, no), unit }, found)
            }
        };
        Ok((shallow(value, span)?, found))
    }

    fn named(&mut self, name: &Name) -> Checked<(Quantity, Type)> {
        let (value, found) = match self.meaning(&name.text, &name.span)?.clone() {
            Meaning::Number(number) => (number, Type::Number),
            Meaning::Condition(term) => (Quantity::whole(term), Type::Condition),
            Meaning::Vessel(slot) => {
                (Quantity { term: Term::Slot(slot), unit: self.unit }, Type::Number)
            }
            Meaning::Variable { slot, min } => {
                (Quantity::whole(Term::Slot(slot).then(Op::Add, Term::Const(min))), Type::Number)
            }
        };
        self.grow(value.term.size() - 1, &name.span)?;
        Ok((value, found))
    }

    /// `a < b < c` is `a < b and b < c`.
    fn comparisons(&mut self, first: &Syntax, rest: &[(Op, Syntax)]) -> Checked<Quantity> {
        let (mut all, mut left) = (Term::TRUE, first);
        for (op, right) in rest {
            let a = self.typed(left, Type::Number, OPERAND)?;
            let b = self.typed(right, Type::Number, OPERAND)?;
            all = all.then(Op::And, a.then(*op, b, &right.span)?.term);
            left = right;
        }
        Ok(Quantity::whole(all))
    }

    fn chain(&mut self, first: &Syntax, rest: &[(Op, Syntax)]) -> Checked<(Quantity, Type)> {
        let is_logic = matches!(rest[0].0, Op::And | Op::Or);
        let wanted = if is_logic { Type::Condition } else { Type::Number };
        let (mut value, mut is_literal) = (self.typed(first, wanted, OPERAND)?, first.is_literal());
        for (op, operand) in rest {
            let next = self.typed(operand, wanted, OPERAND)?;
            is_literal &= operand.is_literal();
            if *op == Op::Div && self.doubt.is_none() {
                let span = first.span.start..operand.span.end;
                self.doubt = doubtful_quotient(&value, &next, is_literal, &span);
            }
            value = shallow(value.then(*op, next, &operand.span)?, &operand.span)?;
        }
        Ok((value, wanted))
    }

    fn property(&self, vessel: &Name, property: &Name) -> Checked<Quantity> {
        self.meaning(&vessel.text, &vessel.span)?;
        let slot = self.vessel(&vessel.text, &vessel.span)?;
        let vessel = &self.vessels[slot];
        let lacks = |what: &str| {
            Mistake::new(&property.span, format!("vessel {} has no {what}", quoted(&vessel.name)))
        };
        let capacity = vessel.capacity.map(|most| Term::Const(most.into()));
        let term = match property.text.to_lowercase().as_str() {
            "capacity" => capacity,
            "room" => capacity.map(|most| most.then(Op::Sub, Term::Slot(slot))),
            "weight" => return vessel.weight.map(Quantity::from).ok_or_else(|| lacks("weight")),
            "index" => return Ok(Quantity::whole(Term::Const(slot as i128 + 1))),
            _ => {
                return Err(Mistake::unknown(
                    &property.span,
                    "property",
                    &property.text,
                    PROPERTIES,
                ));
            }
        };
        Ok(Quantity { term: term.ok_or_else(|| lacks("capacity"))?, unit: self.unit })
    }

    fn call(&mut self, function: &Name, arguments: &[Syntax]) -> Checked<(Quantity, Type)> {
        use Type::{Condition, Number};
        let (name, span) = (function.text.to_lowercase(), &function.span);
        let zero = Quantity::whole(Term::Const(0));
        let (op, takes, gives) = match (name.as_str(), arguments) {
            ("abs", [inner]) => {
                // The divisor that a number shares with zero is its size.
                return Ok((
                    self.typed(inner, Number, OPERAND)?.then(Op::Gcd, zero, span)?,
                    Number,
                ));
            }
            ("abs", _) => return Err(Mistake::new(span, "`abs` takes one number")),
            ("all", _) => (Op::And, Condition, Condition),
            ("any", _) => (Op::Or, Condition, Condition),
            ("count", _) => (Op::Add, Condition, Number),
            ("gcd", _) => (Op::Gcd, Number, Number),
            ("max", _) => (Op::Max, Number, Number),
            ("min", _) => (Op::Min, Number, Number),
            ("sum", _) => (Op::Add, Number, Number),
            _ => return Err(Mistake::unknown(span, "function", &function.text, FUNCTIONS)),
        };
        let role = format!("the argument of `{name}`");
        let values: Checked<Vec<Quantity>> = match arguments {
            [each] => (0..self.vessels.len())
                .map(|vessel| self.for_vessel(vessel, |scope| scope.typed(each, takes, &role)))
                .collect(),
            listed => listed.iter().map(|argument| self.typed(argument, takes, &role)).collect(),
        };
        let mut values = values?;
        if let (Op::Gcd, [_]) = (op, &values[..]) {
            values.push(zero);
        }
        let mut values = values.into_iter();
        let first = values.next().ok_or_else(|| {
            Mistake::new(span, format!("`{name}` with one argument needs vessels to run over"))
        })?;
        Ok((values.try_fold(first, |all, next| all.then(op, next, span))?, gives))
    }
}

/// Says so where `/` rounds down, but was probably meant to be exact.
fn doubtful_quotient(a: &Quantity, b: &Quantity, is_literal: bool, span: &Span) -> Option<Mistake> {
    let message = match (a.clone().alike(b.clone(), span).ok()?.0, is_literal) {
        ([Term::Const(a), Term::Const(b)], true) if Op::Rem.on(a, b).ok()? != 0 => {
            let (rounded, exact) = (Op::Div.on(a, b).ok()?, Fraction::quotient(a, b)?);
            let advice = if exact.unit.is_decimal() {
                format!("for the exact value, write {exact}")
            } else {
                format!("to keep it exact, multiply every amount by {}", exact.unit.per_whole())
            };
            format!("`/` rounds down, so this is {rounded}; {advice}")
        }
        (_, false) if !a.unit.is_whole() && b.unit.is_whole() => {
            "`/` rounds down to a whole number, even where amounts have decimals".to_owned()
        }
        _ => return None,
    };
    Some(Mistake::new(span, message))
}

fn shallow(value: Quantity, span: &Span) -> Checked<Quantity> {
    if value.term.depth() > MAX_DEPTH {
        let message = format!("this expression is past the limit of {MAX_DEPTH} operations deep");
        return Err(Mistake::new(span, message));
    }
    Ok(value)
}
