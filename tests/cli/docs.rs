//! Runs the commands in the docs, a page at a time in a scratch folder, and checks their output.
//!
//! In a `console` block, `$ ` begins a command, `...` skips lines, and `[exit N]` is a code other
//! than 0. A block opened with `file:NAME` is saved first.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::{BINARY, finish};

/// Whether a command may print the second line where a page shows the first.
type Likeness = fn(&str, &str) -> bool;

fn matches(expected: &[&str], found: &[&str], is_like: Likeness) -> bool {
    match expected.split_first() {
        None => found.is_empty(),
        Some((&"...", rest)) => {
            (0..=found.len()).any(|skipped| matches(rest, &found[skipped..], is_like))
        }
        Some((line, rest)) => {
            found.first().is_some_and(|first| is_like(line, first))
                && matches(rest, &found[1..], is_like)
        }
    }
}

/// Runs the pages of the project in `root`, less the commands that `excuses` has in backticks.
fn run_pages(root: &Path, is_like: Likeness, excuses: &str) {
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|ending| ending == "md"));
    let counts =
        pages.chain([root.join("README.md")]).map(|page| run_page(&page, is_like, excuses));
    assert!(counts.sum::<usize>() > 30);
}

/// Returns how many commands it ran.
fn run_page(page: &Path, is_like: Likeness, excuses: &str) -> usize {
    let (text, folder) = (std::fs::read_to_string(page).unwrap(), tempfile::tempdir().unwrap());
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut count = 0;
    for (info, body) in
        text.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
    {
        if let Some((_, name)) = info.split_once("file:") {
            std::fs::write(folder.path().join(name), format!("{body}\n")).unwrap();
        }
        // Other builds can't run the commands of a block marked `cluster`.
        if info != "console" && !(info == "console cluster" && cfg!(feature = "cluster")) {
            continue;
        }
        for session in format!("\n{body}").split("\n$ ").skip(1) {
            let lines: Vec<&str> = session.lines().collect();
            if excuses.contains(&format!("`{}`", lines[0])) {
                continue;
            }
            let script = format!("{{ {}\n}} 2>&1", lines[0]);
            let run = finish(
                Command::new("sh").args(["-c", &script]).env("PATH", &path).current_dir(&folder),
                b"",
            );
            let output = if run.code == 0 {
                run.stdout
            } else {
                format!("{}[exit {}]", run.stdout, run.code)
            };
            let found: Vec<&str> = output.lines().collect();
            let is_same_code = run.code == 0 || lines.last() == found.last();
            assert!(
                is_same_code && matches(&lines[1..], &found, is_like),
                "{}: `{}` gave\n{output}",
                page.display(),
                lines[0]
            );
            count += 1;
        }
    }
    count
}

#[test]
fn every_command_shown_prints_what_is_shown() {
    run_pages(Path::new("."), |shown, printed| shown == printed, "");
}

#[test]
#[ignore = "`.ci/promises` runs it, with the last release's docs"]
fn the_last_release_promises_what_is_printed() {
    // JSON may gain fields, and a search may take another method or count other states.
    let is_like = |shown: &str, printed: &str| match [shown, printed].map(serde_json::from_str) {
        [Ok(Value::Object(old)), Ok(Value::Object(new))] => {
            old.iter().all(|(name, value)| new.get(name) == Some(value))
        }
        _ => shown == printed || [shown, printed].iter().all(|line| line.starts_with("Method: ")),
    };
    let release = std::env::var("STATEWALK_RELEASE").expect("STATEWALK_RELEASE names its folder");
    run_pages(Path::new(&release), is_like, include_str!("../../CHANGELOG.md"));
}

#[test]
fn the_readme_picture_is_what_its_command_draws() {
    let drawn =
        crate::support::run("graph jugs 8 5 3 start=8,0,0 moves=pour goal=4,4,0 --format svg");
    assert_eq!(drawn.stdout, std::fs::read_to_string("docs/images/share-eight.svg").unwrap());
}

#[test]
fn the_storyboard_is_current() {
    let folder = tempfile::tempdir().unwrap();
    let mut solve = crate::support::statewalk("solve missionaries -o crossing.svg");
    assert_eq!(crate::support::finish(solve.current_dir(&folder), b"").code, 0);
    let read = |folder: &std::path::Path| std::fs::read(folder.join("crossing.svg")).unwrap();
    assert!(read(folder.path()) == read("docs/images".as_ref()));
}
