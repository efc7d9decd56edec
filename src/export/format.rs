//! The formats.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, look_up};

/// What a graph is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For Graphviz.
    Dot,
    /// For scripts. Needs the `pictures` feature; without it, serialise the drawing.
    Json,
    /// For Gephi, yEd and networkx.
    Graphml,
    /// For READMEs and wikis.
    Mermaid,
    /// A picture. Needs the `pictures` feature.
    Svg,
    /// A page to explore, which works offline. Needs the `pictures` feature.
    Html,
}

const EXTENSIONS: [(&str, Format); 9] = [
    ("dot", Format::Dot),
    ("gv", Format::Dot),
    ("json", Format::Json),
    ("graphml", Format::Graphml),
    ("mermaid", Format::Mermaid),
    ("mmd", Format::Mermaid),
    ("svg", Format::Svg),
    ("html", Format::Html),
    ("htm", Format::Html),
];

impl Format {
    pub(crate) fn name(self) -> &'static str {
        EXTENSIONS.iter().find(|&&(_, format)| format == self).map_or("", |&(name, _)| name)
    }

    pub(super) fn is_picture(self) -> bool {
        matches!(self, Self::Mermaid | Self::Svg | Self::Html)
    }

    /// Whether it places the states, and so can have a [`Layout`](super::Layout).
    pub fn has_layout(self) -> bool {
        matches!(self, Self::Dot | Self::Svg | Self::Html)
    }

    /// The most states, unless the search has a limit of its own.
    pub(super) fn cap(self) -> u64 {
        match self {
            Self::Dot | Self::Json | Self::Graphml => 100_000,
            Self::Svg | Self::Html => 5_000,
            Self::Mermaid => 100,
        }
    }

    /// The most moves that its readers accept. No more states than that could all be joined up.
    pub(super) fn most_moves(self) -> usize {
        if self == Self::Mermaid { 500 } else { usize::MAX }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Reads a format's name, or any of its files' extensions, in any letter case.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        look_up("extension", name, &EXTENSIONS)
    }
}
