//! A session's searches, each on a thread of its own, so that no key waits for one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use movegraph::Limits;
use movegraph::play::{Answer, Search, Searcher, Session};

use super::screen::Waker;

/// What the searches may spend.
#[derive(Clone)]
pub(crate) struct SearchLimits {
    /// For each search behind a hint or the minimum.
    pub(crate) background: Limits,
    /// For making a level, which the player waits for and may give up on.
    pub(crate) awaited: Limits,
}

/// One running search. Dropping it cancels the search, without waiting.
struct Job {
    search: Search,
    answer: Receiver<Answer>,
    cancel: Arc<AtomicBool>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

pub(super) struct Jobs {
    searcher: Arc<Searcher>,
    limits: SearchLimits,
    waker: Waker,
    running: Vec<Job>,
}

impl Jobs {
    pub(super) fn new(searcher: Searcher, limits: SearchLimits, waker: Waker) -> Self {
        Self { searcher: Arc::new(searcher), limits, waker, running: Vec::new() }
    }

    /// Hands `session` the answers that have come.
    pub(super) fn deliver(&mut self, session: &mut Session) {
        self.running
            .retain(|job| job.answer.try_recv().map(|answer| session.answer(answer)).is_err());
    }

    /// Starts the searches that are `wanted`, and cancels all others.
    pub(super) fn run(&mut self, wanted: Vec<Search>) {
        self.running.retain(|job| wanted.contains(&job.search));
        for search in wanted {
            if self.running.iter().all(|job| job.search != search) {
                self.running.push(self.start(search));
            }
        }
    }

    fn start(&self, search: Search) -> Job {
        let (sender, answer) = mpsc::channel();
        let job = Job { search: search.clone(), answer, cancel: Arc::default() };
        let SearchLimits { background, awaited } = &self.limits;
        let limits = if search.is_awaited() { awaited } else { background };
        let limits = limits.clone().cancel(Arc::clone(&job.cancel));
        let (searcher, waker) = (Arc::clone(&self.searcher), self.waker.clone());
        let work = move || {
            // An answer that nobody waits for is no loss.
            let _ = sender.send(searcher.run(search, &limits));
            waker.wake();
        };
        if thread::Builder::new().spawn(work.clone()).is_err() {
            // With no thread to run on, the search gives up at once, which is an answer too.
            job.cancel.store(true, Ordering::Relaxed);
            work();
        }
        job
    }
}
