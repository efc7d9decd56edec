//! Square grids to find paths in. They are cheap to make, so that the search is what is timed.

use arrayvec::ArrayVec;

pub type Cell = (u32, u32);

/// East, south, west and north.
const HEADINGS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub struct Terrain {
    side: u32,
    /// The greatest weight. A cell's own is a hash of its place.
    heaviest: u64,
    /// The share of cells that are walls, out of 2^32.
    walls: u64,
    /// The corridors, if it is a maze.
    is_open: Vec<bool>,
}

/// It must turn after 4 to 10 cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cart {
    pub x: u16,
    pub y: u16,
    heading: u8,
    pub run: u8,
}

fn scrambled((x, y): Cell) -> u64 {
    let mixed = (u64::from(x) << 32 | u64::from(y)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32
}

impl Terrain {
    pub fn weights(side: u32, heaviest: u64) -> Self {
        Self { side, heaviest, walls: 0, is_open: Vec::new() }
    }

    pub fn walls(side: u32, share: f64) -> Self {
        Self { walls: (share * 2f64.powi(32)) as u64, ..Self::weights(side, 1) }
    }

    /// A perfect maze, dug depth first. `side` is odd.
    pub fn maze(side: u32) -> Self {
        let (mut random, mut is_open) =
            (fastrand::Rng::with_seed(1), vec![false; (side * side) as usize]);
        let (mut trail, at) = (vec![(0, 0)], |(x, y): (i32, i32)| (y * side as i32 + x) as usize);
        is_open[0] = true;
        while let Some(&(x, y)) = trail.last() {
            let is_inside = |&(x, y): &(i32, i32)| x.min(y) >= 0 && x.max(y) < side as i32;
            let rooms = HEADINGS.iter().map(|(dx, dy)| (x + 2 * dx, y + 2 * dy)).filter(is_inside);
            let closed: ArrayVec<_, 4> = rooms.filter(|&room| !is_open[at(room)]).collect();
            let Some(room) = random.choice(closed) else {
                trail.pop();
                continue;
            };
            (is_open[at(room)], is_open[at(((x + room.0) / 2, (y + room.1) / 2))]) = (true, true);
            trail.push(room);
        }
        Self { is_open, ..Self::weights(side, 1) }
    }

    pub fn far_corner(&self) -> Cell {
        (self.side - 1, self.side - 1)
    }

    /// The cell one step away and its weight, unless that is a wall. The corners are kept clear.
    #[inline]
    fn step(&self, (x, y): Cell, heading: usize) -> Option<(Cell, u64)> {
        let (dx, dy) = HEADINGS[heading];
        let next @ (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        if x.max(y) >= self.side || self.is_open.get((y * self.side + x) as usize) == Some(&false) {
            return None;
        }
        let is_wall = scrambled(next) < self.walls && (20..2 * self.side - 20).contains(&(x + y));
        (!is_wall).then(|| (next, 1 + ((scrambled(next) * self.heaviest) >> 32)))
    }

    #[inline]
    pub fn steps(&self, at: Cell) -> ArrayVec<(Cell, u64), 4> {
        (0..4).filter_map(|heading| self.step(at, heading)).collect()
    }

    #[inline]
    pub fn drives(&self, cart: Cart) -> ArrayVec<(Cart, u64), 3> {
        let drive = |turn: u8| {
            let heading = (cart.heading + turn) % 4;
            let may = if turn == 0 { cart.run < 10 } else { cart.run >= 4 || cart.run == 0 };
            let ((x, y), cost) =
                may.then(|| self.step((cart.x.into(), cart.y.into()), heading.into()))??;
            let run = if turn == 0 { cart.run + 1 } else { 1 };
            Some((Cart { x: x as u16, y: y as u16, heading, run }, cost))
        };
        [0, 1, 3].into_iter().filter_map(drive).collect()
    }
}
