//! Goes on with a checkpoint that holds the codes of an earlier version of its puzzle.
//!
//! The search stays in those codes. Which process owns a state depends on its code, so no process
//! could convert its share alone.

use crate::error::Error;
use crate::puzzle::Kernel;
use crate::space::{Direction, FormerCodes, Space};
use crate::store::Expander;

struct Translated<'a> {
    codes: Box<dyn FormerCodes + 'a>,
    moves: &'a dyn Expander,
}

/// The moves between former codes, and `seeds` as such codes.
pub(super) fn former_moves<'a>(
    space: &'a dyn Space,
    seeds: &[u64],
) -> Option<(impl Expander + 'a, Vec<u64>)> {
    let codes = space.former_codes()?;
    let seeds = seeds.iter().map(|&seed| codes.to_former(seed)).collect();
    Some((Translated { codes, moves: space.codes(Direction::Forward)? }, seeds))
}

impl Expander for Translated<'_> {
    fn max_code(&self) -> u64 {
        self.codes.max_code()
    }

    fn expand(&self, codes: &[u64], out: &mut [u64]) -> Result<usize, Error> {
        let current: Vec<u64> = codes.iter().map(|&code| self.codes.to_current(code)).collect();
        let count = self.moves.expand(&current, out)?;
        out.iter_mut().take(count).for_each(|code| *code = self.codes.to_former(*code));
        Ok(count)
    }

    fn kernel(&self) -> Option<(&dyn Kernel, bool)> {
        None
    }
}
