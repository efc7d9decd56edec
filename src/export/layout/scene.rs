//! Where the states, arrows and labels of a picture go.

use super::geometry::{Curve, Point, Rect, point};
use super::label::Label;
use crate::export::diagram::Diagram;
use crate::export::text;
use crate::puzzle::Appearance;

pub const STATE_FONT: f64 = 15.0;
pub const LINE_HEIGHT: f64 = 18.0;
/// Between a box and what it holds.
pub const PADDING: f64 = 6.0;
/// Between a goal's box and its ring.
pub const RING: f64 = 4.0;

#[derive(Default)]
pub struct Scene {
    /// One for each state. A goal's includes its ring.
    pub boxes: Vec<Rect>,
    /// One for each move that is shown.
    pub curves: Vec<Curve>,
    pub labels: Vec<Label>,
    /// The corners of a lattice.
    pub rim: Vec<Point>,
    /// The lines and the marks of its axes.
    pub axes: Vec<Curve>,
    /// The size of the drawing in each box, if there is one.
    pub glyph: Option<Point>,
    /// Whether the boxes are too small to hold their labels.
    pub has_dots: bool,
    /// Whether it is one path, and not a graph.
    pub is_storyboard: bool,
    /// Whether it repeats a part of another scene.
    pub is_inset: bool,
    /// What the layout left out, for the caption.
    pub notes: Vec<String>,
}

impl Scene {
    #[cfg(feature = "pictures")]
    pub fn bounds(&self) -> Rect {
        Rect::around(self.points())
    }

    /// Enough points to tell how far it reaches.
    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        let boxes = self.boxes.iter().chain(self.labels.iter().map(|label| &label.rect));
        let curves = self.curves.iter().flat_map(|c| (1..16).map(|i| c.at(f64::from(i) / 16.0)));
        let corners = |[a, b]: [Point; 2]| [a, b, point(a.x, b.y), point(b.x, a.y)];
        boxes.flat_map(move |rect| corners(rect.corners())).chain(curves)
    }
}

/// The text in a state's box. A drawing of tiles or of stacked tubes says it all.
pub fn lines_of(appearance: &Appearance, has_glyph: bool) -> Vec<String> {
    let are_tubes = !appearance.vessels.is_empty()
        && appearance.vessels.iter().all(|it| it.colours().is_some());
    let is_said = has_glyph && (are_tubes || !appearance.tiles.is_empty());
    if is_said { Vec::new() } else { text::state_lines(&appearance.label) }
}

/// A box for each state, at the origin, with room for a drawing of this size above the label.
pub(super) fn boxes(diagram: &Diagram, glyph: Option<Point>) -> Vec<Rect> {
    let (glyph_width, glyph_height) = glyph.map_or((0.0, 0.0), |it| (it.x, it.y + PADDING));
    let sized = diagram.states.iter().map(|state| {
        let lines = lines_of(state.state(), glyph.is_some());
        let widths = lines.iter().map(|line| text::width(line, STATE_FONT));
        let width = widths.fold(glyph_width.max(16.0), f64::max) + PADDING;
        let size = point(width, lines.len() as f64 * LINE_HEIGHT + glyph_height);
        let ring = if state.is_goal() { RING } else { 0.0 };
        Rect { centre: Point::default(), size }.grown(PADDING + ring)
    });
    sized.collect()
}
