//! Tubes as people write them: in arguments, in a label, or in a file.

use statewalk::Error;
use unicode_segmentation::UnicodeSegmentation;

use crate::puzzles::naming::{joined, shown};

/// A tube's units in the order that they were written, padding included.
#[derive(Clone)]
pub struct Written {
    /// What the user calls it.
    pub place: String,
    pub units: Vec<String>,
}

/// One way to read a file.
pub struct Reading {
    pub tubes: Vec<Written>,
    pub notes: Vec<String>,
}

/// The marks that always stand for no liquid.
pub fn is_blank(unit: &str) -> bool {
    matches!(unit, "_" | "-" | "empty" | "")
}

/// A character a unit, however many code points it has, unless commas or slashes part names.
fn in_word(word: &str, has_names: bool) -> Written {
    let units = if has_names || word.contains(',') {
        word.split([',', '/']).map(|name| name.trim().to_owned()).collect()
    } else {
        word.graphemes(true).map(String::from).collect()
    };
    Written { place: format!("tube {word:?}"), units }
}

/// Tubes with spaces between them, or a state as it is printed: `red/blue | blue/red | _`.
pub fn in_words(words: &[String]) -> Vec<Written> {
    let text = joined(words.iter().flat_map(|word| word.split_whitespace()), " ");
    if text.contains(" | ") {
        return text.split(" | ").map(|tube| in_word(tube, true)).collect();
    }
    let has_names =
        words.iter().any(|word| word.contains(',') || word.starts_with('#') && word.len() > 6);
    // An empty argument is an empty tube.
    let tubes =
        words.iter().flat_map(|word| word.split_whitespace().chain(word.is_empty().then_some("")));
    tubes.map(|word| in_word(word, has_names)).collect()
}

/// Whether `text` is JSON, and not lines of names.
pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['[', '{'])
}

/// What to say of a file that reads as no level, if it has JSON below a comment or a code fence.
pub fn wrapped_json(text: &str) -> Option<Error> {
    let line = 1 + text.lines().position(is_json)?;
    let advice = "a level in JSON must be the whole file, so remove the lines around it";
    Some(Error::new(format!("line {line} begins JSON; {advice}")))
}

#[cfg(feature = "files")]
pub fn in_json(text: &str) -> Result<Vec<Written>, Error> {
    use serde_json::Value;
    let tubes: Vec<Vec<Value>> = serde_json::from_str(text).map_err(|error| {
        let example = r#"[["r", "b"], ["b", "r"], []]"#;
        Error::new(format!("the file is not a JSON list of tubes such as {example}: {error}"))
    })?;
    let tube = |(units, number): (Vec<Value>, usize)| {
        let name = |unit: Value| match unit {
            Value::String(name) => name.trim().to_owned(),
            Value::Null => String::new(),
            other => other.to_string(),
        };
        Written { place: format!("tube {number}"), units: units.into_iter().map(name).collect() }
    };
    Ok(tubes.into_iter().zip(1..).map(tube).collect())
}

#[cfg(not(feature = "files"))]
pub fn in_json(_: &str) -> Result<Vec<Written>, Error> {
    Err(Error::new("a level in JSON needs statewalk's `files` feature"))
}

