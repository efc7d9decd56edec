//! Strongly connected components and traps, by Tarjan's algorithm on the space itself.
//!
//! States go by their slots here. It holds no list of moves: a state is expanded again when the
//! walk comes back to it.

use fixedbitset::FixedBitSet;

use crate::limits::{Budget, Halt, Poller};
use crate::search::{Digraph, Slots};
use crate::space::{Id, Transition};
use crate::store::Zeroed;

/// A state's mark is one of these or, while its component is open, the least turn that it is
/// known to lead back to.
const UNVISITED: u32 = 0;
const TRAPPED: u32 = u32::MAX;
const REACHES_GOAL: u32 = u32::MAX - 1;

/// The turn of the states that lead back to the only start.
const HOME: u32 = 1;

/// A state on the walk's own path.
#[derive(Clone, Copy)]
struct Frame {
    slot: Id,
    turn: u32,
    /// The height of `waiting` below its children.
    waiting_from: usize,
    /// How many unvisited children the next expansion may set aside. It doubles, so that a state
    /// with very many moves is not expanded once for each.
    quota: usize,
}

#[derive(Default)]
pub(super) struct Components {
    pub count: u64,
    pub largest: u64,
    /// The states from which no goal can be reached.
    pub traps: u64,
    marks: Zeroed<u32>,
    /// The states that were known before the walk to lead back to the only start.
    home: FixedBitSet,
    next_turn: u32,
    path: Vec<Frame>,
    waiting: Vec<Id>,
    /// The states that the walk has left, whose component is open, and whether they lead to a goal.
    open: Vec<(u32, bool)>,
    moves: Vec<Transition>,
    poller: Poller,
}

impl Components {
    /// For states with slots below `slots`. `home` is the start, if there is only one.
    pub fn new(slots: usize, home: Option<usize>, budget: &Budget) -> Result<Self, Halt> {
        let mut found = Self { next_turn: HOME + 1, ..Self::default() };
        found.marks = Zeroed::new(slots, budget)?;
        found.home = budget.bit_set(slots)?;
        found.home.extend(home);
        Ok(found)
    }

    /// A state with a move into the start's component is part of it. Given the moves in
    /// breadth-first order, this settles most states of most puzzles, and spares them the walk.
    pub fn note(&mut self, moves: &[Transition]) {
        // Whether a move leads there can't be predicted, so the bit is copied without a branch.
        let (words, bits) = (self.home.as_mut_slice(), usize::BITS as usize);
        for &Transition { parent, child, .. } in moves {
            let (parent, child) = (parent as usize, child as usize);
            words[parent / bits] |= (words[child / bits] >> (child % bits) & 1) << (parent % bits);
        }
    }

    fn is_home(&self, slot: Id) -> bool {
        self.home.contains(slot as usize)
    }

    pub fn home_states(&self) -> u64 {
        self.home.count_ones(..) as u64
    }

    /// Closes a component that leads to a goal. The start's own stays open until
    /// [`finish`](Self::finish).
    pub fn settle(&mut self, component: FixedBitSet) {
        if !component.is_disjoint(&self.home) {
            self.home = component;
            return;
        }
        for slot in component.ones() {
            self.marks[slot] = REACHES_GOAL;
        }
        self.close(component.count_ones(..) as u64, true);
    }

    fn mark(&self, slot: Id) -> u32 {
        if self.is_home(slot) { HOME } else { self.marks[slot as usize] }
    }

    /// Visits all that `root` leads to.
    pub fn walk(
        &mut self,
        graph: &mut dyn Digraph,
        slots: &mut Slots,
        root: Id,
        budget: &Budget,
    ) -> Result<(), Halt> {
        self.enter(root, budget)?;
        while let Some(frame) = self.path.last_mut() {
            let Frame { slot, waiting_from, quota, .. } = *frame;
            if self.waiting.len() > waiting_from {
                let child = self.waiting.pop().expect("one is waiting");
                self.enter(child, budget)?;
                continue;
            }
            frame.quota *= 2;
            slots.expand(graph, &[slot], &mut self.moves, budget)?;
            self.poller.tick(1 + self.moves.len(), budget)?;
            for index in 0..self.moves.len() {
                let child = self.moves[index].child;
                if self.mark(child) == UNVISITED && self.waiting.len() < waiting_from + quota {
                    budget.push(&mut self.waiting, child)?;
                }
            }
            if self.waiting.len() == waiting_from {
                self.leave(graph.is_goal(slots.id(slot as usize)), budget)?;
            }
        }
        Ok(())
    }

    fn enter(&mut self, slot: Id, budget: &Budget) -> Result<(), Halt> {
        if self.mark(slot) == UNVISITED {
            let (turn, waiting_from) = (self.next_turn, self.waiting.len());
            budget.push(&mut self.path, Frame { slot, turn, waiting_from, quota: 1 })?;
            self.marks[slot as usize] = turn;
            self.next_turn += 1;
        }
        Ok(())
    }

    /// Ends the last state of the path, whose `moves` all lead to visited states.
    fn leave(&mut self, is_goal: bool, budget: &Budget) -> Result<(), Halt> {
        let Frame { slot, turn, .. } = self.path.pop().expect("a state is being left");
        let marks = || self.moves.iter().map(|listed| self.mark(listed.child));
        let least = marks().fold(turn, u32::min);
        let mut reaches_goal = is_goal || marks().any(|mark| mark == REACHES_GOAL);
        self.marks[slot as usize] = least;
        budget.push(&mut self.open, (slot as u32, reaches_goal))?;
        if least < turn {
            return Ok(());
        }
        // Nothing that it leads to leads back past it, so it closes a component.
        let is_older = |&(slot, _): &(u32, bool)| self.marks[slot as usize] < turn;
        let first = self.open.iter().rposition(is_older).map_or(0, |older| older + 1);
        reaches_goal |= self.open[first..].iter().any(|&(_, reaches_goal)| reaches_goal);
        self.close((self.open.len() - first) as u64, reaches_goal);
        for (slot, _) in self.open.drain(first..) {
            self.marks[slot as usize] = if reaches_goal { REACHES_GOAL } else { TRAPPED };
        }
        Ok(())
    }

    fn close(&mut self, states: u64, reaches_goal: bool) {
        self.count += 1;
        self.largest = self.largest.max(states);
        self.traps += if reaches_goal { 0 } else { states };
    }

    /// Closes the start's component, once all states are visited. It leads to every state.
    pub fn finish(&mut self, has_goal: bool) {
        if self.home_states() > 0 {
            self.close(self.home_states() + self.open.len() as u64, has_goal);
        }
    }
}
