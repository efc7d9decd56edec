//! The small drawing of a state's vessels in its box.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::diagram::Diagram;
use super::palette::{Rgb, palette, tags};
use super::style::{MUTED, WATER};
use super::text::xml;
use crate::puzzle::Vessel;

/// Beyond these sizes the drawings are too small to read.
const MAX_STATES_WITH_JUGS: usize = 48;
const MAX_STATES_WITH_TUBES: usize = 400;
const MAX_VESSELS: usize = 20;
const MAX_UNITS: u128 = 12;

const WIDTH: f64 = 15.0;
const GAP: f64 = 4.0;
const JUG_HEIGHT: f64 = 26.0;
const UNIT_HEIGHT: f64 = 13.0;

/// The one scale and palette that all vessels of a diagram are drawn with.
pub struct Shelf<'a> {
    pub colours: BTreeMap<&'a str, Rgb>,
    tags: BTreeMap<&'a str, String>,
    /// The largest capacity; for unbounded vessels, the largest amount.
    tallest: u128,
    most_vessels: usize,
}

impl<'a> Shelf<'a> {
    pub fn new(diagram: &Diagram<'a>) -> Self {
        let rows = diagram.states.iter().map(|state| &state.state().vessels);
        let vessels = rows.clone().flatten();
        let sizes = vessels.clone().map(|v| v.capacity().unwrap_or(0).max(v.amount()));
        let names = vessels.filter_map(Vessel::colours).flatten().map(String::as_str);
        Self {
            colours: palette(names.clone()),
            tags: tags(names),
            tallest: sizes.max().unwrap_or(0).max(1),
            most_vessels: rows.map(Vec::len).max().unwrap_or(0),
        }
    }

    /// How tall `vessel` is beside the tallest, and how full, both from 0 to 1.
    pub fn proportions(&self, vessel: &Vessel) -> (f64, f64) {
        let size = vessel.capacity().unwrap_or(self.tallest).max(vessel.amount());
        (size as f64 / self.tallest as f64, vessel.amount() as f64 / size.max(1) as f64)
    }

    /// The size of a state's drawing, if states are to have one.
    pub fn glyph_size(&self, states: usize) -> Option<(f64, f64)> {
        let most_states =
            if self.colours.is_empty() { MAX_STATES_WITH_JUGS } else { MAX_STATES_WITH_TUBES };
        let is_legible = states <= most_states
            && (1..=MAX_VESSELS).contains(&self.most_vessels)
            && (self.colours.is_empty() || self.tallest <= MAX_UNITS);
        is_legible.then(|| (row_width(self.most_vessels), self.height()))
    }

    fn height(&self) -> f64 {
        if self.colours.is_empty() { JUG_HEIGHT } else { self.tallest as f64 * UNIT_HEIGHT }
    }

    /// Draws `vessels` centred on `x`, standing on `floor`.
    pub fn draw(
        &self,
        vessels: &[Vessel],
        x: f64,
        floor: f64,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for (i, vessel) in vessels.iter().enumerate() {
            let left = x - row_width(vessels.len()) / 2.0 + i as f64 * (WIDTH + GAP);
            let (size, fullness) = self.proportions(vessel);
            let height = (size * self.height()).max(3.0);
            let band = |out: &mut dyn Write, top: f64, height: f64, fill: &str| {
                write!(
                    out,
                    r#"<rect x="{left:.1}" y="{top:.1}" width="{WIDTH}" height="{height:.1}" fill="{fill}"/>"#
                )
            };
            if vessel.colours().is_none() && fullness > 0.0 {
                band(out, floor - height * fullness, height * fullness, WATER)?;
            }
            for (unit, name) in vessel.colours().into_iter().flatten().enumerate() {
                let (colour, bottom) = (self.colours[&**name], floor - unit as f64 * UNIT_HEIGHT);
                band(out, bottom - UNIT_HEIGHT, UNIT_HEIGHT, &colour.to_string())?;
                write!(
                    out,
                    r#"<text x="{:.1}" y="{:.1}" font-size="9.5" fill="{}">{}</text>"#,
                    left + WIDTH / 2.0,
                    bottom - 3.1,
                    colour.text_colour(),
                    xml(&self.tags[&**name])
                )?;
            }
            write!(
                out,
                r#"<path d="M{left:.1} {:.1}V{floor:.1}h{WIDTH}v-{height:.1}" fill="none" stroke="{MUTED}"/>"#,
                floor - height
            )?;
        }
        Ok(())
    }
}

fn row_width(vessels: usize) -> f64 {
    vessels as f64 * (WIDTH + GAP) - GAP
}
