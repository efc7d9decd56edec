//! The first fault that the rules have met.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub(super) struct FirstFault {
    /// Lets threads test for a fault without taking the lock, as they do after every batch.
    is_met: AtomicBool,
    message: Mutex<Option<String>>,
}

impl FirstFault {
    fn message(&self) -> MutexGuard<'_, Option<String>> {
        self.message.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn get(&self) -> Option<String> {
        self.is_met.load(Acquire).then(|| self.message().clone()).flatten()
    }

    pub fn offer(&self, message: impl FnOnce() -> String) {
        self.message().get_or_insert_with(message);
        self.is_met.store(true, Release);
    }

    pub fn take(&self) -> Option<String> {
        self.message().take()
    }
}
