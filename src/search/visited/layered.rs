//! A visited set that hands out a space one layer at a time.

use crate::limits::{Budget, Halt, Limit};
use crate::space::{Goal, Id, Space};
use crate::store::Store;

/// All that the breadth-first loop needs of a store.
pub(crate) trait Layered {
    /// The store in use; never `Auto`.
    fn kind(&self) -> Store;

    /// Moves on to the next layer and returns its width. If that is 0, or a limit is met, the
    /// current layer stays. A layer wider than `room` meets [`Limit::States`].
    fn advance(&mut self, space: &mut dyn Space, room: u64, budget: &Budget) -> Result<u64, Halt>;
}

/// A store whose states can be read back.
pub(crate) trait Visited: Layered + Sync {
    /// Offers states to the first layer.
    fn seed(&mut self, ids: &[Id], budget: &Budget) -> Result<(), Limit>;

    /// Ends the layer under way, as [`advance`](Layered::advance) does.
    fn finish(&mut self, room: u64, budget: &Budget) -> Result<u64, Limit>;

    /// From now on, ends a layer at its first goal. False if this store can't.
    fn watch_for(&mut self, _: Goal) -> bool {
        false
    }

    /// The goal that ended the current layer.
    fn goal(&self) -> Option<Id> {
        None
    }

    fn contains(&self, id: Id) -> bool;

    /// The current layer is read in this many chunks.
    fn chunks(&self) -> usize;

    /// `scratch` may come to hold the ids.
    fn chunk<'a>(&'a self, chunk: usize, scratch: &'a mut Vec<Id>) -> &'a [Id];

    /// A shortest path from `end`, in the current layer, back to the first. The store must keep
    /// paths. `None` if the puzzle's moves don't repeat themselves.
    fn trail(&self, space: &dyn Space, end: Id, budget: &Budget) -> Result<Option<Vec<Id>>, Halt>;
}
