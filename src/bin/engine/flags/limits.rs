//! `--time-limit`, `--memory` and `--threads`.

use std::time::Duration;

use movegraph::Limits;

use crate::{interrupt, progress};

/// The time limit of `auto` solving and of `tour`, unless the user sets one.
pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(60);

// For long work.
#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitFlags {
    /// Give up after this long; 0 for never [default: 60 for `auto` solving and tours, else never]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Hold at most this much, such as 512M or 4G [default: half the machine's, up to 8G]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
    /// Work on at most this many threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl LimitFlags {
    /// The limits alone, for work that has no progress bar and handles signals itself.
    pub(crate) fn silent(&self, default_time: Option<Duration>) -> Limits {
        let mut limits = Limits::default();
        if let Some(time) = self.time_limit.or(default_time).filter(|time| !time.is_zero()) {
            limits = limits.time(time);
        }
        if let Some(memory) = self.memory {
            // An eighth is left for the program itself and for what no search counts.
            limits = limits.memory(memory.min(movegraph::host::memory() / 8 * 7));
        }
        self.threads.map_or(limits.clone(), |threads| limits.threads(threads.into()))
    }

    /// The limits, with Ctrl-C to cancel and progress shown on a terminal.
    pub(crate) fn limits(&self, default_time: Option<Duration>) -> Limits {
        progress::attach(self.silent(default_time).cancel(interrupt::flag()))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    /// Some thirty years, which any clock can add to the present.
    const FOREVER: f64 = 1e9;
    let number =
        text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok().filter(|&number| number >= 0.0);
    number
        .map(|number| Duration::from_secs_f64(number.min(FOREVER)))
        .ok_or("give seconds, such as 2.5, or 0 for no limit")
}

fn size(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches('B').trim_end_matches('I');
    const UNITS: [char; 4] = ['K', 'M', 'G', 'T'];
    let power = UNITS.iter().position(|&unit| text.ends_with(unit)).map_or(0, |index| index + 1);
    let number = text.strip_suffix(UNITS).unwrap_or(text).trim().parse::<f64>().ok();
    let bytes = number.map(|number| (number * 1024_f64.powi(power as i32)) as u64);
    bytes.filter(|&bytes| bytes > 0).ok_or("give a size above zero, such as 512M or 4G")
}
