//! What the puzzle says of itself, and the stack of real states that are shown to people.

use std::ops::Range;

use super::{Adapter, HeldState};
use crate::amount::Units;
use crate::error::Error;
use crate::limits::{Budget, Limit, Poller};
use crate::puzzle::{Backward, Claim, Extent, Look, Puzzle, Question};
use crate::space::coded::check_rules;
use crate::space::depth_first::meets;
use crate::space::{Capability, Direction, Goal, Held, States};

impl<P: Puzzle> Adapter<'_, P> {
    #[inline(never)]
    fn make_move(&mut self, from: Held, action: P::Move) -> Result<Held, String> {
        let state = self.state(from);
        let Some(next) = self.puzzle.apply(state, &action) else {
            return Err(self.puzzle.move_label(state, &action));
        };
        let cost = self.price(state, &action);
        Ok(self.push(next, Some(action), cost))
    }
}

impl<P: Puzzle> States for Adapter<'_, P> {
    fn title(&self) -> Option<String> {
        self.puzzle.title()
    }

    fn question(&self) -> Question {
        self.puzzle.question()
    }

    fn units(&self) -> Units {
        self.puzzle.units()
    }

    fn offers(&self, capability: Capability) -> bool {
        let extent = || self.puzzle.backward().map(|backward| backward.extent());
        match capability {
            Capability::Costs => self.costs.is_some(),
            Capability::Symmetry => self.symmetry().is_some(),
            Capability::Heuristic => self.heuristic().is_some(),
            Capability::Backward => extent() >= Some(Extent::ToStart),
            Capability::AllStarts => extent() >= Some(Extent::AllStarts),
        }
    }

    fn check(&self) -> Result<(), Error> {
        check_rules(self.puzzle)
    }

    fn height(&self) -> Held {
        self.held.len()
    }

    fn release(&mut self, states: Range<Held>) {
        self.held.drain(states);
    }

    fn starts(&mut self) -> Range<Held> {
        let first = self.push(self.puzzle.start(), None, 0);
        for start in self.puzzle.other_starts() {
            self.push(start, None, 0);
        }
        first..self.height()
    }

    fn neighbours(
        &mut self,
        from: Held,
        direction: Direction,
        budget: &Budget,
    ) -> Result<Range<Held>, Limit> {
        let (state, first) = (self.state(from).clone(), self.height());
        let mut held = std::mem::take(&mut self.held);
        let (mut poller, mut status) = (Poller::default(), Ok(()));
        self.each_neighbour(&state, direction, &mut |next, action| {
            let cost = action.as_ref().map_or(1, |action| self.price(&state, action));
            status = status.and_then(|()| poller.tick(1, budget));
            status = status
                .and_then(|()| budget.push(&mut held, HeldState { state: next, action, cost }));
        });
        self.held = held;
        status.map(|()| first..self.height())
    }

    fn apply(&mut self, from: Held, like: Held) -> Option<Held> {
        self.make_move(from, self.action(like).clone()).ok()
    }

    fn canonical(&mut self, state: Held) -> Held {
        match self.symmetry() {
            Some(canonical) => self.push(canonical(self.state(state)), None, 0),
            None => state,
        }
    }

    fn claim(&mut self, from: Held, question: Question) -> Option<Claim> {
        let closed_form = self.puzzle.closed_form(self.state(from), question)?;
        self.claimed_moves = closed_form.moves;
        Some(closed_form.claim)
    }

    fn play(&mut self, from: Held) -> Option<Result<Held, String>> {
        let action = self.claimed_moves.as_mut()?.next()?;
        Some(self.make_move(from, action))
    }

    fn max_code(&self, is_reduced: bool) -> Option<u64> {
        Some(self.codec(is_reduced)?.max_code())
    }

    fn encode(&self, state: Held, is_reduced: bool) -> Option<u64> {
        Some(self.codec(is_reduced)?.encode(self.state(state)))
    }

    fn decode(&mut self, code: u64, is_reduced: bool) -> Option<Held> {
        Some(self.push(self.codec(is_reduced)?.decode(code), None, 0))
    }

    fn is_goal(&self, state: Held, goal: Goal) -> bool {
        meets(self.puzzle, self.state(state), goal)
    }

    fn is_same_state(&self, a: Held, b: Held) -> bool {
        self.state(a) == self.state(b)
    }

    fn is_same_move(&self, a: Held, b: Held) -> bool {
        self.held[a].action == self.held[b].action
    }

    fn cost(&self, state: Held) -> u64 {
        self.held[state].cost
    }

    #[inline(never)]
    fn label(&self, state: Held) -> String {
        self.puzzle.state_label(self.state(state))
    }

    fn look(&self, held: Held) -> Look {
        let (puzzle, state) = (self.puzzle, self.state(held));
        Look {
            label: self.label(held),
            vessels: puzzle.vessels(state),
            position: puzzle.position(state),
        }
    }

    fn move_label(&self, from: Held, to: Held) -> String {
        self.puzzle.move_label(self.state(from), self.action(to))
    }
}
