//! States, grouped by what it costs to come to them.

use std::ops::{ControlFlow, Range};

use crate::limits::{Budget, Limit};
use crate::search::Bfs;
use crate::space::Id;
use crate::store::IdList;

#[derive(Default)]
pub(super) struct Levels {
    pub ids: IdList,
    /// Each level's cost, and where its ids end.
    ends: Vec<(u128, usize)>,
}

impl Levels {
    pub fn add(&mut self, ids: &[Id], cost: u128, budget: &Budget) -> Result<(), Limit> {
        self.ids.extend(ids, budget)?;
        self.ends.pop_if(|(last, _)| *last == cost);
        budget.push(&mut self.ends, (cost, self.ids.len()))
    }

    /// Adds the layer that `bfs` stands on, and returns its places among the ids.
    pub fn add_layer(&mut self, bfs: &mut Bfs, budget: &Budget) -> Result<Range<usize>, Limit> {
        let (first, depth) = (self.ids.len(), bfs.layers.depth().into());
        let mut add = |ids: &[Id]| {
            self.add(ids, depth, budget).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        };
        bfs.scan(&mut add, budget)?.break_value().map_or(Ok(first..self.ids.len()), Err)
    }

    /// Each cost, from the greatest, with the places of all states that were added at it.
    pub fn descending(&self) -> Vec<(u128, Range<usize>)> {
        let firsts = std::iter::once(0).chain(self.ends.iter().map(|&(_, end)| end));
        let mut levels: Vec<_> =
            self.ends.iter().zip(firsts).map(|(&(cost, end), first)| (cost, first..end)).collect();
        levels.sort_unstable_by_key(|(cost, places)| (std::cmp::Reverse(*cost), places.start));
        levels
    }
}
