//! The seeded benchmark behind `docs/performance.md`.
//!
//!     cargo run --release --example benchmark -- [GROUP...] [--long] [--instances FILE]

mod blocks;
mod calls;
mod census;
mod cliffs;
mod count;
mod daily;
mod optimal;
mod questions;
mod quick;
mod tour;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Group = (&'static str, fn(&Options) -> Result);

const GROUPS: [Group; 10] = [
    ("optimal", optimal::run),
    ("questions", questions::run),
    ("calls", calls::run),
    ("quick", quick::run),
    ("cliffs", cliffs::run),
    ("blocks", blocks::run),
    ("census", census::run),
    ("tour", tour::run),
    ("count", count::run),
    ("daily", daily::run),
];

#[derive(Default)]
struct Options {
    /// Also run the cases that take minutes or gigabytes.
    long: bool,
    /// Positions for `optimal` to solve instead of its own: one a line, with the blank first in the goal.
    instances: Option<PathBuf>,
}

/// What `work` returns, and the seconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

/// Prints one figure.
fn report(case: &str, seconds: f64, detail: &str) {
    println!("  {case:<52} {seconds:>9.3} s  {detail}");
}

fn run() -> Result {
    let (mut options, mut chosen) = (Options::default(), Vec::new());
    let mut args = std::env::args().skip(1);
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--long" => options.long = true,
            "--instances" => {
                options.instances = Some(args.next().ok_or("--instances needs a file")?.into())
            }
            name => chosen.push(*GROUPS.iter().find(|group| group.0 == name).ok_or_else(|| {
                format!(
                    "unknown argument {name}; use --long, --instances FILE or any of {:?}",
                    GROUPS.map(|group| group.0)
                )
            })?),
        }
    }
    if chosen.is_empty() {
        chosen.extend(if options.instances.is_some() { &GROUPS[..1] } else { &GROUPS });
    }
    for (name, run) in chosen {
        println!("{name}");
        run(&options)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
