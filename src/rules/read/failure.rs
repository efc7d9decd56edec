//! Whose fault it is that a puzzle can't be built.

use crate::error::Error;
use crate::rules::mistake::Mistake;

pub(in crate::rules) enum Failure {
    File(Mistake),
    Argument(Error),
}

impl From<Mistake> for Failure {
    fn from(mistake: Mistake) -> Self {
        Self::File(mistake)
    }
}
