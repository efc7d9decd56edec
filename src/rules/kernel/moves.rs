//! From a model's moves and goal to programs. It mirrors `play/moves.rs`, with masks for branches.

use super::builder::Builder;
use super::codes::Parents;
use super::program::{Operation, Program};
use super::source::Source;
use super::terms::Inputs;
use super::value::Value;
use crate::puzzle::Question;
use crate::rules::model::{Action, Effect, MAX_MOVES, Model, Style};
use crate::rules::term::{Op, Term};

/// What a program hands on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Output {
    /// The children, among which a parent may stand for a move that changes nothing.
    Successors,
    /// Exactly the legal moves, with their costs.
    Moves,
    Goals,
}

/// `None` if the model's numbers are too large for lanes, or its moves too many.
pub(super) fn compile(source: Source, output: Output) -> Option<Program> {
    compile_actions(source, output, &source.model.actions, source.model.forbid.as_ref())
}

/// The same for other `actions` on the model's states.
pub(super) fn compile_actions(
    source: Source,
    output: Output,
    actions: &[Action],
    forbid: Option<&Term>,
) -> Option<Program> {
    let (mut builder, codes) = Builder::new(source.max_code);
    let parents = Parents::decode(&mut builder, codes, source.patches, source.model);
    let (Source { model, twins, stays_on_rim, .. }, maxima) = (source, source.model.maxima());
    let mut compiler = Compiler {
        builder,
        parents,
        model,
        forbid,
        twins,
        stays_on_rim,
        output,
        maxima,
        any_pours: 0,
    };
    if output == Output::Goals {
        compiler.goals();
    } else {
        actions.iter().for_each(|action| compiler.action(action));
    }
    compiler.builder.finish()
}

struct Compiler<'a> {
    builder: Builder,
    parents: Parents<'a>,
    model: &'a Model,
    forbid: Option<&'a Term>,
    twins: &'a [Vec<usize>],
    stays_on_rim: bool,
    output: Output,
    maxima: Vec<u64>,
    /// The amounts that `pour-any` has been written out for.
    any_pours: u64,
}

/// One move, in every lane.
struct Outcome {
    slots: Vec<Value>,
    /// The slots that it writes, whether or not it changes them.
    written: Vec<usize>,
    litres: Value,
    /// Where its conditions hold. It may still change nothing there.
    is_allowed: Value,
    is_change: Value,
}

fn number(number: impl Into<i128>) -> Value {
    Value::constant(number)
}

