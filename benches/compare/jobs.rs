//! `pathfinding`'s own jobs: the same states and successors, with only `Hash + Eq`.

use std::fmt::Debug;
use std::hash::Hash;
use std::hint::black_box;

use pathfinding::prelude as peer;
use statewalk::{Puzzle, Search, walk, weighted};

use crate::measure::{contestant, in_turns, once};
use crate::table::{assert_agree, heading, row};
use crate::terrain::{Cart, Cell, Terrain};

const JOBS: [(&str, &str); 19] = [
    ("digits", "Dijkstra, grid of weights 1 to 9"),
    ("wide", "The same, weights to 10^9"),
    ("floats", "The same, `f64`"),
    ("padded", "The same, weights 1 to 9 and states of 24 bytes"),
    ("boxed", "The same, states on the heap"),
    ("cart", "Dijkstra, cart that turns after 4 to 10 cells"),
    ("guided-cart", "A*, the same cart"),
    ("field", "A*, field of random walls"),
    ("open", "A*, no walls"),
    ("maze", "A*, maze of corridors"),
    ("bfs-maze", "Breadth first, the same maze"),
    ("all", "Distances to all states"),
    ("bag", "All the cheapest paths"),
    ("count", "Counting paths"),
    ("bfs-4", "Breadth first, 16 states"),
    ("bfs-12", "Breadth first, 144 states"),
    ("dijkstra-4", "Dijkstra, 16 states"),
    ("dijkstra-12", "Dijkstra, 144 states"),
    ("astar-12", "A*, 144 states"),
];

pub fn section() {
    heading(&["Job", "`pathfinding`", "Closures", "A `Puzzle`"]);
    for (job, name) in JOBS {
        let mut samples = in_turns(
            ["peer", "closures", "puzzle"].map(|who| contestant(&format!("job {job} {who}"))),
            3,
        );
        if job.ends_with("maze") {
            let digging = once(&mut contestant(&format!("job {job} nobody"))).cpu;
            samples.iter_mut().for_each(|sample| sample.cpu -= digging);
        }
        let [peer, closures, puzzle] = samples;
        assert_agree("answer", &[&peer, &closures, &puzzle]);
        let cell = |own: &crate::measure::Sample| {
            format!("{} (**{:.1}x**)", own.cell(), peer.cpu / own.cpu)
        };
        let has_puzzle = !["floats", "all", "bag", "count"].contains(&job);
        row(
            name,
            [peer.cell(), cell(&closures), if has_puzzle { cell(&puzzle) } else { String::new() }],
        );
    }
}

/// A job's answer, by the peer, by closures, or by a `Puzzle`.
pub fn run(job: &str, who: &str) -> u64 {
    let blind = None::<fn(&Cell) -> u64>;
    match job.split_once('-').and_then(|(method, side)| Some((method, side.parse().ok()?))) {
        Some((method, side)) => return tiny(method, side, who),
        None if job.ends_with("cart") => return cart(job == "guided-cart", who),
        None => {}
    }
    let land = &match job {
        "wide" | "floats" => Terrain::weights(2000, 1_000_000_000),
        "field" => Terrain::walls(4000, 0.3),
        "open" => Terrain::walls(1, 0.0),
        "maze" | "bfs-maze" => Terrain::maze(3001),
        "boxed" | "bag" | "count" => Terrain::weights(1000, 9),
        _ => Terrain::weights(2000, 9),
    };
    let (start, goal) = ((0, 0), land.far_corner());
    let (steps, is_goal) = (|&at: &Cell| land.steps(at), |&at: &Cell| at == goal);
    let remaining = |&(x, y): &Cell| u64::from(goal.0 - x + goal.1 - y);
    match (job, who) {
        (_, "nobody") => 0,
        ("digits" | "wide", _) => cheapest(who, start, steps, blind, is_goal),
        ("field" | "maze", _) => cheapest(who, start, steps, Some(remaining), is_goal),
        ("open", _) => open(who),
        ("bfs-maze", _) => {
            shortest(who, start, |&at| land.steps(at).into_iter().map(|it| it.0), is_goal)
        }
        ("padded", _) => carried(who, land, |(x, y)| [x, y, 1, 2, 3, 4], |it| (it[0], it[1])),
        ("boxed", _) => carried(who, land, |(x, y)| vec![x, y, 1, 2], |it| (it[0], it[1])),
        ("floats", "peer") => {
            // It needs `Ord`, so its users wrap their floats.
            let steps = |at: &Cell| {
                steps(at)
                    .into_iter()
                    .map(|(next, cost)| (next, ordered_float::OrderedFloat(cost as f64 / 7.0)))
            };
            peer::dijkstra(&start, steps, is_goal).expect("a path").1.0 as u64
        }
        ("floats", _) => {
            let steps =
                |at: &Cell| steps(at).into_iter().map(|(next, cost)| (next, cost as f64 / 7.0));
            weighted(start, steps).path_to(is_goal).unwrap().solved().expect("a path").cost() as u64
        }
        ("all", "peer") => peer::dijkstra_all(&start, steps).values().map(|it| it.1).sum(),
        ("all", _) => weighted(start, steps).distances().unwrap().iter().map(|it| it.1).sum(),
        ("bag", "peer") => {
            peer::astar_bag(&start, steps, remaining, is_goal).expect("a path").0.take(100).count()
                as u64
        }
        ("bag", _) => {
            let paths = weighted(start, steps).heuristic(remaining).paths_to(is_goal).unwrap();
            paths.solved().expect("a path").take(100).count() as u64
        }
        _ => count(who),
    }
}

