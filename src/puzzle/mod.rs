//! The [`Puzzle`] trait and its optional capabilities: all that a plugin's author reads.

mod absent;
mod backward;
mod closed_form;
mod codec;
mod definition;
mod from_fn;
mod kernel;
mod look;
mod pattern;
mod question;
mod reversible;
mod rim;
mod starts;
mod tile;

pub use backward::Backward;
pub(crate) use backward::Extent;
pub(crate) use closed_form::Claim;
pub use closed_form::ClosedForm;
pub(crate) use codec::Patch;
pub use codec::{BoxCodec, Codec};
pub use definition::Puzzle;
pub use from_fn::from_fn;
pub use kernel::Kernel;
pub(crate) use kernel::Move;
pub(crate) use look::Look;
pub use look::{Position, Vessel};
pub use pattern::{Pattern, PatternTable};
pub use question::Question;
pub use reversible::Reversible;
pub use rim::RimCodec;
pub(crate) use starts::Starts;
pub use tile::Tile;
