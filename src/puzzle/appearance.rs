//! What a puzzle tells the tables and drawings about a state.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Serialize, Serializer};

use super::Tile;
use crate::amount::Unit;

/// All that a table or a drawing knows of a state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Appearance {
    pub label: String,
    /// The lines that a terminal shows in place of the label. If there are none, it shows the
    /// label.
    pub rows: Vec<String>,
    pub vessels: Vec<Vessel>,
    pub position: Option<Position>,
    /// The shapes that picture the state. They are filled in only when a picture is drawn.
    pub tiles: Vec<Tile>,
}

impl Appearance {
    /// A rough estimate of the memory that this appearance takes, in bytes.
    pub fn bytes(&self) -> usize {
        4 * self.label.len()
            + 64 * self.rows.len()
            + 256 * (1 + self.vessels.len())
            + 128 * self.tiles.len()
    }
}

impl Serialize for Appearance {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        self.label.serialize(serializer)
    }
}

/// A jug, bucket or tube, and what it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vessel {
    name: String,
    amount: u128,
    capacity: Option<u128>,
    colours: Option<Vec<String>>,
    /// The unit of the amount and the capacity.
    pub(crate) unit: Unit,
    /// For a mixture, the name of each liquid and its proportion, as in "2 parts to 3".
    pub(crate) parts: Vec<(String, u64)>,
}

impl Vessel {
    /// A vessel that holds `amount` of one liquid. `None` is an unbounded capacity.
    pub fn new(name: impl Into<String>, amount: u128, capacity: Option<u128>) -> Self {
        let (name, unit) = (name.into(), Unit::WHOLE);
        Self { name, amount, capacity, colours: None, unit, parts: Vec::new() }
    }

    /// A tube `height` units tall that holds one unit of each of `colours`, bottom first.
    pub fn stacked(name: impl Into<String>, colours: Vec<String>, height: usize) -> Self {
        let tube = Self::new(name, colours.len() as u128, Some(height as u128));
        Self { colours: Some(colours), ..tube }
    }

    /// The vessel's name, as the labels of moves use it.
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

    /// Each liquid in the vessel's mixture, with its fraction of the whole.
    #[cfg(feature = "pictures")]
    pub(crate) fn shares(&self) -> impl Iterator<Item = (&str, f64)> + Clone {
        let whole: f64 = self.parts.iter().map(|(_, part)| *part as f64).sum();
        let present = self.parts.iter().filter(|(_, part)| *part > 0);
        present.map(move |(liquid, part)| (liquid.as_str(), *part as f64 / whole))
    }

    /// A hash of the vessel's capacity and contents. The name is left out.
    pub(crate) fn contents(&self) -> u64 {
        let contents = (self.amount, self.capacity, &self.colours, &self.parts);
        BuildHasherDefault::<DefaultHasher>::new().hash_one(contents)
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
