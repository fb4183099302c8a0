//! What long work may spend, and how it reports.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Budget, platform};

/// How far one task of some long work has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What is being done, such as "building lookup tables".
    pub task: &'a str,
    /// The steps done so far.
    pub done: u64,
    /// The steps in all, or 0 where that is unknown.
    pub total: u64,
}

type Reporter = Arc<dyn Fn(Progress<'_>) + Send + Sync>;

/// What one call may spend. The default is unlimited time, every core, and half the machine's
/// memory up to 8 GB.
///
/// ```
/// use std::time::Duration;
///
/// let limits = movegraph::Limits::default().time(Duration::from_secs(5)).threads(1);
/// ```
#[derive(Clone)]
pub struct Limits {
    pub(super) time: Option<Duration>,
    pub(super) memory: u64,
    pub(super) threads: usize,
    pub(super) cancels: Vec<Arc<dyn Fn() -> bool + Send + Sync>>,
    pub(super) progress: Option<Reporter>,
}

impl Default for Limits {
    fn default() -> Self {
        let memory = (platform::memory() / 2).min(8 << 30);
        Self { time: None, memory, threads: platform::cores(), cancels: Vec::new(), progress: None }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { time, memory, threads, .. } = self;
        write!(f, "Limits {{ time: {time:?}, memory: {memory}, threads: {threads}, .. }}")
    }
}

impl Limits {
    /// Gives up after this long, counted from the start of each call.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Gives up rather than hold more than this many bytes.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        // Larger sizes would overflow where addresses have 32 bits.
        Self { memory: bytes.min(isize::MAX as u64), ..self }
    }

    /// Works on at most this many threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Gives up within a second of `flag`, or any flag given before, becoming true.
    #[must_use]
    pub fn cancel(self, flag: Arc<AtomicBool>) -> Self {
        self.cancel_when(move || flag.load(Ordering::Relaxed))
    }

    /// Gives up within a second of `is_cancelled` returning true, which it must then go on doing.
    /// It is called often and from any thread, so it should be quick. It adds to any flags and
    /// callbacks given before.
    ///
    /// ```
    /// use movegraph::{Limits, Outcome, Puzzle, Stop, census::Census};
    ///
    /// let limits = Limits::default().cancel_when(|| true);
    /// let census = Census::new(&Puzzle::bundled("eight")?, &limits);
    /// assert_eq!(census, Outcome::GaveUp(Stop::Cancelled));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    #[must_use]
    pub fn cancel_when(mut self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.cancels.push(Arc::new(is_cancelled));
        self
    }

    /// Calls `report` now and then during long work, from any thread.
    #[must_use]
    pub fn progress(self, report: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Starts the clock.
    pub fn start(&self) -> Budget {
        Budget::new(self.clone())
    }
}
