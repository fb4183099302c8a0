//! What long work may spend, how it reports, and how it ends.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::{machine, words};

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<T> {
    /// The answer.
    Found(T),
    /// There is provably no answer. The sentence gives the proof, in words that may change.
    Impossible(String),
    /// A limit struck first, so nothing is known.
    GaveUp(Stop),
}

impl<T> Outcome<T> {
    /// The answer, if there is one.
    pub fn found(self) -> Option<T> {
        match self {
            Self::Found(answer) => Some(answer),
            Self::Impossible(_) | Self::GaveUp(_) => None,
        }
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Found(answer) => Outcome::Found(change(answer)),
            Self::Impossible(reason) => Outcome::Impossible(reason),
            Self::GaveUp(stop) => Outcome::GaveUp(stop),
        }
    }
}

impl<T> From<Result<T, Stop>> for Outcome<T> {
    fn from(result: Result<T, Stop>) -> Self {
        result.map_or_else(Self::GaveUp, Self::Found)
    }
}

/// The limit that ended some work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The time ran out.
    Time,
    /// The work would have outgrown its memory.
    Memory {
        /// The bytes that it would have taken, at least.
        needed: u64,
    },
    /// The caller raised the cancel flag.
    Cancelled,
    /// The method has a bound of its own, which no limit raises. The clause says which.
    Method(&'static str),
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Time => f.write_str("the time limit was reached"),
            Self::Memory { needed } => {
                write!(
                    f,
                    "the memory limit is too low for the {} or more that this needs",
                    words::bytes(needed)
                )
            }
            Self::Cancelled => f.write_str("the work was interrupted"),
            Self::Method(bound) => f.write_str(bound),
        }
    }
}

impl std::error::Error for Stop {}

/// How far one task of some long work has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What is being done, such as "building tables".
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
    time: Option<Duration>,
    memory: u64,
    threads: usize,
    cancel: Vec<Arc<AtomicBool>>,
    progress: Option<Reporter>,
}

impl Default for Limits {
    fn default() -> Self {
        let memory = (machine::memory() / 2).min(8 << 30);
        Self { time: None, memory, threads: machine::cores(), cancel: Vec::new(), progress: None }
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
        Self { memory: bytes, ..self }
    }

    /// Works on at most this many threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Gives up within a second of `flag`, or any flag given before, becoming true.
    #[must_use]
    pub fn cancel(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel.push(flag);
        self
    }

    /// Calls `report` now and then during long work, from any thread.
    #[must_use]
    pub fn progress(self, report: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Starts the clock.
    pub(crate) fn start(&self) -> Budget {
        Budget { limits: self.clone(), began: Instant::now() }
    }
}

/// Limits with the clock running.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    limits: Limits,
    began: Instant,
}

impl Budget {
    /// Whether to go on. This reads the clock, so hot loops ask every few thousand steps.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.remaining() == Some(Duration::ZERO) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.limits.cancel.iter().any(|flag| flag.load(Ordering::Relaxed))
    }

    /// Whether the work may hold this many bytes in all.
    pub(crate) fn fit(&self, needed: u64) -> Result<(), Stop> {
        if needed <= self.limits.memory { Ok(()) } else { Err(Stop::Memory { needed }) }
    }

    pub(crate) fn report(&self, task: &str, done: u64, total: u64) {
        if let Some(report) = &self.limits.progress {
            report(Progress { task, done, total });
        }
    }

    pub(crate) fn memory(&self) -> u64 {
        self.limits.memory
    }

    pub(crate) fn threads(&self) -> usize {
        self.limits.threads
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// The time left, if time is limited.
    pub(crate) fn remaining(&self) -> Option<Duration> {
        self.limits.time.map(|time| time.saturating_sub(self.elapsed()))
    }

    /// What is left of the limits, to narrow further or hand to another call.
    pub(crate) fn rest(&self) -> Limits {
        Limits { time: self.remaining(), ..self.limits.clone() }
    }
}
