//! Arguments in which any number may be `LOW..HIGH`, and the instances that they stand for.

use std::ops::RangeInclusive;

use crate::error::{Error, quoted};
use crate::text;

/// A number or a range among the arguments.
#[derive(Debug)]
pub(crate) struct Parameter {
    pub name: String,
    pub range: RangeInclusive<u64>,
}

#[derive(Debug)]
enum Piece {
    Text(String),
    /// An index into the parameters.
    Number(usize),
}

#[derive(Debug)]
pub(crate) struct Ranges {
    pub parameters: Vec<Parameter>,
    words: Vec<Vec<Piece>>,
}

impl Ranges {
    /// Positional values take their names from `usage` if it has one for each, and letters if not.
    /// The items of a list `start=1,2` are `start_1` and `start_2`.
    pub fn parse(words: &[String], usage: &str) -> Result<Self, Error> {
        let positional = words.iter().filter(|word| !word.contains('=')).count();
        let named: Vec<String> = usage
            .split_whitespace()
            .map(|name| name.trim_end_matches('.').to_lowercase())
            .collect();
        let is_named = named.len() == positional && (positional > 1 || !usage.ends_with('.'));
        let letters = ('a'..='z').map(String::from).chain((27..).map(|place| format!("v{place}")));
        let mut names: Box<dyn Iterator<Item = String>> =
            if is_named { Box::new(named.into_iter()) } else { Box::new(letters) };
        let mut ranges = Self { parameters: Vec::new(), words: Vec::new() };
        for word in words {
            let (name, prefix, value) = match word.split_once('=') {
                Some((key, value)) => {
                    (key.trim().to_lowercase().replace('-', "_"), format!("{key}="), value)
                }
                None => (names.next().unwrap_or_default(), String::new(), word.as_str()),
            };
            let mut pieces = vec![Piece::Text(prefix)];
            for (item, place) in value.split(',').zip(1..) {
                pieces.extend((place > 1).then(|| Piece::Text(",".to_owned())));
                let name =
                    if value.contains(',') { format!("{name}_{place}") } else { name.clone() };
                pieces.push(ranges.piece(name, item)?);
            }
            ranges.words.push(pieces);
        }
        Ok(ranges)
    }

    fn piece(&mut self, name: String, item: &str) -> Result<Piece, Error> {
        let range = match item.split_once("..").filter(|_| !item.contains(std::path::is_separator))
        {
            Some((low, high)) => {
                let end =
                    |text| text::number(&format!("in the range {}, the end", quoted(item)), text);
                end(low)?..=end(high)?
            }
            // A value that a number wouldn't spell the same, such as the tube 0012, is text.
            None => match item.parse::<u64>() {
                Ok(number) if number.to_string() == item => number..=number,
                _ => return Ok(Piece::Text(item.to_owned())),
            },
        };
        if range.is_empty() {
            return Err(Error::new(format!(
                "the range {} is empty: write LOW..HIGH",
                quoted(item)
            )));
        }
        self.parameters.push(Parameter { name, range });
        Ok(Piece::Number(self.parameters.len() - 1))
    }

    pub fn count(&self) -> u64 {
        let size =
            |Parameter { range, .. }: &Parameter| (range.end() - range.start()).saturating_add(1);
        self.parameters.iter().map(size).fold(1, u64::saturating_mul)
    }

    /// The parameters' values for each instance, the last changing fastest.
    pub fn instances(&self) -> impl Iterator<Item = Vec<u64>> + Send + '_ {
        let first = self.parameters.iter().map(|parameter| *parameter.range.start()).collect();
        std::iter::successors(Some(first), |values: &Vec<u64>| {
            let mut next = values.clone();
            for (value, Parameter { range, .. }) in next.iter_mut().zip(&self.parameters).rev() {
                if *value < *range.end() {
                    *value += 1;
                    return Some(next);
                }
                *value = *range.start();
            }
            None
        })
    }

    pub fn arguments(&self, values: &[u64]) -> Vec<String> {
        let spell = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Number(index) => values[*index].to_string(),
        };
        self.words.iter().map(|pieces| pieces.iter().map(spell).collect()).collect()
    }
}
