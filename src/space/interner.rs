//! Interns states: keeps each distinct state once in an [`Arena`], and uses its index as its id.
//!
//! States are interned a batch at a time, so that the cache misses of their look-ups overlap.

use std::hash::Hash;

use super::{Children, Id, Transition, UNKNOWN};
use crate::limits::{Budget, Halt, Limit, Poller, Threads};
use crate::store::Arena;

/// About this many children are gathered before any of them is looked up.
const BATCH: usize = 128;

const POLL_EVERY: usize = 512;

/// Threads each take this many parents at a time.
const STRETCH: usize = 256;

pub(crate) type Canonical<'a, S> = dyn Fn(&S) -> S + Sync + 'a;

struct Candidate<S> {
    hash: u32,
    /// The index at which the arena probably holds this state, or `u32::MAX` for no guess.
    guess: u32,
    parent: u32,
    cost: u64,
    state: S,
}

/// Collects the neighbours of a batch of states. Hashing them and looking them up is left for
/// later, in tight loops.
pub(crate) struct Sink<'a, S> {
    candidates: Vec<Candidate<S>>,
    parent: u32,
    budget: &'a Budget,
    /// The limits are next checked when there are this many candidates.
    next_poll: usize,
    status: Result<(), Limit>,
}

impl<S> Sink<'_, S> {
    #[inline(always)]
    pub fn push(&mut self, state: S, cost: u64) {
        if self.candidates.len() < self.next_poll || self.may_go_on() {
            self.candidates.push(Candidate {
                hash: 0,
                guess: u32::MAX,
                parent: self.parent,
                cost,
                state,
            });
        }
    }

    /// Checks the limits and reserves room for more candidates. One state can have millions of
    /// neighbours, so it is not enough to check between states.
    #[cold]
    fn may_go_on(&mut self) -> bool {
        self.status = self.status.and_then(|()| self.budget.poll());
        self.status =
            self.status.and_then(|()| self.budget.reserve(&mut self.candidates, POLL_EVERY));
        self.next_poll += if self.status.is_ok() { POLL_EVERY } else { 0 };
        self.status.is_ok()
    }
}

/// The settings for expanding a batch.
pub(crate) struct Expansion<'a, S> {
    pub canonical: Option<&'a Canonical<'a, S>>,
    pub children: Children,
    pub budget: &'a Budget,
}

pub(crate) struct Interner<S> {
    pub arena: Arena<S>,
    candidates: Vec<Candidate<S>>,
    poller: Poller,
}

impl<S: Eq + Hash> Interner<S> {
    pub fn new() -> Self {
        Self {
            arena: Arena::new(),
            candidates: Vec::with_capacity(1000 / size_of::<Candidate<S>>()),
            poller: Poller::default(),
        }
    }

    #[inline(never)]
    pub fn intern(&mut self, state: S, budget: &Budget) -> Result<Id, Limit> {
        let (index, _) = self.arena.insert(self.arena.hash(&state), state, budget)?;
        Ok(index as Id)
    }

    /// Lists the moves from a prefix of `ids`, and returns the length of that prefix.
    pub fn expand(
        &mut self,
        ids: &[Id],
        neighbours: &dyn Fn(&S, &mut Sink<S>),
        expansion: &Expansion<S>,
        moves: &mut Vec<Transition>,
    ) -> Result<usize, Limit> {
        let Self { arena, candidates, poller } = self;
        candidates.clear();
        let taken = gather(arena, ids, neighbours, expansion, candidates, poller)?;
        admit(arena, candidates, expansion, moves)?;
        Ok(taken)
    }

