//! From a document and its arguments to a model, with every check on the way.

mod custom;
mod declarations;
mod expressions;
mod failure;
mod moves;
mod question;
mod top_level;

pub(super) use failure::Failure;

use super::document::{Fields, Node};
use super::expr::{Scope, Term};
use super::mistake::Checked;
use super::model::{Counter, Model};
use crate::registry::Args;
use declarations::Key;
use top_level::{RULE_KEYS, top_level};

/// What `list` and `describe` say.
pub(super) struct Help {
    pub summary: String,
    pub rules: String,
    pub keys: Vec<(String, String)>,
}

/// The puzzle for `args`, or for the defaults. Also returns the keys that it accepts.
pub(super) fn model(document: &Node, args: Option<&Args>) -> Result<(Model, Vec<Key>), Failure> {
    let file = top_level(document)?;
    let scope = &mut Scope::default();
    let mut keys = declarations::parameters(scope, file, args)?;
    let mut start = declarations::vessels(scope, file)?;
    let variables = declarations::variables(scope, file, &mut start)?;
    if start.is_empty() {
        let place = file.get("vessels").unwrap_or(document);
        let advice = "add a `[vessels]` table with a line such as `a = { capacity = 3 }`";
        return Err(place.mistake(format!("this puzzle has no vessels: {advice}")).into());
    }
    let limit =
        file.get("move_limit").map(|node| scope.amount(node, "`move_limit`")).transpose()?;
    let counter =
        (limit.is_some() || file.get("first_move").is_some()).then_some(Counter { limit });
    start.extend(counter.map(|_| 0));

    let mut actions = moves::built_in(scope, file)?;
    custom::add_rules(scope, file, &mut actions)?;
    moves::mark_first(scope, file, &mut actions)?;
    let forbid = file.get("forbid").map(|node| scope.condition(node, "`forbid`")).transpose()?;
    let (question, goal, values) = question::read(scope, file)?;
    let mut model = Model {
        title: file.text("title")?.map(|title| scope.fill_in(title)),
        vessels: std::mem::take(&mut scope.vessels),
        variables,
        counter,
        start,
        actions,
        forbid: forbid.filter(|term| *term != Term::FALSE),
        goal,
        question,
        values,
    };
    if let Some(given) = args.and_then(|args| args.text("start")) {
        model.start = declarations::given_start(&model, given).map_err(Failure::Argument)?;
    }
    let names: Vec<&str> = (0..model.named_slots()).map(|slot| model.declared(slot).0).collect();
    keys.push(("start".to_owned(), format!("another start: {}", names.join(","))));
    Ok((model, keys))
}

/// Checks the whole file with its parameters at their defaults.
pub(super) fn help(document: &Node) -> Result<Help, Failure> {
    let (model, keys) = model(document, None)?;
    let file = top_level(document)?;
    let mut lines = Vec::new();
    if let Some(about) = file.text("about")? {
        let join = |paragraph: &str| paragraph.replace('\n', " ") + "\n";
        lines.extend(about.split("\n\n").map(join));
    }
    lines.extend(file.text("source")?.map(|source| format!("Source: {source}\n")));
    lines.extend(restated(file));
    let summary = model.title.unwrap_or_else(|| "A puzzle file".to_owned());
    Ok(Help { summary, rules: lines.join("\n"), keys })
}

/// The file's rules without its comments: the lines at the top, then the tables.
fn restated(file: Fields) -> Vec<String> {
    let (mut top, mut tables) = (Vec::new(), Vec::new());
    for (key, node) in RULE_KEYS.iter().filter_map(|&key| Some((key, file.get(key)?))) {
        let heading = match key {
            "parameters" => continue,
            "vessels" | "variables" => format!("[{key}]"),
            "rules" => format!("[[{key}]]"),
            _ => {
                top.push(format!("{key} = {node}"));
                continue;
            }
        };
        for entries in node.items().iter().filter_map(|table| table.entries().ok()) {
            tables.push(heading.clone());
            tables.extend(entries.iter().map(|(name, value)| format!("{} = {value}", name.text)));
        }
    }
    [top, tables].concat()
}

/// A text that changes with the rules, but not with comments, layout or prose.
pub(super) fn identity(document: &Node) -> Checked<String> {
    let file = top_level(document)?;
    Ok(RULE_KEYS.iter().filter_map(|key| Some(format!("{key} = {}\n", file.get(key)?))).collect())
}
