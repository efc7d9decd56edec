//! Pancake sorting: sort a stack by flipping its top.

use statewalk::{Args, Backward, Codec, Error, Instance, Plugin, Puzzle, Reversible, Tile};

use super::naming::{joined, shown};
use super::permutation::{self, PermutationCodec};

#[inline]
pub fn plugin() -> Plugin {
    Plugin::new("pancake", "Sort a stack of pancakes by flipping its top", build)
        .rules(
            "N pancakes, at most 64, have different sizes. A move turns over the top few. The \
             answer is the fewest flips that sort the stack, smallest on top.",
        )
        .usage("N")
        .key("stack", "the sizes from the top, as in 3,1,2 (default: 1 to N, sorted)")
        .key("start", "the same, in place of `stack`")
        .example("6 stack=4,6,2,5,1,3")
}

#[inline]
fn build(args: &Args) -> Result<Instance, Error> {
    let key = if args.text("start").is_some() { "start" } else { "stack" };
    let typed: Vec<String> = match args.text(key) {
        Some(list) => list.split(',').map(|size| size.trim().to_owned()).collect(),
        None => Vec::new(),
    };
    let count = match args.values() {
        [] if !typed.is_empty() => typed.len() as u64,
        _ => args.numbers(["N"])?[0],
    };
    let count = Args::within("N", count, 1..=64)?;
    if args.text(key).is_none() {
        return Ok(instance(
            &Vec::from_iter(0..count as u8),
            (1..=count).map(|it| it.to_string()).collect(),
        ));
    }
    let sizes = sizes(args, key, count)?;
    if is_signed_ordering(&sizes) {
        return Err(Error::new(format!(
            "`{key}` looks like burnt pancakes, where a minus sign is a burnt side that faces up, \
             and this puzzle has no sides; if those are sizes, write them without negative numbers"
        )));
    }
    if let Some(twice) = (0..count).find(|&at| sizes[..at].contains(&sizes[at])) {
        return Err(Error::new(format!("`{key}` has {} twice", shown(&typed[twice]))));
    }
    let rank = |size: &i128| sizes.iter().filter(|&other| other < size).count() as u8;
    let ranks: Vec<u8> = sizes.iter().map(rank).collect();
    let mut names = typed.clone();
    ranks.iter().zip(typed).for_each(|(&rank, name)| names[usize::from(rank)] = name);
    Ok(instance(&ranks, names))
}

/// Whether they are 1 to N, and some have a minus sign.
fn is_signed_ordering(sizes: &[i128]) -> bool {
    let has = |size: i128| sizes.contains(&size) || sizes.contains(&-size);
    sizes.iter().any(|&size| size < 0) && (1..=sizes.len() as i128).all(has)
}

/// Numbers in the same order as those of `key`, which may be fractions or negative.
fn sizes(args: &Args, key: &str, count: usize) -> Result<Vec<i128>, Error> {
    let (_, unit) = args.in_units(&[key])?;
    let items: Vec<&str> = args.text(key).unwrap_or_default().split(',').collect();
    if items.len() != count {
        let given = items.len();
        return Err(Error::new(format!("`{key}` has {given} value(s), but {count} are needed")));
    }
    let refuse = |item| Error::new(format!("`{key}` has {}, which is not a number", shown(item)));
    items.into_iter().map(|item| unit.count(item).ok_or_else(|| refuse(item))).collect()
}

#[inline]
fn instance(ranks: &[u8], names: Vec<String>) -> Instance {
    let count = ranks.len();
    match count {
        ..=16 => Instance::new(Pancakes::<16> { count, start: permutation::padded(ranks), names }),
        _ => Instance::new(Pancakes::<64> { count, start: permutation::padded(ranks), names }),
    }
}

/// A pancake is its place in the sorted stack.
struct Pancakes<const N: usize> {
    count: usize,
    start: [u8; N],
    /// Their sizes as they were typed, from the smallest.
    names: Vec<String>,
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

    fn is_proved(&self) -> bool {
        true
    }

    fn title(&self) -> Option<String> {
        Some(format!("Pancakes: sort a stack of {}", self.count))
    }

    fn state_label(&self, stack: &[u8; N]) -> String {
        joined(stack[..self.count].iter().map(|&rank| &self.names[usize::from(rank)]), ",")
    }

    fn move_label(&self, _: &[u8; N], flipped: &usize) -> String {
        format!("flip {flipped}")
    }

    fn tiles(&self, stack: &[u8; N]) -> Vec<Tile> {
        let pancake = |(&rank, level): (&u8, u8)| {
            let width = 1.0 + 0.35 * f64::from(rank);
            let tile = Tile::new(-width / 2.0, 0.6 * f64::from(level)).size(width, 0.6);
            tile.round().colour("#edc178").text(&self.names[usize::from(rank)])
        };
        stack[..self.count].iter().zip(0..).map(pancake).collect()
    }
}
