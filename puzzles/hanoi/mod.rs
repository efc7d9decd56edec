//! The Tower of Hanoi, on any number of pegs.

mod kernel;
mod three_pegs;
mod tops;

use statewalk::{
    Args, Backward, ClosedForm, Codec, Error, Instance, Kernel, Plugin, Position, Pouring, Puzzle,
    Question, Reversible, Tile,
};

use super::naming::joined;
use tops::{Group, MAX_PEGS, tops_among};

#[inline]
pub fn plugin() -> Plugin {
    Plugin::new("hanoi", "Move a tower of discs to the last peg", build)
        .rules(
            "The discs start on peg A, smallest on top. A move takes the top disc of a peg to an \
             empty peg or onto a larger disc. The answer is the fewest moves that bring all discs \
             to the last peg, or to the goal. Three pegs are solved by formula. A state names each disc's peg, from the smallest disc. There may be \
             32 discs on 3 or 4 pegs, 21 on up to 8, and 16 on up to 16.",
        )
        .usage("PEGS DISCS")
        .key("start", "each disc's peg, from the smallest disc, as in AABC (default: all A)")
        .key("goal", "the same for the end (default: all on the last peg)")
        .example("3 4")
}

#[inline]
fn build(args: &Args) -> Result<Instance, Error> {
    let [pegs, discs] = args.numbers(["PEGS", "DISCS"])?;
    let pegs = Args::within("PEGS", pegs, 3..=MAX_PEGS)?;
    let discs = Args::within("DISCS", discs, 0..=64 / pegs.next_power_of_two().ilog2() as usize)?;
    let position = |key: &str, default: usize| {
        let Some(text) = args.text(key) else { return Ok(vec![default; discs]) };
        let letters = text.trim().bytes().map(|letter| letter.to_ascii_uppercase());
        let position: Vec<usize> = letters.map(|it| it.wrapping_sub(b'A').into()).collect();
        if position.len() == discs && position.iter().all(|&peg| peg < pegs) {
            return Ok(position);
        }
        let last = Pouring::name(pegs - 1);
        Err(Error::new(format!("{key} {text:?} must be {discs} letters from A to {last}")))
    };
    let goal = position("goal", pegs - 1)?;
    let instance = Instance::new(Hanoi::new(pegs as u64, &position("start", 0)?, &goal));
    let others = [pegs.to_string(), discs.to_string()].into_iter();
    let others =
        Vec::from_iter(others.chain(args.text("goal").map(|it| format!("goal={}", it.trim()))));
    // Random moves hardly ever free a large disc, so some of the smallest go on random pegs.
    Ok(instance.with_scramble(move |steps, dice| {
        let mut start = goal.clone();
        let moved = start.iter_mut().take(steps as usize);
        moved.for_each(|peg| *peg = dice.roll(0..=pegs as u64 - 1) as usize);
        let start = format!("start={}", joined(start.into_iter().map(Pouring::name), ""));
        [&others[..], &[start]].concat()
    }))
}

/// A state is a number whose digits are the discs' pegs, the smallest disc lowest.
struct Hanoi {
    pegs: u64,
    discs: usize,
    start: u64,
    goal: u64,
    /// The worth of each disc's digit; zero for no disc.
    place_values: [u64; 64],
    groups: Vec<Group>,
}

impl Hanoi {
    fn new(pegs: u64, start: &[usize], goal: &[usize]) -> Self {
        let discs = start.len();
        let place_values =
            std::array::from_fn(|disc| if disc < discs { pegs.pow(disc as u32) } else { 0 });
        let [start, goal] = [start, goal].map(|position| {
            position.iter().zip(place_values).map(|(&peg, worth)| peg as u64 * worth).sum()
        });
        Self { pegs, discs, start, goal, place_values, groups: tops::groups(pegs, discs) }
    }

    /// Each disc's peg, from the smallest.
    fn pegs_of(&self, state: u64) -> Vec<usize> {
        let worths = self.place_values[..self.discs].iter();
        worths.map(|worth| (state / worth % self.pegs) as usize).collect()
    }

    /// All discs on the last peg, which is also the greatest state.
    fn last_tower(&self) -> u64 {
        self.place_values.iter().map(|worth| (self.pegs - 1) * worth).sum()
    }

    /// What a move adds to the state.
    #[inline(always)]
    fn step(&self, disc: u8, from: usize, to: usize) -> u64 {
        let rise = (to as u64).wrapping_sub(from as u64);
        self.place_values[usize::from(disc % 64)].wrapping_mul(rise)
    }
}

