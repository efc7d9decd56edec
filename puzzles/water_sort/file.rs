//! The level in a file: which of a pack, below which titles, and in which way of writing.

use statewalk::Error;

use super::level::Level;
use super::lines::{self, Lines};
use super::read::Settings;
use super::tubes::Reading;
use crate::puzzles::naming::shown;
use crate::puzzles::pack::{self, Line};

/// The lines above the tubes that may be a title, headings or counts.
const MAX_TITLES: usize = 3;

pub fn level(text: &str, settings: &Settings) -> Result<Level, Error> {
    let is_json = |text: &str| text.trim_start().starts_with(['[', '{']);
    if is_json(text) {
        return in_json(text, settings);
    }
    in_text(text, settings).map_err(|error| match text.lines().position(is_json) {
        Some(index) => Error::new(format!(
            "line {} begins JSON; a level in JSON must be the whole file, so remove the lines around it",
            index + 1
        )),
        None => error,
    })
}

#[cfg(feature = "files")]
fn in_json(text: &str, settings: &Settings) -> Result<Level, Error> {
    let mut levels = super::json::levels(text, &|reading| settings.level(reading).is_ok())?;
    settings.level(levels.swap_remove(pack::chosen(settings.args, levels.len())?))
}

#[cfg(not(feature = "files"))]
fn in_json(_: &str, _: &Settings) -> Result<Level, Error> {
    Err(Error::new("a level in JSON needs statewalk's `files` feature"))
}

/// The levels of a pack stand under headings, in paragraphs, or each on a line.
fn in_text(text: &str, settings: &Settings) -> Result<Level, Error> {
    let mut all: Vec<Line> = text.lines().zip(1..).collect();
    let separator = lines::take_separator(&mut all);
    let read = |part: &[Line]| below_titles(Lines::new(part, separator), settings);
    if let Some(parts) = pack::below_headings(&all) {
        return read(parts[pack::chosen(settings.args, parts.len())?]);
    }
    let paragraphs = pack::paragraphs(&all);
    if paragraphs.len() > 1 {
        let levels: Vec<_> =
            paragraphs.into_iter().map(|it| read(it).and_then(of_several_tubes)).collect();
        if pack::is_pack(&levels) && !may_be_one_level(&levels) {
            return pack::choose(settings.args, levels);
        }
    }
    let whole = read(&all);
    if whole.is_err() {
        let read = |line: Lines| in_lines(&line, settings).and_then(of_several_tubes);
        let levels: Vec<_> = Lines::new(&all, separator).each().map(read).collect();
        if pack::is_pack(&levels) {
            return pack::choose(settings.args, levels);
        }
    }
    whole.and_then(|level| pack::chosen(settings.args, 1).map(|_| level))
}

fn of_several_tubes(level: Level) -> Result<Level, Error> {
    if level.tubes.len() - level.empty_tubes() < 2 {
        return Err(Error::new("one tube is no level"));
    }
    Ok(level)
}

/// The rows of one level may add up apart, but then they share no colour, and some have no room.
fn may_be_one_level(parts: &[Result<Level, Error>]) -> bool {
    let levels: Vec<&Level> = parts.iter().flatten().collect();
    let share_colour = levels[0].colours.iter().any(|colour| levels[1].colours.contains(colour));
    !share_colour && !levels.iter().all(|level| level.has_free_space())
}

/// Takes the first lines for titles only if the file is no level with them.
fn below_titles(mut lines: Lines, settings: &Settings) -> Result<Level, Error> {
    let (whole, mut titles) = (in_lines(&lines, settings), Vec::new());
    while whole.is_err()
        && titles.len() < MAX_TITLES
        && let Some((title, rest)) = lines.split_title()
    {
        titles.push(title);
        if let Ok(mut level) = in_lines(&rest, settings) {
            for &(title, number) in &titles {
                let line = format!("line {number}, {},", shown(title.trim()));
                if settings.spare.is_none() && may_count_other_tubes(title, &level) {
                    return Err(Error::new(format!(
                        "{line} may count tubes that aren't listed: add the number of unlisted \
                         empty tubes, as in `spare=1` or `spare=0`, or `blank=` if a symbol stands \
                         for no liquid"
                    )));
                }
                level.notes.push(format!("{line} is no tube, and is skipped"));
            }
            return Ok(level);
        }
        lines = rest;
    }
    whole
}

/// Whether the numbers in a `title` could say that the level has more tubes than its lines give.
fn may_count_other_tubes(title: &str, level: &Level) -> bool {
    let (tubes, empty) = (level.tubes.len(), level.empty_tubes());
    let known = [tubes, empty, tubes - empty, level.colours.len(), level.heights[0]];
    match lines::counts_in(title) {
        Some(counts) => {
            empty == 0 || counts.len() > 1 && !counts.iter().all(|it| known.contains(it))
        }
        None => {
            let title = title.to_lowercase();
            let is_count = ["tube", "empty", "spare", "bottle"].iter().any(|it| title.contains(it));
            empty == 0 && is_count && title.contains(char::is_numeric)
        }
    }
}

/// A word is a colour's name or else, as in `RRBB`, a whole tube.
fn in_lines(lines: &Lines, settings: &Settings) -> Result<Level, Error> {
    let height = settings.tallest();
    let of_names = |keeps_case| {
        let tubes = lines.of_names(height, keeps_case)?;
        settings.level(lines::with_empty_rows(tubes, height, settings.spare.is_some())?)
    };
    // `r` and `R` are two colours if the level adds up so.
    let by_case = lines.has_both_cases().then(|| of_names(true)).and_then(Result::ok);
    let names = by_case.map_or_else(|| of_names(false), Ok);
    let Some(tubes) = lines.of_characters() else { return names };
    let fits = tubes.iter().all(|tube| tube.units.len() <= height);
    match (names, settings.level(Reading::from(tubes))) {
        (Ok(level), Ok(other)) if level.tubes != other.tubes => Err(Error::new(
            "each word may be a colour's name or a whole tube: put spaces between a tube's units, \
             or ` _` after a name",
        )),
        (Err(_), other) if other.is_ok() || fits => other,
        (names, _) => names,
    }
}
