//! What names mean, and the way from syntax to checked terms.

use std::collections::HashMap;

use super::syntax::Form;
use super::{Name, Op, Syntax, Term};
use crate::error::quoted;
use crate::rules::mistake::{Checked, Mistake, Span};
use crate::rules::model::VesselSpec;

/// These three count terms after rules, `let`s and functions over the vessels are expanded.
const MAX_TERMS: usize = 1_000_000;
const MAX_EXPRESSION_TERMS: usize = 10_000;
const MAX_DEPTH: usize = 100;

const FUNCTIONS: [&str; 8] = ["abs", "all", "any", "count", "gcd", "max", "min", "sum"];
const PROPERTIES: [&str; 4] = ["capacity", "index", "room", "weight"];

#[derive(Clone, Copy, PartialEq)]
pub(in crate::rules) enum Type {
    Number,
    Condition,
}

#[derive(Clone)]
pub(in crate::rules) enum Meaning {
    Value(Term, Type),
    Vessel(usize),
    Variable { slot: usize, min: i128 },
}

#[derive(Default)]
pub(in crate::rules) struct Scope {
    pub vessels: Vec<VesselSpec>,
    /// Every name in force as it was written, oldest first.
    names: Vec<String>,
    /// For each name in lower case, its meanings; the last hides the others.
    meanings: HashMap<String, Vec<Meaning>>,
    spent: usize,
    spent_before_expression: usize,
}

impl Scope {
    pub fn define(&mut self, name: &str, meaning: Meaning) {
        self.names.push(name.to_owned());
        self.meanings.entry(name.to_lowercase()).or_default().push(meaning);
    }

