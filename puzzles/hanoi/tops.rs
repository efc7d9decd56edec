//! The top disc of each peg, looked up for a group of discs at a time.

pub const MAX_PEGS: usize = 16;

/// For each peg, its top disc.
pub type Tops = [u8; MAX_PEGS];
pub const NO_DISC: u8 = 63;

/// The tops of each arrangement of some consecutive discs, by its number.
pub type Group = Vec<Tops>;

/// A group of discs has at most this many arrangements, so that their table stays in the cache.
const MAX_ARRANGEMENTS: u64 = 800;

/// All the discs in groups, from the smallest.
pub fn groups(pegs: u64, discs: usize) -> Vec<Group> {
    let all: Vec<u8> = (0..discs as u8).collect();
    all.chunks(MAX_ARRANGEMENTS.ilog(pegs) as usize).map(|discs| group(pegs, discs)).collect()
}

/// The tops among some groups of discs, whose digits are `number`.
#[inline(always)]
pub fn tops_among(groups: &[Group], mut number: u64) -> Tops {
    let mut tops = [NO_DISC; MAX_PEGS];
    for arrangements in groups {
        let count = arrangements.len() as u64;
        tops = stacked(&tops, &arrangements[(number % count) as usize]);
        number /= count;
    }
    tops
}

/// The tops of two sets of discs together.
#[inline(always)]
pub fn stacked(a: &Tops, b: &Tops) -> Tops {
    std::array::from_fn(|peg| a[peg].min(b[peg]))
}

fn group(pegs: u64, discs: &[u8]) -> Group {
    let mut arrangements = vec![[NO_DISC; MAX_PEGS]];
    for &disc in discs.iter().rev() {
        let put_on = |mut tops: Tops, peg: u64| {
            tops[peg as usize] = disc;
            tops
        };
        let each =
            arrangements.iter().flat_map(|&tops| (0..pegs).map(move |peg| put_on(tops, peg)));
        arrangements = each.collect();
    }
    arrangements
}
