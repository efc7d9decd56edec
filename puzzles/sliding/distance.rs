//! A lower bound on sliding moves: the Manhattan distance plus linear conflicts.
//!
//! Tiles that are in their own row but in the wrong order can't pass one another, so all but the
//! longest ascending run of them must step out and back. Columns are alike.

/// Longer lines go without conflicts, as do lines past the lanes.
const LONGEST_LINE: usize = 5;
const BASE: usize = LONGEST_LINE + 1;
const KEYS: usize = BASE.pow(LONGEST_LINE as u32).next_power_of_two();

/// A tile's share of the Manhattan distance, then of each line's key. Summed as a vector.
type Lanes = [u16; 16];

pub fn steps(a: usize, b: usize, columns: usize) -> usize {
    (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns)
}

pub struct Distance<const N: usize> {
    /// By cell, then by tile.
    shares: Vec<[Lanes; N]>,
    /// The extra moves for a key. Its digits are the line's own tiles' places, from 1; others are 0.
    detours: Box<[u8; KEYS]>,
    lines: usize,
}

impl<const N: usize> Distance<N> {
    pub fn new(rows: usize, columns: usize, goal: &[u8; N]) -> Self {
        let across =
            (0..rows).map(|row| (0..columns).map(|column| row * columns + column).collect());
        let down = (0..columns).map(|column| (0..rows).map(|row| row * columns + column).collect());
        let all = across.chain(down).filter(|line: &Vec<usize>| line.len() <= LONGEST_LINE);
        let lines: Vec<_> = all.take(Lanes::default().len() - 1).collect();
        let mut shares = vec![[Lanes::default(); N]; N];
        let homes = (0..rows * columns).filter(|&home| goal[home] != 0);
        for (cell, home) in homes.flat_map(|home| (0..rows * columns).map(move |cell| (cell, home)))
        {
            let lanes = &mut shares[cell][usize::from(goal[home])];
            lanes[0] = steps(cell, home, columns) as u16;
            for (lane, line) in lanes[1..].iter_mut().zip(&lines) {
                let place = |wanted| line.iter().position(|&other| other == wanted);
                *lane = place(cell)
                    .zip(place(home))
                    .map_or(0, |(at, home)| (home + 1) * BASE.pow(at as u32))
                    as u16;
            }
        }
        Self { shares, detours: Box::new(std::array::from_fn(detour)), lines: lines.len() }
    }

    #[inline(always)]
    pub fn at_least(&self, tiles: &[u8; N]) -> u64 {
        let cells = self.shares[..N].iter().zip(tiles);
        let shares = cells.map(|(shares, &tile)| shares[usize::from(tile) % N]);
        let add = |sums: Lanes, share: Lanes| std::array::from_fn(|lane| sums[lane] + share[lane]);
        let sums = shares.fold(Lanes::default(), add);
        let detours = sums[1..=self.lines].iter().map(|&key| self.detours[usize::from(key) % KEYS]);
        u64::from(sums[0]) + detours.map(u64::from).sum::<u64>()
    }
}

fn detour(mut key: usize) -> u8 {
    // The longest ascending run that ends at each place.
    let (mut runs, mut tiles) = ([0; BASE], 0);
    while key > 0 {
        let home = key % BASE;
        if home > 0 {
            runs[home] = 1 + runs[..home].iter().max().unwrap_or(&0);
            tiles += 1;
        }
        key /= BASE;
    }
    2 * (tiles - runs.iter().max().unwrap_or(&0))
}
