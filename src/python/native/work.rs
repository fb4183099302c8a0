//! The work of one call: its limits, its remarks, Ctrl-C and progress.
//!
//! Only the caller's thread ever runs Python. Most work runs as a [`Task`] on another thread, while the
//! caller's thread waits without the GIL, and looks up now and then to run signal handlers and the
//! progress callback. Ctrl-C is then prompt even in a step that never checks its limits.
//!
//! A thread costs more than solving a 3x3 position does. So quick work runs on the caller's thread, which
//! looks up whenever the work checks its limits.

use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use movegraph::Limits;
use movegraph::host::threads::lock;
use movegraph::report::{self, Listener, Remark};
use pyo3::prelude::*;

use crate::errors::{self, Fault};
use crate::keywords::Keywords;
use crate::task::Task;

/// How often the caller's thread looks up from the work.
pub(crate) const POLL: Duration = Duration::from_millis(50);

/// What the work and its caller share.
pub(crate) struct Watch {
    is_cancelled: AtomicBool,
    /// The caller's `progress`.
    callback: Option<Py<PyAny>>,
    /// The task, the steps done and the steps in all, unless the callback has been told them.
    progress: Mutex<Option<(String, u64, u64)>>,
    /// Those that have not been shown yet.
    remarks: Mutex<Vec<Remark>>,
    doubts: Mutex<Vec<String>>,
    /// What Python code raised during quick work.
    raised: Mutex<Option<PyErr>>,
}

impl Watch {
    pub(crate) fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Cancels quick work, which then raises `error`.
    pub(crate) fn interrupt(&self, error: PyErr) {
        lock(&self.raised).get_or_insert(error);
        self.cancel();
    }

    /// Runs signal handlers, shows remarks and reports progress. Any of those may raise.
    pub(crate) fn look_up(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        let remarks = mem::take(&mut *lock(&self.remarks));
        remarks.into_iter().try_for_each(|remark| errors::show(py, remark))?;
        let latest = lock(&self.progress).take();
        if let Some((callback, latest)) = self.callback.as_ref().zip(latest) {
            callback.call1(py, latest)?;
        }
        Ok(())
    }

    pub(crate) fn exception(&self, py: Python<'_>, fault: Fault) -> PyErr {
        let doubts = lock(&self.doubts).clone();
        fault.raised(py, &doubts)
    }
}

/// What one call may spend, and where its remarks go.
#[derive(Clone)]
pub(crate) struct Work {
    /// With no limit of time.
    limits: Limits,
    /// Zero stands for no limit, and `None` for the question's own.
    time_limit: Option<Duration>,
    pub(crate) watch: Arc<Watch>,
}

impl Listener for Work {
    fn hear(&mut self, remark: Remark) {
        if let Remark::Doubt(doubt) = &remark {
            // Some questions read the goal again, and the caller has heard the doubts about that.
            let mut doubts = lock(&self.watch.doubts);
            if doubts.contains(doubt) {
                return;
            }
            doubts.push(doubt.clone());
        }
        lock(&self.watch.remarks).push(remark);
    }
}

impl Work {
    /// Work with the default limits.
    pub(crate) fn new() -> Self {
        Self::with(Limits::default(), None, None)
    }

    /// Takes `time_limit`, `memory`, `threads` and `progress`, which must be the last of the `keywords`.
    /// The `doubts` about the puzzle or the position have been shown already.
    pub(crate) fn of(mut keywords: Keywords<'_>, doubts: &[String]) -> PyResult<Self> {
        let time_limit = keywords.read(
            "time_limit",
            || "seconds, such as 2.5, or 0 for no limit".to_owned(),
            |value| report::time_limit(value.extract().ok()?),
        )?;
        let memory = keywords.read(
            "memory",
            || "a number of bytes, or a size such as '512M' or '4G'".to_owned(),
            |value| report::read_memory(value.str().ok()?.to_str().ok()?),
        )?;
        let threads = keywords.number("threads", 1..=1024)?;
        let callback = keywords.read(
            "progress",
            || "a function of the task, the steps done and the steps in all".to_owned(),
            |value| value.is_callable().then(|| value.clone().unbind()),
        )?;
        keywords.finish()?;
        let mut limits = Limits::default();
        if let Some(bytes) = memory {
            limits = limits.memory(report::memory_within_reach(bytes));
        }
        if let Some(threads) = threads {
            limits = limits.threads(threads);
        }
        let work = Self::with(limits, time_limit, callback);
        lock(&work.watch.doubts).extend_from_slice(doubts);
        Ok(work)
    }

