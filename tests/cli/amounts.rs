//! Amounts that are not whole, in arguments and in files.

use serde_json::json;

use crate::support::{Run, finish, json, run, statewalk};

fn with_file(text: &str, line: &str) -> Run {
    let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
    finish(&mut statewalk(&format!("{command} - {rest}")), text.as_bytes())
}

const TAP: &str = "moves = ['fill', 'empty', 'pour']\n";

#[test]
fn fractions_are_exact_and_shown_as_typed() {
    for (line, last) in [
        ("1.5 2.5 target=2", "1.5,2"),
        ("3/2 5/2 target=2", "3/2,2"),
        ("0.3 0.5 target=0.4", "0.3,0.4"),
        ("1 5/3 target=4/3", "1,4/3"),
    ] {
        let solved = json(&format!("solve jugs {line}"));
        assert_eq!((&solved["answer"], &solved["steps"][5]["state"]), (&json!(6), &json!(last)));
    }
    assert!(
        run("solve jugs 1.5 2.5 target=0.25").stdout.contains("multiple of 0.5, and 0.25 is not")
    );
    assert_eq!(json("solve 2251 4 4.5 5")["answer"], json!(["0.5", 1, 4, "4.5", 5]));
    run("solve jugs -1.5 3 target=1").assert_refused(&["`-1.5`", "negative"]);
    run("solve jugs 1,5 3 target=1").assert_refused(&["`1,5`", "1.5"]);
    run("solve jugs 0.5 18446744073709551615 target=1").assert_refused(&["too large", "0.5"]);
}

/// The puzzle of 3, 5 and 4 takes 19 litres, so this one takes half as many.
#[test]
fn every_command_gives_costs_in_real_litres() {
    assert_eq!(json("solve jugs 3 5 target=4 cost=litres")["answer"], 19);
    let halves = "jugs 1.5 2.5 target=2 cost=litres";
    for (command, field) in
        [("solve", "answer"), ("solve", "cost"), ("hint", "distance"), ("analyze", "shortest")]
    {
        assert_eq!(json(&format!("{command} {halves}"))[field], "9.5", "{command}");
        assert!(run(&format!("{command} {halves}")).stdout.contains("9.5"), "{command}");
    }
    assert_eq!(json(&format!("solve {halves} --all"))["solutions"][0]["steps"][0]["cost"], "2.5");
    assert_eq!(json(&format!("graph {halves}"))["edges"][0]["cost"], "1.5");
    assert_eq!(json(&format!("sweep {halves} --filter cost==9.5"))["rows"][0]["answer"], "9.5");
}

#[test]
fn a_total_is_a_goal() {
    assert_eq!(json("solve jugs 3 5 total=7")["answer"], 5);
    for jugs in ["4 9", "6 10", "5 5"] {
        let [formula, search] = ["auto", "bfs"].map(|method| {
            let rows =
                json(&format!("sweep jugs {jugs} total=0..17 --method {method}"))["rows"].clone();
            rows.as_array().unwrap().iter().map(|row| row["answer"].clone()).collect::<Vec<_>>()
        });
        assert_eq!(formula, search, "{jugs}");
    }
}

#[test]
fn a_file_takes_decimals_anywhere() {
    let halves = format!("{TAP}vessels = {{ a = 2.5, b = 4 }}\ngoal = 'any(vessel == 0.5)'\n");
    let solved = with_file(&halves, "solve --json");
    assert_eq!((&solved.json()["answer"], solved.stderr.as_str()), (&json!(8), ""));
    assert_eq!(with_file(&halves, "solve start=2.25,0.5 --json").json()["answer"], 0);
    assert_eq!(json("solve die-hard small=1.5 large=5/2 wanted=2")["answer"], 6);

    let sips = "goal = 'a == 1'\nvessels = { a = 2 }\n[[rules]]\nwhen = 'a.room >= 0.25'\n\
                set = { a = 'a + 0.25' }\ncost = 'litres + 0.1'";
    assert_eq!(with_file(sips, "solve --json").json()["answer"], "1.4");
    let nearest = format!(
        "{TAP}vessels = {{ a = 1.5, b = 4.5 }}\nquestion = 'nearest'\nvalue = 'b'\ntarget = 1.9"
    );
    assert_eq!(with_file(&nearest, "solve --json").json()["answer"], "1.5");
}
