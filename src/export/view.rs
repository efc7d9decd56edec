//! Which part of a space a graph shows.

use super::Format;
use crate::error::Error;
use crate::graph::{Extent, StateGraph, graph_of_looks};
use crate::limits::Limit;
use crate::puzzle::Look;
use crate::search::Search;
use crate::space::Space;

/// A picture of a space that is past the cap has at most this many states: with a solution, and
/// without one.
const SOLUTION_SKETCH: u64 = 400;
const OPENING_SKETCH: u64 = 80;

/// The states that a search gets to find a solution that nobody asked for.
const SKETCH_SEARCH: u64 = 5_000_000;

pub(super) struct View {
    pub graph: StateGraph<Look, String>,
    /// How far from the solution it reaches, if that is what bounds it.
    pub around: Option<u64>,
    /// The default cap, if the space is larger.
    pub passed_cap: Option<u64>,
}

impl View {
    pub fn choose(
        space: &mut dyn Space,
        search: &Search,
        format: Format,
        around: Option<u64>,
        has_solution: bool,
    ) -> Result<Self, Error> {
        let (search, limits) = (&search.started(), &search.limits);
        let cap = limits.states.unwrap_or(format.cap());
        if let Some(moves) = around {
            let extent = Extent::AroundSolution { moves, max_states: cap };
            let graph = graph_of_looks(space, search, extent)?;
            return Ok(Self { graph, around, passed_cap: None });
        }
        let graph = graph_of_looks(space, &search.clone().max_states(cap), Extent::Reachable)?;
        let is_capped = limits.states.is_none() && graph.stopped_by() == Some(Limit::States);
        let passed_cap = is_capped.then_some(cap);
        if !is_capped || !format.is_picture() {
            return Ok(Self { graph, around: None, passed_cap });
        }
        if has_solution && limits.depth.is_none() {
            let extent = Extent::AroundSolution { moves: 1, max_states: SOLUTION_SKETCH.min(cap) };
            let graph = graph_of_looks(space, &search.clone().max_states(SKETCH_SEARCH), extent)?;
            let is_solved = graph.solution().is_some_and(|(_, steps)| !steps.is_empty());
            if is_solved || graph.stopped_by() == Some(Limit::Interrupt) {
                return Ok(Self { graph, around: Some(1), passed_cap });
            }
        }
        // Whole layers, unless even the first is too wide.
        let too_deep = graph.graph().node_weights().nth(OPENING_SKETCH as usize);
        let depth = too_deep.map_or(1, |state| state.depth().saturating_sub(1).max(1));
        let opening = search.clone().max_states(OPENING_SKETCH).max_depth(depth);
        Ok(Self {
            graph: graph_of_looks(space, &opening, Extent::Reachable)?,
            around: None,
            passed_cap,
        })
    }
}
