//! What a puzzle tells the tables and drawings about a state.

use crate::amount::Unit;

/// All that a table or a drawing knows of a state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    pub label: String,
    /// What a terminal shows in place of the label, unless it is empty.
    pub rows: Vec<String>,
    pub vessels: Vec<Vessel>,
    pub position: Option<Position>,
}

/// A jug, bucket or tube, and what it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vessel {
    name: String,
    amount: u128,
    capacity: Option<u128>,
    colours: Option<Vec<String>>,
    /// What the amount and the capacity count.
    pub(crate) unit: Unit,
}

impl Vessel {
    /// A vessel that holds `amount` of one liquid. `None` is an unbounded capacity.
    pub fn new(name: impl Into<String>, amount: u128, capacity: Option<u128>) -> Self {
        Self { name: name.into(), amount, capacity, colours: None, unit: Unit::WHOLE }
    }

    /// A tube `height` units tall that holds one unit of each of `colours`, bottom first.
    pub fn stacked(name: impl Into<String>, colours: Vec<String>, height: usize) -> Self {
        let (amount, capacity) = (colours.len() as u128, Some(height as u128));
        Self { name: name.into(), amount, capacity, colours: Some(colours), unit: Unit::WHOLE }
    }

    /// What the moves call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How much it holds.
    pub fn amount(&self) -> u128 {
        self.amount
    }

    /// How much it can hold, if that is bounded.
    pub fn capacity(&self) -> Option<u128> {
        self.capacity
    }

    /// The name of each unit's colour, bottom first, if it is a [stacked](Self::stacked) tube.
    pub fn colours(&self) -> Option<&[String]> {
        self.colours.as_deref()
    }
}

/// A state's place in the lattice layout. `y` grows upward, and neighbours are about 1 apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    x: f64,
    y: f64,
}

impl Position {
    /// A point of the square lattice, such as the amounts in two jugs.
    pub fn square(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// A point of the triangular lattice, such as two of three amounts with a fixed total.
    pub fn triangular(across: f64, up: f64) -> Self {
        Self { x: across + up / 2.0, y: up * 3f64.sqrt() / 2.0 }
    }

    /// The Cartesian coordinates.
    pub fn xy(self) -> (f64, f64) {
        (self.x, self.y)
    }
}
