//! Levels as games store them in JSON: a list of tubes, an object around one, or a pack of those.

use serde_json::{Map, Value};
use statewalk::Error;

use super::padding::{self, is_blank};
use super::tubes::{NOUNS, Reading, Written, in_word, names_a_tube};
use crate::puzzles::naming::shown;

const HEIGHT: [&str; 5] = ["height", "capacity", "depth", "maxheight", "maxcapacity"];

type Object = Map<String, Value>;

/// A key and a value that may say something about a level, such as its height.
type Setting<'a> = (&'a String, &'a Value);

/// Says whether the colours of a reading make a level.
type AddsUp<'a> = &'a dyn Fn(Reading) -> bool;

/// The levels in `text`, in order. There is at least one.
pub fn levels(text: &str, adds_up: AddsUp) -> Result<Vec<Reading>, Error> {
    let refuse = |cause: &dyn std::fmt::Display| {
        let examples = r#"[["r", "b"], ["b", "r"], []] or {"tubes": [...]}"#;
        Error::new(format!("the file is not a level in JSON, such as {examples}: {cause}"))
    };
    // A file may have a value on each line.
    let values = serde_json::Deserializer::from_str(text).into_iter();
    let values: Vec<Value> = values.collect::<Result<_, _>>().map_err(|error| refuse(&error))?;
    let whole = <[Value; 1]>::try_from(values).map_or_else(Value::Array, |[only]| only);
    let levels = match &whole {
        Value::Array(items) if is_pack_of_words(items, &[], adds_up) => {
            search(&whole, &[], adds_up)?
        }
        // Lists three deep are a pack, unless the innermost are colours, as in [255, 0, 0].
        Value::Array(items) if is_list_of_tubes(items) || is_level(items, adds_up) => {
            vec![level(items, &[])?]
        }
        _ => search(&whole, &[], adds_up)?,
    };
    if levels.is_empty() { Err(refuse(&"it has no list of tubes")) } else { Ok(levels) }
}

fn is_level(items: &[Value], adds_up: AddsUp) -> bool {
    items.iter().all(Value::is_array) && level(items, &[]).is_ok_and(adds_up)
}

/// Whether each of `items` is a level such as `["rbrb", "brbr", ""]`, and not a tube of names.
fn is_pack_of_words(items: &[Value], around: &[Setting], adds_up: AddsUp) -> bool {
    let is_level = |item: &Value| {
        item.as_array().is_some_and(|words| {
            words.iter().all(Value::is_string)
                && words.iter().any(|word| *word != words[0])
                && level(words, around).is_ok_and(adds_up)
        })
    };
    items.iter().all(Value::is_array)
        && 2 * items.iter().filter(|item| is_level(item)).count() > items.len()
        && !level(items, around).is_ok_and(adds_up)
}

/// The levels within `value`. The settings `around` it begin with the innermost.
fn search(value: &Value, around: &[Setting], adds_up: AddsUp) -> Result<Vec<Reading>, Error> {
    let mut levels = Vec::new();
    match value {
        // A list of words alone is more likely the names of the colours.
        Value::Array(items) if items.iter().all(Value::is_string) => {}
        Value::Array(items) if is_pack_of_words(items, around, adds_up) => {
            for words in items.iter().filter_map(Value::as_array) {
                levels.push(level(words, around)?);
            }
        }
        Value::Array(items) if is_list_of_tubes(items) => levels.push(level(items, around)?),
        Value::Array(items) => {
            for (item, number) in items.iter().zip(1..) {
                let found = search(item, around, adds_up)?;
                // Skipping one would give the later levels the wrong numbers.
                if found.is_empty() && has_key_for_tubes(value) {
                    return Err(Error::new(format!(
                        "level {number} of the file has no list of tubes"
                    )));
                }
                levels.extend(found);
            }
        }
        Value::Object(object) => {
            let around = Vec::from_iter(settings_in(object).chain(around.iter().copied()));
            match listed_tubes(object) {
                Some(items) => levels.push(level(items, &around)?),
                None => levels = search_members(object, &around, adds_up)?,
            }
        }
        _ => {}
    }
    Ok(levels)
}

/// Leaves out the members that may hold levels, so that no level of a pack looks at all the others.
fn settings_in(object: &Object) -> impl Iterator<Item = Setting<'_>> {
    object.iter().filter(|(_, value)| match value {
        Value::Object(_) => false,
        Value::Array(items) => items.iter().all(Value::is_number),
        _ => true,
    })
}

fn has_key_for_tubes(list: &Value) -> bool {
    let mut objects = list.as_array().into_iter().flatten().filter_map(Value::as_object);
    objects.any(|object| listed_tubes(object).is_some())
}

/// An object's keys have no order, so several that hold levels must be numbered.
fn search_members(
    object: &Object,
    around: &[Setting],
    adds_up: AddsUp,
) -> Result<Vec<Reading>, Error> {
    let mut members = Vec::new();
    for (key, member) in object {
        let number = key.trim_matches(|c: char| !c.is_ascii_digit()).parse::<u64>().ok();
        let found = search(member, around, adds_up)?;
        members.extend((!found.is_empty()).then_some((number, key, found)));
    }
    members.sort_by_key(|&(number, ..)| number);
    if let [(None, first, _), (_, second, _), ..] = members[..] {
        return Err(Error::new(format!(
            "both {} and {} may hold the level: call its list `tubes`, or put the levels in one list",
            shown(first),
            shown(second)
        )));
    }
    Ok(members.into_iter().flat_map(|(.., levels)| levels).collect())
}

