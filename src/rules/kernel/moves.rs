//! Compiles a model's moves and goal to programs. It mirrors `play/moves.rs`, with masks in place
//! of branches.

use std::borrow::Cow;

use super::affine::Affine;
use super::builder::Builder;
use super::coded_model::CodedModel;
use super::codes::Parents;
use super::program::{Operation, Program};
use super::terms::Inputs;
use crate::puzzle::Question;
use crate::rules::action::{Action, Litres, MAX_MOVES};
use crate::rules::model::Model;
use crate::rules::term::{Op, Term};

/// What a program emits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Output {
    /// The codes of the successors. A parent's own code may be among them, in place of a move that
    /// is illegal or changes nothing.
    Successors,
    /// Exactly the legal moves, with their costs.
    Moves,
    Goals,
}

/// `None` if the model's numbers are too large for lanes, or its moves too many.
pub(super) fn compile(coded: CodedModel, output: Output) -> Option<Program> {
    compile_actions(coded, output, &mut coded.model.all_actions(), coded.model.forbid.as_ref())
}

/// Like [`compile`], but with `actions` and `forbid` in place of the model's own.
pub(super) fn compile_actions(
    coded: CodedModel,
    output: Output,
    actions: &mut dyn Iterator<Item = Cow<Action>>,
    forbid: Option<&Term>,
) -> Option<Program> {
    let (mut builder, codes) = Builder::new(coded.max_code);
    let parents = Parents::decode(&mut builder, codes, coded.blocks, coded.model);
    let (CodedModel { model, symmetric_slots, stays_on_rim, .. }, maxima) =
        (coded, coded.model.maxima());
    let mut compiler = Compiler {
        builder,
        parents,
        model,
        forbid,
        symmetric_slots,
        stays_on_rim,
        output,
        maxima,
        ranged_moves: 0,
    };
    if output == Output::Goals {
        compiler.goals();
    } else {
        for action in actions {
            compiler.action(&action);
            if compiler.builder.has_given_up() {
                return None;
            }
        }
    }
    compiler.builder.finish()
}

struct Compiler<'a> {
    builder: Builder,
    parents: Parents<'a>,
    model: &'a Model,
    forbid: Option<&'a Term>,
    symmetric_slots: &'a [Vec<usize>],
    stays_on_rim: bool,
    output: Output,
    maxima: Vec<u64>,
    /// How many moves the `Litres::UpTo` ranges have been unrolled into so far.
    ranged_moves: u64,
}

/// The result of one move in every lane: the new slots, the litres shifted, and two masks.
struct MoveColumns {
    slots: Vec<Affine>,
    litres: Affine,
    /// The lanes where the move's conditions hold. The move may still change nothing in them.
    is_allowed: Affine,
    is_change: Affine,
}

fn number(number: impl Into<i128>) -> Affine {
    Affine::constant(number)
}