    /// Forgets afterwards all that `work` defines.
    pub fn within<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.names.len();
        let result = work(self);
        for name in self.names.drain(outer..) {
            self.meanings.get_mut(&name.to_lowercase()).and_then(Vec::pop);
        }
        result
    }

    pub fn find(&self, name: &str) -> Option<&Meaning> {
        self.meanings.get(&name.to_lowercase())?.last()
    }

    pub fn meaning(&self, name: &str, span: &Span) -> Checked<&Meaning> {
        self.find(name).ok_or_else(|| {
            if name.eq_ignore_ascii_case("vessel") {
                let message =
                    "`vessel` needs a function over all vessels, as in `any(vessel == 4)`";
                return Mistake::new(span, message);
            }
            Mistake::unknown(span, "name", name, self.names.iter().map(String::as_str))
        })
    }

    pub fn vessel(&self, name: &str, span: &Span) -> Checked<usize> {
        if let Some(&Meaning::Vessel(vessel)) = self.find(name) {
            return Ok(vessel);
        }
        Err(Mistake::unknown(span, "vessel", name, self.vessels.iter().map(|v| v.name.as_str())))
    }

    /// Counts work toward the limit for the whole file.
    pub fn spend(&mut self, terms: usize, span: &Span) -> Checked<()> {
        self.spent += terms;
        if self.spent > MAX_TERMS {
            let message = format!("the rules expand past the limit of {MAX_TERMS} terms");
            return Err(Mistake::new(span, message));
        }
        Ok(())
    }

    fn grow(&mut self, terms: usize, span: &Span) -> Checked<()> {
        self.spend(terms, span)?;
        if self.spent - self.spent_before_expression > MAX_EXPRESSION_TERMS {
            let message =
                format!("an expression is past the limit of {MAX_EXPRESSION_TERMS} terms");
            return Err(Mistake::new(span, message));
        }
        Ok(())
    }

    /// Compiles a whole expression, which messages call `role`.
    pub fn compile(&mut self, syntax: &Syntax, wanted: Type, role: &str) -> Checked<Term> {
        self.spent_before_expression = self.spent;
        self.typed(syntax, wanted, role)
    }

    /// Compiles a whole expression of either type.
    pub fn value(&mut self, syntax: &Syntax) -> Checked<Meaning> {
        self.spent_before_expression = self.spent;
        self.lower(syntax).map(|(term, found)| Meaning::Value(term, found))
    }

    fn typed(&mut self, syntax: &Syntax, wanted: Type, role: &str) -> Checked<Term> {
        let fault = match (self.lower(syntax)?, wanted) {
            ((term, found), _) if found == wanted => return Ok(term),
            (_, Type::Condition) => "must be a condition such as `a == 4`, but this is a number",
            (_, Type::Number) => "must be a number, but this is a condition",
        };
        Err(Mistake::new(&syntax.span, format!("{role} {fault}")))
    }

    fn operand(&mut self, syntax: &Syntax, wanted: Type) -> Checked<Term> {
        self.typed(syntax, wanted, "this operand")
    }

    fn lower(&mut self, syntax: &Syntax) -> Checked<(Term, Type)> {
        use Type::{Condition, Number};
        self.grow(1, &syntax.span)?;
        let (term, found) = match &syntax.form {
            Form::Number(number) => (Term::Const(*number), Number),
            Form::Truth(truth) => (Term::Const((*truth).into()), Condition),
            Form::Name(name) => {
                let (term, found) = match self.meaning(&name.text, &name.span)?.clone() {
                    Meaning::Value(term, found) => (term, found),
                    Meaning::Vessel(slot) => (Term::Slot(slot), Number),
                    Meaning::Variable { slot, min } => {
                        (Term::Slot(slot).then(Op::Add, Term::Const(min)), Number)
                    }
                };
                self.grow(term.size() - 1, &syntax.span)?;
                (term, found)
            }
            Form::Property(vessel, property) => (self.property(vessel, property)?, Number),
            Form::Call(function, arguments) => self.call(function, arguments)?,
            Form::Negative(inner) => {
                (Term::Const(0).then(Op::Sub, self.operand(inner, Number)?), Number)
            }
            Form::Not(inner) => {
                (self.operand(inner, Condition)?.then(Op::Eq, Term::FALSE), Condition)
            }
            Form::Chain(first, rest) => self.chain(first, rest)?,
            Form::If(parts) => {
                let condition = self.typed(&parts[0], Condition, "what follows `if`")?;
                let (yes, found) = self.lower(&parts[1])?;
                (condition.choose(yes, self.typed(&parts[2], found, "what follows `else`")?), found)
            }
        };
        Ok((shallow(term, &syntax.span)?, found))
    }

    fn chain(&mut self, first: &Syntax, rest: &[(Op, Syntax)]) -> Checked<(Term, Type)> {
        if rest[0].0.is_comparison() {
            // `a < b < c` is `a < b and b < c`.
            let (mut all, mut left) = (Term::TRUE, first);
            for (op, right) in rest {
                let a = self.operand(left, Type::Number)?;
                all = all.then(Op::And, a.then(*op, self.operand(right, Type::Number)?));
                left = right;
            }
            return Ok((all, Type::Condition));
        }
        let is_logic = matches!(rest[0].0, Op::And | Op::Or);
        let wanted = if is_logic { Type::Condition } else { Type::Number };
        let mut term = self.operand(first, wanted)?;
        for (op, operand) in rest {
            term = shallow(term.then(*op, self.operand(operand, wanted)?), &operand.span)?;
        }
        Ok((term, wanted))
    }

    fn property(&self, vessel: &Name, property: &Name) -> Checked<Term> {
        self.meaning(&vessel.text, &vessel.span)?;
        let slot = self.vessel(&vessel.text, &vessel.span)?;
        let vessel = &self.vessels[slot];
        let lacks = |what: &str| {
            Mistake::new(&property.span, format!("vessel {} has no {what}", quoted(&vessel.name)))
        };
        let capacity = vessel.capacity.map(|most| Term::Const(most.into()));
        match property.text.to_lowercase().as_str() {
            "capacity" => capacity.ok_or_else(|| lacks("capacity")),
            "room" => {
                Ok(capacity.ok_or_else(|| lacks("capacity"))?.then(Op::Sub, Term::Slot(slot)))
            }
            "weight" => vessel.weight.map(Term::Const).ok_or_else(|| lacks("weight")),
            "index" => Ok(Term::Const(slot as i128 + 1)),
            _ => Err(Mistake::unknown(&property.span, "property", &property.text, PROPERTIES)),
        }
    }

    fn call(&mut self, function: &Name, arguments: &[Syntax]) -> Checked<(Term, Type)> {
        use Type::{Condition, Number};
        let name = function.text.to_lowercase();
        let (op, takes, gives) = match (name.as_str(), arguments) {
            ("abs", [inner]) => {
                // The divisor that a number shares with zero is its size.
                return Ok((self.operand(inner, Number)?.then(Op::Gcd, Term::Const(0)), Number));
            }
            ("abs", _) => return Err(Mistake::new(&function.span, "`abs` takes one number")),
            ("all", _) => (Op::And, Condition, Condition),
            ("any", _) => (Op::Or, Condition, Condition),
            ("count", _) => (Op::Add, Condition, Number),
            ("gcd", _) => (Op::Gcd, Number, Number),
            ("max", _) => (Op::Max, Number, Number),
            ("min", _) => (Op::Min, Number, Number),
            ("sum", _) => (Op::Add, Number, Number),
            _ => {
                return Err(Mistake::unknown(
                    &function.span,
                    "function",
                    &function.text,
                    FUNCTIONS,
                ));
            }
        };
        let role = format!("the argument of `{name}`");
        let terms: Checked<Vec<Term>> = match arguments {
            [each] => (0..self.vessels.len())
                .map(|vessel| self.for_vessel(vessel, |scope| scope.typed(each, takes, &role)))
                .collect(),
            listed => listed.iter().map(|argument| self.typed(argument, takes, &role)).collect(),
        };
        let mut terms = terms?;
        if let (Op::Gcd, [_]) = (op, &terms[..]) {
            terms.push(Term::Const(0));
        }
        let term = terms.into_iter().reduce(|all, next| all.then(op, next)).ok_or_else(|| {
            let message = format!("`{name}` with one argument needs vessels to run over");
            Mistake::new(&function.span, message)
        })?;
        Ok((term, gives))
    }

    /// Does `work` with `vessel` as the name of this one.
    pub fn for_vessel<T>(&mut self, vessel: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        self.within(|scope| {
            scope.define("vessel", Meaning::Vessel(vessel));
            work(scope)
        })
    }
}

fn shallow(term: Term, span: &Span) -> Checked<Term> {
    if term.depth() > MAX_DEPTH {
        let message = format!("this expression is past the limit of {MAX_DEPTH} operations deep");
        return Err(Mistake::new(span, message));
    }
    Ok(term)
}
