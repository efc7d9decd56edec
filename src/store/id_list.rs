//! A long list of ids, at four bytes each as long as they fit in that.

use std::ops::Range;

use crate::limits::{Budget, Limit};

#[derive(Default)]
pub(crate) struct IdList {
    low: Vec<u32>,
    /// The high 32 bits of each id. This list may be shorter than `low`, and missing entries are
    /// zero.
    high: Vec<u32>,
}

impl IdList {
    pub fn len(&self) -> usize {
        self.low.len()
    }

    pub fn extend(&mut self, ids: &[u64], budget: &Budget) -> Result<(), Limit> {
        if ids.iter().any(|&id| id >> 32 != 0) {
            let missing = self.low.len() + ids.len() - self.high.len();
            budget.reserve(&mut self.high, missing)?;
            self.high.resize(self.low.len(), 0);
            self.high.extend(ids.iter().map(|&id| (id >> 32) as u32));
        }
        budget.reserve(&mut self.low, ids.len())?;
        self.low.extend(ids.iter().map(|&id| id as u32));
        Ok(())
    }

    /// The ids at a range of indices, a chunk at a time.
    pub fn chunks(&self, places: Range<usize>) -> impl Iterator<Item = Vec<u64>> {
        const CHUNK: usize = 2048;
        let id = |place: usize| {
            u64::from(self.low[place]) | u64::from(self.high.get(place).copied().unwrap_or(0)) << 32
        };
        let end = places.end;
        places.step_by(CHUNK).map(move |first| (first..end.min(first + CHUNK)).map(id).collect())
    }
}
