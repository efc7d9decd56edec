//! A loop over a state's vessels that is certain to be unrolled where that pays.

/// Calls `body` with 0, 1, ... `count` - 1, where `count` is the length of a state of type `S`.
///
/// With constant indices a short array stays in registers, which makes its successors about twice
/// as fast. The compiler won't unroll a body that large by itself.
#[inline(always)]
pub fn each_index<S>(count: usize, mut body: impl FnMut(usize)) {
    if std::mem::needs_drop::<S>() || size_of::<S>() > size_of::<[u64; 4]>() || count > 4 {
        for index in 0..count {
            body(index);
        }
        return;
    }
    macro_rules! unrolled {
        ($($index:literal)*) => { $(if $index < count { body($index); })* };
    }
    unrolled!(0 1 2 3);
}
