//! `-o`.

use std::fs;
use std::path::Path;

use super::*;
use crate::support::{Run, finish, statewalk};

fn write_to(path: &Path, line: &str) -> Run {
    finish(statewalk(line).arg("-o").arg(path), b"")
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["a.gv", "a.json", "a.graphml", "a.mmd", "물 통.SVG", "a.b.html"];
    for (name, format) in names.iter().zip(["dot", "json", "graphml", "mermaid", "svg", "html"]) {
        let done = write_to(&folder.path().join(name), SHARE);
        assert_eq!((done.code, &*done.stdout), (0, ""));
        let written = fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(written, stdout(&format!("{SHARE} --format {format}")));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), names.len());
    assert_eq!(stdout(&format!("{SHARE} -o -")), stdout(SHARE));
}

#[test]
fn a_refusal_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.svg");
    fs::write(&path, "old").unwrap();
    write_to(&path, "graph hanoi 4 2 --layout lattice").assert_refused(&["lattice"]);
    write_to(&path.with_extension("png"), SHARE).assert_refused(&["`png`", "svg", "--format"]);
    write_to(&folder.path().join("no/a.svg"), SHARE).assert_refused(&["a.svg", "folder"]);
    write_to(folder.path(), "graph jugs 3 5 --format dot").assert_refused(&["can't write"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [old, link, new] = ["old.dot", "link.dot", "new.dot"].map(|name| folder.path().join(name));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&old, "old").unwrap();
    write_to(&new, SHARE);
    assert_eq!(mode(&new), mode(&old));
    fs::set_permissions(&old, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&old, &link).unwrap();
    write_to(&link, SHARE);
    assert!(link.is_symlink());
    assert_eq!((fs::read_to_string(&old).unwrap(), mode(&old)), (stdout(SHARE), 0o640));
}
