//! The public API of release 0.1.0. Nothing here runs: the file stops compiling on a break.
//!
//! Add to it after a release, and never change what it has.

#![expect(dead_code, reason = "compiling is the test")]
#![allow(clippy::type_complexity, clippy::extra_unused_lifetimes)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use statewalk::petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use statewalk::{
    Answer, Args, Backward, BoxCodec, ClosedForm, Codec, Edge, Effort, Error, Exploration,
    Instance, Layers, Limit, Method, Node, Outcome, Path, Plugin, Position, Progress, Puzzle,
    Question, Registry, Reversible, RimCodec, Search, Solution, StateGraph, Step, Stopped, Store,
    Unsolvable, Values, Verification, Vessel,
};

/// Compiles only if the type has all these traits.
macro_rules! implements {
    ($type:ty: $($traits:tt)+) => {{
        fn check<T: $($traits)+>() {}
        check::<$type>();
    }};
}

/// The auto traits of a type that holds closures.
trait Shared: Send + Sync + Unpin {}
impl<T: Send + Sync + Unpin> Shared for T {}

/// What every type of plain data has.
trait Data: Clone + Debug + Shared + UnwindSafe + RefUnwindSafe {}
impl<T: Clone + Debug + Shared + UnwindSafe + RefUnwindSafe> Data for T {}

/// `S` and `M` stand for any state and move.
fn trait_impls<S: Data, M: Data>() {
    implements!(Answer: Data + Eq);
    implements!(Args: Data);
    implements!(BoxCodec<S>: Data);
    implements!(ClosedForm<'static, M>: Unpin);
    implements!(Edge<M>: Data);
    implements!(Effort: Data);
    implements!(Error: Data + Eq + std::error::Error);
    implements!(Exploration: Data + Default);
    implements!(Instance: Shared);
    implements!(Layers: Data + Default + Eq + Serialize);
    implements!(Limit: Data + Copy + Eq + Display + Serialize + DeserializeOwned);
    implements!(Method: Data + Copy + Eq + Display + Default);
    implements!(Node<S>: Data);
    implements!(Outcome<S, M>: Data);
    implements!(Path<S, M>: Data);
    implements!(Plugin: Shared + Clone);
    implements!(Position: Data + Copy + PartialEq);
    implements!(Progress: Data + Copy);
    implements!(Question: Data + Copy + Eq);
    implements!(Registry: Shared + Clone + Default);
    implements!(Reversible<'static, Least>: Shared + UnwindSafe + RefUnwindSafe);
    implements!(RimCodec<S>: Data);
    implements!(Search: Shared + Clone + Default);
    implements!(Solution<S, M>: Data);
    implements!(StateGraph<S, M>: Data);
    implements!(Step<S, M>: Data);
    implements!(Stopped: Data);
    implements!(Store: Data + Copy + Eq + Display + Default);
    implements!(Unsolvable: Data);
    implements!(Values: Data + Default + Eq + Serialize);
    implements!(Verification: Data + Default);
    implements!(Vessel: Data + Eq);
}

fn variants_and_fields(progress: Progress) {
    use Method::{AStar, Any, Auto, Bfs, Bidirectional, Dijkstra, IdaStar};
    let _ = [Auto, Method::ClosedForm, Method::Search, Bfs, Dijkstra, AStar, IdaStar];
    let _ = [Bidirectional, Any];
    let _ = [Limit::States, Limit::Depth, Limit::Memory, Limit::Time, Limit::Interrupt];
    let _ = [Store::Auto, Store::States, Store::Packed, Store::Dense];
    let _ = [Question::Cheapest, Question::AnyPath, Question::Solvable, Question::Values];
    let _: [fn(i128) -> Question; 2] = [Question::Nearest, Question::NearestBelow];
    let _ = Answer::Yes;
    let _: fn(i128) -> Answer = Answer::Number;
    let _: fn(Values) -> Answer = Answer::Values;
    let _: (u64, u64, Duration) = (progress.states, progress.depth, progress.elapsed);
}

/// Programs match an outcome with no `_` arm, so it can't gain a variant either.
fn three_outcomes<S, M>(outcome: Outcome<S, M>) {
    let _: fn(Solution<S, M>) -> Outcome<S, M> = Outcome::Solved;
    let _: fn(Unsolvable) -> Outcome<S, M> = Outcome::Unsolvable;
    let _: fn(Stopped) -> Outcome<S, M> = Outcome::Stopped;
    match outcome {
        Outcome::Solved(_) | Outcome::Unsolvable(_) | Outcome::Stopped(_) => {}
    }
}

/// A state with only the traits that `Puzzle` asks for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct State;

/// A move with only the traits that `Puzzle` asks for: the pointer is neither `Send` nor `Sync`.
#[derive(Clone, Debug, PartialEq)]
struct Move(*const ());

/// A puzzle with only the required methods.
struct Least;

impl Puzzle for Least {
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        State
    }
    fn successors(&self, _: &State, _: impl FnMut(Move, State)) {}
    fn is_goal(&self, _: &State) -> bool {
        true
    }
}

/// A puzzle with every method, each passed on to another puzzle. It need not be `'static`.
struct Most<'a, P>(&'a P);

