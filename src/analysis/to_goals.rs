//! Each state's distance to a goal, for a puzzle that need not give its predecessors.

use std::ops::ControlFlow;

use crate::limits::{Budget, Halt, Limit};
use crate::search::{BestFirst, Digraph, Forward, Query, Reach};
use crate::space::{Id, Space, Transition};

const NONE: u32 = u32::MAX;

struct Link {
    before: u32,
    cost: u64,
    /// The next link into the same state.
    next: u32,
}

/// For each state, a linked list of the moves into it.
struct ReversedGraph {
    first: Vec<u32>,
    links: Vec<Link>,
}

impl Digraph for ReversedGraph {
    fn expand(
        &mut self,
        ids: &[Id],
        moves: &mut Vec<Transition>,
        budget: &Budget,
    ) -> Result<usize, Halt> {
        moves.clear();
        let (parent, mut link) = (ids[0], self.first[ids[0] as usize]);
        while let Some(&Link { before, cost, next }) = self.links.get(link as usize) {
            budget.push(moves, Transition { parent, child: before.into(), cost })?;
            link = next;
        }
        Ok(1)
    }
}

/// The cheapest ways from the goals back to the states of `reach`, without leaving it.
pub(crate) fn ways_to_goals(
    space: &mut dyn Space,
    query: Query,
    reach: &Reach,
) -> Result<BestFirst, Halt> {
    let budget = query.budget;
    let mut graph =
        ReversedGraph { first: budget.filled(reach.len as usize, NONE)?, links: Vec::new() };
    let mut goals = Vec::new();
    for ids in reach.chunks() {
        budget.reserve(&mut goals, ids.len())?;
        space.each_goal(&ids, query.goal, &mut |goal| {
            goals.push(goal);
            ControlFlow::Continue(())
        });
        let mut link = |moves: &[Transition]| {
            for &Transition { parent, child, cost } in
                moves.iter().filter(|it| it.child < reach.len)
            {
                let index = u32::try_from(graph.links.len()).ok().filter(|&index| index != NONE);
                let next = std::mem::replace(
                    &mut graph.first[child as usize],
                    index.ok_or(Limit::Memory)?,
                );
                budget.push(&mut graph.links, Link { before: parent as u32, cost, next })?;
            }
            Ok(())
        };
        Forward::known(space, query.goal).each_move(&ids, &mut link, budget)?;
    }
    BestFirst::to_all(&mut graph, &goals, space.units().cost, budget)
}
