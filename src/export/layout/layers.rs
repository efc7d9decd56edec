//! A column for each layer. graphlay orders each column and spaces it out; the columns' places,
//! the straight solution and the arrows are made here.

use std::collections::BTreeSet;

use graphlay::{Edge, Effort, GraphBuilder, LayoutOptions, NodeId, RoutingStyle, Size};

use super::geometry::{Curve, Rect, point};
use super::naming::Namer;
use super::route::{Router, curves};
use super::{RING, Scene, slide};
use crate::error::Error;
use crate::export::diagram::{Diagram, Move};
use crate::export::glyph::Shelf;
use crate::limits::{Budget, Halt};

const ROW_GAP: f64 = 15.0;
/// Beside the widest label between two columns.
const COLUMN_GAP: f64 = 32.0;
const BAND_GAP: f64 = 50.0;

/// With more arrows than this, only one into each state has a say in the order.
const MAX_UNTANGLED: usize = 400;

/// graphlay's time grows with the square of the states, and nothing can interrupt it.
const MAX_SPREAD: usize = 6000;

impl Scene {
    /// If it `fills` a slide, a tall picture spreads over the width, which keeps its arrows apart.
    pub fn layers(diagram: &Diagram, fills: bool, budget: &Budget) -> Result<Self, Halt> {
        let layers = diagram.layers();
        let glyph = Shelf::new(diagram).size_in(&layers);
        let mut boxes = super::scene::boxes(diagram, glyph);
        if boxes.len() <= MAX_SPREAD {
            spread(diagram, &mut boxes)?;
        } else {
            layers.iter().for_each(|layer| stack(layer, &mut boxes));
        }
        for (layer, &on_path) in layers.iter().zip(&diagram.path) {
            let offset = boxes[on_path].centre.y;
            layer.iter().for_each(|&state| boxes[state].centre.y -= offset);
        }
        // What lies beyond the solution's end moves along with that end.
        for column in diagram.path.len().max(1)..layers.len() {
            let middle = |layer: &[usize]| Rect::around(layer.iter().map(|&s| boxes[s].centre));
            let (before, here) = (middle(&layers[column - 1]), middle(&layers[column]));
            let slack = (before.size.y - here.size.y).abs() / 2.0 + 2.0 * ROW_GAP;
            let apart = here.centre.y - before.centre.y;
            let offset = apart - apart.clamp(-slack, slack);
            layers[column].iter().for_each(|&state| boxes[state].centre.y -= offset);
        }
        let namer = Namer::new(diagram, false);
        let columns = place_columns(diagram, &layers, &namer, fills, &mut boxes);
        let mut router = Router::new(&boxes);
        let mut curve_of = |step: &Move| {
            if !diagram.is_onward(step) {
                return router.route(step.from, step.to, false);
            }
            let [from, to] = [step.from, step.to].map(|s| (boxes[s], columns[diagram.columns[s]]));
            let is_step = step.step().is_some();
            let beside_step =
                !is_step && diagram.is_on_path[step.from] && diagram.is_on_path[step.to];
            let repeat = if is_step { 0.0 } else { router.repeat(step.from, step.to) };
            onward_curve(from, to, repeat + f64::from(beside_step))
        };
        let curves = curves(diagram, &mut curve_of, budget)?;
        let mut scene = Self { boxes, curves, glyph, ..Self::default() };
        if columns.iter().any(|column| column.heading < 0.0) {
            scene.notes.push("The columns wind down the page; follow the arrows.".to_owned());
        }
        namer.place(&mut scene, budget)?;
        Ok(scene)
    }
}

/// Sets the `y` of a column's boxes, in the order that the search found them.
fn stack(layer: &[usize], boxes: &mut [Rect]) {
    let mut y = -layer.iter().map(|&state| boxes[state].size.y + ROW_GAP).sum::<f64>() / 2.0;
    for &state in layer {
        boxes[state].centre.y = y + boxes[state].size.y / 2.0;
        y += boxes[state].size.y + ROW_GAP;
    }
}

/// Sets each box's `y`, for few crossings and straight arrows.
fn spread(diagram: &Diagram, boxes: &mut [Rect]) -> Result<(), Error> {
    let mut onward: Vec<&Move> = diagram.moves.iter().filter(|m| diagram.is_onward(m)).collect();
    onward.sort_by_key(|step| (step.step().is_none(), !diagram.is_on_path[step.from]));
    let is_small = onward.len() <= MAX_UNTANGLED;
    let mut builder = GraphBuilder::new();
    // A goal's ring takes its room from the gap, so that rows stay level.
    let heights = boxes
        .iter()
        .zip(&diagram.states)
        .map(|(rect, state)| rect.size.y - f64::from(state.is_goal()) * 2.0 * RING);
    let ids: Vec<NodeId> = heights.map(|height| builder.add_box(Size::new(40.0, height))).collect();
    // One root keeps several starts in one drawing.
    let root = builder.add_box(Size::new(1.0, 1.0));
    for state in (0..ids.len()).filter(|&state| diagram.columns[state] == 0) {
        builder.connect(root, ids[state]);
    }
    let mut joined = BTreeSet::new();
    for step in onward {
        if joined.insert((is_small.then_some(step.from), step.to)) {
            let weight = if step.step().is_some() { 50.0 } else { 1.0 };
            builder.add_edge(Edge { weight, ..Edge::new(ids[step.from], ids[step.to]) });
        }
    }
    let mut options = LayoutOptions::layered_default();
    options.spacing.node_gap = ROW_GAP;
    options.routing.style = RoutingStyle::Diagonal;
    options.coords.branch_bands = false;
    if !is_small {
        options.effort = Effort::Fast;
    }
    let laid = graphlay::layout(&builder.build(), &options).map_err(|error| {
        Error::new(format!("can't lay out the picture: {error}; lower --max-states"))
    })?;
    boxes.iter_mut().zip(&laid.nodes).for_each(|(rect, node)| rect.centre.y = node.center.y);
    Ok(())
}

