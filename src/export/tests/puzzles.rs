//! Small puzzles to draw.

use crate::puzzle::{Position, Puzzle, Vessel};

/// Any graph at all. State 0 is a start.
#[derive(Clone, Debug)]
pub struct Table {
    /// Each move's source, target and cost.
    pub moves: Vec<(u8, u8, u64)>,
    pub other_start: u8,
    pub goal: u8,
}

impl Puzzle for Table {
    type State = u8;
    type Move = usize;

    fn start(&self) -> u8 {
        0
    }

    fn other_starts(&self) -> Vec<u8> {
        vec![self.other_start]
    }

    fn successors(&self, &state: &u8, mut visit: impl FnMut(usize, u8)) {
        let moves = self.moves.iter().enumerate().filter(|(_, step)| step.0 == state);
        moves.for_each(|(index, step)| visit(index, step.1));
    }

    fn is_goal(&self, &state: &u8) -> bool {
        state == self.goal
    }

    fn costs(&self) -> Option<impl Fn(&u8, &usize) -> u64> {
        Some(|_: &u8, &index: &usize| self.moves[index].2)
    }

    fn state_label(&self, &state: &u8) -> String {
        state.to_string().repeat(1 + usize::from(state).pow(2) % 23)
    }

    fn position(&self, &state: &u8) -> Option<Position> {
        Some(Position::triangular((state % 4).into(), (state / 4).into()))
    }
}

/// A ring of states, each of which uses one of these texts for all its names.
pub struct Named(pub &'static [&'static str]);

impl Puzzle for Named {
    type State = usize;
    type Move = ();

    fn start(&self) -> usize {
        0
    }

    fn successors(&self, &state: &usize, mut visit: impl FnMut((), usize)) {
        visit((), (state + 1) % self.0.len());
        visit((), 0);
    }

    fn is_goal(&self, &state: &usize) -> bool {
        state + 1 == self.0.len()
    }

    fn state_label(&self, &state: &usize) -> String {
        self.0[state].to_owned()
    }

    fn move_label(&self, state: &usize, (): &()) -> String {
        self.state_label(state)
    }

    fn vessels(&self, &state: &usize) -> Vec<Vessel> {
        let name = self.0[state];
        vec![Vessel::new(name, 1, Some(2)), Vessel::stacked(name, vec![name.to_owned()], 2)]
    }

    fn position(&self, &state: &usize) -> Option<Position> {
        Some(Position::square((state % 4) as f64, (state / 4) as f64))
    }
}

/// Three tubes, in which a unit may move onto its own colour or into an empty tube.
pub struct Tubes;

impl Puzzle for Tubes {
    type State = [Vec<&'static str>; 3];
    type Move = (usize, usize);

    fn start(&self) -> Self::State {
        [vec!["red", "light blue"], vec!["light blue", "red"], vec![]]
    }

    fn successors(&self, tubes: &Self::State, mut visit: impl FnMut(Self::Move, Self::State)) {
        for (from, to) in (0..9).map(|pair| (pair / 3, pair % 3)).filter(|(from, to)| from != to) {
            let mut next = tubes.clone();
            if let Some(unit) = next[from].pop()
                && (next[to].is_empty() || next[to] == [unit])
            {
                next[to].push(unit);
                visit((from, to), next);
            }
        }
    }

    fn is_goal(&self, tubes: &Self::State) -> bool {
        tubes.iter().all(|tube| tube.is_empty() || tube.len() == 2 && tube[0] == tube[1])
    }

    fn state_label(&self, tubes: &Self::State) -> String {
        tubes
            .each_ref()
            .map(|tube| if tube.is_empty() { "_".into() } else { tube.join(",") })
            .join(" ")
    }

    fn vessels(&self, tubes: &Self::State) -> Vec<Vessel> {
        let units = |tube: &[&str]| tube.iter().map(|&unit| unit.to_owned()).collect();
        (1..).zip(tubes).map(|(n, tube)| Vessel::stacked(format!("{n}"), units(tube), 2)).collect()
    }
}
