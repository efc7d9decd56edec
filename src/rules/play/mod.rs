//! A model as a [`Puzzle`](crate::Puzzle), one state at a time.
//!
//! This is the path for thin layers, replay and amounts too large for a code. It is also the
//! reference that the kernel is held to, and it alone reports faults.

mod appearance;
mod backward;
mod codec;
mod compiled;
mod fault;
mod formula;
mod jugs;
mod listing;
mod mixture;
mod moves;
mod puzzle;
#[cfg(feature = "files")]
mod rim;
mod rules;
mod slots;
#[cfg(feature = "files")]
mod symmetry;
#[cfg(all(test, feature = "files"))]
mod tests;
mod tiles;

pub(super) use puzzle::instance;
pub(super) use rules::{Rules, Shortcut};
