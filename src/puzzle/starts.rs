//! The starts that a puzzle file's condition allows.

/// The set of states that could be chosen as a start. This trait can't be named outside the crate.
pub trait Starts<S> {
    fn contains(&self, state: &S) -> bool;

    /// Lists every state in the set. During a long hunt for the next state, the iterator yields
    /// `None` items, so that the caller can check its limits.
    fn all(&self) -> Box<dyn Iterator<Item = Option<S>> + '_>;
}
