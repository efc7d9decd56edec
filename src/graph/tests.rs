use super::{Region, graph_of_appearances};
use crate::space::adapt;
use crate::{Limit, Puzzle, Question, Search};

/// Counts up in threes as far as 12, and asks for the value nearest to 7.
struct Threes;

impl Puzzle for Threes {
    type State = i128;
    type Move = ();

    fn start(&self) -> i128 {
        0
    }

    fn successors(&self, &n: &i128, mut visit: impl FnMut((), i128)) {
        if n < 12 {
            visit((), n + 3);
        }
    }

    fn is_goal(&self, _: &i128) -> bool {
        false
    }

    fn question(&self) -> Question {
        Question::Nearest(7)
    }

    fn values(&self, &n: &i128, mut visit: impl FnMut(i128)) {
        visit(n);
    }
}

#[test]
fn the_nearest_value_is_the_goal() {
    for region in [Region::Reachable, Region::AroundSolution { moves: 1, max_states: 100 }] {
        let found = graph_of_appearances(
            &mut adapt(&Threes),
            &Search::new(),
            region,
            None,
            super::Detail::Labels,
        )
        .unwrap();
        let goals = found.graph().node_weights().filter(|node| node.is_goal());
        assert_eq!(goals.map(|node| &node.state().label).collect::<Vec<_>>(), ["6"]);
        assert_eq!(found.solution().unwrap().1.len(), 2);
    }
}

#[test]
fn an_endless_space_is_cut_and_counts_the_moves_that_leave() {
    let tree = crate::from_fn(1u64, |&n| [2 * n, 2 * n + 1], |_| false);
    let found = Search::new().max_states(10).graph(&tree).unwrap();
    let left_out: u64 = found.graph().node_weights().map(|node| node.moves_left_out()).sum();
    assert_eq!((found.graph().node_count(), found.graph().edge_count(), left_out), (10, 9, 11));
    assert_eq!(found.stopped_by(), Some(Limit::States));
}
