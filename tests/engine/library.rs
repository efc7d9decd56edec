//! What a command computes is one public call, whose result serialises as the command's JSON.

use std::ops::ControlFlow;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use serde_json::{Value, json};
use statewalk::export::{Export, Format, Layout};
use statewalk::sweep::Sweep;
use statewalk::{Checkpoint, ErrorKind, Limit, Method, Plugin, Pouring, Search, Store};

use crate::puzzle;

fn printed(line: &str) -> String {
    let run = Command::new(env!("CARGO_BIN_EXE_statewalk")).args(line.split_whitespace()).output();
    String::from_utf8(run.unwrap().stdout).unwrap()
}

#[test]
fn each_result_is_the_commands_json() {
    let line = "jugs 8 5 3 start=8,0,0 moves=pour goal=4,4,0";
    let (jugs, search) = (puzzle(line), &Search::new());
    let mut paths = Vec::new();
    let listing = jugs.all_solutions(search, |path| {
        paths.push(path);
        ControlFlow::Continue(())
    });
    let mut all = json!(listing.unwrap());
    all["solutions"] = json!(paths);
    for (command, result) in [
        ("solve", json!(jugs.solve(search).unwrap())),
        ("solve --all", all),
        ("explore", json!(jugs.explore(search).unwrap())),
        ("graph", json!(jugs.export(search, Format::Json).unwrap())),
        ("analyze", json!(jugs.analyze(search).unwrap())),
        ("hint", json!(jugs.hint(search).unwrap())),
        ("verify", json!(jugs.verify(search).unwrap())),
    ] {
        let expected: Value =
            serde_json::from_str(&printed(&format!("{command} {line} --json"))).unwrap();
        assert_eq!(result, expected, "{command}");
    }
    for format in ["dot", "graphml", "mermaid", "svg", "html"] {
        let drawing = jugs.export(search, format.parse::<Format>().unwrap()).unwrap();
        assert_eq!(drawing.to_string(), printed(&format!("graph {line} --format {format}")));
    }
}

#[test]
fn a_sweep_hands_out_its_rows_in_order_until_it_is_told_to_stop() {
    let registry = statewalk::puzzles::registry();
    let sweep =
        Sweep::new(registry.find("squid-game").unwrap(), ["total=3..30"]).unwrap().records(true);
    let mut records = Vec::new();
    let summary = sweep.hardest(&Search::new(), |rows| {
        records.extend(rows.iter().map(|row| row.parameters().next().unwrap().1));
        ControlFlow::Continue(())
    });
    // OEIS A256001.
    assert_eq!((records, summary.unwrap().stopped_by()), (vec![3, 6, 11, 15, 23, 27], None));

    let endless =
        Sweep::new(registry.find("jugs").unwrap(), ["3", "5..99999999999", "target=4"]).unwrap();
    let summary = endless.solve(&Search::new(), |_| ControlFlow::Break(()));
    assert_eq!(summary.unwrap().stopped_by(), Some(Limit::Interrupt));
}

#[test]
fn every_kind_of_error_can_be_matched() {
    let (search, folder) = (&Search::new(), tempfile::tempdir().unwrap());
    let checkpoint = &Checkpoint::new(folder.path());
    puzzle("hanoi 3 3").explore_saved(search, checkpoint).unwrap();
    let rules = "vessels = { a = 3 }\ngoal = 'a == 9'\nrules = [{ set = { a = 'a + 1' } }]";
    let faulty = Plugin::from_toml("it", rules).unwrap().build([""; 0]).unwrap();
    let lattice = Export::new(Format::Mermaid).layout(Layout::Lattice);
    for (error, kind) in [
        ("fastest".parse::<Method>().err(), ErrorKind::Input),
        (Pouring::new([3, 5]).start([4, 0]).build().err(), ErrorKind::Input),
        (Pouring::new([3, 5]).goal([Some(1)]).build().err(), ErrorKind::Input),
        (puzzle("jugs 3 5").export(search, lattice).err(), ErrorKind::Input),
        (
            puzzle("hanoi 4 3").solve(&search.clone().method(Method::ClosedForm)).err(),
            ErrorKind::Unsupported,
        ),
        (faulty.solve(search).err(), ErrorKind::Rules),
        (faulty.analyze(search).err(), ErrorKind::Rules),
        (Plugin::from_file(folder.path().join("none.toml")).err(), ErrorKind::Io),
        (puzzle("hanoi 3 4").explore_saved(search, checkpoint).err(), ErrorKind::Checkpoint),
    ] {
        assert_eq!(error.as_ref().map(|error| error.kind()), Some(kind), "{error:?}");
    }
}

#[test]
fn methods_and_stores_are_read_as_they_are_shown() {
    for method in [Method::Auto, Method::ClosedForm, Method::AStar, Method::IdaStar, Method::Any] {
        assert_eq!(method.to_string().to_uppercase().parse(), Ok(method));
    }
    for store in [Store::Auto, Store::States, Store::Packed, Store::Dense] {
        assert_eq!(store.to_string().parse(), Ok(store));
    }
}

/// The first case uses up the time, so no other may begin.
#[test]
fn all_cases_of_a_contest_input_share_one_clock() {
    use statewalk::judge::{Fault, Layout, Problem};
    static CASES: AtomicU64 = AtomicU64::new(0);
    let slow = Problem::new("slow", "", [("N", 0..=9)], |_, _| {
        CASES.fetch_add(1, Relaxed);
        std::thread::sleep(Duration::from_millis(20));
        Ok(String::new())
    });
    let search = Search::new().timeout(Duration::from_millis(10));
    let output = slow.layout(Layout::UntilEnd(9)).solve(b"1 2 3", &search);
    assert_eq!((output, CASES.load(Relaxed)), (Err(Fault::Stopped(Limit::Time)), 1));
}

/// serde_json's `arbitrary_precision` breaks this, and `preserve_order` the order of the keys.
#[test]
fn serde_json_behaves_as_it_does_without_statewalk() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(tag = "kind")]
    enum Shape {
        Circle { radius: f64 },
    }
    let circle = serde_json::from_str::<Shape>(r#"{"kind": "Circle", "radius": 1.5}"#);
    assert_eq!(circle.unwrap(), Shape::Circle { radius: 1.5 });
    assert_eq!(json!({"b": 1, "a": 2}).to_string(), r#"{"a":2,"b":1}"#);
}
