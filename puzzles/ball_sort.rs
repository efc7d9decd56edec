//! Ball sort: water sort, a unit at a time.

use statewalk::Plugin;

use super::water_sort::{self, Game};

#[inline]
pub fn plugin() -> Plugin {
    water_sort::plugin_for(Game::Balls)
}
