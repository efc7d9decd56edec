//! The goal: a condition, a list of amounts, or what some lists and grids must hold.

use super::cells::Cells;
use super::rows::{Alphabet, Rows};
use super::variables::value_for;
use crate::rules::document::{Element, Text, TomlValue};
use crate::rules::expr::{Meaning, Op, Scope, Term};
use crate::rules::mistake::{Checked, Mistake};
use crate::rules::model::{Listed, Variable};

pub(super) fn read(scope: &mut Scope, node: &Element) -> Checked<Term> {
    if let Some(name) = drawn_list(scope, node)? {
        return holds(scope, &name, node);
    }
    match &node.value {
        TomlValue::List(amounts) => amounts_are(scope, amounts, node),
        TomlValue::Table(entries) => entries.iter().try_fold(Term::TRUE, |all, (name, node)| {
            Ok(all.then(Op::And, holds(scope, name, node)?))
        }),
        TomlValue::Number(amount) => {
            let example = format!(r#""any(vessel == {amount})""#);
            Err(node.mistake(format!(
                "`goal` must be a condition such as {example}, but this is a number"
            )))
        }
        _ => scope.condition(node, "`goal`"),
    }
}

fn alphabet(variable: Option<&Variable>) -> Alphabet<'_> {
    let words = variable.map_or(&[][..], |variable| &variable.words);
    Alphabet { words, has_digits: variable.is_some(), has_blanks: true }
}

/// If the file has just one list or grid, and the goal gives its contents directly, as rows of text
/// or a TOML list, returns its name.
fn drawn_list(scope: &Scope, node: &Element) -> Checked<Option<Text>> {
    let [list] = &scope.lists[..] else { return Ok(None) };
    let drawn = Rows::drawn(scope, node, alphabet(scope.variable(list.first_slot)));
    // Text with one of these signs is probably a condition, so don't report it as a malformed
    // board.
    let has_sign = node.text().is_ok_and(|text| text.text.contains(['=', '<', '>', '(']));
    let is_drawn = if has_sign { matches!(drawn, Ok(Some(_))) } else { drawn?.is_some() };
    let is_listed = matches!(node.value, TomlValue::List(_)) && scope.vessels.is_empty();
    Ok((is_drawn || is_listed).then(|| Text::new(&list.name, node.span.clone(), "")))
}

fn amounts_are(scope: &mut Scope, amounts: &[Element], node: &Element) -> Checked<Term> {
    let (given, needed) = (amounts.len(), scope.vessels.len());
    if given != needed {
        let message =
            format!(r#"`goal` lists {given} amounts for {needed} vessels; "_" is any amount"#);
        return Err(node.mistake(message));
    }
    let mut all = Term::TRUE;
    for (slot, amount) in amounts.iter().enumerate().filter(|(_, amount)| !amount.is_word("_")) {
        let amount = Term::Const(scope.amount(&amount.into(), "an amount in `goal`")?.into());
        all = all.then(Op::And, Term::Slot(slot).then(Op::Eq, amount));
    }
    Ok(all)
}

/// The condition that the vessel, variable, list or grid `name` has the contents given in `node`.
fn holds(scope: &mut Scope, name: &Text, node: &Element) -> Checked<Term> {
    let is_named = |list: &&Listed| list.name.to_lowercase() == name.text.to_lowercase();
    let list = scope.lists.iter().find(is_named).cloned();
    let first = match (&list, scope.find(&name.text)) {
        (Some(list), _) => list.first_slot,
        (None, Some(&Meaning::Slot(slot))) => slot,
        _ => {
            let slots = 0..scope.vessels.len() + scope.variables.len();
            let single = slots.filter(|&slot| Listed::find(&scope.lists, slot).is_none());
            let lists = scope.lists.iter().map(|list| list.name.as_str());
            let known = lists.chain(single.map(|slot| scope.slot_name(slot)));
            return Err(Mistake::unknown(&name.span, "vessel or variable", &name.text, known));
        }
    };
    let variable = scope.variable(first).cloned();
    let given = Cells::of(name, list).spread(scope, Some(node), alphabet(variable.as_ref()))?;
    let is_symbol = variable.is_some_and(|variable| variable.value_shown("_").is_some());
    let mut all = Term::TRUE;
    for (slot, given) in (first..).zip(given.iter().flatten()) {
        if given.item.as_ref().map_or(given.node.is_word("_") && !is_symbol, Meaning::is_hole) {
            continue;
        }
        let (value, span) = (value_for(scope, slot, given)?, &given.node.span);
        let is_equal = scope.operate(Op::Eq, [Meaning::Slot(slot), value], [span; 2])?;
        all = all.then(Op::And, scope.as_truth(is_equal, span, "this")?);
    }
    Ok(all)
}
