//! A label, and the room that it takes.

use super::geometry::{Point, Rect, point};
use crate::export::text;

pub const LABEL_LINE: f64 = 15.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LabelKind {
    /// On its arrow.
    Move,
    /// Above its arrow.
    Step,
    /// A step's number alone, on its arrow.
    Badge,
    /// Beside its dot.
    State,
}

impl LabelKind {
    pub fn font_size(self) -> f64 {
        if self == Self::Move { 12.0 } else { 13.0 }
    }

    pub(super) fn size_of(self, lines: &[String]) -> Point {
        let width =
            lines.iter().map(|line| text::width(line, self.font_size())).fold(0.0, f64::max);
        let height = lines.len() as f64 * LABEL_LINE;
        match self {
            Self::Badge => point((width + 10.0).max(22.0), 22.0),
            Self::Step => point(width * 1.05 + 2.0, height),
            Self::Move | Self::State => point(width + 4.0, height),
        }
    }
}

pub struct Label {
    pub lines: Vec<String>,
    pub kind: LabelKind,
    pub rect: Rect,
    /// The curve that it names.
    pub curve: Option<usize>,
}
