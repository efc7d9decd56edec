//! A search on Python's own states. It calls Python all the time, and so keeps the GIL.

use std::time::Duration;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use statewalk::{Found, Moves, Search, Walk};

use crate::callbacks::{Caller, Number, State, whole_cost};
use crate::refusal;
use crate::settings::Settings;

/// The successors, the test for a goal, and the heuristic.
type Functions<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>, Option<Bound<'py, PyAny>>);

#[derive(IntoPyObject)]
pub struct Report<'py> {
    /// Empty if none was found.
    path: Vec<Bound<'py, PyAny>>,
    /// Of each move, if moves have costs.
    costs: Bound<'py, PyAny>,
    cost: Bound<'py, PyAny>,
    lower_bound: Bound<'py, PyAny>,
    assumes_heuristic: bool,
    states: u64,
    limit: Option<String>,
    method: String,
    store: Option<String>,
}

/// `costs` is `"int"` or `"float"` if each successor comes with one.
/// `spent` is the seconds of the timeout that earlier tries have used.
#[pyfunction(signature = (start, functions, costs, settings, spent = 0.0))]
pub fn search<'py>(
    start: Bound<'py, PyAny>,
    functions: Functions<'py>,
    costs: Option<&str>,
    settings: Settings,
    spent: f64,
) -> PyResult<Report<'py>> {
    let (caller, py) = (&Caller::default(), start.py());
    let (start, successors) = (caller.state(start)?, &functions.0);
    let search = settings.search_after(Duration::from_secs_f64(spent))?;
    let job = Job { py, caller, functions: &functions, search };
    match costs {
        None => job.run(statewalk::walk(start, |it| it.list(successors, Caller::state))),
        Some("int") => job.run(statewalk::named(start, |it| {
            it.list(successors, |caller, pair| caller.priced(pair, whole_cost))
        })),
        Some(_) => job.run(statewalk::named(start, |it| {
            it.list(successors, |caller, pair| caller.priced(pair, |cost| cost.extract::<f64>()))
        })),
    }
}

struct Job<'a, 'py> {
    py: Python<'py>,
    caller: &'a Caller,
    functions: &'a Functions<'py>,
    search: Search,
}

impl<'a, 'py> Job<'a, 'py> {
    fn run<N>(&self, walk: Walk<'a, State<'a, 'py>, N>) -> PyResult<Report<'py>>
    where
        N: Moves<State<'a, 'py>, Cost: Number, Move: IntoPyObject<'py>>,
    {
        let (_, is_goal, heuristic) = self.functions;
        let mut walk = walk.with(&self.search).state_label(|it| format!("{:?}", it.object));
        if let Some(heuristic) = heuristic {
            walk = walk.heuristic(|it| it.ask(heuristic, Number::of_estimate).unwrap_or_default());
        }
        let ending = walk.solve(|it| it.ask(is_goal, |met| met.is_truthy()).unwrap_or(false));
        self.caller.check(self.py)?;
        let (found, effort, lower_bound) = ending.map_err(refusal)?;
        let limit = if let Found::Stopped { limit, .. } = found { Some(limit) } else { None };
        let route = found.solved();
        let (states, moves) =
            route.as_ref().map(|it| (it.states(), it.moves())).unwrap_or_default();
        Ok(Report {
            path: states.iter().map(|state| state.object.clone()).collect(),
            costs: moves.to_vec().into_bound_py_any(self.py)?,
            cost: route.as_ref().map(|route| route.cost()).into_bound_py_any(self.py)?,
            lower_bound: limit.map(|_| lower_bound).into_bound_py_any(self.py)?,
            assumes_heuristic: effort.assumes_heuristic(),
            states: effort.states(),
            limit: limit.map(|limit| limit.to_string()),
            method: effort.method().to_string(),
            store: effort.store().map(|store| store.to_string()),
        })
    }
}
