//! The argument `start=`: the vessels, the variables, and perhaps the moves already made.

use super::declarations::{MOST, given};
use crate::amount::{Fraction, Unit};
use crate::error::{Error, quoted};
use crate::rules::model::Model;

fn items(text: &str) -> Vec<&str> {
    let parts = text.split(',');
    parts.flat_map(|it| it.split_whitespace().chain(it.trim().is_empty().then_some(""))).collect()
}

/// The unit that its amounts need.
pub(super) fn unit(text: &str) -> Unit {
    let numbers = items(text).into_iter().filter_map(Fraction::parse);
    numbers.map(|number| number.unit).try_fold(Unit::WHOLE, Unit::shared_with).unwrap_or_default()
}

/// Sets the model's start. Returns a note if that leaves the count of moves to be assumed.
pub(super) fn apply(model: &mut Model, text: &str) -> Result<Option<String>, Error> {
    let (items, needed) = (items(text), model.named_slots());
    if !(needed..=model.start.len()).contains(&items.len()) {
        let names: Vec<&str> = (0..needed).map(|slot| model.declared(slot).0).collect();
        let (text, count, names) = (quoted(&format!("start={text}")), items.len(), names.join(","));
        return Err(Error::new(format!("{text} has {count} values, but needs {needed}: {names}")));
    }
    let mut start = Vec::new();
    for (slot, item) in items[..needed].iter().enumerate() {
        let (name, min, max) = model.declared(slot);
        // A label such as `3,3 boat=1` can be pasted as it is.
        let item = item.strip_prefix(name).and_then(|rest| rest.strip_prefix('=')).unwrap_or(item);
        let count = counted(item, &format!("{name}'s start"), [min, max], model.unit_of(slot))?;
        start.push((count - min) as u64);
    }
    if let Some(counter) = model.counter {
        let range = [0, counter.limit.map_or(MOST, i128::from)];
        let made =
            items.get(needed).map_or(Ok(0), |it| counted(it, "moves made", range, Unit::WHOLE))?;
        start.push((made as u64).min(counter.limit.unwrap_or(1)));
    }
    let is_assumed = items.len() < start.len() && start != model.start;
    model.start = start;
    Ok(is_assumed.then(|| {
        "`start=` is taken to be before the first move; one more number says how many were made"
            .to_owned()
    }))
}

fn counted(item: &str, role: &str, range: [i128; 2], unit: Unit) -> Result<i128, Error> {
    let number = given(item, role, range.map(|end| Fraction::new(end, unit)))?;
    let fault =
        || Error::new(format!("{role} {} is not a multiple of {}", quoted(item), unit.of(1u8)));
    number.count_in(unit).ok_or_else(fault)
}