    fn with(limits: Limits, time_limit: Option<Duration>, callback: Option<Py<PyAny>>) -> Self {
        let watch = Arc::new(Watch {
            is_cancelled: AtomicBool::new(false),
            callback,
            progress: Mutex::default(),
            remarks: Mutex::default(),
            doubts: Mutex::default(),
            raised: Mutex::default(),
        });
        let shared = Arc::clone(&watch);
        let mut limits = limits.cancel_when(move || shared.is_cancelled.load(Relaxed));
        if watch.callback.is_some() {
            let shared = Arc::clone(&watch);
            limits = limits.progress(move |now| {
                *lock(&shared.progress) = Some((now.task.to_owned(), now.done, now.total));
            });
        }
        Self { limits, time_limit, watch }
    }

    /// The limits of a search that has `default_time`, unless the caller has set another.
    pub(crate) fn limits(&self, default_time: Option<Duration>) -> Limits {
        match self.time_limit.or(default_time).filter(|time| !time.is_zero()) {
            Some(time) => self.limits.clone().time(time),
            None => self.limits.clone(),
        }
    }

    /// Why the input may have been meant otherwise than it was read.
    pub(crate) fn doubts(&self) -> Vec<String> {
        lock(&self.watch.doubts).clone()
    }

    /// Runs `job` on another thread, and waits for it.
    pub(crate) fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        job: impl FnOnce(&mut Self) -> Result<T, Fault> + Send + 'static,
    ) -> PyResult<T> {
        let task = Task::start(self, |work, results| {
            let _ = results.send(job(work)?);
            Ok(())
        })?;
        Ok(task.next(py)?.expect("a job that does not fail has a result"))
    }

    /// The same, but on this thread if the job `is_quick`. The GIL is released either way.
    pub(crate) fn run_here_if<T: Send + 'static>(
        self,
        py: Python<'_>,
        is_quick: bool,
        job: impl FnOnce(&mut Self) -> Result<T, Fault> + Send + 'static,
    ) -> PyResult<T> {
        match is_quick {
            true => self.run_holding_gil(py, |work| py.detach(|| job(work))),
            false => self.run(py, job),
        }
    }

    /// Runs a `job` that calls Python, on this thread.
    pub(crate) fn run_holding_gil<T>(
        mut self,
        py: Python<'_>,
        job: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> PyResult<T> {
        let looker = Looker::new(&self.watch);
        self.limits = self.limits.cancel_when(move || looker.look_up_if_due());
        let result = panic::catch_unwind(AssertUnwindSafe(|| job(&mut self)));
        let raised = lock(&self.watch.raised).take();
        raised.map_or_else(|| self.watch.look_up(py), Err)?;
        let result = result.unwrap_or_else(|cause| Err(Fault::of_panic(cause)));
        result.map_err(|fault| self.watch.exception(py, fault))
    }
}

/// Has the caller's thread look up from work that it does itself.
struct Looker {
    watch: Arc<Watch>,
    caller: ThreadId,
    last: Mutex<Instant>,
}

impl Looker {
    fn new(watch: &Arc<Watch>) -> Self {
        let (caller, last) = (thread::current().id(), Mutex::new(Instant::now()));
        Self { watch: Arc::clone(watch), caller, last }
    }

    /// Returns whether the work is cancelled.
    fn look_up_if_due(&self) -> bool {
        if thread::current().id() == self.caller && lock(&self.last).elapsed() >= POLL {
            Python::try_attach(|py| {
                // Other threads get a turn, even if the work holds the GIL.
                py.detach(|| ());
                self.watch.look_up(py).unwrap_or_else(|error| self.watch.interrupt(error));
            });
            *lock(&self.last) = Instant::now();
        }
        self.watch.is_cancelled.load(Relaxed)
    }
}
