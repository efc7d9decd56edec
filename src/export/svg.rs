//! SVG. It uses attributes and plain shapes, not CSS or markers, which slide programs drop.

use std::io::{self, Write};

use super::diagram::{Diagram, Move};
use super::glyph::Shelf;
use super::layout::{
    Curve, LABEL_LINE, LINE_HEIGHT, Label, LabelKind, PADDING, Point, RING, Rect, STATE_FONT,
    Scene, lines_of, point,
};
use super::style::{self, FONT, INK, MUTED, Paint, SOLUTION_INK};
use super::text::{self, xml};

const MARGIN: f64 = 24.0;
const TITLE_FONT: f64 = 20.0;
const CAPTION_FONT: f64 = 14.0;

/// A longer side is scaled down to this, since programs refuse to render much larger images.
const MAX_SIDE: f64 = 16_000.0;

pub(crate) fn write(diagram: &Diagram, scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let bounds = scene.bounds();
    // The heading grows with a large picture, so that it can be read when all is in view.
    let zoom =
        (bounds.size.x.max(bounds.size.y) / 1500.0).clamp(1.0, (bounds.size.x / 700.0).max(1.0));
    let columns = ((bounds.size.x / zoom / 7.5) as usize).max(80);
    let title = text::wrapped(&diagram.title, columns * 2 / 3, 3).into_iter();
    let caption = diagram.caption.iter().chain(&scene.notes);
    let lines: Vec<(String, f64)> = (title.map(|line| (line, TITLE_FONT)))
        .chain(caption.flat_map(|line| text::wrapped(line, columns, 9)).map(|l| (l, CAPTION_FONT)))
        .collect();
    let key = key(diagram);
    let key_width = key.iter().map(|(_, name)| key_pitch(name)).sum();
    let widest =
        lines.iter().map(|(line, size)| text::width(line, *size)).fold(key_width, f64::max);
    let key_at = MARGIN + lines.iter().map(|(_, size)| size * 1.45).sum::<f64>() + 14.0;
    let top = (key_at + 30.0) * zoom;
    let width = bounds.size.x.max(widest * zoom) + 2.0 * MARGIN * zoom;
    let size = point(width.ceil(), (top + bounds.size.y + MARGIN * zoom).ceil());
    let shown = size * (MAX_SIDE / size.x.max(size.y)).min(1.0);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="0 0 {} {}" role="img">"#,
        shown.x, shown.y, size.x, size.y
    )?;
    writeln!(out, "<title>{}</title>", xml(&diagram.title))?;
    writeln!(out, "<desc>{}</desc>", xml(&diagram.caption.join(" ")))?;
    writeln!(out, r#"<rect width="{}" height="{}" fill="white"/>"#, size.x, size.y)?;
    writeln!(out, r#"<g font-family="{FONT}" fill="{MUTED}" transform="scale({zoom:.3})">"#)?;
    let mut y = MARGIN - 6.0;
    for (line, size) in &lines {
        y += size * 1.45;
        let bold = format!(r#" font-weight="bold" fill="{INK}""#);
        let bold = if *size == TITLE_FONT { &bold } else { "" };
        writeln!(
            out,
            r#"<text x="{MARGIN}" y="{y:.1}" font-size="{size}"{bold}>{}</text>"#,
            xml(line)
        )?;
    }
    write_key(&key, key_at, out)?;
    let shift = point(size.x / 2.0, top + bounds.size.y / 2.0) - bounds.centre;
    writeln!(out, "</g>\n<g transform=\"translate({})\">", pair(shift))?;
    write_scene(diagram, scene, out)?;
    writeln!(out, "</g>\n</svg>")
}

/// The kinds of state that the picture has, and their names.
pub(super) fn key(diagram: &Diagram) -> Vec<(Paint, &'static str)> {
    let has_goal = diagram.states.iter().any(|state| state.is_goal());
    let dashed = Paint { is_dashed: true, ..Paint::PLAIN };
    let kinds = [
        Some((Paint::START, "start")),
        (diagram.path.len() > 1).then_some((Paint::ON_PATH, "solution")),
        has_goal.then_some((Paint::GOAL, "goal")),
        (diagram.moves_left_out() > 0).then_some((dashed, "leads to states left out")),
    ];
    kinds.into_iter().flatten().collect()
}

fn key_pitch(name: &str) -> f64 {
    48.0 + text::width(name, 13.0)
}

fn write_key(key: &[(Paint, &str)], y: f64, out: &mut dyn Write) -> io::Result<()> {
    let mut x = MARGIN;
    for &(paint, name) in key {
        let swatch = Rect { centre: point(x + 12.0, y), size: point(22.0, 14.0) };
        write_box(swatch.grown(if paint.is_ringed { 2.0 } else { 0.0 }), paint, out)?;
        writeln!(
            out,
            r#"<text x="{:.1}" y="{:.1}" font-size="13">{name}</text>"#,
            x + 31.0,
            y + 4.5
        )?;
        x += key_pitch(name);
    }
    Ok(())
}

/// The picture without its heading, in the scene's coordinates.
pub(super) fn write_scene(diagram: &Diagram, scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        r#"<g font-family="{FONT}" font-size="{STATE_FONT}" text-anchor="middle" fill="{INK}">"#
    )?;
    if scene.rim.len() > 2 {
        let corners = scene.rim.iter().map(|&corner| pair(corner)).collect::<Vec<_>>().join(" ");
        writeln!(
            out,
            r##"<polygon points="{corners}" fill="#f3f6f9" stroke="#dde3ea" stroke-width="2"/>"##
        )?;
    }
    let mut arrows: Vec<(&Move, &Curve)> = diagram.shown().zip(&scene.curves).collect();
    arrows.sort_by_key(|(step, _)| step.role);
    // Lines are thinner where they would fill a lattice, and thicker where they would vanish.
    let size = scene.bounds().size;
    let boldness = (size.x.max(size.y) / 4000.0).clamp(1.0, 2.5);
    let thinned = |count: usize, most: f64| (most / count as f64).clamp(0.15, 1.0);
    for (step, &curve) in arrows {
        let weight = match step.step() {
            _ if scene.rim.is_empty() => boldness,
            Some(_) => thinned(diagram.path.len(), 100.0),
            None => thinned(scene.curves.len(), 300.0),
        };
        write_arrow(diagram, step, curve, weight, out)?;
    }
    let shelf = Shelf::new(diagram);
    let mut states: Vec<usize> = (0..scene.boxes.len()).collect();
    if scene.has_dots {
        states.sort_by_key(|&i| (diagram.states[i].is_start(), diagram.states[i].is_goal()));
    }
    for index in states {
        write_state(diagram, scene, &shelf, index, out)?;
    }
    scene.labels.iter().try_for_each(|label| write_label(label, out))?;
    writeln!(out, "</g>")
}

fn write_arrow(
    diagram: &Diagram,
    step: &Move,
    curve: Curve,
    weight: f64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (colour, thickness) = style::stroke(step.role);
    let thickness = thickness * weight;
    let (head, tip) = (6.0 + thickness * 2.0, curve.0[3]);
    let [a, b, c, d] = curve.shortened(head - 1.0).0.map(pair);
    let back = (curve.0[2] - tip).unit() * head;
    let wings = [0.4, -0.4].map(|side| pair(tip + back + back.turned() * side));
    let class = if step.step().is_some() { "move solution" } else { "move" };
    write!(out, r#"<g class="{class}" data-from="{}" data-to="{}">"#, step.from, step.to)?;
    write!(out, "<title>{}</title>", xml(&diagram.name_of(step)))?;
    write!(
        out,
        r#"<path d="M{a}C{b} {c} {d}" fill="none" stroke="{colour}" stroke-width="{thickness:.1}"/>"#
    )?;
    writeln!(out, r#"<polygon points="{} {}" fill="{colour}"/></g>"#, pair(tip), wings.join(" "))
}

fn write_state(
    diagram: &Diagram,
    scene: &Scene,
    shelf: &Shelf,
    index: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (look, rect, paint) =
        (diagram.states[index].state(), scene.boxes[index], Paint::of(diagram, index));
    write!(out, r#"<g class="state" id="s{index}"><title>{}</title>"#, xml(&look.label))?;
    write_box(rect, paint, out)?;
    let mut y = rect.corners()[0].y + PADDING + if paint.is_ringed { RING } else { 0.0 };
    if let Some(height) = scene.glyph_height {
        shelf.draw(&look.vessels, rect.centre.x, y + height + 2.0, out)?;
        y += height + PADDING;
    }
    for line in lines_of(look, scene.glyph_height.is_some()).iter().filter(|_| !scene.has_dots) {
        y += LINE_HEIGHT;
        write!(out, r#"<text x="{:.1}" y="{:.1}">{}</text>"#, rect.centre.x, y - 3.7, xml(line))?;
    }
    writeln!(out, "</g>")
}

pub(super) fn write_box(rect: Rect, paint: Paint, out: &mut dyn Write) -> io::Result<()> {
    let Paint { fill, outline, .. } = paint;
    let dashes = if paint.is_dashed { r#" stroke-dasharray="4 3""# } else { "" };
    let stroke = format!(r#"stroke="{outline}" stroke-width="{}"{dashes}"#, paint.thickness());
    let mut inner = rect;
    if paint.is_ringed {
        write!(out, r#"<rect {} fill="white" {stroke}/>"#, rounded(rect, 7.0 + RING))?;
        inner = rect.grown(-RING);
    }
    write!(out, r#"<rect {} fill="{fill}" {stroke}/>"#, rounded(inner, 7.0))
}

fn write_label(label: &Label, out: &mut dyn Write) -> io::Result<()> {
    let (ground, ink, radius, weight) = match label.kind {
        LabelKind::Move => ("white", MUTED, 4.0, "normal"),
        LabelKind::Step => ("white", SOLUTION_INK, 4.0, "bold"),
        LabelKind::Badge => (SOLUTION_INK, "white", 11.0, "bold"),
        LabelKind::State => ("white", INK, 4.0, "normal"),
    };
    let (Point { x, y }, size) = (label.rect.centre, label.kind.font_size());
    write!(out, r#"<g class="label" font-size="{size}" font-weight="{weight}" fill="{ink}">"#)?;
    write!(out, r#"<rect {} fill="{ground}"/>"#, rounded(label.rect, radius))?;
    let mut y = y + size * 0.35 - (label.lines.len() + 1) as f64 * LABEL_LINE / 2.0;
    for line in &label.lines {
        y += LABEL_LINE;
        write!(out, r#"<text x="{x:.1}" y="{y:.1}">{}</text>"#, xml(line))?;
    }
    writeln!(out, "</g>")
}

fn rounded(rect: Rect, radius: f64) -> String {
    let ([Point { x, y }, _], size) = (rect.corners(), rect.size);
    let radius = radius.min(size.y / 2.0);
    format!(r#"x="{x:.1}" y="{y:.1}" width="{:.1}" height="{:.1}" rx="{radius}""#, size.x, size.y)
}

fn pair(at: Point) -> String {
    format!("{:.1},{:.1}", at.x, at.y)
}
