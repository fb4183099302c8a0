//! Passes work from busy threads to idle ones.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::host::threads::lock;

/// Where busy threads leave work for idle ones, until all are idle or one has a result.
pub struct Exchange<T, R> {
    state: Mutex<State<T, R>>,
    changed: Condvar,
    wanted: AtomicBool,
    closed: AtomicBool,
}

struct State<T, R> {
    offers: Vec<T>,
    busy: usize,
    result: Option<R>,
}

impl<T, R> Exchange<T, R> {
    pub fn new(work: T) -> Self {
        Self {
            state: Mutex::new(State { offers: vec![work], busy: 0, result: None }),
            changed: Condvar::new(),
            wanted: AtomicBool::new(false),
            closed: AtomicBool::new(false),
        }
    }

    /// Calls `work` on offer after offer. The first result closes the exchange for everyone.
    pub fn serve(&self, mut work: impl FnMut(T) -> Option<R>) {
        let mut state = lock(&self.state);
        while !self.is_closed() {
            if let Some(offer) = state.offers.pop() {
                state.busy += 1;
                drop(state);
                let result = work(offer);
                state = lock(&self.state);
                state.busy -= 1;
                state.result = state.result.take().or(result);
                if state.result.is_some() || state.busy == 0 && state.offers.is_empty() {
                    self.closed.store(true, Relaxed);
                    self.changed.notify_all();
                }
            } else {
                self.wanted.store(true, Relaxed);
                state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            }
        }
    }

    /// Whether a thread is waiting for an offer.
    pub fn is_wanted(&self) -> bool {
        self.wanted.load(Relaxed)
    }

    pub fn is_closed(&self) -> bool {
        self.closed.load(Relaxed)
    }

    pub fn offer(&self, work: T) {
        let mut state = lock(&self.state);
        state.offers.push(work);
        self.wanted.store(false, Relaxed);
        self.changed.notify_all();
    }

    pub fn into_result(self) -> Option<R> {
        lock(&self.state).result.take()
    }
}
