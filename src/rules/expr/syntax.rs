//! Expressions as they are written.

use super::Op;
use super::tokens::{Token, tokens};
use crate::amount::Fraction;
use crate::error::quoted;
use crate::rules::document::Text;
use crate::rules::mistake::{Checked, Mistake, Span};

/// Chains of operators are kept flat, so this bounds every recursion over the syntax.
const MAX_NESTING: usize = 32;

/// The binary operators, loosest first.
const LEVELS: [&[(&str, Op)]; 5] = [
    &[("or", Op::Or)],
    &[("and", Op::And)],
    &[("==", Op::Eq), ("!=", Op::Ne), ("<", Op::Lt), ("<=", Op::Le), (">", Op::Gt), (">=", Op::Ge)],
    &[("+", Op::Add), ("-", Op::Sub)],
    &[("*", Op::Mul), ("/", Op::Div), ("%", Op::Rem)],
];

/// The level that `not` applies to.
const COMPARISONS: usize = 2;

#[derive(Clone)]
pub(in crate::rules) struct Name {
    pub text: String,
    pub span: Span,
}

pub(in crate::rules) struct Syntax {
    pub span: Span,
    pub(super) form: Form,
}

pub(super) enum Form {
    Number(Fraction),
    Truth(bool),
    Name(Name),
    Property(Name, Name),
    Call(Name, Vec<Syntax>),
    Negative(Box<Syntax>),
    Not(Box<Syntax>),
    /// Operators of one level, each with its right operand.
    Chain(Box<Syntax>, Vec<(Op, Syntax)>),
    If(Box<[Syntax; 3]>),
}

/// One name in a rule's `for`.
pub(in crate::rules) struct Binder {
    pub name: Name,
    pub domain: Domain,
}

pub(in crate::rules) enum Domain {
    AllVessels,
    Listed(Vec<Syntax>),
    Range(Syntax, Syntax),
}

impl Syntax {
    pub fn parse(text: &Text) -> Checked<Self> {
        Reader::whole(text, Reader::expression)
    }

    pub fn number(number: Fraction, span: &Span) -> Self {
        Self { span: span.clone(), form: Form::Number(number) }
    }

    pub fn truth(truth: bool, span: &Span) -> Self {
        Self { span: span.clone(), form: Form::Truth(truth) }
    }

    /// Whether it is only numbers and signs, with no name.
    pub(super) fn is_literal(&self) -> bool {
        match &self.form {
            Form::Number(_) => true,
            Form::Negative(inner) => inner.is_literal(),
            Form::Chain(first, rest) => {
                first.is_literal() && rest.iter().all(|it| it.1.is_literal())
            }
            _ => false,
        }
    }

    pub fn as_name(&self) -> Option<&Name> {
        if let Form::Name(name) = &self.form { Some(name) } else { None }
    }
}

impl Binder {
    /// Reads a list such as `x, y in [a, b], n in 1..3`.
    pub fn parse(text: &Text) -> Checked<Vec<Self>> {
        Reader::whole(text, |reader| reader.list(Reader::binder))
    }
}

struct Reader {
    tokens: Vec<(Token, Span)>,
    next: usize,
    nesting: usize,
}

impl Reader {
    fn whole<T>(text: &Text, read: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let mut reader = Self { tokens: tokens(text)?, next: 0, nesting: 0 };
        let result = read(&mut reader)?;
        let is_done = reader.tokens[reader.next].0 == Token::End;
        if is_done { Ok(result) } else { Err(reader.expected("an operator or the end")) }
    }

    fn expected(&self, wanted: &str) -> Mistake {
        let (token, span) = &self.tokens[self.next];
        let found = match token {
            Token::Number(number) => format!("`{number}`"),
            Token::Name(name) => quoted(name),
            Token::Sign(sign) => quoted(sign),
            Token::End => "the end of the expression".to_owned(),
        };
        Mistake::new(span, format!("expected {wanted}, found {found}"))
    }

    fn take(&mut self, sign: &'static str) -> bool {
        let is_next = self.tokens[self.next].0 == Token::Sign(sign);
        self.next += usize::from(is_next);
        is_next
    }

    fn require(&mut self, sign: &'static str) -> Checked<()> {
        if self.take(sign) { Ok(()) } else { Err(self.expected(&quoted(sign))) }
    }

    fn name(&mut self, wanted: &str) -> Checked<Name> {
        let (Token::Name(text), span) = self.tokens[self.next].clone() else {
            return Err(self.expected(wanted));
        };
        self.next += 1;
        Ok(Name { text, span })
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Checked<T>) -> Checked<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.take(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Checked<Syntax>) -> Checked<Syntax> {
        if self.nesting == MAX_NESTING {
            let message = format!("this expression nests past the limit of {MAX_NESTING} levels");
            return Err(Mistake::new(&self.tokens[self.next].1, message));
        }
        self.nesting += 1;
        let result = read(self);
        self.nesting -= 1;
        result
    }

    /// `form`, which runs from token `first` to the last one taken.
    fn since(&self, first: usize, form: Form) -> Syntax {
        Syntax { span: self.tokens[first].1.start..self.tokens[self.next - 1].1.end, form }
    }

    fn binder(&mut self) -> Checked<Binder> {
        let name = self.name("a name")?;
        let domain = if !self.take("in") {
            Domain::AllVessels
        } else if self.take("[") {
            let items = self.list(Self::expression)?;
            self.require("]")?;
            Domain::Listed(items)
        } else {
            let low = self.expression()?;
            self.require("..")?;
            Domain::Range(low, self.expression()?)
        };
        Ok(Binder { name, domain })
    }

    fn expression(&mut self) -> Checked<Syntax> {
        self.nested(|reader| reader.level(0))
    }

    fn level(&mut self, level: usize) -> Checked<Syntax> {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        let start = self.next;
        if level == COMPARISONS && self.take("not") {
            let inner = self.nested(|reader| reader.level(level))?;
            return Ok(self.since(start, Form::Not(Box::new(inner))));
        }
        let first = self.level(level + 1)?;
        let mut rest = Vec::new();
        while let Some(&(_, op)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            rest.push((op, self.level(level + 1)?));
        }
        Ok(if rest.is_empty() { first } else { self.since(start, Form::Chain(first.into(), rest)) })
    }

    fn operand(&mut self) -> Checked<Syntax> {
        let start = self.next;
        let form = if let Token::Number(number) = self.tokens[start].0 {
            self.next += 1;
            Form::Number(number)
        } else if self.take("true") {
            Form::Truth(true)
        } else if self.take("false") {
            Form::Truth(false)
        } else if self.take("-") {
            Form::Negative(Box::new(self.nested(Self::operand)?))
        } else if self.take("(") {
            let inner = self.expression()?;
            self.require(")")?;
            inner.form
        } else if self.take("if") {
            self.choice()?
        } else {
            self.named()?
        };
        Ok(self.since(start, form))
    }

    fn choice(&mut self) -> Checked<Form> {
        let condition = self.expression()?;
        self.require("then")?;
        let yes = self.expression()?;
        self.require("else")?;
        Ok(Form::If(Box::new([condition, yes, self.expression()?])))
    }

    fn named(&mut self) -> Checked<Form> {
        let name = self.name("a number or a name")?;
        if self.take("(") {
            let arguments = self.list(Self::expression)?;
            self.require(")")?;
            Ok(Form::Call(name, arguments))
        } else if self.take(".") {
            Ok(Form::Property(name, self.name("a property such as `room`")?))
        } else {
            Ok(Form::Name(name))
        }
    }
}
