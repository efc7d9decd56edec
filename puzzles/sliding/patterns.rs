//! Pattern databases for sliding tiles, for any goal.
//!
//! Each follows one group of tiles, and the region between them that the blank is in. A real move
//! slides one tile, so the distances of disjoint groups add up. A table keeps the least distance
//! over the regions: without them, a search visits ten times as many states.

use std::sync::{Arc, Mutex};

use statewalk::{Codec, Pattern, PatternTable};

use super::regions::{REGIONS, Regions};

/// A group has as many tiles as fit in a code of this many bits, and at most six. That makes at
/// most five groups, and there is room for six.
const CODE_BITS: usize = 25;
const GROUP: usize = 6;

/// No search for the fewest moves ends on a larger board, even with tables.
const MAX_CELLS: usize = 25;
const MAX_GROUPS: usize = 6;

/// The cell of each tile of a group, side by side, and above them the blank's region. It is its own
/// code.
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

type Group = Pattern<u32, Cells>;

pub struct Patterns {
    groups: Vec<Arc<Group>>,
    /// By cell and then by tile, what that adds to each group's code, and in the high half to its code
    /// in the board's mirror image, whose distances are a bound too.
    shares: Box<[[[u64; MAX_GROUPS]; MAX_CELLS.next_power_of_two()]; MAX_CELLS]>,
}

impl Patterns {
    /// The patterns for a goal. Those of the last one are kept, so that its tables are built once.
    pub fn shared(columns: usize, goal: &[u8]) -> Option<Arc<Self>> {
        type Kept = (usize, Vec<u8>, Arc<Patterns>);
        static LAST: Mutex<Option<Kept>> = Mutex::new(None);
        let mut last = LAST.lock().ok().filter(|_| (10..=MAX_CELLS).contains(&goal.len()))?;
        last.take_if(|(own_columns, own_goal, _)| (*own_columns, &own_goal[..]) != (columns, goal));
        if last.is_none() {
            *last = Some((columns, goal.to_vec(), Arc::new(Self::new(columns, goal, GROUP)?)));
        }
        last.as_ref().map(|(.., patterns)| patterns.clone())
    }

    pub fn new(columns: usize, goal: &[u8], most_tiles: usize) -> Option<Self> {
        let (cells, blank) = (goal.len(), goal.iter().position(|&tile| tile == 0)?);
        let bits = cells.next_power_of_two().ilog2() as usize;
        let size = most_tiles.min(CODE_BITS / bits);
        // Column by column, so that a group is a compact block. The blank's row comes last.
        let mut homes: Vec<usize> = (0..cells).filter(|&cell| cell != blank).collect();
        homes.sort_by_key(|&cell| (cell / columns == blank / columns, cell % columns, cell));
        // A board with no mirror image stands in for it.
        let mirror = mirror(columns, cells, blank).unwrap_or_else(|| (0..cells).collect());
        let board = Arc::new(Regions::new(columns, cells));
        let mut patterns = Self { groups: Vec::new(), shares: Box::new([[[0; _]; _]; _]) };
        let mut tabled: Vec<(&[usize], Arc<Group>)> = Vec::new();
        for (index, homes) in homes.chunks(size).enumerate() {
            // A group that is another's image under a flip of the board reads that one's table.
            let pairs = tabled.iter().flat_map(|it| flips(columns, cells).map(|f| (it, f)));
            let twin = pairs.into_iter().find(|((others, _), flip)| {
                let regions = board.flood(others.iter().map(|home| 1 << home).sum());
                others.len() == homes.len()
                    && homes.iter().all(|&home| others.contains(&flip[home]))
                    && regions.of(blank as u32) == regions.of(flip[blank] as u32)
            });
            let ((order, table), flip) = match twin {
                Some((tabled, flip)) => (tabled.clone(), flip),
                None => {
                    tabled.push((homes, Arc::new(group(homes, blank, bits, board.clone()))));
                    (tabled.last()?.clone(), (0..cells).collect())
                }
            };
            for &home in homes {
                let shift = bits * order.iter().position(|&other| other == flip[home])?;
                let [tile, image] = [home, mirror[home]].map(|home| usize::from(goal[home]));
                for (cell, shares) in patterns.shares[..cells].iter_mut().enumerate() {
                    shares[tile][index] |= (flip[cell] as u64) << shift;
                    shares[image][index] |= (flip[mirror[cell]] as u64) << (32 + shift);
                }
            }
            patterns.groups.push(table);
        }
        Some(patterns)
    }

