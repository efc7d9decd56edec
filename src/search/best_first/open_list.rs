//! The states that wait to be expanded: the least priority first, and among equals the newest.
//!
//! The list has three containers. Most states have a priority above the last one taken, and wait
//! unsorted in a radix heap. The few that are about to be taken lie sorted on a stack, as do all
//! states of a small search. A binary heap takes the rest: priorities past 64 bits, and priorities
//! that an inconsistent heuristic makes too low for the radix heap.
//!
//! A binary heap alone is 3.9 times as slow on `solve jugs 67 71 73 79 cost=litres`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::radix::{Entry, Radix};
use crate::limits::{Budget, Limit};

/// While the stack has fewer entries than this, a key is inserted in its sorted place. Past that, a
/// key that is out of order causes the radix heap to be made.
const SMALL: usize = 48;

/// In a long run of equal keys, only the best one in this many is sorted, since A* usually reaches
/// a goal from the first few.
const ORDERED_SHARE: usize = 8;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    priority: Reverse<u128>,
    progress: u64,
    slot: u32,
}

pub(super) struct OpenList {
    /// Sorted by descending key, so that the least key is on top.
    stack: Vec<Entry>,
    heap: BinaryHeap<Ranked>,
    /// Every key in the radix heap is above its base, and no key on the stack is above that base.
    radix: Option<Box<Radix>>,
}

impl OpenList {
    pub fn new() -> Self {
        Self { stack: Vec::with_capacity(SMALL), heap: BinaryHeap::new(), radix: None }
    }

    /// Adds a state. `progress` breaks ties in the binary heap, where the state with more goes
    /// first. A guided search passes the state's cost so far.
    #[inline(always)]
    pub fn push(
        &mut self,
        priority: u128,
        progress: u64,
        slot: u32,
        budget: &Budget,
    ) -> Result<(), Limit> {
        if let Ok(key) = u64::try_from(priority) {
            if let Some(radix) = self.radix.as_mut().filter(|radix| key > radix.base()) {
                return radix.push(Entry { key, slot }, budget);
            }
            if self.stack.len() < SMALL || self.stack.last().is_some_and(|top| key <= top.key) {
                budget.push(&mut self.stack, Entry { key, slot })?;
                let mut place = self.stack.len() - 1;
                while place > 0 && self.stack[place - 1].key < key {
                    self.stack[place] = self.stack[place - 1];
                    place -= 1;
                }
                self.stack[place] = Entry { key, slot };
                return Ok(());
            }
        }
        self.push_out_of_order(Ranked { priority: Reverse(priority), progress, slot }, budget)
    }

    #[inline(never)]
    fn push_out_of_order(&mut self, ranked: Ranked, budget: &Budget) -> Result<(), Limit> {
        budget.push_heap(&mut self.heap, ranked)?;
        if self.radix.is_some() {
            return Ok(());
        }
        let Some(Ok(least)) = self.peek().map(u64::try_from) else { return Ok(()) };
        self.radix = Some(Box::new(Radix::new(least)));
        let (stack, heap) = (std::mem::take(&mut self.stack), std::mem::take(&mut self.heap));
        for Ranked { priority, progress, slot } in heap.into_sorted_vec() {
            self.push(priority.0, progress, slot, budget)?;
        }
        stack.into_iter().try_for_each(|it| self.push(it.key.into(), 0, it.slot, budget))
    }

    #[inline(always)]
    fn peek(&self) -> Option<u128> {
        let stacked = self.stack.last().map(|top| top.key.into());
        match self.heap.peek() {
            None => stacked,
            Some(top) => Some(stacked.map_or(top.priority.0, |key| top.priority.0.min(key))),
        }
    }