impl<P: Puzzle> Puzzle for Most<'_, P> {
    type State = P::State;
    type Move = P::Move;

    fn start(&self) -> P::State {
        self.0.start()
    }
    fn successors(&self, state: &P::State, visit: impl FnMut(P::Move, P::State)) {
        self.0.successors(state, visit);
    }
    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }
    fn other_starts(&self) -> Vec<P::State> {
        self.0.other_starts()
    }
    fn question(&self) -> Question {
        self.0.question()
    }
    fn values(&self, state: &P::State, visit: impl FnMut(i128)) {
        self.0.values(state, visit);
    }
    fn costs(&self) -> Option<impl Fn(&P::State, &P::Move) -> u64> {
        self.0.costs()
    }
    fn codec(&self) -> Option<impl Codec<P::State>> {
        self.0.codec()
    }
    fn symmetry(&self) -> Option<impl Fn(&P::State) -> P::State + Sync> {
        self.0.symmetry()
    }
    fn canonical_codec(&self) -> Option<impl Codec<P::State>> {
        self.0.canonical_codec()
    }
    fn heuristic(&self) -> Option<impl Fn(&P::State) -> u64> {
        self.0.heuristic()
    }
    fn backward(&self) -> Option<impl Backward<P::State>> {
        self.0.backward()
    }
    fn closed_form(&self, start: &P::State, question: Question) -> Option<ClosedForm<'_, P::Move>> {
        self.0.closed_form(start, question)
    }
    fn apply(&self, state: &P::State, action: &P::Move) -> Option<P::State> {
        self.0.apply(state, action)
    }
    fn fault(&self) -> Option<String> {
        self.0.fault()
    }
    fn title(&self) -> Option<String> {
        self.0.title()
    }
    fn state_label(&self, state: &P::State) -> String {
        self.0.state_label(state)
    }
    fn move_label(&self, state: &P::State, action: &P::Move) -> String {
        self.0.move_label(state, action)
    }
    fn vessels(&self, state: &P::State) -> Vec<Vessel> {
        self.0.vessels(state)
    }
    fn position(&self, state: &P::State) -> Option<Position> {
        self.0.position(state)
    }
}

/// A puzzle whose closures are neither `Send` nor `Sync`, which costs and a heuristic may be.
struct Local;

impl Puzzle for Local {
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        State
    }
    fn successors(&self, _: &State, _: impl FnMut(Move, State)) {}
    fn is_goal(&self, _: &State) -> bool {
        true
    }
    fn costs(&self) -> Option<impl Fn(&State, &Move) -> u64> {
        let price = std::rc::Rc::new(1);
        Some(move |_: &State, _: &Move| *price)
    }
    fn heuristic(&self) -> Option<impl Fn(&State) -> u64> {
        let estimate = std::rc::Rc::new(0);
        Some(move |_: &State| *estimate)
    }
}

