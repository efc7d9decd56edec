//! The order of the states in each column, for few crossings.

use crate::export::diagram::Diagram;
use crate::limits::{Budget, Limit};
use crate::sorting;

/// Sweeps to the right and back, before the last one to the right.
const SWEEPS: usize = 4;

/// With more arrows than this, nobody follows a single one, and sweeps alone will do.
const MOST_SIFTED: usize = 600;

/// Each state's neighbours in the columns on its two sides.
pub(super) struct Links {
    pub left: Vec<Vec<usize>>,
    pub right: Vec<Vec<usize>>,
}

impl Links {
    pub fn new(diagram: &Diagram) -> Self {
        let none = vec![Vec::new(); diagram.states.len()];
        let mut links = Self { left: none.clone(), right: none };
        for step in diagram.moves.iter().filter(|step| diagram.is_onward(step)) {
            links.left[step.to].push(step.from);
            links.right[step.from].push(step.to);
        }
        links
    }
}

struct Order<'a> {
    links: &'a Links,
    /// Each state's place in its column, from the top.
    places: Vec<usize>,
}

/// Sorts each column by the barycentres of its neighbours, and then sifts a small graph.
pub(super) fn untangle(
    columns: &mut [Vec<usize>],
    links: &Links,
    budget: &Budget,
) -> Result<(), Limit> {
    let mut order = Order { links, places: vec![0; links.left.len()] };
    columns.iter().for_each(|column| order.number(column));
    for sweep in 0..=2 * SWEEPS {
        if sweep % 2 == 0 {
            columns.iter_mut().for_each(|column| order.sort(column, &links.left));
        } else {
            columns.iter_mut().rev().for_each(|column| order.sort(column, &links.right));
        }
        budget.poll()?;
    }
    // Each round that moves a state removes a crossing, so this ends.
    let mut may_improve = links.left.iter().map(Vec::len).sum::<usize>() <= MOST_SIFTED;
    while std::mem::take(&mut may_improve) {
        for column in &mut *columns {
            may_improve |= order.sift(column);
        }
        budget.poll()?;
    }
    Ok(())
}

impl Order<'_> {
    fn number(&mut self, column: &[usize]) {
        column.iter().enumerate().for_each(|(place, &state)| self.places[state] = place);
    }

    /// A state with no neighbour on that `side` stays where it is.
    fn sort(&mut self, column: &mut [usize], side: &[Vec<usize>]) {
        let barycentre = |state: usize| {
            let total: usize = side[state].iter().map(|&other| self.places[other]).sum();
            total as f64 / side[state].len() as f64
        };
        let is_linked = |state: usize| !side[state].is_empty();
        let linked = column.iter().copied().filter(|&state| is_linked(state));
        let mut sorted = Vec::from_iter(linked.map(|state| (barycentre(state), state)));
        sorting::sort_by(&mut sorted, |a, b| a.0.total_cmp(&b.0));
        for (slot, (_, state)) in column.iter_mut().filter(|slot| is_linked(**slot)).zip(sorted) {
            *slot = state;
        }
        self.number(column);
    }

    /// Moves each state in turn to the place where its arrows cross fewest. True if any moved.
    fn sift(&mut self, column: &mut Vec<usize>) -> bool {
        let mut has_moved = false;
        for state in column.clone() {
            let from = self.places[state];
            column.remove(from);
            // For each place, how many more crossings it has than the top.
            let mut crossings = vec![0];
            for (place, &other) in column.iter().enumerate() {
                let more = self.crossings(other, state) - self.crossings(state, other);
                crossings.push(crossings[place] + more);
            }
            let best = (0..crossings.len()).min_by_key(|&to| (crossings[to], to.abs_diff(from)));
            column.insert(best.unwrap_or(from), state);
            self.number(column);
            has_moved |= self.places[state] != from;
        }
        has_moved
    }

    /// How often the arrows of two states cross, if the first is above the second.
    fn crossings(&self, upper: usize, lower: usize) -> isize {
        let mut count = 0;
        for side in [&self.links.left, &self.links.right] {
            for &end in &side[upper] {
                let is_above = |&&other: &&usize| self.places[other] < self.places[end];
                count += side[lower].iter().filter(is_above).count();
            }
        }
        count as isize
    }
}
