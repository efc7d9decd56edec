//! Sliding tiles: goals, and boards as people write them.

use crate::support::{Run, finish, json, run, statewalk};

fn solve_file(text: &str, more: &str) -> Run {
    finish(&mut statewalk(&format!("solve sliding file=- --json {more}")), text.as_bytes())
}

#[test]
fn the_goal_can_be_chosen() {
    for (line, moves) in [
        ("2 3 tiles=1,2,3,4,0,5 goal=blank-last", 1),
        ("2 3 tiles=1,2,3,4,0,5 goal=blank-first", 14),
        ("4 4 tiles=1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15 goal=blank-last", 1),
        ("4 4 tiles=123456789abcde_f goal=blank-last", 1),
        ("3 3 tiles=283164705 goal=123804765", 5),
        ("tiles=283/164/7x5 goal=1,2,3,8,_,4,7,6,5", 5),
        // One of the eight puzzle's two hardest positions.
        ("tiles=867254301 goal=blank-last", 31),
    ] {
        let solved = run(&format!("solve sliding {line} --json"));
        assert_eq!(
            (&solved.json()["answer"], solved.stderr.as_str()),
            (&moves.into(), ""),
            "{line}"
        );
    }
}

#[test]
fn an_assumed_goal_is_shown_and_noted() {
    let solved = run("solve sliding 2 3 tiles=1,2,3,4,0,5");
    assert!(solved.stdout.starts_with("Sliding tiles 2×3: reach 0,1,2 / 3,4,5\n"), "{solved:?}");
    assert!(solved.stdout.contains("Answer: 14") && solved.stderr.contains("goal=blank-last"));
}

#[test]
fn the_heuristic_and_the_parity_hold_for_any_goal() {
    for goal in ["blank-last", "412053", "530214"] {
        // The second start has the other parity.
        for tiles in ["123450", "213450"] {
            let line = format!("sliding 2 3 tiles={tiles} goal={goal}");
            assert_eq!(run(&format!("verify {line}")).code, 0, "{line}");
            let [informed, plain] =
                ["auto", "bfs"].map(|it| json(&format!("solve {line} --method {it}")));
            assert_eq!(informed["answer"], plain["answer"], "{line}");
        }
    }
}

#[test]
fn a_board_reads_the_same_however_it_is_written() {
    for text in [
        "3\n 0  1  3\n 4  2  5\n 7  8  6\n",
        "\u{feff}3 3\r\n_ 1 3\r\n4 2 5\r\n\r\n7 8 6\r\n\r\n",
        "# easy\n3x3\nx\t1\t3\n4\t2\t5\n7\t8\t6",
        "sep=;\n;1;3\n4;2;5\n7;8;6\n;;\n",
        "[[0, 1, 3], [4, 2, 5], [7, 8, 6]]",
        "[\n  [\n    0,\n    1,\n    3\n  ],\n  [\n    4,\n    2,\n    5\n  ],\n  [7,\n8,\n6]\n]",
        "013\n425\n786\n",
        "3\n0 1 3 4 2 5 7 8 6",
    ] {
        let solved = solve_file(text, "goal=blank-last").json();
        assert_eq!(
            (&solved["answer"], &solved["start"]),
            (&4.into(), &"0,1,3 / 4,2,5 / 7,8,6".into()),
            "{text}"
        );
    }
    // A first row of two is only the size if the tiles would otherwise repeat.
    let start = |text| solve_file(text, "goal=blank-last").json()["start"].clone();
    assert_eq!(start("1 2\n3 4\n0 5\n"), "1,2 / 3,4 / 0,5");
    assert_eq!(start("3 2\n1 2\n3 4\n0 5\n"), "1,2 / 3,4 / 0,5");
    assert_eq!(start("2 3\n1 2 3 4 0 5\n"), "1,2,3 / 4,0,5");
}

#[test]
fn mistakes_in_a_board_are_named() {
    solve_file("1 2\n3 0\n", "").assert_refused(&["goal=blank-last"]);
    solve_file("1 2\n3 0\n", "3 3 goal=blank-last").assert_refused(&["2 by 2", "3 rows"]);
    for (text, words) in [
        ("Puzzle one\n1 2\n3 0\n", &["line 1", "`Puzzle`"][..]),
        ("1 2 3\n4 5\n6 7 0\n", &["line 2", "2 tiles"]),
        ("1 2 3\n4 5 6\n7 8 9\n", &["`9`", "the blank"]),
        ("4\n1 2 3\n4 5 6\n7 8 0\n", &["4 by 4", "3 row"]),
        ("", &["cells"]),
    ] {
        solve_file(text, "goal=blank-last").assert_refused(words);
    }
    run("solve sliding 3 3 goal=last").assert_refused(&["blank-last"]);
}
