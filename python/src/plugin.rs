//! A family of puzzles, and the commands that are about many of them.

use std::path::PathBuf;
use std::sync::LazyLock;

use pyo3::prelude::*;
use statewalk::sweep::Row;
use statewalk::{Registry, Search};

use crate::fields::Fields;
use crate::instance::Instance;
use crate::settings::Settings;
use crate::worker;

static REGISTRY: LazyLock<Registry> = LazyLock::new(statewalk::puzzles::registry);

/// The remarks on how the arguments were read, and the result.
type Noted = (Vec<String>, Fields);

#[pyclass(frozen, module = "statewalk._engine")]
pub struct Plugin(statewalk::Plugin);

#[pymethods]
impl Plugin {
    #[staticmethod]
    fn open(py: Python, puzzle: PathBuf) -> PyResult<Self> {
        worker::run(py, Search::new(), |_| REGISTRY.open(puzzle).map(Self))
    }

    #[staticmethod]
    fn from_toml(py: Python, name: String, text: String) -> PyResult<Self> {
        worker::run(py, Search::new(), move |_| {
            statewalk::Plugin::from_toml(&name, &text).map(Self)
        })
    }

    #[staticmethod]
    fn built_in() -> Vec<Self> {
        REGISTRY.plugins().cloned().map(Self).collect()
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn summary(&self) -> &str {
        self.0.summary()
    }

    fn build(&self, py: Python, words: Vec<String>) -> PyResult<Instance> {
        let plugin = self.0.clone();
        worker::run(py, Search::new(), move |_| plugin.build(words).map(Instance::from))
    }

    fn sweep(&self, py: Python, words: Vec<String>, settings: Settings) -> PyResult<Noted> {
        self.each_instance(py, words, settings, Ask::Solve)
    }

    fn hardest(&self, py: Python, words: Vec<String>, settings: Settings) -> PyResult<Noted> {
        self.each_instance(py, words, settings, Ask::Hardest)
    }

    fn generate(&self, py: Python, words: Vec<String>, settings: Settings) -> PyResult<Noted> {
        let plugin = self.0.clone();
        worker::run(py, settings.search()?, move |search| {
            let (notes, mut rows) = (plugin.build(&words)?.notes().to_vec(), settings.rows()?);
            let generate = settings.generate(&plugin, &words)?;
            let generated = generate.run(search, |level| rows.extend(&[level]))?;
            Ok((notes, rows.with(&generated, generated.stopped_by())))
        })
    }
}

enum Ask {
    Solve,
    Hardest,
}

impl Plugin {
    fn each_instance(
        &self,
        py: Python,
        words: Vec<String>,
        settings: Settings,
        ask: Ask,
    ) -> PyResult<Noted> {
        let plugin = self.0.clone();
        worker::run(py, settings.search()?, move |search| {
            let (sweep, mut rows) = (settings.sweep(&plugin, &words)?, settings.rows()?);
            let keep = |ready: &[Row]| rows.extend(ready);
            let summary = match ask {
                Ask::Solve => sweep.solve(search, keep)?,
                Ask::Hardest => sweep.hardest(search, keep)?,
            };
            summary.error().map_or(Ok(()), Err)?;
            Ok((sweep.notes(), rows.with(&summary, summary.stopped_by())))
        })
    }
}
