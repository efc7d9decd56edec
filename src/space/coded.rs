//! The inner loop of a puzzle with a codec: decode, list the neighbours, encode.

use std::ops::ControlFlow;

use super::{Codes, Direction, Id};
use crate::error::{Error, ErrorKind};
use crate::puzzle::{Backward, Codec, Puzzle};
use crate::store::Expander;

/// States are decoded this many at a time, so that the decodings overlap in the processor.
const GROUP: usize = 8;

pub(super) fn check_rules(puzzle: &impl Puzzle) -> Result<(), Error> {
    puzzle.fault().map_or(Ok(()), |fault| Err(Error::of(ErrorKind::Rules, fault)))
}

/// `None` if the puzzle has no codec, or no moves in that direction.
pub(super) fn codes<P: Puzzle>(
    puzzle: &P,
    direction: Direction,
    is_reduced: bool,
) -> Option<Box<dyn Codes + '_>> {
    match direction {
        Direction::Forward => with_codec(puzzle, Forward(puzzle), is_reduced),
        Direction::Backward => with_codec(puzzle, Reverse(puzzle.backward()?), is_reduced),
    }
}

fn with_codec<'a, P: Puzzle>(
    puzzle: &'a P,
    moves: impl Neighbours<P::State> + 'a,
    is_reduced: bool,
) -> Option<Box<dyn Codes + 'a>> {
    if !is_reduced {
        return Some(Box::new(WithCodec { puzzle, moves, codec: puzzle.codec()? }));
    }
    let moves = Reduced(moves, puzzle.symmetry()?);
    Some(Box::new(WithCodec { puzzle, moves, codec: puzzle.canonical_codec()? }))
}

/// The states one step from a state, in one direction.
trait Neighbours<S>: Sync {
    fn neighbours(&self, state: &S, visit: impl FnMut(S));
}

struct Forward<'a, P>(&'a P);

impl<P: Puzzle> Neighbours<P::State> for Forward<'_, P> {
    #[inline(always)]
    fn neighbours(&self, state: &P::State, mut visit: impl FnMut(P::State)) {
        self.0.successors(
            state,
            #[inline(always)]
            |_, next| visit(next),
        );
    }
}

struct Reverse<B>(B);

impl<S, B: Backward<S>> Neighbours<S> for Reverse<B> {
    #[inline(always)]
    fn neighbours(&self, state: &S, visit: impl FnMut(S)) {
        self.0.predecessors(state, visit);
    }
}

/// Neighbours, each made canonical.
struct Reduced<N, F>(N, F);

impl<S, N: Neighbours<S>, F: Fn(&S) -> S + Sync> Neighbours<S> for Reduced<N, F> {
    #[inline(always)]
    fn neighbours(&self, state: &S, mut visit: impl FnMut(S)) {
        self.0.neighbours(
            state,
            #[inline(always)]
            |next| visit(self.1(&next)),
        );
    }
}

struct WithCodec<'a, P, N, C> {
    puzzle: &'a P,
    moves: N,
    codec: C,
}

impl<P: Puzzle, N: Neighbours<P::State>, C: Codec<P::State>> Expander for WithCodec<'_, P, N, C> {
    fn max_code(&self) -> u64 {
        self.codec.max_code()
    }

    fn expand(&self, codes: &[u64], out: &mut [u64]) -> Result<usize, Error> {
        let mut count = 0;
        for codes in codes.chunks(GROUP) {
            let mut states = [const { None }; GROUP];
            for (state, &code) in states.iter_mut().zip(codes) {
                *state = Some(self.codec.decode(code));
            }
            for state in states[..codes.len()].iter().flatten() {
                self.moves.neighbours(
                    state,
                    #[inline(always)]
                    |next| {
                        if let Some(slot) = out.get_mut(count) {
                            *slot = self.codec.encode(&next);
                        }
                        count += 1;
                    },
                );
            }
        }
        check_rules(self.puzzle).map(|()| count)
    }
}

impl<P: Puzzle, N: Neighbours<P::State>, C: Codec<P::State>> Codes for WithCodec<'_, P, N, C> {
    fn each_goal(&self, codes: &[Id], visit: &mut dyn FnMut(Id) -> ControlFlow<()>) {
        for &code in codes {
            if self.puzzle.is_goal(&self.codec.decode(code)) && visit(code).is_break() {
                return;
            }
        }
    }
}
