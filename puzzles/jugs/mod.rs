//! Any number of jugs.

pub mod two_jugs;

use num_integer::Integer;
use statewalk::{Args, ClosedForm, Error, Instance, JugMove, Plugin, Pouring, Unit};

use super::naming::joined;

const MAX_JUGS: usize = 1000;

#[inline]
pub fn plugin() -> Plugin {
    Plugin::new("jugs", "Measure an amount with any number of jugs", build)
        .rules(
            "Jugs A, B, C... have no marks. A move fills one from the tap, empties one, or pours \
             one into another until the source is empty or the target is full. The answer is the \
             least cost of reaching the target or the goal. Two empty jugs with all three moves \
             are solved by formula, however large. An amount may be a fraction, as 1.5 or 3/2.",
        )
        .usage("CAPACITY...")
        .key("start", "litres in each jug at first, as in 8,0,0 (default: all empty)")
        .key("target", "an amount wanted in any jug")
        .key("total", "an amount wanted in all jugs together")
        .key("goal", "the amount wanted in each jug, with _ for any, as in 4,4,_")
        .key("moves", "some of fill,empty,pour (default: all)")
        .key("cost", "moves (the default) or litres")
        .example("3 5 target=4")
}

#[inline]
fn build(typed: &Args) -> Result<Instance, Error> {
    let (args, unit) = typed.in_units(&["start", "target", "total", "goal"])?;
    let capacities = args.all_numbers("CAPACITY", 1..=MAX_JUGS)?;
    let count = capacities.len();
    let start = args.list("start", count)?.unwrap_or(vec![0; count]);
    let goal = match (args.number("target")?, args.number("total")?, args.pattern("goal", count)?) {
        (Some(target), None, None) => Goal::InAnyJug(target),
        (None, Some(total), None) => Goal::InAllJugs(total),
        (None, None, Some(amounts)) => Goal::InEachJug(amounts),
        (None, None, None) => Goal::None,
        (_, None, _) => return Err(Error::new("give `target=` or `goal=`, not both")),
        _ => return Err(Error::new("give `total=` alone, without `target=` or `goal=`")),
    };
    let moves = args.words("moves", &["fill", "empty", "pour"])?;
    let moves = ["fill", "empty", "pour"]
        .map(|kind| moves.as_ref().is_none_or(|moves| moves.contains(&kind)));
    let costs_litres =
        args.word("cost", &["moves", "litres", "liters"])?.is_some_and(|cost| cost != "moves");
    let lacks_goal = matches!(goal, Goal::None);
    let instance = Jugs { capacities, start, goal, moves, costs_litres, unit }.instance()?;
    Ok(if lacks_goal { instance.without_goal(advice_on_goal(typed.values())) } else { instance })
}

fn advice_on_goal(values: &[String]) -> String {
    let advice =
        "missing goal: add `target=AMOUNT` for any jug, `goal=4,4,_` for each, or `total=`";
    match values {
        [jugs @ .., last] if (2..=8).contains(&jugs.len()) => {
            format!("{advice}; did you mean `jugs {} target={last}`?", joined(jugs, " "))
        }
        _ => advice.to_owned(),
    }
}

#[derive(Clone)]
pub enum Goal {
    None,
    InAnyJug(u64),
    InAllJugs(u64),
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
    /// What the amounts count.
    pub unit: Unit,
}

impl Jugs {
    #[inline]
    pub fn instance(self) -> Result<Instance, Error> {
        let [fill, empty, pour] = self.moves;
        let jugs = Pouring::new(&self.capacities[..]).start(&self.start[..]).title(self.title());
        let jugs =
            jugs.fill(fill).empty(empty).pour(pour).cost_litres(self.costs_litres).unit(self.unit);
        let jugs = match self.goal.clone() {
            Goal::InAnyJug(target) => jugs.target(target),
            Goal::InEachJug(amounts) => jugs.goal(amounts),
            Goal::InAllJugs(total) => jugs.total(total),
            Goal::None => return jugs.build(),
        };
        jugs.closed_form(move |start| self.closed_form(start)).build()
    }

    fn title(&self) -> String {
        let show = |amount: u64| self.unit.show(amount).to_string();
        let jugs = self.capacities.iter().enumerate();
        let jugs =
            joined(jugs.map(|(jug, &most)| format!("{}={}", Pouring::name(jug), show(most))), " ");
        match &self.goal {
            Goal::None => format!("Jugs {jugs}"),
            &Goal::InAnyJug(target) => format!("Jugs {jugs}: get {} in any jug", show(target)),
            &Goal::InAllJugs(total) => format!("Jugs {jugs}: hold {} in all", show(total)),
            Goal::InEachJug(wanted) => {
                let amounts = wanted.iter().map(|want| want.map_or("_".to_owned(), show));
                format!("Jugs {jugs}: reach {}", joined(amounts, ","))
            }
        }
    }

    fn closed_form(&self, start: &[u64]) -> Option<ClosedForm<'static, JugMove>> {
        let obstacle = match &self.goal {
            Goal::None => None,
            Goal::InAnyJug(target) => self.obstacle(start, *target, *self.capacities.iter().max()?),
            Goal::InAllJugs(total) => {
                let room = self.capacities.iter().fold(0, |room: u64, &it| room.saturating_add(it));
                let [wanted, most] = [*total, room].map(|amount| self.unit.show(amount));
                let overflow = (*total > room)
                    .then(|| format!("{wanted} litres don't fit in jugs of {most} in all"));
                overflow.or_else(|| self.obstacle(start, *total, room))
            }
            Goal::InEachJug(wanted) => {
                let mut jugs = wanted.iter().zip(&self.capacities);
                jugs.find_map(|(&want, &most)| self.obstacle(start, want?, most))
            }
        };
        obstacle.map(ClosedForm::unsolvable).or_else(|| self.two_jug_formula(start))
    }

    /// Why `amount` can never be in a jug that holds at most `most`.
    fn obstacle(&self, start: &[u64], amount: u64, most: u64) -> Option<String> {
        let step = self.capacities.iter().chain(start).fold(0, |step, litres| litres.gcd(&step));
        let [wanted, room, multiple] = [amount, most, step].map(|litres| self.unit.show(litres));
        if amount > most {
            Some(format!("{wanted} litres don't fit in a jug of {room}"))
        } else if !amount.is_multiple_of(step) {
            Some(format!("every amount is a multiple of {multiple}, and {wanted} is not"))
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
            Goal::InAllJugs(total) => two_jugs::to_total(capacities, *total),
            Goal::InEachJug(wanted) => two_jugs::to_goal(capacities, [wanted[0], wanted[1]]),
        };
        Some(match way {
            Some(way) => ClosedForm::cheapest(way.length, way.length, way.moves()),
            None => ClosedForm::unsolvable("every move leaves a jug empty or full"),
        })
    }
}
