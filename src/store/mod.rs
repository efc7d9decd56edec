//! Visited sets: an arena for whole states, and packed or dense sets for codes.
//!
//! Every set orders a layer the same way for any number of threads, which is what keeps the
//! output of a search the same.

mod arena;
mod batch;
mod bitset;
mod bucket;
mod code_set;
mod codec_sample;
mod frontier;
mod history;
mod id_list;
mod kind;
mod layers;
mod packed;
mod quotient;
mod zeroed;

pub(crate) use arena::Arena;
pub(crate) use batch::{Batch, Expander};
pub(crate) use code_set::CodeSet;
pub(crate) use codec_sample::CodecSample;
#[cfg(feature = "checkpoints")]
pub(crate) use frontier::Stretch;
pub(crate) use frontier::check_room;
pub(crate) use history::History;
pub(crate) use id_list::IdList;
pub use kind::Store;
pub use layers::Layers;
pub(crate) use zeroed::{Zeroed, mapped};
