//! Counting the reachable states.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::{Bfs, Search};
use crate::error::Error;
use crate::limits::{self, Halt, Limit};
use crate::puzzle::Puzzle;
use crate::space::{Direction, Space, adapt};
use crate::store::{Layers, Store};

/// What [`Search::explore`](crate::Search::explore) found. It serialises as the JSON of `explore`.
#[derive(Clone, Debug, Default)]
pub struct Exploration {
    pub(crate) layers: Layers,
    pub(crate) store: Store,
    pub(crate) limit: Option<Limit>,
    /// The depth of the checkpoint that the count began from, if it did.
    #[cfg(feature = "checkpoints")]
    pub(crate) resumed_at: Option<u64>,
    /// About how many bytes a checkpoint's codes need, if they didn't fit in memory.
    #[cfg(feature = "checkpoints")]
    pub(crate) bytes_needed: Option<u64>,
    /// The bytes that all processes sent each other, if there were several processes.
    pub(crate) bytes_exchanged: Option<u64>,
}

impl Exploration {
    /// The layers that were counted in full.
    pub fn layers(&self) -> &Layers {
        &self.layers
    }

    /// The limit that stopped the count, or `None` if it is complete.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.limit
    }

    /// The store in use at the end.
    pub fn store(&self) -> Store {
        self.store
    }
}

impl Serialize for Exploration {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let count = 6 + usize::from(self.bytes_exchanged.is_some());
        let mut fields = serializer.serialize_struct("Exploration", count)?;
        fields.serialize_field("status", limits::status(self.limit))?;
        fields.serialize_field("limit", &self.limit)?;
        fields.serialize_field("states", &self.layers.states())?;
        fields.serialize_field("depth", &self.layers.depth())?;
        fields.serialize_field("store", &self.store)?;
        if let Some(bytes) = self.bytes_exchanged {
            fields.serialize_field("bytes_exchanged", &bytes)?;
        }
        fields.serialize_field("layers", &self.layers)?;
        fields.end()
    }
}

impl Search {
    /// Counts the reachable states layer by layer, going on through goals.
    ///
    /// ```
    /// let clock = statewalk::from_fn(0, |&hour| [(hour + 1) % 12, (hour + 11) % 12], |_| false);
    /// let exploration = statewalk::Search::new().explore(&clock)?;
    /// assert_eq!(exploration.layers().iter().collect::<Vec<_>>(), [1, 2, 2, 2, 2, 2, 1]);
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    pub fn explore<P: Puzzle>(&self, puzzle: &P) -> Result<Exploration, Error> {
        explore(&mut adapt(puzzle), self)
    }
}

pub(crate) fn explore(space: &mut dyn Space, search: &Search) -> Result<Exploration, Error> {
    search.run(space, |space, query| {
        let mut found = Exploration { store: search.store, ..Exploration::default() };
        query.renumber(space);
        let walked = Bfs::begin(space, query, Direction::Forward, false).and_then(|mut bfs| {
            let walked = bfs.run_to_end(space, query.budget);
            (found.store, found.layers) = (bfs.store.kind(), bfs.layers);
            walked
        });
        Ok(Exploration { limit: Halt::limit_of(walked)?, ..found })
    })
}
