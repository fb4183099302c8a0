//! The `engine` command, which uses nothing but the library's public API.

#[cfg(unix)]
mod allocator;
mod commands;
mod exit;
mod flags;
mod interrupt;
mod output;
mod progress;
mod terminal;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use commands::EngineCommand;
use exit::{CommandResult, Exit, Failure};

/// Play, solve, grade and tour puzzles that are graphs of cells
#[derive(Parser)]
#[command(
    name = "engine",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  engine play hex
  engine solve 3x3 \"8 6 7/2 5 4/3 _ 1\"
  engine tour --start B3

Exit codes: 0 done, 1 proven impossible, 2 bad input, 3 gave up at a limit."
)]
struct Engine {
    #[command(subcommand)]
    command: EngineCommand,
}

fn wants_json(matches: &ArgMatches) -> bool {
    matches!(matches.try_get_one("json"), Ok(Some(true)))
        || matches.subcommand().is_some_and(|(_, inner)| wants_json(inner))
}

/// The JSON of a command that has no result.
fn print_status(exit: Exit, reason: &str) -> CommandResult {
    output::print_json(&serde_json::json!({ "status": exit.status("done"), "reason": reason }))?;
    Ok(exit)
}

fn main() -> ExitCode {
    let matches = Engine::command().get_matches();
    let engine = Engine::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let result = match engine.command.run() {
        Err(Failure::Impossible(reason)) if wants_json(&matches) => {
            print_status(Exit::Impossible, &reason)
        }
        Err(Failure::GaveUp(stop)) if wants_json(&matches) => {
            print_status(Exit::GaveUp, &exit::advice(stop))
        }
        result => result,
    };
    progress::clear();
    let (exit, complaint) = match result {
        Ok(exit) => return exit.into(),
        // Whoever was reading has what they wanted.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => {
            return Exit::Done.into();
        }
        Err(Failure::Output(error)) => {
            (Exit::BadInput, format!("error: cannot write the output: {error}"))
        }
        Err(Failure::Input(error)) => (Exit::BadInput, error.report()),
        Err(Failure::Impossible(reason)) => (Exit::Impossible, format!("impossible: {reason}")),
        Err(Failure::GaveUp(stop)) => (Exit::GaveUp, format!("gave up: {}", exit::advice(stop))),
    };
    // With stderr closed too, the exit code is all that can be said.
    let _ = writeln!(std::io::stderr(), "{complaint}");
    exit.into()
}
