//! Strongly connected components and traps, by Tarjan's algorithm on the space itself.
//!
//! It holds no list of moves: a state is expanded again when the walk comes back to it.

use crate::limits::{Budget, Halt, Poller};
use crate::search::Digraph;
use crate::space::{Id, Move};

/// A state's mark is one of these or, while its component is open, the least turn that it is
/// known to lead back to.
const UNVISITED: u32 = 0;
const TRAPPED: u32 = u32::MAX;
const REACHES_GOAL: u32 = u32::MAX - 1;

/// The turn of the states that lead back to the only start.
const HOME: u32 = 1;

/// A state on the walk's own path.
struct Frame {
    id: Id,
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
    marks: Vec<u32>,
    home_states: u64,
    next_turn: u32,
    path: Vec<Frame>,
    waiting: Vec<Id>,
    /// The states that the walk has left, whose component is open, and whether they lead to a goal.
    open: Vec<(Id, bool)>,
    moves: Vec<Move>,
    poller: Poller,
}

impl Components {
    /// For states with ids below `slots`. `home` is the start, if there is only one.
    pub fn new(slots: usize, home: Option<Id>, budget: &Budget) -> Result<Self, Halt> {
        let mut found = Self { next_turn: HOME + 1, ..Self::default() };
        found.marks = budget.filled(slots, UNVISITED)?;
        if let Some(home) = home {
            (found.marks[home as usize], found.home_states) = (HOME, 1);
        }
        Ok(found)
    }

    /// A state with a move into the start's component is part of it. Given the moves in
    /// breadth-first order, this settles most states of most puzzles, and spares them the walk.
    pub fn note(&mut self, moves: &[Move]) {
        for &Move { parent, child, .. } in moves {
            if self.marks[child as usize] == HOME && self.marks[parent as usize] != HOME {
                self.marks[parent as usize] = HOME;
                self.home_states += 1;
            }
        }
    }

    /// Visits all that `root` leads to.
    pub fn walk(&mut self, graph: &mut dyn Digraph, root: Id, budget: &Budget) -> Result<(), Halt> {
        self.enter(root, budget)?;
        while let Some(frame) = self.path.last_mut() {
            if self.waiting.len() > frame.waiting_from {
                let child = self.waiting.pop().expect("one is waiting");
                self.enter(child, budget)?;
                continue;
            }
            graph.expand(&[frame.id], &mut self.moves, budget)?;
            self.poller.tick(1 + self.moves.len(), budget)?;
            let children = self.moves.iter().map(|listed| listed.child);
            for child in
                children.filter(|&id| self.marks[id as usize] == UNVISITED).take(frame.quota)
            {
                budget.push(&mut self.waiting, child)?;
            }
            frame.quota *= 2;
            if self.waiting.len() == frame.waiting_from {
                self.leave(graph, budget)?;
            }
        }
        Ok(())
    }

    fn enter(&mut self, id: Id, budget: &Budget) -> Result<(), Halt> {
        if self.marks[id as usize] == UNVISITED {
            let (turn, waiting_from) = (self.next_turn, self.waiting.len());
            budget.push(&mut self.path, Frame { id, turn, waiting_from, quota: 1 })?;
            self.marks[id as usize] = turn;
            self.next_turn += 1;
        }
        Ok(())
    }

    /// Ends the last state of the path, whose `moves` all lead to visited states.
    fn leave(&mut self, graph: &dyn Digraph, budget: &Budget) -> Result<(), Halt> {
        let Frame { id, turn, .. } = self.path.pop().expect("a state is being left");
        let marks = || self.moves.iter().map(|listed| self.marks[listed.child as usize]);
        let least = marks().fold(turn, u32::min);
        let mut reaches_goal = graph.is_goal(id) || marks().any(|mark| mark == REACHES_GOAL);
        self.marks[id as usize] = least;
        budget.push(&mut self.open, (id, reaches_goal))?;
        if least < turn {
            return Ok(());
        }
        // Nothing that it leads to leads back past it, so it closes a component.
        let is_older = |&(id, _): &(Id, bool)| self.marks[id as usize] < turn;
        let first = self.open.iter().rposition(is_older).map_or(0, |older| older + 1);
        reaches_goal |= self.open[first..].iter().any(|&(_, reaches_goal)| reaches_goal);
        self.close((self.open.len() - first) as u64, reaches_goal);
        for (id, _) in self.open.drain(first..) {
            self.marks[id as usize] = if reaches_goal { REACHES_GOAL } else { TRAPPED };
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
        if self.home_states > 0 {
            self.close(self.home_states + self.open.len() as u64, has_goal);
        }
    }
}
