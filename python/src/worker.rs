//! Runs a job without the GIL, so that other threads go on and Ctrl-C is heard.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::prelude::*;
use statewalk::{Error, Search};

use crate::refusal;

/// What the command line's main thread has.
const STACK_BYTES: usize = 8 << 20;

const LISTEN_EVERY: Duration = Duration::from_millis(50);

/// A job that can't poll, as when it waits for a pipe, is left behind after this long.
const GRACE: Duration = Duration::from_millis(500);

/// Gives `job` a thread of its own, since only the calling one can run Python's signal handlers.
/// The search that it gets stops when one of those raises.
pub fn run<T: Send + 'static>(
    py: Python,
    search: Search,
    job: impl FnOnce(&Search) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let search = search.cancel_on(is_cancelled.clone());
    let (sender, receiver) = channel();
    let worker = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || _ = sender.send(job(&search)))?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(LISTEN_EVERY) {
                Ok(result) => return result.map_err(refusal),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(worker.join().expect_err("it sent nothing"))
                }
            }
            // Python may be shutting down around a daemon thread.
            if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
                is_cancelled.store(true, Relaxed);
                _ = receiver.recv_timeout(GRACE);
                return Err(raised);
            }
        }
    })
}
