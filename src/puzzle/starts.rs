//! The starts that a puzzle file's condition allows.

/// It can't be named outside the crate.
pub trait Starts<S> {
    fn contains(&self, state: &S) -> bool;

    /// All of them. A `None` says that it is still looking, so that a limit can end that.
    fn all(&self) -> Box<dyn Iterator<Item = Option<S>> + '_>;
}
