//! Water sort: pour stacked colours until each tube holds one.

mod level;

use level::Level;
use statewalk::{Instance, Plugin, Puzzle, Vessel};

use super::naming::joined;

#[inline]
pub fn plugin() -> Plugin {
    Plugin::new("water-sort", "Sort stacked colours into tubes", |args| {
        Ok(Instance::new(WaterSort(Level::read(args)?)))
    })
    .rules(
        "Tubes of one height hold stacked colours. A move pours a tube's top run of one colour, \
             as much as fits, onto the same colour or into an empty tube. The answer is the fewest \
             moves that leave every tube empty or full of one colour.\n\n\
             As an argument, a tube is a character a unit, bottom first, or _ if it is empty. In a \
             file it is a line of colour names, or _ if it is empty; put commas between the names \
             if some have several words, and # before a comment. There may be 64 tubes, 16 high.",
    )
    .usage("TUBE...")
    .key("height", "the units that a tube holds (default: 4)")
    .key("file", "a text file with one tube a line, in place of the tubes")
    .key("order", "bottom-first (the default) or top-first")
    .example("RGBR GBRG BRGB _ _")
}

/// A byte a unit, the top one lowest. A unit is its colour's index plus one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Tube(u128);

impl Tube {
    fn len(self) -> usize {
        16 - self.0.leading_zeros() as usize / 8
    }

    fn top(self) -> u8 {
        self.0 as u8
    }

    /// From the top down.
    fn units(self) -> impl DoubleEndedIterator<Item = u8> + Clone {
        self.0.to_le_bytes().into_iter().take(self.len())
    }

    fn run(self) -> usize {
        self.units().take_while(|&unit| unit == self.top()).count()
    }

    fn with(self, unit: u8) -> Self {
        Self(self.0 << 8 | u128::from(unit))
    }
}

struct WaterSort(Level);

impl WaterSort {
    fn names(&self, tube: Tube) -> impl DoubleEndedIterator<Item = &String> {
        tube.units().map(|unit| &self.0.colours[usize::from(unit) - 1])
    }
}

impl Puzzle for WaterSort {
    type State = Vec<Tube>;
    type Move = (usize, usize);

    fn start(&self) -> Vec<Tube> {
        let stacked = |units: &Vec<usize>| {
            units.iter().fold(Tube(0), |tube, &colour| tube.with(colour as u8 + 1))
        };
        self.0.tubes.iter().map(stacked).collect()
    }

    fn successors(&self, tubes: &Vec<Tube>, mut visit: impl FnMut((usize, usize), Vec<Tube>)) {
        for (from, source) in tubes.iter().enumerate().filter(|(_, source)| source.len() > 0) {
            for (to, sink) in tubes.iter().enumerate() {
                let room = self.0.height - sink.len();
                if to != from && room > 0 && (sink.len() == 0 || sink.top() == source.top()) {
                    let mut next = tubes.clone();
                    for _ in 0..room.min(source.run()) {
                        (next[from], next[to]) =
                            (Tube(next[from].0 >> 8), next[to].with(source.top()));
                    }
                    visit((from, to), next);
                }
            }
        }
    }

    fn is_goal(&self, tubes: &Vec<Tube>) -> bool {
        tubes.iter().all(|tube| tube.len() == 0 || tube.run() == self.0.height)
    }

    fn symmetry(&self) -> Option<impl Fn(&Vec<Tube>) -> Vec<Tube> + Sync> {
        Some(|tubes: &Vec<Tube>| {
            let mut sorted = tubes.clone();
            sorted.sort_unstable();
            sorted
        })
    }

    /// A move uncovers one colour or empties one tube, never both. Every boundary between colours
    /// must go, and so must a colour's tubes beyond those that it fills in the end.
    fn heuristic(&self) -> Option<impl Fn(&Vec<Tube>) -> u64> {
        let mut units = [0usize; 65];
        self.0.tubes.iter().flatten().for_each(|&colour| units[colour + 1] += 1);
        let homes = units.map(|units| (units / self.0.height) as u8);
        Some(move |tubes: &Vec<Tube>| {
            let (mut homes, mut moves) = (homes, 0);
            for tube in tubes {
                let Some(bottom) = tube.units().next_back() else { continue };
                let left = &mut homes[usize::from(bottom)];
                moves += tube.units().zip(tube.units().skip(1)).filter(|(a, b)| a != b).count();
                moves += usize::from(*left == 0);
                *left = left.saturating_sub(1);
            }
            moves as u64
        })
    }

    fn title(&self) -> Option<String> {
        let Level { tubes, colours, height, .. } = &self.0;
        Some(format!(
            "Water sort: {} colours in {} tubes, {height} high",
            colours.len(),
            tubes.len()
        ))
    }

    /// In the order that the user typed.
    fn state_label(&self, tubes: &Vec<Tube>) -> String {
        let is_short = self.0.colours.iter().all(|name| name.chars().count() == 1);
        let (between, apart) = if is_short { ("", " ") } else { ("/", " | ") };
        let label = |&tube: &Tube| match (tube.len(), self.0.is_top_first) {
            (0, _) => "_".to_owned(),
            (_, true) => joined(self.names(tube), between),
            (_, false) => joined(self.names(tube).rev(), between),
        };
        joined(tubes.iter().map(label), apart)
    }

    fn move_label(&self, _: &Vec<Tube>, (from, to): &(usize, usize)) -> String {
        format!("{}→{}", from + 1, to + 1)
    }

    fn vessels(&self, tubes: &Vec<Tube>) -> Vec<Vessel> {
        let vessel = |(&tube, number)| {
            Vessel::stacked(
                format!("{number}"),
                self.names(tube).rev().cloned().collect(),
                self.0.height,
            )
        };
        tubes.iter().zip(1..).map(vessel).collect()
    }
}
