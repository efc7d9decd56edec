//! The slide that a picture should fit.

use super::geometry::{Point, point};

/// What a slide of 1280 by 720 leaves below the heading.
pub const SLIDE: Point = point(1232.0, 560.0);

/// A graph isn't wrapped if it fits at this scale.
pub const LEGIBLE: f64 = 0.85;

/// No picture is wrapped unless that makes it so much larger.
const WORTH_WRAPPING: f64 = 1.15;

/// How much a picture of this size is scaled to fit.
#[cfg(feature = "pictures")]
pub fn scale(size: Point) -> f64 {
    (SLIDE.x / size.x).min(SLIDE.y / size.y)
}

/// How many of some `columns` to put in a row so that they fit `room` at a scale that is `enough`, or
/// as near as can be. `size` is that of the picture for each choice.
pub fn columns_in_a_row(
    columns: usize,
    room: Point,
    enough: f64,
    size: impl Fn(usize) -> Point,
) -> usize {
    let scale = |length: usize| (room.x / size(length).x).min(room.y / size(length).y);
    let (mut best, mut best_scale) = (columns.max(1), scale(columns.max(1)));
    for length in (2..=columns.min(4 * columns.isqrt())).map(|rows| columns.div_ceil(rows)) {
        let wanted = if best == columns { WORTH_WRAPPING * best_scale } else { best_scale };
        if best_scale < enough && scale(length) > wanted {
            (best, best_scale) = (length, scale(length));
        }
    }
    best
}
