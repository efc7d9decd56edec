//! The states that wait for their turn, by their slots.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::limits::{Budget, Limit};

/// The costs that have a bucket: this many from the least that waits.
const WINDOW: usize = 4096;

/// A state in a heap. Ties go to the one nearer a goal, then to fewer moves, then by `turn`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked {
    pub priority: Reverse<u128>,
    pub estimate: Reverse<u64>,
    pub depth: Reverse<u32>,
    pub turn: u32,
}

pub(super) enum Queue {
    /// One state at a time, in a strict order.
    Heap(BinaryHeap<Ranked>),
    /// All states of one cost at a time, so that they can be expanded as a batch.
    Buckets(Box<Buckets>),
}

/// Dial's queue, with a heap for the costs past its window. No cost may be below the last taken.
pub(super) struct Buckets {
    least: u128,
    /// A ring, indexed by cost modulo the window.
    buckets: Vec<Vec<u32>>,
    /// A bit for each bucket that has a state.
    occupied: [u64; WINDOW / 64],
    later: BinaryHeap<(Reverse<u128>, u32)>,
}

impl Buckets {
    pub fn new() -> Self {
        Self { least: 0, buckets: Vec::new(), occupied: [0; WINDOW / 64], later: BinaryHeap::new() }
    }

    #[inline]
    pub fn push(&mut self, cost: u128, slot: u32, budget: &Budget) -> Result<(), Limit> {
        if cost - self.least >= WINDOW as u128 {
            return budget.push_heap(&mut self.later, (Reverse(cost), slot));
        }
        let index = cost as usize % WINDOW;
        self.occupied[index / 64] |= 1 << (index % 64);
        if index >= self.buckets.len() {
            self.buckets.resize(index + 1, Vec::new());
        }
        budget.push(&mut self.buckets[index], slot)
    }

    /// Takes all states of the least cost.
    pub fn pop(&mut self, budget: &Budget) -> Result<Option<(u128, Vec<u32>)>, Limit> {
        let (soon, later) =
            (self.least_in_window(), self.later.peek().map(|&(Reverse(cost), _)| cost));
        let Some(least) = soon.into_iter().chain(later).min() else { return Ok(None) };
        self.least = least;
        let (index, mut slots) = (least as usize % WINDOW, Vec::new());
        if soon == Some(least) {
            self.occupied[index / 64] &= !(1 << (index % 64));
            slots = std::mem::take(&mut self.buckets[index]);
        }
        while let Some(&(_, slot)) = self.later.peek().filter(|(cost, _)| cost.0 == least) {
            budget.push(&mut slots, slot)?;
            self.later.pop();
        }
        Ok(Some((least, slots)))
    }

    fn least_in_window(&self) -> Option<u128> {
        let mut ahead = 0;
        while ahead < WINDOW {
            let index = (self.least as usize).wrapping_add(ahead) % WINDOW;
            match self.occupied[index / 64] >> (index % 64) {
                0 => ahead += 64 - index % 64,
                bits => return Some(self.least + (ahead as u32 + bits.trailing_zeros()) as u128),
            }
        }
        None
    }

    /// Gives each state the slot that `moved` says.
    pub fn move_slots(&mut self, moved: impl Fn(u32) -> u32) {
        self.buckets.iter_mut().flatten().for_each(|slot| *slot = moved(*slot));
        self.later = self.later.drain().map(|(cost, slot)| (cost, moved(slot))).collect();
    }
}
