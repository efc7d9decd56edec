//! Why a puzzle can't be built: a mistake in its file, or a bad argument.

use crate::error::Error;
use crate::rules::mistake::Mistake;

pub(in crate::rules) enum ReadError {
    File(Mistake),
    Argument(Error),
}

impl From<Mistake> for ReadError {
    fn from(mistake: Mistake) -> Self {
        Self::File(mistake)
    }
}
