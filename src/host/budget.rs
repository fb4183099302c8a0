//! Limits with the clock running.

use std::sync::Mutex;
use std::time::Duration;

use super::threads::{lock, on_each};
use super::{Limits, Progress, platform};
use crate::outcome::Stop;

/// [`Limits`] with the clock running, from [`Limits::start`]. It lets several calls, and work of
/// the caller's own, share one set of limits.
///
/// ```
/// use std::time::Duration;
/// use movegraph::{Limits, Stop};
///
/// let budget = Limits::default().time(Duration::ZERO).start();
/// assert_eq!(budget.check(), Err(Stop::Time));
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    limits: Limits,
    began: Duration,
}

impl Budget {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, began: platform::now() }
    }

    /// Whether to go on. This reads the clock, so hot loops ask every few thousand steps.
    pub fn check(&self) -> Result<(), Stop> {
        if self.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.remaining() == Some(Duration::ZERO) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// [`Self::check`] on one in 1,024 values of `count`, which is cheap enough for any loop.
    #[inline]
    pub(crate) fn check_at(&self, count: usize) -> Result<(), Stop> {
        if count % 1024 == 1023 { self.check() } else { Ok(()) }
    }

    /// Whether the caller has asked the work to stop.
    pub fn is_cancelled(&self) -> bool {
        self.limits.cancels.iter().any(|is_cancelled| is_cancelled())
    }

    /// Whether the work may hold this many bytes in all.
    pub(crate) fn fit(&self, needed: u64) -> Result<(), Stop> {
        if needed <= self.limits.memory { Ok(()) } else { Err(Stop::Memory { needed }) }
    }

    /// Tells the progress callback, if there is one, that `done` steps of `total` are made.
    pub fn report(&self, task: &str, done: u64, total: u64) {
        if let Some(report) = &self.limits.progress {
            report(Progress { task, done, total });
        }
    }

    /// The most bytes that the work may hold.
    pub fn memory(&self) -> u64 {
        self.limits.memory
    }

    /// The most threads that the work may use.
    pub fn threads(&self) -> usize {
        self.limits.threads
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        platform::now().saturating_sub(self.began)
    }

    /// The time left, if time is limited.
    pub fn remaining(&self) -> Option<Duration> {
        self.limits.time.map(|time| time.saturating_sub(self.elapsed()))
    }

    /// What is left of the limits, to narrow further or hand to another call.
    pub fn rest(&self) -> Limits {
        Limits { time: self.remaining(), ..self.limits.clone() }
    }

    /// What is left of the limits, but no more than `time`.
    pub(crate) fn rest_within(&self, time: Duration) -> Limits {
        self.rest().time(self.remaining().map_or(time, |left| left.min(time)))
    }

    /// What is left of the budget while so many `bytes` are held.
    pub(crate) fn beside(&self, bytes: u64) -> Self {
        let limits = self.limits.clone().memory(self.memory().saturating_sub(bytes));
        Self { limits, began: self.began }
    }

    /// The results of `work` on each task, in order, or else why one of them stopped. Each thread
    /// makes one `state`, and takes the next task whenever it is free.
    pub(crate) fn share<Task, State, T: Send>(
        &self,
        tasks: impl Iterator<Item = Task> + Send,
        state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Task) -> Result<T, Stop> + Sync,
    ) -> Result<Vec<T>, Stop> {
        let threads = tasks.size_hint().1.unwrap_or(usize::MAX).min(self.threads());
        let queue = Mutex::new(tasks.enumerate());
        let next_task = || lock(&queue).next();
        let by_thread = on_each(threads, |_| {
            let (mut state, mut done) = (state(), Vec::new());
            while let Some((number, task)) = next_task() {
                // Emptying the queue stops the other threads too.
                let drain = |_: &Stop| while next_task().is_some() {};
                done.push((number, work(&mut state, task).inspect_err(drain)?));
            }
            Ok(done)
        });
        let by_thread = by_thread.into_iter().collect::<Result<Vec<_>, Stop>>()?;
        let mut results: Vec<(usize, T)> = by_thread.into_iter().flatten().collect();
        results.sort_by_key(|&(number, _)| number);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
