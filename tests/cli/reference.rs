//! The reference answers, in a folder that `STATEWALK_CASES` names.

use serde_json::Value;

use crate::support::{cases, json, run};

fn joined(numbers: &Value, between: &str) -> String {
    numbers.as_array().unwrap().iter().map(Value::to_string).collect::<Vec<_>>().join(between)
}

/// Whether to check all that fits a machine with 24 GiB, which takes about an hour.
fn is_thorough() -> bool {
    std::env::var_os("STATEWALK_THOROUGH").is_some()
}

#[test]
#[ignore = "needs the reference answers"]
fn core_problems() {
    for case in cases("core.json") {
        let (problem, input, expected) =
            (case["problem"].as_str().unwrap(), &case["input"], &case["expected"]);
        let line = match problem {
            "jugs" => format!("solve jugs {} {} target={}", input[0], input[1], input[2]),
            _ => format!("solve {problem} {}", joined(input, " ")),
        };
        let solved = run(&format!("{line} --json"));
        let report = solved.json();
        match problem {
            "23575" => assert_eq!(report["status"], "solved", "{line}"),
            "12886" => assert_eq!(report["answer"], *expected == 1, "{line}"),
            _ if *expected == -1 => assert_eq!(report["status"], "unsolvable", "{line}"),
            _ if expected.is_string() => assert_eq!(solved.digits("answer"), expected, "{line}"),
            _ => assert_eq!(report["answer"], *expected, "{line}"),
        }
        if let Some(fewest) = case.get("min_moves") {
            assert_eq!(json(&format!("{line} --shortest"))["length"], *fewest, "{line}");
        }
    }
}

/// A space that is too large is checked as far as its first layers.
#[test]
#[ignore = "needs the reference answers"]
fn layers() {
    for case in cases("layers.json") {
        let expected = case["layers"].as_array().unwrap();
        let states: u64 = expected.iter().filter_map(Value::as_u64).sum();
        let fits = states < if is_thorough() { 10_000_000_000 } else { 5_000_000 };
        let line = format!(
            "explore {} {}",
            case["puzzle"].as_str().unwrap(),
            joined(&case["arguments"], " ")
        );
        let report =
            json(&if fits { line.clone() } else { format!("{line} --max-states 5000000") });
        let found = report["layers"].as_array().unwrap();
        assert!(
            expected.starts_with(found) && found.len() > if fits { expected.len() - 1 } else { 6 },
            "{line}"
        );
    }
}

#[test]
#[ignore = "needs the reference answers"]
fn korf_positions() {
    let short = |case: &Value| is_thorough() || case["moves"].as_u64().unwrap() <= 46;
    let positions: Vec<Value> = cases("korf100.json").into_iter().filter(short).collect();
    assert!(!positions.is_empty());
    for case in positions {
        let report = json(&format!(
            "solve sliding 4 4 goal=blank-first tiles={}",
            joined(&case["tiles"], ",")
        ));
        assert_eq!(
            (&report["answer"], &report["optimal"]),
            (&case["moves"], &true.into()),
            "{case}"
        );
    }
}

#[test]
#[ignore = "needs the reference answers"]
fn doubling_worst_cases() {
    for case in cases("doubling-worst-case.json") {
        let (buckets, pours) =
            (case["buckets"].as_u64().unwrap(), case["pours"].as_array().unwrap());
        let spans = match (buckets, is_thorough()) {
            (3, true) => vec![(1, 4725), (65_535, 65_535)],
            (3, false) => vec![(1, 1000), (4725, 4725)],
            (4, true) => vec![(1, 829)],
            (_, true) => vec![(1, pours.len())],
            (_, false) => vec![(1, if buckets == 4 { 200 } else { 70 })],
        };
        for (low, high) in spans {
            let report = json(&format!("hardest squid-game total={low}..{high} buckets={buckets}"));
            let found: Vec<Value> = report["rows"]
                .as_array()
                .unwrap()
                .iter()
                .map(|row| row["answer"].clone())
                .collect();
            assert_eq!(found, pours[low - 1..high], "{buckets} buckets");
        }
    }
}
