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
fn a_given_board_needs_its_goal_wherever_that_matters() {
    for board in ["tiles=1,2,3,4,0,5", "start=123/405"] {
        for command in
            ["solve", "hint", "analyze", "graph", "hardest", "sweep", "generate --moves 3"]
        {
            run(&format!("{command} sliding 2 3 {board}")).assert_refused(&["goal=blank-last"]);
        }
        let explored = run(&format!("explore sliding 2 3 {board}"));
        assert!(explored.stdout.starts_with("Sliding tiles 2×3\n"), "{explored:?}");
        assert!(explored.stdout.contains("360 states") && explored.stderr.is_empty());
    }
    assert_eq!(finish(&mut statewalk("explore sliding file=-"), b"1 2\n3 0").code, 0);
}

#[test]
fn the_snail_winds_inward() {
    for (shape, goal) in [
        ("3 3", "1,2,3 / 8,0,4 / 7,6,5"),
        ("4 4", "1,2,3,4 / 12,13,14,5 / 11,0,15,6 / 10,9,8,7"),
        ("2 3", "1,2,3 / 0,5,4"),
        ("3 1", "1 / 2 / 0"),
    ] {
        assert_eq!(json(&format!("solve sliding {shape} goal=snail"))["start"], goal);
    }
    // Nilsson's example.
    assert_eq!(json("solve sliding tiles=283164705 goal=snail")["answer"], 5);
}

#[test]
fn a_generated_row_names_its_goal() {
    for goal in ["", "goal=snail"] {
        let row = &json(&format!("generate sliding 2 3 {goal} --moves 9"))["rows"][0];
        assert_eq!(
            json(&format!("solve sliding {}", row["arguments"].as_str().unwrap()))["answer"],
            9
        );
    }
}

#[test]
fn level_chooses_one_of_several_boards() {
    for text in [
        "1 2 3 4 5 6 7 0 8\n0 1 3 4 2 5 7 8 6\n1 2 3 4 5 6 7 8 0\n",
        "# easy\n3\n123456708\n013425786 # four\n\n123456780",
        "8 1 2 3 4 5 6 7 0 8\n9 0 1 3 4 2 5 7 8 6\n10 1 2 3 4 5 6 7 8 0\n",
        "1: 123/456/708\n2: 013/425/786\n3: 123/456/780",
        "1 2 3\n4 5 6\n7 0 8\n\n0 1 3\n4 2 5\n7 8 6\n\n1 2 3\n4 5 6\n7 8 0",
        "Board 1\n123\n456\n708\nBoard 2\n013\n425\n786\nBoard 3\n123\n456\n780",
        "[\n[1,2,3,4,5,6,7,0,8],\n[0,1,3,4,2,5,7,8,6],\n[1,2,3,4,5,6,7,8,0]\n]",
    ] {
        for (level, moves) in [(1, 1), (2, 4), (3, 0)] {
            let solved = solve_file(text, &format!("goal=blank-last level={level}"));
            assert_eq!(solved.json()["answer"], moves, "{text}");
        }
        solve_file(text, "goal=blank-last").assert_refused(&["3 levels", "`level=1`"]);
        solve_file(text, "goal=blank-last level=4").assert_refused(&["from 1 to 3"]);
    }
    let titled = "My boards\n1230\n1203\n0213";
    solve_file(titled, "goal=blank-last level=2").assert_refused(&["line 1", "`#`"]);
}

#[test]
fn burnt_pancakes_are_not_taken_for_small_ones() {
    run("solve pancake stack=2,-1,3").assert_refused(&["burnt"]);
    assert_eq!(json("solve pancake stack=5,-7,9")["answer"], 1);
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
        "0.0,1.0,3.0\n4.0,2.0,5.0\n7.000000e+00,8.000000e+00,6.000000e+00\n",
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

#[test]
fn an_empty_cell_is_the_blank_in_an_argument_too() {
    assert_eq!(json("solve sliding tiles=1,2,3,4,5,6,7,,8 goal=blank-last")["answer"], 1);
}

#[test]
fn a_row_of_tiles_that_is_no_square_asks_for_its_shape() {
    solve_file("1 2 3 4 0 5", "goal=blank-last").assert_refused(&["6 tiles", "`sliding 2 3"]);
    assert_eq!(solve_file("1 2 3 4 0 5", "2 3 goal=blank-last").json()["answer"], 1);
}

#[test]
fn dividers_and_comments_part_the_boards_of_a_pack() {
    for text in ["1 2\n3 0\n---\n1 2\n0 3", "# a\n1 2\n3 0\n# b\n1 2\n0 3"] {
        assert_eq!(solve_file(text, "goal=blank-last level=2").json()["answer"], 1, "{text}");
    }
}