    /// Like [`expand`](Self::expand), for all of `ids`. Threads list the children and look them up,
    /// and most turn out to be known. The new ones are then added in order on one thread, so the
    /// ids don't depend on the number of threads.
    pub fn expand_in_parallel(
        &mut self,
        ids: &[Id],
        neighbours: &(dyn Fn(&S, &mut Sink<S>) + Sync),
        expansion: &Expansion<S>,
        threads: &Threads,
        moves: &mut Vec<Transition>,
    ) -> Result<(), Halt>
    where
        S: Send + Sync,
    {
        let (arena, budget) = (&self.arena, expansion.budget);
        let mut stretches: Vec<_> = ids.chunks(STRETCH).map(|ids| (ids, Vec::new())).collect();
        threads.for_each(stretches.iter_mut(), |(ids, found)| {
            let (mut batch, mut poller) = (Vec::new(), Poller::default());
            budget.poll()?;
            while !ids.is_empty() {
                let taken = gather(arena, ids, neighbours, expansion, &mut batch, &mut poller)?;
                *ids = &ids[taken..];
                budget.reserve(found, batch.len())?;
                found.append(&mut batch);
            }
            Ok(())
        })?;
        for (_, mut found) in stretches {
            self.arena.prefetch(found.iter().map(|candidate| candidate.hash));
            admit(&mut self.arena, &mut found, expansion, moves)?;
        }
        Ok(())
    }
}

/// Lists and hashes the children of a prefix of `ids`, and prefetches the stored states that they
/// probably equal. Returns the length of that prefix.
#[inline(never)]
fn gather<S: Eq + Hash>(
    arena: &Arena<S>,
    ids: &[Id],
    neighbours: &dyn Fn(&S, &mut Sink<S>),
    &Expansion { canonical, children, budget }: &Expansion<S>,
    candidates: &mut Vec<Candidate<S>>,
    poller: &mut Poller,
) -> Result<usize, Limit> {
    let mut sink = Sink {
        candidates: std::mem::take(candidates),
        parent: 0,
        budget,
        next_poll: POLL_EVERY,
        status: Ok(()),
    };
    if arena.is_large() {
        arena.prefetch_states(&ids[..ids.len().min(BATCH / 2)]);
    }
    let mut taken = 0;
    while taken < ids.len() && sink.candidates.len() < BATCH {
        sink.parent = ids[taken] as u32;
        neighbours(&arena.states()[ids[taken] as usize], &mut sink);
        sink.status?;
        poller.tick(1, budget)?;
        taken += 1;
    }
    *candidates = sink.candidates;
    poller.tick(candidates.len(), budget)?;
    if let Some(canonical) = canonical {
        for candidate in candidates.iter_mut() {
            candidate.state = canonical(&candidate.state);
            poller.tick(1, budget)?;
        }
    }
    for candidate in candidates.iter_mut() {
        candidate.hash = arena.hash(&candidate.state);
    }
    if !arena.is_large() {
        return Ok(taken);
    }
    arena.prefetch(candidates.iter().map(|candidate| candidate.hash));
    // Prefetching the likely matches saves a sixth of the time of
    // `explore hanoi 4 11 --store states`.
    let guess = arena.guesser();
    for candidate in candidates.iter_mut() {
        candidate.guess = guess(candidate.hash);
    }
    if children == Children::New {
        candidates.retain(|candidate| !arena.is_at(candidate.guess, &candidate.state));
    }
    Ok(taken)
}

#[inline(never)]
fn admit<S: Eq + Hash>(
    arena: &mut Arena<S>,
    candidates: &mut Vec<Candidate<S>>,
    &Expansion { children, budget, .. }: &Expansion<S>,
    moves: &mut Vec<Transition>,
) -> Result<(), Limit> {
    budget.reserve(moves, candidates.len())?;
    if children == Children::Known {
        moves.extend(candidates.drain(..).map(
            |Candidate { hash, parent, cost, state, .. }| {
                let child = arena.index_of(hash, &state).map_or(UNKNOWN, |index| index as Id);
                Transition { parent: parent.into(), child, cost }
            },
        ));
        return Ok(());
    }
    let (mut room, lists_all) =
        (arena.room_for(candidates.len(), budget)?, children == Children::All);
    for Candidate { hash, guess, parent, cost, state } in candidates.drain(..) {
        let (child, is_new) = if room.is_at(guess, &state) {
            (guess as usize, false)
        } else {
            room.insert(hash, state)
        };
        if is_new || lists_all {
            moves.push(Transition { parent: parent.into(), child: child as Id, cost });
        }
    }
    Ok(())
}
