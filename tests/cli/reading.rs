//! What every puzzle takes and prints, and what is said when a command is nearly right.

use unicode_width::UnicodeWidthStr;

use crate::support::{finish, json, run, statewalk};

/// Each puzzle's name with the arguments of its example.
fn examples() -> Vec<String> {
    let puzzles = json("list")["puzzles"].as_array().unwrap().clone();
    let example =
        |name: &str| json(&format!("describe {name}"))["example"].as_str().unwrap().to_owned();
    puzzles
        .iter()
        .map(|it| example(it["name"].as_str().unwrap()).replace("statewalk solve ", ""))
        .collect()
}

#[test]
fn every_printed_state_can_be_pasted_as_the_start() {
    let more = [
        "jugs 1/3 2 target=1",
        "pancake 3 stack=2.5,-1,10",
        "water-sort dark,red,dark red,dark,red _ height=3",
    ];
    for example in examples().into_iter().chain(more.map(String::from)) {
        let graph = json(&format!("graph {example} --max-states 40"));
        let nodes = graph["nodes"].as_array().unwrap();
        for node in [&nodes[nodes.len() / 2], &nodes[nodes.len() - 1]] {
            let mut again = statewalk(&format!("graph {example} --max-states 1 --json"));
            let again =
                finish(again.arg(format!("start={}", node["label"].as_str().unwrap())), b"");
            assert_eq!(again.json()["nodes"][0]["label"], node["label"], "{example}");
        }
    }
    // A puzzle's own way to give its start takes a state too.
    for (line, start) in
        [("squid-game 2,3,6", "2,3,6"), ("water-sort a/bb | bb/a | _ height=2", "a/bb | bb/a | _")]
    {
        assert_eq!(json(&format!("solve {line}"))["start"], start);
    }
}

#[test]
fn a_default_solve_is_in_plain_words_and_fits_a_terminal() {
    let wide = [
        "water-sort turquoise,vermilion,turquoise,vermilion vermilion,turquoise,vermilion,turquoise _",
        "sliding 6 6 goal=blank-last",
        "jugs 1 1000000000000000000 target=500000000000000000",
        "12886 1000000000000000001 3000000000000000003 5000000000000000005",
    ];
    let lines =
        examples().into_iter().chain(wide.map(String::from)).map(|it| format!("solve {it}"));
    for line in lines {
        let text = run(&line).stdout;
        assert!(text.lines().all(|line| line.width() <= 80), "{text}");
        assert!(!text.is_empty() && !text.contains("store") && !text.contains("codec"), "{text}");
    }
}

#[test]
fn hanoi_and_pancake_take_any_position() {
    assert_eq!(json("solve hanoi 3 5 start=AAABB goal=CABBB")["answer"], 7);
    assert_eq!(json("solve hanoi 3 32")["answer"], u32::MAX);
    // `verify` holds the formula to a search, from each of the 81 positions.
    for goal in ["AAAA", "BCAB", "CABC", "ABBA"] {
        let checked = run(&format!("verify hanoi 3 4 goal={goal}"));
        assert!(checked.code == 0 && checked.stdout.contains("closed form"), "{checked:?}");
    }
    let sorted = json("solve pancake 4 stack=10,30,20,40");
    assert_eq!(
        (&sorted["answer"], &sorted["steps"][2]["state"]),
        (&3.into(), &"10,20,30,40".into())
    );
    run("solve pancake stack=1.5,3/2").assert_refused(&["twice"]);
}

#[test]
fn a_near_miss_gets_what_was_probably_meant() {
    run("jugs 3 5 target=4").assert_refused(&["`statewalk solve jugs 3 5 target=4`"]);
    run("14867").assert_refused(&["`statewalk judge solve 14867`"]);
    run("solve jugs 3 5 4").assert_refused(&["`jugs 3 5 target=4`"]);
    for (list, meant) in [
        ("[3, 5]", "a == 3 and b == 5"),
        ("[[3, '_'], [0, 2]]", "a == 3 or a == 0 and b == 2"),
        ("['a == 3', 'b == 2']", "a == 3 or b == 2"),
    ] {
        let file = format!("moves = 'fill'\nvessels = {{ a = 3, b = 5 }}\nforbid = {list}");
        finish(&mut statewalk("solve -"), file.as_bytes())
            .assert_refused(&[&format!("forbid = \"{meant}\"")]);
    }
    for command in ["hint", "hardest"] {
        run(&format!("{command} 2251 8 9 10")).assert_refused(&["no distances"]);
    }
}

#[test]
fn every_problem_is_described_and_every_puzzle_has_a_kind() {
    let list = json("list");
    for problem in list["problems"].as_array().unwrap() {
        let described = json(&format!("describe {}", problem["name"].as_str().unwrap()));
        assert!(described["rules"].as_str().unwrap().len() > 100, "{described}");
    }
    assert!(list["puzzles"].as_array().unwrap().iter().all(|it| it["kind"] != "Other puzzles"));
    assert!(run("list").stdout.contains("\nRiver crossings:\n  missionaries"));
}

#[test]
fn a_puzzle_that_is_a_contest_problem_is_described_as_both() {
    let text = run("describe 12886").stdout;
    assert!(text.contains("Offers") && text.contains("1 to 500"), "{text}");
    run("judge solve 3414").assert_refused(&["did you mean `poj-3414`"]);
}

#[test]
fn a_formula_that_takes_a_shortcut_is_explained() {
    for command in ["graph", "solve --all", "hint"] {
        assert!(run(&format!("{command} 1052 13 2")).stderr.contains("`buy 3`"), "{command}");
        assert_eq!(run(&format!("{command} jugs 3 5 target=4")).stderr, "");
    }
}

#[test]
fn a_sweep_reads_standard_input_once() {
    let file = "moves = 'fill'\ngoal = 'a == 2'\nparameters = { n = 1 }\nvessels = { a = 'n' }";
    let swept = finish(&mut statewalk("sweep - n=1..3 --json"), file.as_bytes()).json();
    assert_eq!(
        (&swept["counts"]["solved"], &swept["counts"]["unsolvable"]),
        (&1.into(), &2.into())
    );
}
