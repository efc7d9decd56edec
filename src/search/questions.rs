//! The questions about the [values](crate::Puzzle::values) of states.

use std::ops::ControlFlow;

use super::{Bfs, Effort, Method, Query, Values};
use crate::error::Error;
use crate::limits::Halt;
use crate::puzzle::Question;
use crate::space::{Direction, Goal, Id, Space};

/// The values of all reachable goals, or `None` if no goal is reachable.
pub(super) fn values_of_goals(
    space: &mut dyn Space,
    query: Query,
    effort: &mut Effort,
) -> Result<Option<Values>, Halt> {
    let mut values: Option<Values> = None;
    visit_all(space, query, effort, &mut |space, ids| {
        space.each_goal(ids, query.goal, &mut |goal| {
            let values = values.get_or_insert_default();
            space.values(goal, &mut |value| values.insert(value));
            ControlFlow::Continue(())
        });
        ControlFlow::Continue(())
    })?;
    Ok(values)
}

/// Fails if the puzzle asks for a list of values. `command` measures distances to a goal, and such
/// a question has no goal to head for.
pub(crate) fn needs_distances(space: &dyn Space, command: &str) -> Result<(), Error> {
    if space.question() != Question::Values {
        return Ok(());
    }
    Err(Error::unsupported(format!(
        "this puzzle asks for a list of values, not for a way to a goal, so it has no distances \
         for `{command}`; `solve` gives the list"
    )))
}

/// The goal to search for. If the puzzle asks for the nearest value, this finds that value, and the
/// goals are the states that have it. Otherwise they are the puzzle's own goals.
pub(crate) fn goal_of(space: &mut dyn Space, query: Query) -> Result<Goal, Halt> {
    let value = nearest(space, query, &mut Effort::new(Method::Bfs, None))?;
    Ok(value.map_or(Goal::Own, Goal::Value))
}

/// The value of a reachable state that is nearest to the target, if the puzzle asks for that.
pub(super) fn nearest(
    space: &mut dyn Space,
    query: Query,
    effort: &mut Effort,
) -> Result<Option<i128>, Halt> {
    let (target, ceiling) = match space.question() {
        Question::Nearest(target) => (target, i128::MAX),
        Question::NearestBelow(target) => (target, target),
        _ => return Ok(None),
    };
    let mut best: Option<i128> = None;
    let rank = |value: i128| (value.abs_diff(target), value);
    visit_all(space, query, effort, &mut |space, ids| {
        for &id in ids {
            space.values(id, &mut |value| {
                if value <= ceiling && best.is_none_or(|best| rank(value) < rank(best)) {
                    best = Some(value);
                }
            });
        }
        if best == Some(target) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(best)
}

type Visit<'a> = dyn FnMut(&dyn Space, &[Id]) -> ControlFlow<()> + 'a;

/// Visits every reachable state, a batch at a time, until `visit` breaks.
fn visit_all(
    space: &mut dyn Space,
    query: Query,
    effort: &mut Effort,
    visit: &mut Visit,
) -> Result<(), Halt> {
    effort.turn_to(Method::Bfs, None);
    query.renumber(space);
    let mut bfs = Bfs::begin(space, query, Direction::Forward, false)?;
    loop {
        bfs.report(effort);
        let found = bfs.scan(&mut |ids| visit(space, ids), query.budget)?;
        if found.is_break() || !bfs.step(space, query.budget)? {
            return Ok(());
        }
    }
}
