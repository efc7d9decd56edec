//! A level in a text file: its titles, and its tubes as names or as characters.

use std::collections::BTreeSet;

use statewalk::Error;

use super::padding::{self, is_blank};
use super::tubes::{Reading, Written, in_word, in_words, names_a_tube};
use crate::puzzles::naming::joined;
use crate::puzzles::pack::{Line, is_divider, without_comment};

/// A level has seldom more empty tubes, and a spreadsheet often more empty rows.
const MOST_EMPTY_ROWS: usize = 2;

/// A level's lines that say something, without their comments.
pub struct Lines<'a> {
    lines: Vec<Line<'a>>,
    /// What a spreadsheet's `sep=` line names.
    separator: Option<char>,
}

/// Takes a spreadsheet's `sep=` line out of a file's `lines`, and gives the character that it names.
pub fn take_separator(lines: &mut Vec<Line>) -> Option<char> {
    let first = lines.iter().position(|(line, _)| !without_comment(line).trim().is_empty())?;
    let separator = lines[first].0.trim_matches('"').strip_prefix("sep=")?.chars().next();
    lines.remove(first);
    separator
}

/// Whether the line has a `-` or `_` for each unit of an empty tube of `height`.
pub fn is_dashed_tube(line: &str, height: usize) -> bool {
    line.trim().len() == height && line.trim().chars().all(|c| "-_".contains(c))
}

/// The numbers of a line of counts, such as `3 2`.
pub fn counts_in(line: &str) -> Option<Vec<usize>> {
    let counts: Vec<usize> = words(line).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    // Three of a kind are rather a tube that lacks a unit.
    let is_tube = counts.len() > 3 || counts.len() == 3 && counts.iter().all(|&it| it == counts[0]);
    (!counts.is_empty() && !is_tube).then_some(counts)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;\"".contains(c)).filter(|word| !word.is_empty())
}

