//! Work on several threads at once.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

use crate::limits::{Budget, Stop};

/// Runs `work` on each number below `threads`, each on a thread of its own. Number 0 runs on this
/// thread, and after it any for which the system has no thread to give.
pub(crate) fn on_each<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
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

/// Runs `work` on so many threads, and returns the first failure.
pub(crate) fn together(
    threads: usize,
    work: impl Fn() -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    on_each(threads, |_| work()).into_iter().collect()
}

/// Locks a mutex whose contents stay sound even if a holder panicked.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Budget {
    /// The results of `work` on each task, in order, or else why one of them stopped. Each thread
    /// makes one `state`, and takes the next task whenever it is free.
    pub(crate) fn share<Task, State, T: Send>(
        &self,
        tasks: impl Iterator<Item = Task> + Send,
        state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Task) -> Result<T, Stop> + Sync,
    ) -> Result<Vec<T>, Stop> {
        let useful = tasks.size_hint().1.unwrap_or(usize::MAX).min(self.threads());
        let queue = Mutex::new(tasks.enumerate());
        let next = || lock(&queue).next();
        let shares = on_each(useful, |_| {
            let mut state = state();
            let done = std::iter::from_fn(next).map(|(n, task)| Ok((n, work(&mut state, task)?)));
            done.collect::<Result<Vec<_>, Stop>>().inspect_err(|_| while next().is_some() {})
        });
        let shares = shares.into_iter().collect::<Result<Vec<_>, Stop>>()?;
        let mut results: Vec<_> = shares.into_iter().flatten().collect();
        results.sort_by_key(|&(n, _)| n);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
