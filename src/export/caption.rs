//! The words that say what a graph shows and what it leaves out.

use super::Edges;
use super::diagram::Diagram;
use super::view::View;
use crate::limits::Limit;
use crate::puzzle::Vessel;
use crate::words::{counted, grouped};

pub(super) struct Caption<'a> {
    pub diagram: &'a Diagram<'a>,
    pub view: &'a View,
    pub has_solution: bool,
    pub has_columns: bool,
    pub is_reduced: bool,
}

impl Caption<'_> {
    pub fn lines(&self) -> Vec<String> {
        let first = [self.outcome(), self.columns()].into_iter().flatten().collect::<Vec<_>>();
        let lines = [Some(first.join(" ")), self.vessels(), Some(self.counts()), self.left_out()];
        lines.into_iter().flatten().filter(|line| !line.is_empty()).collect()
    }

    /// Letters and numbers tell their own order, and words don't.
    fn vessels(&self) -> Option<String> {
        const MOST_NAMED: usize = 8;
        let vessels = &self.view.graph.graph().node_weights().next()?.state().vessels;
        let names: Vec<&str> = vessels.iter().map(Vessel::name).collect();
        let has_words = names.iter().any(|name| name.chars().count() > 2);
        (has_words && (2..=MOST_NAMED).contains(&names.len()))
            .then(|| format!("From the left: {}.", names.join(", ")))
    }

    fn outcome(&self) -> Option<String> {
        let (diagram, is_cut) = (self.diagram, self.view.graph.stopped_by().is_some());
        Some(match diagram.solution() {
            Some((0, _)) => "The start is a goal.".to_owned(),
            Some((moves, cost)) if diagram.has_costs => {
                let scope = if is_cut { " among these states" } else { "" };
                format!(
                    "Cheapest solution{scope}: {}, cost {}.",
                    counted(moves, "move"),
                    grouped(cost)
                )
            }
            Some((moves, _)) => format!("Shortest solution: {}.", counted(moves, "move")),
            None if !self.has_solution => return None,
            None if is_cut || self.view.passed_cap.is_some() => {
                "No goal is among these states.".to_owned()
            }
            None => "No goal can be reached.".to_owned(),
        })
    }

    fn columns(&self) -> Option<String> {
        let is_exact = self.diagram.columns_are_depths() && self.view.around.is_none();
        let way = if is_exact { "" } else { ", along the arrows" };
        self.has_columns.then(|| format!("Columns count moves from the start{way}."))
    }

    pub fn counts(&self) -> String {
        let graph = self.view.graph.graph();
        let states = counted(graph.node_count(), "state")
            + if self.is_reduced { " up to symmetry" } else { "" };
        let moves = counted(graph.edge_count(), "move");
        let kind = match self.diagram.edges {
            _ if self.diagram.crowded_out > 0 => "the least needed",
            Edges::Forward => "back or sideways",
            _ => "off the solution",
        };
        match self.diagram.hidden_moves() {
            0 => format!("{states}, {moves}."),
            hidden => format!("{states}; {} of {moves} ({kind}) not drawn.", grouped(hidden)),
        }
    }

    /// What part of the space this is, unless it is the whole.
    pub fn left_out(&self) -> Option<String> {
        let View { graph, around, passed_cap } = self.view;
        if self.diagram.is_complete() {
            let most = counted(self.diagram.shown().count(), "arrow");
            return (self.diagram.crowded_out > 0).then(|| format!("Cut to {most}."));
        }
        let cause = match (passed_cap, graph.stopped_by()) {
            (_, Some(Limit::Interrupt)) => "Cut by an interrupt".to_owned(),
            (Some(cap), _) => format!("Cut, since there are more than {} states", grouped(cap)),
            (None, Some(limit)) => format!("Cut by the limit on {limit}"),
            (None, None) => "Part of the space".to_owned(),
        };
        let centre = if self.diagram.solution().is_some() { "the solution" } else { "the start" };
        let depth = graph.graph().node_weights().map(|state| state.depth()).max().unwrap_or(0);
        let part = match (around, graph.stopped_by()) {
            (Some(0), None) => format!("only {centre}"),
            (Some(moves), None) => {
                format!("{centre} and the states within {} of it", counted(moves, "move"))
            }
            (Some(_), Some(_)) => format!("some states near {centre}"),
            (None, Some(Limit::Depth)) => {
                format!("all states within {} of the start", counted(depth, "move"))
            }
            (None, _) => format!("the first states found, to depth {}", grouped(depth)),
        };
        let leaving = match self.diagram.moves_left_out() {
            0 => String::new(),
            moves => format!(" Left out: {} to other states.", counted(moves, "move")),
        };
        Some(format!("{cause}. Shown: {part}.{leaving}"))
    }
}