impl Compiler<'_> {
    fn term(&mut self, term: &Term, litres: &Value, active: &Value) -> Value {
        self.builder.term(term, Inputs { slots: &self.parents.slots, litres }, active)
    }

    fn condition(&mut self, term: Option<&Term>, litres: &Value, active: &Value) -> Value {
        term.map_or(number(1), |term| self.term(term, litres, active))
    }

    fn emit(&mut self, codes: &Value, mask: &Value, costs: &Value) {
        if mask.known() == Some(0) {
            return;
        }
        let (is_masked, codes) = (mask.known().is_none(), self.builder.wrapped(codes));
        let mask = if is_masked || self.output != Output::Successors {
            self.builder.wrapped(mask)
        } else {
            codes
        };
        let costs = if self.output == Output::Moves { self.builder.exact(costs) } else { codes };
        self.builder.write(Operation::Emit { is_masked }, &[codes, mask, costs]);
    }

    fn goals(&mut self) {
        let (model, none) = (self.model, &number(0));
        let mut is_goal = self.condition(model.goal.as_ref(), none, &number(1));
        match model.question {
            Question::Nearest(target) | Question::NearestBelow(target) => {
                let mut is_exact = number(0);
                for term in &model.values {
                    let value = self.term(term, none, &is_goal);
                    let is_equal = self.builder.binary(Op::Eq, &value, &number(target));
                    is_exact = self.builder.binary(Op::Max, &is_exact, &is_equal);
                }
                is_goal = self.builder.and(&is_goal, &is_exact);
            }
            Question::Values => {}
            _ if model.goal.is_none() => is_goal = number(0),
            _ => {}
        }
        self.emit(&self.parents.codes.clone(), &is_goal, none);
    }

    fn action(&mut self, action: &Action) {
        if self.builder.has_given_up() {
            return;
        }
        let mut is_open = number(1);
        if let Some(counter) = self.model.counter {
            let made = &self.parents.slots[self.model.named_slots()];
            let barred = counter.limit.into_iter().chain((!action.may_be_first).then_some(0));
            for count in barred {
                let is_other = self.builder.binary(Op::Ne, made, &number(count));
                is_open = self.builder.and(&is_open, &is_other);
            }
        }
        self.effect(action, &action.effect, &is_open);
    }

    fn effect(&mut self, action: &Action, effect: &Effect, is_open: &Value) {
        match *effect {
            Effect::Fill(to) => {
                let room = number(self.maxima[to]).minus(&self.parents.slots[to]);
                self.shift(action, (None, Some(to)), room, is_open.clone());
            }
            Effect::Empty(from) => {
                self.shift(
                    action,
                    (Some(from), None),
                    self.parents.slots[from].clone(),
                    is_open.clone(),
                );
            }
            Effect::Pour { style, from, to } => self.pour(action, style, (from, to), is_open),
            Effect::Set(ref changes) => self.assign(action, changes, is_open),
            Effect::Jugs(_) => {
                for part in effect.parts(self.model.vessels.len()) {
                    if self.builder.has_given_up() {
                        return;
                    }
                    self.effect(action, &part, is_open);
                }
            }
        }
    }

    /// Writes a move for each amount at which the pour may stop.
    fn pour(&mut self, action: &Action, style: Style, (from, to): (usize, usize), is_open: &Value) {
        let (source, target) = (self.parents.slots[from].clone(), self.parents.slots[to].clone());
        let most = match self.model.vessels[to].capacity {
            // A vessel that can hold the whole total never stops a pour.
            Some(full) if self.model.greatest_total().is_none_or(|total| full < total) => {
                self.builder.binary(Op::Min, &source, &number(full).minus(&target))
            }
            _ => source.clone(),
        };
        let stops = match style {
            Style::Plain => {
                return self.shift(action, (Some(from), Some(to)), most, is_open.clone());
            }
            Style::Double => vec![(target, number(1))],
            Style::DoubleUnequal => {
                vec![(target.clone(), self.builder.binary(Op::Ne, &source, &target))]
            }
            Style::Merge => vec![(source.clone(), self.builder.binary(Op::Eq, &source, &target))],
            Style::All => vec![(source, number(1))],
            Style::Any => {
                self.any_pours = self.any_pours.saturating_add(most.high as u64);
                if self.any_pours > MAX_MOVES as u64 {
                    return self.builder.give_up();
                }
                (1..=most.high).map(|litres| (number(litres), number(1))).collect()
            }
            Style::ToMark => self.marks((from, to)),
        };
        for (litres, is_stop) in stops {
            let fits = [(Op::Le, &most), (Op::Ge, &number(0))]
                .map(|(op, end)| self.builder.binary(op, &litres, end));
            let conditions = fits.iter().chain([&is_stop]);
            let is_allowed =
                conditions.fold(is_open.clone(), |all, next| self.builder.and(&all, next));
            self.shift(action, (Some(from), Some(to)), litres.within(0, most.high), is_allowed);
        }
    }

    /// The amounts that bring either vessel to a mark, and where each is not a repeat.
    fn marks(&mut self, (from, to): (usize, usize)) -> Vec<(Value, Value)> {
        let (source, target) = (&self.parents.slots[from], &self.parents.slots[to]);
        let falls = self.model.vessels[from].marks.iter().map(|&mark| source.minus(&number(mark)));
        let mut stops: Vec<_> = falls.clone().map(|litres| (litres, number(1))).collect();
        for &mark in &self.model.vessels[to].marks {
            let (litres, mut is_new) = (number(mark).minus(target), number(1));
            for fall in falls.clone() {
                let differs = self.builder.binary(Op::Ne, &fall, &litres);
                is_new = self.builder.and(&is_new, &differs);
            }
            stops.push((litres, is_new));
        }
        stops
    }

    fn shift(
        &mut self,
        action: &Action,
        (from, to): (Option<usize>, Option<usize>),
        litres: Value,
        is_allowed: Value,
    ) {
        let is_change = self.builder.binary(Op::Ne, &litres, &number(0));
        let is_tried = self.builder.and(&is_allowed, &is_change);
        let guard = self.condition(action.guard.as_ref(), &litres, &is_tried);
        let mut slots = self.parents.slots.clone();
        for (vessel, sign) in [(from, -1), (to, 1)] {
            if let Some(vessel) = vessel {
                slots[vessel] =
                    slots[vessel].plus_times(&litres, sign).within(0, self.maxima[vessel]);
            }
        }
        let is_allowed = self.builder.and(&is_allowed, &guard);
        let written = from.into_iter().chain(to).collect();
        self.offer(action, Outcome { slots, written, litres, is_allowed, is_change });
    }

    fn assign(&mut self, action: &Action, changes: &[(usize, Term)], is_open: &Value) {
        let none = &number(0);
        let guard = self.condition(action.guard.as_ref(), none, is_open);
        let is_allowed = self.builder.and(is_open, &guard);
        let (mut slots, mut is_change) = (self.parents.slots.clone(), number(0));
        let (mut gained, mut net) = (number(0), number(0));
        for (slot, term) in changes {
            let (_, min, _) = self.model.declared(*slot);
            let stored = self.term(term, none, &is_allowed).minus(&number(min));
            let stored = self.builder.checked(stored, self.maxima[*slot], &is_allowed);
            let change = stored.minus(&slots[*slot]);
            let differs = self.builder.binary(Op::Ne, &change, none);
            is_change = self.builder.binary(Op::Max, &is_change, &differs);
            if *slot < self.model.vessels.len() {
                (gained, net) =
                    (gained.plus(&self.builder.binary(Op::Max, &change, none)), net.plus(&change));
            }
            slots[*slot] = stored;
        }
        // What the vessels gain or what they lose, whichever is more.
        let litres = self.builder.binary(Op::Max, &gained, &gained.minus(&net));
        let written = changes.iter().map(|&(slot, _)| slot).collect();
        self.offer(action, Outcome { slots, written, litres, is_allowed, is_change });
    }

    /// Counts the move, applies `forbid` and the symmetry, and hands on the children.
    fn offer(
        &mut self,
        action: &Action,
        Outcome { mut slots, written, litres, is_allowed, is_change }: Outcome,
    ) {
        let is_made = self.builder.and(&is_allowed, &is_change);
        if let Some(counter) = self.model.counter {
            let made = &mut slots[self.model.named_slots()];
            *made = counter.limit.map_or(number(1), |limit| made.plus(&number(1)).within(0, limit));
        }
        let mut is_clear = number(1);
        if let Some(forbid) = self.forbid {
            let inputs = Inputs { slots: &slots, litres: &number(0) };
            is_clear = is_clear.minus(&self.builder.term(forbid, inputs, &is_made));
        }
        let is_legal = self.builder.and(&is_made, &is_clear);
        self.sort_twins(&mut slots);
        let last_face = self.last_face(&written);
        let children = self.parents.encode(&mut self.builder, &slots, last_face);
        if self.output == Output::Moves {
            let cost = self.term(&action.cost, &litres, &is_legal);
            let cost = self.builder.checked(cost, u64::MAX, &is_legal);
            self.emit(&children, &is_legal, &cost);
        } else if self.model.counter.is_some() {
            self.emit(&children, &is_legal, &litres);
        } else {
            // A move that changes nothing leads to its parent, so it needs no mask.
            let is_harmless = self.builder.and(&is_allowed, &is_clear);
            self.emit(&children, &is_harmless, &litres);
        }
    }

    /// A vessel that is no earlier than the first one on the rim, after a move writes these slots.
    fn last_face(&self, written: &[usize]) -> Option<usize> {
        let vessels = written.iter().copied().filter(|&slot| slot < self.model.vessels.len());
        // A vessel that holds nothing has no face.
        if !self.stays_on_rim || vessels.clone().any(|vessel| self.maxima[vessel] == 0) {
            return None;
        }
        let sorted =
            self.twins.iter().filter(|group| vessels.clone().any(|it| group.contains(&it)));
        sorted.flatten().copied().chain(vessels.clone()).max()
    }

    /// A sorting network. The parents' twins descend, so only those that changed need a place.
    fn sort_twins(&mut self, slots: &mut [Value]) {
        for group in self.twins {
            let is_kept = |slot: &usize| slots[*slot] == self.parents.slots[*slot];
            let (kept, changed): (Vec<usize>, Vec<usize>) =
                group.iter().partition(|slot| is_kept(slot));
            let mut sorted: Vec<Value> = kept.iter().map(|&slot| slots[slot].clone()).collect();
            for slot in changed {
                let mut carried = slots[slot].clone();
                for amount in &mut sorted {
                    let greater = self.builder.binary(Op::Max, amount, &carried);
                    carried = self.builder.binary(Op::Min, amount, &carried);
                    *amount = greater;
                }
                sorted.push(carried);
            }
            group.iter().zip(sorted).for_each(|(&slot, amount)| slots[slot] = amount);
        }
    }
}
