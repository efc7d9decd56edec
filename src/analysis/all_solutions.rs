//! Every cheapest solution, one at a time.

use std::ops::{ControlFlow, Range};

use hashbrown::HashMap;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::cheapest::Cheapest;
use crate::error::Error;
use crate::limits::{Budget, Halt, Limit, Poller};
use crate::puzzle::{Puzzle, Question};
use crate::search::{Answer, HeldPath, Outcome, Path, Query, Search, answer, typed_path};
use crate::space::{Adapter, Direction, Goal, Held, Id, Move, Space, States};

/// How a list of [all solutions](Search::all_solutions) ended.
///
/// It serialises as the JSON of `solve --all`, without the solutions.
#[derive(Clone, Debug)]
#[must_use]
pub struct Listing<S, M> {
    outcome: Outcome<S, M>,
    count: u64,
    is_complete: bool,
    limit: Option<Limit>,
}

impl<S, M> Listing<S, M> {
    /// What a solve for the cheapest path gives.
    pub fn outcome(&self) -> &Outcome<S, M> {
        &self.outcome
    }

    /// The solutions that were listed.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether there are no others.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The limit that ended the list, if one did.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.limit
    }
}

impl<S: Serialize, M: Serialize> Serialize for Listing<S, M> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let mut fields = serializer.serialize_struct("Listing", Outcome::<S, M>::FIELDS + 2)?;
        self.outcome.write_fields(self.limit, &mut fields)?;
        fields.serialize_field("count", &self.count)?;
        fields.serialize_field("complete", &self.is_complete)?;
        fields.end()
    }
}

impl Search {
    /// Hands `visit` each cheapest solution as it is found, until it breaks.
    ///
    /// A solution ends at its first goal, and never goes round a cycle, even a free one.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let clock = statewalk::from_fn(0, |&hour| [(hour + 1) % 12, (hour + 11) % 12], |&hour| hour == 6);
    /// let mut first_hours = Vec::new();
    /// let listing = statewalk::Search::new().all_solutions(&clock, |path| {
    ///     first_hours.push(*path.steps()[0].state());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((first_hours, listing.is_complete()), (vec![1, 11], true));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    pub fn all_solutions<P: Puzzle>(
        &self,
        puzzle: &P,
        visit: impl FnMut(Path<P::State, P::Move>) -> ControlFlow<()>,
    ) -> Result<Listing<P::State, P::Move>, Error> {
        list(&mut Adapter::new(puzzle), |space| space, self, typed_path, visit)
    }
}

pub(crate) fn list_labelled(
    space: &mut dyn Space,
    search: &Search,
    visit: &mut dyn FnMut(Path<String, String>) -> ControlFlow<()>,
) -> Result<Listing<String, String>, Error> {
    let labelled = |space: &(dyn Space + '_), path: &HeldPath| {
        path.map(|state| space.label(state), |from, to| space.move_label(from, to))
    };
    list(space, |space| space, search, labelled, visit)
}

/// Between two solutions, `read` takes the last from the space, which it may know by its type.
fn list<'s, T: States + ?Sized, S, M>(
    space: &mut T,
    erased: impl Fn(&mut T) -> &mut (dyn Space + 's),
    search: &Search,
    read: impl Fn(&T, &HeldPath) -> Path<S, M>,
    mut visit: impl FnMut(Path<S, M>) -> ControlFlow<()>,
) -> Result<Listing<S, M>, Error> {
    let search = &search.started().shortest(true);
    let (outcome, mut walk) = search.run(erased(space), Walk::begin)?;
    let outcome = outcome.map_path(|path| read(space, &path));
    let mut listing =
        Listing { limit: outcome.stopped_by(), outcome, count: 0, is_complete: false };
    let budget = &Budget::new(&search.limits);
    while listing.limit.is_none() {
        let next = walk
            .as_mut()
            .map_or_else(|halt| Err(halt.clone()), |walk| walk.next(erased(space), budget));
        space.check()?;
        match next {
            Err(halt) => listing.limit = Some(halt.into_limit()?),
            Ok(None) => return Ok(Listing { is_complete: true, ..listing }),
            Ok(Some(_)) if listing.count == search.max_solutions => break,
            Ok(Some(mut path)) => {
                listing.count += 1;
                path.unit = space.units().cost;
                path.abridge(search.max_steps);
                if visit(read(space, &path)).is_break() {
                    break;
                }
            }
        }
    }
    Ok(listing)
}

