//! Loops that read a group of values before they write any.
//!
//! Where speculative store bypass is off, as on many virtual machines, a read waits for the
//! address of every earlier write.

/// Calls `write` for each of `values`, which are read a group at a time.
#[inline(always)]
pub(super) fn in_groups(values: &[u64], mut write: impl FnMut(u64)) {
    let (groups, rest) = values.as_chunks::<4>();
    for &[a, b, c, d] in groups {
        write(a);
        write(b);
        write(c);
        write(d);
    }
    rest.iter().copied().for_each(write);
}

/// Those of at most 64 `values` that pass `test`. All are tested first, without a branch.
#[inline(always)]
pub(super) fn sift(values: &[u64], mut test: impl FnMut(u64) -> bool) -> impl Iterator<Item = u64> {
    let mut passed =
        values.iter().fold(0u64, |passed, &value| passed >> 1 | u64::from(test(value)) << 63);
    passed = passed.unbounded_shr(64 - values.len() as u32);
    std::iter::from_fn(move || {
        let value = *values.get(passed.trailing_zeros() as usize)?;
        passed &= passed - 1;
        Some(value)
    })
}
