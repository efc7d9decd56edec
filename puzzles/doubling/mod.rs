//! The doubling pour, which turns amounts (x, y) with x <= y into (2x, y - x).

mod buckets;
mod codecs;
mod compositions;
mod kernel;
mod partitions;
mod unroll;

use std::hint::select_unpredictable;

pub use buckets::Buckets;
pub use codecs::{BucketCodec, former_codec};
pub use kernel::kernel;
pub use partitions::sorted_splits;
use statewalk::{Args, Error, Position, Vessel};
use unroll::each_index;

use super::naming::{joined, shown};

pub const MAX_BUCKETS: usize = 1000;

/// The amounts of `start=`, or of one value with commas, as a state is printed. Else the values.
pub fn read(args: &Args, name: &str) -> Result<Vec<u128>, Error> {
    let label = match (args.text("start"), args.values()) {
        (Some(label), _) => label,
        (None, [label]) if label.contains(',') => label,
        _ => {
            return Ok(args
                .all_numbers(name, 3..=MAX_BUCKETS)?
                .into_iter()
                .map(u128::from)
                .collect());
        }
    };
    // Pours can gather more in one bucket than any began with.
    let most = MAX_BUCKETS as u128 * u128::from(u64::MAX);
    let amount = |item: &str| {
        item.trim().parse().ok().filter(|&amount| amount <= most).ok_or_else(|| {
            Error::new(format!("the amount {} is not a whole number from 0 to {most}", shown(item)))
        })
    };
    Args::within("the number of amounts", label.split(',').count() as u64, 3..=MAX_BUCKETS)?;
    label.split(',').map(amount).collect()
}

/// The amounts as `u64`s, if their total fits in one.
pub fn narrowed(amounts: &[u128]) -> Option<Vec<u64>> {
    u64::try_from(amounts.iter().sum::<u128>()).ok()?;
    Some(amounts.iter().map(|&amount| amount as u64).collect())
}

/// Doubles bucket `to` out of bucket `from`. Buckets are counted from 0, and shown from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pour {
    pub from: usize,
    pub to: usize,
}

impl Pour {
    pub fn label(self) -> String {
        format!("{}→{}", self.from + 1, self.to + 1)
    }

    /// The state after this pour, if it is legal and changes anything.
    pub fn applied<S: Buckets>(self, state: &S, equal_allowed: bool) -> Option<S> {
        let (&source, &sink) = (state.as_ref().get(self.from)?, state.as_ref().get(self.to)?);
        let is_enough = source > sink || equal_allowed && source == sink;
        (self.from != self.to && is_enough && sink != S::Amount::default()).then(|| {
            let mut next = state.clone();
            (next.as_mut()[self.from], next.as_mut()[self.to]) = (source - sink, sink + sink);
            next
        })
    }
}

#[inline(always)]
pub fn successors<S: Buckets>(state: &S, equal_allowed: bool, mut visit: impl FnMut(Pour, S)) {
    let mut has_twins = false;
    each_index::<S>(
        state.count(),
        #[inline(always)]
        |a| {
            each_index::<S>(
                state.count(),
                #[inline(always)]
                |b| {
                    let (x, y) = (state.as_ref()[a], state.as_ref()[b]);
                    let least = x.min(y);
                    if b <= a || least == S::Amount::default() || x == y && !equal_allowed {
                        return;
                    }
                    has_twins |= x == y;
                    // Selecting, not branching: which bucket is the fuller can't be predicted.
                    let mut next = state.clone();
                    next.as_mut()[a] = select_unpredictable(x <= y, x + least, x - least);
                    next.as_mut()[b] = select_unpredictable(x <= y, y - least, y + least);
                    visit(
                        if x <= y { Pour { from: b, to: a } } else { Pour { from: a, to: b } },
                        next,
                    );
                },
            );
        },
    );
    if has_twins {
        for (pour, next) in twin_pours(state.clone()) {
            visit(pour, next);
        }
    }
}

/// Equal buckets can pour either way; these are the pours from the earlier to the later.
#[cold]
fn twin_pours<S: Buckets>(state: S) -> impl Iterator<Item = (Pour, S)> {
    let count = state.count();
    let pours = (0..count).flat_map(move |from| (from + 1..count).map(move |to| Pour { from, to }));
    pours.filter_map(move |pour| {
        let is_twin = state.at(pour.from) == state.at(pour.to);
        Some((pour, is_twin.then(|| pour.applied(&state, true))??))
    })
}

/// Any even bucket may just have been doubled, out of any other.
#[inline(always)]
pub fn predecessors<S: Buckets>(state: &S, equal_allowed: bool, mut visit: impl FnMut(S)) {
    each_index::<S>(
        state.count(),
        #[inline(always)]
        |to| {
            if state.at(to) % 2 == 1 || state.at(to) == 0 {
                return;
            }
            let half = S::amount(state.at(to) / 2);
            each_index::<S>(
                state.count(),
                #[inline(always)]
                |from| {
                    if from != to && (equal_allowed || state.at(from) > 0) {
                        // No index but the loop's own, so that an array stays in registers.
                        let mut before = state.clone();
                        for (bucket, amount) in before.as_mut().iter_mut().enumerate() {
                            let refilled = *amount
                                + select_unpredictable(bucket == from, half, S::Amount::default());
                            *amount = select_unpredictable(bucket == to, half, refilled);
                        }
                        visit(before);
                    }
                },
            );
        },
    );
}

/// The canonical state: the buckets in ascending order.
#[inline(always)]
pub fn sorted<S: Buckets>(state: &S) -> S {
    let mut sorted = state.clone();
    let amounts = sorted.as_mut();
    if amounts.len() > 12 {
        amounts.sort_unstable();
        return sorted;
    }
    // An insertion sort without branches, which are what a small sort spends its time on.
    for next in 1..amounts.len() {
        let mut carried = amounts[next];
        for at in (0..next).rev() {
            amounts[at + 1] = amounts[at].max(carried);
            carried = amounts[at].min(carried);
        }
        amounts[0] = carried;
    }
    sorted
}

pub fn label<S: Buckets>(state: &S) -> String {
    joined(state.amounts(), ",")
}

pub fn vessels<S: Buckets>(state: &S) -> Vec<Vessel> {
    state
        .amounts()
        .zip(1..)
        .map(|(amount, number)| Vessel::new(format!("{number}"), amount, None))
        .collect()
}

pub fn position<S: Buckets>(state: &S) -> Option<Position> {
    (state.count() == 3).then(|| Position::triangular(state.at(1) as f64, state.at(2) as f64))
}
