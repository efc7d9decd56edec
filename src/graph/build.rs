//! From a space to a [`StateGraph`].

use std::ops::{ControlFlow, Range};
use std::time::Duration;

use petgraph::graph::{DiGraph, NodeIndex};

use super::ways::{cheapest_solution, set_depths};
use super::{Edge, Node, StateGraph};
use crate::amount::Unit;
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, Halt, Limit, Limits};
use crate::puzzle::{Look, Puzzle, Question};
use crate::search::{
    Answer, Digraph, Forward, HeldPath, Method, Query, Reach, Search, answer, goal_of,
};
use crate::space::{Direction, Goal, Held, Id, Move, Space, adapt};

/// When time or memory has run out, this many states still get this long to be joined up.
const SALVAGED_STATES: u64 = 1000;
const SALVAGE_TIME: Duration = Duration::from_millis(250);

/// The bytes that must still be free for each state and for each move, once a graph is built.
type Room = (usize, usize);
const ROOM_TO_DRAW: Room = (2000, 400);

/// A state is its id, and a move is its place among the successors.
type IdGraph = StateGraph<Id, usize>;

/// Which states a graph holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    Reachable,
    /// A cheapest solution, and the states up to `moves` from it: at most `max_states` in all.
    /// The search for the solution obeys the limits of the [`Search`].
    AroundSolution {
        moves: u64,
        max_states: u64,
    },
}

impl Search {
    /// The reachable states and every move between them, going on through goals.
    ///
    /// A graph that meets a limit is cut, and [says so](StateGraph::stopped_by).
    ///
    /// ```
    /// let clock = statewalk::from_fn(0, |&hour| [(hour + 5) % 12], |&hour| hour == 3);
    /// let found = statewalk::Search::new().graph(&clock)?;
    /// assert_eq!(found.solution().unwrap().1.len(), 3);
    /// assert!(statewalk::petgraph::algo::is_cyclic_directed(found.graph()));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    pub fn graph<P: Puzzle>(&self, puzzle: &P) -> Result<StateGraph<P::State, P::Move>, Error> {
        let space = &mut adapt(puzzle);
        let room = (size_of::<Node<P::State>>() + 8, size_of::<Edge<P::Move>>() + 16);
        let graph = graph_of_ids(space, self, Extent::Reachable, room)?;
        read(
            graph,
            space,
            |space, it| space.state(it).clone(),
            |space, _, to| space.action(to).clone(),
        )
    }
}

/// A graph for drawing.
pub(crate) fn graph_of_looks(
    space: &mut dyn Space,
    search: &Search,
    extent: Extent,
) -> Result<StateGraph<Look, String>, Error> {
    let graph = graph_of_ids(space, search, extent, ROOM_TO_DRAW)?;
    read(graph, space, |space, it| space.look(it), |space, from, to| space.move_label(from, to))
}

/// Turns ids and move numbers into what `state` and `action` read off held states.
fn read<T: Space + ?Sized, S, M>(
    graph: IdGraph,
    space: &mut T,
    state: impl Fn(&T, Held) -> S,
    action: impl Fn(&T, Held, Held) -> M,
) -> Result<StateGraph<S, M>, Error> {
    let height = space.height();
    let read_state = |id| {
        space.release(height..space.height());
        let held = space.hold(id);
        state(space, held)
    };
    let graph = graph.map(read_state, |_, number| Ok(number))?;

    // These moves have been listed once, so the limits have had their say.
    let budget = Budget::unlimited();
    let mut listed: Option<(NodeIndex, Range<Held>)> = None;
    let read_move = |from: NodeIndex, number: usize| {
        if listed.as_ref().is_none_or(|(source, _)| *source != from) {
            space.release(height..space.height());
            let source = space.hold(from.index() as Id);
            listed =
                space.neighbours(source, Direction::Forward, &budget).ok().map(|all| (from, all));
        }
        let to = listed.as_ref().and_then(|(_, successors)| successors.clone().nth(number));
        let message = "a state's moves can't be listed again; `verify` tells whether they change";
        Ok(action(space, height, to.ok_or_else(|| Error::of(ErrorKind::Rules, message))?))
    };
    graph.map(|state| state, read_move)
}

fn graph_of_ids(
    space: &mut dyn Space,
    search: &Search,
    extent: Extent,
    room: Room,
) -> Result<IdGraph, Error> {
    if let Extent::AroundSolution { moves, max_states } = extent {
        return around_solution(space, &search.started(), moves, max_states, room);
    }
    search.run(space, |space, query| {
        let (goal, limit) = match goal_of(space, query) {
            Ok(goal) => (goal, None),
            Err(halt) => (Goal::Own, Some(halt.into_limit()?)),
        };
        let reach = Reach::new(space, query, u64::MAX)?;
        let graph = build(space, Query { goal, ..query }, reach, room)?;
        Ok(StateGraph { limit: graph.limit.or(limit), ..graph })
    })
}

