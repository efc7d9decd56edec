//! Boards drawn as rows of text, and the spaces in them.

use super::with_file;
use crate::support::{finish, statewalk};

/// A walker `@` must reach `.`. `floor` is that value's symbol, and `start` is in TOML.
fn maze(floor: &str, start: &str) -> String {
    format!(
        "format = 2\ngoal = 'count(g == exit) == 0'\n\
         [variables.g]\nvalues = {{ floor = '{floor}', wall = '#', me = '@', exit = '.' }}\nstart = {start}\n\
         [[rules]]\nfor = 'a in g, b in neighbours(a)'\nwhen = 'a == me and b != wall'\n\
         set = {{ a = 'floor', b = 'me' }}\n"
    )
}

const WINDING: &str = "'''\n#####\n#@#.#\n#   #\n#####\n'''";

#[test]
fn a_space_is_a_cell_where_it_is_a_symbol() {
    for (start, moves) in [
        ("'#@ .#'", 2),
        (WINDING, 4),
        ("['@#.', '   ']", 4),
        ("[' @', ' #', ' .']", 4),
        ("'''\n  ###\n###.#\n#@  #\n#####'''", 3),
        ("'''\n@#\n  \n#.'''", 3),
        ("['@', ' ', '.']", 2),
    ] {
        for text in [maze(" ", start), maze(" ", start).replace('\n', "\r\n")] {
            assert_eq!(with_file(text, "solve my.toml --json").json()["answer"], moves, "{start}");
        }
    }
}

#[test]
fn a_label_with_spaces_can_be_typed_back() {
    let text = maze(" ", WINDING);
    let solved = with_file(&text, "solve my.toml --json").json();
    let label = solved["steps"][0]["state"].as_str().unwrap();
    assert_eq!(label, "g=#####/#␣#.#/#@␣␣#/#####");
    for start in [label.to_owned(), label.replace('␣', " ")] {
        let rest =
            finish(statewalk("solve - --json").arg(format!("start={start}")), text.as_bytes());
        assert_eq!(rest.json()["answer"], 3, "{start}");
    }
    let described = with_file(&text, "describe my.toml").stdout;
    assert!(described.contains("#   #") && described.contains(r#"floor = " ""#), "{described}");
}

#[test]
fn a_space_that_is_no_symbol_is_ambiguous() {
    for start in [
        "'#@ .#'",
        "' @-.'",
        WINDING,
        "['@-', ' .', '--']",
        "['@#.', '   ']",
        "'''\n@#.\n   \n---\n'''",
        "'''\n @-\n.- '''",
        "'''\n@-- \n---.'''",
        "'''\n# # # # #\n# @   . #\n# # # # #'''",
    ] {
        with_file(maze("-", start), "solve my.toml")
            .assert_refused(&["ambiguous", r#"floor = " ""#]);
    }
    for start in ["'# @ - . #'", "'''\n    @-.  \n    ###\n    '''", "'''@-.\n       ###'''"] {
        assert_eq!(
            with_file(maze("-", start), "solve my.toml --json").json()["answer"],
            2,
            "{start}"
        );
    }
}

#[test]
fn rows_that_an_editor_may_have_changed_are_refused() {
    with_file(maze(" ", "'''\n@#.\n\n###'''"), "solve my.toml").assert_refused(&["0 cells"]);
    with_file(maze(" ", "'''\n@\n  .'''"), "solve my.toml").assert_refused(&["equally long"]);
    with_file(maze(" ", "'''\n  @#\n   .'''"), "solve my.toml").assert_refused(&["indentation"]);
}

#[test]
fn numbers_with_signs_are_a_list() {
    let start = |fields: &str| {
        let text = format!(
            "variables.x = {{ min = -5, {fields} }}\ngoal = 'true'\nrules = [{{ set.x = 'x' }}]"
        );
        with_file(text, "solve my.toml --json")
    };
    for (fields, label) in [
        ("max = 5, for = 'i in 1..2', start = '3 -2'", "x=3,-2"),
        ("max = [5, 5], start = '3 -2'", "x=3,-2"),
        ("max = 5, for = 'i in 1..2', start = '3 - 2'", "x=1,1"),
        ("max = 5, start = '''\n1 -2\n-3 -4'''", "x=1,-2/-3,-4"),
    ] {
        assert_eq!(start(fields).json()["start"], label, "{fields}");
    }
    start("max = 5, start = '3 -2'").assert_refused(&["one number or a list"]);
    start("max = 5, for = 'i in 1..3', start = '3 -2'").assert_refused(&["2 values", "has 3"]);
}

#[test]
fn a_symbol_in_the_wrong_case_is_named() {
    let file = |start: &str, goal: &str| {
        format!(
            "goal = '{goal}'\nrules = [{{ set.g = 'g' }}]\n\
             variables.g = {{ values = {{ empty = '.', white = 'w' }}, start = '{start}' }}"
        )
    };
    for (start, goal) in [("wW.", "true"), ("wW", "true"), ("ww.", ".Ww"), ("ww.", "WW.")] {
        with_file(file(start, goal), "solve my.toml").assert_refused(&["symbol `W`", "mean `w`"]);
    }
}
