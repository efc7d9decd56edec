//! The shapes that a state is drawn with.

/// A rectangle or an oval in the picture of a state, such as a disc, a cell or a person.
///
/// One unit has room for a letter or two. `y` grows downward, and later tiles cover earlier ones.
///
/// ```
/// use statewalk::Tile;
///
/// /// A frog on one of five pads.
/// fn tiles(frog: u8) -> Vec<Tile> {
///     let pond = Tile::new(0, 0).size(5, 1).colour("lightblue");
///     vec![pond, Tile::new(frog, 0).round().colour("green").text("F")]
/// }
/// # assert_ne!(tiles(0), tiles(1));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Tile {
    /// Left, top, width and height.
    pub(crate) place: [f64; 4],
    pub(crate) text: String,
    pub(crate) colour: Option<String>,
    pub(crate) is_round: bool,
}

impl Tile {
    /// A white square of one unit, with this top left corner.
    pub fn new(x: impl Into<f64>, y: impl Into<f64>) -> Self {
        let place = [x.into(), y.into(), 1.0, 1.0];
        Self { place, text: String::new(), colour: None, is_round: false }
    }

    /// Sets the tile's width and height.
    pub fn size(mut self, width: impl Into<f64>, height: impl Into<f64>) -> Self {
        [self.place[2], self.place[3]] = [width.into(), height.into()];
        self
    }

    /// Sets the text that is written on the tile.
    pub fn text(mut self, text: impl ToString) -> Self {
        self.text = text.to_string();
        self
    }

    /// Sets the colour, by a word such as `red` or a code such as `#f80`. Any other name gets a
    /// colour of its own.
    pub fn colour(mut self, name: impl ToString) -> Self {
        self.colour = Some(name.to_string());
        self
    }

    /// Rounds its ends, which makes a square a circle.
    pub fn round(mut self) -> Self {
        self.is_round = true;
        self
    }

    pub(crate) fn is_drawable(&self) -> bool {
        self.place.iter().all(|number| number.abs() < 1e9) && self.place[2].min(self.place[3]) > 0.0
    }
}
