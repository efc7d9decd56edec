use super::with_file;
use crate::support::{finish, number, statewalk};

#[test]
fn the_starter_solves_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line| finish(statewalk(line).current_dir(folder.path()), b"");
    assert!(run("new mine").stdout.contains("statewalk solve mine.toml"));
    assert_eq!(run("solve mine.toml --json").json()["answer"], 6);
    std::fs::write(folder.path().join("mine.toml"), "my work").unwrap();
    run("new mine.toml").assert_refused(&["mine.toml", "already exists"]);
    assert_eq!(std::fs::read_to_string(folder.path().join("mine.toml")).unwrap(), "my work");
    assert_eq!(run("new other.toml --json").json()["file"], "other.toml");
    run("new absent/mine.toml").assert_refused(&["can't write", "absent"]);
    run("new ..").assert_refused(&["names no file"]);
}

#[test]
fn the_starters_suggestions_work_together() {
    let starter = include_str!("../../../src/rules/starter.toml");
    let is_setting = |line: &&str| line.starts_with("[[") || line.split(' ').nth(1) == Some("=");
    let lines = starter.lines().map(|l| l.strip_prefix("# ").filter(is_setting).unwrap_or(l));
    let solved = with_file(lines.collect::<Vec<_>>().join("\n"), "solve my.toml --json").json();
    assert_eq!(solved["status"], "solved");
    assert_eq!(solved["steps"][0]["move"], "fill a");
    assert!(number(&solved, "cost") > number(&solved, "length"));
}
