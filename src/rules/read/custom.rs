//! Custom rules, expanded into one action for each choice of their `for` names.

use super::moves::{Priced, Terms, add, bind_litres};
use super::top_level::inner_fields;
use crate::error::quoted;
use crate::rules::document::{Fields, Node, Text};
use crate::rules::expr::{For, Meaning, Op, Quantity, Scope, Syntax, Term, shallow};
use crate::rules::mistake::{Checked, Mistake, Span};
use crate::rules::model::{Action, Effect};

const MAX_LABEL: usize = 200;

struct Rule<'a> {
    name: String,
    choices: For,
    lets: Vec<(&'a Text, Syntax)>,
    /// What is set, and to what.
    sets: Vec<[Syntax; 2]>,
    terms: Terms,
}

/// A slot's new value, and whether the rule sets that slot in every state.
type Change = (usize, Term, bool);

pub(super) fn add_rules(scope: &mut Scope, file: Fields, actions: &mut Vec<Priced>) -> Checked<()> {
    for (index, node) in file.items("rules").iter().enumerate() {
        let rule = Rule::read(scope, file, node, index + 1)?;
        scope.each_choice(&rule.choices, &mut |scope, passes, _| {
            if passes == Term::FALSE {
                return Ok(());
            }
            let action = scope.within(|scope| rule.action(scope, passes))?;
            action.map_or(Ok(()), |action| add(actions, action, &node.span))
        })?;
    }
    Ok(())
}

impl<'a> Rule<'a> {
    fn read(scope: &Scope, file: Fields, node: &'a Node, number: usize) -> Checked<Self> {
        let own = inner_fields(node, &["name", "for", "let", "when", "set", "cost", "liquid"])?;
        own.require("set", r#"say what the rule changes, as in `set = { a = "a + 1" }`"#)?;
        let name = own.text("name")?.map_or_else(|| format!("rule {number}"), str::to_owned);
        if name.chars().count() > MAX_LABEL {
            let message = format!("this rule's name is past the limit of {MAX_LABEL} characters");
            return Err(node.mistake(message));
        }
        let lets = own.entries("let")?.iter().map(|(name, node)| Ok((name, node.syntax()?)));
        let sets = own.entries("set")?.iter();
        let sets = sets.map(|(target, node)| Ok([Syntax::parse(target)?, node.syntax()?]));
        Ok(Self {
            name,
            choices: Node::choices(own.items("for"))?,
            lets: lets.collect::<Checked<_>>()?,
            sets: sets.collect::<Checked<_>>()?,
            terms: Terms::read(scope, file, Some(own), None)?,
        })
    }

    /// The move for the names in sight, where their filters `passes`.
    fn action(&self, scope: &mut Scope, passes: Term) -> Checked<Option<Priced>> {
        for (name, syntax) in &self.lets {
            let value = scope.value(syntax)?;
            scope.bind_new(&name.text, &name.span, value)?;
        }
        let guard = passes.then(Op::And, self.terms.guard(scope)?);
        // A move that is never made may name what isn't there. It is read for its other mistakes.
        let is_dead = guard == Term::FALSE;
        let mut changes = Vec::new();
        for [target, value] in &self.sets {
            let sides = [scope.value(target)?, scope.value(value)?];
            for [place, new] in scope.paired(sides, &value.span)? {
                if !is_dead || !place.is_missing() && !new.is_missing() {
                    let own = changes_to(scope, [place, new], [&target.span, &value.span])?;
                    if !is_dead {
                        merge(scope, &mut changes, own, &target.span)?;
                    }
                }
            }
        }
        bind_litres(scope);
        if is_dead {
            return self.terms.check_cost(scope).map(|()| None);
        }
        let Quantity { term: cost, unit } = self.terms.cost(scope)?;
        let effect =
            Effect::Set(changes.into_iter().map(|(slot, value, _)| (slot, value)).collect());
        let (family, label, liquid) = (self.name.clone(), self.label(scope), self.terms.liquid);
        let guard = Some(guard).filter(|it| *it != Term::TRUE);
        Ok(Some((Action { family, label, guard, cost, liquid, ..Action::new(effect) }, unit)))
    }

    /// The name with its blanks filled in or, if it has none, followed by the choices.
    fn label(&self, scope: &Scope) -> String {
        let label = scope.fill_in(&self.name);
        if label != self.name {
            return label;
        }
        let choices = self.choices.names().filter_map(|name| scope.shown(&name.text));
        std::iter::once(label).chain(choices).collect::<Vec<_>>().join(" ")
    }
}

/// The slots that `place` may be, each with the condition that it is, and its new value then.
fn changes_to(
    scope: &mut Scope,
    [place, value]: [Meaning; 2],
    spans: [&Span; 2],
) -> Checked<Vec<(usize, Term, Term)>> {
    scope.check_word(&place, &value, spans[1])?;
    let targets = scope.targets(&place, spans[0])?;
    let value = scope.as_number(value, spans[1], "a value in `set`")?;
    let mut changes = Vec::new();
    for (slot, condition) in targets {
        if condition != Term::TRUE {
            scope.spend(value.term.size(), spans[1])?;
        }
        changes.push((slot, condition, counted_for(scope, slot, value.clone(), spans[1])?));
    }
    // An index that picks nothing must be a fault, and not a move that sets less.
    let exists = scope.exists(&place);
    let Some(&(slot, ..)) = changes.first() else {
        return Err(Mistake::new(spans[0], "there is no vessel or variable here to set"));
    };
    changes.extend((exists != Term::TRUE).then(|| (slot, exists.negated(), Term::missing())));
    Ok(changes)
}

/// Where two indices turn out to pick the same slot, the later one has its way.
fn merge(
    scope: &Scope,
    changes: &mut Vec<Change>,
    more: Vec<(usize, Term, Term)>,
    span: &Span,
) -> Checked<()> {
    for (slot, condition, value) in more {
        let is_sure = condition == Term::TRUE;
        match changes.iter_mut().find(|(own, ..)| *own == slot) {
            None => {
                changes.push((slot, condition.choose(value, scope.held_in(slot).term), is_sure))
            }
            Some((.., true)) if is_sure => {
                let advice = "keep it out of `for` with a list, as in `x in [a, b]`";
                let name = quoted(scope.slot_name(slot));
                return Err(Mistake::new(span, format!("{name} is set twice; {advice}")));
            }
            Some((_, earlier, was_sure)) => {
                *earlier = condition.choose(value, std::mem::replace(earlier, Term::FALSE));
                *was_sure |= is_sure;
                shallow(earlier, span)?;
            }
        }
    }
    Ok(())
}

/// What a rule puts in a slot, in that slot's unit.
fn counted_for(scope: &mut Scope, slot: usize, value: Quantity, span: &Span) -> Checked<Term> {
    let is_vessel = slot < scope.vessels.len();
    let fault = match (is_vessel, &scope.mixture) {
        (true, Some(_)) => "could make ever finer amounts; `floor` rounds down to a whole number",
        (true, None) => "could make ever finer amounts; `/` rounds down to a whole number",
        (false, _) => "may be a fraction, but a variable takes only whole numbers",
    };
    if is_vessel {
        scope.needs(value.unit, span)?;
    }
    let is_first_reading = scope.needed_unit.is_some() && is_vessel;
    let count = value.count_in(scope.held_in(slot).unit);
    let count = count.or(is_first_reading.then_some(Term::Const(0)));
    count.ok_or_else(|| Mistake::new(span, format!("this value {fault}")))
}
