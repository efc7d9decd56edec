//! Which process owns a code, and what it calls it.
//!
//! Codes come in blocks, and blocks in spans of 4,096. Each span is dealt out evenly, in a
//! scrambled order, so the shares stay balanced whatever the puzzle. A process numbers its own
//! blocks without gaps, so a dense store stays dense. Checkpoints depend on all of this.

pub(crate) const MAX_PROCESSES: usize = 256;

const SPAN_BITS: u32 = 12;
const SPAN: usize = 1 << SPAN_BITS;

/// Most moves change a code only a little, so large blocks keep most neighbours at home.
const MAX_BLOCK_BITS: u32 = 16;

pub(super) struct Shares {
    block_bits: u32,
    blocks_a_span: u64,
    /// For each place in a span, its owner and its rank among that owner's places.
    dealt: Box<[(u16, u16); SPAN]>,
    /// This process's places, by rank.
    own: Vec<u16>,
    pub max_own_code: u64,
}

/// Each span starts its deal somewhere else.
#[inline(always)]
fn rotation(span: u64) -> u64 {
    span.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SPAN_BITS)
}

impl Shares {
    pub fn new(max_code: u64, index: usize, count: usize) -> Self {
        let block_bits =
            (64 - max_code.leading_zeros()).saturating_sub(SPAN_BITS).min(MAX_BLOCK_BITS);
        let scramble =
            |turn: usize| (0..3).fold(turn, |place, _| (place ^ place >> 6) * 2531 % SPAN);
        let (mut dealt, mut own) = (Box::new([(0, 0); SPAN]), Vec::new());
        for turn in 0..SPAN {
            dealt[scramble(turn)] = ((turn % count) as u16, (turn / count) as u16);
            own.extend((turn % count == index).then_some(scramble(turn) as u16));
        }
        let blocks_a_span = SPAN.div_ceil(count) as u64;
        let last_block =
            (max_code >> block_bits >> SPAN_BITS) * blocks_a_span + (blocks_a_span - 1);
        Self {
            block_bits,
            blocks_a_span,
            dealt,
            own,
            max_own_code: last_block << block_bits | ((1 << block_bits) - 1),
        }
    }

    /// The owner of `code`, and the code in the owner's numbering.
    #[inline(always)]
    pub fn locate(&self, code: u64) -> (usize, u64) {
        let (block, within) = (code >> self.block_bits, code & ((1 << self.block_bits) - 1));
        let span = block >> SPAN_BITS;
        let (owner, rank) = self.dealt[block.wrapping_add(rotation(span)) as usize % SPAN];
        (owner.into(), (span * self.blocks_a_span + u64::from(rank)) << self.block_bits | within)
    }

    /// The puzzle's code for one of this process's own.
    #[inline(always)]
    pub fn real_code(&self, own_code: u64) -> u64 {
        let (block, within) =
            (own_code >> self.block_bits, own_code & ((1 << self.block_bits) - 1));
        let (span, rank) = (block / self.blocks_a_span, block % self.blocks_a_span);
        let place = u64::from(self.own[rank as usize]).wrapping_sub(rotation(span)) % SPAN as u64;
        (span << SPAN_BITS | place) << self.block_bits | within
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_are_balanced_dense_and_invertible() {
        for (max_code, count) in
            [(99_999, 2), ((1 << 28) - 1, 3), (1 << 45, 7), (u64::MAX, 1), (u64::MAX, 5)]
        {
            let shares: Vec<Shares> =
                (0..count).map(|index| Shares::new(max_code, index, count)).collect();
            let mut sizes = vec![0u64; count];
            // Even codes only: a regular pattern must not favour any process.
            for code in (0..50_000).map(|i| (max_code / 50_000 * i) & !1) {
                let (owner, own_code) = shares[0].locate(code);
                assert!(own_code <= shares[owner].max_own_code);
                assert_eq!(shares[owner].real_code(own_code), code);
                sizes[owner] += 1;
            }
            assert!(sizes.iter().all(|&size| size * (count as u64) < 55_000), "{sizes:?}");
            assert!(shares[0].max_own_code / 3 <= max_code / count as u64 / 2);
        }
    }
}