impl<S, C: Codec<S>> Codec<S> for Most<'_, C> {
    fn max_code(&self) -> u64 {
        self.0.max_code()
    }
    fn encode(&self, state: &S) -> u64 {
        self.0.encode(state)
    }
    fn decode(&self, code: u64) -> S {
        self.0.decode(code)
    }
}

impl<S, B: Backward<S>> Backward<S> for Most<'_, B> {
    fn goals(&self) -> impl Iterator<Item = S> {
        self.0.goals()
    }
    fn predecessors(&self, state: &S, visit: impl FnMut(S)) {
        self.0.predecessors(state, visit);
    }
}

fn what_a_puzzle_promises<P: Puzzle>() {
    implements!(P: Sync);
    implements!(P::State: Clone + Eq + Hash + Debug + Send + Sync);
    implements!(P::Move: Clone + PartialEq + Debug);
}

fn from_fn<S: Clone + Eq + Hash + Debug + Send + Sync, I: IntoIterator<Item = S>>(
    start: S,
    successors: impl Fn(&S) -> I + Sync,
    is_goal: impl Fn(&S) -> bool + Sync,
) -> impl Puzzle<State = S, Move = ()> {
    statewalk::from_fn(start, successors, is_goal)
}

fn reversible<P: Puzzle>(puzzle: &P, goal: P::State) -> impl Backward<P::State> {
    Reversible::<P>::new(puzzle, goal)
}

fn backward_by_reference<S>(backward: &impl Backward<S>) -> impl Backward<S> {
    backward
}

fn box_codec<S: Clone + AsRef<[u64]> + AsMut<[u64]>>() {
    let _: fn(S) -> Option<BoxCodec<S>> = BoxCodec::new;
}

fn codecs<S: Clone + AsRef<[u64]> + AsMut<[u64]> + Sync>() {
    let _: fn(&S, &S) -> Option<RimCodec<S>> = RimCodec::new;
    let _: fn(&S, &S) -> Option<RimCodec<S>> = RimCodec::with_fixed_total;
    fn is_codec<S, C: Codec<S>>() {}
    is_codec::<S, BoxCodec<S>>();
    is_codec::<S, RimCodec<S>>();
}

fn closed_forms<'a, M, I: IntoIterator<Item = M, IntoIter: 'a>, T: Into<String>>() {
    let _: fn(T) -> ClosedForm<'a, M> = ClosedForm::unsolvable;
    let _: fn(I) -> ClosedForm<'a, M> = ClosedForm::construction;
    let _: fn(u128, u128, I) -> ClosedForm<'a, M> = ClosedForm::cheapest;
}

fn looks<T: Into<String>>() {
    let _: fn(T, u128, Option<u128>) -> Vessel = Vessel::new;
    let _: fn(T, Vec<String>, usize) -> Vessel = Vessel::stacked;
    let _: fn(&Vessel) -> &str = Vessel::name;
    let _: fn(&Vessel) -> u128 = Vessel::amount;
    let _: fn(&Vessel) -> Option<u128> = Vessel::capacity;
    let _: fn(&Vessel) -> Option<&[String]> = Vessel::colours;
    let _: fn(f64, f64) -> Position = Position::square;
    let _: fn(f64, f64) -> Position = Position::triangular;
    let _: fn(Position) -> (f64, f64) = Position::xy;
}

fn settings<F: Fn(Progress) + Send + Sync + 'static>() {
    let _: fn() -> Search = Search::new;
    let _: fn(Search, Method) -> Search = Search::method;
    let _: fn(Search, Store) -> Search = Search::store;
    let _: fn(Search, bool) -> Search = Search::symmetry;
    let _: fn(Search, bool) -> Search = Search::shortest;
    let _: fn(Search, usize) -> Search = Search::max_steps;
    let _: fn(Search, usize) -> Search = Search::threads;
    let _: fn(Search, u64) -> Search = Search::max_states;
    let _: fn(Search, u64) -> Search = Search::max_depth;
    let _: fn(Search, u64) -> Search = Search::max_memory;
    let _: fn(Search, Duration) -> Search = Search::timeout;
    let _: fn(Search, Arc<AtomicBool>) -> Search = Search::cancel_on;
    let _: fn(Search, F) -> Search = Search::on_progress;
}

