//! One state's strongly connected component: the states that it both leads to and is led to from.
//!
//! Two breadth-first searches are far quicker than Tarjan's walk, and most puzzles have one giant
//! component, so a state from the middle of the space is likely to be in it.
//!
//! It makes `analyze squid-game 2001 3003 4009 --symmetry` four times as fast, in a third of the memory.

use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;

use crate::limits::{Budget, Halt};
use crate::search::{Bfs, Query};
use crate::space::{Direction, Goal, Id, Space};

/// The pivot's component, in a space of so many `codes`.
///
/// `None` unless the puzzle has predecessors and the pivot leads to a goal, since a codec only has
/// to cover the predecessors of such states.
pub(super) fn component(
    space: &mut dyn Space,
    query: Query,
    pivot: Id,
    codes: usize,
) -> Result<Option<FixedBitSet>, Halt> {
    if query.goal != Goal::Own || space.codes(Direction::Backward).is_none() {
        return Ok(None);
    }
    let mut leads_to_goal = false;
    let mut look_for_goal = |space: &dyn Space, ids: &[Id]| {
        leads_to_goal = leads_to_goal || space.first_goal(ids, query.goal).is_some();
    };
    let forward = Bfs::around(pivot, space, query, Direction::Forward)?;
    let after = reach(forward, space, codes, &mut look_for_goal, query.budget)?;
    if !leads_to_goal {
        return Ok(None);
    }
    let backward = Bfs::around(pivot, space, query, Direction::Backward)?;
    let before = reach(backward, space, codes, &mut |_, _| {}, query.budget)?;
    Ok(Some(&after & &before))
}

/// All states that `bfs` comes to. `visit` sees them on the way.
fn reach(
    mut bfs: Bfs,
    space: &mut dyn Space,
    codes: usize,
    visit: &mut dyn FnMut(&dyn Space, &[Id]),
    budget: &Budget,
) -> Result<FixedBitSet, Halt> {
    let mut reached = budget.bit_set(codes)?;
    loop {
        let mut mark = |ids: &[Id]| {
            ids.iter().for_each(|&id| reached.insert(id as usize));
            visit(space, ids);
            ControlFlow::<()>::Continue(())
        };
        _ = bfs.scan(&mut mark, budget)?;
        if !bfs.step(space, budget)? {
            return Ok(reached);
        }
    }
}
