//! From a puzzle's outcome to a judge's answer.

use statewalk::judge::{Fault, Output};
use statewalk::{Error, Instance, Limit, Outcome, Path, Search};

/// The outcome, if it is solved or unsolvable.
pub fn finished<S, M>(outcome: Result<Outcome<S, M>, Error>) -> Result<Outcome<S, M>, Fault> {
    match outcome? {
        Outcome::Stopped(stopped) => Err(Fault::Stopped(stopped.limit())),
        outcome => Ok(outcome),
    }
}

/// The least cost, or else the judge's word for `none`.
pub fn cost(puzzle: &Instance, search: &Search, none: &str) -> Result<String, Fault> {
    let outcome = finished(puzzle.solve(&search.clone().max_steps(0)))?;
    Ok(outcome.path().map_or(none.to_owned(), |path| path.cost().to_string()))
}

/// A search lists a path of up to this many moves, unless memory is short.
const MOST_MOVES: u128 = 10_000_000;

pub fn moves<S, M: Clone>(path: &Path<S, M>) -> Result<Vec<M>, Fault> {
    if path.is_abridged() {
        let too_long =
            Error::new(format!("the answer has {} moves, too many to list", path.length()));
        let is_cramped = path.length() <= MOST_MOVES;
        return Err(if is_cramped { Fault::Stopped(Limit::Memory) } else { too_long.into() });
    }
    Ok(path.steps().iter().map(|step| step.action().clone()).collect())
}

/// Whether the output rightly says `none`, the judge's word for "there is no solution".
/// Otherwise there is a solution, and the output goes on to give one.
pub fn says_none(none: &str, right: &str, output: &mut Output) -> Result<bool, Fault> {
    if right == none {
        output.expect(none).map(|()| true)
    } else if output.take(none) {
        let first_line = right.lines().next().unwrap_or_default();
        Err(Fault::WrongAnswer(format!(
            "expected a solution, such as {first_line}, received {none}"
        )))
    } else {
        Ok(false)
    }
}
