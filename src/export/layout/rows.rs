//! How high each state stands in its column: the solution level, and other arrows nearly so.

use super::RING;
use super::geometry::Rect;
use super::order::Links;
use crate::export::diagram::Diagram;

const ROW_GAP: f64 = 15.0;

/// How firmly a state holds to the height that it wants: one of the solution's, one with
/// neighbours to be level with, and one with none.
const PINNED: f64 = 1e12;
const LINKED: f64 = 1.0;
const LOOSE: f64 = 1e-3;

/// Sets each box's `y`. Columns keep their order.
pub(super) fn level(diagram: &Diagram, columns: &[Vec<usize>], links: &Links, boxes: &mut [Rect]) {
    for column in columns {
        place(diagram, column, &links.left, boxes);
    }
    // The tallest column has no room to give, so those that lead up to it follow it.
    let tallest = (0..columns.len()).rev().max_by_key(|&column| columns[column].len());
    for column in columns[..tallest.unwrap_or(0)].iter().rev() {
        place(diagram, column, &links.right, boxes);
    }
}

/// States that touch, and so move as one.
struct Block {
    count: usize,
    weight: f64,
    /// Where the column would begin if all its states touched, and these stayed in place.
    top: f64,
}

/// Puts a column's states as near to their neighbours on one `side` as they can be without
/// overlapping. That is an isotonic regression, done by pooling adjacent violators.
fn place(diagram: &Diagram, column: &[usize], side: &[Vec<usize>], boxes: &mut [Rect]) {
    let (mut blocks, mut offsets, mut filled) = (Vec::<Block>::new(), Vec::new(), 0.0);
    for &state in column {
        // A goal's ring takes its room from the gap, so that rows stay level.
        let ring = if diagram.states[state].is_goal() { RING } else { 0.0 };
        let room = boxes[state].size.y - 2.0 * ring + ROW_GAP;
        let offset = filled + room / 2.0;
        offsets.push(offset);
        filled += room;

        let heights = side[state].iter().map(|&other| boxes[other].centre.y);
        let (wanted, weight) = match side[state].len() {
            _ if diagram.is_on_path[state] => (0.0, PINNED),
            0 => (boxes[state].centre.y, LOOSE),
            count => (heights.sum::<f64>() / count as f64, LINKED),
        };
        let mut block = Block { count: 1, weight, top: wanted - offset };
        while let Some(above) = blocks.pop_if(|above| above.top > block.top) {
            let weight = above.weight + block.weight;
            let top = (above.top * above.weight + block.top * block.weight) / weight;
            block = Block { count: above.count + block.count, weight, top };
        }
        blocks.push(block);
    }
    let tops = blocks.iter().flat_map(|block| std::iter::repeat_n(block.top, block.count));
    for ((&state, offset), top) in column.iter().zip(offsets).zip(tops) {
        boxes[state].centre.y = top + offset;
    }
}
