//! Reads `[vessels]` and `unit`.

use super::cells::Cells;
use super::expressions::Given;
use super::format::Format;
use super::names::{declaration, or_misplaced};
use super::rows::Alphabet;
use super::top_level::misplaced;
use crate::amount::Unit;
use crate::error::quoted;
use crate::rules::document::{Element, Fields, Text};
use crate::rules::expr::{Quantity, Scope, Term};
use crate::rules::mistake::Checked;
use crate::rules::model::{VesselSpec, in_lowest_terms};

const KEYS: [&str; 6] = ["capacity", "start", "marks", "receive_only", "weight", "for"];
const MAX_MARKS: usize = 100;

/// The vessels' part of the start state: their amounts in `named`, and their proportions of liquids
/// in `parts`.
#[derive(Default)]
pub(super) struct Start {
    pub named: Vec<u64>,
    pub parts: Vec<u64>,
}

pub(super) fn read(scope: &mut Scope, file: Fields, format: Format) -> Checked<Start> {
    if let Some(node) = file.get("unit") {
        read_unit(scope, node)?;
    }
    let mut start = Start::default();
    for entry @ (name, node) in file.entries("vessels")? {
        // `unit = 0.5` written below `[vessels]` would be taken for a vessel. Only format 2 refuses
        // it, since format 1 has no `unit` key and allows a vessel of that name.
        if format == Format::Two && name.is("unit") && !node.is_table() {
            misplaced(name)?;
        }
        or_misplaced(name, node, declare(scope, entry, &mut start))?;
    }
    let total = Quantity { term: Term::total(scope.vessels.len()), unit: scope.unit };
    scope.define("total", total);
    Ok(start)
}

/// `unit` lets the vessels hold finer amounts than the file's own numbers need.
fn read_unit(scope: &mut Scope, node: &Element) -> Checked<()> {
    let share = scope.fraction(&node.into(), "`unit`")?;
    if share.count != 1 {
        let allowed = r#"1 divided by a whole number, such as 0.5, 0.1 or "1/3""#;
        return Err(node.mistake(format!("`unit` is {share}, but must be {allowed}")));
    }
    scope.needs(share.unit, &node.span)
}

fn declare(
    scope: &mut Scope,
    entry @ (name, node): &(Text, Element),
    start: &mut Start,
) -> Checked<()> {
    let fields = declaration(scope, entry, &KEYS)?;
    let get = |key| fields.and_then(|fields| fields.get(key));
    let capacity = if fields.is_some() { get("capacity") } else { Some(node) };
    let listed = [capacity, get("start"), get("weight"), get("receive_only")];
    let cells =
        Cells::declared(scope, name, get("for"), &listed.map(|it| (it, Alphabet::AMOUNTS)))?;
    let [a, b, c, d] = listed.map(|node| cells.spread(scope, node, Alphabet::AMOUNTS));
    let spread = [a?, b?, c?, d?];
    for item in 0..cells.len() {
        let [capacity, held, weight, receives] =
            spread.each_ref().map(|given| given[item].as_ref());
        let vessel = cells.at(item, scope, |scope| {
            let mut vessel = sized(scope, cells.name(item), capacity)?;
            fill(scope, &vessel, held, start)?;
            vessel.marks = marks(scope, &vessel, get("marks").map_or(&[], Element::items))?;
            vessel.weight = weight.map(|it| scope.fraction(it, "`weight`")).transpose()?;
            vessel.is_receive_only = receives.map_or(Ok(false), |it| truth(scope, it))?;
            Checked::Ok(vessel)
        })?;
        scope.vessels.push(vessel);
    }
    cells.define(scope)
}

fn sized(scope: &mut Scope, name: String, capacity: Option<&Given>) -> Checked<VesselSpec> {
    let capacity = capacity.filter(|given| !given.node.is_word("unbounded"));
    let role = format!("the capacity of {}", quoted(&name));
    let capacity = capacity.map(|given| scope.amount(given, &role)).transpose()?;
    Ok(VesselSpec { name, capacity, marks: Vec::new(), is_receive_only: false, weight: None })
}

fn truth(scope: &mut Scope, given: &Given) -> Checked<bool> {
    let value = given.value(scope)?;
    match scope.as_truth(value, &given.node.span, "`receive_only`")? {
        Term::Const(truth) => Ok(truth == 1),
        _ => Err(given.node.mistake("`receive_only` can't depend on the state")),
    }
}

/// Reads an amount that must fit in `vessel`. Error messages call it `what`, such as "start".
fn level(scope: &mut Scope, vessel: &VesselSpec, given: &Given, what: &str) -> Checked<u64> {
    let (node, name) = (given.node, quoted(&vessel.name));
    if node.is_word("full") {
        return vessel
            .capacity
            .ok_or_else(|| node.mistake(format!("{name} has no capacity to fill")));
    }
    let level = scope.within(|scope| {
        if let Some(most) = vessel.capacity {
            scope.bind("full", Quantity { term: Term::Const(most.into()), unit: scope.unit });
        }
        scope.amount(given, &format!("the {what} of {name}"))
    })?;
    fitting(scope, vessel, level.into(), node, what)
}

fn fitting(
    scope: &Scope,
    vessel: &VesselSpec,
    level: u128,
    node: &Element,
    what: &str,
) -> Checked<u64> {
    let most = vessel.capacity.unwrap_or(u64::MAX);
    if level > most.into() && scope.needed_unit.is_none_or(Unit::is_whole) {
        let (name, level, most) = (quoted(&vessel.name), scope.unit.of(level), scope.unit.of(most));
        let fault =
            format!("the {what} of {name} is {level}, which is above its capacity of {most}");
        return Err(node.mistake(fault));
    }
    Ok(level.try_into().unwrap_or(most))
}

/// Adds what `vessel` holds at first to the `start`.
fn fill(
    scope: &mut Scope,
    vessel: &VesselSpec,
    held: Option<&Given>,
    start: &mut Start,
) -> Checked<()> {
    let mut litres = vec![0; scope.mixture.as_ref().map_or(0, |mixture| mixture.liquids.len())];
    let amount = match held {
        None => 0,
        Some(Given { node, .. }) if node.is_table() => {
            for (liquid, amount) in node.entries()? {
                litres[scope.liquid(liquid)?] =
                    level(scope, vessel, &amount.into(), "start")?.into();
            }
            fitting(scope, vessel, litres.iter().sum(), node, "start")?
        }
        Some(given) => match (level(scope, vessel, given, "start")?, &scope.mixture) {
            (amount @ 1.., Some(mixture)) => {
                let (liquid, amount) = (&mixture.liquids[0], scope.unit.of(amount));
                let fault = format!("say which liquid this is, as in `{{ {liquid} = {amount} }}`");
                return Err(given.node.mistake(fault));
            }
            (amount, _) => amount,
        },
    };
    start.named.push(amount);
    in_lowest_terms(&mut litres);
    start.parts.extend(litres.into_iter().map(|part| part as u64));
    Ok(())
}

fn marks(scope: &mut Scope, vessel: &VesselSpec, marks: &[Element]) -> Checked<Vec<u64>> {
    if let Some(extra) = marks.get(MAX_MARKS) {
        let name = quoted(&vessel.name);
        return Err(extra.mistake(format!("{name} is past the limit of {MAX_MARKS} marks")));
    }
    let marks = marks.iter().map(|node| level(scope, vessel, &node.into(), "mark"));
    let mut marks = marks.collect::<Checked<Vec<_>>>()?;
    marks.sort_unstable();
    marks.dedup();
    Ok(marks)
}
