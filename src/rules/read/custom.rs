//! Custom rules, expanded into one action for each choice of their `for` names.

use super::moves::{Priced, Terms, add, define_litres};
use super::top_level::inner_fields;
use crate::amount::{Fraction, Unit};
use crate::error::quoted;
use crate::rules::document::{Fields, Node, Text};
use crate::rules::expr::{Binder, Domain, Meaning, Quantity, Scope, Syntax, Term};
use crate::rules::mistake::{Checked, Mistake, Span};
use crate::rules::model::{Action, Effect};

const MAX_BINDERS: usize = 8;
const MAX_LABEL: usize = 200;
const RESERVED: [&str; 3] = ["liters", "litres", "vessel"];

struct Rule<'a> {
    name: String,
    span: &'a Span,
    binders: Vec<Binder>,
    lets: Vec<(&'a Text, Syntax)>,
    sets: Vec<(&'a Text, Syntax)>,
    terms: Terms,
}

pub(super) fn add_rules(scope: &mut Scope, file: Fields, actions: &mut Vec<Priced>) -> Checked<()> {
    for (index, node) in file.items("rules").iter().enumerate() {
        Rule::read(file, node, index + 1)?.expand(scope, 0, &mut Vec::new(), actions)?;
    }
    Ok(())
}

impl<'a> Rule<'a> {
    fn read(file: Fields, node: &'a Node, number: usize) -> Checked<Self> {
        let own = inner_fields(node, &["name", "for", "let", "when", "set", "cost"])?;
        own.require("set", r#"say what the rule changes, as in `set = { a = "a + 1" }`"#)?;
        let expressions = |key| {
            let entries = own.entries(key)?.iter();
            entries.map(|(name, node)| Ok((name, node.syntax()?))).collect::<Checked<_>>()
        };
        let mut binders = Vec::new();
        for item in own.items("for") {
            binders.extend(Binder::parse(item.text()?)?);
        }
        if let Some(extra) = binders.get(MAX_BINDERS) {
            let message = format!("`for` is past the limit of {MAX_BINDERS} names");
            return Err(Mistake::new(&extra.name.span, message));
        }
        let name = own.text("name")?.map_or_else(|| format!("rule {number}"), str::to_owned);
        if name.chars().count() > MAX_LABEL {
            let message = format!("this rule's name is past the limit of {MAX_LABEL} characters");
            return Err(node.mistake(message));
        }
        let (lets, sets) = (expressions("let")?, expressions("set")?);
        let terms = Terms::read(file, Some(own), None)?;
        Ok(Self { name, span: &node.span, binders, lets, sets, terms })
    }

    /// Tries every choice for the binders from `next` on. No vessel is `taken` twice.
    fn expand(
        &self,
        scope: &mut Scope,
        next: usize,
        taken: &mut Vec<usize>,
        actions: &mut Vec<Priced>,
    ) -> Checked<()> {
        let Some(Binder { name, domain }) = self.binders.get(next) else {
            let action = scope.within(|scope| self.action(scope))?;
            return add(actions, action, self.span);
        };
        scope.check_new(&name.text, &name.span, &RESERVED)?;
        let number = |number: Fraction| Meaning::Number(number.into());
        let choices: Box<dyn Iterator<Item = Meaning>> = match domain {
            Domain::AllVessels => Box::new((0..scope.vessels.len()).map(Meaning::Vessel)),
            Domain::Range(low, high) => {
                let (low, high) = (scope.integer(low, "a range")?, scope.integer(high, "a range")?);
                Box::new((low..=high).map(Fraction::whole).map(number))
            }
            Domain::Listed(items) => {
                let listed = items.iter().map(|item| {
                    match item.as_name().and_then(|name| scope.find(&name.text)) {
                        Some(&Meaning::Vessel(vessel)) => Ok(Meaning::Vessel(vessel)),
                        _ => scope.constant(item, "an item of `for`").map(number),
                    }
                });
                Box::new(listed.collect::<Checked<Vec<_>>>()?.into_iter())
            }
        };
        let outer = taken.len();
        for choice in choices {
            scope.spend(1, &name.span)?;
            match choice {
                Meaning::Vessel(vessel) if taken.contains(&vessel) => continue,
                Meaning::Vessel(vessel) => taken.push(vessel),
                _ => {}
            }
            scope.within(|scope| {
                scope.define(&name.text, choice);
                self.expand(scope, next + 1, taken, actions)
            })?;
            taken.truncate(outer);
        }
        Ok(())
    }

    fn action(&self, scope: &mut Scope) -> Checked<Priced> {
        for (name, syntax) in &self.lets {
            scope.check_new(&name.text, &name.span, &RESERVED)?;
            let value = scope.value(syntax)?;
            scope.define(&name.text, value);
        }
        let guard = self.terms.guard(scope)?;
        let mut changes: Vec<(usize, Term)> = Vec::new();
        for (name, syntax) in &self.sets {
            let refuse =
                |fault| Mistake::new(&name.span, format!("{} {fault}", quoted(&name.text)));
            let slot = match *scope.meaning(&name.text, &name.span)? {
                Meaning::Vessel(slot) | Meaning::Variable { slot, .. } => slot,
                Meaning::Number(_) | Meaning::Condition(_) => {
                    return Err(refuse("is no vessel or variable, so it can't be set"));
                }
            };
            if guard != Some(Term::FALSE) && changes.iter().any(|&(own, _)| own == slot) {
                return Err(refuse(
                    "is set twice; keep it out of `for` with a list, as in `x in [a, b]`",
                ));
            }
            changes.push((slot, new_value(scope, slot, syntax)?));
        }
        define_litres(scope);
        let (family, label, effect) = (self.name.clone(), self.label(scope), Effect::Set(changes));
        let Quantity { term: cost, unit } = self.terms.cost(scope)?;
        Ok((Action { family, label, effect, guard, cost, may_be_first: true }, unit))
    }

    /// The name with its blanks filled in or, if it has none, followed by the choices.
    fn label(&self, scope: &Scope) -> String {
        let label = scope.fill_in(&self.name);
        if label != self.name {
            return label;
        }
        let choices = self.binders.iter().filter_map(|binder| scope.shown(&binder.name.text));
        std::iter::once(label).chain(choices).collect::<Vec<_>>().join(" ")
    }
}

/// What a rule puts in a slot, in that slot's unit.
fn new_value(scope: &mut Scope, slot: usize, syntax: &Syntax) -> Checked<Term> {
    let value = scope.number(syntax, "a value in `set`")?;
    let (unit, fault) = if slot < scope.vessels.len() {
        scope.needs(value.unit, &syntax.span)?;
        (scope.unit, "could make ever finer amounts; `/` rounds down to a whole number")
    } else {
        (Unit::WHOLE, "may be a fraction, but a variable takes only whole numbers")
    };
    let is_first_reading = scope.needed_unit.is_some() && slot < scope.vessels.len();
    let count = value.count_in(unit).or(is_first_reading.then_some(Term::Const(0)));
    count.ok_or_else(|| Mistake::new(&syntax.span, format!("this value {fault}")))
}
