//! Where the states, arrows and labels of a picture go.

mod axes;
mod geometry;
mod label;
mod lattice;
#[cfg(feature = "pictures")]
mod layers;
mod naming;
#[cfg(feature = "pictures")]
mod order;
mod route;
#[cfg(feature = "pictures")]
mod rows;
mod scene;
pub(super) mod slide;
#[cfg(feature = "pictures")]
mod steps;

#[cfg(feature = "pictures")]
pub(super) use geometry::Rect;
pub(super) use geometry::{Curve, Point, point};
pub(super) use label::Label;
#[cfg(feature = "pictures")]
pub(super) use label::{LABEL_LINE, LabelKind};
#[cfg(feature = "pictures")]
pub(super) use scene::{LINE_HEIGHT, PADDING, STATE_FONT, lines_of};
pub(super) use scene::{RING, Scene};