fn listed_tubes(object: &Object) -> Option<&[Value]> {
    let is_plural = |key: String| NOUNS.iter().any(|[plural, _]| key == *plural);
    let mut named = object.iter().filter(|(key, _)| is_plural(plain(key)));
    named.find_map(|(_, value)| value.as_array()).map(Vec::as_slice)
}

fn is_list_of_tubes(items: &[Value]) -> bool {
    let is_unit = |unit: &Value| {
        !unit.is_array() && unit.as_object().is_none_or(|it| listed_tubes(it).is_none())
    };
    let is_tube = |item: &Value| {
        item.is_string() || units_in(item).is_some_and(|units| units.iter().all(is_unit))
    };
    items.iter().all(is_tube)
}

/// A tube is a list of units, or an object with one such list.
fn units_in(tube: &Value) -> Option<&Vec<Value>> {
    let Value::Object(object) = tube else { return tube.as_array() };
    let lists: Vec<_> = object.values().filter_map(Value::as_array).collect();
    if let ([units], None) = (&lists[..], listed_tubes(object)) { Some(units) } else { None }
}

fn level(items: &[Value], around: &[Setting]) -> Result<Reading, Error> {
    let tubes = items.iter().zip(1..).map(|(item, number)| tube(item, format!("tube {number}")));
    let mut tubes: Vec<Written> = tubes.collect::<Result<_, _>>()?;
    if items.iter().all(Value::is_string) {
        padding::clear_words(&mut tubes);
    }
    let own_height =
        |item: &Value| setting(&Vec::from_iter(item.as_object()?), &HEIGHT, Value::as_u64);
    let list = |value: &Value| value.as_array()?.iter().map(Value::as_u64).collect();
    let heights = setting(around, &["heights", "capacities", "height", "capacity"], list);
    let spare = unlisted_tubes(&tubes, around);
    let is_from_top = |order: &Value| Some(plain(order.as_str()?).starts_with("top"));
    Ok(Reading {
        height: setting(around, &HEIGHT, Value::as_u64),
        heights: heights.or(items.iter().map(own_height).collect()),
        spare: spare.clone().unwrap_or(0),
        spare_doubt: spare.err(),
        is_top_first: setting(around, &["order"], is_from_top).or(setting(
            around,
            &["topfirst"],
            Value::as_bool,
        )),
        ..tubes.into()
    })
}

/// How many empty tubes the level has besides `tubes`, or why its keys leave that unclear.
fn unlisted_tubes(tubes: &[Written], around: &[Setting]) -> Result<u64, String> {
    let is_empty = |tube: &&Written| tube.units.iter().all(|unit| is_blank(unit));
    let listed = tubes.iter().filter(is_empty).count() as u64;
    let count = |names| setting(around, names, Value::as_u64).filter(|&count| count > 0);
    let unlisted = match (count(&["empty", "empties"]), count(&["spare", "extra"])) {
        (None, None) => 0,
        (Some(empty), None) if empty == listed => 0,
        (Some(said), None) | (None, Some(said)) if listed == 0 => said,
        (_, Some(spare)) => {
            return Err(format!("the level's {spare} spare tube(s) may be among its empty ones"));
        }
        (Some(empty), None) => {
            return Err(format!(
                "the level says that it has {empty} empty tube(s), but lists {listed}"
            ));
        }
    };
    let known = (tubes.len() as u64).saturating_add(unlisted);
    let is_total = |key: &str| names_a_tube(&plain(key)) && is_named(key, &["", "total"]);
    match around.iter().filter(|(key, _)| is_total(key)).find_map(|(_, value)| value.as_u64()) {
        Some(total) if total > known => {
            Err(format!("the level says that it has {total} tubes, but gives {known}"))
        }
        _ => Ok(unlisted),
    }
}

fn tube(item: &Value, place: String) -> Result<Written, Error> {
    let name = |unit: &Value| match unit {
        Value::String(name) => name.trim().to_owned(),
        Value::Null => String::new(),
        other => other.to_string(),
    };
    match (item, units_in(item)) {
        (Value::String(word), _) => Ok(Written { place, ..in_word(word, false) }),
        (_, Some(units)) => Ok(Written { place, units: units.iter().map(name).collect() }),
        _ => Err(Error::new(format!(
            "{place} is {}, not a list of colours",
            shown(&item.to_string())
        ))),
    }
}

/// The innermost value whose key is one of `names`.
fn setting<T>(around: &[Setting], names: &[&str], read: impl Fn(&Value) -> Option<T>) -> Option<T> {
    around.iter().filter(|(key, _)| is_named(key, names)).find_map(|(_, value)| read(value))
}

/// Whether `key` is one of `names`, which may stand with other words as in `numEmptyTubes`.
fn is_named(key: &str, names: &[&str]) -> bool {
    let fillers = NOUNS.into_iter().flatten().chain(["numberof", "num", "count"]);
    names.contains(&fillers.fold(plain(key), |key, word| key.replace(word, "")).as_str())
}

/// The letters and digits of a key, in lower case.
fn plain(key: &str) -> String {
    key.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
