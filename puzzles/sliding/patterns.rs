//! Pattern databases for sliding tiles, for any goal.
//!
//! Each follows one group of tiles, which may slide into any cell that none of them is in. A real
//! move slides one tile, so the distances of disjoint groups add up.

use std::sync::{Arc, Mutex};

use statewalk::{Codec, Pattern, PatternTable};

/// A group has as many tiles as fit in a code of this many bits, and at most six.
const CODE_BITS: usize = 25;
const GROUP: usize = 6;

/// No search for the fewest moves ends on a larger board, even with tables.
const MAX_CELLS: usize = 32;

/// The cell of each tile of a group, side by side. It is its own code.
struct Cells {
    max_code: u64,
}

impl Codec<u32> for Cells {
    fn max_code(&self) -> u64 {
        self.max_code
    }

    #[inline(always)]
    fn encode(&self, &cells: &u32) -> u64 {
        cells.into()
    }

    #[inline(always)]
    fn decode(&self, code: u64) -> u32 {
        code as u32
    }
}

pub struct Patterns {
    groups: Vec<Pattern<u32, Cells>>,
    /// By cell and then by tile, what that adds to the groups' codes, which lie side by side in a
    /// word. The second word is for the board's mirror image, whose distances are a bound too.
    shares: Vec<[[u128; 2]; MAX_CELLS]>,
    /// The bits of each group's code.
    width: usize,
    has_mirror: bool,
}

impl Patterns {
    /// The patterns for a goal. Those of the last one are kept, so that its tables are built once.
    pub fn shared(columns: usize, goal: &[u8]) -> Option<Arc<Self>> {
        type Kept = (usize, Vec<u8>, Arc<Patterns>);
        static LAST: Mutex<Option<Kept>> = Mutex::new(None);
        let mut last = LAST.lock().ok().filter(|_| (10..=MAX_CELLS).contains(&goal.len()))?;
        last.take_if(|(own_columns, own_goal, _)| (*own_columns, &own_goal[..]) != (columns, goal));
        if last.is_none() {
            *last = Some((columns, goal.to_vec(), Arc::new(Self::new(columns, goal)?)));
        }
        last.as_ref().map(|(.., patterns)| patterns.clone())
    }

    /// `None` if the codes don't fit in a word.
    fn new(columns: usize, goal: &[u8]) -> Option<Self> {
        let (cells, blank) = (goal.len(), goal.iter().position(|&tile| tile == 0)?);
        let bits = cells.next_power_of_two().ilog2() as usize;
        let size = GROUP.min(CODE_BITS / bits);
        // Column by column, so that a group is a compact block. The blank's row comes last.
        let mut homes: Vec<usize> = (0..cells).filter(|&cell| cell != blank).collect();
        homes.sort_by_key(|&cell| (cell / columns == blank / columns, cell % columns, cell));
        if homes.len() * bits > 128 {
            return None;
        }
        let mirror = mirror(columns, cells, blank);
        let mut shares = vec![[[0; 2]; MAX_CELLS]; cells];
        for (cell, shares) in shares.iter_mut().enumerate() {
            for (place, &home) in homes.iter().enumerate() {
                shares[usize::from(goal[home])][0] = (cell as u128) << (place * bits);
                if let Some(mirror) = &mirror {
                    shares[usize::from(goal[mirror[home]])][1] =
                        (mirror[cell] as u128) << (place * bits);
                }
            }
        }
        let groups = homes.chunks(size).map(|homes| group(homes, bits, columns, cells)).collect();
        Some(Self { groups, shares, width: size * bits, has_mirror: mirror.is_some() })
    }

    pub fn tables(&self) -> Vec<&PatternTable> {
        self.groups.iter().map(Pattern::table).collect()
    }

    /// They are built in order, so the last is built last.
    #[inline(always)]
    pub fn are_built(&self) -> bool {
        self.groups.last().is_some_and(|group| group.table().is_built())
    }

    #[inline(always)]
    pub fn at_least(&self, tiles: &[u8]) -> u64 {
        let mut words = [0; 2];
        for (shares, &tile) in self.shares.iter().zip(tiles) {
            let share = shares[usize::from(tile) % MAX_CELLS];
            words = [words[0] | share[0], words[1] | share[1]];
        }
        let sum = |mut word: u128| {
            let mut sum = 0;
            for group in &self.groups {
                sum += group.distance(&(word as u32 & ((1 << self.width) - 1)));
                word >>= self.width % 32;
            }
            sum
        };
        if self.has_mirror { sum(words[0]).max(sum(words[1])) } else { sum(words[0]) }
    }
}

/// Each cell's image in a diagonal that the blank's home lies on, if there is one.
fn mirror(side: usize, cells: usize, blank: usize) -> Option<Vec<usize>> {
    let in_main = |cell: usize| cell % side * side + cell / side;
    let images = |is_main: bool| -> Vec<usize> {
        (0..cells)
            .map(|cell| if is_main { in_main(cell) } else { cells - 1 - in_main(cell) })
            .collect()
    };
    let diagonals = [true, false].into_iter().filter(|_| side * side == cells);
    diagonals.map(images).find(|images| images[blank] == blank)
}

fn group(homes: &[usize], bits: usize, columns: usize, cells: usize) -> Pattern<u32, Cells> {
    // A slide off the board stays where it is, and so is blocked by the tile itself.
    let next_to = |cell: usize| {
        let left = cell.checked_sub(1).filter(|_| !cell.is_multiple_of(columns));
        let right = Some(cell + 1).filter(|next| !next.is_multiple_of(columns));
        let below = Some(cell + columns).filter(|&next| next < cells);
        [left, right, cell.checked_sub(columns), below].map(|next| next.unwrap_or(cell) as u32)
    };
    let neighbours: [[u32; 4]; MAX_CELLS] =
        std::array::from_fn(|cell| next_to(cell.min(cells - 1)));
    let (count, mask) = (homes.len(), (1 << bits) - 1);
    let slides = move |&code: &u32| {
        let cell = |tile: usize| code >> (tile.min(count - 1) * bits) & mask;
        let taken = (0..GROUP).fold(0u32, |taken, tile| taken | 1 << cell(tile));
        let (mut codes, mut listed) = ([0; 4 * GROUP], 0);
        for tile in 0..count.min(GROUP) {
            for next in neighbours[cell(tile) as usize % MAX_CELLS] {
                // Which slides are blocked can't be predicted, so all are written and some kept.
                codes[listed] = code ^ (cell(tile) ^ next) << (tile * bits);
                listed += usize::from(taken >> next & 1 == 0);
            }
        }
        codes.into_iter().take(listed)
    };
    let goal = homes.iter().enumerate().map(|(tile, &home)| (home as u32) << (tile * bits)).sum();
    Pattern::new(Cells { max_code: (1 << (count * bits)) - 1 }, [goal], slides)
}
