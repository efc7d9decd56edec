//! From a document and its arguments to a model, with every check on the way.

mod cells;
mod custom;
mod draw;
mod expressions;
mod failure;
mod goal;
mod moves;
mod names;
mod parameters;
mod question;
mod rows;
mod start;
mod top_level;
mod variables;
mod vessels;

pub(super) use failure::Failure;

use super::document::{Fields, Node};
use super::expr::{Quantity, Scope, Term, shared};
use super::mistake::{Checked, Mistake};
use super::model::{Action, Counter, Model};
use crate::amount::{Unit, Units};
use crate::limits::Limits;
use crate::registry::Args;
use parameters::Key;
use top_level::{RULE_KEYS, top_level};

/// What `list` and `describe` say.
pub(super) struct Help {
    pub summary: String,
    pub rules: String,
    pub listing: String,
    pub keys: Vec<(String, String)>,
    pub replaces: Option<String>,
}

/// A file's puzzle for one choice of arguments.
pub(super) struct Reading {
    pub model: Model,
    /// The keys that it accepts.
    keys: Vec<Key>,
    /// What may not mean what it seems to: in the file, and in the arguments.
    pub doubt: Option<Mistake>,
    pub note: Option<String>,
}

/// The puzzle for `args`, or for the defaults.
///
/// Amounts are counted in a unit that is only known once all are read, so a file that has
/// fractions is read twice.
pub(super) fn model(
    document: &Node,
    args: Option<&Args>,
    limits: &Limits,
) -> Result<Reading, Failure> {
    let given = args.and_then(|args| args.text("start"));
    let mut scope = Scope::under(limits);
    scope.needed_unit = Some(Unit::WHOLE);
    let mut reading = read(&mut scope, document, args)?;
    if let Some(given) = given {
        scope.needs(start::unit(given, reading.model.vessels.len()), &document.span)?;
    }
    if let Some(unit) = scope.needed_unit.filter(|unit| !unit.is_whole()) {
        scope = Scope::under(limits);
        scope.unit = unit;
        reading = read(&mut scope, document, args)?;
    }
    if let Some(given) = given {
        reading.note = start::apply(&mut reading.model, given).map_err(Failure::Argument)?;
    }
    Ok(reading)
}

fn read(scope: &mut Scope, document: &Node, args: Option<&Args>) -> Result<Reading, Failure> {
    let file = top_level(document)?;
    names::liquids(scope, file)?;
    names::definitions(scope, file)?;
    let mut keys = parameters::read(scope, file, args)?;
    let vessels::Start { named: mut start, parts } = vessels::read(scope, file)?;
    variables::read(scope, file, &mut start)?;
    if start.is_empty() {
        let place = file.get("vessels").unwrap_or(document);
        let advice = "add a `[vessels]` table with a line such as `a = { capacity = 3 }`";
        return Err(place.mistake(format!("this puzzle has no vessels: {advice}")).into());
    }
    let limit = file.get("move_limit").map(|node| scope.count(node, "`move_limit`")).transpose()?;
    let counter =
        (limit.is_some() || file.get("first_move").is_some()).then_some(Counter { limit });
    start.extend(counter.map(|_| 0));
    scope.mixture.iter_mut().for_each(|mixture| mixture.first_slot = start.len());
    start.extend(parts);
    scope.check_definitions()?;

    let mut priced = moves::built_in(scope, file)?;
    custom::add_rules(scope, file, &mut priced)?;
    let cost_unit =
        shared(priced.iter().map(|it| it.1), &file.get("cost").unwrap_or(document).span)?;
    let mut actions: Vec<Action> = priced.into_iter().map(|it| repriced(it, cost_unit)).collect();
    moves::mark_first(scope, file, &mut actions)?;
    let forbid = file.get("forbid").map(|node| question::forbid(scope, node)).transpose()?;
    let question::Asked { question, goal, values, unit } = question::read(scope, file)?;
    let starts = file.get("starts").map(|node| scope.condition(node, "`starts`")).transpose()?;
    let heuristic = file.get("heuristic").map(|node| question::heuristic(scope, node, cost_unit));
    let sketches = draw::read(scope, file)?;
    let model = Model {
        title: file.text("title")?.map(|title| scope.fill_in(title)),
        vessels: std::mem::take(&mut scope.vessels),
        unit: scope.unit,
        units: Units { cost: cost_unit, value: unit },
        variables: std::mem::take(&mut scope.variables),
        lists: std::mem::take(&mut scope.lists),
        counter,
        mixture: scope.mixture.take(),
        start,
        starts,
        actions,
        forbid: forbid.filter(|term| *term != Term::FALSE),
        goal,
        heuristic: heuristic.transpose()?,
        question,
        values,
        sketches,
    };
    file.get("starts").map_or(Ok(()), |node| question::check_starts(&model, node))?;
    keys.push(("start".to_owned(), format!("another start: {}", start::names(&model))));
    Ok(Reading { model, keys, doubt: scope.doubt.take(), note: None })
}

/// An action whose cost counts `unit`, and no longer a unit of its own.
fn repriced((action, own): moves::Priced, unit: Unit) -> Action {
    let cost = Quantity { term: action.cost, unit: own }.count_in(unit);
    Action { cost: cost.expect("the unit is shared"), ..action }
}

pub(super) fn help(document: &Node, defaults: &Reading) -> Checked<Help> {
    let file = top_level(document)?;
    let mut lines = Vec::new();
    if let Some(about) = file.text("about")? {
        let join = |paragraph: &str| paragraph.replace('\n', " ") + "\n";
        lines.extend(about.split("\n\n").map(join));
    }
    lines.extend(file.text("source")?.map(|source| format!("Source: {source}\n")));
    let listing = restated(file).join("\n");
    let summary = defaults.model.title.clone().unwrap_or_else(|| "A puzzle file".to_owned());
    let replaces = file.text("replaces")?.map(str::to_lowercase);
    Ok(Help { summary, rules: lines.join("\n"), listing, keys: defaults.keys.clone(), replaces })
}

/// The file's rules without its comments: the lines at the top, then the tables.
fn restated(file: Fields) -> Vec<String> {
    let (mut top, mut tables) = (Vec::new(), Vec::new());
    for (key, node) in RULE_KEYS.iter().filter_map(|&key| Some((key, file.get(key)?))) {
        let heading = match key {
            "parameters" => continue,
            "vessels" | "variables" | "let" => format!("[{key}]"),
            "rules" => format!("[[{key}]]"),
            _ => {
                top.push(format!("{key} = {node:#}"));
                continue;
            }
        };
        for entries in node.items().iter().filter_map(|table| table.entries().ok()) {
            tables.push(heading.clone());
            tables.extend(
                entries.iter().map(|(name, value)| format!("{} = {value:#}", name.as_key())),
            );
        }
    }
    [top, tables].concat()
}

/// A text that changes with the rules, but not with comments, layout or prose.
pub(super) fn identity(document: &Node) -> Checked<String> {
    let file = top_level(document)?;
    Ok(RULE_KEYS.iter().filter_map(|key| Some(format!("{key} = {}\n", file.get(key)?))).collect())
}
