//! Users' text stays text, as the programs that read each format see it.

use std::process::Command;

use serde_json::{Value, json};

use super::puzzles::{Named, Tubes};
use super::*;

const TEXTS: &[&str] = &[
    "<script>alert(1)</script>",
    "</script><!--",
    "say \"hi\" 'you'",
    "back\\slash \\N \\",
    "a & b &amp; &c; &#60;",
    "]]> {{script}}",
    "line\nbreak\t\0\x1b[31m\u{ffff}",
    "물통 나누기",
    "**b** `c` #35; $$x$$ | end",
    "%%{init: {}}%% fa:fa-car",
    "__proto__",
    "1. - [x](y)",
];

fn shown() -> Vec<String> {
    let controls = "line\\nbreak\\t\\u{0}\\u{1b}[31m\u{fffd}";
    TEXTS.iter().map(|&text| if text.contains('\n') { controls } else { text }.to_owned()).collect()
}

fn hostile(extension: &str) -> String {
    let graph = graph_of(Named(TEXTS));
    let mut diagram = Diagram::new(&graph, crate::Unit::WHOLE, Edges::All, true);
    diagram.title = TEXTS.join(" ");
    written(&diagram, extension)
}

/// Runs `command` on a file that holds `contents`, and returns what it prints.
fn read_by(command: &[&str], extension: &str, contents: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph").with_extension(extension);
    std::fs::write(&path, contents).unwrap();
    let mut program = Command::new(command[0]);
    let output = program.current_dir(env!("CARGO_MANIFEST_DIR")).args(&command[1..]).arg(path);
    let output = output.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json_from(command: &[&str], extension: &str, contents: &str) -> Value {
    serde_json::from_str(&read_by(command, extension, contents)).unwrap()
}

/// The text of each element called `tag`, by a strict XML parser.
fn texts_in(svg: &str, tag: &str) -> Vec<String> {
    let script = "import json, sys, xml.etree.ElementTree as tree
found = tree.parse(sys.argv[2]).iter('{http://www.w3.org/2000/svg}' + sys.argv[1])
print(json.dumps([e.get('{http://www.w3.org/1999/xlink}title') or e.text or '' for e in found]))";
    serde_json::from_value(json_from(&["python3", "-c", script, tag], "svg", svg)).unwrap()
}

#[test]
fn json_keeps_text_exactly() {
    let report: Value = serde_json::from_str(&hostile("json")).unwrap();
    let labels: Value =
        report["nodes"].as_array().unwrap().iter().map(|n| n["label"].clone()).collect();
    assert_eq!(labels, json!(TEXTS));
    assert_eq!(report["title"], TEXTS.join(" "));
}

#[test]
fn no_markup_or_control_character_gets_through() {
    for extension in ["svg", "graphml", "mmd", "html", "dot", "neato"] {
        let file = hostile(extension);
        assert!(file.contains("물통 나누기"), "{extension}");
        assert!(!file.contains(['\0', '\x1b', '\u{ffff}']), "{extension}");
        let own = if extension == "html" { 2 } else { 0 };
        if !matches!(extension, "dot" | "neato") {
            assert_eq!(["<script", "</script"].map(|tag| file.matches(tag).count()), [own; 2]);
        }
    }
}

#[test]
#[ignore = "needs Graphviz and Python"]
fn graphviz_shows_text_as_text() {
    for (extension, command) in
        [("dot", &["dot", "-Tsvg"][..]), ("neato", &["neato", "-n2", "-Tsvg"])]
    {
        let picture = read_by(command, "dot", &hostile(extension));
        let (texts, tooltips) = (texts_in(&picture, "text"), texts_in(&picture, "a"));
        assert!(texts.contains(&shown().join(" ")), "{texts:?}");
        for text in shown() {
            assert!(texts.contains(&text), "{text} in {texts:?}");
            assert!(tooltips.contains(&text), "{text} in {tooltips:?}");
        }
    }
}

#[test]
#[ignore = "needs Python and networkx"]
fn xml_parsers_read_text_as_text() {
    let picture = hostile("svg");
    let (texts, tooltips) = (texts_in(&picture, "text"), texts_in(&picture, "title"));
    assert!(shown().iter().all(|text| texts.contains(text) && tooltips.contains(text)));
    let script = "import json, sys, networkx
graph = networkx.read_graphml(sys.argv[1])
moves = {move for _, _, move in graph.edges(data='move')}
print(json.dumps([graph.graph['title'], [l for _, l in graph.nodes(data='label') if l in moves]]))";
    let read = json_from(&["python3", "-c", script], "graphml", &hostile("graphml"));
    assert_eq!(read, json!([shown().join(" "), shown()]));
}

#[test]
#[ignore = "needs Chromium, and `npm install` in tests/browser"]
fn browser_shows_text_as_text() {
    let seen = json_from(&["node", "tests/browser/read.js"], "html", &hostile("html"));
    assert_eq!(seen["title"], shown().join(" "));
    let states = shown().into_iter().map(|text| {
        json!({"label": text, "vessels": [text, text], "units": [text], "moves": [text, text]})
    });
    assert_eq!(seen["steps"], states.collect::<Value>());

    let seen = json_from(&["node", "tests/browser/read.js"], "mmd", &hostile("mmd"));
    // Mermaid drops the spaces where it breaks a line.
    let unspaced = |texts: &Value| texts.to_string().replace(' ', "");
    assert_eq!(
        unspaced(&seen["nodes"]),
        unspaced(&json!([vec![shown().concat()], shown()].concat()))
    );
    for text in shown() {
        assert!(unspaced(&seen["edges"]).contains(&unspaced(&json!(text))), "{text} in {seen}");
    }
}

#[test]
#[ignore = "needs Chromium, and `npm install` in tests/browser"]
fn browser_sorts_the_tubes() {
    let page =
        written(&Diagram::new(&graph_of(Tubes), crate::Unit::WHOLE, Edges::Forward, true), "html");
    let seen = json_from(&["node", "tests/browser/read.js"], "html", &page);
    assert_eq!(seen["steps"][0]["units"], json!(["red", "light blue", "light blue", "red"]));
    let sorted = seen["steps"][3]["units"].as_array().unwrap();
    assert!(sorted.len() == 4 && sorted[0] == sorted[1] && sorted[2] == sorted[3], "{sorted:?}");
}
