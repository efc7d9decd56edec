//! Any number of jugs.

pub mod two_jugs;

use num_integer::Integer;
use statewalk::{Args, ClosedForm, Error, Instance, JugMove, Plugin, Pouring};

use super::naming::joined;

const MAX_JUGS: usize = 1000;

#[inline]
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

#[inline]
fn build(args: &Args) -> Result<Instance, Error> {
    let capacities = args.all_numbers("CAPACITY", 1..=MAX_JUGS)?;
    let count = capacities.len();
    let start = args.list("start", count)?.unwrap_or(vec![0; count]);
    let goal = match (args.number("target")?, args.pattern("goal", count)?) {
        (Some(_), Some(_)) => return Err(Error::new("give `target=` or `goal=`, not both")),
        (Some(target), None) => Goal::InAnyJug(target),
        (None, Some(amounts)) => Goal::InEachJug(amounts),
        (None, None) => Goal::None,
    };
    let moves = args.words("moves", &["fill", "empty", "pour"])?;
    let moves = ["fill", "empty", "pour"]
        .map(|kind| moves.as_ref().is_none_or(|moves| moves.contains(&kind)));
    let costs_litres =
        args.word("cost", &["moves", "litres", "liters"])?.is_some_and(|cost| cost != "moves");
    Jugs { capacities, start, goal, moves, costs_litres }.instance()
}

#[derive(Clone)]
pub enum Goal {
    None,
    InAnyJug(u64),
    /// `None` is any amount.
    InEachJug(Vec<Option<u64>>),
}

pub struct Jugs {
    pub capacities: Vec<u64>,
    pub start: Vec<u64>,
    pub goal: Goal,
    /// Whether jugs may be filled, emptied and poured.
    pub moves: [bool; 3],
    pub costs_litres: bool,
}

impl Jugs {
    #[inline]
    pub fn instance(self) -> Result<Instance, Error> {
        let [fill, empty, pour] = self.moves;
        let jugs = Pouring::new(&self.capacities[..]).start(&self.start[..]).title(self.title());
        let jugs = jugs.fill(fill).empty(empty).pour(pour).cost_litres(self.costs_litres);
        let jugs = match self.goal.clone() {
            Goal::InAnyJug(target) => jugs.target(target),
            Goal::InEachJug(amounts) => jugs.goal(amounts),
            Goal::None => {
                let advice =
                    "missing goal: add `target=AMOUNT` for any jug, or `goal=4,4,_` for each";
                return Ok(jugs.build()?.without_goal(advice));
            }
        };
        jugs.closed_form(move |start| self.closed_form(start)).build()
    }

    fn title(&self) -> String {
        let jugs = self.capacities.iter().enumerate();
        let jugs = joined(jugs.map(|(jug, most)| format!("{}={most}", Pouring::name(jug))), " ");
        match &self.goal {
            Goal::None => format!("Jugs {jugs}"),
            Goal::InAnyJug(target) => format!("Jugs {jugs}: get {target} in any jug"),
            Goal::InEachJug(wanted) => {
                let amounts =
                    wanted.iter().map(|want| want.map_or("_".to_owned(), |w| w.to_string()));
                format!("Jugs {jugs}: reach {}", joined(amounts, ","))
            }
        }
    }

    fn closed_form(&self, start: &[u64]) -> Option<ClosedForm<'static, JugMove>> {
        let obstacle = match &self.goal {
            Goal::None => None,
            Goal::InAnyJug(target) => self.obstacle(start, *target, *self.capacities.iter().max()?),
            Goal::InEachJug(wanted) => {
                let mut jugs = wanted.iter().zip(&self.capacities);
                jugs.find_map(|(&want, &most)| self.obstacle(start, want?, most))
            }
        };
        obstacle.map(ClosedForm::unsolvable).or_else(|| self.two_jug_formula(start))
    }

    /// Why `amount` can never be in a jug that holds at most `most`.
    fn obstacle(&self, start: &[u64], amount: u64, most: u64) -> Option<String> {
        let unit = self.capacities.iter().chain(start).fold(0, |unit, litres| litres.gcd(&unit));
        if amount > most {
            Some(format!("{amount} litres don't fit in a jug of {most}"))
        } else if !amount.is_multiple_of(unit) {
            Some(format!("every amount is a multiple of {unit}, and {amount} is not"))
        } else {
            None
        }
    }

    /// The answer for two empty jugs with all three moves, once there is no `obstacle`.
    fn two_jug_formula(&self, start: &[u64]) -> Option<ClosedForm<'static, JugMove>> {
        let capacities: [u64; 2] = self.capacities[..].try_into().ok()?;
        if start != [0, 0] || self.moves != [true; 3] || self.costs_litres {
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
