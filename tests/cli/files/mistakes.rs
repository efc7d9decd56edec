use super::{jugs, with_file};

#[track_caller]
fn refused(text: impl AsRef<[u8]>, words: &[&str]) {
    with_file(text, "solve my.toml").assert_refused(words);
}

fn with_rule(lines: &str) -> String {
    format!("{}[[rules]]\nname = 'spill'\n{lines}", jugs("goal = 'b == 9'"))
}

#[test]
fn a_mistake_has_its_place_a_caret_and_a_suggestion() {
    let text = jugs("goal = 'a == 1 and totl == 4'");
    let expected = "error: unknown name `totl`; did you mean `total`? (allowed: a, b, total)
 --> my.toml:1:20
  |
1 | goal = 'a == 1 and totl == 4'
  |                    ^^^^
";
    assert_eq!(with_file(text, "solve my.toml").stderr, expected);
}

#[test]
fn mistakes_at_the_top_are_named() {
    for (lines, words) in [
        ("gaol = 'a == 1'", &["unknown key `gaol`", "did you mean `goal`", "my.toml:1:1"][..]),
        ("goal = 'a + b'", &["`goal` must be a condition"]),
        ("goal = 4", &["must be a condition", "any(vessel == 4)"]),
        ("goal = 'vessel == 4'", &["any(vessel == 4)"]),
        ("goal = [1]", &["1 amounts for 2 vessels"]),
        ("goal = 'a = 1'", &["`==`", "my.toml:1:11"]),
        ("goal = 'a.rom == 1'", &["did you mean `room`"]),
        ("goal = 'cuont(vessel > 1) == 1'", &["did you mean `count`"]),
        ("goal = 'a == 1", &["not valid TOML", "my.toml:1:"]),
        ("```toml", &["Markdown fence"]),
        ("goal = “a == 1”", &["straight quotes"]),
        ("goal\u{a0}= 'a == 1'", &["no-break"]),
        ("goal = 'true'\nGoal = 'true'", &["`goal` is given twice"]),
        ("format = 3\nnovelty = 1", &["unknown format `3`", "format 2"]),
        ("pipes = ['a -> z']", &["unknown vessel `z`", "my.toml:1:16"]),
        ("pipes = ['a b']", &["a -> b"]),
        ("first_move = 'fil a'", &["did you mean `fill a`"]),
        ("move_limit = -1", &["negative"]),
        ("move_limit = 'a'", &["can't depend on the state"]),
        ("move_limit = 1.5", &["whole numbers"]),
        ("cost = { fil = 2 }", &["did you mean `fill`"]),
        ("question = 'nearest'", &["target = "]),
        ("question = 'values'", &["value = "]),
        ("target = 4", &["only for the questions"]),
        ("parameters.a = 1", &["`a` is already a name"]),
        ("parameters.start = 1", &["meaning of its own"]),
        ("variables.x = { start = 1 }", &["missing key `max`"]),
    ] {
        refused(jugs(lines), words);
    }
}

#[test]
fn mistakes_in_vessels_moves_and_rules_are_named() {
    refused("", &["no vessels"]);
    refused("moves = ['pour']\n[vessels]", &["no vessels", "my.toml:2:"]);
    refused("[vessels]\na = 1", &["missing key `moves`"]);
    refused(
        jugs("") + "c = { capacity = 2, start = 3 }",
        &["start of `c`", "above its capacity of 2"],
    );
    refused(jugs("") + "c = { capcity = 2 }", &["did you mean `capacity`"]);
    refused(jugs("") + "big-jug = 2", &["can't be a name"]);
    refused(jugs("") + "goal = 'a == 1'", &["`goal` belongs at the top"]);
    refused(jugs("") + "[parameters]\nmove_limit = 3", &["`move_limit` belongs at the top"]);
    refused(jugs("").replace("'pour'", "'poor'"), &["did you mean `pour`"]);
    refused(jugs("").replace("'pour'", "'pour-to-mark'"), &["no vessel has marks"]);
    refused(jugs("").replace("'fill'", "{ kind = 'fill', from = 'a' }"), &["takes `to`"]);
    refused(with_rule(""), &["missing key `set`"]);
    refused(with_rule("set.total = 1"), &["can't be set"]);
    refused(with_rule("for = 'x'\nset = { x = 1, a = 2 }"), &["set twice"]);
    refused(with_rule("when = 'a'\nset.a = 1"), &["`when` must be a condition"]);
}

#[test]
fn a_fault_during_the_search_names_the_rule_and_the_state() {
    refused(with_rule("set.a = '3 / b'"), &["`spill`", "divides by zero", "state 0,0"]);
    refused(with_rule("set.a = 'b'"), &["`spill`", "sets `a` to 5", "0 to 3", "state 0,5"]);
    let huge = i128::MAX;
    refused(jugs(&format!("goal = 'a * {huge} < 0'")), &["`goal` overflows in state 3,0"]);
    refused(jugs("goal = 'b == 4'\ncost = 'litres - 4'"), &["cost of `fill a` is negative", "0,0"]);
    let brim = format!(
        "moves = 'pour'\ngoal = 'false'\nvessels.a.start = {}\nvessels.b.start = 1",
        u64::MAX
    );
    refused(brim, &["`a→b` overflows"]);
}

#[test]
fn input_past_a_limit_is_refused() {
    let many = |unit: &str, times| unit.repeat(times);
    refused(many("# padding\n", 30_000), &["larger than the limit"]);
    refused(jugs(&format!("goal = '{}'", many("(", 100_000))), &["limit of 32 levels"]);
    refused(jugs(&format!("goal = {}{}", many("[", 20), many("]", 20))), &["limit of 8 levels"]);
    refused(jugs(&format!("goal = {}", many("[", 100_000))), &["not valid TOML"]);
    refused(
        jugs(&format!("goal = '{}a{} > 0'", many("sum(", 30), many(")", 30))),
        &["limit of 10000"],
    );
    refused(with_rule("for = 'n in 0..999999999999'\nset.a = 0"), &["limit of 100000 moves"]);
    let doubling: String = (1..100).map(|i| format!("let.n{i} = 'n{0} * n{0}'\n", i - 1)).collect();
    refused(with_rule(&format!("let.n0 = 'a'\n{doubling}set.a = 0")), &["limit"]);
    let vessels: String = (0..300).map(|i| format!("v{i} = 1\n")).collect();
    refused(jugs("") + &vessels, &["limit of 250 keys"]);
    let lake = "moves = 'pour-any'\ngoal = 'b == 7'\nvessels = { a.start = 1000000000000, b = {} }";
    refused(lake, &["limit of 100000 moves", "state 1000000000000,0"]);
}

#[test]
fn a_files_text_cannot_drive_the_terminal() {
    for text in [jugs("\"\\u001b[2J\" = 1"), jugs("goal = '\u{9b}2J \u{1b}[2J'")] {
        let run = with_file(text, "solve my.toml");
        assert_eq!(run.code, 2);
        assert!(!run.stderr.contains(['\u{1b}', '\u{9b}']), "{run:?}");
    }
}