    /// The least priority. This refills the stack from the radix heap if need be. With `progress`,
    /// it also orders the ties among the refilled entries, with the most progress on top.
    #[inline(always)]
    pub fn least(
        &mut self,
        progress: Option<&dyn Fn(u32) -> u64>,
        budget: &Budget,
    ) -> Result<Option<u128>, Limit> {
        let near = self.peek();
        match &mut self.radix {
            Some(radix) if near.is_none_or(|near| near > radix.base().into()) => {
                radix.take_least(&mut self.stack, budget)?;
                if let Some(progress) = progress {
                    order_ties(&mut self.stack, progress);
                }
                Ok(self.peek())
            }
            _ => Ok(near),
        }
    }

    /// Moves up to `most` slots of the [least](Self::least) priority to `slots`.
    #[inline(always)]
    pub fn take(
        &mut self,
        priority: u128,
        most: usize,
        slots: &mut Vec<u64>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        for _ in 0..most {
            let slot = match self.stack.pop_if(|top| priority == top.key.into()) {
                Some(entry) => entry.slot,
                None if self.heap.peek().is_some_and(|top| top.priority.0 == priority) => {
                    self.heap.pop().expect("it has a top").slot
                }
                None => break,
            };
            budget.push(slots, slot.into())?;
        }
        Ok(())
    }

    /// Replaces each entry's slot with `moved(slot)`.
    pub fn move_slots(&mut self, moved: &dyn Fn(u32) -> u32) {
        self.stack.iter_mut().for_each(|entry| entry.slot = moved(entry.slot));
        self.heap = self.heap.drain().map(|it| Ranked { slot: moved(it.slot), ..it }).collect();
        if let Some(radix) = &mut self.radix {
            radix.move_slots(moved);
        }
    }
}

/// Within each run of equal keys, moves the entries with the most progress to the top. A state's
/// progress is its cost so far, so among ties those states have the least estimate left.
///
/// Without this, A* is 1.6 times as slow on the benchmark's field of random walls.
fn order_ties(stack: &mut [Entry], progress: &dyn Fn(u32) -> u64) {
    for ties in stack.chunk_by_mut(|a, b| a.key == b.key).filter(|ties| ties.len() > 1) {
        let key = ties[0].key;
        ties.iter_mut().for_each(|entry| entry.key = progress(entry.slot));
        let order = |entry: &Entry| (entry.key, entry.slot);
        let unordered = ties.len().saturating_sub(SMALL.max(ties.len() / ORDERED_SHARE));
        if unordered > 0 {
            ties.select_nth_unstable_by_key(unordered, order);
        }
        ties[unordered..].sort_unstable_by_key(order);
        ties.iter_mut().for_each(|entry| entry.key = key);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Compares the list with a plain heap. Priorities rise by steps of every bit width, up to past
    /// 64 bits, and sometimes fall.
    #[test]
    fn priorities_come_out_in_order() {
        let budget = &Budget::unlimited();
        for seed in 0..140 {
            let (rng, bits) = (&mut fastrand::Rng::with_seed(seed), seed as u32 / 2 + 1);
            let (mut queue, mut plain, mut given) =
                (OpenList::new(), BinaryHeap::new(), Vec::new());
            let mut last = 0u128;
            for round in 0.. {
                for _ in 0..if round < 1500 { rng.usize(..5) } else { 0 } {
                    let step = rng.u128(..1 << bits);
                    let is_back = seed % 2 == 1 && rng.u8(..20) == 0;
                    let priority = if is_back { last.saturating_sub(step) } else { last + step };
                    queue.push(priority, 0, given.len() as u32, budget).unwrap();
                    plain.push(Reverse(priority));
                    given.push(priority);
                }
                let least = queue.least(Some(&u64::from), budget).unwrap();
                assert_eq!(least, plain.pop().map(|it| it.0), "{seed}");
                let Some(least) = least else { if round < 1500 { continue } else { break } };
                let mut slots = Vec::new();
                queue.take(least, 1, &mut slots, budget).unwrap();
                assert_eq!(given[slots[0] as usize], least);
                last = least;
            }
        }
    }
}
