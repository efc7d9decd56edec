//! The inner loop of IDA*. IDA* keeps no set of visited states, so this loop works on the puzzle's
//! own states and not on ids.

use std::hash::Hash;
use std::hint::select_unpredictable;
use std::ops::Range;

use super::recent::Recent;
use super::{Id, Pass, Source};
use crate::amount::Unit;
use crate::limits::{Budget, Limit, Poller};

/// The search gathers about this many successors before it goes a level deeper, so that the
/// processor can overlap the work on their estimates and their cache look-ups.
const BATCH: usize = 128;

/// A heuristic as a trait object. The batch methods cost one dynamic call for many states, and the
/// heuristic is inlined in their loops.
pub(crate) trait Heuristic<S> {
    fn estimate(&self, state: &S) -> u64;

    fn estimate_all(&self, nodes: &[TreeNode<S>], estimates: &mut [u64]) {
        for (estimate, node) in estimates.iter_mut().zip(nodes) {
            *estimate = self.estimate(&node.state);
        }
    }

    fn estimate_stored(&self, states: &[S], ids: &[Id], estimates: &mut Vec<u64>) {
        estimates.extend(ids.iter().map(|&id| self.estimate(&states[id as usize])));
    }
}

impl<S, F: Fn(&S) -> u64> Heuristic<S> for F {
    #[inline(always)]
    fn estimate(&self, state: &S) -> u64 {
        self(state)
    }
}

pub(crate) struct TreeNode<S> {
    state: S,
    cost: u128,
    /// The index of the parent in `DepthFirst::nodes`. A start is its own parent.
    parent: usize,
    /// The index of the state's entry in the [`Recent`] cache.
    place: u32,
}

/// The state of one depth-first pass, kept so that the pass can be paused and continued.
pub(super) struct DepthFirst<S> {
    nodes: Vec<TreeNode<S>>,
    /// For each depth, its nodes that are still to be expanded.
    levels: Vec<Range<usize>>,
    children: Vec<TreeNode<S>>,
    recent: Recent<S>,
    poller: Poller,
}

impl<S: Clone + Eq + Hash> DepthFirst<S> {
    pub fn new(starts: impl Iterator<Item = S>, last_visits: u64, budget: &Budget) -> Self {
        let root = |(parent, state)| TreeNode { state, cost: 0, parent, place: 0 };
        let nodes: Vec<_> = starts.enumerate().map(root).collect();
        Self {
            levels: std::iter::once(0..nodes.len()).collect(),
            nodes,
            children: Vec::new(),
            recent: Recent::new(last_visits, budget),
            poller: Poller::default(),
        }
    }

    /// Goes up to the deepest level that has nodes left. False if there is none.
    pub fn backtrack(&mut self) -> bool {
        while self.levels.pop_if(|rest| rest.start == rest.end).is_some() {}
        self.levels.last().map(|rest| self.nodes.truncate(rest.end)).is_some()
    }

    /// Gathers a batch of children from the nodes of the deepest level. If one of those nodes is a
    /// goal, it stops and returns the index of that node.
    pub fn expand(
        &mut self,
        source: &impl Source<State = S>,
        pass: &mut Pass,
        budget: &Budget,
    ) -> Result<Option<usize>, Limit> {
        let Self { nodes, levels, children, poller, .. } = self;
        let (depth, unit) = (levels.len() - 1, source.units().cost);
        let is_too_deep = depth as u64 >= budget.max_depth();
        pass.has_skipped_deep |= is_too_deep;
        for index in &mut levels[depth] {
            let TreeNode { state, cost, parent, .. } = &nodes[index];
            if source.meets(state, pass.goal) {
                return Ok(Some(index));
            }
            if is_too_deep {
                continue;
            }
            let (previous, mut status) = (&nodes[*parent].state, Ok(()));
            source.successors(state, true, |_, next, price| {
                if next != *previous && status.is_ok() {
                    let cost = unit.add(*cost, price);
                    let child = TreeNode { state: next, cost, parent: index, place: 0 };
                    status = budget.push(children, child).and_then(|()| poller.tick(1, budget));
                }
            });
            status.and_then(|()| poller.tick(1, budget))?;
            if children.len() >= BATCH {
                break;
            }
        }
        Ok(None)
    }

    /// Makes a new level of the children that are within the bound and not queued already.
    pub fn descend(
        &mut self,
        heuristic: Option<&dyn Heuristic<S>>,
        unit: Unit,
        pass: &mut Pass,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let Self { nodes, levels, children, recent, poller } = self;
        if pass.visits + children.len() as u64 > budget.max_states() {
            return Err(Limit::States);
        }
        pass.visits += children.len() as u64;
        let (mut kept, mut estimates) = (0, [0; 2 * BATCH]);
        for first in (0..children.len()).step_by(estimates.len()) {
            let stretch = first..children.len().min(first + estimates.len());
            if let Some(heuristic) = heuristic {
                heuristic.estimate_all(&children[stretch.clone()], &mut estimates);
            }
            poller.tick(stretch.len(), budget)?;
            for (index, &estimate) in stretch.zip(&estimates) {
                let total = unit.add(children[index].cost, estimate);
                // Whether a child is within the bound can't be predicted, so this code has no
                // branch on it.
                let is_within = total <= pass.bound;
                let beyond = select_unpredictable(is_within, u128::MAX, total);
                pass.next_bound = pass.next_bound.min(beyond);
                children.swap(kept, index);
                kept += usize::from(is_within);
            }
        }
        children.truncate(kept);
        children.iter_mut().for_each(|child| child.place = recent.place(&child.state));
        let (first, depth) = (nodes.len(), levels.len());
        budget.reserve(nodes, kept)?;
        let is_new = |node: &TreeNode<_>| recent.admit(node.place, &node.state, node.cost, depth);
        nodes.extend(children.drain(..).filter(is_new));
        budget.push(levels, first..nodes.len())
    }

    /// The states from the node at `end` back to a start.
    pub fn trail_back(&self, end: usize) -> impl Iterator<Item = &S> {
        let parent = |&index: &usize| Some(self.nodes[index].parent).filter(|&up| up != index);
        std::iter::successors(Some(end), parent).map(|index| &self.nodes[index].state)
    }
}
