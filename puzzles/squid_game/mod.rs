//! Baekjoon 23575: empty a bucket by doubling pours.

pub mod construction;
mod lattice;
mod records;

use std::sync::{Arc, Mutex};

use smallvec::SmallVec;
use statewalk::{
    Args, Backward, ClosedForm, Codec, Error, Instance, Kernel, Plugin, Position, Puzzle, Question,
    Vessel,
};

use super::doubling::{self, BucketCodec, Buckets, MAX_BUCKETS, Pour};
use super::naming::joined;
use records::Known;

#[inline]
pub fn plugin() -> Plugin {
    let known = Arc::default();
    Plugin::new("squid-game", "Empty a bucket by doubling pours", move |args| build(args, &known))
        .alias("23575")
        .alias("boj-23575")
        .rules(
            "Buckets 1, 2, 3... have no brim. A pour doubles one bucket out of another that holds \
             at least as much. Empty any bucket; the answer is the number of pours. A \
             construction needs under 500 for amounts to 10^9, and --shortest finds the fewest. \
             It is Baekjoon 23575, from ICPC Seoul 2021.",
        )
        .usage("X Y Z...")
        .key("total", "in place of the amounts: their sum, split evenly (for `hardest`)")
        .key("buckets", "how many buckets share the total (default: 3)")
        .key("start", "a state as it is printed, in place of the amounts")
        .example("1 4 6")
}

#[inline]
fn build(args: &Args, known: &Arc<Mutex<Known>>) -> Result<Instance, Error> {
    let amounts = match (args.number("total")?, args.number("buckets")?) {
        _ if args.text("start").is_some() => doubling::read(args, "X Y Z...")?,
        (Some(total), buckets) => {
            args.numbers([])?;
            let count = Args::within("buckets", buckets.unwrap_or(3), 3..=MAX_BUCKETS)? as u64;
            (0..count)
                .map(|bucket| (total / count + u64::from(bucket < total % count)).into())
                .collect()
        }
        (None, Some(_)) => {
            return Err(Error::new("`buckets=` goes with `total=`, which is missing"));
        }
        (None, None) => doubling::read(args, "X Y Z...")?,
    };
    let (buckets, total) = (amounts.len(), amounts.iter().sum());
    let instance = match doubling::narrowed(&amounts).as_deref() {
        None => Instance::new(SquidGame(amounts)),
        Some(&[x, y, z]) => Instance::new(SquidGame([x, y, z])),
        Some(amounts) => Instance::new(SquidGame(SmallVec::<[u64; 8]>::from_slice(amounts))),
    };
    if !suits_records(buckets, total) {
        return Ok(instance);
    }
    let known = known.clone();
    Ok(instance.with_hard_starts(move |pours, is_stopped| {
        let asked = (buckets, total as u32, u32::try_from(pours).ok()?);
        let starts = known.lock().ok()?.hard_starts(asked, is_stopped)?;
        Some(starts.iter().map(|start| joined(start, ",")).collect())
    }))
}

/// With three or four buckets, or few starts, it is quicker to search them all.
fn suits_records(buckets: usize, total: u128) -> bool {
    const FEW_STARTS: f64 = 30_000.0;
    // The orders of the amounts, over the orders of the buckets.
    let starts =
        (1..buckets).map(|i| (total as f64 + i as f64) / (i * (i + 1)) as f64).product::<f64>();
    let fits =
        (5..=records::MOST_BUCKETS).contains(&buckets) && total <= records::MOST_TOTAL.into();
    fits && (starts > FEW_STARTS || total > 100)
}

/// The amounts at the start.
pub struct SquidGame<S>(pub S);

impl<S: Buckets> Puzzle for SquidGame<S> {
    type State = S;
    type Move = Pour;

    fn start(&self) -> S {
        self.0.clone()
    }

    #[inline(always)]
    fn successors(&self, state: &S, visit: impl FnMut(Pour, S)) {
        doubling::successors(state, true, visit);
    }

    fn is_goal(&self, state: &S) -> bool {
        state.amounts().any(|amount| amount == 0)
    }

    fn question(&self) -> Question {
        Question::AnyPath
    }

    fn codec(&self) -> Option<impl Codec<S>> {
        BucketCodec::new(&self.0, false)
    }

    fn former_codec(&self) -> Option<Box<dyn Codec<S> + '_>> {
        doubling::former_codec(&self.0)
    }

    fn symmetry(&self) -> Option<impl Fn(&S) -> S + Sync> {
        Some(doubling::sorted)
    }

    fn canonical_codec(&self) -> Option<impl Codec<S>> {
        BucketCodec::new(&self.0, true)
    }

    fn kernel(&self, is_canonical: bool) -> Option<Box<dyn Kernel + '_>> {
        doubling::kernel(&self.0, is_canonical, true)
    }

    fn heuristic(&self) -> Option<impl Fn(&S) -> u64> {
        let applies = self.0.count() == 3 && self.0.amounts().sum::<u128>() < lattice::TOTAL_LIMIT;
        applies
            .then_some(|s: &S| lattice::least_pours(s.at(0) as i64, s.at(1) as i64, s.at(2) as i64))
    }

    fn backward(&self) -> Option<impl Backward<S>> {
        Some(self)
    }

    fn closed_form(&self, start: &S, _: Question) -> Option<ClosedForm<'_, Pour>> {
        Some(ClosedForm::construction(construction::pours(start.amounts().collect())))
    }

    fn apply(&self, state: &S, pour: &Pour) -> Option<S> {
        pour.applied(state, true)
    }

    fn is_proved(&self) -> bool {
        true
    }

    fn title(&self) -> Option<String> {
        Some(format!("Squid game {}: empty a bucket", joined(self.0.amounts(), " ")))
    }

    fn state_label(&self, state: &S) -> String {
        doubling::label(state)
    }

    fn move_label(&self, _: &S, pour: &Pour) -> String {
        pour.label()
    }

    fn vessels(&self, state: &S) -> Vec<Vessel> {
        doubling::vessels(state)
    }

    fn position(&self, state: &S) -> Option<Position> {
        doubling::position(state)
    }
}

impl<S: Buckets> Backward<S> for SquidGame<S> {
    fn goals(&self) -> impl Iterator<Item = S> {
        doubling::sorted_splits(&self.0, 1)
    }

    #[inline(always)]
    fn predecessors(&self, state: &S, visit: impl FnMut(S)) {
        doubling::predecessors(state, true, visit);
    }
}