impl<'a> Lines<'a> {
    pub fn new(lines: &[Line<'a>], separator: Option<char>) -> Self {
        let lines = lines.iter().map(|&(line, number)| (without_comment(line), number));
        let mut lines: Vec<_> =
            lines.filter(|(line, _)| !line.trim_matches(' ').is_empty()).collect();
        remove_labels(&mut lines);
        Self { lines, separator }
    }

    /// Leaves out lines such as `=====`, and refuses those that may be an empty tube of `height`.
    pub fn without_dividers(mut self, height: usize) -> Result<Self, Error> {
        let may_be_tube = |line: &str| line.contains(['-', '_']) && line.trim().len() <= height + 1;
        self.lines.retain(|(line, _)| !is_divider(line) || may_be_tube(line));
        // A file that writes an empty tube as `_` may mean something else by `----`.
        let has_plain_empty = self.lines.iter().any(|(line, _)| is_blank(line.trim()));
        let is_unclear =
            |line: &str| is_divider(line) && (has_plain_empty || !is_dashed_tube(line, height));
        match self.lines.iter().find(|(line, _)| is_unclear(line)) {
            Some((_, number)) => Err(Error::new(format!(
                "line {number} may be an empty tube or only a divider: write `_` for an empty \
                 tube, or remove the line"
            ))),
            None => Ok(self),
        }
    }

    pub fn each(&self) -> impl Iterator<Item = Self> {
        self.lines.iter().map(|&line| Self { lines: vec![line], separator: self.separator })
    }

    /// The first line and those below it, if that line may be a title or counts.
    pub fn split_title(&self) -> Option<(Line<'a>, Self)> {
        let (&title, rest) = self.lines.split_first()?;
        if counts_in(title.0).is_none() && could_be_tube(title.0, rest) {
            return None;
        }
        // A spreadsheet's empty rows below a title are no tubes.
        let lines = rest.iter().copied().skip_while(|(line, _)| words(line).next().is_none());
        Some((title, Self { lines: lines.collect(), ..*self }))
    }

    /// Whether some name of one letter is there in both cases, as `r` and `R`.
    pub fn has_both_cases(&self) -> bool {
        let has = |name: char| {
            let mut names = self.lines.iter().flat_map(|(line, _)| words(line));
            names.any(|own| own.chars().eq([name]))
        };
        ('a'..='z').any(|letter| has(letter) && has(letter.to_ascii_uppercase()))
    }

    /// A tube a line. Names are parted by white space or, if the file has any, by commas or
    /// semicolons, which lets a name have several words. A row of empty cells has no units.
    pub fn of_names(&self, height: usize, keeps_case: bool) -> Result<Vec<Written>, Error> {
        let has = |signs: &[char]| self.lines.iter().any(|(line, _)| line.contains(signs));
        let signs = self.separator.map_or(vec![',', ';'], |sign| vec![sign]);
        let has_cells = has(&signs);
        let parts = |c: char| if has_cells { signs.contains(&c) } else { c.is_whitespace() };
        let name = |part: &str| {
            let name = joined(part.replace('"', "").split_whitespace(), " ");
            if keeps_case && name.len() == 1 { name } else { name.to_lowercase() }
        };
        let is_spreadsheet = has_cells || self.lines.iter().all(|(line, _)| line.contains('\t'));
        let mut tubes = Vec::new();
        for &(line, number) in &self.lines {
            let units: Vec<String> =
                line.split(parts).map(name).filter(|it| !it.is_empty()).collect();
            if !units.is_empty() || is_spreadsheet && line.split(parts).count() > 1 {
                tubes.push(Written { place: format!("the tube on line {number}"), units });
            }
        }
        // `_ _` is as likely two empty tubes as one, unless it is padded like a whole ordinary tube.
        let is_unclear = |tube: &&Written| {
            let words = || tube.units.iter().flat_map(|unit| unit.split(' '));
            let is_padded =
                words().count() == height.max(4) || has_cells && words().count() == height;
            words().all(is_blank) && words().count() > 1 && !is_padded
        };
        if let Some(Written { place, .. }) = tubes.iter().find(is_unclear) {
            return Err(Error::new(format!(
                "{place} is unclear: write each empty tube as one `_` on a line of its own"
            )));
        }
        Ok(tubes)
    }

    /// Tubes as arguments have them: each on a line of its own, or all on one.
    pub fn of_characters(&self) -> Option<Vec<Written>> {
        if let [(line, _)] = self.lines[..] {
            let is_one_colour = words(line).all(|word| Some(word) == words(line).next());
            return (!is_one_colour).then(|| in_words(&[line.to_owned()]));
        }
        let tube = |&(line, number): &Line| {
            let word = line.trim().trim_end_matches([',', ';']).trim_matches('"');
            let place = format!("the tube on line {number}");
            (!word.contains([' ', '\t', ',', ';', '#']))
                .then(|| Written { place, ..in_word(word, false) })
        };
        let mut tubes: Vec<Written> = self.lines.iter().map(tube).collect::<Option<_>>()?;
        padding::clear_words(&mut tubes);
        Some(tubes)
    }
}

/// Whether `word` is letters that come twice or more on average, as in `ggg` or `gggy`.
fn is_mostly_repeats(word: &str) -> bool {
    let letters: BTreeSet<char> = word.chars().collect();
    letters.iter().all(|c| c.is_alphabetic()) && 2 * letters.len() <= word.chars().count()
}

/// Whether `line` repeats a name or its letters, or has a name that the `others` have.
fn could_be_tube(line: &str, others: &[Line]) -> bool {
    let own: Vec<String> = words(line).map(str::to_lowercase).collect();
    if own.len() > 20 {
        return true;
    }
    let others: Vec<String> =
        others.iter().flat_map(|it| words(it.0)).map(str::to_lowercase).collect();
    let is_known =
        |name: &String| others.contains(name) || own.iter().filter(|&it| it == name).count() > 1;
    match &own[..] {
        [word] if is_mostly_repeats(word) => true,
        // A title may well have a number that is also a colour, as in `Level 3`.
        [first, ..] if own.len() <= 3 && first.chars().count() > 4 && !is_known(first) => false,
        _ => own.iter().any(is_known),
    }
}

/// Decides whether a spreadsheet's rows of empty cells are empty tubes.
///
/// With `has_spare`, the user has given the number of empty tubes.
pub fn with_empty_rows(
    mut tubes: Vec<Written>,
    height: usize,
    has_spare: bool,
) -> Result<Reading, Error> {
    let liquid = |tube: &Written| tube.units.iter().filter(|unit| !is_blank(unit)).count();
    let (rows, others): (Vec<_>, Vec<_>) = tubes.iter().partition(|tube| tube.units.is_empty());
    let note = if rows.is_empty() {
        return Ok(tubes.into());
    } else if has_spare || others.iter().any(|tube| liquid(tube) == 0) {
        tubes.retain(|tube| !tube.units.is_empty());
        "rows of empty cells are skipped, since the empty tubes are given in another way"
    } else if rows.len() <= MOST_EMPTY_ROWS && others.iter().all(|tube| liquid(tube) >= height) {
        "each row of empty cells is read as an empty tube"
    } else {
        return Err(Error::new(format!(
            "the file has {} row(s) of empty cells, which may or may not be empty tubes: write `_` \
             in those that are, or give the number of empty tubes, as in `spare=2`",
            rows.len()
        )));
    };
    Ok(Reading { notes: vec![note.to_owned()], ..tubes.into() })
}

/// Takes labels such as `Tube 1:` or `1:` off the lines, if all those from the first label on have one.
fn remove_labels(lines: &mut [Line]) {
    let after_label = |line| {
        let (label, rest) = str::split_once(line, ':')?;
        let noun = label.trim().strip_suffix(char::is_numeric)?.trim_end_matches(char::is_numeric);
        let noun = noun.trim().to_lowercase();
        let is_label = noun.is_empty() || names_a_tube(&noun) && !noun.contains(' ');
        is_label.then_some(if rest.trim().is_empty() { "_" } else { rest })
    };
    let titles = lines.iter().take_while(|(line, _)| after_label(line).is_none()).count();
    let rests: Option<Vec<&str>> = lines[titles..].iter().map(|it| after_label(it.0)).collect();
    for ((line, _), rest) in lines[titles..].iter_mut().zip(rests.unwrap_or_default()) {
        *line = rest;
    }
}
