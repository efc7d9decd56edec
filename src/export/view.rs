//! Which part of a space a graph shows.

use super::Format;
use crate::graph::{Cut, Extent, StateGraph, graph_of_looks};
use crate::limits::{Halt, Limit};
use crate::puzzle::Look;
use crate::search::{Search, explore};
use crate::space::Space;
use crate::store::{Layers, Store};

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
    /// The clock of `search` must have been started.
    pub fn choose(
        space: &mut dyn Space,
        search: &Search,
        format: Format,
        around: Option<u64>,
        has_solution: bool,
        cut: Option<Cut>,
    ) -> Result<Self, Halt> {
        let limits = &search.limits;
        let cap = match limits.states {
            Some(states) if cut.is_none() => states.min(format.most_moves() as u64),
            states => format.cap().min(states.unwrap_or(u64::MAX)),
        };
        if let (Some(moves), None) = (around, cut) {
            let extent = Extent::AroundSolution { moves, max_states: cap };
            let graph = graph_of_looks(space, search, extent, None)?;
            return Ok(Self { graph, around, passed_cap: None });
        }
        let capped = &search.clone().max_states(cap);
        let is_own_cap = limits.states != Some(cap) && cut.is_none();
        // A sketch needs no moves from the states that it won't show, and those can be millions.
        if is_own_cap && format.is_picture() && limits.states.is_none() {
            let whole = explore(space, &capped.clone().store(Store::Auto))?;
            if whole.stopped_by() == Some(Limit::States) {
                let sketch = Self::sketch(space, search, whole.layers(), cap, has_solution)?;
                return Ok(Self { passed_cap: Some(cap), ..sketch });
            }
        }
        let graph = graph_of_looks(space, capped, Extent::Reachable, cut)?;
        let is_capped = is_own_cap && graph.stopped_by() == Some(Limit::States);
        Ok(Self { graph, around: None, passed_cap: is_capped.then_some(cap) })
    }

    /// The solution and its neighbours, or else the first of the space's `layers`.
    fn sketch(
        space: &mut dyn Space,
        search: &Search,
        layers: &Layers,
        cap: u64,
        has_solution: bool,
    ) -> Result<Self, Halt> {
        if has_solution && search.limits.depth.is_none() {
            let extent = Extent::AroundSolution { moves: 1, max_states: SOLUTION_SKETCH.min(cap) };
            match graph_of_looks(space, &search.clone().max_states(SKETCH_SEARCH), extent, None) {
                Ok(graph) if graph.solution().is_some_and(|(_, steps)| !steps.is_empty()) => {
                    return Ok(Self { graph, around: Some(1), passed_cap: None });
                }
                Ok(_) | Err(Halt::Limit(Limit::Memory)) => {}
                Err(halt) => return Err(halt),
            }
        }
        // Whole layers, unless even the first is too wide.
        let totals = layers.iter().scan(0, |total, width| {
            *total += width;
            Some(*total)
        });
        let whole_layers = totals.take_while(|&total| total <= OPENING_SKETCH).count() as u64;
        let depth = whole_layers.saturating_sub(1).max(1);
        let opening = search.clone().max_states(OPENING_SKETCH).max_depth(depth);
        let graph = graph_of_looks(space, &opening, Extent::Reachable, None)?;
        Ok(Self { graph, around: None, passed_cap: None })
    }
}
