//! Random grids, with rules in every form of index and list, against the same rules as loops.

use std::collections::{HashMap, VecDeque};

use fastrand::Rng;
use statewalk::{Method, Plugin, Search, Store};

/// The cells row by row, then the row and the column of a cursor, from 0.
type State = Vec<usize>;

#[derive(Clone, Copy)]
struct Grid {
    rows: usize,
    columns: usize,
    values: usize,
}

/// Adds what a rule makes of a state, for one cell.
type Effect = fn(Grid, &State, usize) -> Option<State>;

const EACH_CELL: &str = "for = 'r in 1..rows, c in 1..columns'";

const RULES: [(&str, Effect); 8] = [
    (
        "let.near = 'join(g[r, c], neighbours(g[r, c]))'\nset.near = '(near + 1) % k'",
        |grid, state, cell| {
            let near = (0..grid.cells()).filter(|&other| grid.apart(cell, other) <= 1);
            Some(changed(state, near.map(|other| (other, (state[other] + 1) % grid.values))))
        },
    ),
    (
        "when = 'exists(g[r, c + 1]) and g[r, c] > g[r][c + 1]'\n\
         set = { 'g[r, c]' = 'g[r, c + 1]', 'g[r, c + 1]' = 'g[r, c]' }",
        |grid, state, cell| {
            let is_legal = (cell + 1) % grid.columns > 0 && state[cell] > state[cell + 1];
            is_legal.then(|| changed(state, [(cell, state[cell + 1]), (cell + 1, state[cell])]))
        },
    ),
    ("set = { 'g[r, 1..c]' = '[g[r, c + 1 - i] for i in 1..c]' }", |grid, state, cell| {
        let first = cell - cell % grid.columns;
        Some(changed(state, (first..=cell).map(|at| (at, state[first + cell - at]))))
    }),
    (
        "when = 'abs(y - r) + abs(x - c) == 1'\n\
         set = { y = 'r', x = 'c', 'g[y, x]' = 'g[r, c]', 'g[r, c]' = 'g[y, x]' }",
        |grid, state, cell| {
            let (cursor, end) = (grid.cursor(state), grid.cells());
            let moved = [(end, cell / grid.columns), (end + 1, cell % grid.columns)];
            let swapped = [(cursor, state[cell]), (cell, state[cursor])];
            (grid.apart(cursor, cell) == 1).then(|| changed(state, [moved, swapped].concat()))
        },
    ),
    (
        "when = 'exists(g[y + 1, x]) and g[y + 1, x] == g[r, c]'\nset.y = 'y + 1'",
        |grid, state, cell| {
            let (below, end) = (grid.cursor(state) + grid.columns, grid.cells());
            (below < end && state[below] == state[cell])
                .then(|| changed(state, [(end, state[end] + 1)]))
        },
    ),
    (
        "when = 'sum(g[y]) <= count(g[1..rows, c] == 0)'\nset = { 'g[r, c]' = 'top - g[r, c]' }",
        |grid, state, cell| {
            let row: usize =
                state[state[grid.cells()] * grid.columns..][..grid.columns].iter().sum();
            let column = (0..grid.rows).map(|row| state[row * grid.columns + cell % grid.columns]);
            (row <= column.filter(|&value| value == 0).count())
                .then(|| changed(state, [(cell, grid.values - 1 - state[cell])]))
        },
    ),
    (
        "when = 'any(n > 0 for n in g if n.row > r and n < g[r, c] + 1)'\nset = { 'g[r, c]' = 0 }",
        |grid, state, cell| {
            let mut lower = (cell / grid.columns + 1) * grid.columns..grid.cells();
            lower
                .any(|at| (1..=state[cell]).contains(&state[at]))
                .then(|| changed(state, [(cell, 0)]))
        },
    ),
    ("when = 'g[r, c] < top'\nset = { 'g[r, c]' = 'g[r, c] + 1' }", |grid, state, cell| {
        (state[cell] + 1 < grid.values).then(|| changed(state, [(cell, state[cell] + 1)]))
    }),
];

fn changed(state: &State, changes: impl IntoIterator<Item = (usize, usize)>) -> State {
    let mut next = state.clone();
    changes.into_iter().for_each(|(slot, value)| next[slot] = value);
    next
}

impl Grid {
    fn cells(self) -> usize {
        self.rows * self.columns
    }

    fn cursor(self, state: &State) -> usize {
        state[self.cells()] * self.columns + state[self.cells() + 1]
    }

    fn apart(self, a: usize, b: usize) -> usize {
        (a / self.columns).abs_diff(b / self.columns)
            + (a % self.columns).abs_diff(b % self.columns)
    }

    fn states(self) -> Vec<State> {
        let sizes = std::iter::repeat_n(self.values, self.cells()).chain([self.rows, self.columns]);
        sizes.fold(vec![Vec::new()], |states, size| {
            let longer = |state: State| (0..size).map(move |last| [&state[..], &[last]].concat());
            states.into_iter().flat_map(longer).collect()
        })
    }

    fn drawn(self, state: &State) -> String {
        let row = |row: &[usize]| row.iter().map(|value| format!("{value} ")).collect::<String>();
        let rows: Vec<String> = state[..self.cells()].chunks(self.columns).map(row).collect();
        format!("'''\n{}'''", rows.join("\n"))
    }
}

