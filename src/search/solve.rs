//! From a question to a closed form or a search, and from its result to an outcome.

use super::choice::find_path;
use super::cross_check::find_checked_path;
use super::{
    Answer, Effort, HeldPath, Method, Outcome, Path, Query, Search, Solution, Stopped, Unsolvable,
    Values, questions, replay_claim,
};
use crate::error::{Error, ErrorKind};
use crate::limits::{Halt, Limit};
use crate::puzzle::{Claim, Puzzle, Question};
use crate::space::{Adapter, Capability, Direction, Goal, Handle, Source, Space, States, adapt};

/// Answers the puzzle's question with the default [`Search`].
pub fn solve<P: Puzzle>(puzzle: &P) -> Result<Outcome<P::State, P::Move>, Error> {
    Search::new().solve(puzzle)
}

impl Search {
    /// Answers the puzzle's [question](Puzzle::question). Every path is replayed against the rules.
    ///
    /// Fails if the puzzle lacks what a forced method or store needs, reports a
    /// [fault](Puzzle::fault), or makes a claim that the replay refutes.
    pub fn solve<P: Puzzle>(&self, puzzle: &P) -> Result<Outcome<P::State, P::Move>, Error> {
        let space = &mut adapt(puzzle);
        let outcome = solve_held(space, self, &|_, _| size_of::<(P::State, P::Move)>())?;
        Ok(outcome.map_path(|path| typed_path(space, &path)))
    }
}

pub(crate) fn typed_path<R: Source>(
    space: &Adapter<R>,
    path: &HeldPath,
) -> Path<R::State, R::Move> {
    path.map(|state| space.state(state).clone(), |_, to| space.action(to).clone())
}

/// Solves the puzzle, and converts the path for display: each move to its label, and each state by
/// `show`. `bytes` gives the memory that one converted state takes.
pub(crate) fn solve_shown<T>(
    space: &mut dyn Space,
    search: &Search,
    show: impl Fn(&dyn States, Handle) -> T,
    bytes: impl Fn(&T) -> usize,
) -> Result<Outcome<T, String>, Error> {
    const MOVE_BYTES: usize = 128;
    let outcome =
        solve_held(space, search, &|space, state| MOVE_BYTES + bytes(&show(space, state)))?;
    let action = |from, to| space.move_label(from, to);
    Ok(outcome.map_path(|path| path.map(|state| show(space, state), action)))
}

/// Solves the puzzle, and gives the path as handles. The path is abridged if there is not enough
/// memory for the caller to convert it, at `step_bytes` for each step.
fn solve_held(
    space: &mut dyn Space,
    search: &Search,
    step_bytes: &dyn Fn(&dyn States, Handle) -> usize,
) -> Result<Outcome<Handle, ()>, Error> {
    search.run(space, |space, query| {
        let question = space.question();
        let outcome = answer(space, query, question)?;
        Ok(outcome.map_path(|mut path| {
            let steps = path.steps();
            let each =
                steps.get(steps.len() / 2).map_or(0, |step| step_bytes(space, *step.state()));
            if query.budget.afford(size_of_val(steps) + each.saturating_mul(steps.len())).is_err() {
                path.abridge(0);
            }
            path
        }))
    })
}

enum Finding {
    Path {
        path: HeldPath,
        is_optimal: bool,
        goal: Goal,
    },
    Values(Values),
    /// No goal can be reached. It has the reason if a closed form said so, and `None` if a search
    /// did.
    NoGoal(Option<String>),
}

/// Answers `question`, which need not be the puzzle's own.
pub(crate) fn answer(
    space: &mut dyn Space,
    query: Query,
    question: Question,
) -> Result<Outcome<Handle, ()>, Error> {
    let mut effort = Effort::new(Method::ClosedForm, None);
    let units = space.units();
    let (answer, is_optimal, path) = match find(space, query.reduced(), question, &mut effort) {
        Err(halt) => {
            let (limit, unit) = (halt.into_limit()?, units.cost);
            effort.prove(needs_a_move(space, query, question).into());
            return Ok(Outcome::Stopped(Stopped { limit, unit, effort }));
        }
        Ok(Finding::NoGoal(reason)) => {
            let reason = reason.unwrap_or_else(|| why_no_goal(space, query).to_owned());
            let answers_no = question == Question::Solvable;
            return Ok(Outcome::Unsolvable(Unsolvable { reason, answers_no, effort }));
        }
        Ok(Finding::Values(values)) => (Answer::Values(values), true, None),
        Ok(Finding::Path { path, is_optimal, goal }) => {
            let overflow = |_| Error::of(ErrorKind::Rules, "the cost overflows");
            let answer = match (question, goal) {
                (Question::Solvable, _) => Answer::Yes,
                (Question::Nearest(_) | Question::NearestBelow(_), Goal::Value(value)) => {
                    Answer::Number(value)
                }
                _ => Answer::Number(path.cost().try_into().map_err(overflow)?),
            };
            (answer, is_optimal, Some(path))
        }
    };
    let is_cost = matches!(question, Question::Cheapest | Question::AnyPath);
    let unit = if is_cost { units.cost } else { units.value };
    Ok(Outcome::Solved(Solution { answer, unit, is_optimal, path, effort }))
}

