//! Work on several threads at once.

use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;
use std::{panic, thread};

use super::Budget;
use crate::outcome::Stop;

/// Runs `work` on each number below `threads`, each on a thread of its own. Number 0 runs on this
/// thread, and after it any for which the system has no thread to give.
pub fn on_each<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let work = &work;
        let spawn =
            |number: usize| thread::Builder::new().spawn_scoped(scope, move || work(number));
        let others: Vec<_> = (1..threads).map(spawn).collect();
        let others = (1..).zip(others).map(|(number, other)| match other {
            Ok(other) => other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
            Err(_) => work(number),
        });
        std::iter::once(work(0)).chain(others).collect()
    })
}

/// Locks a mutex whose contents stay sound even if a holder panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The same, unless time or memory runs out while another thread holds it.
pub(crate) fn wait_for_lock<'a, T>(
    mutex: &'a Mutex<T>,
    budget: &Budget,
) -> Result<MutexGuard<'a, T>, Stop> {
    loop {
        budget.check()?;
        match mutex.try_lock() {
            Ok(guard) => return Ok(guard),
            Err(TryLockError::Poisoned(guard)) => return Ok(guard.into_inner()),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_micros(500)),
        }
    }
}