fn cart(is_guided: bool, who: &str) -> u64 {
    let land = Terrain::weights(400, 9);
    let goal = land.far_corner();
    let remaining = |cart: &Cart| u64::from(goal.0 + goal.1) - u64::from(cart.x + cart.y);
    let is_goal = |cart: &Cart| remaining(cart) == 0 && cart.run >= 4;
    cheapest(
        who,
        Cart::default(),
        |&cart| land.drives(cart),
        is_guided.then_some(remaining),
        is_goal,
    )
}

/// Every path ties, so a good search dives straight to the goal.
fn open(who: &str) -> u64 {
    let steps = |&(x, y): &(i32, i32)| {
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].map(|next| (next, 1))
    };
    let remaining = |&(x, y): &(i32, i32)| u64::from(x.abs_diff(2000) + y.abs_diff(3000));
    (0..300).map(|_| cheapest(who, (0, 0), steps, Some(remaining), |at| remaining(at) == 0)).sum()
}

/// Ways down a strip, which wanders so that the count stays small.
fn count(who: &str) -> u64 {
    let steps = |&(x, y): &(u32, u32)| {
        let right = (y == 0 && x < 2000).then_some((x + 1, 0));
        right.into_iter().chain((y < 1000).then_some((x, y + 1)))
    };
    let is_goal = |&(_, y): &(u32, u32)| y == 1000;
    match who {
        "peer" => peer::count_paths((0, 0), steps, is_goal) as u64,
        _ => walk((0, 0), steps).count_paths_to(is_goal).unwrap().solved().expect("a count") as u64,
    }
}

fn tiny(method: &str, side: u32, who: &str) -> u64 {
    let land = &Terrain::weights(side, 9);
    let goal = land.far_corner();
    let (steps, is_goal) = (|&at: &Cell| land.steps(at), |&at: &Cell| at == goal);
    let remaining =
        (method == "astar").then_some(|&(x, y): &Cell| u64::from(goal.0 - x + goal.1 - y));
    let search = |_| match method {
        "bfs" => {
            shortest(who, black_box((0, 0)), |at| steps(at).into_iter().map(|it| it.0), is_goal)
        }
        _ => cheapest(who, black_box((0, 0)), steps, remaining, is_goal),
    };
    (0..6_000_000 / (side * side)).map(search).sum()
}

/// The grid, with each cell inside a larger state.
fn carried<S: State>(who: &str, land: &Terrain, wrap: fn(Cell) -> S, cell: fn(&S) -> Cell) -> u64 {
    let steps =
        |state: &S| land.steps(cell(state)).into_iter().map(move |(next, cost)| (wrap(next), cost));
    cheapest(who, wrap((0, 0)), steps, None::<fn(&S) -> u64>, |state| {
        cell(state) == land.far_corner()
    })
}

trait State: Clone + Eq + Hash + Debug + Send + Sync {}

impl<S: Clone + Eq + Hash + Debug + Send + Sync> State for S {}

fn shortest<S: State, I: IntoIterator<Item = S>>(
    who: &str,
    start: S,
    steps: impl Fn(&S) -> I + Sync,
    is_goal: impl Fn(&S) -> bool + Sync,
) -> u64 {
    match who {
        "peer" => peer::bfs(&start, steps, is_goal).expect("a path").len() as u64 - 1,
        "closures" => {
            walk(start, steps).path_to(is_goal).unwrap().solved().expect("a path").cost() as u64
        }
        _ => solved(&statewalk::from_fn(start, steps, is_goal)),
    }
}

fn cheapest<S: State, I: IntoIterator<Item = (S, u64)>>(
    who: &str,
    start: S,
    steps: impl Fn(&S) -> I + Sync,
    remaining: Option<impl Fn(&S) -> u64 + Sync>,
    is_goal: impl Fn(&S) -> bool + Sync,
) -> u64 {
    let route = match (who, remaining) {
        ("peer", None) => return peer::dijkstra(&start, steps, is_goal).expect("a path").1,
        ("peer", Some(remaining)) => {
            return peer::astar(&start, steps, remaining, is_goal).expect("a path").1;
        }
        ("closures", None) => weighted(start, steps).path_to(is_goal),
        ("closures", Some(remaining)) => {
            weighted(start, steps).heuristic(remaining).path_to(is_goal)
        }
        (_, remaining) => return solved(&Weighted { start, steps, remaining, is_goal }),
    };
    route.unwrap().solved().expect("a path").cost()
}

fn solved(puzzle: &impl Puzzle) -> u64 {
    Search::new().threads(1).solve(puzzle).unwrap().path().expect("a path").cost() as u64
}

/// A puzzle whose moves are their own costs.
struct Weighted<S, N, H, G> {
    start: S,
    steps: N,
    remaining: Option<H>,
    is_goal: G,
}

impl<S, I, N, H, G> Puzzle for Weighted<S, N, H, G>
where
    S: State,
    I: IntoIterator<Item = (S, u64)>,
    N: Fn(&S) -> I + Sync,
    H: Fn(&S) -> u64 + Sync,
    G: Fn(&S) -> bool + Sync,
{
    type State = S;
    type Move = u64;

    fn start(&self) -> S {
        self.start.clone()
    }

    fn successors(&self, state: &S, mut visit: impl FnMut(u64, S)) {
        (self.steps)(state).into_iter().for_each(|(next, cost)| visit(cost, next));
    }

    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    fn costs(&self) -> Option<impl Fn(&S, &u64) -> u64> {
        Some(|_: &S, &cost: &u64| cost)
    }

    fn heuristic(&self) -> Option<impl Fn(&S) -> u64> {
        self.remaining.as_ref()
    }
}
