//! A storyboard: the states of one path, in rows that are read like lines of text.

use super::geometry::{Curve, Point, point};
use super::naming::Namer;
use super::{Label, Scene, slide};
use crate::export::diagram::Diagram;
use crate::export::glyph::Shelf;

const ROW_GAP: f64 = 20.0;
/// Beside the widest label.
const COLUMN_GAP: f64 = 22.0;

/// Steps that fit at this scale stay in one row.
const LARGE: f64 = 1.4;

impl Scene {
    pub fn steps(diagram: &Diagram, room: Point) -> Self {
        let glyph = Shelf::new(diagram).size();
        let (mut boxes, namer) = (super::scene::boxes(diagram, glyph), Namer::new(diagram, false));
        let names: Vec<_> = diagram.shown().filter_map(|step| namer.name(step)).collect();
        let labels = names.iter().map(|(kind, lines)| kind.size_of(lines));
        let widest = labels.clone().map(|size| size.x).fold(30.0, f64::max) + COLUMN_GAP;
        let heights =
            labels.map(|size| 2.0 * size.y + 10.0).chain(boxes.iter().map(|it| it.size.y));
        let frame = boxes.iter().map(|rect| rect.size.x).fold(0.0, f64::max);
        let pitch = point(frame + widest, heights.fold(0.0, f64::max) + ROW_GAP);
        let size = |length: usize| {
            point(pitch.x * length as f64, pitch.y * boxes.len().div_ceil(length) as f64)
        };
        let length = slide::columns_in_a_row(boxes.len(), room, LARGE, size);
        for (place, rect) in boxes.iter_mut().enumerate() {
            rect.centre =
                point(pitch.x * (place % length) as f64, pitch.y * (place / length) as f64);
        }
        let mut scene = Self { glyph, is_storyboard: true, ..Self::default() };
        for (index, (kind, lines)) in names.into_iter().enumerate() {
            let (before, after, size) = (boxes[index], boxes[index + 1], kind.size_of(&lines));
            // The move to the first state of a row comes in from the margin.
            let start = after.centre - point(pitch.x - before.size.x / 2.0, 0.0);
            scene.curves.push(Curve::line(start, after.centre - point(after.size.x / 2.0, 0.0)));
            let centre = after.centre - point(pitch.x / 2.0, size.y / 2.0 + 7.0);
            scene.labels.push(Label {
                lines,
                kind,
                rect: super::Rect { centre, size },
                curve: Some(index),
            });
        }
        Self { boxes, ..scene }
    }
}
