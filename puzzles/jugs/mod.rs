//! Any number of jugs.

pub mod rules;
pub mod two_jugs;

use num_integer::Integer;
use rules::{JugMove, JugRules, Litres};
use smallvec::SmallVec;
use statewalk::{
    Args, ClosedForm, Codec, Error, Instance, Plugin, Position, Puzzle, Question, Vessel,
};

use super::naming::{joined, letter};

const MAX_JUGS: usize = 1000;

pub fn plugin() -> Plugin {
    Plugin::new("jugs", "Measure an amount with any number of jugs", build)
        .rules(
            "Jugs A, B, C... have no marks. A move fills one from the tap, empties one, or pours \
             one into another until the source is empty or the target is full. The answer is the \
             least cost of reaching the target or the goal. Two empty jugs with all three moves \
             are solved by formula, however large.",
        )
        .usage("CAPACITY...")
        .key("start", "litres in each jug at first, as in 8,0,0 (default: all empty)")
        .key("target", "an amount wanted in any jug")
        .key("goal", "the amount wanted in each jug, with _ for any, as in 4,4,_")
        .key("moves", "some of fill,empty,pour (default: all)")
        .key("cost", "moves (the default) or litres")
        .example("3 5 target=4")
}

fn build(args: &Args) -> Result<Instance, Error> {
    let capacities = args.all_numbers("CAPACITY", 1..=MAX_JUGS)?;
    match capacities[..] {
        [a, b] => Jugs::instance([a, b], args),
        [a, b, c] => Jugs::instance([a, b, c], args),
        [a, b, c, d] => Jugs::instance([a, b, c, d], args),
        _ => Jugs::instance(SmallVec::<[u64; 8]>::from_vec(capacities), args),
    }
}

pub enum Goal {
    None,
    InAnyJug(u64),
    /// `None` is any amount.
    InEachJug(Vec<Option<u64>>),
}

pub struct Jugs<S> {
    pub rules: JugRules<S>,
    pub start: S,
    pub goal: Goal,
    pub costs_litres: bool,
}

impl<S: Litres + 'static> Jugs<S> {
    fn instance(capacities: S, args: &Args) -> Result<Instance, Error> {
        let count = capacities.as_ref().len();
        let mut start = capacities.clone();
        start.as_mut().copy_from_slice(&args.list("start", count)?.unwrap_or(vec![0; count]));
        if let Some(jug) = (0..count).find(|&jug| start.as_ref()[jug] > capacities.as_ref()[jug]) {
            let (held, most) = (start.as_ref()[jug], capacities.as_ref()[jug]);
            let jug = letter(jug);
            return Err(Error::new(format!(
                "start `{held}` is above jug {jug}'s capacity of {most}"
            )));
        }
        let goal = match (args.number("target")?, args.pattern("goal", count)?) {
            (Some(_), Some(_)) => return Err(Error::new("give `target=` or `goal=`, not both")),
            (Some(target), None) => Goal::InAnyJug(target),
            (None, Some(amounts)) => Goal::InEachJug(amounts),
            (None, None) => Goal::None,
        };
        let moves = args.words("moves", &["fill", "empty", "pour"])?;
        let [can_fill, can_empty, can_pour] = ["fill", "empty", "pour"]
            .map(|kind| moves.as_ref().is_none_or(|moves| moves.contains(&kind)));
        let rules = JugRules { capacities, can_fill, can_empty, can_pour };
        let costs_litres =
            args.word("cost", &["moves", "litres", "liters"])?.is_some_and(|cost| cost != "moves");
        let has_goal = !matches!(goal, Goal::None);
        let instance = Instance::new(Self { rules, start, goal, costs_litres });
        let advice = "missing goal: add `target=AMOUNT` for any jug, or `goal=4,4,_` for each";
        Ok(if has_goal { instance } else { instance.without_goal(advice) })
    }
}

impl<S: Litres> Jugs<S> {
    /// Why `amount` can never be in a jug that holds at most `most`.
    fn obstacle(&self, start: &S, amount: u64, most: u64) -> Option<String> {
        let given = self.rules.capacities.as_ref().iter().chain(start.as_ref());
        let unit = given.fold(0, |unit, litres| litres.gcd(&unit));
        if amount > most {
            Some(format!("{amount} litres don't fit in a jug of {most}"))
        } else if !amount.is_multiple_of(unit) {
            Some(format!("every amount is a multiple of {unit}, and {amount} is not"))
        } else {
            None
        }
    }

