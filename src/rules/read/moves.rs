//! The built-in moves, the pipes that restrict them, and what every move has: a guard and a cost.

use std::collections::HashSet;

use super::top_level::inner_fields;
use crate::amount::Unit;
use crate::error::quoted;
use crate::rules::document::{Fields, Node};
use crate::rules::expr::{Meaning, Quantity, Scope, Syntax, Term};
use crate::rules::mistake::{Checked, Mistake, Span};
use crate::rules::model::{Action, Effect, MAX_MOVES, Style, VesselSpec};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Fill,
    Empty,
    Pour(Style),
}

const KINDS: [(&str, Kind); 9] = [
    ("fill", Kind::Fill),
    ("empty", Kind::Empty),
    ("pour", Kind::Pour(Style::Plain)),
    ("double", Kind::Pour(Style::Double)),
    ("double-unequal", Kind::Pour(Style::DoubleUnequal)),
    ("merge", Kind::Pour(Style::Merge)),
    ("pour-all", Kind::Pour(Style::All)),
    ("pour-to-mark", Kind::Pour(Style::ToMark)),
    ("pour-any", Kind::Pour(Style::Any)),
];

/// The `when`, the `cost` and the `liquid` of one entry of `moves` or `rules`.
pub(super) struct Terms {
    when: Option<Syntax>,
    cost: Option<Syntax>,
    pub liquid: Option<usize>,
}

impl Terms {
    /// `kind` is the entry's key in a table of costs.
    pub fn read(
        scope: &Scope,
        file: Fields,
        own: Option<Fields>,
        kind: Option<&str>,
    ) -> Checked<Self> {
        let get = |key| own.and_then(|own| own.get(key));
        let shared = match file.get("cost") {
            Some(table) if table.is_table() => {
                let prices = table.fields(&KINDS.map(|(word, _)| word))?;
                kind.and_then(|kind| prices.get(kind))
            }
            cost => cost,
        };
        let cost = get("cost").or(shared).filter(|node| !node.is_word("moves"));
        Ok(Self {
            when: get("when").map(Node::syntax).transpose()?,
            cost: cost.map(Node::syntax).transpose()?,
            liquid: get("liquid").map(|node| scope.liquid(node.text()?)).transpose()?,
        })
    }

    pub fn guard(&self, scope: &mut Scope) -> Checked<Term> {
        self.when.as_ref().map_or(Ok(Term::TRUE), |when| scope.truth(when, "`when`"))
    }

    /// For a move that is never made, whose cost may name what isn't there.
    pub fn check_cost(&self, scope: &mut Scope) -> Checked<()> {
        self.cost.iter().try_for_each(|cost| scope.value(cost).map(drop))
    }

    pub fn cost(&self, scope: &mut Scope) -> Checked<Quantity> {
        let Some(cost) = &self.cost else { return Ok(Quantity::whole(Term::Const(1))) };
        scope.number(cost, "`cost`")
    }
}

/// Names the litres that a move shifts.
pub(super) fn bind_litres(scope: &mut Scope) {
    for spelling in ["litres", "liters"] {
        scope.bind(spelling, Quantity { term: Term::LITRES, unit: scope.unit });
    }
}

/// An action, and the unit that its cost counts.
pub(super) type Priced = (Action, Unit);

pub(super) fn add(actions: &mut Vec<Priced>, action: Priced, span: &Span) -> Checked<()> {
    if actions.len() == MAX_MOVES {
        return Err(Mistake::new(span, format!("this is past the limit of {MAX_MOVES} moves")));
    }
    actions.push(action);
    Ok(())
}

