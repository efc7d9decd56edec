//! One page that needs nothing else: the picture, its data, and the files in `page/`.

use std::io::{self, Write};

use serde::Serialize;

use super::diagram::Diagram;
use super::glyph::Shelf;
use super::layout::{Rect, Scene, point};
use super::svg;
use super::text::{visible, xml};
use crate::graph::ways_to_goal;
use crate::limits::Budget;
use crate::puzzle::Vessel;

const TEMPLATE: &str = include_str!("page/page.html");

pub(crate) fn write(diagram: &Diagram, scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    // One pass over the template, so that users' text is never taken for a slot.
    let mut rest = TEMPLATE;
    while let Some((before, after)) = rest.split_once("{{") {
        let (slot, after) = after.split_once("}}").expect("the template closes its slots");
        out.write_all(before.as_bytes())?;
        match slot {
            "title" => write!(out, "{}", xml(&diagram.title))?,
            "caption" => {
                write!(out, "{}", xml(&[&diagram.caption[..], &scene.notes].concat().join(" ")))?
            }
            "key" => write_key(diagram, out)?,
            "picture" => svg::write_scene(diagram, scene, out)?,
            "data" => write_data(diagram, scene, out)?,
            "style" => out.write_all(include_bytes!("page/page.css"))?,
            "script" => out.write_all(include_bytes!("page/page.js"))?,
            _ => unreachable!("the template has no slot `{slot}`"),
        }
        rest = after;
    }
    out.write_all(rest.as_bytes())
}

fn write_key(diagram: &Diagram, out: &mut dyn Write) -> io::Result<()> {
    for (paint, name) in svg::key(diagram) {
        write!(out, r#"<span><svg width="26" height="18" aria-hidden="true">"#)?;
        svg::write_box(Rect { centre: point(13.0, 9.0), size: point(24.0, 16.0) }, paint, out)?;
        write!(out, "</svg>{name}</span>")?;
    }
    Ok(())
}

// `page.js` declares the shape of the data. Amounts and costs are text, since they may pass 2^53.

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Whole<'a> {
    bounds: [i64; 4],
    is_complete: bool,
    has_costs: bool,
    path: &'a [usize],
    /// Each name, with its fill and the colour of text on it.
    colours: Vec<(String, [String; 2])>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageState {
    label: String,
    r#box: [i64; 4],
    depth: u64,
    to_goal: Option<Way>,
    left_out: u64,
    vessels: Vec<PageVessel>,
    moves: Vec<PageMove>,
}

#[derive(Serialize)]
struct Way {
    cost: Cost,
    moves: u64,
}

#[derive(Serialize)]
struct PageMove {
    to: usize,
    name: String,
    cost: Cost,
    step: Option<usize>,
}

#[derive(Serialize)]
struct PageVessel {
    name: String,
    amount: String,
    capacity: Option<String>,
    size: f64,
    fullness: f64,
    units: Option<Vec<String>>,
}

/// Without a `<`, nothing can end the script element.
fn safe(value: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}

/// As it is shown, and as a count of its unit.
#[derive(Serialize)]
struct Cost(String, String);

impl Cost {
    fn new(count: u128, diagram: &Diagram) -> Self {
        Self(diagram.unit.of(count).to_string(), count.to_string())
    }
}

fn write_data(diagram: &Diagram, scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let shelf = Shelf::new(diagram);
    let colours = shelf.colours.iter().map(|(name, colour)| {
        (visible(name), [colour.to_string(), colour.text_colour().to_string()])
    });
    let whole = Whole {
        bounds: corners(scene.bounds()),
        is_complete: diagram.is_complete(),
        has_costs: diagram.has_costs,
        path: &diagram.path,
        colours: colours.collect(),
    };
    write!(out, "[{}", safe(&whole)?)?;
    let mut moves: Vec<Vec<PageMove>> = diagram.states.iter().map(|_| Vec::new()).collect();
    for step in &diagram.moves {
        let (name, cost) = (visible(step.label), Cost::new(step.cost.into(), diagram));
        moves[step.from].push(PageMove { to: step.to, name, cost, step: step.step() });
    }
    let ways = ways_to_goal(diagram.graph.graph(), diagram.unit, &Budget::unlimited());
    let ways = ways.map_err(|_| io::ErrorKind::OutOfMemory)?;
    for (index, (state, moves)) in diagram.states.iter().zip(moves).enumerate() {
        let way = |(cost, moves): (u128, u64)| Way { cost: Cost::new(cost, diagram), moves };
        let state = PageState {
            label: visible(&state.state().label),
            r#box: corners(scene.boxes[index]),
            depth: state.depth(),
            to_goal: ways.way_to(index as u64).map(way),
            left_out: state.moves_left_out(),
            vessels: state.state().vessels.iter().map(|it| vessel(it, &shelf)).collect(),
            moves,
        };
        write!(out, ",\n{}", safe(&state)?)?;
    }
    write!(out, "]")
}

fn vessel(vessel: &Vessel, shelf: &Shelf) -> PageVessel {
    let (size, fullness) = shelf.proportions(vessel);
    PageVessel {
        name: visible(vessel.name()),
        amount: vessel.unit.of(vessel.amount()).to_string(),
        capacity: vessel.capacity().map(|capacity| vessel.unit.of(capacity).to_string()),
        size: (size * 1e3).round() / 1e3,
        fullness: (fullness * 1e3).round() / 1e3,
        units: vessel.colours().map(|names| names.iter().map(|name| visible(name)).collect()),
    }
}

fn corners(rect: Rect) -> [i64; 4] {
    let [low, high] = rect.corners();
    [low.x, low.y, high.x, high.y].map(|at| at.round() as i64)
}
