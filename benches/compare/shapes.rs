//! `bfs_reach` on any size of a built-in puzzle, written as a careful user would: `u64` states, a
//! constant number of vessels, and no allocation.

use arrayvec::ArrayVec;
use pathfinding::prelude::bfs_reach;

/// The states of the puzzle that `words` name, as on statewalk's command line.
pub fn count(words: &[&str]) -> usize {
    let numbers: Vec<u64> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let is_sorted = words.contains(&"--symmetry");
    macro_rules! by_size {
        ($size:expr, $count:ident, $($n:literal)*) => {
            match $size {
                $($n => $count::<$n, { $n * $n + $n }>(&numbers, is_sorted),)*
                size => panic!("no contestant has {size} vessels"),
            }
        };
    }
    match words[0] {
        "jugs" => by_size!(numbers.len(), jugs, 3 4 5 6 7 8),
        "squid-game" => by_size!(numbers.len(), buckets, 4 5 6 7 8),
        "hanoi" => by_size!(numbers[0], hanoi, 3 5 6 7),
        name => panic!("no contestant plays {name}"),
    }
}

fn pack<const N: usize>(amounts: [u64; N]) -> u64 {
    (0..N).map(|i| amounts[i] << (64 / N * i)).sum()
}

fn unpack<const N: usize>(state: u64) -> [u64; N] {
    std::array::from_fn(|i| state >> (64 / N * i) & ((1 << (64 / N)) - 1))
}

#[inline(always)]
pub fn jug_moves<const N: usize>(capacities: [u64; N], state: u64, mut visit: impl FnMut(u64)) {
    let (bits, held) = (64 / N, unpack::<N>(state));
    for from in 0..N {
        if held[from] < capacities[from] {
            visit(state + ((capacities[from] - held[from]) << (bits * from)));
        }
        if held[from] == 0 {
            continue;
        }
        visit(state - (held[from] << (bits * from)));
        for to in 0..N {
            let litres = held[from].min(capacities[to] - held[to]);
            if to != from && litres > 0 {
                visit(state - (litres << (bits * from)) + (litres << (bits * to)));
            }
        }
    }
}

fn jugs<const N: usize, const MOVES: usize>(capacities: &[u64], _: bool) -> usize {
    let capacities: [u64; N] = capacities.try_into().expect("N capacities");
    let successors = |&state: &u64| {
        let mut list = ArrayVec::<u64, MOVES>::new();
        jug_moves(capacities, state, |next| list.push(next));
        list
    };
    bfs_reach(0, successors).count()
}

fn buckets<const N: usize, const MOVES: usize>(start: &[u64], is_sorted: bool) -> usize {
    let stored = |mut amounts: [u64; N]| {
        if is_sorted {
            amounts.sort_unstable();
        }
        pack(amounts)
    };
    let successors = |&state: &u64| {
        let (held, mut list) = (unpack::<N>(state), ArrayVec::<u64, MOVES>::new());
        for to in (0..N).filter(|&to| held[to] > 0) {
            let first = if is_sorted { to + 1 } else { 0 };
            for from in (first..N).filter(|&from| from != to && held[from] >= held[to]) {
                let mut next = held;
                (next[from], next[to]) = (held[from] - held[to], 2 * held[to]);
                list.push(stored(next));
            }
        }
        list
    };
    bfs_reach(stored(start.try_into().expect("N amounts")), successors).count()
}

/// Three bits a disc.
fn hanoi<const PEGS: usize, const MOVES: usize>(numbers: &[u64], _: bool) -> usize {
    let low_bits: u64 = (0..numbers[1]).map(|disc| 1 << (3 * disc)).sum();
    let successors = |&state: &u64| {
        let tops: [u32; PEGS] = std::array::from_fn(|peg| {
            let differs = state ^ (low_bits * peg as u64);
            (!(differs | differs >> 1 | differs >> 2) & low_bits).trailing_zeros()
        });
        let mut list = ArrayVec::<u64, MOVES>::new();
        for a in 0..PEGS {
            for b in (a + 1..PEGS).filter(|&b| tops[a] != tops[b]) {
                list.push(state ^ ((a ^ b) as u64) << tops[a].min(tops[b]));
            }
        }
        list
    };
    bfs_reach(0, successors).count()
}
