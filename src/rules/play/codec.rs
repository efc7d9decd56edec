//! Chooses the codec with the fewest codes that is proved to cover all of a model's states.

use super::rules::Rules;
use super::slots::SlotArray;
use crate::puzzle::{BoxCodec, CodeBlock, Codec, RimCodec};

pub(super) enum SlotCodec<S> {
    Rim(RimCodec<S>),
    Box(BoxCodec<S>),
    /// For a fixed total. The vessel `implied` is left out of the code, since it holds `total`
    /// minus the amounts in the other vessels. The vessels are the first `vessels` slots.
    Slice {
        rest: BoxCodec<S>,
        implied: usize,
        vessels: usize,
        total: u64,
    },
}

impl<S: SlotArray> SlotCodec<S> {
    /// Chooses the codec. Checkpoints store its codes, so the choice for a model must never change.
    pub fn new(rules: &Rules, is_canonical: bool) -> Option<Self> {
        let model = Some(&rules.model).filter(|model| model.mixture.is_none())?;
        let (maxima, start) = (&S::padded(&rules.maxima), &mut S::padded(&model.start));
        if is_canonical {
            rules.make_canonical(start.as_mut());
        }
        let (vessels, total) = (model.vessels.len(), model.fixed_total());
        if let Some(kinds) = model.jugs {
            let capacities: Vec<u64> =
                model.vessels.iter().filter_map(|jug| jug.capacity).collect();
            let rim =
                if kinds.fill || kinds.empty { RimCodec::new } else { RimCodec::with_fixed_total };
            return rim(&S::padded(&capacities), start).map(Self::Rim);
        }
        let rim = if !rules.stays_on_rim {
            None
        } else if total.is_some() && vessels == model.start.len() {
            RimCodec::with_fixed_total(maxima, start)
        } else {
            RimCodec::new(maxima, start)
        };
        let widest = (0..vessels).max_by_key(|&vessel| maxima.as_ref()[vessel]);
        let slice = total.zip(widest).and_then(|(total, implied)| {
            let mut rest = maxima.clone();
            rest.as_mut()[implied] = 0;
            Some(Self::Slice { rest: BoxCodec::new(rest)?, implied, vessels, total })
        });
        let codecs = [BoxCodec::new(maxima.clone()).map(Self::Box), slice, rim.map(Self::Rim)];
        codecs.into_iter().flatten().min_by_key(Self::max_code)
    }

    pub fn blocks(&self) -> Vec<CodeBlock> {
        match self {
            Self::Rim(codec) => codec.blocks(),
            Self::Box(codec) => vec![codec.block()],
            Self::Slice { rest, implied, .. } => {
                vec![CodeBlock { implied: Some(*implied), ..rest.block() }]
            }
        }
    }
}

impl<S: SlotArray> Codec<S> for SlotCodec<S> {
    fn max_code(&self) -> u64 {
        match self {
            Self::Rim(codec) => codec.max_code(),
            Self::Box(codec) | Self::Slice { rest: codec, .. } => codec.max_code(),
        }
    }

    #[inline(always)]
    fn encode(&self, state: &S) -> u64 {
        match self {
            Self::Rim(codec) => codec.encode(state),
            Self::Box(codec) | Self::Slice { rest: codec, .. } => codec.encode(state),
        }
    }

    #[inline(always)]
    fn decode(&self, code: u64) -> S {
        match *self {
            Self::Rim(ref codec) => codec.decode(code),
            Self::Box(ref codec) => codec.decode(code),
            Self::Slice { ref rest, implied, vessels, total } => {
                let mut state = rest.decode(code);
                let others: u64 = state.as_ref()[..vessels].iter().sum();
                state.as_mut()[implied] = total - others;
                state
            }
        }
    }
}
