//! The built-in puzzles. They use only the public API, as an outside plugin would.
//!
//! Each function on the way from [`registry`] to an `Instance::new` is `#[inline]`, so that it is
//! only compiled, with the adapter for its puzzle, in a program that calls it.

mod doubling;
#[cfg(feature = "files")]
mod gallery;
mod naming;
mod pack;
mod permutation;
#[cfg(feature = "cli")]
mod problems;

use statewalk::Registry;

/// Declares each module, and registers its `plugin()`.
macro_rules! plugins {
    ($($module:ident,)*) => {
        $(mod $module;)*

        #[inline]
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
    ball_sort,
    hanoi,
    sliding,
    pancake,
}

/// A registry of all built-in puzzles.
#[inline]
pub fn registry() -> Registry {
    let baekjoon = ["squid-game", "stone-groups", "water-buckets", "water-bottles"];
    let registry = with_plugins(Registry::new())
        .group("The four Baekjoon problems", &baekjoon)
        .group("Pouring", &["jugs"])
        .group("Sorting and sliding", &["water-sort", "ball-sort", "hanoi", "sliding", "pancake"]);
    #[cfg(feature = "files")]
    let registry = gallery::add_to(registry);
    #[cfg(feature = "cli")]
    let registry = problems::add_to(registry);
    registry
}
