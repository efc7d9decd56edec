//! Each state at the position that its puzzle gives it.

use super::geometry::{Occupancy, Point, Rect, point};
use super::naming::Namer;
use super::route::{Router, curves};
use super::{RING, Scene};
use crate::error::{Error, quoted};
use crate::export::diagram::Diagram;
use crate::limits::{Budget, Halt};
use crate::sorting;

/// The longer side of the picture is at least the first of these. If the labels need more than the
/// second, the states become dots, in a picture as long as the third.
const LEAST_SIDE: f64 = 560.0;
const MOST_SIDE: f64 = 4000.0;
const DOTTED_SIDE: f64 = 1400.0;

/// The most states that are drawn with their tiles.
const MOST_DRAWN: usize = 100;

impl Scene {
    pub fn lattice(diagram: &Diagram, budget: &Budget) -> Result<Self, Halt> {
        let (places, unit) = places(diagram)?;
        let glyph = tiles_size(diagram);
        let mut scene =
            Self { boxes: super::scene::boxes(diagram, glyph), glyph, ..Self::default() };
        let mut sides = std::iter::successors(Some(LEAST_SIDE), |side| Some(side * 1.1))
            .take_while(|&side| side <= MOST_SIDE);
        let side = sides.find(|&side| {
            let mut taken = Occupancy::default();
            scene.boxes.iter().zip(&places).all(|(rect, &place)| {
                let rect = Rect { centre: place * side, ..*rect }.grown(if glyph.is_some() {
                    15.0
                } else {
                    18.0
                });
                let is_free = taken.is_free(rect);
                taken.insert(0, rect);
                is_free
            })
        });
        scene.has_dots = side.is_none();
        scene.glyph = glyph.filter(|_| !scene.has_dots);
        for ((rect, &place), state) in scene.boxes.iter_mut().zip(&places).zip(&diagram.states) {
            rect.centre = place * side.unwrap_or(DOTTED_SIDE);
            if scene.has_dots {
                let radius = if state.is_start() { 7.0 } else { 4.0 };
                *rect = Rect::at(rect.centre).grown(radius + f64::from(state.is_goal()) * RING);
            }
        }
        if scene.has_dots {
            scene.notes.push("States are too close for their labels, and are dots.".to_owned());
        }
        scene.rim = hull(scene.boxes.iter().map(|rect| rect.centre).collect());
        let mut router = Router::new(&scene.boxes);
        scene.curves = curves(diagram, &mut |step| router.route(step.from, step.to, true), budget)?;
        Namer::new(diagram, true).place(&mut scene, budget)?;
        scene.add_axes(diagram, unit * side.unwrap_or(DOTTED_SIDE));
        Ok(scene)
    }
}

/// Vessels aren't drawn, since a state's place says what they hold.
fn tiles_size(diagram: &Diagram) -> Option<Point> {
    #[cfg(feature = "pictures")]
    if diagram.states.len() <= MOST_DRAWN {
        let shelf = crate::export::glyph::Shelf::new(diagram);
        return shelf.board.and(shelf.size());
    }
    let _ = (diagram, MOST_DRAWN);
    None
}

/// The states' positions, scaled so that the longer side is 1, and that scale.
fn places(diagram: &Diagram) -> Result<(Vec<Point>, f64), Error> {
    let places = diagram.states.iter().map(|state| {
        let position = state.state().position.map(|position| position.xy());
        let place = position.map(|(x, y)| point(x, -y)).filter(|at| at.dot(*at).is_finite());
        place.ok_or_else(|| {
            Error::new(format!(
                "the `lattice` layout needs a position for each state, and this puzzle gives none \
                 for {}; it suits two vessels, three with a fixed total, or three pegs (allowed here: layers)",
                quoted(&state.state().label)
            ))
        })
    });
    let places = places.collect::<Result<Vec<_>, _>>()?;
    let Rect { centre, size } = Rect::around(places.iter().copied());
    let scale = size.x.max(size.y).max(1e-9).recip();
    Ok((places.into_iter().map(|place| (place - centre) * scale).collect(), scale))
}

/// The convex hull, by Andrew's monotone chain.
fn hull(mut points: Vec<Point>) -> Vec<Point> {
    sorting::sort_by(&mut points, |a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull = Vec::new();
    for _ in 0..2 {
        let mut chain: Vec<Point> = Vec::new();
        for &next in &points {
            while let [.., a, b] = chain[..]
                && (b - a).turned().dot(next - a) >= -1e-6
            {
                chain.pop();
            }
            chain.push(next);
        }
        chain.pop();
        hull.extend(chain);
        points.reverse();
    }
    hull
}
