//! Parameters, vessels and variables.

use super::failure::Failure;
use super::top_level::{inner_fields, not_top};
use crate::amount::{Fraction, Unit};
use crate::error::{Error, quoted};
use crate::registry::Args;
use crate::rules::document::{Fields, Node, Text};
use crate::rules::expr::{Meaning, Op, Quantity, Scope, Term};
use crate::rules::mistake::Checked;
use crate::rules::model::{Variable, VesselSpec};

const RESERVED: [&str; 10] =
    ["from", "full", "liters", "litres", "moves", "start", "to", "total", "unbounded", "vessel"];

const MAX_MARKS: usize = 100;

/// The range of parameters and variables.
const LEAST: i128 = i64::MIN as i128;
pub(super) const MOST: i128 = u64::MAX as i128;

/// A `key=value` argument's key, and its help.
pub(super) type Key = (String, String);

/// The table that declares `name`, unless a bare value stands for it.
fn declaration<'a>(
    scope: &Scope,
    (name, node): &'a (Text, Node),
    keys: &[&str],
) -> Checked<Option<Fields<'a>>> {
    // Otherwise a `move_limit = 5` below a heading would pass for a vessel or a parameter.
    if !node.is_table() && !["source", "target", "value"].iter().any(|word| name.is(word)) {
        not_top(name)?;
    }
    scope.check_new(&name.text, &name.span, &RESERVED)?;
    node.is_table().then(|| inner_fields(node, keys)).transpose()
}

/// Blames a failed declaration on its place in the file, if it is named like a top-level key.
fn or_misplaced<T>(name: &Text, node: &Node, result: Checked<T>) -> Checked<T> {
    if result.is_err() && !node.is_table() {
        not_top(name)?;
    }
    result
}

fn bound(scope: &mut Scope, node: Option<&Node>, role: &str, default: i128) -> Checked<i128> {
    node.map_or(Ok(default), |node| ranged(scope, node, role, LEAST, MOST))
}

fn ranged(scope: &mut Scope, node: &Node, role: &str, min: i128, max: i128) -> Checked<i128> {
    within(scope, node, role, [min, max].map(Fraction::whole))?;
    scope.integer(&node.syntax()?, role)
}

fn within(
    scope: &mut Scope,
    node: &Node,
    role: &str,
    [min, max]: [Fraction; 2],
) -> Checked<Fraction> {
    let number = scope.fraction(node, role)?;
    if !number.is_within(min, max) {
        return Err(node.mistake(format!("{role} is {number}, but must be from {min} to {max}")));
    }
    Ok(number)
}

/// An argument's value, which messages call `role`.
pub(super) fn given(text: &str, role: &str, [min, max]: [Fraction; 2]) -> Result<Fraction, Error> {
    let digits = text.trim().trim_start_matches(['-', '+']);
    let fault = match Fraction::parse(text) {
        Some(number) if number.is_within(min, max) => return Ok(number),
        None if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) => {
            "not a whole number, a decimal or a fraction"
        }
        _ => "out of range",
    };
    Err(Error::new(format!("{role} {} is {fault} (allowed: {min} to {max})", quoted(text))))
}

pub(super) fn parameters(
    scope: &mut Scope,
    file: Fields,
    args: Option<&Args>,
) -> Result<Vec<Key>, Failure> {
    let mut keys = Vec::new();
    for entry @ (key, node) in file.entries("parameters")? {
        let name = &key.text;
        let fields = declaration(scope, entry, &["default", "min", "max", "about"])?;
        let get = |key| fields.and_then(|fields| fields.get(key));
        let mut end = |key, default| {
            get(key).map_or(Ok(Fraction::whole(default)), |node| {
                within(scope, node, &format!("`{key}`"), [LEAST, MOST].map(Fraction::whole))
            })
        };
        let range = [end("min", LEAST)?, end("max", MOST)?];
        let default =
            fields.map_or(Ok(node), |f| f.require("default", "every parameter needs a value"))?;
        let value = match args.and_then(|args| args.text(name)) {
            Some(text) => given(text, name, range).map_err(Failure::Argument)?,
            None => or_misplaced(key, node, within(scope, default, &quoted(name), range))?,
        };
        scope.define(name, Meaning::Number(value.into()));
        let about = get("about").map(Node::text).transpose()?;
        let about = about.map_or(String::new(), |about| format!("{} ", about.text.trim()));
        let default = default.text().map_or(value.to_string(), |formula| formula.text.clone());
        keys.push((name.clone(), format!("{about}(default: {default})")));
    }
    Ok(keys)
}

