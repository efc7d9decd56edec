//! A condition on the parameters, and perhaps on what solving gives.

use super::ranges::Ranges;
use super::row::Row;
use crate::amount::{Amount, Fraction};
use crate::error::Error;
use crate::rules::Condition;
use crate::search::{Answer, Outcome, PlainAnswer};

const RESULTS: [&str; 3] = ["answer", "cost", "states"];

pub(super) enum Filter {
    None,
    /// Known before solving, which it then saves.
    OnParameters(Condition),
    OnResults(Condition),
}

impl Filter {
    pub fn new(text: &str, ranges: &Ranges) -> Result<Self, Error> {
        let mut names: Vec<&str> = ranges.parameters.iter().map(|p| p.name.as_str()).collect();
        Condition::new("--filter", text, &names).map(Self::OnParameters).or_else(|_| {
            names.extend(RESULTS);
            Condition::new("--filter", text, &names).map(Self::OnResults)
        })
    }

    pub fn admits(&self, values: &[u64]) -> Result<bool, Error> {
        let Self::OnParameters(condition) = self else { return Ok(true) };
        condition
            .holds(&values.iter().map(|&value| Fraction::whole(value.into())).collect::<Vec<_>>())
    }

    /// Only solved rows have results. A stopped one stays, since it might have passed.
    pub fn keeps(&self, row: &Row) -> Result<bool, Error> {
        let Self::OnResults(condition) = self else { return Ok(true) };
        let Some(score) = row.score().and_then(Amount::fraction) else {
            return Ok(row.stopped_by().is_some());
        };
        let answer = match row.outcome().and_then(Outcome::plain_answer) {
            Some(PlainAnswer::Given(&Answer::Number(number), unit)) => Fraction::new(number, unit),
            _ => score,
        };
        let parameters = row.values.iter().map(|&value| Fraction::whole(value.into()));
        condition.holds(
            &parameters
                .chain([answer, score, Fraction::whole(row.states().into())])
                .collect::<Vec<_>>(),
        )
    }
}
