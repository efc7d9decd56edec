//! A column for each layer: the columns' places, and the arrows between them.

use super::geometry::{Curve, Rect, point};
use super::naming::Namer;
use super::order::{Links, untangle};
use super::route::{Router, curves};
use super::{Scene, rows, slide};
use crate::export::diagram::{Arrow, Diagram};
use crate::export::glyph::Shelf;
use crate::limits::{Budget, Halt};

/// Beside the widest label between two columns.
const COLUMN_GAP: f64 = 32.0;
const BAND_GAP: f64 = 50.0;

impl Scene {
    /// If it `fills` a slide, a tall picture spreads over the width, which keeps its arrows apart.
    pub fn layers(diagram: &Diagram, fills: bool, budget: &Budget) -> Result<Self, Halt> {
        let (mut layers, links) = (diagram.layers(), Links::new(diagram));
        let glyph = Shelf::new(diagram).size_in(&layers);
        let mut boxes = super::scene::boxes(diagram, glyph);
        untangle(&mut layers, &links, budget)?;
        rows::level(diagram, &layers, &links, &mut boxes);
        let namer = Namer::new(diagram, false);
        let columns = place_columns(diagram, &layers, &namer, fills, &mut boxes);
        let mut router = Router::new(&boxes);
        let mut curve_of = |step: &Arrow| {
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
    let region = |layers: &[Vec<usize>], boxes: &[Rect]| {
        Rect::around(layers.iter().flatten().flat_map(|&state| boxes[state].corners()))
    };
    let extents: Vec<Rect> = layers.chunks(1).map(|layer| region(layer, boxes)).collect();
    let height = extents.iter().map(|region| region.size.y).fold(0.0, f64::max) + BAND_GAP;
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
    let width: f64 = extents.iter().zip(&gaps).map(|(region, gap)| region.size.x + gap).sum();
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
        let (heading, whole) = (if number % 2 == 0 { 1.0 } else { -1.0 }, region(band, boxes));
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
