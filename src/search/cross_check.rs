//! Keeps a puzzle file's heuristic from changing an answer that plain search can settle.
//!
//! Plain search is the best method that needs no heuristic. It gets about a million states.

use super::choice::{PathFound, find_path};
use super::{Effort, Method, Query, Search, find_trail, overestimate, replay_trail};
use crate::limits::{Halt, Limit};
use crate::puzzle::Question;
use crate::space::Space;

/// The limit on states for plain search. It is above a million because a layer that would exceed
/// the limit is not counted at all.
const PLAIN_STATES: u64 = 1_250_000;

/// The limit on states for the first search, which uses the heuristic. That search goes first so
/// that a quick answer is in hand if time runs out. It is limited because a wrong heuristic can
/// lead away from the goal for ever.
const FIRST_STATES: u64 = 20_000;

/// Runs `job` without the heuristic. `None` if it meets a limit or a fault before it has an answer.
pub(crate) fn without_heuristic<T>(
    space: &mut dyn Space,
    query: Query,
    job: impl FnOnce(&mut dyn Space, Query) -> Result<T, Halt>,
) -> Option<Result<T, Halt>> {
    let search = &Search { method: Method::Search, ..query.search.clone() };
    let budget = &query.budget.with_at_most(PLAIN_STATES);
    let result = job(space, Query { search, budget, ..query.without_heuristic() });
    // A fault here is not reported, since a search with the heuristic may never reach the state
    // that has it.
    let has_fault = space.check().is_err();
    space.clear_fault();
    // Meeting the limit on cost also settles the question: no solution is within that limit.
    let is_settled = matches!(result, Ok(_) | Err(Halt::Limit(Limit::Cost)));
    (is_settled && !has_fault).then_some(result)
}

/// Like [`find_path`], but checks the result by plain search. If plain search finishes and
/// disagrees, its answer is returned.
pub(super) fn find_checked_path(
    space: &mut dyn Space,
    query: Query,
    asked: Question,
    effort: &mut Effort,
) -> Result<PathFound, Halt> {
    let is_forced = !matches!(query.search.method, Method::Auto | Method::Search);
    let first_states = if is_forced { u64::MAX } else { FIRST_STATES };
    let budget = &query.budget.with_at_most(first_states);
    let guided = find_path(space, Query { budget, ..query }, asked, effort);
    let is_cut_short = matches!(guided, Err(Halt::Limit(Limit::States)))
        && first_states < query.budget.max_states();
    // Report a fault from the guided search now, before `without_heuristic` clears all faults.
    space.check()?;
    if !effort.assumes_heuristic && !is_cut_short {
        return guided;
    }
    let mut plain_effort = Effort::new(Method::Bfs, None);
    let job = |space: &mut dyn Space, query: Query| plain_path(space, query, &mut plain_effort);
    let Some(plain) = without_heuristic(space, query, job) else {
        return if is_cut_short { find_path(space, query, asked, effort) } else { guided };
    };
    let cost = |found: &Result<PathFound, Halt>| Some(found.as_ref().ok()?.as_ref()?.0.cost());
    plain_effort.overestimate = plain_effort.overestimate.or(effort.overestimate.take());
    if cost(&guided).is_some() && cost(&guided) == cost(&plain) {
        (effort.assumes_heuristic, effort.overestimate) = (false, plain_effort.overestimate);
        return guided;
    }
    *effort = plain_effort;
    plain
}

/// Finds a cheapest path by plain search, and notes in `effort` a state on it where the heuristic
/// overestimates, if there is one. If the heuristic caused a dearer answer, there must be one.
fn plain_path(space: &mut dyn Space, query: Query, effort: &mut Effort) -> Result<PathFound, Halt> {
    let (Some(trail), _) = find_trail(space, query, Question::Cheapest, effort)? else {
        return Ok(None);
    };
    effort.overestimate = overestimate::along_trail(space, query, &trail, &[])?;
    Ok(Some((replay_trail(space, query, &trail)?, true)))
}
