//! The symbols that stand for no liquid.

use statewalk::Error;

use super::tubes::Written;

/// These are padding, unless the level has one between other units, as `air` may be among elements.
const PADDING: [&str; 7] = [".", "·", "none", "air", "null", "nil", "blank"];

/// Games use these both for a colour and for no liquid.
const DOUBTFUL: [&str; 2] = ["0", "-1"];

const HIDDEN: [&str; 6] = ["?", "？", "❓", "❔", "hidden", "unknown"];

/// Whether it is one of the marks that always stand for no liquid.
pub fn is_blank(unit: &str) -> bool {
    matches!(unit, "_" | "-" | "") || unit.eq_ignore_ascii_case("empty")
}

/// Empties each tube that was read as a character a unit, but is a word such as `Empty`.
pub fn clear_words(tubes: &mut [Written]) {
    let is_word = |tube: &Written| {
        let word = tube.units.concat().to_lowercase();
        is_blank(&word) || word == "[]" || word.len() > 2 && PADDING.contains(&word.as_str())
    };
    let (words, others): (Vec<_>, Vec<_>) = tubes.iter_mut().partition(|tube| is_word(tube));
    // `none` is a tube of a level whose colours are n, o and e.
    let is_colour = |unit: &String| others.iter().any(|tube| tube.units.contains(unit));
    for tube in words.into_iter().filter(|tube| !tube.units.iter().all(is_colour)) {
        tube.units.clear();
    }
}

/// Takes the padding off the open ends of `tubes`. `blank` is the symbol that the user named.
pub fn remove(tubes: &mut [Written], blank: Option<&str>) -> Result<(), Error> {
    let is_at_an_end = |mark: &&str| ends_of(mark, tubes).is_some_and(|ends| ends.contains(&true));
    let marks: Vec<&str> = match blank {
        Some(mark) => vec![mark],
        None => PADDING.into_iter().filter(is_at_an_end).collect(),
    };
    // `blank=e` leaves `E` a colour, if the level has both.
    let is_in_level = |mark: &str| tubes.iter().flat_map(|tube| &tube.units).any(|it| it == mark);
    let heeds_case = blank.is_some_and(|mark| mark.len() == 1 && is_in_level(mark));
    let is_padding = |unit: &String| {
        let is_mark = |mark: &&str| unit == mark || !heeds_case && unit.eq_ignore_ascii_case(mark);
        is_blank(unit) || marks.iter().any(is_mark)
    };
    let is_hidden =
        |unit: &String| HIDDEN.contains(&unit.to_lowercase().as_str()) || unit.starts_with("??");
    for Written { place, units } in tubes {
        while units.pop_if(|unit| is_padding(unit)).is_some() {}
        let fault = if units.iter().any(is_padding) {
            "a gap under a colour; is its `order=` right?"
        } else if units.iter().any(is_hidden) {
            "a hidden unit, and a level can't be solved until all its colours are known"
        } else {
            continue;
        };
        return Err(Error::new(format!("{place} has {fault}")));
    }
    Ok(())
}

/// Refuses a symbol such as `0` that lies only where padding would.
///
/// Unless `is_order_known`, the tubes may be upside down, and so have padding at their bottoms.
pub fn check_doubtful(tubes: &[Written], is_order_known: bool) -> Result<(), Error> {
    for mark in DOUBTFUL {
        let (end, keys) = match ends_of(mark, tubes) {
            Some([true, _]) => ("tops", format!("`blank={mark}`")),
            Some([_, true]) if !is_order_known => {
                ("bottoms", format!("`blank={mark}` and `order=top-first`"))
            }
            _ => continue,
        };
        return Err(Error::new(format!(
            "`{mark}` lies only at the {end} of tubes, so it may be a colour or no liquid: add \
             {keys} if it is no liquid, or `blank=_` if it is a colour"
        )));
    }
    Ok(())
}

/// Whether `mark` lies only at the tops of tubes, and only at their bottoms. `None` if none has it.
fn ends_of(mark: &str, tubes: &[Written]) -> Option<[bool; 2]> {
    let (mut ends, mut is_found) = ([true; 2], false);
    for tube in tubes {
        let units = tube.units.iter().filter(|unit| !is_blank(unit));
        let is_mark: Vec<bool> = units.map(|unit| unit.eq_ignore_ascii_case(mark)).collect();
        is_found |= is_mark.contains(&true);
        ends = [ends[0] && is_mark.is_sorted(), ends[1] && is_mark.iter().rev().is_sorted()];
    }
    is_found.then_some(ends)
}
