//! How far each state of a page is from a goal, and whether that is certain.

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use crate::amount::Unit;
use crate::analysis::ways_to_goals;
use crate::graph::{LookGraph, ways_to_goal};
use crate::limits::{Budget, Halt, Limit};
use crate::search::{Query, Reach, Search, explore};
use crate::space::{Held, Space};

/// The whole space behind a cut graph is gone through if it has no more states and moves than this.
const MOST_STATES: u64 = 400_000;
const MOST_MOVES: u64 = 4_000_000;

#[derive(Clone, Copy)]
pub(super) struct Distance {
    /// The cost and the moves of the cheapest way that is known.
    pub way: Option<(u128, u64)>,
    /// Whether there is no cheaper one, or none at all.
    pub is_exact: bool,
}

/// Along the graph's own moves. In a part of a space, most are only bounds.
pub(super) fn within(graph: &LookGraph, unit: Unit, is_whole: bool) -> Result<Vec<Distance>, Halt> {
    let (nodes, budget) = (graph.graph(), &Budget::unlimited());
    let ways = ways_to_goal(nodes, unit, budget)?;
    let distance = |way: Option<(u128, u64)>| Distance {
        way,
        is_exact: is_whole || way.is_some_and(|(cost, _)| cost == 0),
    };
    let mut found: Vec<Distance> =
        (0..nodes.node_count() as u64).map(|id| distance(ways.way_to(id))).collect();
    // Each part of a cheapest solution is cheapest too.
    let start = graph.solution().filter(|_| graph.is_cheapest && !is_whole).map(|(start, _)| start);
    let mut proved: Vec<NodeIndex> = Vec::from_iter(start);
    while let Some(state) = proved.pop() {
        found[state.index()].is_exact = true;
        let own = found[state.index()].way.map(|(cost, _)| cost);
        for edge in nodes.edges(state) {
            let next = &mut found[edge.target().index()];
            if next.way.map(|(rest, _)| unit.add(rest, edge.weight().cost())) == own {
                proved.extend(
                    (!std::mem::replace(&mut next.is_exact, true)).then_some(edge.target()),
                );
            }
        }
    }
    Ok(found)
}

/// In the whole space, unless that is too large. `space` must still hold the graph's states.
pub(super) fn beyond(
    space: &mut dyn Space,
    search: &Search,
    graph: &LookGraph,
) -> Option<Vec<Distance>> {
    let nodes = graph.graph();
    let left_out: u64 = nodes.node_weights().map(|state| state.moves_left_out()).sum();
    let degree = (nodes.edge_count() as u64 + left_out) / nodes.node_count().max(1) as u64;
    let mut search = Search { limits: search.limits.clone(), ..Search::new() }.symmetry(true);
    search.limits.states = Some(MOST_STATES.min(MOST_MOVES / degree.max(1)));
    search.limits.depth = None;
    let found = space.scoped(|space| {
        let states: Vec<Held> = (0..nodes.node_count() as u64).map(|id| space.hold(id)).collect();
        // Counting is much quicker than keeping, so it goes first.
        explore(space, &search).ok().filter(|whole| whole.stopped_by().is_none())?;
        let from_all = |space: &mut dyn Space, query: Query| {
            Ok(exactly(space, Query { starts: &states, goal: graph.goal, ..query }).ok())
        };
        search.run(space, from_all).ok()?
    });
    space.clear_fault();
    found
}

fn exactly(space: &mut dyn Space, query: Query) -> Result<Vec<Distance>, Halt> {
    let reach = Reach::new(space, query, u64::MAX)?;
    reach.limit.map_or(Ok::<(), Limit>(()), Err)?;
    let ways = ways_to_goals(space, query, &reach)?;
    let ids = query.start_ids(space)?.into_iter();
    Ok(ids.map(|id| Distance { way: ways.way_to(id), is_exact: true }).collect())
}