/// Declares the vessels, and returns what they start with.
pub(super) fn vessels(scope: &mut Scope, file: Fields) -> Checked<Vec<u64>> {
    let mut start = Vec::new();
    for entry @ (name, node) in file.entries("vessels")? {
        let (vessel, held) = or_misplaced(name, node, vessel(scope, entry))?;
        scope.define(&name.text, Meaning::Vessel(start.len()));
        scope.vessels.push(vessel);
        start.push(held);
    }
    let total = (0..start.len()).map(Term::Slot).reduce(|sum, next| sum.then(Op::Add, next));
    let total = Quantity { term: total.unwrap_or(Term::Const(0)), unit: scope.unit };
    scope.define("total", Meaning::Number(total));
    Ok(start)
}

fn vessel(scope: &mut Scope, entry @ (name, node): &(Text, Node)) -> Checked<(VesselSpec, u64)> {
    let fields =
        declaration(scope, entry, &["capacity", "start", "marks", "receive_only", "weight"])?;
    let get = |key| fields.and_then(|fields| fields.get(key));
    let shown = quoted(&name.text);
    let capacity = if fields.is_some() { get("capacity") } else { Some(node) };
    let capacity = capacity.filter(|node| !node.is_word("unbounded"));
    let role = format!("the capacity of {shown}");
    let capacity = capacity.map(|node| scope.amount(node, &role)).transpose()?;
    let mut level = |node: &Node, what: &str| {
        if node.is_word("full") {
            return capacity
                .ok_or_else(|| node.mistake(format!("{shown} has no capacity to fill")));
        }
        match (scope.amount(node, &format!("the {what} of {shown}"))?, capacity) {
            (level, Some(most)) if level > most && scope.needed_unit.is_none_or(Unit::is_whole) => {
                let [level, most] = [level, most].map(|count| scope.unit.of(count));
                Err(node.mistake(format!(
                    "the {what} of {shown} is {level}, which is above its capacity of {most}"
                )))
            }
            (level, _) => Ok(level),
        }
    };
    let held = get("start").map_or(Ok(0), |node| level(node, "start"))?;
    let marks = get("marks").map_or(&[][..], Node::items);
    if let Some(extra) = marks.get(MAX_MARKS) {
        return Err(extra.mistake(format!("{shown} is past the limit of {MAX_MARKS} marks")));
    }
    let mut marks = marks.iter().map(|node| level(node, "mark")).collect::<Checked<Vec<_>>>()?;
    marks.sort_unstable();
    marks.dedup();
    let is_receive_only = get("receive_only").map_or(Ok(false), Node::truth)?;
    let weight = get("weight").map(|node| scope.fraction(node, "`weight`")).transpose()?;
    Ok((VesselSpec { name: name.text.clone(), capacity, marks, is_receive_only, weight }, held))
}

/// Declares the variables, and adds their slots to `start`.
pub(super) fn variables(
    scope: &mut Scope,
    file: Fields,
    start: &mut Vec<u64>,
) -> Checked<Vec<Variable>> {
    let mut variables = Vec::new();
    for entry @ (name, node) in file.entries("variables")? {
        let fields = declaration(scope, entry, &["min", "max", "start"]).and_then(|fields| {
            fields.ok_or_else(|| node.expected("a table such as `{ max = 1 }`"))
        });
        let fields = or_misplaced(name, node, fields)?;
        let min = bound(scope, fields.get("min"), "`min`", 0)?;
        let max = fields.require("max", "every variable needs a range")?;
        let max = ranged(scope, max, "`max`", min, MOST + min.min(0))?;
        let role = format!("the start of {}", quoted(&name.text));
        let value = match fields.get("start") {
            Some(node) => ranged(scope, node, &role, min, max)?,
            None => 0.clamp(min, max),
        };
        scope.define(&name.text, Meaning::Variable { slot: start.len(), min });
        start.push((value - min) as u64);
        variables.push(Variable { name: name.text.clone(), min, max });
    }
    Ok(variables)
}