fn searches<P: Puzzle>() {
    let _: fn(&P) -> Result<Outcome<P::State, P::Move>, Error> = statewalk::solve::<P>;
    let _: fn(&Search, &P) -> Result<Outcome<P::State, P::Move>, Error> = Search::solve::<P>;
    let _: fn(&Search, &P) -> Result<Exploration, Error> = Search::explore::<P>;
    let _: fn(&Search, &P) -> Result<StateGraph<P::State, P::Move>, Error> = Search::graph::<P>;
    let _: fn(&Search, &P) -> Result<Verification, Error> = Search::verify::<P>;
}

fn outcomes<S, M>(values: &Values) -> impl Iterator<Item = i128> {
    let _: fn(&Outcome<S, M>) -> Option<&Answer> = Outcome::answer;
    let _: fn(&Outcome<S, M>) -> Option<&Path<S, M>> = Outcome::path;
    let _: fn(&Outcome<S, M>) -> &Effort = Outcome::effort;
    let _: fn(&Solution<S, M>) -> &Answer = Solution::answer;
    let _: fn(&Solution<S, M>) -> bool = Solution::is_optimal;
    let _: fn(&Solution<S, M>) -> Option<&Path<S, M>> = Solution::path;
    let _: fn(&Unsolvable) -> &str = Unsolvable::reason;
    let _: fn(&Stopped) -> Limit = Stopped::limit;
    let _: fn(&Stopped) -> u128 = Stopped::lower_bound;
    let _: fn(&Effort) -> Method = Effort::method;
    let _: fn(&Effort) -> Option<Store> = Effort::store;
    let _: fn(&Effort) -> u64 = Effort::states;
    values.iter()
}

fn paths<S, M>() {
    let _: fn(&Path<S, M>) -> &S = Path::start;
    let _: fn(&Path<S, M>) -> &[Step<S, M>] = Path::steps;
    let _: fn(&Path<S, M>) -> u128 = Path::length;
    let _: fn(&Path<S, M>) -> u128 = Path::cost;
    let _: fn(&Path<S, M>) -> bool = Path::is_abridged;
    let _: fn(&Step<S, M>) -> u64 = Step::number;
    let _: fn(&Step<S, M>) -> &M = Step::action;
    let _: fn(&Step<S, M>) -> &S = Step::state;
    let _: fn(&Step<S, M>) -> u64 = Step::cost;
}

fn counts(layers: &Layers) -> impl DoubleEndedIterator<Item = u64> {
    let _: fn(&Exploration) -> &Layers = Exploration::layers;
    let _: fn(&Exploration) -> Option<Limit> = Exploration::stopped_by;
    let _: fn(&Exploration) -> Store = Exploration::store;
    let _: fn(&Verification) -> Vec<(&str, &str)> = Verification::false_claims;
    let _: fn(&Verification) -> u64 = Verification::states;
    let _: fn(&Verification) -> Option<Limit> = Verification::stopped_by;
    let _: fn(&Layers) -> u64 = Layers::states;
    let _: fn(&Layers) -> u64 = Layers::depth;
    layers.iter()
}

