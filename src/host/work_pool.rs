//! Work that busy threads pass to idle ones.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, PoisonError};

use super::threads::{lock, on_each};

/// Tasks that may split as they run, in search of one result.
///
/// The pool closes when a task has a result, when no task is left, or when a thread panics.
pub(crate) struct WorkPool<Task> {
    backlog: Mutex<Backlog<Task>>,
    /// Signalled when a task is added and when the pool closes.
    changed: Condvar,
    has_idle_thread: AtomicBool,
    is_closed: AtomicBool,
}

struct Backlog<Task> {
    waiting: Vec<Task>,
    /// How many tasks are waiting or running.
    unfinished: usize,
}

impl<Task: Send> WorkPool<Task> {
    /// Calls `work` on `first` and on every task that it [adds](Self::add), on so many threads.
    /// Returns the results: none, or those that came before their threads saw the pool close.
    pub(crate) fn run<T: Send>(
        first: Task,
        threads: usize,
        work: impl Fn(Task, &Self) -> Option<T> + Sync,
    ) -> Vec<T> {
        let pool = Self {
            backlog: Mutex::new(Backlog { waiting: vec![first], unfinished: 1 }),
            changed: Condvar::new(),
            has_idle_thread: AtomicBool::new(false),
            is_closed: AtomicBool::new(false),
        };
        on_each(threads, |_: usize| pool.serve(&work)).into_iter().flatten().collect()
    }

    /// Whether a thread is waiting for a task.
    pub(crate) fn has_idle_thread(&self) -> bool {
        self.has_idle_thread.load(Relaxed)
    }

    /// Whether running tasks should be abandoned.
    pub(crate) fn is_closed(&self) -> bool {
        self.is_closed.load(Relaxed)
    }

    pub(crate) fn add(&self, task: Task) {
        let mut backlog = lock(&self.backlog);
        backlog.waiting.push(task);
        backlog.unfinished += 1;
        self.has_idle_thread.store(false, Relaxed);
        self.changed.notify_all();
    }

    fn serve<T>(&self, work: impl Fn(Task, &Self) -> Option<T>) -> Option<T> {
        let _closer = CloseOnDrop(self);
        while let Some(task) = self.wait_for_task() {
            if let Some(result) = work(task, self) {
                return Some(result);
            }
            lock(&self.backlog).unfinished -= 1;
        }
        None
    }

    fn wait_for_task(&self) -> Option<Task> {
        let mut backlog = lock(&self.backlog);
        while !self.is_closed() && backlog.unfinished > 0 {
            if let Some(task) = backlog.waiting.pop() {
                return Some(task);
            }
            self.has_idle_thread.store(true, Relaxed);
            backlog = self.changed.wait(backlog).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}

/// Closes the pool when a thread leaves it, even by a panic, so that no other waits for ever.
struct CloseOnDrop<'a, Task>(&'a WorkPool<Task>);

impl<Task> Drop for CloseOnDrop<'_, Task> {
    fn drop(&mut self) {
        // The lock keeps the signal from falling between a thread's look at the flag and its wait.
        let _backlog = lock(&self.0.backlog);
        self.0.is_closed.store(true, Relaxed);
        self.0.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use super::*;

    #[test]
    fn every_added_task_is_done() {
        let done = AtomicUsize::new(0);
        let results: Vec<()> = WorkPool::run(9, 4, |height, pool| {
            (0..height).for_each(|lower| pool.add(lower));
            done.fetch_add(1, Relaxed);
            None
        });
        assert_eq!((results.len(), done.into_inner()), (0, 1 << 9));
    }

    #[test]
    fn a_panic_wakes_the_idle_threads() {
        let panic_once_others_wait = |(), pool: &WorkPool<()>| -> Option<()> {
            while !pool.has_idle_thread() {
                std::thread::yield_now();
            }
            panic!("as the test intends")
        };
        assert!(std::panic::catch_unwind(|| WorkPool::run((), 3, panic_once_others_wait)).is_err());
    }
}
