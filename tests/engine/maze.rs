//! A random graph as a puzzle that offers everything.

use proptest::prelude::*;
use statewalk::{Backward, BoxCodec, Codec, Puzzle};

pub const NODES: usize = 14;

#[derive(Debug)]
pub struct Maze {
    pub edges: Vec<(u64, u64, u64)>,
    pub starts: Vec<u64>,
    pub goals: Vec<u64>,
    pub has_costs: bool,
    /// Takes this many tenths of each true distance, which is admissible but not consistent.
    tenths: Vec<u64>,
}

impl Maze {
    pub fn distances(&self) -> [Option<u64>; NODES] {
        let mut distances =
            std::array::from_fn(|node| self.goals.contains(&(node as u64)).then_some(0));
        for _ in 0..NODES {
            for &(from, to, price) in &self.edges {
                let through = distances[to as usize]
                    .map(|rest| rest + if self.has_costs { price } else { 1 });
                distances[from as usize] =
                    through.into_iter().chain(distances[from as usize]).min();
            }
        }
        distances
    }
}

impl Puzzle for Maze {
    type State = [u64; 1];
    type Move = usize;

    fn start(&self) -> [u64; 1] {
        [self.starts[0]]
    }

    fn other_starts(&self) -> Vec<[u64; 1]> {
        self.starts[1..].iter().map(|&start| [start]).collect()
    }

    fn successors(&self, &[node]: &[u64; 1], mut visit: impl FnMut(usize, [u64; 1])) {
        self.edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| edge.0 == node)
            .for_each(|(i, edge)| visit(i, [edge.1]));
    }

    fn is_goal(&self, [node]: &[u64; 1]) -> bool {
        self.goals.contains(node)
    }

    fn costs(&self) -> Option<impl Fn(&[u64; 1], &usize) -> u64> {
        self.has_costs.then_some(|_: &[u64; 1], &edge: &usize| self.edges[edge].2)
    }

    fn codec(&self) -> Option<impl Codec<[u64; 1]>> {
        BoxCodec::new([NODES as u64])
    }

    fn heuristic(&self) -> Option<impl Fn(&[u64; 1]) -> u64> {
        let distances = self.distances();
        Some(move |&[node]: &[u64; 1]| {
            distances[node as usize].unwrap_or(0) * self.tenths[node as usize] / 10
        })
    }

    fn backward(&self) -> Option<impl Backward<[u64; 1]>> {
        Some(self)
    }
}

impl Backward<[u64; 1]> for Maze {
    fn goals(&self) -> impl Iterator<Item = [u64; 1]> {
        self.goals.iter().map(|&goal| [goal])
    }

    fn predecessors(&self, &[node]: &[u64; 1], mut visit: impl FnMut([u64; 1])) {
        self.edges.iter().filter(|edge| edge.1 == node).for_each(|edge| visit([edge.0]));
    }
}

pub fn maze() -> impl Strategy<Value = Maze> {
    use prop::collection::vec;
    let node = || 0..NODES as u64;
    (
        vec((node(), node(), prop_oneof![0..3u64, 0..9u64]), 8..36),
        vec(node(), 1..3),
        vec(node(), 0..3),
        any::<bool>(),
        vec(0..=10u64, NODES),
    )
        .prop_map(|(edges, starts, goals, has_costs, tenths)| Maze {
            edges,
            starts,
            goals,
            has_costs,
            tenths,
        })
}
