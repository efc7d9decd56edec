//! The stored states: their ids, and the moves between them.

use std::ops::{ControlFlow, Range};

use super::{Adapter, each_move};
use crate::limits::{Budget, Halt, Limit, Poller};
use crate::puzzle::{Backward, Codec, Puzzle};
use crate::space::coded::{self, check_rules};
use crate::space::depth_first::{DepthFirst, meets};
use crate::space::interner::{Canonical, Expansion, Interner, Sink};
use crate::space::{
    Children, Codes, Direction, Goal, Held, Id, Move, Numbering, Pass, Request, Space, States,
};

/// The moves that are listed at a time, where ids are codes.
const BATCH: usize = 256;

impl<'a, P: Puzzle> Adapter<'a, P> {
    /// The codec that gives the ids, if they are codes.
    fn id_codec(&self) -> Option<&(dyn Codec<P::State> + 'a)> {
        if self.is_coded { self.codec(self.is_reduced) } else { None }
    }

    /// The symmetry that ids go by.
    fn reduction(&self) -> Option<&Canonical<'a, P::State>> {
        if self.is_reduced { self.symmetry() } else { None }
    }

    #[inline(never)]
    fn with_stored(&self, id: Id, visit: &mut dyn FnMut(&P::State)) {
        match self.id_codec() {
            Some(codec) => visit(&codec.decode(id)),
            None => visit(&self.interner.states()[id as usize]),
        }
    }

    #[inline(never)]
    fn store(&mut self, state: P::State, budget: &Budget) -> Result<Id, Limit> {
        let state = match self.reduction() {
            Some(canonical) => canonical(&state),
            None => state,
        };
        match self.id_codec() {
            Some(codec) => Ok(codec.encode(&state)),
            None => self.interner.intern(state, budget),
        }
    }

    fn expand_codes(
        &self,
        codec: &dyn Codec<P::State>,
        codes: &[Id],
        direction: Direction,
        moves: &mut Vec<Move>,
        budget: &Budget,
    ) -> Result<usize, Limit> {
        let (reduction, mut status, mut taken) = (self.reduction(), Ok(()), 0);
        while taken < codes.len().min(BATCH) && moves.len() < BATCH {
            let (parent, state) = (codes[taken], codec.decode(codes[taken]));
            self.each_neighbour(&state, direction, &mut |next, action| {
                let child = match reduction {
                    Some(canonical) => codec.encode(&canonical(&next)),
                    None => codec.encode(&next),
                };
                let cost = action.map_or(1, |action| self.price(&state, &action));
                status = status.and_then(|()| budget.push(moves, Move { parent, child, cost }));
            });
            status?;
            taken += 1;
        }
        Ok(taken)
    }

    fn expand_states(
        &mut self,
        ids: &[Id],
        Request { direction, children, threads }: Request,
        moves: &mut Vec<Move>,
        budget: &Budget,
    ) -> Result<usize, Halt> {
        let is_backward = direction == Direction::Backward && self.predecessors().is_some();
        let Self { puzzle, costs, symmetry, predecessors, interner, prices, .. } = self;
        let canonical = symmetry.get().and_then(Option::as_deref).filter(|_| self.is_reduced);
        let expansion = Expansion { canonical, children, budget };
        let predecessors = predecessors.get().and_then(Option::as_deref).filter(|_| is_backward);
        let neighbours = |state: &P::State, sink: &mut Sink<P::State>| match predecessors {
            Some(predecessors) => predecessors(state, &mut |before| sink.push(before)),
            None => puzzle.successors(state, |_, next| sink.push(next)),
        };
        if let Some(threads) = threads {
            interner.expand_in_parallel(ids, &neighbours, &expansion, threads, moves)?;
            return Ok(ids.len());
        }
        let Some(price) = costs.as_ref().filter(|_| children != Children::New && !is_backward)
        else {
            return Ok(interner.expand(ids, &mut &neighbours, &expansion, moves)?);
        };
        prices.clear();
        let mut with_prices = |state: &P::State, sink: &mut Sink<P::State>| {
            each_move(*puzzle, state, &mut |action, next| {
                prices.push(price(state, &action));
                sink.push(next);
            });
        };
        let taken = interner.expand(ids, &mut with_prices, &expansion, moves)?;
        moves.iter_mut().zip(prices).for_each(|(listed, price)| listed.cost = *price);
        Ok(taken)
    }
}

