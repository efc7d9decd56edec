//! How a model's states and moves are shown.

use std::fmt::Write;

use super::step::Move;
use crate::puzzle::{Position, Vessel};
use crate::rules::model::{Effect, JugMove, Model, Style, VesselSpec};

impl Model {
    /// As in `3,3 boat=1`. The count of moves is left out.
    pub(super) fn state_label(&self, state: &[u64]) -> String {
        let (amounts, rest) = state.split_at(self.vessels.len());
        let mut label = String::new();
        // Writing to a string can't fail.
        for (place, amount) in amounts.iter().map(|&held| self.unit.of(held)).enumerate() {
            _ = write!(label, "{}{amount}", if place > 0 { "," } else { "" });
        }
        for (variable, &slot) in self.variables.iter().zip(rest) {
            let space = if label.is_empty() { "" } else { " " };
            _ = write!(label, "{space}{}={}", variable.name, variable.min + i128::from(slot));
        }
        label
    }

    pub(super) fn move_label(&self, made: Move) -> String {
        let name = |jug: usize| &self.vessels[jug].name;
        let (action, litres) = match made {
            Move::Rule { action, litres } => (&self.actions[action as usize], litres),
            Move::Jug(JugMove::Fill(jug)) => return format!("fill {}", name(jug)),
            Move::Jug(JugMove::Empty(jug)) => return format!("empty {}", name(jug)),
            Move::Jug(JugMove::Pour(from, to)) => return format!("{}→{}", name(from), name(to)),
        };
        match action.effect {
            Effect::Pour { style: Style::Any | Style::ToMark, .. } => {
                format!("{} ({})", action.label, self.unit.of(litres))
            }
            Effect::Pour { style: Style::Double | Style::DoubleUnequal, .. } => {
                format!("double {}", action.label)
            }
            Effect::Pour { style: Style::Merge, .. } => format!("merge {}", action.label),
            _ => action.label.clone(),
        }
    }

    pub(super) fn vessels_in(&self, state: &[u64]) -> Vec<Vessel> {
        let vessel = |(spec, &held): (&VesselSpec, &u64)| {
            let mut vessel = Vessel::new(&spec.name, held.into(), spec.capacity.map(u128::from));
            vessel.unit = self.unit;
            vessel
        };
        self.vessels.iter().zip(state).map(vessel).collect()
    }

    /// Only where the amounts are the whole state, so that no two states share a place.
    pub(super) fn position(&self, state: &[u64]) -> Option<Position> {
        match state[..self.vessels.len()] {
            _ if self.start.len() > self.vessels.len() => None,
            [a, b] => Some(Position::square(a as f64, b as f64)),
            [_, _, _] if self.fixed_total().is_some() => {
                // The two smaller vessels are the axes, the longer of them across.
                let mut by_size = [0, 1, 2];
                by_size.sort_by_key(|&vessel| self.vessels[vessel].capacity.unwrap_or(u64::MAX));
                let [up, across, _] = by_size.map(|vessel| state[vessel] as f64);
                Some(Position::triangular(across, up))
            }
            _ => None,
        }
    }
}
