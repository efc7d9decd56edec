//! Arrows between any two boxes, bent round the boxes in their way.

use std::collections::HashMap;

use super::geometry::{Curve, Occupancy, Point, Rect, point};
use crate::export::diagram::{Arrow, Diagram};
use crate::limits::{Budget, Limit, Poller};

/// How far the control points of a bent arrow are tried from the straight line.
const BULGES: [f64; 5] = [45.0, 70.0, 100.0, 140.0, 200.0];

/// After so many arrows with no clear way, the picture is too crowded to go on looking for one.
const MAX_FAILURES: u32 = 500;

/// The curve of each move that is shown, within the limits.
pub fn curves(
    diagram: &Diagram,
    curve_of: &mut dyn FnMut(&Arrow) -> Curve,
    budget: &Budget,
) -> Result<Vec<Curve>, Limit> {
    let (mut curves, mut poller) = (Vec::new(), Poller::default());
    for step in diagram.shown() {
        budget.push(&mut curves, curve_of(step))?;
        poller.tick(4, budget)?;
    }
    Ok(curves)
}

pub struct Router<'a> {
    boxes: &'a [Rect],
    taken: Occupancy,
    middle: Point,
    /// The arrows so far from one box to another.
    counts: HashMap<(usize, usize), u32>,
    failures: u32,
}

impl<'a> Router<'a> {
    pub fn new(boxes: &'a [Rect]) -> Self {
        let sum = boxes.iter().fold(Point::default(), |sum, rect| sum + rect.centre);
        let middle = sum * (boxes.len() as f64).recip();
        Self { boxes, taken: Occupancy::of(boxes), middle, counts: HashMap::new(), failures: 0 }
    }

    /// How many arrows from `from` to `to` came before this one.
    pub fn repeat(&mut self, from: usize, to: usize) -> f64 {
        let count = self.counts.entry((from, to)).or_default();
        *count += 1;
        f64::from(*count - 1)
    }

    /// Straight if `may_be_straight` and the way is clear; otherwise bent, outward by choice.
    pub fn route(&mut self, from: usize, to: usize, may_be_straight: bool) -> Curve {
        let (repeat, a, b) = (self.repeat(from, to), self.boxes[from], self.boxes[to]);
        if from == to {
            return loop_on(a, repeat);
        }
        let line = Curve::line(a.exit_toward(b.centre), b.exit_toward(a.centre));
        if may_be_straight && repeat == 0.0 && self.is_clear(line, from, to) {
            return line;
        }
        let span = b.centre - a.centre;
        let side = span.unit().turned();
        let outward = side * side.dot(line.at(0.5) - self.middle).signum();
        // Longer arrows go farther out, so that those along one rim nest.
        let extra = (span.length() * 0.08).min(120.0) + repeat * 16.0;
        let bent = |bulge: f64, way: Point, lean: f64| {
            let along = span.unit() * (span.length() * 0.3).min((bulge + extra) * lean);
            let out = way * (bulge + extra);
            let (c, d) = (a.centre + along + out, b.centre - along + out);
            let (start, end) = (a.exit_toward(c), b.exit_toward(d));
            Curve([start, c + (start - a.centre) * 0.5, d + (end - b.centre) * 0.5, end])
        };
        let shapes = |way| BULGES.iter().flat_map(move |&b| [(b, way, 1.2), (b, way, 0.2)]);
        let tries = shapes(outward).chain(shapes(outward * -1.0));
        let gentle = bent(BULGES[0] / 2.0, outward, 2.0);
        if self.failures > MAX_FAILURES {
            return gentle;
        }
        let mut curves = std::iter::once(gentle).chain(tries.map(|(b, way, l)| bent(b, way, l)));
        let clear = curves.find(|&curve| self.is_clear(curve, from, to));
        self.failures += u32::from(clear.is_none());
        clear.unwrap_or(gentle)
    }

    fn is_clear(&self, curve: Curve, from: usize, to: usize) -> bool {
        // Dots may overlap, and an arrow can't avoid those that touch its own.
        let ends = [from, to].map(|end| self.boxes[end].grown(4.0));
        curve.samples(10.0).all(|at| {
            let mut met = self.taken.owners(Rect::at(at).grown(4.0));
            met.all(|other| ends.iter().any(|end| end.overlaps(self.boxes[other])))
        })
    }
}

/// A loop on the top right corner, where it is clear of the boxes above and below.
fn loop_on(rect: Rect, repeat: f64) -> Curve {
    let corner = rect.centre + point(rect.size.x, -rect.size.y) * 0.5;
    let (reach, inset) = (24.0 + repeat * 8.0, (rect.size.y / 3.0).min(10.0));
    let (start, end) = (corner - point(inset, 0.0), corner + point(0.0, inset));
    Curve([start, start + point(reach * 0.4, -reach), end + point(reach, -reach * 0.4), end])
}