/// Whether every solution is known to cost at least 1, before any search.
fn needs_a_move(space: &dyn Space, query: Query, question: Question) -> bool {
    matches!(question, Question::Cheapest | Question::AnyPath | Question::Solvable)
        && !space.offers(Capability::Costs)
        && !query.starts.iter().any(|&start| space.is_goal(start, query.goal))
}

fn why_no_goal(space: &mut dyn Space, query: Query) -> &'static str {
    let is_stuck = |&start: &Handle| {
        let moves = space.scoped(|space| space.neighbours(start, Direction::Forward, query.budget));
        moves.is_ok_and(|moves| moves.is_empty())
    };
    if query.starts.iter().all(is_stuck) {
        "the start has no legal move"
    } else {
        "no reachable state is a goal"
    }
}

fn find(
    space: &mut dyn Space,
    query: Query,
    question: Question,
    effort: &mut Effort,
) -> Result<Finding, Halt> {
    let method = query.search.method;
    let asked = match question {
        Question::AnyPath | Question::Solvable if query.search.needs_proof() => Question::Cheapest,
        question => question,
    };
    if let Some(finding) = closed_form(space, query, asked, effort)? {
        return Ok(finding);
    }
    match asked {
        Question::Nearest(_) | Question::NearestBelow(_) => {
            let Some(value) = questions::nearest(space, query, effort)? else {
                return Ok(Finding::NoGoal(None));
            };
            search_path(
                space,
                Query { goal: Goal::Value(value), ..query },
                Question::Cheapest,
                effort,
            )
        }
        Question::Values if matches!(method, Method::Auto | Method::Search | Method::Bfs) => {
            let values = questions::values_of_goals(space, query, effort)?;
            Ok(values.map_or(Finding::NoGoal(None), Finding::Values))
        }
        Question::Values => {
            let message = format!(
                "this puzzle asks about all its goal states, and method `{method}` finds only one \
                 (allowed: auto, search, bfs)"
            );
            Err(Error::unsupported(message).into())
        }
        _ => search_path(space, query, asked, effort),
    }
}

/// Answers by the puzzle's closed form, if it has one and the method allows that.
///
/// `Search`, `Bfs` and `Dijkstra` never ask the closed form, so that they can be used to check it.
/// The other search methods accept its proof that there is no goal, since they could not find that
/// out in a huge space.
fn closed_form(
    space: &mut dyn Space,
    query: Query,
    asked: Question,
    effort: &mut Effort,
) -> Result<Option<Finding>, Halt> {
    let method = query.search.method;
    let claim = match (query.starts, method) {
        (_, Method::Search | Method::Bfs | Method::Dijkstra) => return Ok(None),
        (&[start], _) if query.goal == Goal::Own => space.claim(start, asked),
        _ => None,
    };
    if let Some(Claim::Cheapest { cost, .. }) = claim {
        effort.prove(cost);
    }
    match claim {
        Some(Claim::Unsolvable(reason)) => return Ok(Some(Finding::NoGoal(Some(reason)))),
        Some(Claim::Cheapest { cost, .. })
            if query.search.max_cost.is_some_and(|most| cost > most) =>
        {
            return Err(Limit::Cost.into());
        }
        Some(claim) => {
            let is_cheapest = matches!(claim, Claim::Cheapest { .. });
            let is_enough = match asked {
                Question::Cheapest => is_cheapest,
                Question::AnyPath | Question::Solvable => true,
                _ => false,
            };
            if is_enough && matches!(method, Method::Auto | Method::ClosedForm) {
                let path = replay_claim(space, query, query.starts[0], &claim)?;
                let is_optimal = is_cheapest || path.cost() == 0;
                return Ok(Some(Finding::Path { path, is_optimal, goal: Goal::Own }));
            }
        }
        None => {}
    }
    if method != Method::ClosedForm {
        return Ok(None);
    }
    let what = if query.search.shortest { "gives a shortest path" } else { "answers this" };
    let message =
        format!("this puzzle has no closed form that {what}; use method `auto` or `search`");
    Err(Error::unsupported(message).into())
}

fn search_path(
    space: &mut dyn Space,
    query: Query,
    asked: Question,
    effort: &mut Effort,
) -> Result<Finding, Halt> {
    let find = if query.has_doubted_heuristic(space) { find_checked_path } else { find_path };
    Ok(match find(space, query, asked, effort)? {
        Some((path, is_optimal)) => Finding::Path { path, is_optimal, goal: query.goal },
        None => Finding::NoGoal(None),
    })
}
