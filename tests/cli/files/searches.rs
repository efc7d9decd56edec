//! Rules that make a search go wrong: faults, and moves that cost nothing.

use super::with_file;

#[test]
fn a_fault_names_the_same_state_on_any_number_of_threads() {
    let text = "moves = ['fill', 'empty', 'pour']\nvessels = { a = 23, b = 29, c = 31, d = 37 }\n\
                forbid = '1000 / (a + b + c + d - 50 + 100 * abs(a + b - 20)) > 5000'\n";
    for store in ["dense", "packed", "states"] {
        let explore = |threads| format!("explore my.toml --store {store} --threads {threads}");
        let alone = with_file(text, &explore(1));
        alone.assert_refused(&["divides by zero in state"]);
        assert_eq!(with_file(text, &explore(4)).stderr, alone.stderr);
    }
}

#[test]
fn all_solutions_are_found_among_free_moves() {
    let text = "moves = ['fill', 'empty', 'pour']\ngoal = [2, 5, 7, 0]\n\
                cost = { fill = 'litres', empty = 0, pour = 0 }\n\
                vessels = { a = 7, b = 8, c = 10, d = 13 }\n";
    let all = with_file(text, "solve my.toml --all --max-solutions 3 --json").json();
    let solutions = all["solutions"].as_array().unwrap();
    assert_eq!((solutions.len(), &all["cost"]), (3, &14.into()));
    for steps in solutions.iter().map(|solution| solution["steps"].as_array().unwrap()) {
        assert_eq!(steps.iter().map(|step| step["cost"].as_u64().unwrap()).sum::<u64>(), 14);
        assert_eq!(steps.last().unwrap()["state"], "2,5,7,0");
    }
}

#[test]
fn a_solution_ends_at_its_goal_though_the_next_move_is_a_fault() {
    let text =
        "goal = 'a == 3'\nvessels = { a = 3 }\n[[rules]]\nname = 'add'\nset = { a = 'a + 1' }\n";
    let run = with_file(text, "solve my.toml --all --json");
    assert_eq!((run.code, run.json()["solutions"].as_array().unwrap().len()), (0, 1));
    with_file(text, "explore my.toml").assert_refused(&["the rule `add`"]);
}

#[test]
fn a_name_cannot_turn_a_line_round() {
    let text = "title = \"t\\u202e\"\ngoal = 'a == 1'\nvessels = { a = 1 }\n\
                [[rules]]\nname = \"add\\u202e\\u001b\"\nset = { a = 1 }\n";
    for line in ["solve", "solve --all", "hint", "hint --csv", "describe"] {
        let run = with_file(text, &format!("{line} my.toml"));
        assert!(run.code == 0 && !run.stdout.contains(['\u{202e}', '\u{1b}']), "{line}: {run:?}");
    }
}
