//! Random levels with the colours, and the shape, of a given one.

use statewalk::Dice;

use super::level::Level;
use crate::puzzles::naming::joined;

/// The arguments of `level` once it is sorted, and then has had so many pairs of units swapped.
pub fn arguments(level: &Level, swaps: u64, dice: &mut Dice) -> Vec<String> {
    let mut units = level.tubes.concat();
    units.sort_unstable();
    let last = units.len() as u64 - 1;
    for _ in 0..swaps {
        let [a, b] = [(); 2].map(|()| dice.roll(0..=last) as usize);
        units.swap(a, b);
    }
    let mut rest = &units[..];
    let tubes = level.tubes.iter().filter_map(|tube| rest.split_off(..tube.len()));
    let label = level.label(tubes.map(|tube| tube.iter().map(|&unit| &level.colours[unit])));

    // Only letters and the digits from 1 are sure not to be taken for padding or for a file.
    let is_plain =
        |name: &String| name.len() == 1 && name != "0" && name.chars().all(char::is_alphanumeric);
    let is_plain = level.colours.iter().all(is_plain);
    let mut words: Vec<String> = if is_plain {
        label.split(' ').map(str::to_owned).collect()
    } else {
        vec![format!("start={label}")]
    };
    match level.heights[0] {
        _ if level.is_uneven() => words.push(format!("heights={}", joined(&level.heights, ","))),
        4 => {}
        height => words.push(format!("height={height}")),
    }
    words.extend(level.is_top_first.then(|| "order=top-first".to_owned()));
    words
}
