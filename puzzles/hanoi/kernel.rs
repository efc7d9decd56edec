//! The moves of many states at once, with no branch that depends on a move.

use statewalk::Kernel;

use super::tops::{Group, MAX_PEGS, NO_DISC, stacked, tops_among};

const LANES: usize = 256;

pub struct Moves<'a> {
    groups: &'a [Group],
    pairs: Vec<Pair>,
}

/// Two pegs, between which the smaller top disc can move.
struct Pair {
    a: usize,
    b: usize,
    /// What a disc's move adds to the state: from `a` at twice its number, and from `b` after that.
    steps: [u64; 128],
}

impl<'a> Moves<'a> {
    /// `step` is what a disc's move from one peg to another adds to the state.
    pub fn new(pegs: usize, groups: &'a [Group], step: impl Fn(u8, usize, usize) -> u64) -> Self {
        let pair = |a, b| {
            let step_at = |place: usize| {
                let (from, to) = if place.is_multiple_of(2) { (a, b) } else { (b, a) };
                step(place as u8 / 2, from, to)
            };
            Pair { a, b, steps: std::array::from_fn(step_at) }
        };
        let pairs = (0..pegs).flat_map(|b| (0..b).map(move |a| pair(a, b)));
        Self { groups, pairs: pairs.collect() }
    }
}

impl Kernel for Moves<'_> {
    fn children(&self, codes: &[u64], visit: &mut dyn FnMut(&[u64])) -> bool {
        let Some((smallest, larger)) = self.groups.split_first() else { return false };
        let (mut tops, mut children) = ([[NO_DISC; MAX_PEGS]; LANES], [0; LANES]);
        // A wide layer comes in order, so runs of codes differ only in their smallest discs.
        let run_length = smallest.len() as u64;
        let (mut run_start, mut run_tops) = (0, tops_among(larger, 0));
        for codes in codes.chunks(LANES) {
            for (tops, &code) in tops.iter_mut().zip(codes) {
                if code.wrapping_sub(run_start) >= run_length {
                    run_start = code - code % run_length;
                    run_tops = tops_among(larger, code / run_length);
                }
                *tops = stacked(&smallest[(code - run_start) as usize], &run_tops);
            }
            for Pair { a, b, steps } in &self.pairs {
                let (a, b) = (a % MAX_PEGS, b % MAX_PEGS);
                for ((child, &code), tops) in children.iter_mut().zip(codes).zip(&tops) {
                    // Between two empty pegs, the step is zero.
                    let place = (2 * usize::from(tops[a])).min(2 * usize::from(tops[b]) + 1);
                    *child = code.wrapping_add(steps[place % 128]);
                }
                visit(&children[..codes.len()]);
            }
        }
        true
    }

    fn parents(&self, codes: &[u64], visit: &mut dyn FnMut(&[u64])) -> bool {
        self.children(codes, visit)
    }
}
