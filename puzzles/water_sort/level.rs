//! From written tubes to a level: which units are liquid, and whether the colours add up.

use statewalk::{Args, Error};
use unicode_segmentation::UnicodeSegmentation;

use super::tubes::{self, Lines, Reading, Written, is_blank};
use crate::puzzles::naming::{joined, shown};

const MAX_HEIGHT: usize = 16;
pub const MAX_TUBES: usize = 64;

/// The lines above the tubes that may be a title or headings.
const MAX_TITLES: usize = 3;

/// These are padding, unless the level has one between other units, as `air` may be among elements.
const PADDING: [&str; 7] = [".", "·", "none", "air", "null", "nil", "blank"];
const HIDDEN: [&str; 6] = ["?", "？", "❓", "❔", "hidden", "unknown"];

#[derive(Clone)]
pub struct Level {
    pub heights: Vec<usize>,
    pub is_top_first: bool,
    pub colours: Vec<String>,
    /// Indices into `colours`, bottom first.
    pub tubes: Vec<Vec<usize>>,
    pub notes: Vec<String>,
}

/// The keys that say how to take the tubes.
struct Settings<'a> {
    args: &'a Args,
    /// The height of all tubes, or else of the tallest.
    height: usize,
    is_top_first: bool,
    blank: Option<&'a str>,
}

