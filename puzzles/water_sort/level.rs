//! A level, and whether its colours add up.

use statewalk::Error;
use unicode_segmentation::UnicodeSegmentation;

use super::tubes::Written;
use crate::puzzles::naming::{joined, shown};

pub const MAX_HEIGHT: usize = 16;
pub const MAX_TUBES: usize = 64;

#[derive(Clone)]
pub struct Level {
    pub heights: Vec<usize>,
    pub is_top_first: bool,
    pub colours: Vec<String>,
    /// Indices into `colours`, bottom first.
    pub tubes: Vec<Vec<usize>>,
    pub notes: Vec<String>,
}

impl Level {
    /// Each of `tubes` is bottom first, has no padding, and has its height in `heights`.
    pub fn new(tubes: Vec<Written>, heights: Vec<usize>) -> Result<Self, Error> {
        let (colours, notes) = (Vec::new(), Vec::new());
        let mut level = Self { heights, is_top_first: false, colours, tubes: Vec::new(), notes };
        for tube in tubes {
            level.add_tube(tube, level.heights[level.tubes.len()])?;
        }
        level.check_counts(level.heights.iter().copied().max().unwrap_or(1))?;
        Ok(level.in_order_of_names())
    }

    pub fn empty_tubes(&self) -> usize {
        self.tubes.iter().filter(|tube| tube.is_empty()).count()
    }

    pub fn has_free_space(&self) -> bool {
        self.tubes.iter().zip(&self.heights).any(|(tube, &height)| tube.len() < height)
    }

    /// Refuses an unsolved level in which nothing can move, since nobody means one.
    pub fn check_free_space(&self) -> Result<(), Error> {
        let is_sorted = |tube: &&Vec<usize>| tube.iter().all(|unit| *unit == tube[0]);
        let sorted: Vec<&Vec<usize>> = self.tubes.iter().filter(is_sorted).collect();
        let is_split = self.is_uneven() && self.colours.len() < self.tubes.len();
        if self.has_free_space() || sorted.len() == self.tubes.len() && !is_split {
            return Ok(());
        }
        let (symbol, key) = match sorted.last().map(|tube| &self.colours[tube[0]]) {
            Some(name) => (shown(name), shown(&format!("blank={name}"))),
            None => ("one of the symbols".to_owned(), "`blank=` with it".to_owned()),
        };
        Err(Error::new(format!(
            "every tube is full, so nothing can move: if the empty tubes aren't listed, add their \
             number, as in `spare=2`; if {symbol} stands for no liquid, add {key}"
        )))
    }

    /// Whether a colour must end alone in one tube, and need not fill it.
    pub fn is_uneven(&self) -> bool {
        self.heights.iter().any(|&height| height != self.heights[0])
    }

    /// Each of `tubes` has its colours' names, bottom first.
    pub fn label<'a>(
        &self,
        tubes: impl Iterator<Item = impl DoubleEndedIterator<Item = &'a String>>,
    ) -> String {
        let is_short = self.colours.iter().all(|name| name.graphemes(true).count() == 1);
        let (between, apart) = if is_short { ("", " ") } else { ("/", " | ") };
        let labels = tubes.map(|units| {
            let label = if self.is_top_first {
                joined(units.rev(), between)
            } else {
                joined(units, between)
            };
            if label.is_empty() { "_".to_owned() } else { label }
        });
        joined(labels, apart)
    }

    pub fn units_of(&self, colour: usize) -> usize {
        self.tubes.iter().flatten().filter(|&&unit| unit == colour).count()
    }

    /// So that the canonical order of tubes is the same, whichever of them was written first.
    fn in_order_of_names(mut self) -> Self {
        let rank = |colour: usize| {
            self.colours.iter().filter(|&name| *name < self.colours[colour]).count()
        };
        self.tubes.iter_mut().flatten().for_each(|unit| *unit = rank(*unit));
        self.colours.sort_unstable();
        self
    }

    fn add_tube(&mut self, Written { place, units }: Written, height: usize) -> Result<(), Error> {
        if units.len() > height {
            let count = units.len();
            let read = joined(units.iter().take(MAX_HEIGHT + 1).map(|unit| shown(unit)), " ");
            return Err(Error::new(format!(
                "{place} has {count} units ({read}), but the height is {height}. Set `height=`, or \
                 check how it is written: an argument has a character a unit, and a file needs \
                 commas between names of several words"
            )));
        }
        let index = |unit: String| {
            self.colours.iter().position(|colour| *colour == unit).unwrap_or_else(|| {
                self.colours.push(unit);
                self.colours.len() - 1
            })
        };
        self.tubes.push(units.into_iter().map(index).collect());
        Ok(())
    }

    fn check_counts(&self, tallest: usize) -> Result<(), Error> {
        let is_wrong = |count: usize| {
            if self.is_uneven() { count > tallest } else { !count.is_multiple_of(tallest) }
        };
        let counts =
            self.colours.iter().enumerate().map(|(colour, name)| (name, self.units_of(colour)));
        let wrong = counts.filter(|&(_, count)| is_wrong(count)).take(12);
        let wrong = joined(wrong.map(|(name, count)| format!("{} has {count}", shown(name))), ", ");
        let (colours, tubes) = (self.colours.len(), self.tubes.len());
        Err(Error::new(match (wrong.is_empty(), self.is_uneven()) {
            (true, _) if colours <= tubes => return Ok(()),
            (true, _) => format!("{colours} colours can't each be alone in {tubes} tubes"),
            (_, true) => {
                format!("each colour must fit in one tube of at most {tallest}, but {wrong}")
            }
            _ => format!(
                "each colour must fill whole tubes of {tallest} units (`height=`), but {wrong}"
            ),
        }))
    }
}
