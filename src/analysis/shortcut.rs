//! Whether a closed form's path is one that the searches can't show.

use crate::limits::Budget;
use crate::puzzle::Claim;
use crate::space::{Direction, Space};

/// The label of the first move of the puzzle's formula, if that is legal but no successor.
pub(crate) fn shortcut(space: &mut dyn Space) -> Option<String> {
    let start = space.starts().start;
    let Claim::Cheapest { .. } = space.claim(start, space.question())? else { return None };
    let first = space.play(start)?.ok()?;
    let mut listed = space.neighbours(start, Direction::Forward, &Budget::unlimited()).ok()?;
    (!listed.any(|next| space.is_same_move(next, first))).then(|| space.move_label(start, first))
}