/// A file's lines that say something, without their comments, and with their numbers.
pub struct Lines<'a> {
    lines: Vec<(&'a str, usize)>,
    /// What a spreadsheet's `sep=` line names.
    separator: Option<char>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let lines = text.lines().map(without_comment).zip(1..);
        let mut lines: Vec<_> =
            lines.filter(|(line, _)| !line.trim_matches(' ').is_empty()).collect();
        let named = lines.first().and_then(|(line, _)| line.trim_matches('"').strip_prefix("sep="));
        let separator = named.and_then(|rest| rest.chars().next());
        lines.drain(..usize::from(named.is_some()));
        Self { lines, separator }
    }

    /// The same without a title in the first line, and a note that says so. `None` if that line
    /// could be a tube: it repeats a name, or has one that another line has.
    pub fn below_title(&self) -> Option<(Self, String)> {
        let (&(title, number), rest) = self.lines.split_first()?;
        let names = |line: &str| -> Vec<String> {
            let words = line.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
            words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
        };
        let (own, others) =
            (names(title), rest.iter().flat_map(|(line, _)| names(line)).collect::<Vec<_>>());
        let is_known = |at: usize| {
            others.contains(&own[at]) || own.iter().filter(|it| **it == own[at]).count() > 1
        };
        // A title may well have a number that is also a colour, as in `Level 3`.
        let is_word = |at: usize| own[at].chars().count() > 4 && !is_known(at);
        if own.len() > 20 || (0..own.len()).any(is_known) && !(own.len() <= 3 && is_word(0)) {
            return None;
        }
        // A spreadsheet's empty rows below a title are no tubes.
        let lines = rest.iter().copied().skip_while(|(line, _)| names(line).is_empty()).collect();
        let note = format!("line {number}, {}, is skipped as a title", shown(title.trim()));
        Some((Self { lines, ..*self }, note))
    }

    /// A tube a line. Names are parted by white space or, if the file has any, by commas or
    /// semicolons, which lets a name have several words.
    pub fn of_names(&self, height: usize) -> Result<Reading, Error> {
        let has = |signs: &[char]| self.lines.iter().any(|(line, _)| line.contains(signs));
        let signs = self.separator.map_or(vec![',', ';'], |sign| vec![sign]);
        let has_cells = has(&signs);
        let parts = |c: char| if has_cells { signs.contains(&c) } else { c.is_whitespace() };
        let name =
            |part: &str| joined(part.replace('"', "").to_lowercase().split_whitespace(), " ");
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
        // A file that has a mark for its empty tubes doesn't also mean them by its empty rows.
        let is_marked =
            |tube: &Written| !tube.units.is_empty() && tube.units.iter().all(|it| is_blank(it));
        let note = if tubes.iter().all(|tube| !tube.units.is_empty()) {
            None
        } else if tubes.iter().any(is_marked) {
            tubes.retain(|tube| !tube.units.is_empty());
            Some(
                "rows of empty cells are skipped, since empty tubes have a mark here; write `_` in one to count it",
            )
        } else {
            Some(
                "each row of empty cells is read as an empty tube; to skip them, write `_` in those that are tubes",
            )
        };
        let notes = note.into_iter().map(String::from).collect();
        Ok(Reading { tubes, notes })
    }

    /// Tubes as arguments have them: each on a line of its own, or all on one.
    pub fn of_characters(&self) -> Option<Reading> {
        let word =
            |line: &str| line.trim().trim_end_matches([',', ';']).trim_matches('"').to_owned();
        let tubes = match self.lines[..] {
            [(line, _)] if line.contains(['_', '.', '|']) => in_words(&[line.to_owned()]),
            _ if self
                .lines
                .iter()
                .any(|(line, _)| word(line).contains([' ', '\t', ',', ';', '#'])) =>
            {
                return None;
            }
            _ => {
                let tube = |&(line, number): &(&str, usize)| {
                    let word = word(line);
                    let is_empty =
                        ["empty", "none"].iter().any(|it| it.eq_ignore_ascii_case(&word));
                    let units = if is_empty { Vec::new() } else { in_word(&word, false).units };
                    Written { place: format!("the tube on line {number}"), units }
                };
                self.lines.iter().map(tube).collect()
            }
        };
        Some(Reading { tubes, notes: Vec::new() })
    }
}

/// `#` begins a comment, except in a colour such as `#f00`, `#ff0000` or `#ff0000ff`.
fn without_comment(line: &str) -> &str {
    let is_colour = |rest: &str| {
        let word = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        matches!(word.len(), 3 | 6 | 8) && word.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let comment = line.match_indices('#').find(|&(at, _)| !is_colour(&line[at + 1..]));
    comment.map_or(line, |(at, _)| line[..at].trim_end())
}
