//! A puzzle as the algorithms see it.
//!
//! A search speaks in [ids](Id), a batch at a time. What is shown to people goes through
//! [held states](Handle), which are real: symmetry never changes them.

use std::ops::{ControlFlow, Range};

use crate::amount::Units;
use crate::error::Error;
use crate::limits::{Budget, Halt, Limit, Threads};
use crate::puzzle::{Appearance, Claim, PatternTable, Question, Tile, Transition};
use crate::store::Expander;

/// A stored state: its code, or else its place in the order that states were found.
pub(crate) type Id = u64;

/// The child of a move that leads to no stored state. See [`Children::Known`].
pub(crate) const UNKNOWN: Id = Id::MAX;

/// A place on the stack of real states, each of which is held with the move that led to it.
pub(crate) type Handle = usize;

/// How states get their ids.
#[derive(Clone, Copy)]
pub(crate) struct Numbering {
    /// Whether symmetric states share one.
    pub is_reduced: bool,
    /// Whether ids are codes, if the puzzle has a codec. Otherwise states are interned.
    pub wants_codes: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Capability {
    Costs,
    Symmetry,
    Heuristic,
    /// The goals are listed, and predecessors lead from them to the start.
    Backward,
    /// Predecessors lead to every state that could be a start, too.
    AllStarts,
    /// It says which states could be a start.
    AnyStart,
}

/// How far a search relies on a heuristic never to overestimate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trust {
    /// Its author has proved it.
    Proved,
    /// It is checked along the path that is found, and assumed to be right elsewhere.
    Assumed,
    /// The same, but only where a search without it takes too many states.
    Doubted,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The puzzle's own.
    Own,
    /// The states that show this value.
    Value(i128),
    /// The states that could be a start.
    Start,
    /// No state: the puzzle asks for the nearest value, and a limit has kept that from being found.
    Unknown,
}

/// What becomes of the children of an interned state. A code needs no room, so all have one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Children {
    /// Every move is listed, and new children get ids.
    All,
    /// Only the first move to each new child is listed, and without its cost.
    New,
    /// Every move is listed, and new children are [`UNKNOWN`].
    Known,
}

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub direction: Direction,
    pub children: Children,
    /// Threads that may share the work. They list no costs.
    pub threads: Option<&'a Threads>,
}

impl Request<'_> {
    pub fn forward(children: Children) -> Self {
        Self { direction: Direction::Forward, children, threads: None }
    }
}

/// The part of a space of codes that threads can share.
pub(crate) trait Codes: Expander {
    /// Visits those of `codes` that are the puzzle's own goals.
    fn each_goal(&self, codes: &[Id], visit: &mut dyn FnMut(Id) -> ControlFlow<()>);
}

/// Between a puzzle's former codes and those of today.
#[cfg(feature = "checkpoints")]
pub(crate) trait FormerCodes: Sync {
    fn max_code(&self) -> u64;

    fn to_former(&self, code: u64) -> u64;

    fn to_current(&self, former: u64) -> u64;
}

/// One depth-first pass of IDA*, over all paths within a bound.
pub(crate) struct Pass {
    pub goal: Goal,
    pub bound: u128,
    /// The least cost and estimate that was over the bound.
    pub next_bound: u128,
    /// The states visited, in earlier passes too.
    pub visits: u64,
    pub has_skipped_deep: bool,
    pub is_over: bool,
}

/// The stored states, and the moves between them.
pub(crate) trait Space: States {
    /// Forgets all ids, and gives them out in this way from now on.
    fn renumber(&mut self, numbering: Numbering);

    /// The moves in one direction, if ids are codes.
    fn codes(&self, direction: Direction) -> Option<&dyn Codes>;

    /// If ids are codes, and an earlier version of the puzzle had other ones.
    #[cfg(feature = "checkpoints")]
    fn former_codes(&self) -> Option<Box<dyn FormerCodes + '_>>;

    /// How many states have been interned.
    fn interned(&self) -> u64;

    /// The id of a held state, which is interned if need be.
    fn id_of(&mut self, state: Handle, budget: &Budget) -> Result<Id, Limit>;

    /// Visits the goals that the puzzle lists, until `visit` breaks.
    fn listed_goals(
        &mut self,
        visit: &mut dyn FnMut(Id) -> ControlFlow<()>,
        budget: &Budget,
    ) -> Result<(), Halt>;

    /// Puts in `moves` those from a batch of the first `ids`, and says how many ids that was.
    ///
    /// Interned states come one after another, each with its moves in the order of its successors.
    fn expand(
        &mut self,
        ids: &[Id],
        request: Request,
        moves: &mut Vec<Transition>,
        budget: &Budget,
    ) -> Result<usize, Halt>;