    pub fn tables(&self) -> Vec<&PatternTable> {
        let is_first = |&(index, group): &(usize, &Arc<Group>)| {
            !self.groups[..index].iter().any(|earlier| Arc::ptr_eq(earlier, group))
        };
        self.groups.iter().enumerate().filter(is_first).map(|(_, group)| group.table()).collect()
    }

    #[inline(always)]
    pub fn are_built(&self) -> bool {
        self.groups.iter().all(|group| group.table().is_built())
    }

    #[inline(always)]
    pub fn at_least<const N: usize>(&self, tiles: &[u8; N]) -> u64 {
        let mut codes = [0; MAX_GROUPS];
        for (shares, &tile) in self.shares.iter().zip(tiles) {
            let share = &shares[usize::from(tile) % shares.len()];
            codes = std::array::from_fn(|index| codes[index] | share[index]);
        }
        let (mut own, mut mirrored) = (0, 0);
        for (group, &pair) in self.groups.iter().zip(&codes) {
            own += group.distance(&(pair as u32));
            mirrored += group.distance(&((pair >> 32) as u32));
        }
        own.max(mirrored)
    }
}

/// Each cell's image when the board is flipped left to right, top to bottom, or both.
fn flips(columns: usize, cells: usize) -> [Vec<usize>; 3] {
    let across = |cell: usize| cell - cell % columns + (columns - 1 - cell % columns);
    let turned = |cell: usize| cells - 1 - cell;
    let images = |flip: &dyn Fn(usize) -> usize| (0..cells).map(flip).collect();
    [images(&across), images(&|cell| turned(across(cell))), images(&turned)]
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

fn group(homes: &[usize], blank: usize, bits: usize, board: Arc<Regions>) -> Group {
    let (count, mask) = (homes.len(), (1 << bits) - 1);
    let width = count * bits;
    let tiles: u32 = homes.iter().enumerate().map(|(i, &home)| (home as u32) << (i * bits)).sum();
    let taken = homes.iter().map(|home| 1 << home).sum();
    let goal = tiles | board.flood(taken).of(blank as u32) << width;
    // The tiles leave about two regions, on average.
    let states = 2 * (0..count).map(|placed| (board.cells() - placed) as u64).product::<u64>();
    let slides = move |&code: &u32| {
        let tiles = code & ((1 << width) - 1);
        let cell = |tile: usize| tiles >> (tile.min(count - 1) * bits) & mask;
        let taken = (0..GROUP).fold(0u32, |taken, tile| taken | 1 << cell(tile));
        let regions = board.finder();
        let region = regions(taken).cells(code >> width) & !taken;
        // Which slides are open can't be predicted, so they are gathered for a single loop.
        let sides = |tile| board.sides_in(region, cell(tile)) << (4 * tile);
        let mut open =
            (0..GROUP).fold(0, |open, tile| open | sides(tile)) & ((1 << (4 * count)) - 1);
        let (mut codes, mut listed) = ([0; 4 * GROUP], 0);
        while open != 0 {
            let slide = open.trailing_zeros() as usize;
            let from = tiles >> (slide / 4 * bits) & mask;
            let to = board.neighbour(from, slide % 4);
            let region = regions(taken ^ 1 << from ^ 1 << to).of(from);
            codes[listed] = tiles ^ (from ^ to) << (slide / 4 * bits) | region << width;
            (open, listed) = (open & (open - 1), listed + 1);
        }
        codes.into_iter().take(listed)
    };
    let codec = Cells { max_code: ((REGIONS as u64) << width) - 1 };
    Pattern::new(codec, [goal], slides).sized(states).compressed(width as u32)
}