/// A state on the walk's own trail.
struct Frame {
    state: Held,
    id: Id,
    /// Its successors: all of them, and the first that is still to be tried.
    successors: Range<Held>,
    untried: Held,
}

/// A depth-first walk over real states, along the moves that lie on cheapest solutions.
struct Walk {
    goal: Goal,
    cheapest: Option<Cheapest>,
    /// The starts that are left, the next one last.
    starts: Vec<(Held, Id)>,
    trail: Vec<Frame>,
    /// How many states of the trail have each id.
    on_trail: HashMap<Id, u32>,
    poller: Poller,
}

/// The plain outcome, and a walk or what stopped it from beginning.
type Begun = (Outcome<Held, ()>, Result<Walk, Halt>);

impl Walk {
    fn begin(space: &mut dyn Space, query: Query) -> Result<Begun, Error> {
        let question = space.question();
        if question == Question::Values {
            let message =
                "this puzzle's answer is a list of values, so it has no solutions to list";
            return Err(Error::unsupported(message));
        }
        let outcome = answer(space, query, question)?;
        let goal = match (question, outcome.answer()) {
            (Question::Nearest(_) | Question::NearestBelow(_), Some(&Answer::Number(value))) => {
                Goal::Value(value)
            }
            _ => Goal::Own,
        };
        let walk = Self::new(space, Query { goal, ..query.reduced() }, outcome.path().is_some());
        Ok((outcome, walk))
    }

    fn new(space: &mut dyn Space, query: Query, is_solvable: bool) -> Result<Self, Halt> {
        let cheapest = if is_solvable { Cheapest::find(space, query, true)? } else { None };
        let mut starts = cheapest.as_ref().map_or(Ok(Vec::new()), |it| it.starts(space, query))?;
        starts.reverse();
        let (trail, on_trail, poller) = Default::default();
        Ok(Self { goal: query.goal, cheapest, starts, trail, on_trail, poller })
    }

    fn next(&mut self, space: &mut dyn Space, budget: &Budget) -> Result<Option<HeldPath>, Halt> {
        while let Some((state, id)) = self.next_state(space, budget)? {
            let is_goal = space.is_goal(state, self.goal);
            let successors = match is_goal {
                true => space.height()..space.height(),
                false => space.neighbours(state, Direction::Forward, budget)?,
            };
            budget.push(
                &mut self.trail,
                Frame { state, id, untried: successors.start, successors },
            )?;
            self.on_trail.try_reserve(1).map_err(|_| Limit::Memory)?;
            *self.on_trail.entry(id).or_default() += 1;
            if is_goal {
                let mut path = HeldPath::at(self.trail[0].state);
                for frame in &self.trail[1..] {
                    path.push(frame.state, space.cost(frame.state), budget)?;
                }
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    /// Backs up until some move leads on, or else takes another start.
    fn next_state(
        &mut self,
        space: &mut dyn Space,
        budget: &Budget,
    ) -> Result<Option<(Held, Id)>, Limit> {
        while let (Some(frame), Some(cheapest)) = (self.trail.last_mut(), &self.cheapest) {
            self.poller.tick(1, budget)?;
            let (parent, state) = (frame.id, frame.untried);
            if state == frame.successors.end {
                space.release(frame.successors.clone());
                self.on_trail.entry(parent).and_replace_entry_with(|_, n| (n > 1).then_some(n - 1));
                self.trail.pop();
                continue;
            }
            frame.untried += 1;
            let child = space.id_of(state, budget)?;
            if !cheapest.leads_on(Move { parent, child, cost: space.cost(state) }) {
                continue;
            }
            let is_here =
                |frame: &Frame| frame.id == child && space.is_same_state(frame.state, state);
            if !(self.on_trail.contains_key(&child) && self.trail.iter().rev().any(is_here)) {
                return Ok(Some((state, child)));
            }
        }
        Ok(self.starts.pop())
    }
}
