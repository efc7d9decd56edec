//! Prints a part of a puzzle file back as text, without its comments and its layout.

use std::fmt;

use super::document::{Element, Text, TomlValue};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// One line with white space normalised, so that the file's layout doesn't affect the text.
    OneLine,
    /// Valid TOML, which keeps the rows of a grid apart.
    Toml,
    /// Valid TOML with every space kept, for a file in which a space is a cell.
    Verbatim,
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&written(self, Style::OneLine))
    }
}

pub(super) fn written(node: &Element, style: Style) -> String {
    match &node.value {
        TomlValue::Number(number) => number.to_string(),
        TomlValue::Truth(truth) => truth.to_string(),
        TomlValue::Text(text) => in_quotes(&text.text, style),
        TomlValue::List(items) => {
            let items: Vec<String> = items.iter().map(|item| written(item, style)).collect();
            format!("[{}]", items.join(", "))
        }
        TomlValue::Table(entries) => {
            let entry = |(key, value): &(Text, Element)| {
                let key = if style == Style::OneLine { key.text.clone() } else { key.as_key() };
                format!("{key} = {}", written(value, style))
            };
            format!("{{ {} }}", Vec::from_iter(entries.iter().map(entry)).join(", "))
        }
    }
}

fn in_quotes(text: &str, style: Style) -> String {
    let lines: Vec<String> = if style == Style::Verbatim {
        text.lines().map(str::to_owned).collect()
    } else {
        let lines = text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
        lines.filter(|line| !line.is_empty()).collect()
    };
    if style == Style::OneLine || lines.len() < 2 {
        return format!("{:?}", lines.join(" "));
    }
    let rows = lines.iter().map(|line| line.replace('\\', "\\\\").replace('"', "\\\""));
    format!("\"\"\"\n{}\"\"\"", Vec::from_iter(rows).join("\n"))
}
