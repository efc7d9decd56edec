//! Moves straight from codes to codes.

/// A puzzle's moves on many [codes](super::Codec) at once, without the states in between.
///
/// The engine offers it every batch of a dozen codes or more. A method that returns `false`
/// declines, and that batch goes through the puzzle's own methods, as thinner ones do. What it had
/// visited by then must still be true.
///
/// ```
/// /// Each move flips one of 20 switches, and a state's code is its switches.
/// struct Flips;
///
/// impl statewalk::Kernel for Flips {
///     fn children(&self, codes: &[u64], visit: &mut dyn FnMut(&[u64])) -> bool {
///         for switch in 0..20 {
///             visit(&codes.iter().map(|code| code ^ 1 << switch).collect::<Vec<_>>());
///         }
///         true
///     }
/// }
/// ```
pub trait Kernel: Sync {
    /// Visits the codes of all successors of `codes`, in any order that is the same each time.
    ///
    /// It may repeat some, and may put one of `codes` in place of an illegal move, which is often
    /// quicker than leaving the move out.
    fn children(&self, codes: &[u64], visit: &mut dyn FnMut(&[u64])) -> bool;

    /// The same for their [predecessors](super::Backward::predecessors).
    fn parents(&self, codes: &[u64], visit: &mut dyn FnMut(&[u64])) -> bool {
        let _ = (codes, visit);
        false
    }

    /// A call can't be interrupted, so it gets this many codes at most.
    #[doc(hidden)]
    fn most_codes(&self, _is_backward: bool) -> usize {
        2048
    }

    /// Lists exactly the moves from some of the first `codes`, and says how many those are.
    #[doc(hidden)]
    fn moves(&self, _: &[u64], _: &mut Vec<Transition>) -> Option<usize> {
        None
    }

    /// Lists the goals among `codes`.
    #[doc(hidden)]
    fn goals(&self, _: &[u64], _: &mut Vec<u64>) -> bool {
        false
    }
}

/// A move between two ids. It can't be named outside the crate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Transition {
    pub(crate) parent: u64,
    pub(crate) child: u64,
    pub(crate) cost: u64,
}
