//! The goal, what is asked about it, and the states to keep out of.

use crate::amount::{Fraction, Unit};
use crate::puzzle::Question;
use crate::rules::document::{Fields, Node, Value};
use crate::rules::expr::{Op, Quantity, Scope, Term, shared};
use crate::rules::mistake::Checked;

const QUESTIONS: [(&str, Question); 5] = [
    ("cheapest", Question::Cheapest),
    ("solvable", Question::Solvable),
    ("nearest", Question::Nearest(0)),
    ("nearest-below", Question::NearestBelow(0)),
    ("values", Question::Values),
];

pub(super) struct Asked {
    pub question: Question,
    pub goal: Option<Term>,
    /// The values that a state shows. They count `unit`, and so does the question's target.
    pub values: Vec<Term>,
    pub unit: Unit,
}

pub(super) fn read(scope: &mut Scope, file: Fields) -> Checked<Asked> {
    let goal = file.get("goal").map(|node| goal(scope, node)).transpose()?;
    let asked = file.get("question");
    let question =
        asked.map_or(Ok(Question::Cheapest), |node| node.text()?.choose("question", &QUESTIONS))?;
    let needs = |key: &str, example: &str| {
        let message = format!("this question needs a line such as `{key} = {example}`");
        file.get(key).ok_or_else(|| {
            asked.expect("only a question that is asked needs more").mistake(message)
        })
    };
    let unused = |key: &str, questions: &str| match file.get(key) {
        Some(node) => Err(node.mistake(format!("`{key}` is only for the questions {questions}"))),
        None => Ok(()),
    };
    let target = if matches!(question, Question::Nearest(_) | Question::NearestBelow(_)) {
        scope.fraction(needs("target", "4")?, "`target`")?
    } else {
        let advice =
            r#"`nearest` and `nearest-below`; to reach 4, write `goal = "any(vessel == 4)"`"#;
        unused("target", advice).map(|()| Fraction::whole(0))?
    };
    if matches!(question, Question::Cheapest | Question::Solvable) {
        unused("value", "`values`, `nearest` and `nearest-below`")?;
        return Ok(Asked { question, goal, values: Vec::new(), unit: Unit::WHOLE });
    }
    let listed = needs("value", r#""total""#)?;
    let values = values(scope, listed)?;
    let unit = shared(values.iter().map(|value| value.unit).chain([target.unit]), &listed.span)?;
    let target = target.count_in(unit).ok_or_else(|| listed.mistake("`target` is too large"))?;
    let question = match question {
        Question::Nearest(_) => Question::Nearest(target),
        Question::NearestBelow(_) => Question::NearestBelow(target),
        other => other,
    };
    let values = values.into_iter().filter_map(|value| value.count_in(unit)).collect();
    Ok(Asked { question, goal, values, unit })
}

fn goal(scope: &mut Scope, node: &Node) -> Checked<Term> {
    let amounts = match &node.value {
        Value::List(amounts) => amounts,
        Value::Number(amount) => {
            let example = format!(r#""any(vessel == {amount})""#);
            let message =
                format!("`goal` must be a condition such as {example}, but this is a number");
            return Err(node.mistake(message));
        }
        _ => return scope.condition(node, "`goal`"),
    };
    let (given, needed) = (amounts.len(), scope.vessels.len());
    if given != needed {
        let message =
            format!(r#"`goal` lists {given} amounts for {needed} vessels; "_" is any amount"#);
        return Err(node.mistake(message));
    }
    let mut all = Term::TRUE;
    for (slot, amount) in amounts.iter().enumerate().filter(|(_, amount)| !amount.is_word("_")) {
        let amount = Term::Const(scope.amount(amount, "an amount in `goal`")?.into());
        all = all.then(Op::And, Term::Slot(slot).then(Op::Eq, amount));
    }
    Ok(all)
}

pub(super) fn forbid(scope: &mut Scope, node: &Node) -> Checked<Term> {
    let Value::List(items) = &node.value else { return scope.condition(node, "`forbid`") };
    // A list of amounts is a state, as in `goal`. Any other list is several states or conditions.
    let state = |amounts: &[Node]| {
        let named = scope.vessels.iter().zip(amounts).filter(|(_, amount)| !amount.is_word("_"));
        let each: Vec<_> = named.map(|(it, amount)| format!("{} == {amount}", it.name)).collect();
        each.join(" and ").replace('"', "")
    };
    let meant = if items.iter().any(|item| matches!(item.value, Value::Number(_))) {
        let any = |item| format!("any(vessel == {item})");
        let is_state = items.len() == scope.vessels.len();
        if is_state { vec![state(items)] } else { items.iter().map(any).collect() }
    } else {
        let one =
            |item: &Node| item.text().map_or_else(|_| state(item.items()), |it| it.text.clone());
        items.iter().map(one).collect()
    };
    let meant = if meant.is_empty() { "false".to_owned() } else { meant.join(" or ") };
    let meant: String = meant.chars().take(200).collect();
    Err(node.mistake(format!(
        "`forbid` takes one condition, not a list; did you mean `forbid = {meant:?}`?"
    )))
}

/// An expression with `vessel` in it gives a value for each vessel.
fn values(scope: &mut Scope, node: &Node) -> Checked<Vec<Quantity>> {
    let mut values = Vec::new();
    for item in node.items() {
        let syntax = item.syntax()?;
        let compile = |scope: &mut Scope| scope.number(&syntax, "`value`");
        match compile(scope) {
            Ok(term) => values.push(term),
            Err(mistake) if scope.vessels.is_empty() => return Err(mistake),
            Err(_) => {
                for vessel in 0..scope.vessels.len() {
                    values.push(scope.for_vessel(vessel, compile)?);
                }
            }
        }
    }
    if values.is_empty() { Err(node.mistake("`value` lists no expression")) } else { Ok(values) }
}
