//! Custom rules in reverse, as more custom rules.
//!
//! A rule ties the old values of the slots that it sets to the new ones. Those equations are solved
//! for the old values. Where they can't be, each value that a slot may have held is a rule.

use super::action::Action;
use super::model::Model;
use super::term::{Op, Term};

/// A slot's old value is the slot this much further on.
const OLD: usize = 1 << 20;

/// The most values to try for one slot, and the most rules to undo one.
const MOST_CASES: u64 = 64;

/// The terms to go through before giving up.
const EFFORT: usize = 2_000_000;

fn is_old(slot: usize) -> bool {
    slot >= OLD
}

/// The moves that undo the model's custom rules. `None` if they are too many, or could meet a fault.
pub(super) fn actions(model: &Model) -> Option<Vec<Action>> {
    let maxima = model.maxima();
    let mut solver =
        Solver { model, maxima: &maxima, actions: Vec::new(), effort: EFFORT, cases: 0 };
    for action in model.actions.iter().filter(|action| action.transfer.is_none()) {
        let changes = &action.changes;
        let is_set = |slot: usize| changes.iter().any(|&(own, _)| own == slot);
        let before = |term: &Term| {
            term.substituted(&|slot| Term::Slot(if is_set(slot) { slot + OLD } else { slot }))
        };
        let mut conditions = Vec::from_iter(model.forbid.clone().map(Term::negated));
        conditions.extend(action.guard.iter().flat_map(Term::conjuncts).map(before));
        for (slot, value) in changes {
            let new = Term::Slot(*slot).then(Op::Add, Term::Const(model.declared(*slot).1));
            conditions.push(before(value).then(Op::Eq, new));
        }
        let old = changes.iter().map(|&(slot, _)| (slot, Term::Slot(slot + OLD))).collect();
        solver.cases = 0;
        solver.solve(Undoing { conditions, old })?;
    }
    Some(solver.actions)
}

/// If `term` is one unknown slot, plus or minus what is known, that slot and its value when
/// `term` is `value`.
pub(super) fn solved(
    term: &Term,
    value: Term,
    is_unknown: &impl Fn(usize) -> bool,
) -> Option<(usize, Term)> {
    let (op, operands) = match term {
        Term::Slot(slot) if is_unknown(*slot) && !value.reads(is_unknown) => {
            return Some((*slot, value));
        }
        Term::Apply { op: op @ (Op::Add | Op::Sub), operands, .. } => (*op, operands),
        _ => return None,
    };
    let place = operands.iter().position(|operand| operand.reads(is_unknown))?;
    let mut others = [&operands[..place], &operands[place + 1..]].concat().into_iter();
    let value = match (op, place) {
        (Op::Add, _) => others.fold(value, |rest, other| rest.then(Op::Sub, other)),
        (_, 0) => others.fold(value, |rest, other| rest.then(Op::Add, other)),
        _ => {
            let first = others.next()?;
            others.chain([value]).fold(first, |rest, other| rest.then(Op::Sub, other))
        }
    };
    solved(&operands[place], value, is_unknown)
}

/// What is known of the state before a move.
#[derive(Clone)]
struct Undoing {
    conditions: Vec<Term>,
    old: Vec<(usize, Term)>,
}

struct Solver<'a> {
    model: &'a Model,
    maxima: &'a [u64],
    actions: Vec<Action>,
    effort: usize,
    /// The rules so far for this one.
    cases: u64,
}

impl Solver<'_> {
    fn solve(&mut self, mut undoing: Undoing) -> Option<()> {
        while !undoing.conditions.contains(&Term::FALSE) {
            let Some(&(open, _)) = undoing.old.iter().find(|(_, old)| old.reads(&is_old)) else {
                return self.finish(undoing);
            };
            let mut equations = undoing.conditions.iter().enumerate();
            if let Some((at, (slot, value))) =
                equations.find_map(|(at, it)| Some((at, by_sums(it)?)))
            {
                undoing.conditions.remove(at);
                self.assume(&mut undoing, slot - OLD, value)?;
            } else if let Some(value) =
                undoing.conditions.iter().find_map(|it| self.by_table(it, open))
            {
                self.assume(&mut undoing, open, value)?;
            } else {
                for value in 0..=Some(self.maxima[open]).filter(|&most| most < MOST_CASES)? {
                    let mut case = undoing.clone();
                    self.assume(&mut case, open, Term::Const(value.into()))?;
                    self.solve(case)?;
                }
                break;
            }
        }
        Some(())
    }

    /// The old value of `slot`, if a function of it alone, such as `(x + 1) % 3`, is known and
    /// never gives the same twice.
    fn by_table(&self, equation: &Term, slot: usize) -> Option<Term> {
        let Term::Apply { op: Op::Eq, operands, .. } = equation else { return None };
        let [function, known] = &operands[..] else { return None };
        let is_other = |other| other != slot + OLD;
        if self.maxima[slot] >= MOST_CASES || function.reads(&is_other) || known.reads(&is_old) {
            return None;
        }
        let (mut results, mut old) = (Vec::new(), Term::Const(0));
        for value in 0..=i128::from(self.maxima[slot]) {
            let result = function.evaluate(&|_| value).ok().filter(|it| !results.contains(it))?;
            results.push(result);
            old = known.clone().then(Op::Eq, Term::Const(result)).choose(Term::Const(value), old);
        }
        function.reads_state().then_some(old)
    }

    fn assume(&mut self, undoing: &mut Undoing, slot: usize, value: Term) -> Option<()> {
        let with = |own: usize| if own == slot + OLD { value.clone() } else { Term::Slot(own) };
        let terms = undoing.conditions.iter_mut().chain(undoing.old.iter_mut().map(|it| &mut it.1));
        for term in terms {
            let reads = term.reads(&|own| own == slot + OLD);
            self.effort =
                self.effort.checked_sub(term.size() * if reads { value.size() } else { 1 })?;
            if reads {
                *term = Some(term.substituted(&with)).filter(|it| it.depth() <= Term::MAX_DEPTH)?;
            }
        }
        Some(())
    }

    fn finish(&mut self, Undoing { conditions, old }: Undoing) -> Option<()> {
        let ranges = old.iter().flat_map(|(slot, value)| {
            let ends = [(Op::Ge, 0), (Op::Le, self.maxima[*slot].into())];
            ends.map(|(op, end)| value.clone().then(op, Term::Const(end)))
        });
        let mut guard = Term::TRUE;
        for condition in ranges.chain(conditions) {
            match condition.bounds(self.maxima)? {
                (0, 0) => return Some(()),
                (1, 1) => {}
                _ => guard = guard.then(Op::And, condition),
            }
        }
        let declared = |(slot, value): (usize, Term)| {
            (slot, value.then(Op::Add, Term::Const(self.model.declared(slot).1)))
        };
        self.actions.push(Action::new(guard, old.into_iter().map(declared).collect()));
        self.cases += 1;
        (self.cases <= MOST_CASES).then_some(())
    }
}

fn by_sums(equation: &Term) -> Option<(usize, Term)> {
    let Term::Apply { op: Op::Eq, operands, .. } = equation else { return None };
    let [a, b] = &operands[..] else { return None };
    solved(a, b.clone(), &is_old).or_else(|| solved(b, a.clone(), &is_old))
}
