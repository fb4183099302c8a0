//! Work on several threads at once.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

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

/// Lets other threads work for a moment, while this one waits for one of them.
pub(crate) fn pause() {
    thread::sleep(std::time::Duration::from_micros(500));
}
