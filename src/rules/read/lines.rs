//! The lines of a board that is drawn as text, and the refusal of boards whose spaces are
//! ambiguous.

use std::collections::BTreeSet;

use crate::rules::document::Text;
use crate::rules::mistake::{Checked, Mistake, Span};

const NAME_THE_SPACE: &str =
    r#"if a space is a cell, give it a name in `values`, as in `floor = " "`"#;

pub(super) struct BoardLine<'a> {
    source: &'a Text,
    /// The line without its newline.
    text: &'a str,
    offset: usize,
}

impl<'a> BoardLine<'a> {
    /// The lines of `source` that hold cells.
    pub fn all_in(source: &'a Text, space_is_cell: bool) -> Vec<Self> {
        let mut end = 0;
        let all = source.text.split_inclusive('\n').map(|text| {
            end += text.len();
            Self { source, text: text.trim_end_matches('\n'), offset: end - text.len() }
        });
        if !space_is_cell {
            return all.filter(|line| !line.text.trim().is_empty()).collect();
        }
        // An empty line between rows may be a row of spaces that an editor has trimmed.
        let mut lines: Vec<Self> = all.skip_while(|line| line.text.is_empty()).collect();
        while lines.pop_if(|line| line.text.is_empty()).is_some() {}
        lines
    }

    /// Splits the line at spaces and commas. Each token comes with its byte offset in the line.
    pub fn tokens(&self) -> Vec<(&'a str, usize)> {
        let (mut end, is_gap) = (0, |c: char| c.is_whitespace() || c == ',');
        let pieces = self.text.split_inclusive(is_gap).map(|piece| {
            end += piece.len();
            (piece.trim_end_matches(is_gap), end - piece.len())
        });
        pieces.filter(|(token, _)| !token.is_empty()).collect()
    }

    /// The whole line, as one token.
    pub fn whole(&self) -> (&'a str, usize) {
        (self.text, 0)
    }

    /// The span in the file of the bytes `part` of this line.
    pub fn span_of(&self, part: Span) -> Span {
        self.source.span_of(self.offset + part.start..self.offset + part.end)
    }

    fn mistake(&self, message: impl ToString) -> Mistake {
        Mistake::new(&self.span_of(0..self.text.len()), message)
    }

    /// The width of each run of spaces between two tokens. Gaps that contain a comma are left out,
    /// since they are unambiguous.
    fn gaps(&self) -> Vec<usize> {
        let tokens = self.tokens();
        let gaps = tokens.windows(2).map(|it| &self.text[it[0].1 + it[0].0.len()..it[1].1]);
        gaps.filter(|gap| !gap.contains(',')).map(|gap| gap.chars().count()).collect()
    }

    fn indent(&self) -> usize {
        self.text.chars().take_while(|c| c.is_whitespace()).count()
    }

    fn width(&self) -> usize {
        self.text.chars().count()
    }

    /// Whether the line comes from a multi-line string.
    fn is_in_block(&self) -> bool {
        self.source.text.contains('\n')
    }
}

/// Refuses rows in which a space could be a cell, though `values` has no such symbol.
///
/// `lengths` are the numbers of cells that were read from the `lines`.
pub(super) fn check_spaces(lines: &[BoardLine], lengths: &[usize]) -> Checked<()> {
    let is_compact = lines.iter().zip(lengths).any(|(line, &cells)| cells > line.tokens().len());
    let suspect = if is_compact {
        space_in_compact_rows(lines, lengths)
    } else {
        wide_gap_in_short_row(lines, lengths)
    };
    if let Some(line) = suspect {
        return Err(line.mistake(format!(
            "the spaces in this row are ambiguous: {NAME_THE_SPACE}; otherwise put one space \
             between all cells or between none, and `#` where there is no cell"
        )));
    }
    // Uneven indentation can be ignored only if all rows are equally long, or each row differs from
    // the next by one cell, as in a triangle.
    let steps = || lengths.windows(2).map(|pair| pair[0].abs_diff(pair[1]));
    let is_regular = steps().all(|step| step == 0) || steps().all(|step| step == 1);
    match lines.iter().find(|line| line.indent() != lines[0].indent()) {
        Some(line) if !is_regular => {
            Err(line
                .mistake("it isn't clear how these rows line up; write `#` where there is no cell"))
        }
        _ => Ok(()),
    }
}

