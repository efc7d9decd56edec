//! The ranks that `dot` puts the states in. A long, thin graph winds to and fro over them.

use std::io::{self, Write};

use super::diagram::{Diagram, Role};
use super::layout::{point, slide};
use super::text;

/// About the room that `dot` gives a state in a rank, an edge that passes the rank, and a rank
/// beside its widest texts, in points.
const ROW: f64 = 48.0;
const FAINT_ROW: f64 = 6.0;
const MARGINS: f64 = 50.0;

/// Past this many columns, `dot` takes too long to wind them.
const MOST_WOUND: usize = 120;
const FEW_FAINT: usize = 24;

pub(super) struct Ranks {
    layers: Vec<Vec<usize>>,
    count: usize,
    has_room: bool,
    /// Between two ranks, in inches.
    gap: f64,
    pub notes: Vec<String>,
}

impl Ranks {
    pub fn new(diagram: &Diagram) -> Self {
        let layers = diagram.layers();
        let states =
            diagram.states.iter().take(1000).map(|it| text::width(&it.state().label, 13.0));
        let steps = diagram.shown().filter(|step| step.role != Role::Other).take(1000);
        let names = steps.map(|step| text::width(&diagram.name_of(step), 11.0));
        let pitch = states.fold(0.0, f64::max) + names.fold(0.0, f64::max) + MARGINS;
        let size = |length: usize| {
            let tallest = |band: &[Vec<usize>]| band.iter().map(Vec::len).max().unwrap_or(0) + 1;
            point(
                pitch * length as f64,
                ROW * layers.chunks(length).map(tallest).sum::<usize>() as f64,
            )
        };
        let whole = size(layers.len().max(1));
        let faint = diagram.shown().filter(|step| step.role == Role::Other).count();
        let is_strip =
            whole.x > 5.0 * whole.y.max(FAINT_ROW * faint as f64) && layers.len() <= MOST_WOUND;
        let count = match is_strip
            .then(|| slide::columns_in_a_row(layers.len(), slide::SLIDE, 1.2, size))
        {
            // The column at a turn has a rank to itself, which both rows share.
            Some(length) if length < layers.len() => length + 1,
            _ => layers.len(),
        };
        // A tall graph spreads over the slide's width, which keeps its arrows apart.
        let spare = (3.0 * whole.y - whole.x) / layers.len().max(1) as f64 / 72.0;
        let notes = [
            (count < layers.len(), "The columns wind to and fro; follow the arrows."),
            (diagram.shown().any(|it| it.role == Role::Other), "Faint arrows go back or sideways."),
        ];
        let notes = Vec::from_iter(notes.iter().filter(|note| note.0).map(|note| note.1)).join(" ");
        let notes = Vec::from_iter(Some(notes).filter(|notes| !notes.is_empty()));
        let has_room = count < layers.len() && faint <= FEW_FAINT;
        Self { layers, count, has_room, gap: spare.clamp(0.35, 20.0), notes }
    }

    fn is_wound(&self) -> bool {
        self.count < self.layers.len()
    }

    /// The graph's attributes. Each edge that passes a rank takes a place in it, so straight edges
    /// and narrow gaps keep the picture compact. A strip with few such edges has room to spare.
    pub fn attributes(&self) -> String {
        let edges = if self.has_room { "nodesep=0.4" } else { "splines=line, nodesep=0.1" };
        format!("rankdir=LR, outputorder=edgesfirst, {edges}, ranksep={:.2}", self.gap)
    }

    pub fn write(&self, diagram: &Diagram, out: &mut dyn Write) -> io::Result<()> {
        let mut is_tied = vec![false; self.layers.len()];
        for step in diagram.shown().filter(|step| diagram.is_onward(step)) {
            is_tied[diagram.columns[step.to]] = true;
        }
        for (rank, is_tied) in is_tied.into_iter().enumerate().take(self.count) {
            let period = 2 * (self.count - 1).max(1);
            let is_here = |column: &usize| (column % period).min(period - column % period) == rank;
            let columns =
                (rank..self.layers.len()).take(if self.is_wound() { usize::MAX } else { 1 });
            let states = columns.filter(is_here).flat_map(|column| &self.layers[column]);
            let states = Vec::from_iter(states.map(usize::to_string));
            writeln!(out, "    {{ rank=same; {} }}", states.join("; "))?;
            // Without an edge into it, a rank would fall back to the first.
            if rank > 0 && !is_tied {
                writeln!(
                    out,
                    "    {} -> {} [style=invis];",
                    self.layers[rank - 1][0],
                    self.layers[rank][0]
                )?;
            }
        }
        Ok(())
    }
}
