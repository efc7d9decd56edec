//! The axes of a lattice whose positions are the amounts in two vessels.

use super::geometry::{Curve, Point, Rect, point};
use super::label::{Label, LabelKind};
use super::scene::Scene;
use crate::export::diagram::Diagram;
use crate::export::text;
use crate::puzzle::Vessel;

/// Between the picture and an axis, and between the marks on one.
const MARGIN: f64 = 16.0;
const LEAST_APART: f64 = 44.0;

/// The directions across and up of the square lattice, and of the triangular one.
const BASES: [[Point; 2]; 2] =
    [[point(1.0, 0.0), point(0.0, -1.0)], [point(1.0, 0.0), point(0.5, -0.866_025_403_784_438_6)]];

/// How far `at` lies along each direction.
fn along([_, up]: [Point; 2], at: Point) -> [f64; 2] {
    [at.x - up.x * at.y / up.y, at.y / up.y]
}

/// The directions, and the vessel that is counted along each.
fn find(diagram: &Diagram) -> Option<([Point; 2], [usize; 2])> {
    let count = diagram.states.first()?.state().vessels.len();
    BASES.into_iter().find_map(|basis| {
        let counts = |axis: usize, vessel: usize| {
            diagram.states.iter().map(|state| state.state()).all(|appearance| {
                let (x, y) = appearance.position.map_or((f64::NAN, 0.0), |position| position.xy());
                let amount =
                    appearance.vessels.get(vessel).map_or(f64::NAN, |it| it.amount() as f64);
                (along(basis, point(x, -y))[axis] - amount).abs() <= 1e-6 * (1.0 + x.abs())
            })
        };
        let across = (0..count).find(|&vessel| counts(0, vessel))?;
        Some((basis, [across, (0..count).find(|&it| it != across && counts(1, it))?]))
    })
}

fn named(vessel: &Vessel) -> String {
    let holds = vessel.capacity().map(|most| format!(" (holds {})", vessel.unit.of(most)));
    text::clipped(vessel.name(), 20) + &holds.unwrap_or_default()
}

impl Scene {
    /// `unit` is the length of one step of the lattice.
    pub(super) fn add_axes(&mut self, diagram: &Diagram, unit: f64) {
        let Some((basis, counted)) = find(diagram) else { return };
        let amounts = |axis: usize| {
            diagram.states.iter().map(move |state| state.state().vessels[counted[axis]].amount())
        };
        let vessels = counted.map(|vessel| &diagram.states[0].state().vessels[vessel]);
        let [across, up] = vessels.map(named);
        self.notes.push(format!("Across: the amount in {across}. Up: the amount in {up}."));
        let edge = |axis: usize| {
            self.points().map(|at| along(basis, at)[axis]).fold(f64::INFINITY, f64::min) - MARGIN
        };
        let (corner, first) = ([0, 1].map(edge), along(basis, self.boxes[0].centre));
        for axis in [0, 1] {
            let (least, most) =
                (amounts(axis).min().unwrap_or(0), amounts(axis).max().unwrap_or(0));
            let at = |amount: u128| {
                let distance = first[axis] + (amount as f64 - vessels[axis].amount() as f64) * unit;
                basis[axis] * distance + basis[1 - axis] * corner[1 - axis]
            };
            let (outward, end) = (basis[1 - axis] * -1.0, at(most) + basis[axis] * 24.0);
            self.axes.push(Curve::line(at(least), end));
            let digits = vessels[axis].unit.of(most).to_string().len() as f64;
            let steps = (0..37).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u128.pow(power)));
            let mut steps =
                steps.filter(|&step| step as f64 * unit >= LEAST_APART.max(10.0 * digits));
            let step = steps.next().unwrap_or(u128::MAX);
            for amount in (least.div_ceil(step)..=most / step).take(100).map(|count| count * step) {
                self.axes.push(Curve::line(at(amount), at(amount) + outward * 6.0));
                let number = vessels[axis].unit.of(amount).to_string();
                self.add_label(number, at(amount) + outward * 8.0, outward);
            }
            self.add_label(named(vessels[axis]), end + basis[axis] * 4.0, basis[axis]);
        }
    }

    /// Puts `text` just beyond a point, in some direction.
    fn add_label(&mut self, text: String, at: Point, direction: Point) {
        let (lines, kind) = (vec![text], LabelKind::State);
        let size = kind.size_of(&lines);
        let centre = Rect { centre: at, size }.exit_toward(at + direction * size.length());
        self.labels.push(Label { lines, kind, rect: Rect { centre, size }, curve: None });
    }
}
