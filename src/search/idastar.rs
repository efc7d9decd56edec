//! Iterative-deepening A*. Its inner loop is in `space/depth_first.rs`.
//!
//! Alone, IDA* would circle for ever in an unsolvable space, and for ages in a space where many
//! paths lead to the same state. So an A* search, the *helper*, gets a small share of the work, and
//! ends the search if it finishes first.

use super::{BestFirst, Effort, Method, Query, Status, patterns};
use crate::limits::{Halt, Limit};
use crate::space::{Goal, Pass, Space};

/// IDA* hands back to A* once all its passes together have made more than this many times the
/// visits of the last pass.
const MOST_REPEATED: u64 = 4;

/// The helper may store one state for every this many visits of IDA*. It gets a turn after every
/// `TURN` visits.
const VISITS_PER_STORED_STATE: u64 = 256;
const TURN: u64 = 1 << 18;

/// Runs IDA*. `helper` is an A* search of the same query.
///
/// With `may_give_way`, this returns `InProgress` when the passes grow too slowly, so that the
/// caller can go on with A*.
pub(super) fn search(
    space: &mut dyn Space,
    query: Query,
    helper: &mut Option<BestFirst>,
    may_give_way: bool,
    effort: &mut Effort,
) -> Result<Status, Halt> {
    let status = deepen(space, query, helper, may_give_way, effort);
    if let (Err(_), Some(helper)) = (&status, helper) {
        effort.nearest = helper.nearest_trail();
    }
    status
}

fn deepen(
    space: &mut dyn Space,
    query: Query,
    helper: &mut Option<BestFirst>,
    may_give_way: bool,
    effort: &mut Effort,
) -> Result<Status, Halt> {
    effort.turn_to(Method::IdaStar, None);
    let budget = query.budget;
    let starts = query.start_ids(space)?;
    let estimate = if query.goal == Goal::Own { space.least_estimate(&starts) } else { 0 };
    let (mut bound, mut next_turn, mut last_visits) = (estimate.into(), TURN, 0);
    // The visits made before the pattern tables were built. They are left out of the test for slow
    // growth, since they say nothing of how the passes grow with the tables.
    let mut unguided_visits = 0;
    loop {
        effort.prove(bound);
        if query.search.max_cost.is_some_and(|most| bound > most) {
            return Err(Limit::Cost.into());
        }
        let visits = effort.states;
        let mut pass = Pass {
            goal: query.goal,
            bound,
            next_bound: u128::MAX,
            visits,
            has_skipped_deep: false,
            is_over: false,
        };
        space.begin_pass(query.starts, last_visits, budget);
        while !pass.is_over {
            let found = space.continue_pass(&mut pass, next_turn, budget);
            effort.states = pass.visits;
            if let Some(states) = found? {
                let trail: Result<Vec<_>, _> =
                    states.rev().map(|it| space.id_of(it, budget)).collect();
                return Ok(Status::Solved(trail?));
            }
            if pass.visits >= next_turn {
                next_turn += TURN;
                budget.report(pass.visits, bound as u64);
                if patterns::build_if_due(space, TURN, budget)? {
                    unguided_visits = pass.visits;
                }
                match take_turn(space, query, helper, effort)? {
                    Status::InProgress => {}
                    ended => return Ok(ended),
                }
            }
        }
        if pass.has_skipped_deep {
            return Err(Limit::Depth.into());
        }
        if pass.next_bound == u128::MAX {
            return Ok(Status::Unsolvable);
        }
        (bound, last_visits) = (pass.next_bound, pass.visits - visits);
        let is_slow =
            pass.visits > TURN / 4 && pass.visits - unguided_visits > MOST_REPEATED * last_visits;
        if may_give_way && is_slow && helper.is_some() {
            return Ok(Status::InProgress);
        }
        budget.poll()?;
    }
}

/// Lets the A* helper search for its share of the work. The helper is dropped if it runs out of
/// memory.
fn take_turn(
    space: &mut dyn Space,
    query: Query,
    helper: &mut Option<BestFirst>,
    effort: &mut Effort,
) -> Result<Status, Halt> {
    let Some(search) = helper else { return Ok(Status::InProgress) };
    let mut own_effort = effort.clone();
    match search.solve(space, query, effort.states / VISITS_PER_STORED_STATE, &mut own_effort) {
        Ok(ended @ (Status::Solved(_) | Status::Unsolvable)) => {
            *effort = own_effort;
            Ok(ended)
        }
        Err(Halt::Limit(Limit::Memory)) => {
            *helper = None;
            query.renumber_in_order(space);
            Ok(Status::InProgress)
        }
        undecided => undecided,
    }
}