    /// The answer for two empty jugs with all three moves, once there is no `obstacle`.
    fn two_jug_formula(&self, start: &S) -> Option<ClosedForm<'static, JugMove>> {
        let capacities: [u64; 2] = self.rules.capacities.as_ref().try_into().ok()?;
        let has_all_moves = self.rules.can_fill && self.rules.can_empty && self.rules.can_pour;
        if start.as_ref() != [0, 0] || !has_all_moves || self.costs_litres {
            return None;
        }
        let way = match &self.goal {
            Goal::None => return None,
            Goal::InAnyJug(target) => two_jugs::to_amount(capacities, *target),
            Goal::InEachJug(wanted) => two_jugs::to_goal(capacities, [wanted[0], wanted[1]]),
        };
        Some(match way {
            Some(way) => ClosedForm::cheapest(way.length, way.length, way.moves()),
            None => ClosedForm::unsolvable("every move leaves a jug empty or full"),
        })
    }
}

impl<S: Litres> Puzzle for Jugs<S> {
    type State = S;
    type Move = JugMove;

    fn start(&self) -> S {
        self.start.clone()
    }

    #[inline(always)]
    fn successors(&self, state: &S, visit: impl FnMut(JugMove, S)) {
        self.rules.successors(state, visit);
    }

    fn is_goal(&self, state: &S) -> bool {
        match &self.goal {
            Goal::None => false,
            Goal::InAnyJug(target) => state.as_ref().contains(target),
            Goal::InEachJug(wanted) => wanted
                .iter()
                .zip(state.as_ref())
                .all(|(want, held)| want.is_none_or(|w| w == *held)),
        }
    }

    fn costs(&self) -> Option<impl Fn(&S, &JugMove) -> u64> {
        self.costs_litres.then_some(|state: &S, action: &JugMove| self.rules.litres(state, *action))
    }

    fn codec(&self) -> Option<impl Codec<S>> {
        self.rules.codec(&self.start)
    }

    /// Jugs of one size that the goal treats alike can swap their contents.
    fn symmetry(&self) -> Option<impl Fn(&S) -> S + Sync> {
        let capacities = self.rules.capacities.as_ref();
        let role = |jug: usize| match &self.goal {
            Goal::InEachJug(wanted) => (capacities[jug], wanted[jug]),
            _ => (capacities[jug], None),
        };
        let mut jugs: Vec<usize> = (0..capacities.len()).collect();
        jugs.sort_by_key(|&jug| role(jug));
        let alike = jugs.chunk_by(|&a, &b| role(a) == role(b)).filter(|jugs| jugs.len() > 1);
        let groups: Vec<Vec<usize>> = alike.map(Vec::from).collect();
        (!groups.is_empty()).then_some(move |state: &S| {
            let mut sorted = state.clone();
            for jugs in &groups {
                let mut held: SmallVec<[u64; 8]> =
                    jugs.iter().map(|&jug| state.as_ref()[jug]).collect();
                held.sort_unstable();
                jugs.iter()
                    .zip(held.iter().rev())
                    .for_each(|(&jug, &litres)| sorted.as_mut()[jug] = litres);
            }
            sorted
        })
    }

    fn canonical_codec(&self) -> Option<impl Codec<S>> {
        self.rules.codec(&self.symmetry().map_or_else(|| self.start(), |sort| sort(&self.start)))
    }

    fn closed_form(&self, start: &S, _: Question) -> Option<ClosedForm<'_, JugMove>> {
        let capacities = self.rules.capacities.as_ref();
        if self.is_goal(start) {
            return Some(ClosedForm::cheapest(0, 0, []));
        }
        let obstacle = match &self.goal {
            Goal::None => None,
            Goal::InAnyJug(target) => self.obstacle(start, *target, *capacities.iter().max()?),
            Goal::InEachJug(wanted) => wanted
                .iter()
                .zip(capacities)
                .find_map(|(&want, &most)| self.obstacle(start, want?, most)),
        };
        match obstacle {
            Some(reason) => Some(ClosedForm::unsolvable(reason)),
            None => self.two_jug_formula(start),
        }
    }

    fn title(&self) -> Option<String> {
        let jugs = self.rules.capacities.as_ref().iter().enumerate();
        let jugs = joined(jugs.map(|(jug, most)| format!("{}={most}", letter(jug))), " ");
        Some(match &self.goal {
            Goal::None => format!("Jugs {jugs}"),
            Goal::InAnyJug(target) => format!("Jugs {jugs}: get {target} in any jug"),
            Goal::InEachJug(wanted) => {
                let amounts =
                    wanted.iter().map(|want| want.map_or("_".to_owned(), |w| w.to_string()));
                format!("Jugs {jugs}: reach {}", joined(amounts, ","))
            }
        })
    }

    fn state_label(&self, state: &S) -> String {
        joined(state.as_ref(), ",")
    }

    fn move_label(&self, _: &S, action: &JugMove) -> String {
        action.label()
    }

    fn vessels(&self, state: &S) -> Vec<Vessel> {
        self.rules.vessels(state)
    }

    fn position(&self, state: &S) -> Option<Position> {
        self.rules.position(state)
    }
}
