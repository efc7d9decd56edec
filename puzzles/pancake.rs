//! Pancake sorting: sort a stack by flipping its top.

use statewalk::{Args, Backward, Codec, Error, Instance, Plugin, Puzzle, Reversible};

use super::naming::joined;
use super::permutation::{self, PermutationCodec};

#[inline]
pub fn plugin() -> Plugin {
    Plugin::new("pancake", "Sort a stack of pancakes by flipping its top", build)
        .rules(
            "N pancakes, at most 64, have sizes 1 to N. A move turns over the top few. The answer \
             is the fewest flips that sort the stack, smallest on top.",
        )
        .usage("N")
        .key("stack", "the sizes from the top, as in 3,1,2 (default: sorted)")
        .example("6 stack=4,6,2,5,1,3")
}

#[inline]
fn build(args: &Args) -> Result<Instance, Error> {
    let count = Args::within("N", args.numbers(["N"])?[0], 1..=64)?;
    Ok(match count {
        ..=16 => Instance::new(Pancakes::<16> {
            count,
            start: permutation::read(args, "stack", count, 1)?,
        }),
        _ => Instance::new(Pancakes::<64> {
            count,
            start: permutation::read(args, "stack", count, 1)?,
        }),
    })
}

struct Pancakes<const N: usize> {
    count: usize,
    start: [u8; N],
}

impl<const N: usize> Puzzle for Pancakes<N> {
    type State = [u8; N];
    type Move = usize;

    fn start(&self) -> [u8; N] {
        self.start
    }

    #[inline(always)]
    fn successors(&self, stack: &[u8; N], mut visit: impl FnMut(usize, [u8; N])) {
        for flipped in 2..self.count + 1 {
            let mut next = *stack;
            next[..flipped]
                .iter_mut()
                .zip(stack[..flipped].iter().rev())
                .for_each(|(new, old)| *new = *old);
            visit(flipped, next);
        }
    }

    fn is_goal(&self, stack: &[u8; N]) -> bool {
        *stack == permutation::identity()
    }

    fn codec(&self) -> Option<impl Codec<[u8; N]>> {
        PermutationCodec::new(self.count)
    }

    /// A flip mends at most one gap: neighbours, or the last and the plate, whose sizes aren't next.
    fn heuristic(&self) -> Option<impl Fn(&[u8; N]) -> u64> {
        Some(|stack: &[u8; N]| {
            let gaps: u8 =
                stack.windows(2).map(|pair| u8::from(pair[0].abs_diff(pair[1]) > 1)).sum();
            u64::from(gaps) + u64::from(usize::from(stack[N - 1]) != N - 1)
        })
    }

    fn backward(&self) -> Option<impl Backward<[u8; N]>> {
        Some(Reversible::new(self, permutation::identity()))
    }

    fn title(&self) -> Option<String> {
        Some(format!("Pancakes: sort a stack of {}", self.count))
    }

    fn state_label(&self, stack: &[u8; N]) -> String {
        joined(stack[..self.count].iter().map(|size| size + 1), ",")
    }

    fn move_label(&self, _: &[u8; N], flipped: &usize) -> String {
        format!("flip {flipped}")
    }
}
