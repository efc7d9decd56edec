//! Work spread over threads, with the results in the order of the jobs and few of them waiting.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::Duration;

/// How far the threads may run ahead of a slow job.
const WINDOW: usize = 1024;

/// How often `take` is told that the next result isn't ready.
const PATIENCE: Duration = Duration::from_millis(50);

/// Calls `take` with each result, and with `None` while it waits, until `take` breaks.
/// It returns once the jobs under way have ended.
pub(crate) fn map<J, R: Send>(
    mut jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    work: impl Fn(J) -> R + Sync,
    mut take: impl FnMut(Option<R>) -> ControlFlow<()>,
) {
    if threads > 1 {
        // Each job's result has a channel of its own, and those queue in order.
        let (queue, slots) = sync_channel(WINDOW);
        let source = Mutex::new(Some((&mut jobs, queue)));
        let claim = || {
            let mut source = source.lock().ok()?;
            let (result, slot) = sync_channel(1);
            let job = source
                .as_mut()
                .and_then(|(jobs, queue)| jobs.next().filter(|_| queue.send(slot).is_ok()));
            if job.is_none() {
                *source = None;
            }
            Some((job?, result))
        };
        let worker =
            || std::iter::from_fn(claim).for_each(|(job, result)| drop(result.send(work(job))));
        let has_run = std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, worker).ok();
            if (0..threads).map_while(spawn).count() == 0 {
                return false;
            }
            let _ = slots.into_iter().try_for_each(|slot| {
                loop {
                    match slot.recv_timeout(PATIENCE) {
                        Ok(result) => return take(Some(result)),
                        Err(RecvTimeoutError::Timeout) => take(None)?,
                        Err(RecvTimeoutError::Disconnected) => return ControlFlow::Break(()),
                    }
                }
            });
            true
        });
        if has_run {
            return;
        }
    }
    let _ = jobs.try_for_each(|job| take(Some(work(job))).map_continue(|()| take(None))?);
}
