//! Lists of moves for two jugs with a tap, in each judge's own words.

use statewalk::judge::{Fault, Output};

use crate::puzzles::jugs::{Goal, Jugs};
use crate::puzzles::naming::joined;

/// Each move's label, and the jugs that it takes water from and gives it to.
const MOVES: [(&str, Option<usize>, Option<usize>); 6] = [
    ("fill A", None, Some(0)),
    ("fill B", None, Some(1)),
    ("empty A", Some(0), None),
    ("empty B", Some(1), None),
    ("A→B", Some(0), Some(1)),
    ("B→A", Some(1), Some(0)),
];

pub struct Notation {
    /// For each jug, then each direction: fill, empty, pour.
    pub words: [&'static str; 6],
    /// Whether the judge allows a move that moves no water.
    pub allows_idling: bool,
}

impl Notation {
    pub fn lines(&self, labels: Vec<String>) -> impl Iterator<Item = String> {
        let word = |label| MOVES.iter().zip(self.words).find(|((known, ..), _)| *known == label);
        labels.into_iter().filter_map(word).map(|(_, word)| word.to_owned())
    }
}

/// Plays an output's moves one by one. As the check on the solver, it shares no code with it.
pub struct Replay<'a> {
    jugs: Jugs,
    notation: &'a Notation,
    state: [u64; 2],
    moves: u64,
    pub litres: i128,
}

impl<'a> Replay<'a> {
    pub fn new(jugs: Jugs, notation: &'a Notation) -> Self {
        Self { state: [0, 0], jugs, notation, moves: 0, litres: 0 }
    }

    /// `allowed` says what else may stand here, after the list of moves in an error.
    pub fn play_next(&mut self, output: &mut Output, allowed: &str) -> Result<(), Fault> {
        self.moves += 1;
        let (place, [a, b], words) = (self.moves, self.state, self.notation.words);
        let Some(index) = words.iter().position(|word| output.take(word)) else {
            let words = joined(words, ", ");
            return Err(
                output.unexpected(format!("move {place} in state {a},{b} ({words}{allowed})"))
            );
        };
        let (_, from, to) = MOVES[index];
        let available = from.map_or(u64::MAX, |jug| self.state[jug]);
        let litres =
            available.min(to.map_or(u64::MAX, |jug| self.jugs.capacities[jug] - self.state[jug]));
        if litres == 0 && !self.notation.allows_idling {
            return Err(Fault::WrongAnswer(format!(
                "move {place}, `{}`, is illegal in state {a},{b}: it moves no water",
                words[index]
            )));
        }
        if let Some(jug) = from {
            self.state[jug] -= litres;
        }
        if let Some(jug) = to {
            self.state[jug] += litres;
        }
        self.litres += i128::from(litres);
        Ok(())
    }

    /// `wanted` is the goal in words.
    pub fn finish(&self, wanted: &str) -> Result<(), Fault> {
        let [a, b] = self.state;
        let reason = || format!("expected {wanted}, but the moves end in state {a},{b}");
        let is_goal = match &self.jugs.goal {
            Goal::None => false,
            Goal::InAnyJug(target) => self.state.contains(target),
            Goal::InAllJugs(total) => a.checked_add(b) == Some(*total),
            Goal::InEachJug(each) => {
                each.iter().zip(self.state).all(|(want, held)| want.is_none_or(|it| it == held))
            }
        };
        is_goal.then_some(()).ok_or_else(|| Fault::WrongAnswer(reason()))
    }
}
