//! Checks an unproved heuristic for overestimates, against costs that a search has already found.

use super::{Digraph, Forward, Query};
use crate::amount::Unit;
use crate::error::{Error, ErrorKind, quoted};
use crate::limits::Halt;
use crate::space::{Capability, Id, Space, Transition};

/// With float costs, rounding can put a correct estimate above the true cost. An excess of up to
/// this fraction of the path's cost is allowed.
const ROUNDING: f64 = 1e-5;

/// The error for an estimate that a search has shown to be too high.
pub(crate) fn refuted(overestimate: &str) -> Error {
    let advice = "lower it or leave it out; method `any` gives a path that need not be cheapest";
    Error::of(ErrorKind::Rules, format!("{overestimate}; {advice}"))
}

/// Says in words where the heuristic is too high on a trail, which runs from a goal to a start.
///
/// `costs` has the cost of reaching each state of the trail, or is empty if those aren't known yet.
pub(super) fn along_trail(
    space: &mut dyn Space,
    query: Query,
    trail: &[Id],
    costs: &[u64],
) -> Result<Option<String>, Halt> {
    let costs = match costs {
        [] => costs_along(space, query, trail)?,
        known => known.iter().map(|&cost| cost.into()).collect(),
    };
    let (unit, mut estimates) = (space.units().cost, Vec::with_capacity(trail.len()));
    space.estimate(trail, &mut estimates);
    let is_too_high = |&place: &usize| {
        let (estimated, total) = (unit.add(costs[place], estimates[place]), costs[0]);
        let margin = unit.roughly(total) * ROUNDING;
        let is_rounding = || unit.roughly(estimated) - unit.roughly(total) <= margin;
        estimated > total && !(unit == Unit::FLOAT && is_rounding())
    };
    // Report the overestimate nearest the goal, where it is easiest for the user to check.
    let Some(place) = (0..trail.len()).find(is_too_high) else { return Ok(None) };
    let state = match space.label_of(trail[place]) {
        label if label.is_empty() => format!("state {} of the path", trail.len() - 1 - place),
        label => quoted(&label),
    };
    Ok(Some(in_words(&state, estimates[place], unit.subtract(costs[0], costs[place]), unit)))
}

/// Like [`along_trail`], for any states. `distances` gives each state with the cost of a known path
/// from it to a goal.
pub(crate) fn among(
    space: &mut dyn Space,
    distances: impl Iterator<Item = (Id, u128)>,
) -> Option<String> {
    let estimated = distances.map(|(id, distance)| (distance, id, space.least_estimate(&[id])));
    let too_high = estimated.filter(|&(distance, _, estimate)| u128::from(estimate) > distance);
    let (distance, id, estimate) = too_high.min()?;
    Some(in_words(&quoted(&space.label_of(id)), estimate, distance, space.units().cost))
}

fn in_words(state: &str, estimate: u64, distance: u128, unit: Unit) -> String {
    let (estimate, distance) = (unit.of(estimate), unit.of(distance));
    format!(
        "the heuristic overestimates: it gives {estimate} for {state}, but reaching a goal from \
         there costs at most {distance}"
    )
}

/// What each state on a trail costs to reach, in the trail's order.
fn costs_along(space: &mut dyn Space, query: Query, trail: &[Id]) -> Result<Vec<u128>, Halt> {
    if !space.offers(Capability::Costs) {
        return Ok((0..trail.len() as u128).rev().collect());
    }
    let (unit, mut costs) = (space.units().cost, query.budget.filled(trail.len(), 0)?);
    for place in (1..trail.len()).rev() {
        let mut cheapest = u64::MAX;
        let mut find_step = |moves: &[Transition]| {
            let steps = moves.iter().filter(|step| step.child == trail[place - 1]);
            cheapest = steps.map(|step| step.cost).fold(cheapest, u64::min);
            Ok(())
        };
        Forward::known(space, query.goal).each_move(
            &[trail[place]],
            &mut find_step,
            query.budget,
        )?;
        costs[place - 1] = unit.add(costs[place], cheapest);
    }
    Ok(costs)
}