impl Level {
    pub fn read(args: &Args) -> Result<Self, Error> {
        let settings = Settings::read(args)?;
        let level = |tubes| settings.level(Reading { tubes, notes: Vec::new() });
        if let Some(label) = args.text("start") {
            // A printed state has no padding, and may have moved any colour to the top.
            let settings = Settings { blank: Some("_"), ..settings };
            return settings
                .level(Reading { tubes: tubes::in_words(&[label.to_owned()]), notes: Vec::new() });
        }
        if args.text("colours").or(args.text("spare")).is_some() {
            return level(tubes::in_words(&sorted_tubes(args, settings.height)?));
        }
        match (args.file("file")?, args.values()) {
            (Some(text), []) if tubes::is_json(&text) => level(tubes::in_json(&text)?),
            (Some(text), []) => (settings.level_below_titles(Lines::new(&text)))
                .map_err(|error| tubes::wrapped_json(&text).unwrap_or(error)),
            (Some(_), [extra, ..]) => {
                Err(Error::new(format!("extra value {extra:?}: give tubes or `file=`, not both")))
            }
            (None, [word]) if word.contains('.') && !word.contains(' ') || word == "-" => {
                let meant = format!("file={word}");
                Err(Error::new(format!("one tube is no level; for a file, write {meant:?}")))
            }
            (None, words) => level(tubes::in_words(words)),
        }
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

impl<'a> Settings<'a> {
    fn read(args: &'a Args) -> Result<Self, Error> {
        let tallest = match (args.number("height")?, args.text("heights")) {
            (Some(_), Some(_)) => return Err(Error::new("give `height=` or `heights=`, not both")),
            (_, Some(list)) => {
                args.list("heights", list.split(',').count())?.into_iter().flatten().max()
            }
            (height, None) => height,
        };
        Ok(Self {
            args,
            height: Args::within("height", tallest.unwrap_or(4), 1..=MAX_HEIGHT)?,
            is_top_first: args.word("order", &["bottom-first", "top-first"])? == Some("top-first"),
            blank: args.text("blank").map(str::trim),
        })
    }

    /// Takes the first lines for titles only if the file is no level with them.
    fn level_below_titles(&self, mut lines: Lines) -> Result<Level, Error> {
        let (whole, mut notes) = (self.level_in(&lines), Vec::new());
        while whole.is_err()
            && notes.len() < MAX_TITLES
            && let Some((rest, note)) = lines.below_title()
        {
            notes.push(note);
            if let Ok(mut level) = self.level_in(&rest) {
                level.notes.splice(..0, notes);
                return Ok(level);
            }
            lines = rest;
        }
        whole
    }

    /// A word is a colour's name or else, as in `RRBB`, a whole tube.
    fn level_in(&self, lines: &Lines) -> Result<Level, Error> {
        let names = lines.of_names(self.height).and_then(|reading| self.level(reading));
        let Some(characters) = lines.of_characters() else { return names };
        let fits = characters.tubes.iter().all(|tube| tube.units.len() <= self.height);
        match (names, self.level(characters)) {
            (Ok(mut level), Ok(other)) if level.tubes != other.tubes => {
                let note = "each word is read as one unit's colour; if it is a whole tube, put spaces between its units";
                level.notes.push(note.to_owned());
                Ok(level)
            }
            (Err(_), other) if other.is_ok() || fits => other,
            (names, _) => names,
        }
    }

    fn level(&self, Reading { mut tubes, mut notes }: Reading) -> Result<Level, Error> {
        if self.is_top_first {
            tubes.iter_mut().for_each(|tube| tube.units.reverse());
        }
        let zero_advice = self.advice_on_zero(&tubes);
        self.remove_padding(&mut tubes)?;
        if tubes.iter().all(|tube| tube.units.is_empty()) {
            return Err(Error::new(
                "missing value TUBE: give colours in tubes such as `ABAB BABA _`, or a `file=` that has some",
            ));
        }
        let count = Args::within("the number of tubes", tubes.len() as u64, 1..=MAX_TUBES)?;
        let heights = self.args.list("heights", count)?.unwrap_or(vec![self.height as u64; count]);
        let heights = heights.into_iter().map(|it| Args::within("a height", it, 1..=MAX_HEIGHT));
        let heights: Vec<usize> = heights.collect::<Result<_, _>>()?;
        notes.extend(zero_advice.clone());
        let (is_top_first, colours) = (self.is_top_first, Vec::new());
        let mut level =
            Level { heights: heights.clone(), is_top_first, colours, tubes: Vec::new(), notes };
        let added = tubes
            .into_iter()
            .zip(heights)
            .try_for_each(|(tube, height)| level.add_tube(tube, height));
        match (added.and_then(|()| level.check_counts(self.height)), zero_advice) {
            (Ok(()), _) => Ok(level.in_order_of_names()),
            (Err(error), Some(advice)) => Err(Error::new(format!("{error}; {advice}"))),
            (Err(error), None) => Err(error),
        }
    }

    fn advice_on_zero(&self, tubes: &[Written]) -> Option<String> {
        let other_order = if self.is_top_first { "bottom-first" } else { "top-first" };
        let (end, keys) = match ends_of("0", tubes) {
            _ if self.blank.is_some() => return None,
            Some([true, _]) => ("tops", "`blank=0`".to_owned()),
            Some([_, true]) => ("bottoms", format!("`blank=0` and `order={other_order}`")),
            _ => return None,
        };
        Some(format!(
            "`0` is read as a colour, but lies only at the {end} of tubes; if it stands for no liquid, give {keys}"
        ))
    }

    /// Blanks may pad a tube at its open end.
    fn remove_padding(&self, tubes: &mut [Written]) -> Result<(), Error> {
        let is_at_an_end =
            |mark: &&str| ends_of(mark, tubes).is_some_and(|ends| ends.contains(&true));
        let marks: Vec<&str> = match self.blank {
            Some(mark) => vec![mark],
            None => PADDING.into_iter().filter(is_at_an_end).collect(),
        };
        // A file's names are in lower case, whatever `blank=` is in.
        let is_file = self.args.text("file").is_some();
        let is_padding = |unit: &String| {
            is_blank(unit)
                || marks
                    .iter()
                    .any(|mark| unit == mark || is_file && unit.eq_ignore_ascii_case(mark))
        };
        for Written { place, units } in tubes {
            while units.pop_if(|unit| is_padding(unit)).is_some() {}
            let fault = if units.iter().any(is_padding) {
                "a gap under a colour; is its `order=` right?"
            } else if units
                .iter()
                .any(|unit| HIDDEN.contains(&unit.as_str()) || unit.starts_with("??"))
            {
                "a hidden unit, and a level can't be solved until all its colours are known"
            } else {
                continue;
            };
            return Err(Error::new(format!("{place} has {fault}")));
        }
        Ok(())
    }
}

/// The tubes that `colours=` and `spare=` stand for.
fn sorted_tubes(args: &Args, height: usize) -> Result<Vec<String>, Error> {
    const NAMES: &str = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if !args.values().is_empty() || args.text("file").or(args.text("heights")).is_some() {
        return Err(Error::new(
            "`colours=` and `spare=` take the place of tubes, `file=` and `heights=`",
        ));
    }
    let colours = args
        .number("colours")?
        .ok_or_else(|| Error::new("`spare=` goes with `colours=`, which is missing"))?;
    let colours = Args::within("colours", colours, 1..=NAMES.len())?;
    let spare = Args::within("spare", args.number("spare")?.unwrap_or(2), 0..=MAX_TUBES - colours)?;
    let full = NAMES.chars().take(colours).map(|name| name.to_string().repeat(height));
    Ok(full.chain(vec!["_".to_owned(); spare]).collect())
}

/// Whether `mark` lies only at the tops of tubes, and only at their bottoms. `None` if none has it.
fn ends_of(mark: &str, tubes: &[Written]) -> Option<[bool; 2]> {
    let (mut ends, mut is_found) = ([true; 2], false);
    for tube in tubes {
        let units = tube.units.iter().filter(|unit| !is_blank(unit));
        let is_mark: Vec<bool> = units.map(|unit| unit.eq_ignore_ascii_case(mark)).collect();
        is_found |= is_mark.contains(&true);
        ends = [ends[0] && is_mark.is_sorted(), ends[1] && is_mark.iter().rev().is_sorted()];
    }
    is_found.then_some(ends)
}
