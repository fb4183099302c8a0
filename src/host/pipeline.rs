//! Jobs in, results out in the same order, each as soon as it is ready.
//!
//! One thread reads. For each job it queues the job for the workers, and the receiving end of that
//! job's own channel for the caller. The caller's queue is bounded, so any number of jobs take
//! constant memory.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, iter, panic, thread};

use super::threads::{lock, on_each};
use super::{Budget, Limits};

/// How many jobs the reader may be ahead of the caller.
const WINDOW: usize = 1024;

/// How often a thread with nothing to do looks whether the work is cancelled.
const POLL: Duration = Duration::from_millis(50);

/// Does the `jobs` on as many threads as `limits` allow, and shows `deliver` the results in order,
/// until it breaks. `work` also gets the limits, and the number of jobs that are read and not done.
///
/// # Errors
/// If the system refuses a thread.
pub(crate) fn in_order<Job: Send + 'static, T: Send + 'static>(
    jobs: impl Iterator<Item = Job> + Send + 'static,
    limits: &Limits,
    work: impl Fn(Job, &Limits, usize) -> T + Sync,
    deliver: impl FnMut(T) -> ControlFlow<()>,
) -> io::Result<()> {
    let (is_abandoned, open) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
    let limits = limits.clone().cancel(Arc::clone(&is_abandoned));
    let budget = limits.start();
    let ((queue, queued), (order, replies)) = (mpsc::channel(), mpsc::sync_channel(WINDOW));
    let read = Arc::clone(&open);
    // The reader may wait on its input for ever, so nothing waits for it.
    thread::Builder::new().spawn(move || {
        for job in jobs {
            let (reply, result) = mpsc::sync_channel(1);
            read.fetch_add(1, Relaxed);
            if queue.send((job, reply)).is_err() || order.send(result).is_err() {
                break;
            }
        }
    })?;
    let worker = |queued: &Mutex<Receiver<(Job, SyncSender<T>)>>| {
        for (job, reply) in iter::from_fn(|| next(&lock(queued), &budget)) {
            // Dropping a job ends the deliveries there.
            if !budget.is_cancelled() {
                let result = work(job, &limits, open.load(Relaxed));
                open.fetch_sub(1, Relaxed);
                // The caller hangs up when it has seen enough.
                let _ = reply.send(result);
            }
        }
    };
    thread::scope(|scope| {
        // The queue ends with the workers, so that nobody waits for a job that is left in it.
        let workers = || {
            let queued = Mutex::new(queued);
            on_each(budget.threads(), |_| worker(&queued));
        };
        let workers = thread::Builder::new().spawn_scoped(scope, workers)?;
        let begun = iter::from_fn(|| next(&replies, &budget));
        let _ = begun.map_while(|reply| reply.recv().ok()).try_for_each(deliver);
        is_abandoned.store(true, Relaxed);
        drop(replies);
        workers.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        Ok(())
    })
}

/// The next message, unless its sender has hung up, or the work is cancelled while none is there.
fn next<T>(messages: &Receiver<T>, budget: &Budget) -> Option<T> {
    loop {
        match messages.recv_timeout(POLL) {
            Err(mpsc::RecvTimeoutError::Timeout) if !budget.is_cancelled() => {}
            message => return message.ok(),
        }
    }
}
