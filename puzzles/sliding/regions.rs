//! The regions that some tiles cut the rest of a board into. A set of cells is a bit for each.

use std::sync::OnceLock;

/// The last region stands for all further ones too, which only makes the puzzle easier.
pub const REGIONS: usize = 4;

pub struct Regions {
    columns: usize,
    all: u32,
    /// The cells that have another to their right.
    inner: u32,
    neighbours: [[u8; 4]; 32],
    /// On a board of up to 16 cells, the regions of every set are worked out once.
    listed: OnceLock<Vec<[u16; 2]>>,
}

impl Regions {
    pub fn new(columns: usize, cells: usize) -> Self {
        let inner = (0..cells).filter(|cell| !(cell + 1).is_multiple_of(columns));
        let inner = inner.map(|cell| 1 << cell).sum();
        let neighbours = std::array::from_fn(|cell| {
            let left = cell.checked_sub(1).filter(|_| !cell.is_multiple_of(columns));
            let right = Some(cell + 1).filter(|next| !next.is_multiple_of(columns));
            let below = Some(cell + columns).filter(|&next| next < cells);
            [left, right, cell.checked_sub(columns), below].map(|next| next.unwrap_or(cell) as u8)
        });
        Self { columns, all: u32::MAX >> (32 - cells), inner, neighbours, listed: OnceLock::new() }
    }

    pub fn cells(&self) -> usize {
        self.all.count_ones() as usize
    }

    /// The cells next to any of `cells`.
    fn around(&self, cells: u32) -> u32 {
        let beside = (cells & self.inner) << 1 | (cells >> 1) & self.inner;
        (beside | cells << self.columns | cells >> self.columns) & self.all
    }

    /// A quicker `flood`, for a loop to call.
    #[inline(always)]
    pub fn finder(&self) -> impl Fn(u32) -> Numbering {
        let listed = self.listed.get_or_init(|| {
            let sets = (0..=self.all).take_while(|_| self.all >> u16::BITS == 0);
            sets.map(|taken| self.flood(taken).0.map(|digits| digits as u16)).collect()
        });
        move |taken| match listed.get(taken as usize) {
            Some(&[low, high]) => Numbering([low.into(), high.into()]),
            None => self.flood(taken),
        }
    }

    /// A bit for each side of `cell` whose neighbour is in `region`.
    #[inline(always)]
    pub fn sides_in(&self, region: u32, cell: u32) -> u32 {
        (0..4).fold(0, |sides, side| sides | (region >> self.neighbour(cell, side) & 1) << side)
    }

    /// At an edge, it is the cell itself.
    #[inline(always)]
    pub fn neighbour(&self, cell: u32, side: usize) -> u32 {
        self.neighbours[cell as usize % 32][side].into()
    }

    /// Numbers the regions between the cells that are `taken`, in the order of their first cells.
    pub fn flood(&self, taken: u32) -> Numbering {
        let (mut regions, mut free) = ([0; REGIONS - 1], self.all & !taken);
        for region in &mut regions {
            let mut grown = free & free.wrapping_neg();
            while grown != *region {
                (*region, grown) = (grown, grown | self.around(grown) & free);
            }
            free &= !*region;
        }
        Numbering([regions[1] | free, regions[2] | free])
    }
}

/// The two binary digits of the region of each free cell.
pub struct Numbering([u32; 2]);

impl Numbering {
    #[inline(always)]
    pub fn of(&self, cell: u32) -> u32 {
        self.0[0] >> cell & 1 | (self.0[1] >> cell & 1) << 1
    }

    /// The cells of a region, and perhaps some that aren't free.
    #[inline(always)]
    pub fn cells(&self, region: u32) -> u32 {
        let unlike = |digit: usize| self.0[digit] ^ (region >> digit & 1).wrapping_neg();
        !(unlike(0) | unlike(1))
    }
}