/// The fewest moves from any of `sources` to each state that they lead to.
fn distances(sources: Vec<State>, moves: &HashMap<State, Vec<State>>) -> HashMap<State, u64> {
    let mut found: HashMap<State, u64> = sources.iter().map(|state| (state.clone(), 0)).collect();
    let mut queue = VecDeque::from(sources);
    while let Some(state) = queue.pop_front() {
        for next in moves.get(&state).into_iter().flatten() {
            if !found.contains_key(next) {
                found.insert(next.clone(), found[&state] + 1);
                queue.push_back(next.clone());
            }
        }
    }
    found
}

/// False if the puzzle has no solution.
fn check(rng: &mut Rng) -> bool {
    let (rows, columns, values) = [(2, 2, 3), (2, 3, 2), (3, 2, 2), (2, 2, 2)][rng.usize(..4)];
    let grid = Grid { rows, columns, values };
    let rules = [(); 2].map(|()| RULES[rng.usize(..RULES.len())]);
    let (states, cells) = (grid.states(), grid.cells());
    let [start, end] = [(); 2].map(|()| states[rng.usize(..states.len())].clone());
    let (pins_cursor, has_costs, has_heuristic) = (rng.bool(), rng.u8(..4) == 0, rng.bool());
    let is_goal =
        |state: &State| if pins_cursor { *state == end } else { state[..cells] == end[..cells] };
    let least = rng.usize(..3);
    let is_start = |state: &State| state[..cells].iter().sum::<usize>() >= least;

    let mut text = format!(
        "starts = 'sum(g) >= {least}'\ncost = {}\ngoal.g = {}\n",
        1 + u64::from(has_costs),
        grid.drawn(&end)
    );
    if pins_cursor {
        text += &format!("goal.y = {}\ngoal.x = {}\n", end[cells] + 1, end[cells + 1] + 1);
    }
    if has_heuristic {
        text += &format!("heuristic = 'if g[1, 1] == {} then 0 else 1'\n", end[0]);
    }
    text += &format!(
        "[parameters]\nrows = {rows}\ncolumns = {columns}\nk = {values}\n[let]\ntop = 'k - 1'\n\
         [variables]\ng = {{ max = 'top', start = {} }}\n\
         y = {{ min = 1, max = 'rows', start = {} }}\nx = {{ min = 1, max = 'columns', start = {} }}\n",
        grid.drawn(&start),
        start[cells] + 1,
        start[cells + 1] + 1
    );
    text.extend(rules.map(|(rule, _)| format!("[[rules]]\n{EACH_CELL}\n{rule}\n")));

    let (mut forward, mut backward) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
    for state in &states {
        let each =
            |(_, effect): (_, Effect)| (0..cells).filter_map(move |at| effect(grid, state, at));
        let successors: Vec<State> = rules.into_iter().flat_map(each).collect();
        successors
            .iter()
            .for_each(|next| backward.entry(next.clone()).or_default().push(state.clone()));
        forward.insert(state.clone(), successors);
    }
    let reached = distances(vec![start.clone()], &forward);
    let to_goal =
        distances(states.iter().filter(|state| is_goal(state)).cloned().collect(), &backward);
    let price = |moves: &u64| u128::from(*moves) << u8::from(has_costs);

    let puzzle = Plugin::from_toml("grid", &text).and_then(|plugin| plugin.build([""; 0]));
    let puzzle = puzzle.unwrap_or_else(|error| panic!("{error}\n{text}"));
    for store in [Store::Dense, Store::Packed, Store::States] {
        let found = puzzle.explore(&Search::new().store(store)).unwrap();
        assert_eq!(found.layers().states(), reached.len() as u64, "{text}");
        assert_eq!(Some(&found.layers().depth()), reached.values().max(), "{text}");
    }
    for method in [Method::Auto, Method::Dijkstra, Method::AStar] {
        let outcome = puzzle.solve(&Search::new().method(method)).unwrap();
        assert_eq!(outcome.path().map(|it| it.cost()), to_goal.get(&start).map(price), "{text}");
    }
    let farthest =
        to_goal.iter().filter(|(state, _)| is_start(state)).map(|(_, moves)| moves).max();
    let hardest = puzzle.hardest(&Search::new()).unwrap();
    assert_eq!(hardest.distance(), farthest.map(price), "{text}");
    for label in hardest.starts() {
        let from_there =
            Plugin::from_toml("grid", &text).unwrap().build([format!("start={label}")]);
        let outcome = from_there.unwrap().solve(&Search::new()).unwrap();
        assert_eq!(outcome.path().map(|it| it.cost()), hardest.distance(), "{label}\n{text}");
    }
    assert_eq!(puzzle.verify(&Search::new().max_states(40)).unwrap().false_claims(), [], "{text}");
    to_goal.contains_key(&start)
}

#[test]
fn grids_agree_with_the_same_rules_as_loops() {
    let files = super::files() / 8;
    let solved = (0..files).filter(|&seed| check(&mut Rng::with_seed(seed))).count() as u64;
    assert!((files / 10..files).contains(&solved), "{solved} of {files} solved");
}
