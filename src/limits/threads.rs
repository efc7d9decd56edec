//! Work shared between the calling thread and a pool of helpers.

use std::sync::Mutex;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::Halt;

pub(crate) struct Threads {
    helpers: ThreadPool,
}

impl Threads {
    /// `None` if `count` is one, or the system refuses more.
    pub(super) fn start(count: usize) -> Option<Self> {
        let builder =
            ThreadPoolBuilder::new().num_threads(count.checked_sub(1).filter(|&n| n > 0)?);
        builder.build().ok().map(|helpers| Self { helpers })
    }

    pub fn count(&self) -> usize {
        self.helpers.current_num_threads() + 1
    }

    /// Does `work` on each of `items`, on whichever thread is free. A failure ends the work.
    pub fn for_each<T>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), Halt> + Sync,
    ) -> Result<(), Halt> {
        let items = Mutex::new(items);
        self.repeat(&|| {
            let item = items.lock().ok()?.next()?;
            Some(work(item))
        })
    }

    /// Calls `step` on every thread until it has no more to do, or fails.
    fn repeat(&self, step: &(dyn Fn() -> Option<Result<(), Halt>> + Sync)) -> Result<(), Halt> {
        let failure = std::sync::OnceLock::new();
        let drain = || {
            while failure.get().is_none()
                && let Some(result) = step()
            {
                if let Err(halt) = result {
                    failure.get_or_init(|| halt);
                }
            }
        };
        self.helpers.in_place_scope(|scope| {
            for _ in 1..self.count() {
                scope.spawn(|_| drain());
            }
            drain();
        });
        failure.into_inner().map_or(Ok(()), Err)
    }
}
