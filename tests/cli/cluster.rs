//! `explore` shared among real processes, all on the loopback address.

use std::net::TcpListener;
use std::path::Path;
use std::process::Child;

use crate::checkpoint::{checkpoints, run_saved, saved, spawn};
use crate::support::{Run, json, layers, run};

/// Addresses that were free a moment ago.
fn hosts(count: usize) -> String {
    let listeners: Vec<_> = (0..count).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
    listeners
        .iter()
        .map(|listener| listener.local_addr().unwrap().to_string())
        .collect::<Vec<_>>()
        .join(",")
}

fn member(line: &str, hosts: &str, index: usize, folder: &Path) -> Child {
    spawn(&mut saved(
        &format!("{line} --hosts {hosts} --index {index} --checkpoint-every 0s"),
        folder,
    ))
}

fn ended(child: Child) -> Run {
    Run::from(child.wait_with_output().unwrap())
}

#[test]
fn any_number_of_processes_finds_the_local_layers() {
    for line in [
        "hanoi 4 8",
        "pancake 8 --store packed",
        "squid-game 41 53 69 --symmetry",
        "balsam",
        "pancake 1",
        "hanoi 4 30 --max-depth 9",
        "pancake 8 --max-states 9000",
    ] {
        let local = run(&format!("explore {line} --json"));
        for processes in 1..=3 {
            let shared = run(&format!("explore {line} --json --processes {processes}"));
            assert_eq!(
                (shared.code, layers(&shared.json()), &shared.stderr),
                (local.code, layers(&local.json()), &local.stderr),
                "{line}"
            );
        }
    }
}

#[test]
fn a_missing_process_is_named() {
    for index in 0..2 {
        let alone = run(&format!(
            "explore hanoi 3 3 --hosts {} --index {index} --peer-timeout 1s --json",
            hosts(2)
        ));
        assert_eq!((alone.code, &alone.json()["limit"]), (3, &"peer".into()));
        assert!(alone.stderr.contains(&format!("process {} is missing", 1 - index)), "{alone:?}");
    }
}

#[test]
fn processes_with_different_puzzles_refuse_to_start() {
    let (hosts, folder) = (hosts(3), tempfile::tempdir().unwrap());
    let team = [(0, "hanoi 4 5"), (1, "hanoi 4 5"), (2, "hanoi 4 6")]
        .map(|(index, line)| member(line, &hosts, index, folder.path()));
    team.into_iter().for_each(|child| ended(child).assert_refused(&["a different puzzle"]));
    run("explore hanoi 3 3 --hosts localhost --index 0").assert_refused(&["localhost", "PORT"]);
    run("explore hanoi 3 3 --hosts 127.0.0.1:1 --index 1").assert_refused(&["--index"]);
}

#[cfg(unix)]
#[test]
fn a_killed_or_frozen_process_ends_the_others_and_the_run_resumes() {
    for (signal, words) in [("KILL", "has died"), ("STOP", "process 1 is frozen")] {
        let (hosts, folder, line) = (hosts(3), tempfile::tempdir().unwrap(), "hanoi 3 9");
        let [first, mut victim, last] = [0, 1, 2].map(|index| {
            member(&format!("{line} --peer-timeout 3s"), &hosts, index, folder.path())
        });
        crate::checkpoint::await_generation(folder.path(), 5);
        crate::support::signal(signal, victim.id());
        for survivor in [first, last].map(ended) {
            assert!(survivor.code == 3 && survivor.stderr.contains(words), "{survivor:?}");
            assert_eq!(survivor.json()["status"], "stopped");
        }
        let _ = victim.kill();
        victim.wait().unwrap();
        let resumed = run_saved(&format!("{line} --processes 3"), folder.path());
        assert!(
            resumed.stderr.contains("Resumed") && !resumed.stderr.contains("depth 0"),
            "{resumed:?}"
        );
        assert_eq!(layers(&resumed.json()), layers(&json(&format!("explore {line}"))));
    }
}

#[test]
fn a_run_resumes_from_the_last_checkpoint_that_all_completed() {
    let (folder, line) = (tempfile::tempdir().unwrap(), "hanoi 4 6 --processes 2");
    run_saved(&format!("{line} --max-depth 3"), folder.path());
    let older: Vec<_> = checkpoints(folder.path())
        .into_iter()
        .map(|file| (std::fs::read(&file).unwrap(), file))
        .collect();
    run_saved(&format!("{line} --max-depth 9"), folder.path());
    let lost = checkpoints(folder.path()).into_iter().max().unwrap();
    std::fs::remove_file(lost).unwrap();
    run_saved(line, folder.path()).assert_refused(&["process 1 lacks its share"]);
    run_saved("hanoi 4 6 --processes 3", folder.path()).assert_refused(&["by 2 process"]);

    older.iter().for_each(|(bytes, file)| std::fs::write(file, bytes).unwrap());
    let resumed = run_saved(line, folder.path());
    assert!(resumed.stderr.contains("at depth 4."), "{resumed:?}");
    assert_eq!(layers(&resumed.json()), layers(&json("explore hanoi 4 6")));
}

#[test]
fn shares_of_different_runs_are_refused() {
    let ([early, late], line) =
        ([(); 2].map(|()| tempfile::tempdir().unwrap()), "hanoi 4 6 --processes 2");
    run_saved(&format!("{line} --max-depth 3"), early.path());
    run_saved(&format!("{line} --max-depth 9"), late.path());
    let stray = checkpoints(late.path()).into_iter().max().unwrap();
    std::fs::copy(&stray, early.path().join(stray.file_name().unwrap())).unwrap();
    run_saved(line, early.path()).assert_refused(&["different runs"]);
}
