//! `engine tables`.

use std::io;

use movegraph::solve::{Cache, CachedTables, Solver};
use movegraph::{Error, words};
use serde_json::json;

use crate::flags::{Argument, Inputs, JsonFlag, LimitFlags, PUZZLE_HELP, PuzzleFlags};
use crate::process::exit::{CommandResult, Exit};
use crate::process::output;

/// Build, list or clear the solver's cached tables
///
/// Tables (pattern databases) make the solver faster. It builds them by itself when they would save
/// time, so you never have to run this.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  engine tables build fifteen\n  engine tables list")]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Build a puzzle's tables now, up to the largest that the limits allow
    #[command(after_help = "Example:\n  engine tables build twenty-four")]
    Build {
        #[arg(help = PUZZLE_HELP)]
        puzzle: Argument,
        #[command(flatten)]
        flags: PuzzleFlags,
        #[command(flatten)]
        json: JsonFlag,
        #[command(flatten)]
        limits: LimitFlags,
    },
    /// List the cached tables, the most recently used first
    #[command(after_help = "Example:\n  engine tables list --json")]
    List(JsonFlag),
    /// Remove all cached tables
    #[command(after_help = "Example:\n  engine tables clear")]
    Clear(JsonFlag),
}

pub(super) fn run(args: Args, inputs: &mut Inputs) -> CommandResult {
    let cache = Cache::standard().ok_or_else(|| {
        Error::new("there is no cache folder").fix("set XDG_CACHE_HOME to an absolute path")
    })?;
    let folder = words::printable(&cache.folder().display().to_string());
    let failed = |error: io::Error| {
        Error::new(format!("cannot use the cache in {folder}: {}", error.kind()))
            .fix("make room there, or set XDG_CACHE_HOME to a writable folder")
    };
    let total = |files: &[CachedTables]| words::bytes(files.iter().map(|file| file.bytes).sum());
    match args.action {
        Action::Build { puzzle, flags, json, limits } => {
            limits.enforce();
            let puzzle = flags.open_sliding(&puzzle, inputs)?;
            let built = Solver::new(&puzzle).build_tables(&limits.rest(None));
            let files = built.map_err(failed)?.into_result()?;
            let summary = match files.len() {
                0 => format!(
                    "Nothing to cache for {}: tables take only milliseconds, or do not fit the limits",
                    puzzle.name()
                ),
                _ => format!("{} ready in {folder}", total(&files)),
            };
            show(&cache, &files, &summary, json)
        }
        Action::List(json) => {
            let files = cache.list().map_err(failed)?;
            let capacity = words::bytes(Cache::CAPACITY);
            show(&cache, &files, &format!("{} of {capacity} used in {folder}", total(&files)), json)
        }
        Action::Clear(json) => {
            let files = cache.clear().map_err(failed)?;
            show(&cache, &files, &format!("{} removed from {folder}", total(&files)), json)
        }
    }
}

fn show(cache: &Cache, files: &[CachedTables], summary: &str, json: JsonFlag) -> CommandResult {
    if json.json {
        let describe = |file: &CachedTables| json!({ "file": file.path.to_string_lossy(), "title": file.title, "bytes": file.bytes });
        output::print_json(&json!({
            "folder": cache.folder().to_string_lossy(),
            "capacity": Cache::CAPACITY,
            "tables": files.iter().map(describe).collect::<Vec<_>>(),
        }))?;
    } else {
        output::print(|out| {
            for file in files {
                let title = file
                    .title
                    .as_deref()
                    .unwrap_or("(unfinished, or not readable by this user and engine)");
                writeln!(out, "{:>9}  {title}", words::bytes(file.bytes))?;
            }
            writeln!(out, "{summary}")
        })?;
    }
    Ok(Exit::Done)
}
