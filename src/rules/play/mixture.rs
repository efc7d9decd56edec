//! Works out how a move mixes the liquids, from the vessels' amounts before and after the move.

use num_integer::Integer;
use smallvec::SmallVec;

use crate::rules::model::{Mixture, Model, in_lowest_terms};

const TOO_FINE: &str = "mixes a fraction that is too fine for 64 bits";

/// An amount of liquid, and the proportion of each kind of liquid in it.
struct Blend {
    litres: u128,
    parts: SmallVec<[u128; 4]>,
}

impl Blend {
    fn new(litres: impl Into<u128>, parts: &[u64]) -> Self {
        Self { litres: litres.into(), parts: parts.iter().map(|&part| part.into()).collect() }
    }

    /// Mixes two blends. `None` if the sum of the resulting proportions doesn't fit in 64 bits.
    fn with(mut self, other: Self) -> Option<Self> {
        if self.litres == 0 || other.litres == 0 {
            return Some(if self.litres == 0 { other } else { self });
        }
        let [own, others] = [&self, &other].map(|blend| blend.parts.iter().sum::<u128>());
        let shared = own.gcd(&others);
        let mut weights =
            [self.litres.checked_mul(others / shared)?, other.litres.checked_mul(own / shared)?];
        in_lowest_terms(&mut weights);
        for (part, more) in self.parts.iter_mut().zip(other.parts) {
            *part = part.checked_mul(weights[0])?.checked_add(more.checked_mul(weights[1])?)?;
        }
        in_lowest_terms(&mut self.parts);
        self.parts.iter().try_fold(0u64, |sum, &part| sum.checked_add(part.try_into().ok()?))?;
        Some(Self { litres: self.litres + other.litres, ..self })
    }
}

/// Sets each vessel's proportions in `after`. All the liquid that vessels lose is pooled. If
/// vessels gain more than that, the action's tap adds the difference to the pool. Each vessel that
/// gains then receives the pooled blend.
pub(super) fn mix(
    model: &Model,
    mixture: &Mixture,
    action: u32,
    before: &[u64],
    after: &mut [u64],
) -> Result<(), &'static str> {
    let held = |vessel: usize, litres: u64| Blend::new(litres, &before[mixture.parts(vessel)]);
    let (mut flow, mut gained) = (Blend::new(0u8, &[]), 0);
    for vessel in 0..model.vessels.len() {
        let lost = held(vessel, before[vessel].saturating_sub(after[vessel]));
        flow = flow.with(lost).ok_or(TOO_FINE)?;
        gained += u128::from(after[vessel].saturating_sub(before[vessel]));
    }
    if gained > flow.litres {
        let tap = model.actions[action as usize].liquid;
        let tap = tap.ok_or("adds more than it takes, but names no `liquid`")?;
        let parts = (0..mixture.liquids.len()).map(|liquid| (liquid == tap).into()).collect();
        let litres = gained - flow.litres;
        flow = flow.with(Blend { litres, parts }).ok_or(TOO_FINE)?;
    }
    for vessel in 0..model.vessels.len() {
        if after[vessel] == 0 {
            after[mixture.parts(vessel)].fill(0);
        } else if after[vessel] > before[vessel] {
            let litres = (after[vessel] - before[vessel]).into();
            let added = Blend { litres, parts: flow.parts.clone() };
            let parts = held(vessel, before[vessel]).with(added).ok_or(TOO_FINE)?.parts;
            after[mixture.parts(vessel)]
                .iter_mut()
                .zip(parts)
                .for_each(|(slot, part)| *slot = part as u64);
        }
    }
    Ok(())
}