impl<P: Puzzle> Space for Adapter<'_, P> {
    fn renumber(&mut self, Numbering { is_reduced, wants_codes }: Numbering) {
        let is_reduced = is_reduced && self.symmetry().is_some();
        if is_reduced != self.is_reduced {
            self.codes = Default::default();
        }
        self.is_reduced = is_reduced;
        self.is_coded = wants_codes && self.codec(is_reduced).is_some();
        if !self.interner.states().is_empty() {
            self.interner = Interner::new();
        }
    }

    fn codes(&self, direction: Direction) -> Option<&dyn Codes> {
        let make = || coded::codes(self.puzzle, direction, self.is_reduced);
        if self.is_coded {
            self.codes[direction as usize].get_or_init(make).as_deref()
        } else {
            None
        }
    }

    #[cfg(feature = "checkpoints")]
    fn former_codes(&self) -> Option<Box<dyn crate::space::FormerCodes + '_>> {
        let current = self.id_codec().filter(|_| !self.is_reduced)?;
        Some(Box::new((self.puzzle.former_codec()?, current)))
    }

    fn interned(&self) -> u64 {
        self.interner.states().len() as u64
    }

    fn id_of(&mut self, state: Held, budget: &Budget) -> Result<Id, Limit> {
        self.store(self.state(state).clone(), budget)
    }

    fn listed_goals(
        &mut self,
        visit: &mut dyn FnMut(Id) -> ControlFlow<()>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let Some(backward) = self.puzzle.backward() else { return Ok(()) };
        let mut poller = Poller::default();
        for goal in backward.goals() {
            poller.tick(1, budget)?;
            if visit(self.store(goal, budget)?).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn expand(
        &mut self,
        ids: &[Id],
        request: Request,
        moves: &mut Vec<Move>,
        budget: &Budget,
    ) -> Result<usize, Halt> {
        let by_kernel = |codes| coded::moves_by_kernel(codes, ids, moves);
        if let Some(taken) = self.codes(request.direction).and_then(by_kernel) {
            return Ok(taken);
        }
        moves.clear();
        let taken = match self.id_codec() {
            Some(codec) => self.expand_codes(codec, ids, request.direction, moves, budget)?,
            None => self.expand_states(ids, request, moves, budget)?,
        };
        check_rules(self.puzzle)?;
        Ok(taken)
    }

    fn each_goal(&self, ids: &[Id], goal: Goal, visit: &mut dyn FnMut(Id) -> ControlFlow<()>) {
        if let (Goal::Own, Some(codes)) = (goal, self.codes(Direction::Forward)) {
            return codes.each_goal(ids, visit);
        }
        let codec = self.id_codec();
        for &id in ids {
            let decoded = codec.map(|codec| codec.decode(id));
            let state = decoded.as_ref().unwrap_or_else(|| &self.interner.states()[id as usize]);
            if meets(self.puzzle, state, goal) && visit(id).is_break() {
                return;
            }
        }
    }

    fn estimate(&self, id: Id) -> u64 {
        let mut estimate = 0;
        if let Some(heuristic) = self.heuristic() {
            self.with_stored(id, &mut |state| estimate = heuristic.estimate(state));
        }
        estimate
    }

    fn values(&self, id: Id, visit: &mut dyn FnMut(i128)) {
        self.with_stored(id, &mut |state| self.puzzle.values(state, &mut *visit));
    }

    fn begin_pass(&mut self, starts: &[Held], last_visits: u64, budget: &Budget) {
        // The last pass's cache goes before the next is made.
        self.depth_first = None;
        let starts = starts.iter().map(|&start| self.state(start).clone());
        self.depth_first = Some(DepthFirst::new(starts, last_visits, budget));
    }

    fn continue_pass(
        &mut self,
        pass: &mut Pass,
        until: u64,
        budget: &Budget,
    ) -> Result<Option<Range<Held>>, Halt> {
        let mut walk = self.depth_first.take().expect("a pass has begun");
        let heuristic = if pass.goal == Goal::Own { self.heuristic() } else { None };
        while pass.visits < until {
            if !walk.backtrack() {
                pass.is_over = true;
                break;
            }
            if let Some(goal) = walk.expand(self.puzzle, self.costs.as_deref(), pass, budget)? {
                let first = self.height();
                walk.trail_back(goal).for_each(|state| _ = self.push(state.clone(), None, 0));
                self.held[first..].reverse();
                return Ok(Some(first..self.height()));
            }
            walk.descend(heuristic, pass, budget)?;
        }
        self.depth_first = Some(walk);
        check_rules(self.puzzle)?;
        Ok(None)
    }

    fn hold(&mut self, id: Id) -> Held {
        let mut stored = None;
        self.with_stored(id, &mut |state| stored = Some(state.clone()));
        self.push(stored.expect("it was visited"), None, 0)
    }

    fn follow(&mut self, from: Held, to: Id) -> Option<Held> {
        let (state, reduction) = (self.state(from), self.reduction());
        let mut cheapest: Option<(P::State, P::Move, u64)> = None;
        self.with_stored(to, &mut |stored| {
            each_move(self.puzzle, state, &mut |action, next| {
                let is_stored =
                    reduction.map_or_else(|| next == *stored, |map| map(&next) == *stored);
                if is_stored {
                    let cost = self.price(state, &action);
                    if cheapest.as_ref().is_none_or(|&(.., least)| cost < least) {
                        cheapest = Some((next, action, cost));
                    }
                }
            });
        });
        let (next, action, cost) = cheapest?;
        Some(self.push(next, Some(action), cost))
    }
}
