//! The fewest moves between any two positions on three pegs.
//!
//! The largest disc that is out of place moves once or, by way of the third peg, twice. Before it
//! moves, all smaller discs must be one tower, and there is one shortest way to gather them.

/// Moves a tower of the `discs` smallest. Any single move is the same as that of a tower of one.
#[derive(Clone, Copy)]
struct Leg {
    discs: usize,
    from: usize,
    to: usize,
}

fn third(a: usize, b: usize) -> usize {
    3 - a - b
}

impl Leg {
    fn length(&self) -> u64 {
        (1 << self.discs) - 1
    }

    /// Move `n` follows from the bits of `n`.
    fn moves(self) -> impl Iterator<Item = (usize, usize)> {
        let Self { discs, from, to } = self;
        let spare = third(from, to);
        let pegs = if discs % 2 == 1 { [from, spare, to] } else { [from, to, spare] };
        let peg = move |number: u64| pegs[(number % 3) as usize];
        (1..=self.length()).map(move |n| (peg(n & (n - 1)), peg((n | (n - 1)) + 1)))
    }
}

/// From a tower on `peg` to `position`, which has each disc's peg from the smallest.
fn scatter(mut peg: usize, position: &[usize]) -> Vec<Leg> {
    let mut legs = Vec::new();
    for (disc, &to) in position.iter().enumerate().rev() {
        if to != peg {
            let spare = third(peg, to);
            legs.extend([
                Leg { discs: disc, from: peg, to: spare },
                Leg { discs: 1, from: peg, to },
            ]);
            peg = spare;
        }
    }
    legs
}

fn gather(position: &[usize], peg: usize) -> Vec<Leg> {
    let undone = |leg: Leg| Leg { from: leg.to, to: leg.from, ..leg };
    scatter(peg, position).into_iter().rev().map(undone).collect()
}

/// A shortest way's length, and its moves, each worked out when it is asked for.
pub fn shortest(
    start: &[usize],
    goal: &[usize],
) -> (u64, impl Iterator<Item = (usize, usize)> + use<>) {
    let length = |legs: &Vec<Leg>| legs.iter().map(Leg::length).sum::<u64>();
    let largest = (0..start.len()).rfind(|&disc| start[disc] != goal[disc]);
    let legs = largest.map_or(Vec::new(), |disc| {
        let (from, to, start, goal) = (start[disc], goal[disc], &start[..disc], &goal[..disc]);
        let (spare, single) = (third(from, to), |from, to| vec![Leg { discs: 1, from, to }]);
        let once = [gather(start, spare), single(from, to), scatter(spare, goal)].concat();
        let back = vec![Leg { discs: disc, from: to, to: from }];
        let twice =
            [gather(start, to), single(from, spare), back, single(spare, to), scatter(from, goal)];
        std::cmp::min_by_key(once, twice.concat(), length)
    });
    (length(&legs), legs.into_iter().flat_map(Leg::moves))
}
