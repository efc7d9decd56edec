//! One state's strongly connected component: the states that it both leads to and is led to from.
//!
//! Two breadth-first searches are far quicker than Tarjan's walk, and most puzzles have one giant
//! component, so a state from the middle of the space is likely to be in it.

use std::ops::ControlFlow;

use crate::limits::Halt;
use crate::search::{Bfs, Query};
use crate::space::{Capability, Direction, Id, Space};

/// A bit for each of the `codes` that is in the pivot's component.
///
/// `None` unless the puzzle has predecessors and the pivot leads to a goal, since a codec only has
/// to cover the predecessors of such states.
pub(super) fn component(
    space: &mut dyn Space,
    query: Query,
    pivot: Id,
    codes: usize,
) -> Result<Option<Vec<u64>>, Halt> {
    if !query.is_guided_by(space, Capability::Backward)
        || space.codes(Direction::Backward).is_none()
    {
        return Ok(None);
    }
    let mut after = reach(space, query, pivot, Direction::Forward, codes)?;
    let leads_to_goal = after.iter().enumerate().any(|(index, &word)| {
        let bits = (0..64).filter(|bit| word >> bit & 1 == 1);
        let ids: Vec<Id> = bits.map(|bit| 64 * index as Id + bit).collect();
        space.first_goal(&ids, query.goal).is_some()
    });
    if !leads_to_goal {
        return Ok(None);
    }
    let before = reach(space, query, pivot, Direction::Backward, codes)?;
    after.iter_mut().zip(before).for_each(|(after, before)| *after &= before);
    Ok(Some(after))
}

fn reach(
    space: &mut dyn Space,
    query: Query,
    pivot: Id,
    direction: Direction,
    codes: usize,
) -> Result<Vec<u64>, Halt> {
    let mut bits: Vec<u64> = query.budget.filled(codes.div_ceil(64), 0)?;
    let mut mark = |ids: &[Id]| {
        ids.iter().for_each(|&id| bits[id as usize / 64] |= 1 << (id % 64));
        ControlFlow::<()>::Continue(())
    };
    let mut bfs = Bfs::around(pivot, space, query, direction)?;
    loop {
        _ = bfs.scan(&mut mark, query.budget)?;
        if !bfs.step(space, query.budget)? {
            return Ok(bits);
        }
    }
}
