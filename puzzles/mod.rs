//! The built-in puzzles. They use only the public API, as an outside plugin would.

mod doubling;
#[cfg(feature = "files")]
mod gallery;
mod naming;
mod permutation;
#[cfg(feature = "cli")]
mod problems;

use statewalk::Registry;

/// Declares each module, and registers its `plugin()`.
macro_rules! plugins {
    ($($module:ident,)*) => {
        $(mod $module;)*

        fn with_plugins(registry: Registry) -> Registry {
            registry$(.with($module::plugin()))*
        }
    };
}

plugins! {
    squid_game,
    stone_groups,
    water_buckets,
    water_bottles,
    jugs,
    water_sort,
    hanoi,
    sliding,
    pancake,
}

/// A registry of all built-in puzzles.
pub fn registry() -> Registry {
    let registry = with_plugins(Registry::new());
    #[cfg(feature = "files")]
    let registry = gallery::add_to(registry);
    #[cfg(feature = "cli")]
    let registry = problems::add_to(registry);
    registry
}
