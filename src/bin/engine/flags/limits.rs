//! `--time-limit`, `--memory` and `--threads`.

use std::time::Duration;

use movegraph::{Limits, report};

use crate::process::{allocator, progress, signals, supervisor};

/// What the program holds before it allocates anything: its code, its stacks and the C library.
const PROGRAM_BYTES: u64 = 6 << 20;
/// What is left beside the searches' memory for the puzzle, the output's buffer and the like.
const SPARE_BYTES: u64 = 1 << 20;

const SMALL_LIMIT: u64 = 512 << 20;

// For long work.
#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitFlags {
    /// Give up after this many seconds; 0 means never [default: 60 to solve or to find a tour;
    /// otherwise never, unless the text above says]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Use at most this much memory, such as 512M or 4G [default: half the machine's, up to 8G]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
    /// Work on at most this many threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl LimitFlags {
    /// The limits alone, for work that has no progress bar and handles signals itself.
    pub(crate) fn silent(&self, default_time: Option<Duration>) -> Limits {
        let limits = Limits::default().memory(self.memory_of_searches());
        let limits = self.time(default_time).map_or(limits.clone(), |time| limits.time(time));
        self.threads.map_or(limits.clone(), |threads| limits.threads(threads.into()))
    }

    /// Holds the whole command to the limits, from now on.
    pub(crate) fn enforce(&self) {
        self.enforce_memory();
        supervisor::limit(self.time(None));
    }

    /// The same for a command whose time limit is for each of its searches.
    pub(crate) fn enforce_for_each(&self, default_time: Option<Duration>) -> Limits {
        self.enforce_memory();
        supervisor::limit(None);
        self.for_each(default_time)
    }

    /// The limits of one of its searches, with Ctrl-C to cancel and progress shown on a terminal.
    pub(crate) fn for_each(&self, default_time: Option<Duration>) -> Limits {
        progress::attach(self.silent(default_time).cancel(signals::stop_flag()))
    }

    /// What is left of the limits, with Ctrl-C to cancel and progress shown on a terminal.
    pub(crate) fn rest(&self, default_time: Option<Duration>) -> Limits {
        let limits = progress::attach(self.silent(None).cancel(signals::stop_flag()));
        let left = |time: Duration| time.saturating_sub(supervisor::time_used());
        self.time(default_time).map_or(limits.clone(), |time| limits.time(left(time)))
    }

    fn time(&self, default: Option<Duration>) -> Option<Duration> {
        self.time_limit.or(default).filter(|time| !time.is_zero())
    }

    fn memory(&self) -> u64 {
        self.memory.map_or_else(|| Limits::default().start().memory(), report::memory_within_reach)
    }

    /// What may be allocated if the process is to stay within a quarter over the limit.
    fn heap(&self) -> u64 {
        (self.memory() / 4).saturating_mul(5).saturating_sub(PROGRAM_BYTES)
    }

    /// All of a large limit. Of a small one the program takes its share, but never over half.
    fn memory_of_searches(&self) -> u64 {
        self.heap().saturating_sub(SPARE_BYTES).clamp(self.memory() / 2, self.memory())
    }

    fn enforce_memory(&self) {
        if self.memory() <= SMALL_LIMIT {
            allocator::keep_nothing_freed();
        }
        allocator::limit(self.heap().max(self.memory_of_searches() + SPARE_BYTES));
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.strip_suffix('s').unwrap_or(text).parse().ok();
    number.and_then(report::time_limit).ok_or("give seconds, such as 2.5, or 0 for no limit")
}

fn size(text: &str) -> Result<u64, &'static str> {
    report::read_memory(text).ok_or("give a size above zero, such as 512M or 4G")
}
