//! Random mixtures, against a search that keeps the litres of each liquid as fractions.

use std::collections::HashSet;

use fastrand::Rng;
use num_integer::gcd;
use statewalk::{Plugin, Search};

const DEPTH: u64 = 4;

/// In lowest terms.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fraction(i128, i128);

impl Fraction {
    fn new(above: i128, below: i128) -> Self {
        Self(above / gcd(above, below), below / gcd(above, below))
    }

    fn plus(self, other: Self) -> Self {
        Self::new(self.0 * other.1 + other.0 * self.1, self.1 * other.1)
    }

    fn times(self, above: i128, below: i128) -> Self {
        Self::new(self.0 * above, self.1 * below)
    }
}

/// A vessel's litres, and how many of them are each liquid.
type Jug = (i128, [Fraction; 3]);

fn pure(liquid: usize, litres: i128) -> [Fraction; 3] {
    std::array::from_fn(|own| Fraction(if own == liquid { litres } else { 0 }, 1))
}

fn added((held, own): Jug, litres: i128, more: [Fraction; 3]) -> Jug {
    (held + litres, std::array::from_fn(|liquid| own[liquid].plus(more[liquid])))
}

fn successors(state: &[Jug], sizes: &[i128], has_tap: bool) -> Vec<Vec<Jug>> {
    let mut all = Vec::new();
    for (to, from) in (0..3).flat_map(|to| (0..3).map(move |from| (to, from))) {
        let (room, (held, liquids), mut next) =
            (sizes[to] - state[to].0, state[from], state.to_vec());
        if from == to && has_tap {
            next[to] = added(state[to], room, pure(2, room));
        } else if from != to && held > 0 {
            let litres = held.min(room);
            next[to] = added(state[to], litres, liquids.map(|it| it.times(litres, held)));
            next[from] = (held - litres, liquids.map(|it| it.times(held - litres, held)));
        }
        all.push(next);
    }
    all
}

#[test]
fn mixtures_agree_with_fractions_of_litres() {
    let mut solved = 0;
    for seed in 0..super::files() / 15 {
        let rng = &mut Rng::with_seed(seed);
        let (sizes, has_tap) = ([(); 3].map(|()| rng.i128(2..9)), rng.bool());
        let start: Vec<Jug> = (0..3)
            .map(|at| rng.i128(0..=sizes[at]))
            .zip(0..)
            .map(|(it, at)| (it, pure(at, it)))
            .collect();
        let below = rng.i128(2..7);
        let share = Fraction::new(rng.i128(1..below), below);
        let goal = ["share(vessel, a) == wanted", "vessel > 0 and vessel.a / vessel == wanted"];
        let mut text = format!(
            "liquids = ['a', 'b', 'c']\ngoal = 'any({})'\nparameters.wanted = '{}/{}'\nmoves = ['pour', {}]\n",
            goal[rng.usize(..2)],
            share.0,
            share.1,
            if has_tap { "{ kind = 'fill', liquid = 'c' }" } else { "" }
        );
        for ((liquid, size), (held, _)) in ["a", "b", "c"].iter().zip(sizes).zip(&start) {
            text +=
                &format!("vessels.j{liquid} = {{ capacity = {size}, start.{liquid} = {held} }}\n");
        }

        let (mut seen, mut layers) = (HashSet::from([start.clone()]), vec![vec![start]]);
        for depth in 0..DEPTH as usize {
            let next = layers[depth].iter().flat_map(|state| successors(state, &sizes, has_tap));
            let next = next.filter(|state| seen.insert(state.clone())).collect();
            layers.push(next);
        }
        let is_goal = |jug: &Jug| jug.0 > 0 && jug.1[0].times(1, jug.0) == share;
        let fewest = layers.iter().position(|layer| layer.iter().flatten().any(is_goal));

        let puzzle = Plugin::from_toml("mixture", &text).unwrap().build([""; 0]).unwrap();
        let search = Search::new().max_depth(DEPTH);
        assert_eq!(puzzle.explore(&search).unwrap().layers().states(), seen.len() as u64, "{text}");
        let length = puzzle.solve(&search).unwrap().path().map(|path| path.length() as usize);
        assert_eq!(length, fewest, "{text}");
        solved += usize::from(fewest.is_some());
    }
    assert!(solved > 5, "{solved} solved");
}
