//! What a kernel is compiled from.

use crate::puzzle::Patch;
use crate::rules::model::Model;

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub model: &'a Model,
    /// Groups of vessels whose contents are kept in descending order.
    pub twins: &'a [Vec<usize>],
    /// Whether each move leaves one of the vessels that it changes empty or full.
    pub stays_on_rim: bool,
    /// The codec.
    pub patches: &'a [Patch],
    pub max_code: u64,
}
