//! Keyword arguments, which come as the words that would follow their flags.

use std::collections::HashMap;
use std::time::Duration;

use pyo3::prelude::*;
use statewalk::cli::units;
use statewalk::export::{Export, Format};
use statewalk::sweep::Sweep;
use statewalk::{Error, Generate, Plugin, Search};

use crate::refusal;
use crate::rows::Rows;

#[derive(FromPyObject)]
pub struct Settings(HashMap<String, String>);

impl Settings {
    fn read<T>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let read = |text: &String| {
            parse(text)
                .map_err(|why| Error::new(format!("invalid value {text:?} for {name}: {why}")))
        };
        self.0.get(name).map(read).transpose()
    }

    /// Calls `set` on `target` if there is a setting with this `name`.
    fn apply<B, T>(
        &self,
        target: B,
        name: &str,
        parse: impl Fn(&str) -> Result<T, Error>,
        set: impl Fn(B, T) -> B,
    ) -> Result<B, Error> {
        Ok(self.read(name, parse)?.into_iter().fold(target, set))
    }

    fn is_on(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn search(&self) -> PyResult<Search> {
        self.search_after(Duration::ZERO)
    }

    pub fn search_after(&self, spent: Duration) -> PyResult<Search> {
        let time_left = |text: &str| Ok(units::duration(text)?.saturating_sub(spent));
        let read = || {
            let mut it = Search::new().symmetry(self.is_on("symmetry"));
            it = self.apply(it, "method", str::parse, Search::method)?;
            it = self.apply(it, "store", str::parse, Search::store)?;
            it = self.apply(it, "max_steps", whole, Search::max_steps)?;
            it = self.apply(it, "max_states", units::count, Search::max_states)?;
            it = self.apply(it, "max_depth", whole, Search::max_depth)?;
            // What the notebook holds already is not the search's doing.
            it = self.apply(it, "max_memory", units::bytes, Search::max_own_memory)?;
            it = self.apply(it, "timeout", time_left, Search::timeout)?;
            it = self.apply(it, "threads", size, Search::threads)?;
            Ok(it.shortest(self.is_on("shortest")))
        };
        read().map_err(refusal)
    }

    pub fn rows(&self) -> Result<Rows, Error> {
        Ok(Rows::new(self.read("max_memory", units::bytes)?.unwrap_or(u64::MAX)))
    }

    pub fn export(&self, format: Format) -> Result<Export, Error> {
        let mut it = Export::new(format).until_goal(self.is_on("until_goal"));
        it = self.apply(it, "edges", str::parse, Export::edges)?;
        it = self.apply(it, "around", whole, Export::around)?;
        it = self.apply(it, "title", |title| Ok(title.to_owned()), Export::title)?;
        // One graph is written in many formats, and not all of them place its states.
        let layout = self.read("layout", str::parse)?.filter(|_| format.has_layout());
        Ok(it.layout(layout.unwrap_or_default()))
    }

    pub fn sweep(&self, plugin: &Plugin, words: &[String]) -> Result<Sweep, Error> {
        if self.is_on("records") && self.is_on("top") {
            return Err(Error::new("`records` can't be used with `top`"));
        }
        let mut it = Sweep::new(plugin, words)?.records(self.is_on("records"));
        it = self.apply(it, "top", size, Sweep::top)?;
        it = self.apply(it, "instance_timeout", units::duration, Sweep::instance_timeout)?;
        self.0.get("filter").into_iter().try_fold(it, |it, condition| it.filter(condition))
    }

    pub fn generate(&self, plugin: &Plugin, words: &[String]) -> Result<Generate, Error> {
        let moves = self.read("moves", units::range)?;
        let moves = moves.ok_or_else(|| Error::new("`moves` is missing"))?;
        let mut it = Generate::new(plugin, words, moves).unique(self.is_on("unique"));
        it = self.apply(it, "count", units::count, Generate::count)?;
        self.apply(it, "seed", whole, Generate::seed)
    }
}

fn whole<T: std::str::FromStr>(text: &str) -> Result<T, Error> {
    text.parse().map_err(|_| Error::new("expected a whole number from 0 to 2^64 - 1"))
}

fn size(text: &str) -> Result<usize, Error> {
    Ok(units::count(text)?.try_into().unwrap_or(usize::MAX))
}
