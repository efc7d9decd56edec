//! What release 0.1.0 promised to scripts and to the authors of puzzle files.
//!
//! `tests/fixtures/release` was recorded from that release's binary. Never regenerate it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde::Deserialize;
use serde_json::Value;

use crate::support::{finish, json, run, statewalk};

/// Scripts compare these fields with fixed words, so their values are promised too.
const KEYWORD_FIELDS: [&str; 3] = [".status", ".limit", ".verdict"];

#[derive(Deserialize)]
struct Commands {
    /// What is in the folder where each command runs.
    files: BTreeMap<String, String>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    command: String,
    #[serde(default)]
    input: String,
    exit: i32,
    /// As [`list_fields`] writes them.
    fields: BTreeSet<String>,
}

#[derive(Deserialize)]
struct PuzzleFile {
    file: String,
    answer: Value,
    layers: Value,
}

/// Adds a line such as `.steps[].cost: number` for `value` and for everything in it.
fn list_fields(path: &str, value: &Value, fields: &mut BTreeSet<String>) {
    let is_keyword = KEYWORD_FIELDS.iter().any(|name| path.ends_with(name));
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) if is_keyword => &value.to_string(),
        Value::String(_) => "string",
        Value::Array(items) => {
            for item in items {
                list_fields(&format!("{path}[]"), item, fields);
            }
            "array"
        }
        Value::Object(entries) => {
            for (name, item) in entries {
                list_fields(&format!("{path}.{name}"), item, fields);
            }
            "object"
        }
    };
    fields.insert(format!("{path}: {kind}"));
}

#[test]
fn every_ending_keeps_its_exit_code_and_its_json_fields() {
    let recorded = include_str!("../fixtures/release/commands.json");
    let Commands { files, cases } = serde_json::from_str(recorded).unwrap();
    assert!(cases.len() > 100);
    let mut breaks = Vec::new();
    for Case { command, input, exit, fields } in cases {
        // The programs under stress are Unix tools.
        if command.starts_with("judge stress") && !cfg!(unix) {
            continue;
        }
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in &files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let run = finish(statewalk(&command).current_dir(&folder), input.as_bytes());
        if run.code != exit {
            breaks.push(format!("`{command}` exits {}, not {exit}: {}", run.code, run.stderr));
        }
        let mut found = BTreeSet::new();
        if let Ok(report) = serde_json::from_str(&run.stdout) {
            list_fields("", &report, &mut found);
        }
        for field in fields.difference(&found) {
            breaks.push(format!("`{command}` lacks `{field}`"));
        }
    }
    assert!(breaks.is_empty(), "{}", breaks.join("\n"));
}

#[test]
fn the_released_puzzle_files_keep_their_answers_and_layers() {
    let recorded = include_str!("../fixtures/release/answers.json");
    let puzzles: Vec<PuzzleFile> = serde_json::from_str(recorded).unwrap();
    assert_eq!(puzzles.len(), 18);
    for PuzzleFile { file, answer, layers } in puzzles {
        let path = format!("tests/fixtures/release/puzzles/{file}");
        assert_eq!(json(&format!("solve {path}"))["answer"], answer, "{file}");
        assert_eq!(json(&format!("explore {path}"))["layers"], layers, "{file}");
    }
}

#[test]
fn every_problem_keeps_the_inputs_of_its_seeds() {
    let recorded = include_str!("../fixtures/release/seeds.json");
    let inputs: BTreeMap<String, String> = serde_json::from_str(recorded).unwrap();
    assert_eq!(inputs.len(), 91);
    for (arguments, input) in inputs {
        assert_eq!(run(&format!("judge gen {arguments}")).stdout, input, "{arguments}");
    }
}
