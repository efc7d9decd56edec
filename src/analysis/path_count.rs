//! Counting paths, by a depth-first walk that remembers each state's count.

use num_bigint::BigUint;

use super::cheapest::Cheapest;
use crate::limits::{Budget, Halt, Limit, Poller};
use crate::search::{Digraph, Forward, Slots};
use crate::space::{Direction, Goal, Id, Space};

#[derive(Clone, Copy)]
enum Count {
    Unknown,
    /// It is on the walk's own trail.
    Pending,
    Small(u64),
    /// An index among the large ones.
    Large(usize),
}

/// A state whose children's counts are still wanted: those from this height of their stack.
struct Frame {
    slot: usize,
    first_child: usize,
    untried: usize,
}

/// The paths from `starts` to a goal, or only the `cheapest` ones. `None` if a cycle lies on one.
pub(crate) fn count_paths(
    space: &mut dyn Space,
    goal: Goal,
    starts: &[Id],
    cheapest: Option<&Cheapest>,
    budget: &Budget,
) -> Result<Option<BigUint>, Halt> {
    let mut slots = Slots::new(space.codes(Direction::Forward).map(|codes| codes.max_code()), 0);
    let graph = &mut Forward::new(space, goal);
    let (mut counts, mut large, mut moves) = (Vec::new(), Vec::new(), Vec::new());
    let (mut children, mut poller) = (slots.assign_all(starts, budget)?, Poller::default());
    // The starts are the children of a frame that stands for no state.
    let mut trail = vec![Frame { slot: usize::MAX, first_child: 0, untried: 0 }];
    let mut entered = 0;
    while let Some(frame) = trail.last_mut() {
        poller.tick(1, budget)?;
        let Some(&slot) = children.get(frame.untried) else {
            let listed = children.drain(frame.first_child..).map(|slot| counts[slot as usize]);
            let sum = add(listed, &mut large, budget)?;
            match counts.get_mut(frame.slot) {
                Some(count) => *count = sum,
                None => return Ok(Some(widened(sum, &large))),
            }
            trail.pop();
            continue;
        };
        frame.untried += 1;
        let (slot, id) = (slot as usize, slots.id(slot as usize));
        match budget.slot(&mut counts, slot, Count::Unknown)? {
            Count::Pending => return Ok(None),
            Count::Small(_) | Count::Large(_) => continue,
            Count::Unknown if entered >= budget.max_states() => return Err(Limit::States.into()),
            Count::Unknown if trail.len() as u64 - 1 > budget.max_depth() => {
                return Err(Limit::Depth.into());
            }
            count => *count = if graph.is_goal(id) { Count::Small(1) } else { Count::Pending },
        }
        entered += 1;
        if let Count::Pending = counts[slot] {
            let first_child = children.len();
            budget.push(&mut trail, Frame { slot, first_child, untried: first_child })?;
            graph.expand(&[id], &mut moves, budget)?;
            for &listed in moves.iter().filter(|&&it| cheapest.is_none_or(|all| all.leads_on(it))) {
                budget.push(&mut children, slots.assign(listed.child, budget)? as Id)?;
            }
        }
    }
    unreachable!("the frame of the starts ends the walk")
}

fn add(
    counts: impl Iterator<Item = Count>,
    large: &mut Vec<BigUint>,
    budget: &Budget,
) -> Result<Count, Limit> {
    let (mut small, mut rest) = (0u128, BigUint::ZERO);
    for count in counts {
        match count {
            Count::Small(count) => small += u128::from(count),
            Count::Large(index) => rest += &large[index],
            Count::Unknown | Count::Pending => {}
        }
    }
    match u64::try_from(small) {
        Ok(sum) if rest == BigUint::ZERO => Ok(Count::Small(sum)),
        _ => budget.push(large, rest + small).map(|()| Count::Large(large.len() - 1)),
    }
}

fn widened(count: Count, large: &[BigUint]) -> BigUint {
    match count {
        Count::Small(count) => count.into(),
        Count::Large(index) => large[index].clone(),
        Count::Unknown | Count::Pending => BigUint::ZERO,
    }
}