/// Without a solution, the surroundings are those of the start.
fn around_solution(
    space: &mut dyn Space,
    search: &Search,
    moves: u64,
    max_states: u64,
    room: Room,
) -> Result<IdGraph, Error> {
    let is_nearest = matches!(space.question(), Question::Nearest(_) | Question::NearestBelow(_));
    let question = if is_nearest { space.question() } else { Question::Cheapest };
    let solver = search.clone().max_steps(usize::try_from(max_states).unwrap_or(usize::MAX));
    let outcome = solver.run(space, |space, query| {
        let outcome = answer(space, query, question)?;
        if outcome.path().is_none_or(|path| follows_successors(space, path, query.budget)) {
            return Ok(outcome);
        }
        answer(space, Query { search: &solver.clone().method(Method::Search), ..query }, question)
    })?;
    let too_long = outcome.path().filter(|path| path.is_abridged()).map(|_| Limit::States);
    // The goals of a question for the nearest value are the states that show its answer.
    let goal = match outcome.answer() {
        Some(&Answer::Number(value)) if is_nearest => Goal::Value(value),
        _ => Goal::Own,
    };
    let mut near = search.clone().max_states(max_states);
    near.limits.depth = None;
    near.run(space, |space, query| {
        let mut seeds = query.starts.to_vec();
        seeds.extend(outcome.path().into_iter().flat_map(HeldPath::unbroken));
        let mut reach = Reach::new(space, Query { starts: &seeds, ..query }, moves)?;
        reach.limit = outcome.stopped_by().or(too_long).or(reach.limit);
        build(space, Query { goal, ..query }, reach, room)
    })
}

/// A closed form may make legal moves that are not among the successors, and so are not edges.
fn follows_successors(space: &mut dyn Space, path: &HeldPath, budget: &Budget) -> bool {
    path.unbroken().zip(path.unbroken().skip(1)).all(|(from, to)| {
        space.scoped(|space| {
            let successors = space.neighbours(from, Direction::Forward, budget);
            successors.is_ok_and(|mut all| all.any(|next| space.is_same_state(next, to)))
        })
    })
}

fn build(
    space: &mut dyn Space,
    query: Query,
    mut reach: Reach,
    room: Room,
) -> Result<IdGraph, Error> {
    let empty = |limit| IdGraph { graph: DiGraph::new(), solution: None, limit };
    let mut found = empty(reach.limit);
    if matches!(reach.limit, None | Some(Limit::States | Limit::Depth)) {
        let built = connect(space, query, &reach, &mut found.graph).and_then(|()| {
            let (states, moves) = (found.graph.node_count(), found.graph.edge_count());
            query.budget.afford(
                states.saturating_mul(room.0).saturating_add(moves.saturating_mul(room.1)),
            )?;
            find_ways(&mut found, space.units().cost, query.budget)
        });
        match Halt::limit_of(built)? {
            None => return Ok(found),
            limit => found = empty(limit),
        }
    }
    reach.len = reach.len.min(SALVAGED_STATES);
    let budget = &Budget::new(&Limits { time: Some(SALVAGE_TIME), ..Limits::default() });
    // The graph is marked as cut already, so it is good as far as this gets.
    Halt::limit_of(connect(space, Query { budget, ..query }, &reach, &mut found.graph))?;
    Halt::limit_of(find_ways(&mut found, space.units().cost, &Budget::unlimited()))?;
    Ok(found)
}

fn find_ways(found: &mut IdGraph, unit: Unit, budget: &Budget) -> Result<(), Halt> {
    set_depths(&mut found.graph, budget)?;
    found.solution = cheapest_solution(&found.graph, unit, budget)?;
    Ok(())
}

fn connect(
    space: &mut dyn Space,
    query: Query,
    reach: &Reach,
    graph: &mut DiGraph<Node<Id>, Edge<usize>>,
) -> Result<(), Halt> {
    let (budget, node) = (query.budget, |id: Id| NodeIndex::new(id as usize));
    budget.afford(reach.len as usize * size_of::<petgraph::graph::Node<Node<Id>>>())?;
    graph.reserve_exact_nodes(reach.len as usize);
    for state in 0..reach.len {
        graph.add_node(Node {
            state,
            depth: 0,
            is_start: false,
            is_goal: false,
            moves_left_out: 0,
        });
    }
    for start in query.start_ids(space)?.into_iter().filter(|&id| id < reach.len) {
        graph[node(start)].is_start = true;
    }
    for ids in reach.chunks() {
        space.each_goal(&ids, query.goal, &mut |goal| {
            graph[node(goal)].is_goal = true;
            ControlFlow::Continue(())
        });
        budget.poll()?;
    }
    let mut add_moves = |moves: &[Move]| {
        for from_one_state in moves.chunk_by(|a, b| a.parent == b.parent) {
            for (action, &Move { parent, child, cost }) in from_one_state.iter().enumerate() {
                if child < reach.len {
                    add_edge(graph, node(parent), node(child), Edge { action, cost }, budget)?;
                } else {
                    graph[node(parent)].moves_left_out += 1;
                }
            }
        }
        Ok(())
    };
    let known = &mut Forward::known(space, query.goal);
    reach.chunks().try_for_each(|ids| known.each_move(&ids, &mut add_moves, budget))
}

/// Adds an edge within the memory limit, which petgraph's own growth knows nothing of.
fn add_edge<N, E>(
    graph: &mut DiGraph<N, E>,
    from: NodeIndex,
    to: NodeIndex,
    edge: E,
    budget: &Budget,
) -> Result<(), Limit> {
    if graph.edge_count() == graph.capacity().1 {
        let step = 16 + graph.edge_count() / 2;
        budget.afford(step * size_of::<petgraph::graph::Edge<E>>())?;
        graph.reserve_exact_edges(step);
    }
    let added = graph.try_add_edge(from, to, edge);
    added.map(drop).map_err(|_| Limit::Memory)
}
