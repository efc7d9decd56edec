//! Water-sort levels, from arguments and from files.

use crate::support::{Run, finish, json, run, statewalk};

const LEVEL: &str = "water-sort 1321 7654 8A79 947A 4261 5329 3264 968A 1858 3A57 _ _";

fn solve_file(bytes: &[u8], more: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level.txt"), bytes).unwrap();
    finish(
        statewalk(&format!("solve water-sort file=level.txt --json {more}")).current_dir(&folder),
        b"",
    )
}

#[test]
fn the_order_of_a_tube_decides_the_level() {
    assert_eq!(run(&format!("solve {LEVEL}")).code, 1);
    assert_eq!(json(&format!("explore {LEVEL} --symmetry"))["states"], 5458);
    assert_eq!(json(&format!("explore {LEVEL} order=top-first --symmetry"))["states"], 11_754);
    for method in ["auto", "bfs"] {
        assert_eq!(json(&format!("solve {LEVEL} order=top-first --method {method}"))["answer"], 35);
    }
}

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    let clean = solve_file(b"red blue red blue\nblue red blue red\n_\n_\n", "");
    assert_eq!(clean.json()["start"], "red/blue/red/blue | blue/red/blue/red | _ | _");
    for saved in [
        "\u{feff}# Level 1\r\n\r\nRed\tBLUE  red blue # first\r\n  blue red blue red\r\nempty\r\n-",
        "red, blue, red, blue\n\"blue\",red,blue,red,\n,,,\n_,_,_,_\n_\n",
    ] {
        assert_eq!(solve_file(saved.as_bytes(), "").stdout, clean.stdout);
    }
    let worded =
        solve_file(b"light blue, red\nred, Light  Blue\n_\n", "height=2 order=top-first").json();
    assert_eq!(worded["start"], "light blue/red | red/light blue | _");
    let hex = solve_file(b"#f00 #0000FF # two\n#0000ff #f00\n_\n", "height=2").json();
    assert_eq!(hex["start"], "#f00/#0000ff | #0000ff/#f00 | _");
}

#[test]
fn mistakes_are_named() {
    solve_file(b"red blue red blue\nblue rde blue red\n_\n", "")
        .assert_refused(&["`red` has 3", "`rde` has 1"]);
    solve_file(b"\nred red red red red\n", "").assert_refused(&["line 2", "5 units", "height="]);
    solve_file(b"red red red red\n_ _\n", "").assert_refused(&["line 2", "of its own"]);
    run("solve water-sort level.txt").assert_refused(&["file=level.txt"]);
    solve_file(b"", "").assert_refused(&["missing"]);
    run("solve water-sort A_AA A").assert_refused(&["A_AA", "gap"]);
    run("solve water-sort file=absent.txt").assert_refused(&["absent.txt"]);
}

#[test]
fn padding_is_no_colour() {
    assert_eq!(json("solve water-sort AABB BBAA ....")["answer"], 3);
    for text in [
        "r r b b\nb b r r\nempty empty empty empty",
        "r r b b\nb b r r\nNone None None None",
        "r r b b\nb b r r\nair air air air",
        "r,r,b,b\nb,b,r,r\n,,,\n",
        "r\tr\tb\tb\n\t\t\t\nb\tb\tr\tr\n",
        "sep=|\nr|r|b|b\nb|b|r|r\n|||\n",
        r#"[["r","r","b","b"],["b","b","r","r"],[]]"#,
        "[[1, 1, 2, 2], [2, 2, 1, 1], [null, null]]",
        "RRBB\nBBRR\n....\n",
        "RRBB\nBBRR\nempty\n",
        "RRBB BBRR _",
        "👩‍🚀👩‍🚀❤️❤️\n❤️❤️👩‍🚀👩‍🚀\n_",
        "#ff0000ff #ff0000ff #0000ffff #0000ffff\n#0000ffff #0000ffff #ff0000ff #ff0000ff\n_",
    ] {
        let solved = solve_file(text.as_bytes(), "");
        let has_empty_row = text.lines().any(|row| row.chars().all(|c| ",|\t".contains(c)));
        assert_eq!(
            (&solved.json()["answer"], solved.stderr.is_empty()),
            (&3.into(), !has_empty_row),
            "{text}"
        );
    }
    // Between other units, it can only be a colour.
    let elements = solve_file(b"fire air fire air\nair fire air fire\n_", "").json();
    assert_eq!(elements["start"], "fire/air/fire/air | air/fire/air/fire | _");
}

#[test]
fn a_zero_is_a_colour_until_it_is_named_as_the_blank() {
    assert_eq!(json("solve water-sort 1120 2210 1200 _ blank=0")["answer"], 4);
    for (level, code) in [("1120 2210 1200 _", 0), ("AABB BBAA 0000", 1), ("AAB0 BBA0 AB00 00", 2)]
    {
        let solved = run(&format!("solve water-sort {level}"));
        assert!(solved.code == code && solved.stderr.contains("`blank=0`"), "{solved:?}");
    }
    assert_eq!(run("solve water-sort 0101 1010 _").stderr, "");
}

#[test]
fn a_title_is_skipped_with_a_note() {
    for text in [
        "Level 1\n1 1 2 2\n2 2 1 1\n_",
        "My level, hard,,\n,,,\nbottom,second,third,top\nr,r,b,b\nb,b,r,r\n,,,",
    ] {
        let solved = solve_file(text.as_bytes(), "");
        assert!(solved.json()["answer"] == 3 && solved.stderr.contains("line 1"), "{solved:?}");
    }
    // A first tube that lacks a unit is no title.
    solve_file(b"green green green\nr r b b\nb b r r\n_", "").assert_refused(&["`green` has 3"]);
}

#[test]
fn hidden_units_are_refused() {
    run("solve water-sort AB?? BA?? AABB _").assert_refused(&["hidden"]);
    solve_file(b"? ? red red\n? ? red red\n_", "").assert_refused(&["hidden"]);
}

#[test]
fn heights_and_balls_agree_with_plain_search() {
    for (level, moves) in
        [("water-sort ABAB BABA _ _ heights=4,4,2,2", 8), ("ball-sort AABB BBAA _", 6)]
    {
        for method in ["auto", "bfs"] {
            assert_eq!(
                json(&format!("solve {level} --method {method}"))["answer"],
                moves,
                "{level}"
            );
        }
    }
    for level in [
        "ball-sort AB BA AB BA _ height=2",
        "ball-sort ABC CA B _ heights=3,2,2,1",
        "water-sort ABAC CB _ _ heights=4,3,3,1",
    ] {
        let checked = run(&format!("verify {level}"));
        assert!(checked.code == 0 && checked.stdout.contains("heuristic"), "{checked:?}");
    }
    run("solve water-sort AB BA heights=2,2,2").assert_refused(&["2 are needed"]);
}

#[test]
fn json_inside_other_text_is_named_as_such() {
    let fenced = b"```json\n[[1, 2], [2, 1], []]\n```\n";
    solve_file(fenced, "").assert_refused(&["line 2 begins JSON", "whole file"]);
}