fn graphs<S, M>() {
    let _: fn(&StateGraph<S, M>) -> &DiGraph<Node<S>, Edge<M>> = StateGraph::graph;
    let _: fn(StateGraph<S, M>) -> DiGraph<Node<S>, Edge<M>> = StateGraph::into_graph;
    let _: fn(&StateGraph<S, M>) -> Option<(NodeIndex, &[EdgeIndex])> = StateGraph::solution;
    let _: fn(&StateGraph<S, M>) -> Option<Limit> = StateGraph::stopped_by;
    let _: fn(&Node<S>) -> &S = Node::state;
    let _: fn(&Node<S>) -> u64 = Node::depth;
    let _: fn(&Node<S>) -> bool = Node::is_start;
    let _: fn(&Node<S>) -> bool = Node::is_goal;
    let _: fn(&Node<S>) -> u64 = Node::moves_left_out;
    let _: fn(&Edge<M>) -> &M = Edge::action;
    let _: fn(&Edge<M>) -> u64 = Edge::cost;
}

fn errors<'a, T: Into<String>, I: IntoIterator<Item = &'a str>>() {
    let _: fn(T) -> Error = Error::new;
    let _: fn(&str, &str, I) -> Error = Error::unknown;
}

fn arguments<'a, const N: usize>() {
    let _: fn(&Args) -> &[String] = Args::values;
    let _: fn(&Args, [&str; N]) -> Result<[u64; N], Error> = Args::numbers::<N>;
    let _: fn(&Args, &str, RangeInclusive<usize>) -> Result<Vec<u64>, Error> = Args::all_numbers;
    let _: for<'b> fn(&'b Args, &str) -> Option<&'b str> = Args::text;
    let _: fn(&Args, &str) -> Result<Option<u64>, Error> = Args::number;
    let _: fn(&Args, &str, usize) -> Result<Option<Vec<u64>>, Error> = Args::list;
    let _: fn(&Args, &str, usize) -> Result<Option<Vec<Option<u64>>>, Error> = Args::pattern;
    let _: fn(&Args, &str, &[&'a str]) -> Result<Option<&'a str>, Error> = Args::word;
    let _: fn(&Args, &str, &[&'a str]) -> Result<Option<Vec<&'a str>>, Error> = Args::words;
    let _: fn(&Args, &str) -> Result<Option<String>, Error> = Args::file;
    let _: fn(&str, u64, RangeInclusive<usize>) -> Result<usize, Error> = Args::within;
}

fn instances<P: Puzzle + Send + 'static, T: Into<String>>() {
    let _: fn(P) -> Instance = Instance::new;
    let _: fn(Instance, T) -> Instance = Instance::without_goal;
    let _: fn(&Instance, &Search) -> Result<Outcome<String, String>, Error> = Instance::solve;
    let _: fn(&Instance, &Search) -> Result<Exploration, Error> = Instance::explore;
    let _: fn(&Instance, &Search) -> Result<StateGraph<String, String>, Error> = Instance::graph;
    let _: fn(&Instance, &Search) -> Result<Verification, Error> = Instance::verify;
}

fn plugins<T: Into<String>, U: Into<String>, F, I: IntoIterator<Item: AsRef<str>>>()
where
    F: Fn(&Args) -> Result<Instance, Error> + Send + Sync + 'static,
{
    let _: fn(T, U, F) -> Plugin = Plugin::new;
    let _: fn(Plugin, T) -> Plugin = Plugin::alias;
    let _: fn(Plugin, T) -> Plugin = Plugin::rules;
    let _: fn(Plugin, T) -> Plugin = Plugin::usage;
    let _: fn(Plugin, T, U) -> Plugin = Plugin::key;
    let _: fn(Plugin, T) -> Plugin = Plugin::example;
    let _: fn(&Plugin) -> &str = Plugin::name;
    let _: fn(&Plugin, I) -> Result<Instance, Error> = Plugin::build;
}

fn registries(registry: &Registry) -> impl Iterator<Item = &Plugin> {
    let _: fn() -> Registry = statewalk::puzzles::registry;
    let _: fn() -> Registry = Registry::new;
    let _: fn(Registry, Plugin) -> Registry = Registry::with;
    let _: for<'a> fn(&'a Registry, &str) -> Result<&'a Plugin, Error> = Registry::find;
    registry.plugins()
}

#[cfg(feature = "files")]
fn files<F: AsRef<std::path::Path>>() {
    let _: fn(F) -> Result<Plugin, Error> = Plugin::from_file;
    let _: fn(&str, &str) -> Result<Plugin, Error> = Plugin::from_toml;
    let _: fn(Registry, &'static str, &'static str) -> Registry = Registry::with_toml;
}

#[cfg(feature = "cli")]
mod command_line {
    use std::ffi::OsString;
    use std::process::ExitCode;

    use statewalk::judge::{Dice, Fault, Layout, Output, Problem};

    use super::*;

    fn commands<I: IntoIterator<Item: Into<OsString> + Clone>>() {
        let _: fn(Registry) -> ExitCode = statewalk::cli::run;
        let _: fn(Registry, I) -> ExitCode = statewalk::cli::run_from;
    }

    fn trait_impls() {
        implements!(Dice: Debug + Shared + UnwindSafe + RefUnwindSafe);
        implements!(Fault: Data + Eq + std::error::Error + From<Error>);
        implements!(Layout: Data + Copy + Eq);
        implements!(Output<'static>: Data);
        implements!(Problem: Shared + Clone);
    }

    fn variants() {
        let _: [fn(String) -> Fault; 2] = [Fault::WrongAnswer, Fault::BadFormat];
        let _: fn(Error) -> Fault = Fault::Error;
        let _: fn(Limit) -> Fault = Fault::Stopped;
        let _ = Layout::Single;
        let _: fn(usize, usize) -> Layout = Layout::List;
        let _: [fn(usize) -> Layout; 2] = [Layout::Extensible, Layout::Counted];
        let _: [fn(usize) -> Layout; 2] = [Layout::UntilEnd, Layout::UntilZeros];
    }

    fn dice() {
        let _: fn(&mut Dice, RangeInclusive<u64>) -> u64 = Dice::roll;
        let _: fn(&mut Dice, RangeInclusive<u64>) -> u64 = Dice::roll_any_size;
    }

    fn outputs<'a, D: Display>() {
        let _: fn(&'a str) -> Output<'a> = Output::new;
        let _: fn(&mut Output<'a>, &str) -> bool = Output::take;
        let _: fn(&mut Output<'a>, D) -> Result<i128, Fault> = Output::number;
        let _: fn(&mut Output<'a>, &str) -> Result<(), Fault> = Output::expect;
        let _: fn(&Output<'a>, D) -> Fault = Output::unexpected;
    }

    fn build_a_problem<'a, T: Into<String>>(
        [name, summary, alias]: [T; 3],
        values: impl IntoIterator<Item = (&'a str, RangeInclusive<u64>)>,
        solve: impl Fn(&[u64], &Search) -> Result<String, Fault> + Send + Sync + 'static,
        repair: impl Fn(&mut [u64]) + Send + Sync + 'static,
        check: impl Fn(&[u64], &str, &mut Output<'_>) -> Result<(), Fault> + Send + Sync + 'static,
        cases: impl IntoIterator<Item: Into<Vec<u64>>>,
        adversary: impl Fn(&mut Dice) -> Vec<u64> + Send + Sync + 'static,
    ) -> Problem {
        let problem: Problem = Problem::new(name, summary, values, solve);
        problem.alias(alias).repair(repair).checker(check).hard_cases(cases).adversary(adversary)
    }

    fn problems(registry: &Registry) -> impl Iterator<Item = &Problem> {
        let _: fn(Problem, Layout) -> Problem = Problem::layout;
        let _: fn(Problem, u64) -> Problem = Problem::max_output;
        let _: fn(&Problem) -> &str = Problem::name;
        let _: fn(&Problem, &[u8], &Search) -> Result<String, Fault> = Problem::solve;
        let _: fn(&Problem, &[u8], &[u8], &Search) -> Result<(), Fault> = Problem::check;
        let _: fn(Registry, Problem) -> Registry = Registry::with_problem;
        let _: for<'a> fn(&'a Registry, &str) -> Result<&'a Problem, Error> =
            Registry::find_problem;
        registry.problems()
    }
}
