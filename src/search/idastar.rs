//! Iterative-deepening A*. Its inner loop is in `space/depth_first.rs`.
//!
//! Alone it would circle for ever in an unsolvable space, and for ages in one where many paths
//! meet. So an A* search gets a small share of the work, and ends the search if it finishes first.

use super::replay::replay_trail;
use super::{BestFirst, Digraph, Effort, Forward, HeldPath, Method, Query};
use crate::limits::{Halt, Limit};
use crate::space::{Pass, Space};

/// A* gets one state for this many of the depth-first walk, in turns of this many.
const VISITS_PER_STORED_STATE: u64 = 256;
const TURN: u64 = 1 << 18;

/// `helper` is an A* search of the same query.
pub(super) fn search(
    space: &mut dyn Space,
    query: Query,
    helper: BestFirst,
    effort: &mut Effort,
) -> Result<Option<HeldPath>, Halt> {
    *effort = Effort::new(Method::IdaStar, None);
    let budget = query.budget;
    let starts = query.start_ids(space)?;
    let graph = Forward::new(space, query.goal);
    let mut bound = starts.iter().map(|&start| graph.estimate(start)).min().unwrap_or(0).into();
    let (mut helper, mut next_turn, mut last_visits) = (Some(helper), TURN, 0);
    loop {
        effort.lower_bound = bound;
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
                return replay_trail(space, query, &trail?).map(Some);
            }
            if pass.visits >= next_turn {
                next_turn += TURN;
                budget.report(pass.visits, bound as u64);
                if let Some(verdict) = take_turn(space, query, &mut helper, effort)? {
                    return Ok(verdict);
                }
            }
        }
        if pass.has_skipped_deep {
            return Err(Limit::Depth.into());
        }
        if pass.next_bound == u128::MAX {
            return Ok(None);
        }
        (bound, last_visits) = (pass.next_bound, pass.visits - visits);
        budget.poll()?;
    }
}

/// The helper's verdict, if it has come to one. A helper that runs out of room is let go.
fn take_turn(
    space: &mut dyn Space,
    query: Query,
    helper: &mut Option<BestFirst>,
    effort: &mut Effort,
) -> Result<Option<Option<HeldPath>>, Halt> {
    let Some(search) = helper else { return Ok(None) };
    let mut own_effort = effort.clone();
    match search.solve(space, query, effort.states / VISITS_PER_STORED_STATE, &mut own_effort) {
        Ok(Some(verdict)) => {
            *effort = own_effort;
            Ok(Some(verdict))
        }
        Err(Halt::Limit(Limit::Memory)) => {
            *helper = None;
            query.renumber_in_order(space);
            Ok(None)
        }
        undecided => undecided,
    }
}