#[derive(Clone, Copy)]
struct Column {
    /// 1 if the next column is to the right, and -1 if it is to the left.
    heading: f64,
    width: f64,
}

/// Sets each box's `x`, and folds a long thin picture into bands that run to and fro.
fn place_columns(
    diagram: &Diagram,
    layers: &[Vec<usize>],
    namer: &Namer,
    fills: bool,
    boxes: &mut [Rect],
) -> Vec<Column> {
    let extent = |layers: &[Vec<usize>], boxes: &[Rect]| {
        Rect::around(layers.iter().flatten().flat_map(|&state| boxes[state].corners()))
    };
    let extents: Vec<Rect> = layers.chunks(1).map(|layer| extent(layer, boxes)).collect();
    let height = extents.iter().map(|extent| extent.size.y).fold(0.0, f64::max) + BAND_GAP;
    let longest_run = if fills { (height / layers.len() as f64).max(30.0) } else { 40.0 };
    let mut gaps = vec![COLUMN_GAP; layers.len()];
    for step in diagram.shown().filter(|step| diagram.is_onward(step)) {
        let label = namer.name(step).map_or(0.0, |(kind, lines)| kind.size_of(&lines).x);
        // A steep arrow needs a longer run to stay apart from its neighbours.
        let run =
            ((boxes[step.to].centre.y - boxes[step.from].centre.y).abs() * 0.2).min(longest_run);
        let gap = &mut gaps[diagram.columns[step.from]];
        *gap = gap.max(COLUMN_GAP + label + run);
    }
    let width: f64 = extents.iter().zip(&gaps).map(|(extent, gap)| extent.size.x + gap).sum();
    let size = |length: usize| {
        let band = |band: &[Rect]| Rect::around(band.iter().flat_map(|it| it.corners())).size.y;
        let height: f64 = extents.chunks(length).map(|it| band(it) + BAND_GAP).sum();
        let bands = layers.len().div_ceil(length) as f64;
        // The arrows of a turn reach out nearly as far as a band is tall.
        let turns = if bands > 1.0 { height / bands * (bands - 1.0).min(2.0) * 0.8 } else { 0.0 };
        point(width * length as f64 / layers.len() as f64 + turns, height - BAND_GAP)
    };
    let per_band = slide::columns_in_a_row(layers.len(), slide::SLIDE, slide::LEGIBLE, size);
    let whole = size(per_band);
    let spare = (whole.y * slide::SLIDE.x / slide::SLIDE.y - whole.x) / per_band as f64;
    if fills && whole.y > slide::SLIDE.y {
        gaps.iter_mut().for_each(|gap| *gap += spare.max(0.0));
    }
    let (mut columns, mut x, mut top) = (Vec::new(), 0.0, 0.0);
    for (number, band) in layers.chunks(per_band).enumerate() {
        // Every other band is turned half round, so that the arrows of a turn don't cross.
        let (heading, whole) = (if number % 2 == 0 { 1.0 } else { -1.0 }, extent(band, boxes));
        for (place, layer) in band.iter().enumerate() {
            let (index, width) = (columns.len(), extents[columns.len()].size.x);
            if place > 0 {
                x += heading * (gaps[index - 1] + (extents[index - 1].size.x + width) / 2.0);
            }
            for &state in layer {
                let down = heading * (boxes[state].centre.y - whole.centre.y) + whole.size.y / 2.0;
                boxes[state].centre = point(x, top + down);
            }
            columns.push(Column { heading, width });
        }
        top += whole.size.y + BAND_GAP;
    }
    columns
}

/// An arrow to the next column. The `repeat`s of an arrow sag below it.
fn onward_curve((a, from): (Rect, Column), (b, to): (Rect, Column), repeat: f64) -> Curve {
    let drop = b.centre.y - a.centre.y;
    // Arrows that share a box meet it at different heights, so that their heads stay apart.
    let port = |rect: Rect, toward: f64| {
        (toward * 0.08 + repeat * 7.0).clamp(-rect.size.y * 0.3, rect.size.y * 0.3)
    };
    let start = a.centre + point(from.heading * a.size.x / 2.0, port(a, drop));
    let end = b.centre + point(-to.heading * b.size.x / 2.0, port(b, -drop));
    let is_turn = from.heading != to.heading;
    let reach = if is_turn { 10.0 + drop.abs() * 0.9 } else { (end.x - start.x).abs() * 0.4 };
    let pull = |rect: Rect, column: Column| {
        let inset = column.width - rect.size.x;
        column.heading * if is_turn { reach + inset * 0.7 } else { reach.max(inset) }
    };
    let [out, back] = [pull(a, from), -pull(b, to)].map(|x| point(x, repeat * 16.0));
    Curve([start, start + out, end + back, end])
}