/// Refuses a line of spaces that is as wide as one of the `rows`, since it may be a row itself.
pub(super) fn check_blank_lines(sources: &[&Text], rows: &[BoardLine]) -> Checked<()> {
    let widths: BTreeSet<usize> = rows.iter().map(BoardLine::width).collect();
    let may_be_row = |line: &BoardLine| {
        // The spaces before the closing quotes of a multi-line string only indent those quotes.
        let is_before_quotes =
            line.is_in_block() && line.offset + line.text.len() == line.source.text.len();
        line.text.trim().is_empty() && !is_before_quotes && widths.contains(&line.width())
    };
    match sources.iter().flat_map(|source| BoardLine::all_in(source, true)).find(may_be_row) {
        Some(line) => Err(line.mistake(format!(
            "this row of spaces is ambiguous: {NAME_THE_SPACE}; otherwise remove the row"
        ))),
        None => Ok(()),
    }
}

/// Finds a line with a space that may be meant as a cell, in a board written without separators. In
/// a row such as `#@ .#`, the space is not needed to keep cells apart, so it is suspect.
fn space_in_compact_rows<'a>(
    lines: &'a [BoardLine],
    lengths: &[usize],
) -> Option<&'a BoardLine<'a>> {
    if let Some(line) = lines.iter().find(|line| !line.gaps().is_empty()) {
        return Some(line);
    }
    if is_triangle(lengths) {
        return None;
    }
    if let [line] = lines {
        return (!line.is_in_block() && line.text != line.text.trim()).then_some(line);
    }
    // A first row that stands right after the quotes says nothing about the indentation.
    let is_inline = lines[0].is_in_block() && lines[0].source.begins_at_quote();
    let placed = &lines[usize::from(is_inline && lines[0].offset == 0)..];
    let indented = placed.iter().max_by_key(|line| line.indent())?;
    if placed.iter().any(|line| line.indent() != indented.indent()) {
        return Some(indented);
    }
    // A short row that is padded with spaces to the width of the longest is suspect too.
    let (longest, &most) = lines.iter().zip(lengths).max_by_key(|(_, cells)| **cells)?;
    let is_padded =
        |(line, cells): &(&BoardLine, &usize)| **cells < most && line.width() == longest.width();
    lines.iter().zip(lengths).find(is_padded).map(|(line, _)| line)
}

/// Finds a short row with an unusually wide gap, in a board of single characters separated by
/// spaces. The gap may be meant as a cell.
fn wide_gap_in_short_row<'a>(
    lines: &'a [BoardLine],
    lengths: &[usize],
) -> Option<&'a BoardLine<'a>> {
    let mut tokens = lines.iter().flat_map(BoardLine::tokens);
    let usual = lines.iter().flat_map(BoardLine::gaps).min()?;
    let most = *lengths.iter().max()?;
    let hides_cell = |(line, cells): &(&BoardLine, &usize)| {
        **cells < most && line.gaps().iter().any(|&it| it > usual)
    };
    let found = lines.iter().zip(lengths).find(hides_cell).map(|(line, _)| line);
    found.filter(|_| tokens.all(|(token, _)| token.chars().count() == 1))
}

fn is_triangle(lengths: &[usize]) -> bool {
    let rising = 1..=lengths.len();
    lengths.iter().copied().eq(rising.clone()) || lengths.iter().copied().eq(rising.rev())
}

/// Refuses rows whose spaces are cells, if indenting or trimming them may have changed the board.
pub(super) fn check_edges(lines: &[BoardLine]) -> Checked<()> {
    let width = lines.iter().map(BoardLine::width).max().unwrap_or(0);
    let is_trimmed =
        |line: &&BoardLine| line.width() < width && !line.text.trim_end().ends_with('#');
    if let Some(line) = lines.iter().find(is_trimmed) {
        let cells = line.width();
        return Err(line.mistake(format!(
            "this row has {cells} cells, and the longest has {width}; a space is a cell here, so \
             make the rows equally long, or end a short one with `#`"
        )));
    }
    if lines.len() > 1 && lines.iter().all(|line| line.is_in_block() && line.indent() > 0) {
        return Err(lines[0].mistake(
            "a space is a cell here, but every row begins with one: remove the indentation or, \
             to keep those cells, write the rows as a list, each in its own quotes",
        ));
    }
    Ok(())
}
