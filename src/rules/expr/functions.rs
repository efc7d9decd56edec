//! The built-in functions.

use super::operators::typed;
use super::syntax::Form;
use super::{List, Meaning, Name, Op, Quantity, Scope, Syntax, Term, Type};
use crate::rules::mistake::{Checked, Mistake, Span};

const FUNCTIONS: [&str; 15] = [
    "abs",
    "all",
    "any",
    "count",
    "exists",
    "floor",
    "gcd",
    "join",
    "len",
    "max",
    "min",
    "neighbours",
    "share",
    "subsets",
    "sum",
];

/// A function that combines many items into one.
#[derive(Clone, Copy)]
struct Fold<'a> {
    function: &'a Name,
    op: Op,
    takes: Type,
    gives: Type,
}

impl Scope {
    pub(super) fn call(&mut self, function: &Name, arguments: &[Syntax]) -> Checked<Meaning> {
        use Type::{Condition, Number};
        let (name, span) = (function.text.to_lowercase(), &function.span);
        if let Some(definition) = self.definition(&name).filter(|it| !it.parameters.is_empty()) {
            let arguments = self.lower_all(arguments)?;
            return self.expand(&definition, arguments, span);
        }
        let (op, takes, gives) = match name.as_str() {
            "all" => (Op::And, Condition, Condition),
            "any" => (Op::Or, Condition, Condition),
            "count" => (Op::Add, Condition, Number),
            "gcd" => (Op::Gcd, Number, Number),
            "max" => (Op::Max, Number, Number),
            "min" => (Op::Min, Number, Number),
            "sum" => (Op::Add, Number, Number),
            _ => return self.call_other(function, &name, arguments),
        };
        let fold = Fold { function, op, takes, gives };
        match arguments {
            [list] => self.fold_list(fold, list),
            _ => self.fold_arguments(fold, arguments),
        }
    }

    fn call_other(&mut self, function: &Name, name: &str, given: &[Syntax]) -> Checked<Meaning> {
        let takes =
            |what: &str| Err(Mistake::new(&function.span, format!("`{name}` takes {what}")));
        let (values, span) = (self.lower_all(given)?, &given[0].span);
        let role = &format!("the argument of `{name}`");
        match (name, &values[..]) {
            // `gcd(x, 0)` is the absolute value of `x`.
            ("abs", [number]) => self.operate(Op::Gcd, [number.clone(), 0.into()], [span; 2]),
            ("floor", [number]) => self.map(number.clone(), span, &|scope, number| {
                let number = scope.single(number, Type::Number, span, role)?;
                scope.grow(1, span)?;
                let one = Quantity::whole(Term::Const(1)).into();
                typed(number.then(Op::Div, one, span)?, Type::Number, span)
            }),
            ("abs" | "floor", _) => takes("one number"),
            ("exists", [item]) => self.across([item.clone()], span, &|scope, [item]| {
                scope.copy(&Meaning::Condition(scope.exists(&item)), span)
            }),
            ("len", [list]) => Ok((self.present(list, span, role)?.len() as i128).into()),
            ("neighbours" | "neighbors", [cell]) => self.neighbours(cell, span),
            ("exists" | "len" | "neighbours" | "neighbors", _) => takes("one argument"),
            ("join", lists) => {
                let items: Vec<_> = lists.iter().flat_map(Meaning::leaves).cloned().collect();
                self.spend(items.iter().map(Meaning::size).sum(), span)?;
                Ok(List::new(items.into_iter().filter(|it| !it.is_hole()).collect(), span)?.into())
            }
            ("share", [vessel, liquid]) => self.share(vessel, liquid, [span, &given[1].span]),
            ("share", _) => takes("a vessel and a liquid"),
            ("subsets", [list, sizes]) => {
                let items = self.present(list, span, role)?;
                self.subsets(&items, sizes, &given[1].span)
            }
            ("subsets", _) => takes("a list, and a size or a range of sizes"),
            _ => {
                let defined = self.definitions.iter().filter(|it| !it.parameters.is_empty());
                let known = FUNCTIONS.into_iter().chain(defined.map(|it| it.name.text.as_str()));
                Err(Mistake::unknown(&function.span, "function", &function.text, known))
            }
        }
    }

    /// The members of a list, without its holes.
    fn present(&mut self, list: &Meaning, span: &Span, role: &str) -> Checked<Vec<Meaning>> {
        let members = self.members(list, span, role)?;
        self.spend(members.len(), span)?;
        Ok(members.into_iter().filter(|member| !member.is_hole()).collect())
    }

