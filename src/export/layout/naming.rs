//! Labels, each put where it covers no state and no other label, or else left out.

use super::Scene;
use super::geometry::{Occupancy, Point, Rect, point};
use super::label::{Label, LabelKind};
use crate::export::diagram::{Arrow, Diagram, Role};
use crate::export::text;
use crate::limits::{Budget, Limit, Poller};
use crate::sorting;

/// With more arrows than this, naming those off the solution would only hide the picture.
const MAX_NAMED: usize = 250;

/// A lattice has room for about this many numbers.
const MAX_BADGES: usize = 60;

/// Where along its arrow a label is tried.
const STOPS: [f64; 13] =
    [0.5, 0.56, 0.44, 0.62, 0.38, 0.68, 0.32, 0.74, 0.26, 0.8, 0.2, 0.86, 0.14];

/// Chooses each move's label.
pub struct Namer<'a> {
    diagram: &'a Diagram<'a>,
    is_lattice: bool,
    is_small: bool,
    /// On a lattice, one step in this many is numbered.
    stride: usize,
}

impl<'a> Namer<'a> {
    pub fn new(diagram: &'a Diagram, is_lattice: bool) -> Self {
        let arrows = diagram.shown().filter(|step| step.role != Role::Other).count();
        // A stride that is odd numbers both kinds of move in a path that alternates them.
        let stride = 5usize.pow((diagram.path.len() * 5 / MAX_BADGES).max(1).ilog(5));
        Self { diagram, is_lattice, is_small: arrows <= MAX_NAMED, stride }
    }

    /// On a lattice a move's direction says what it is, so a number is enough.
    pub fn name(&self, step: &Arrow) -> Option<(LabelKind, Vec<String>)> {
        let name = || text::wrapped(&self.diagram.name_of(step), 17, 3);
        match (step.role, self.is_lattice) {
            (Role::Step(number), true) if number % self.stride == 0 => {
                Some((LabelKind::Badge, vec![number.to_string()]))
            }
            (Role::Step(_), false) => Some((LabelKind::Step, name())),
            (Role::Forward, false) if self.is_small => Some((LabelKind::Move, name())),
            _ => None,
        }
    }

    pub fn place(&self, scene: &mut Scene, budget: &Budget) -> Result<(), Limit> {
        let mut poller = Poller::default();
        let mut moves: Vec<(usize, &Arrow)> = self.diagram.shown().enumerate().collect();
        // A label may hide a dot, unless the solution passes through that dot.
        let is_kept_clear = |state: usize| !scene.has_dots || self.diagram.is_on_path[state];
        let mut taken = Occupancy::default();
        for state in (0..scene.boxes.len()).filter(|&state| is_kept_clear(state)) {
            taken.insert(state, scene.boxes[state]);
        }
        if scene.has_dots {
            self.name_the_ends(scene, &mut taken);
        }
        let mut arrows = Occupancy::default();
        for &(index, step) in moves.iter().filter(|_| self.is_small) {
            let samples = scene.curves[index].samples(5.0).filter(|_| step.role != Role::Other);
            samples.for_each(|at| arrows.insert(index, Rect::at(at).grown(1.0)));
            poller.tick(4, budget)?;
        }
        sorting::sort_by_key(&mut moves, |(_, step)| step.step().unwrap_or(usize::MAX));
        let mut unnamed = 0;
        for (index, step) in moves {
            let Some((kind, lines)) = self.name(step) else { continue };
            poller.tick(4, budget)?;
            let (size, curve) = (kind.size_of(&lines), scene.curves[index]);
            // A step's label stands beside its arrow, and leaves other arrows room for theirs.
            let crossings = |rect: &Rect| {
                let near = |by| arrows.owners(rect.grown(by)).filter(|&it| it != index).count();
                (near(0.0), (kind == LabelKind::Step).then(|| near(16.0)))
            };
            let best = |offsets: &[Point]| {
                let spots = offsets.iter().flat_map(|&offset| STOPS.map(|t| curve.at(t) + offset));
                let spots = spots.map(|centre| Rect { centre, size });
                spots.filter(|rect| taken.is_free(rect.grown(2.0))).min_by_key(crossings)
            };
            let Point { x, y } = size * 0.5 + point(5.0, 5.0);
            // A row that runs to the left is upside down, so its steps are named below.
            let y = if curve.0[3].x < curve.0[2].x && !self.is_lattice { -y } else { y };
            let beside = [point(0.0, -y), point(0.0, y), point(x, 0.0), point(-x, 0.0)];
            let usual = if kind == LabelKind::Step { &beside[..2] } else { &[point(0.0, 0.0)] };
            // Where arrows turn down the page, the only room may be to one side.
            let is_turn = (curve.0[1].x - curve.0[0].x) * (curve.0[3].x - curve.0[2].x) < 0.0;
            match best(usual).or_else(|| best(&beside).filter(|_| is_turn && !self.is_lattice)) {
                Some(rect) => {
                    taken.insert(index, rect);
                    scene.labels.push(Label { lines, kind, rect, curve: Some(index) });
                }
                None => unnamed += 1,
            }
        }
        if self.is_lattice && self.stride > 1 {
            scene.notes.push(format!("One step in {} is numbered.", self.stride));
        }
        if !self.is_lattice && !self.is_small {
            scene.notes.push("Arrows off the solution are too many to label.".to_owned());
        }
        if unnamed > 0 {
            scene.notes.push(format!("Arrows with no room for a label: {unnamed}."));
        }
        Ok(())
    }

    fn name_the_ends(&self, scene: &mut Scene, taken: &mut Occupancy) {
        let starts = (0..scene.boxes.len()).filter(|&state| self.diagram.states[state].is_start());
        for state in starts.chain(self.diagram.path.iter().skip(1).last().copied()) {
            let lines = text::state_lines(&self.diagram.states[state].state().label);
            let (dot, size) = (scene.boxes[state], LabelKind::State.size_of(&lines));
            let reach = (dot.size + size) * 0.5 + point(6.0, 6.0);
            let sides = [(0.0, reach.y), (0.0, -reach.y), (-reach.x, 0.0), (reach.x, 0.0)];
            let spots = sides.map(|(x, y)| Rect { centre: dot.centre + point(x, y), size });
            if let Some(rect) = spots.into_iter().find(|&rect| taken.is_free(rect)) {
                taken.insert(state, rect);
                scene.labels.push(Label { lines, kind: LabelKind::State, rect, curve: None });
            }
        }
    }
}