impl Compiler<'_> {
    fn term(&mut self, term: &Term, litres: &Affine, active: &Affine) -> Affine {
        self.builder.term(term, Inputs { slots: &self.parents.slots, litres }, active)
    }

    fn condition(&mut self, term: Option<&Term>, litres: &Affine, active: &Affine) -> Affine {
        term.map_or(number(1), |term| self.term(term, litres, active))
    }

    fn emit(&mut self, codes: &Affine, mask: &Affine, costs: &Affine) {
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
        let mut is_open = number(1);
        if let Some(counter) = self.model.counter {
            let made = &self.parents.slots[self.model.named_slots()];
            let barred = counter.limit.into_iter().chain((!action.may_be_first).then_some(0));
            for count in barred {
                let is_other = self.builder.binary(Op::Ne, made, &number(count));
                is_open = self.builder.and(&is_open, &is_other);
            }
        }
        let Some(transfer) = &action.transfer else { return self.custom_rule(action, &is_open) };
        for (litres, is_amount) in self.amounts(&transfer.litres) {
            let is_open = self.builder.and(&is_open, &is_amount);
            self.transfer(action, litres, &is_open);
        }
    }

    /// Each amount that a transfer may move, and the lanes where it is one of the choices.
    fn amounts(&mut self, litres: &Litres) -> Vec<(Affine, Affine)> {
        let (none, all) = (&number(0), &number(1));
        let values = Vec::from_iter(litres.terms().iter().map(|term| self.term(term, none, all)));
        if let (Litres::UpTo(_), [most]) = (litres, &values[..]) {
            self.ranged_moves = self.ranged_moves.saturating_add(most.high.max(0) as u64);
            if self.ranged_moves > MAX_MOVES as u64 {
                self.builder.give_up();
                return Vec::new();
            }
            let choice =
                |litres| (number(litres), self.builder.binary(Op::Ge, most, &number(litres)));
            return (1..=most.high).map(choice).collect();
        }
        let mut amounts = Vec::new();
        for (place, litres) in values.iter().enumerate() {
            let mut is_amount = self.builder.binary(Op::Ge, litres, none);
            for earlier in &values[..place] {
                let differs = self.builder.binary(Op::Ne, &earlier.minus(litres), none);
                is_amount = self.builder.and(&is_amount, &differs);
            }
            amounts.push((litres.clone().within(0, litres.high.max(0)), is_amount));
        }
        amounts
    }

    /// A transfer's guard keeps its vessels in range, so the new values need no check.
    fn transfer(&mut self, action: &Action, litres: Affine, is_open: &Affine) {
        let is_change = self.builder.binary(Op::Ne, &litres, &number(0));
        let is_tried = self.builder.and(is_open, &is_change);
        let guard = self.condition(action.guard.as_ref(), &litres, &is_tried);
        let is_allowed = self.builder.and(is_open, &guard);
        let mut slots = self.parents.slots.clone();
        for (slot, term) in &action.changes {
            slots[*slot] = self.term(term, &litres, &is_allowed).within(0, self.maxima[*slot]);
        }
        self.offer(action, MoveColumns { slots, litres, is_allowed, is_change });
    }

    fn custom_rule(&mut self, action: &Action, is_open: &Affine) {
        let none = &number(0);
        let guard = self.condition(action.guard.as_ref(), none, is_open);
        let is_allowed = self.builder.and(is_open, &guard);
        let (mut slots, mut is_change) = (self.parents.slots.clone(), number(0));
        let (mut gained, mut net) = (number(0), number(0));
        for (slot, term) in &action.changes {
            let (_, min, _) = self.model.declared(*slot);
            let stored = self.term(term, none, &is_allowed).minus(&number(min));
            let stored = self.builder.checked(stored, self.maxima[*slot], &is_allowed);
            let change = stored.minus(&slots[*slot]);
            let differs = self.builder.binary(Op::Ne, &change, none);
            is_change = self.builder.binary(Op::Max, &is_change, &differs);
            if *slot < self.model.vessels.len() {
                gained = gained.plus(&self.builder.binary(Op::Max, &change, none));
                net = net.plus(&change);
            }
            slots[*slot] = stored;
        }
        // A custom rule's `litres` is the vessels' total gain or their total loss, whichever is
        // more.
        let litres = self.builder.binary(Op::Max, &gained, &gained.minus(&net));
        self.offer(action, MoveColumns { slots, litres, is_allowed, is_change });
    }

    /// Adds the move to the count of moves, applies `forbid` and the symmetry, and emits the
    /// children.
    fn offer(
        &mut self,
        action: &Action,
        MoveColumns { mut slots, litres, is_allowed, is_change }: MoveColumns,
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
        self.make_canonical(&mut slots);
        let last_face = self.last_face(action);
        let children = self.parents.encode(&mut self.builder, &slots, last_face);
        if self.output == Output::Moves {
            let cost = self.term(&action.cost, &litres, &is_legal);
            let cost = self.builder.checked(cost, u64::MAX, &is_legal);
            self.emit(&children, &is_legal, &cost);
        } else if self.model.counter.is_some() {
            self.emit(&children, &is_legal, &litres);
        } else {
            // A move that changes nothing emits its parent's code, which is harmless, so the mask
            // can leave out `is_change`.
            let is_harmless = self.builder.and(&is_allowed, &is_clear);
            self.emit(&children, &is_harmless, &litres);
        }
    }

    /// A slot such that, after `action` and the sorting of symmetric slots, some vessel at or
    /// before that slot is empty or full. `None` if that isn't known.
    fn last_face(&self, action: &Action) -> Option<usize> {
        let vessels = action
            .changes
            .iter()
            .map(|&(slot, _)| slot)
            .filter(|&slot| slot < self.model.vessels.len());
        // The codec has no block for a face of a vessel whose maximum is 0.
        if !self.stays_on_rim || vessels.clone().any(|vessel| self.maxima[vessel] == 0) {
            return None;
        }
        let sorted = self
            .symmetric_slots
            .iter()
            .filter(|group| vessels.clone().any(|it| group.contains(&it)));
        sorted.flatten().copied().chain(vessels.clone()).max()
    }

    /// Sorts each group of symmetric slots into descending order, with a sorting network. The
    /// parents' groups are already sorted, so only the slots that changed need to be inserted.
    fn make_canonical(&mut self, slots: &mut [Affine]) {
        for group in self.symmetric_slots {
            let is_kept = |slot: &usize| slots[*slot] == self.parents.slots[*slot];
            let (kept, changed): (Vec<usize>, Vec<usize>) =
                group.iter().partition(|slot| is_kept(slot));
            let mut sorted: Vec<Affine> = kept.iter().map(|&slot| slots[slot].clone()).collect();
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
