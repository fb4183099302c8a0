//! Work that runs off the input thread, so that no key waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use crate::Limits;

/// A thread that sends answers as it finds them. Dropping the job cancels it, without waiting.
pub(super) struct Job<T> {
    answers: Receiver<T>,
    cancel: Arc<AtomicBool>,
    began: Instant,
    is_running: bool,
}

impl<T: Send + 'static> Job<T> {
    /// Runs `work` with `limits` that the job can cancel, and a way to send each answer.
    pub(super) fn start(
        limits: &Limits,
        work: impl FnOnce(&Limits, &dyn Fn(T)) + Send + 'static,
    ) -> Self {
        let (sender, answers) = mpsc::channel();
        let cancel = Arc::new(AtomicBool::new(false));
        let limits = limits.clone().cancel(Arc::clone(&cancel));
        // An answer that nobody waits for is no loss, and a job with no thread ends with no answer.
        let _ =
            thread::Builder::new().spawn(move || work(&limits, &|answer| _ = sender.send(answer)));
        Self { answers, cancel, began: Instant::now(), is_running: true }
    }

    /// The next answer, if one has come.
    pub(super) fn answer(&mut self) -> Option<T> {
        let answer = self.answers.try_recv();
        self.is_running = !matches!(answer, Err(TryRecvError::Disconnected));
        answer.ok()
    }

    /// Whether more answers may come.
    pub(super) fn is_running(&self) -> bool {
        self.is_running
    }

    pub(super) fn age(&self) -> Duration {
        self.began.elapsed()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
