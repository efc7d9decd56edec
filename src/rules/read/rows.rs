//! The values for a list or a grid: rows of text, lists in TOML, or an expression that is a list.

use super::expressions::Given;
use crate::amount::Fraction;
use crate::error::quoted;
use crate::rules::document::{Node, Text, Value};
use crate::rules::expr::{Meaning, Scope};
use crate::rules::mistake::{Checked, Mistake, Span};
use crate::rules::model::{Word, value_shown};

/// How rows of text are read.
#[derive(Clone, Copy)]
pub(super) struct Alphabet<'a> {
    pub words: &'a [Word],
    /// Whether `101` may be three cells.
    pub has_digits: bool,
    /// Whether `_` stands for any value.
    pub has_blanks: bool,
}

impl Alphabet<'_> {
    pub const AMOUNTS: Self = Self { words: &[], has_digits: false, has_blanks: false };
}

pub(super) struct Rows<'a> {
    /// `None` is a hole.
    pub rows: Vec<Vec<Option<Given<'a>>>>,
    pub is_grid: bool,
}

impl<'a> Rows<'a> {
    /// `None` if `node` is one value, or an expression to work out for each item.
    pub fn read(scope: &mut Scope, node: &'a Node, alphabet: Alphabet) -> Checked<Option<Self>> {
        if let Some(rows) = Self::drawn(node, alphabet)? {
            return Ok(Some(rows));
        }
        if let Value::List(items) = &node.value {
            let row = |items: &'a [Node]| items.iter().map(|item| Some(item.into())).collect();
            let is_grid = items.iter().any(|item| matches!(item.value, Value::List(_)));
            let rows = items.iter().map(|item| row(item.items()));
            return Ok(Some(Self {
                rows: if is_grid { rows.collect() } else { vec![row(items)] },
                is_grid,
            }));
        }
        let Ok(Meaning::List(list)) = Given::from(node).value(scope) else { return Ok(None) };
        let cell = |it: &Meaning| (!it.is_hole()).then(|| Given { node, item: Some(it.clone()) });
        let is_grid = list.items.iter().any(|item| item.as_list().is_some());
        let rows = if is_grid {
            list.items.iter().map(|row| row.leaves().into_iter().map(cell).collect()).collect()
        } else {
            vec![list.items.iter().map(cell).collect()]
        };
        Ok(Some(Self { rows, is_grid }))
    }

    /// Rows of text, unless the text is an expression.
    pub fn drawn(node: &'a Node, alphabet: Alphabet) -> Checked<Option<Self>> {
        let Ok(texts) = node.items().iter().map(Node::text).collect::<Checked<Vec<_>>>() else {
            return Ok(None);
        };
        let lines: Vec<Line> = texts.iter().flat_map(|text| lines(text)).collect();
        let (has_lines, has_words) = (lines.len() > 1, !alphabet.words.is_empty());
        let is_expression = node.syntax().is_ok();
        let is_spaced = lines.iter().any(|line| line.tokens().len() > 1);
        let splits = has_words || alphabet.has_digits && has_lines && !is_spaced;
        let rows = lines.iter().map(|line| line.cells(node, alphabet, splits));
        let rows = match rows.collect::<Checked<Vec<_>>>() {
            Err(mistake) if !is_expression && (has_lines || has_words && is_spaced) => {
                return Err(mistake);
            }
            Err(_) => return Ok(None),
            Ok(rows) => rows,
        };
        let is_wide = rows.iter().any(|row| row.len() > 1);
        let is_listed = matches!(node.value, Value::List(_));
        if !is_wide && (is_listed || !has_lines) || is_expression && !has_words && !is_listed {
            return Ok(None);
        }
        check_alignment(&lines, &rows, node)?;
        Ok(Some(Self { rows, is_grid: has_lines }))
    }

    pub fn lengths(&self) -> Vec<usize> {
        let lengths = self.rows.iter().map(|row| row.iter().flatten().count());
        lengths.filter(|&length| length > 0).collect()
    }
}

/// Spaces before a row only place it if all rows are equally long, or make a triangle.
fn check_alignment<T>(lines: &[Line], rows: &[Vec<T>], node: &Node) -> Checked<()> {
    let indent = |line: &Line| line.text.len() - line.text.trim_start().len();
    let is_indented = lines.iter().any(|line| indent(line) != indent(&lines[0]));
    let steps = || rows.windows(2).map(|pair| pair[0].len().abs_diff(pair[1].len()));
    if is_indented && steps().any(|step| step != 0) && steps().any(|step| step != 1) {
        let fault = "it isn't clear how these rows line up; write `#` where there is no cell";
        return Err(node.mistake(fault));
    }
    Ok(())
}

struct Line<'a> {
    source: &'a Text,
    text: &'a str,
    offset: usize,
}

fn lines(source: &Text) -> impl Iterator<Item = Line<'_>> {
    let mut end = 0;
    let all = source.text.split_inclusive('\n').map(move |text| {
        end += text.len();
        Line { source, text, offset: end - text.len() }
    });
    all.filter(|line| !line.text.trim().is_empty())
}

impl Line<'_> {
    /// What stands between spaces and commas, with its place.
    fn tokens(&self) -> Vec<(&str, usize)> {
        let (mut end, is_gap) = (self.offset, |c: char| c.is_whitespace() || c == ',');
        let pieces = self.text.split_inclusive(is_gap).map(|piece| {
            end += piece.len();
            (piece.trim_end_matches(is_gap), end - piece.len())
        });
        pieces.filter(|(token, _)| !token.is_empty()).collect()
    }

    /// If it `splits`, each character of a token that is no value is a cell.
    fn cells<'a>(
        &self,
        node: &'a Node,
        alphabet: Alphabet,
        splits: bool,
    ) -> Checked<Vec<Option<Given<'a>>>> {
        let mut cells = Vec::new();
        for (token, at) in self.tokens() {
            let is_whole = !splits || value_shown(alphabet.words, token).is_some();
            let characters = token.char_indices().map(|(at, c)| at..at + c.len_utf8());
            let parts =
                if is_whole { Vec::from_iter(Some(0..token.len())) } else { characters.collect() };
            for part in parts {
                let span = self.source.span_of(at + part.start..at + part.end);
                let item = cell(&token[part], alphabet, &span)?;
                cells.push(item.map(|item| Given { node, item: Some(item) }));
            }
        }
        Ok(cells)
    }
}

/// `None` is a hole, and a missing item is any value.
fn cell(text: &str, alphabet: Alphabet, span: &Span) -> Checked<Option<Meaning>> {
    let Alphabet { words, has_blanks, .. } = alphabet;
    match (value_shown(words, text), text, Fraction::parse(text)) {
        (Some(value), ..) => Ok(Some((value as i128).into())),
        (_, "#", _) => Ok(None),
        (_, "_", _) if has_blanks => Ok(Some(Meaning::hole(span))),
        (.., Some(number)) if words.is_empty() => Ok(Some(number.into())),
        _ if words.is_empty() => {
            let advice =
                r#"a variable can name its values, as in `values = { off = ".", on = "x" }`"#;
            Err(Mistake::new(span, format!("{} is no number; {advice}", quoted(text))))
        }
        _ => Err(Mistake::unknown(span, "symbol", text, words.iter().map(|it| it.symbol.as_str()))),
    }
}
