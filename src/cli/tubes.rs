//! Stacked colours, drawn on a terminal.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::console::Console;
use super::words::WIDTH;
use crate::error::printable;
use crate::export::palette::{Rgb, palette, tags};
use crate::puzzle::{Appearance, Vessel};

/// The columns that a tube takes, with its walls.
const TUBE_WIDTH: usize = 5;

pub(super) fn can_draw(appearance: &Appearance, console: &Console) -> bool {
    console.has_colour() && appearance.vessels.iter().any(|vessel| vessel.colours().is_some())
}

/// Draws each state under its heading.
pub(super) fn write(frames: &[(String, &Appearance)], out: &mut impl Write) -> io::Result<()> {
    let tubes = frames.iter().flat_map(|(_, appearance)| &appearance.vessels);
    let names = tubes.filter_map(Vessel::colours).flatten().map(String::as_str);
    let (colours, tags) = (palette(names.clone()), tags(names));
    let height = |tube: &Vessel| tube.capacity().unwrap_or(0) as usize;
    for (index, (heading, appearance)) in frames.iter().enumerate() {
        writeln!(out, "{}{}", if index > 0 { "\n" } else { "" }, printable(heading))?;
        for shelf in appearance.vessels.chunks(WIDTH / TUBE_WIDTH) {
            for level in (0..shelf.iter().map(height).max().unwrap_or(0)).rev() {
                let cell = |tube: &Vessel| match tube.colours().and_then(|units| units.get(level)) {
                    Some(name) => {
                        format!("│{}│", unit(&tags[name.as_str()], colours[name.as_str()]))
                    }
                    None if level < height(tube) => "│   │".to_owned(),
                    None => " ".repeat(TUBE_WIDTH),
                };
                writeln!(out, "{}", shelf.iter().map(cell).collect::<String>())?;
            }
            let feet = shelf.iter().map(|tube| format!("╰{:─^3.3}╯", printable(tube.name())));
            writeln!(out, "{}", feet.collect::<String>())?;
        }
    }
    Ok(())
}

/// Three cells wide, with the colour's tag.
fn unit(tag: &str, colour: Rgb) -> String {
    let mut text: String = printable(tag).chars().take(3).collect();
    while text.width() > 3 {
        text.pop();
    }
    let (left, right) = ((3 - text.width()) / 2, (3 - text.width()).div_ceil(2));
    format!(
        "\x1b[48;5;{};38;5;{}m{:left$}{text}{:right$}\x1b[0m",
        nearest(colour),
        nearest(colour.text_colour()),
        "",
        ""
    )
}

/// The nearest colour of the 256-colour cube, which far more terminals have than true colour.
fn nearest(Rgb(red, green, blue): Rgb) -> u8 {
    let step = |value: u8| if value < 48 { 0 } else { ((value - 35) / 40).max(1) };
    16 + 36 * step(red) + 6 * step(green) + step(blue)
}

#[cfg(test)]
mod tests {
    #[test]
    fn draws_each_step_bottom_up_in_colour() {
        let level = crate::puzzles::registry()
            .find("water-sort")
            .unwrap()
            .build(["AB", "A", "B", "height=2"])
            .unwrap();
        let (space, search) = (&mut *level.space(), &crate::Search::new());
        let outcome =
            crate::search::solve_shown(space, search, |space, it| space.appearance(it), |_| 0)
                .unwrap();
        let mut text = Vec::new();
        let path = outcome.path().unwrap();
        let frames =
            [("start".to_owned(), path.start()), ("1. 1→3".to_owned(), path.steps()[0].state())];
        super::write(&frames, &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let plain: String = text
            .split('\x1b')
            .map(|part| part.split_once('m').map_or(part, |(_, rest)| rest))
            .collect();
        assert!(
            plain.starts_with(
                "start\n│ B ││   ││   │\n│ A ││ A ││ B │\n╰─1─╯╰─2─╯╰─3─╯\n\n1. 1→3\n"
            ),
            "{plain}"
        );
        assert!(text.contains("\x1b[48;5;"));
    }
}
