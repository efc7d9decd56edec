//! Answers that need no search.

/// An answer from a formula or a construction. The engine replays its moves before showing them.
pub struct ClosedForm<'a, M> {
    pub(crate) claim: Claim,
    pub(crate) moves: Option<Box<dyn Iterator<Item = M> + 'a>>,
}

pub(crate) enum Claim {
    Unsolvable(String),
    SomePath,
    Cheapest { cost: u128, length: u128 },
}

impl<'a, M> ClosedForm<'a, M> {
    /// No goal can be reached, for a `reason` that the user is shown.
    pub fn unsolvable(reason: impl Into<String>) -> Self {
        Self { claim: Claim::Unsolvable(reason.into()), moves: None }
    }

    /// Some path to a goal. The engine ignores it when the cheapest path is wanted.
    pub fn construction(moves: impl IntoIterator<Item = M, IntoIter: 'a>) -> Self {
        Self { claim: Claim::SomePath, moves: Some(Box::new(moves.into_iter())) }
    }

    /// A proved cheapest path, of `length` moves at a total of `cost`.
    ///
    /// `moves` is read lazily and at most `length` times, so the path can be far too long to list.
    pub fn cheapest(
        cost: u128,
        length: u128,
        moves: impl IntoIterator<Item = M, IntoIter: 'a>,
    ) -> Self {
        Self { claim: Claim::Cheapest { cost, length }, ..Self::construction(moves) }
    }
}