impl Puzzle for Hanoi {
    type State = u64;
    type Move = (usize, usize);

    fn start(&self) -> u64 {
        self.start
    }

    #[inline(always)]
    fn successors(&self, &state: &u64, mut visit: impl FnMut((usize, usize), u64)) {
        let (tops, pegs) = (tops_among(&self.groups, state), MAX_PEGS.min(self.pegs as usize));
        for a in 0..pegs {
            for b in (a + 1..pegs).filter(|&b| tops[a] != tops[b]) {
                // Between two pegs, the smaller top disc can move.
                let (from, to) = if tops[a] < tops[b] { (a, b) } else { (b, a) };
                visit((from, to), state.wrapping_add(self.step(tops[a].min(tops[b]), from, to)));
            }
        }
    }

    fn is_goal(&self, &state: &u64) -> bool {
        state == self.goal
    }

    fn codec(&self) -> Option<impl Codec<u64>> {
        Some(Digits { max_code: self.last_tower() })
    }

    fn kernel(&self, _: bool) -> Option<Box<dyn Kernel + '_>> {
        let step = |disc, from, to| self.step(disc, from, to);
        Some(Box::new(kernel::Moves::new(self.pegs as usize, &self.groups, step)))
    }

    fn backward(&self) -> Option<impl Backward<u64>> {
        Some(Reversible::new(self, self.goal))
    }

    fn closed_form(&self, &start: &u64, _: Question) -> Option<ClosedForm<'_, (usize, usize)>> {
        (self.pegs == 3).then(|| {
            let (length, moves) =
                three_pegs::shortest(&self.pegs_of(start), &self.pegs_of(self.goal));
            ClosedForm::cheapest(length.into(), length.into(), moves)
        })
    }

    fn is_proved(&self) -> bool {
        true
    }

    fn title(&self) -> Option<String> {
        let title = format!("Tower of Hanoi: {} pegs, {} discs", self.pegs, self.discs);
        if self.goal == self.last_tower() {
            return Some(title);
        }
        Some(format!("{title}, to {}", self.state_label(&self.goal)))
    }

    fn state_label(&self, &state: &u64) -> String {
        joined(self.pegs_of(state).into_iter().map(Pouring::name), "")
    }

    fn move_label(&self, _: &u64, &(from, to): &(usize, usize)) -> String {
        format!("{}→{}", Pouring::name(from), Pouring::name(to))
    }

    fn tiles(&self, &state: &u64) -> Vec<Tile> {
        const THICK: f64 = 0.4;
        let width = |disc: usize| 0.7 + 0.3 * disc as f64;
        let (pitch, tall) = (width(self.discs), THICK * self.discs as f64 + 0.2);
        let on_peg = |peg: usize, width: f64, top: f64, height: f64| {
            Tile::new(pitch * peg as f64 - width / 2.0, top).size(width, height)
        };
        let mut tiles = Vec::new();
        for peg in 0..self.pegs as usize {
            tiles.push(on_peg(peg, 0.12, -tall, tall).colour("tan"));
            tiles.push(on_peg(peg, pitch, 0.0, 0.65).colour("beige").text(Pouring::name(peg)));
        }
        let mut tops = vec![0.0; self.pegs as usize];
        for (disc, peg) in self.pegs_of(state).into_iter().enumerate().rev() {
            tops[peg] -= THICK;
            tiles.push(on_peg(peg, width(disc), tops[peg], THICK).round().colour(disc));
        }
        tiles
    }

    /// Sierpiński's triangle. The largest disc picks a corner, within which the other two pegs swap.
    fn position(&self, &state: &u64) -> Option<Position> {
        let (mut corners, mut at) = ([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0]], [0.0; 2]);
        for peg in Some(self.pegs_of(state)).filter(|_| self.pegs == 3)?.into_iter().rev() {
            at = [0, 1].map(|axis| 2.0 * at[axis] + corners[peg][axis]);
            corners.swap((peg + 1) % 3, (peg + 2) % 3);
        }
        Some(Position::triangular(at[0], at[1]))
    }
}

/// A state is its own code.
struct Digits {
    max_code: u64,
}

impl Codec<u64> for Digits {
    fn max_code(&self) -> u64 {
        self.max_code
    }

    #[inline(always)]
    fn encode(&self, &state: &u64) -> u64 {
        state
    }

    #[inline(always)]
    fn decode(&self, code: u64) -> u64 {
        code
    }
}
