//! Searches that are given as closures, in the manner of the `pathfinding` crate.
//!
//! They run on the same algorithms as a [`Puzzle`](crate::Puzzle), on the calling thread. So the
//! closures may be `FnMut` and hold an `Rc`, and a state needs only `Clone + Eq + Hash`.

mod builder;
mod closures;
mod cost;
mod distances;
mod found;
mod moves;
mod paths;
mod reachable;
mod route;
mod solve;

pub use builder::{Walk, named, walk, weighted};
pub use cost::Cost;
pub use distances::Distances;
pub use found::Found;
pub use moves::Moves;
pub use paths::Paths;
pub use reachable::Reachable;
pub use route::Route;
