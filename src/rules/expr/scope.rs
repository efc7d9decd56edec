//! What names mean, and how much a file's expressions have come to.

use std::collections::HashMap;

use super::{Quantity, Term};
use crate::amount::Unit;
use crate::limits::{Budget, Limits};
use crate::rules::mistake::{Checked, Mistake, Span};
use crate::rules::model::VesselSpec;

/// These count terms after rules, `let`s and functions over the vessels are expanded.
const MAX_TERMS: usize = 1_000_000;
const MAX_EXPRESSION_TERMS: usize = 10_000;

/// A file with fewer terms is read whatever the limits.
const TERMS_PER_POLL: usize = 8192;

/// About what a term takes once more, in the formulas and the kernel that are compiled from it.
const COMPILED_BYTES: usize = 100;

#[derive(Clone)]
pub(in crate::rules) enum Meaning {
    Number(Quantity),
    Condition(Term),
    Vessel(usize),
    Variable { slot: usize, min: i128 },
}

#[derive(Default)]
pub(in crate::rules) struct Scope {
    pub vessels: Vec<VesselSpec>,
    /// What the vessels' amounts are counted in.
    pub unit: Unit,
    /// The unit that they turn out to need, while that is still being found.
    pub needed_unit: Option<Unit>,
    /// The first place that is allowed, but may not mean what it seems to.
    pub doubt: Option<Mistake>,
    /// Every name in force as it was written, oldest first.
    names: Vec<String>,
    /// For each name in lower case, its meanings; the last hides the others.
    meanings: HashMap<String, Vec<Meaning>>,
    budget: Option<Budget>,
    spent: usize,
    spent_before_expression: usize,
}

impl Scope {
    pub fn under(limits: &Limits) -> Self {
        Self { budget: Some(Budget::new(limits).without_bounds()), ..Self::default() }
    }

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
        let is_due = self.spent % TERMS_PER_POLL + terms >= TERMS_PER_POLL;
        self.spent += terms;
        if self.spent > MAX_TERMS {
            let message = format!("the rules expand past the limit of {MAX_TERMS} terms");
            return Err(Mistake::new(span, message));
        }
        if let Some(budget) = self.budget.as_ref().filter(|_| is_due) {
            budget.poll()?;
            budget.afford(self.spent * COMPILED_BYTES)?;
        }
        Ok(())
    }

    pub(super) fn grow(&mut self, terms: usize, span: &Span) -> Checked<()> {
        self.spend(terms, span)?;
        if self.spent - self.spent_before_expression > MAX_EXPRESSION_TERMS {
            let message =
                format!("an expression is past the limit of {MAX_EXPRESSION_TERMS} terms");
            return Err(Mistake::new(span, message));
        }
        Ok(())
    }

    /// Starts the count of terms for a new expression.
    pub(super) fn begin_expression(&mut self) -> &mut Self {
        self.spent_before_expression = self.spent;
        self
    }

    /// Does `work` with `vessel` as the name of this one.
    pub fn for_vessel<T>(&mut self, vessel: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        self.within(|scope| {
            scope.define("vessel", Meaning::Vessel(vessel));
            work(scope)
        })
    }
}
