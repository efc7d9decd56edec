//! Sliding tiles: the fifteen puzzle and its kin.

mod distance;
mod kernel;

use distance::Distance;
use kernel::Slides;
use statewalk::{
    Args, Backward, ClosedForm, Codec, Error, Instance, Kernel, Plugin, Puzzle, Question,
    Reversible,
};

use super::naming::joined;
use super::permutation::{self, PermutationCodec};

const MAX_CELLS: usize = 64;

#[inline]
pub fn plugin() -> Plugin {
    Plugin::new("sliding", "Order the tiles of a sliding puzzle", build)
        .rules(
            "A board of at most 64 cells holds numbered tiles and one blank, written 0. A move \
             slides a tile into the blank. The answer is the fewest moves to reach 0,1,2,... row \
             by row. Half of all positions can't, and are refused by their parity.",
        )
        .usage("ROWS COLS")
        .key("tiles", "the tiles row by row, as in 1,0,2,3 (default: the goal)")
        .example("3 3 tiles=1,4,2,3,5,8,6,0,7")
}

#[inline]
fn build(args: &Args) -> Result<Instance, Error> {
    let [rows, columns] = args.numbers(["ROWS", "COLS"])?;
    let rows = Args::within("ROWS", rows, 1..=MAX_CELLS)?;
    let columns = Args::within("COLS", columns, 1..=MAX_CELLS / rows)?;
    Ok(match rows * columns {
        ..=16 => Instance::new(Sliding::<16>::new(rows, columns, args)?),
        _ => Instance::new(Sliding::<MAX_CELLS>::new(rows, columns, args)?),
    })
}

struct Sliding<const N: usize> {
    rows: usize,
    columns: usize,
    /// The cells next to each cell.
    neighbours: Vec<Vec<usize>>,
    start: [u8; N],
}

impl<const N: usize> Sliding<N> {
    fn new(rows: usize, columns: usize, args: &Args) -> Result<Self, Error> {
        let cells = 0..rows * columns;
        let next_to = |cell| {
            cells.clone().filter(|&other| distance::steps(cell, other, columns) == 1).collect()
        };
        let start = permutation::read(args, "tiles", cells.len(), 0)?;
        Ok(Self { rows, columns, neighbours: cells.clone().map(next_to).collect(), start })
    }
}

#[inline(always)]
fn blank<const N: usize>(tiles: &[u8; N]) -> usize {
    let mut blank = 0;
    for (cell, &tile) in (0u8..).zip(tiles) {
        blank += if tile == 0 { cell } else { 0 };
    }
    blank.into()
}

/// Swaps `tile` and the blank by value, not by place, which takes a few vector instructions.
#[inline(always)]
fn slid<const N: usize>(mut tiles: [u8; N], tile: u8) -> [u8; N] {
    for own in &mut tiles {
        *own ^= if (*own == 0) | (*own == tile) { tile } else { 0 };
    }
    tiles
}

impl<const N: usize> Puzzle for Sliding<N> {
    type State = [u8; N];
    /// The tile that slides.
    type Move = u8;

    fn start(&self) -> [u8; N] {
        self.start
    }

    #[inline(always)]
    fn successors(&self, tiles: &[u8; N], mut visit: impl FnMut(u8, [u8; N])) {
        for &cell in &self.neighbours[blank(tiles)] {
            visit(tiles[cell], slid(*tiles, tiles[cell]));
        }
    }

    fn is_goal(&self, tiles: &[u8; N]) -> bool {
        *tiles == permutation::identity()
    }

    fn codec(&self) -> Option<impl Codec<[u8; N]>> {
        PermutationCodec::new(self.rows * self.columns)
    }

    fn kernel(&self, _: bool) -> Option<Box<dyn Kernel + '_>> {
        Some(Box::new(Slides::new(self.rows, self.columns)?))
    }

    fn heuristic(&self) -> Option<impl Fn(&[u8; N]) -> u64> {
        let distance = Distance::<N>::new(self.rows, self.columns);
        Some(move |tiles: &[u8; N]| distance.at_least(tiles))
    }

    fn backward(&self) -> Option<impl Backward<[u8; N]>> {
        Some(Reversible::new(self, permutation::identity()))
    }

    /// A move is one swap, and takes the blank one step, so the two parities stay in step.
    fn closed_form(&self, tiles: &[u8; N], _: Question) -> Option<ClosedForm<'_, u8>> {
        let inversions: usize =
            (0..N).map(|i| tiles[i..].iter().filter(|&&t| t < tiles[i]).count()).sum();
        ((inversions + distance::steps(0, blank(tiles), self.columns)) % 2 == 1)
            .then(|| ClosedForm::unsolvable("the position has odd parity, which no move changes"))
    }

    fn title(&self) -> Option<String> {
        Some(format!("Sliding tiles {}×{}", self.rows, self.columns))
    }

    fn state_label(&self, tiles: &[u8; N]) -> String {
        joined(tiles.chunks(self.columns).take(self.rows).map(|row| joined(row, ",")), " / ")
    }

    fn move_label(&self, _: &[u8; N], tile: &u8) -> String {
        format!("slide {tile}")
    }
}
