//! What a kernel is compiled from.

use crate::puzzle::CodeBlock;
use crate::rules::model::Model;

#[derive(Clone, Copy)]
pub(super) struct CodedModel<'a> {
    pub model: &'a Model,
    /// Groups of slots whose contents can be swapped. Each group is kept in descending order.
    pub symmetric_slots: &'a [Vec<usize>],
    /// Whether each move leaves one of the vessels that it changes empty or full.
    pub stays_on_rim: bool,
    /// The codec, described as consecutive blocks of codes.
    pub blocks: &'a [CodeBlock],
    pub max_code: u64,
}