    /// Folds a call with several arguments. Arguments that are lists are combined item by item, so
    /// `max([1, 5], 3)` is `[3, 5]`.
    fn fold_arguments(&mut self, fold: Fold, arguments: &[Syntax]) -> Checked<Meaning> {
        let mut all = None;
        for argument in arguments {
            let value = self.lower(argument)?;
            let value = self.map(value, &argument.span, &|scope, item| {
                scope.fold_item(fold, item, &argument.span)
            })?;
            all = Some(self.fold_in(fold, all, value)?);
        }
        Ok(all.expect("a call has an argument"))
    }

    fn fold_list(&mut self, fold: Fold, argument: &Syntax) -> Checked<Meaning> {
        let span = &argument.span;
        let neutral = match (fold.op, fold.takes) {
            (Op::Min | Op::Max, _) => None,
            (op, Type::Condition) => Some(Meaning::Condition(Term::Const((op == Op::And).into()))),
            (_, Type::Number) => Some(0.into()),
        };
        let list = match &argument.form {
            Form::Each(item, choices) => self.each(item, choices, neutral.clone(), span)?,
            _ => self.lower(argument)?,
        };
        let mut items = Vec::new();
        if list.as_list().is_some() || list.is_missing() {
            self.flatten(list, &mut items, span)?;
        } else if self.vessels.is_empty() {
            let fault = "a function with one argument needs a list, or vessels to run over";
            return Err(Mistake::new(span, fault));
        } else {
            // An argument that is not a list counts once for each vessel.
            items =
                (1..self.vessels.len()).map(|_| self.copy(&list, span)).collect::<Checked<_>>()?;
            items.push(list);
        }
        if items.is_empty() || fold.op == Op::Gcd && items.len() == 1 {
            let empty = || Mistake::new(span, "this list is empty, so it has no least or greatest");
            items.push(neutral.ok_or_else(empty)?);
        }
        let mut all = None;
        for item in items {
            let item = if item.is_missing() { item } else { self.fold_item(fold, item, span)? };
            all = Some(self.fold_in(fold, all, item)?);
        }
        Ok(all.expect("there is an item"))
    }

    /// Adds the single items of `value`, without its holes, to `items`.
    fn flatten(&mut self, value: Meaning, items: &mut Vec<Meaning>, span: &Span) -> Checked<()> {
        let Meaning::List(list) = value else {
            items.extend(Some(value).filter(|item| !item.is_hole()));
            return Ok(());
        };
        self.items_of(list, span)?.into_iter().try_for_each(|item| self.flatten(item, items, span))
    }

    fn fold_item(&mut self, fold: Fold, item: Meaning, span: &Span) -> Checked<Meaning> {
        let role = format!("the argument of `{}`", fold.function.text.to_lowercase());
        typed(self.single(item, fold.takes, span, &role)?, fold.gives, span)
    }

    fn fold_in(&mut self, fold: Fold, all: Option<Meaning>, next: Meaning) -> Checked<Meaning> {
        let Some(all) = all else { return Ok(next) };
        self.operate(fold.op, [all, next], [&fold.function.span; 2])
    }

    /// Every subset of `items` whose size is in `sizes`. The items of a subset keep their order.
    fn subsets(&mut self, items: &[Meaning], sizes: &Meaning, span: &Span) -> Checked<Meaning> {
        let (mut subsets, mut total) = (Vec::new(), 0);
        for size in sizes.leaves() {
            let size = self.as_integer(size.clone(), span, "the size of a subset")?;
            let size = usize::try_from(size).ok().filter(|&size| size <= items.len());
            let mut places = size.map(|size| Vec::from_iter(0..size));
            while let Some(taken) = places {
                let subset: Vec<Meaning> = taken.iter().map(|&at| items[at].clone()).collect();
                total += 1 + subset.len();
                List::check_size(total, span)?;
                self.spend(1 + subset.iter().map(Meaning::size).sum::<usize>(), span)?;
                subsets.push(List::new(subset, span)?.into());
                places = next_subset(taken, items.len());
            }
        }
        Ok(List::new(subsets, span)?.into())
    }
}

/// The combination after `places` in lexicographic order, or `None` after the last. A combination
/// is an ascending list of indices below `end`.
fn next_subset(mut places: Vec<usize>, end: usize) -> Option<Vec<usize>> {
    let size = places.len();
    let moved = (0..size).rfind(|&at| places[at] + size - at < end)?;
    let first = places[moved] + 1;
    places[moved..].iter_mut().zip(first..).for_each(|(place, next)| *place = next);
    Some(places)
}
