//! A [`Puzzle`] as a [`Space`]. This is compiled again for each puzzle, so it holds no algorithm.

use std::cell::OnceCell;
use std::ops::{ControlFlow, Range};

use super::coded::{self, check_rules};
use super::depth_first::{Costs, DepthFirst, Heuristic, meets};
use super::interner::{Canonical, Expansion, Interner, Sink};
use super::{
    Capability, Children, Codes, Direction, Goal, Held, Id, Move, Numbering, Pass, Request, Space,
    States,
};
use crate::error::Error;
use crate::limits::{Budget, Halt, Limit, Poller};
use crate::puzzle::{Backward, Claim, Codec, Look, Puzzle, Question};

/// The moves that are listed at a time, where ids are codes.
const BATCH: usize = 256;

/// A capability, which is asked for when it is first needed, since some take time to make.
type Lazy<T> = OnceCell<Option<Box<T>>>;

type Predecessors<'a, S> = dyn Fn(&S, &mut dyn FnMut(S)) + Sync + 'a;

struct HeldState<S, M> {
    state: S,
    /// The move that led here, if one did.
    action: Option<M>,
    cost: u64,
}

pub(crate) struct Adapter<'a, P: Puzzle> {
    puzzle: &'a P,
    costs: Option<Box<Costs<'a, P>>>,
    symmetry: Lazy<Canonical<'a, P::State>>,
    heuristic: Lazy<dyn Heuristic<P::State> + 'a>,
    predecessors: Lazy<Predecessors<'a, P::State>>,
    /// The plain codec, then the canonical one.
    codecs: [Lazy<dyn Codec<P::State> + 'a>; 2],

    is_reduced: bool,
    is_coded: bool,
    /// The moves between codes: forward, then backward.
    codes: [Lazy<dyn Codes + 'a>; 2],
    interner: Interner<P::State>,
    prices: Vec<u64>,

    held: Vec<HeldState<P::State, P::Move>>,
    claimed_moves: Option<Box<dyn Iterator<Item = P::Move> + 'a>>,
    depth_first: Option<DepthFirst<P::State>>,
}

impl<'a, P: Puzzle> Adapter<'a, P> {
    /// States are interned, without symmetry, until it is [renumbered](Space::renumber).
    pub fn new(puzzle: &'a P) -> Self {
        Self {
            puzzle,
            costs: puzzle.costs().map(|costs| Box::new(costs) as _),
            symmetry: OnceCell::new(),
            heuristic: OnceCell::new(),
            predecessors: OnceCell::new(),
            codecs: Default::default(),
            is_reduced: false,
            is_coded: false,
            codes: Default::default(),
            interner: Interner::new(),
            prices: Vec::new(),
            held: Vec::new(),
            claimed_moves: None,
            depth_first: None,
        }
    }

    pub fn state(&self, held: Held) -> &P::State {
        &self.held[held].state
    }

    /// The move that led to a held state.
    pub fn action(&self, held: Held) -> &P::Move {
        self.held[held].action.as_ref().expect("a move led to this state")
    }

    #[inline(never)]
    fn symmetry(&self) -> Option<&Canonical<'a, P::State>> {
        self.symmetry.get_or_init(|| Some(Box::new(self.puzzle.symmetry()?))).as_deref()
    }

    #[inline(never)]
    fn heuristic(&self) -> Option<&(dyn Heuristic<P::State> + 'a)> {
        self.heuristic.get_or_init(|| Some(Box::new(self.puzzle.heuristic()?))).as_deref()
    }

    #[inline(never)]
    fn predecessors(&self) -> Option<&Predecessors<'a, P::State>> {
        let make = || -> Option<Box<Predecessors<'a, P::State>>> {
            let backward = self.puzzle.backward()?;
            Some(Box::new(move |state, visit| backward.predecessors(state, visit)))
        };
        self.predecessors.get_or_init(make).as_deref()
    }

    #[inline(never)]
    fn codec(&self, is_reduced: bool) -> Option<&(dyn Codec<P::State> + 'a)> {
        let make = || -> Option<Box<dyn Codec<P::State> + 'a>> {
            if is_reduced {
                Some(Box::new(self.puzzle.canonical_codec()?))
            } else {
                Some(Box::new(self.puzzle.codec()?))
            }
        };
        self.codecs[usize::from(is_reduced)].get_or_init(make).as_deref()
    }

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

    fn price(&self, from: &P::State, action: &P::Move) -> u64 {
        self.costs.as_ref().map_or(1, |price| price(from, action))
    }

    #[inline(never)]
    fn push(&mut self, state: P::State, action: Option<P::Move>, cost: u64) -> Held {
        self.held.push(HeldState { state, action, cost });
        self.held.len() - 1
    }

    #[inline(never)]
    fn make_move(&mut self, from: Held, action: P::Move) -> Result<Held, String> {
        let state = self.state(from);
        let Some(next) = self.puzzle.apply(state, &action) else {
            return Err(self.puzzle.move_label(state, &action));
        };
        let cost = self.price(state, &action);
        Ok(self.push(next, Some(action), cost))
    }

    /// The neighbours of a state, with their moves if they are successors.
    fn each_neighbour(
        &self,
        state: &P::State,
        direction: Direction,
        visit: &mut dyn FnMut(P::State, Option<P::Move>),
    ) {
        if direction == Direction::Forward {
            each_move(self.puzzle, state, &mut |action, next| visit(next, Some(action)));
        } else if let Some(predecessors) = self.predecessors() {
            predecessors(state, &mut |before| visit(before, None));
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

/// The one copy of the successors for all work that is not an inner loop.
#[inline(never)]
fn each_move<P: Puzzle>(puzzle: &P, state: &P::State, visit: &mut dyn FnMut(P::Move, P::State)) {
    puzzle.successors(state, visit);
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
    fn former_codes(&self) -> Option<Box<dyn super::FormerCodes + '_>> {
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

impl<P: Puzzle> States for Adapter<'_, P> {
    fn title(&self) -> Option<String> {
        self.puzzle.title()
    }

    fn question(&self) -> Question {
        self.puzzle.question()
    }

    fn offers(&self, capability: Capability) -> bool {
        match capability {
            Capability::Costs => self.costs.is_some(),
            Capability::Symmetry => self.symmetry().is_some(),
            Capability::Heuristic => self.heuristic().is_some(),
            Capability::Backward => self.predecessors().is_some(),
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
