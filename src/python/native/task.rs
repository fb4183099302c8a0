//! Work on a thread of its own, and the wait for its results.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

use movegraph::host::threads::lock;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;

use crate::allocator;
use crate::errors::Fault;
use crate::work::{POLL, Watch, Work};

/// How many results a task may be ahead of its caller.
const AHEAD: usize = 256;

/// As much as the command's main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// Running work with results of type `T`. Dropping it cancels the work, and does not wait for it.
pub(crate) struct Task<T> {
    results: Mutex<Receiver<Result<T, Fault>>>,
    watch: Arc<Watch>,
    /// The allocator's count when the work began.
    refusals: usize,
}

/// Where a task puts its results.
pub(crate) struct Results<T>(SyncSender<Result<T, Fault>>);

impl<T> Results<T> {
    /// Hands over `result`. It is an error if nobody wants any more.
    pub(crate) fn send(&self, result: T) -> Result<(), Fault> {
        self.0.send(Ok(result)).map_err(|_| movegraph::Stop::Cancelled.into())
    }
}

impl<T: Send + 'static> Task<T> {
    pub(crate) fn start(
        mut work: Work,
        job: impl FnOnce(&mut Work, &Results<T>) -> Result<(), Fault> + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, results) = mpsc::sync_channel(AHEAD);
        let (watch, refusals) = (Arc::clone(&work.watch), allocator::refusals());
        let run = move || {
            let results = Results(sender);
            let end = panic::catch_unwind(AssertUnwindSafe(|| job(&mut work, &results)));
            if let Err(fault) = end.unwrap_or_else(|cause| Err(Fault::of_panic(cause))) {
                let _ = results.0.send(Err(fault));
            }
        };
        match thread::Builder::new().stack_size(STACK_BYTES).spawn(run) {
            Ok(_) => Ok(Self { results: Mutex::new(results), watch, refusals }),
            Err(error) => {
                Err(PyRuntimeError::new_err(format!("the system refused a thread: {error}")))
            }
        }
    }

    /// Waits for the next result, unless there are no more. Any exception cancels the work.
    pub(crate) fn next(&self, py: Python<'_>) -> PyResult<Option<T>> {
        self.wait(py).inspect_err(|_| self.watch.cancel())
    }

    fn wait(&self, py: Python<'_>) -> PyResult<Option<T>> {
        loop {
            // A result that is ready is not worth handing the GIL to another thread.
            let ready = self.results.try_lock().ok().and_then(|results| results.try_recv().ok());
            let received =
                ready.map_or_else(|| py.detach(|| lock(&self.results).recv_timeout(POLL)), Ok);
            self.watch.look_up(py)?;
            match received {
                Ok(Ok(result)) => return Ok(Some(result)),
                Ok(Err(fault)) => return Err(self.watch.exception(py, fault)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) if allocator::refusals() != self.refusals => {
                    return Err(PyMemoryError::new_err("the system refused more memory"));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.watch.cancel();
    }
}
