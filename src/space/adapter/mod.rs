//! A [`Puzzle`] as a `Space`. This is compiled again for each puzzle, so it holds no algorithm.

mod held;
mod stored;

use std::cell::OnceCell;

use super::depth_first::{Costs, DepthFirst, Heuristic};
use super::interner::{Canonical, Interner};
use super::{Codes, Direction, Held};
use crate::puzzle::{Backward, Codec, Puzzle};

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
    /// States are interned, without symmetry, until it is [renumbered](super::Space::renumber).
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

    fn price(&self, from: &P::State, action: &P::Move) -> u64 {
        self.costs.as_ref().map_or(1, |price| price(from, action))
    }

    #[inline(never)]
    fn push(&mut self, state: P::State, action: Option<P::Move>, cost: u64) -> Held {
        self.held.push(HeldState { state, action, cost });
        self.held.len() - 1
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
}

/// The one copy of the successors for all work that is not an inner loop.
#[inline(never)]
fn each_move<P: Puzzle>(puzzle: &P, state: &P::State, visit: &mut dyn FnMut(P::Move, P::State)) {
    puzzle.successors(state, visit);
}