pub(super) fn built_in(scope: &mut Scope, file: Fields) -> Checked<Vec<Priced>> {
    if file.get("rules").is_none() {
        file.require("moves", r#"add a line such as `moves = ["fill", "empty", "pour"]`"#)?;
    }
    let pipes = file.get("pipes").map(|node| pipes(scope, node)).transpose()?;
    let mut actions = Vec::new();
    let mut seen = HashSet::new();
    for entry in file.items("moves").iter().filter(|entry| seen.insert(entry.to_string())) {
        let keys = ["kind", "from", "to", "when", "cost", "liquid"];
        let own = entry.is_table().then(|| inner_fields(entry, &keys)).transpose()?;
        let word = own.map_or(Ok(entry), |own| own.require("kind", "say which move this is"))?;
        let (family, kind) = word.text()?.choose("move", &KINDS.map(|named| (named.0, named)))?;
        if kind == Kind::Pour(Style::ToMark) && scope.vessels.iter().all(|v| v.marks.is_empty()) {
            return Err(word.mistake("no vessel has marks; give one a key such as `marks = [2]`"));
        }
        let terms = Terms::read(scope, file, own, Some(family))?;
        if let (Kind::Fill, None, Some(mixture)) = (kind, terms.liquid, &scope.mixture) {
            let example = format!(r#"{{ kind = "fill", liquid = "{}" }}"#, mixture.liquids[0]);
            return Err(entry.mistake(format!("say what the tap gives, as in `{example}`")));
        }
        let tap = terms.liquid.zip(scope.mixture.as_ref());
        let tap = tap.map_or(String::new(), |(liquid, it)| format!(" with {}", it.liquids[liquid]));
        for (from, to) in ends(scope, entry, own, kind)? {
            scope.spend(1, &entry.span)?;
            let name = |vessel: usize| &scope.vessels[vessel].name;
            let (effect, label) = match kind {
                Kind::Fill => (Effect::Fill(to), format!("fill {}{tap}", name(to))),
                Kind::Empty => (Effect::Empty(from), format!("empty {}", name(from))),
                Kind::Pour(_) if pipes.as_ref().is_some_and(|p| !p.contains(&(from, to))) => {
                    continue;
                }
                Kind::Pour(style) => {
                    (Effect::Pour { style, from, to }, format!("{}→{}", name(from), name(to)))
                }
            };
            let priced = scope.within(|scope| {
                if kind != Kind::Fill {
                    scope.bind("from", Meaning::Slot(from));
                }
                if kind != Kind::Empty {
                    scope.bind("to", Meaning::Slot(to));
                }
                bind_litres(scope);
                match terms.guard(scope)? {
                    Term::FALSE => terms.check_cost(scope).map(|()| None),
                    guard => Ok(Some((guard, terms.cost(scope)?))),
                }
            })?;
            let Some((guard, Quantity { term: cost, unit })) = priced else { continue };
            let (family, guard) = (family.to_owned(), Some(guard).filter(|it| *it != Term::TRUE));
            let action =
                Action { family, label, guard, cost, liquid: terms.liquid, ..Action::new(effect) };
            add(&mut actions, (action, unit), &entry.span)?;
        }
    }
    Ok(actions)
}

/// Each source and target that an entry of `moves` covers. A fill or an empty has one vessel as both.
fn ends(
    scope: &mut Scope,
    entry: &Node,
    own: Option<Fields>,
    kind: Kind,
) -> Checked<Vec<(usize, usize)>> {
    let get = |key| own.and_then(|own| own.get(key));
    let mut side = |key, is_able: &dyn Fn(&VesselSpec) -> bool, fault: &str| {
        let Some(listed) = get(key) else {
            let all = 0..scope.vessels.len();
            return Ok(all.filter(|&vessel| is_able(&scope.vessels[vessel])).collect());
        };
        let mut vessels = Vec::new();
        for node in listed.items() {
            for vessel in scope.vessels_named(node.text()?)? {
                if !is_able(&scope.vessels[vessel]) {
                    let name = quoted(&scope.vessels[vessel].name);
                    return Err(node.mistake(format!("{name} {fault}")));
                }
                vessels.extend((!vessels.contains(&vessel)).then_some(vessel));
            }
        }
        Ok(vessels)
    };
    let sources = side("from", &|vessel| !vessel.is_receive_only, "is receive-only")?;
    let can_take = |vessel: &VesselSpec| kind != Kind::Fill || vessel.capacity.is_some();
    let targets = side("to", &can_take, "has no capacity, so it can't be filled")?;
    match (kind, get("from"), get("to")) {
        (Kind::Fill, Some(node), _) => Err(node.mistake("`fill` takes `to`, not `from`")),
        (Kind::Empty, _, Some(node)) => Err(node.mistake("`empty` takes `from`, not `to`")),
        (Kind::Fill, _, None) if targets.is_empty() => {
            Err(entry.mistake("no vessel has a capacity, so none can be filled"))
        }
        (Kind::Fill, ..) => Ok(targets.iter().map(|&to| (to, to)).collect()),
        (Kind::Empty, ..) => Ok(sources.iter().map(|&from| (from, from)).collect()),
        (Kind::Pour(_), ..) => {
            let pairs = sources.iter().flat_map(|&from| targets.iter().map(move |&to| (from, to)));
            Ok(pairs.filter(|(from, to)| from != to).collect())
        }
    }
}

/// The ordered pairs that pipes such as `a -> b` and `b <-> c` join.
fn pipes(scope: &mut Scope, node: &Node) -> Checked<HashSet<(usize, usize)>> {
    let mut pairs = HashSet::new();
    for item in node.items() {
        let pipe = item.text()?;
        let arrows = [("<->", true), ("↔", true), ("->", false), ("→", false)];
        let found =
            arrows.iter().find_map(|&(arrow, both)| Some((pipe.text.split_once(arrow)?, both)));
        let ((left, right), is_two_way) = found
            .ok_or_else(|| item.mistake("write a pipe as `a -> b`, or `a <-> b` for both ways"))?;
        let mut end = |part: &str, offset: usize| {
            let start = offset + part.len() - part.trim_start().len();
            scope.vessels_named(&pipe.part(start..start + part.trim().len()))
        };
        let (sources, targets) = (end(left, 0)?, end(right, pipe.text.len() - right.len())?);
        if sources.len() == 1 && sources == targets {
            return Err(item.mistake("a pipe must join two different vessels"));
        }
        scope.spend((sources.len() * targets.len()).saturating_sub(1), &item.span)?;
        for &from in &sources {
            pairs.extend(targets.iter().map(|&to| (from, to)));
            pairs.extend(targets.iter().filter(|_| is_two_way).map(|&to| (to, from)));
        }
    }
    Ok(pairs)
}

/// Applies `first_move`, which names moves by label, by kind, or by both.
pub(super) fn mark_first(scope: &mut Scope, file: Fields, actions: &mut [Action]) -> Checked<()> {
    let Some(wanted) = file.get("first_move") else { return Ok(()) };
    let plain = |text: &str| text.to_lowercase().replace('→', "->").split_whitespace().collect();
    let names: Vec<[String; 3]> = actions
        .iter()
        .map(|Action { family, label, .. }| {
            [label, family, &format!("{family} {label}")].map(|t| plain(t))
        })
        .collect();
    actions.iter_mut().for_each(|action| action.may_be_first = false);
    for item in wanted.items() {
        scope.spend(actions.len(), &item.span)?;
        let text = &item.text()?.text;
        let name = plain(text);
        let mut is_known = false;
        for (action, _) in actions.iter_mut().zip(&names).filter(|(_, own)| own.contains(&name)) {
            (action.may_be_first, is_known) = (true, true);
        }
        if !is_known {
            const SHOWN: usize = 30;
            let labels = actions.iter().take(SHOWN).map(|action| action.label.as_str());
            let more = (actions.len() > SHOWN).then_some("...");
            return Err(Mistake::unknown(&item.span, "move", text, labels.chain(more)));
        }
    }
    Ok(())
}