    /// Visits those of `ids` that are goals, until `visit` breaks.
    fn each_goal(&self, ids: &[Id], goal: Goal, visit: &mut dyn FnMut(Id) -> ControlFlow<()>);

    /// Adds the heuristic's lower bound for each of `ids` to `estimates`, or 0 without one.
    fn estimate(&self, ids: &[Id], estimates: &mut Vec<u64>);

    fn patterns(&self) -> Vec<&PatternTable>;

    fn values(&self, id: Id, visit: &mut dyn FnMut(i128));

    /// Begins a pass of IDA*. `last_visits` were made by the pass before.
    fn begin_pass(&mut self, starts: &[Handle], last_visits: u64, budget: &Budget);

    /// Goes on until the pass is over or has made `until` visits, or holds a path to a goal.
    fn continue_pass(
        &mut self,
        pass: &mut Pass,
        until: u64,
        budget: &Budget,
    ) -> Result<Option<Range<Handle>>, Halt>;

    /// Holds the stored state with this id.
    fn hold(&mut self, id: Id) -> Handle;

    /// Holds the end of the cheapest move from `from` to a state that is stored as `to`.
    fn follow(&mut self, from: Handle, to: Id) -> Option<Handle>;
}

/// What a puzzle says of itself, and a stack of its real states.
pub(crate) trait States {
    fn title(&self) -> Option<String>;

    fn question(&self) -> Question;

    fn units(&self) -> Units;

    fn offers(&self, capability: Capability) -> bool;

    fn trust_in_heuristic(&self) -> Trust;

    /// Fails if the rules have met a fault.
    fn check(&self) -> Result<(), Error>;

    fn clear_fault(&self);

    /// The height of the stack, which is the place of the next state to be held.
    fn height(&self) -> Handle;

    /// Drops some held states. Those above them move down.
    fn release(&mut self, states: Range<Handle>);

    fn starts(&mut self) -> Range<Handle>;

    /// All states that could be a start, if the puzzle [says](Capability::AnyStart) which.
    fn all_starts(&mut self, budget: &Budget) -> Result<Range<Handle>, Limit>;

    /// The successors or the predecessors of `from`.
    fn neighbours(
        &mut self,
        from: Handle,
        direction: Direction,
        budget: &Budget,
    ) -> Result<Range<Handle>, Limit>;

    /// The state after the move that led to `like` is made from `from`, if it is legal there.
    fn apply(&mut self, from: Handle, like: Handle) -> Option<Handle>;

    fn canonical(&mut self, state: Handle) -> Handle;

    /// What the closed form says. [`play`](Self::play) then makes its moves.
    fn claim(&mut self, from: Handle, question: Question) -> Option<Claim>;

    /// Makes the next move of the last claim. The label of an illegal one is the error.
    fn play(&mut self, from: Handle) -> Option<Result<Handle, String>>;

    /// The greatest code of the plain or the canonical codec, if there is one.
    fn max_code(&self, is_reduced: bool) -> Option<u64>;

    /// How the plain or the canonical codec fails to give `state` a code of its own, if it does.
    fn codec_fault(&self, state: Handle, is_reduced: bool) -> Option<String>;

    fn is_goal(&self, state: Handle, goal: Goal) -> bool;

    fn is_same_state(&self, a: Handle, b: Handle) -> bool;

    /// Whether one and the same move led to both.
    fn is_same_move(&self, a: Handle, b: Handle) -> bool;

    /// The cost of the move that led to `state`.
    fn cost(&self, state: Handle) -> u64;

    fn label(&self, state: Handle) -> String;

    fn appearance(&self, state: Handle) -> Appearance;

    fn tiles(&self, state: Handle) -> Vec<Tile>;

    /// The look with its tiles.
    fn picture(&self, state: Handle) -> Appearance {
        let tiles = self.tiles(state).into_iter().filter(Tile::is_drawable).collect();
        Appearance { tiles, ..self.appearance(state) }
    }

    /// The label of the move that led from `from` to `to`.
    fn move_label(&self, from: Handle, to: Handle) -> String;
}

impl dyn Space + '_ {
    /// Does `work`, and then drops the states that it held.
    pub fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let height = self.height();
        let result = work(self);
        self.release(height..self.height());
        result
    }

    pub fn first_goal(&self, ids: &[Id], goal: Goal) -> Option<Id> {
        let mut first = None;
        self.each_goal(ids, goal, &mut |id| {
            first = Some(id);
            ControlFlow::Break(())
        });
        first
    }

    pub fn least_estimate(&self, ids: &[Id]) -> u64 {
        let mut estimates = Vec::new();
        self.estimate(ids, &mut estimates);
        estimates.into_iter().min().unwrap_or(0)
    }

    pub fn label_of(&mut self, id: Id) -> String {
        self.scoped(|space| {
            let state = space.hold(id);
            space.label(state)
        })
    }
}
