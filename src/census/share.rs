//! Sharing a list of tasks between threads.

use std::sync::{Mutex, PoisonError};

use crate::limits::{Stop, Watch};

impl Watch {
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
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let shares = self.rest().threads(useful).start().on_each_thread(|_| {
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
