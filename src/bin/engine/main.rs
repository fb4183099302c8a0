//! The `engine` command, which uses nothing but the library's public API.

mod allocator;
mod campaign;
mod commands;
mod destination;
mod emergency;
mod exit;
mod flags;
mod input;
mod output;
mod progress;
mod remarks;
mod supervisor;
mod terminal;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use commands::EngineCommand;
use exit::{CommandResult, Exit, Failure};
use movegraph::words::printable;

/// Play, solve, grade and tour puzzles that are graphs of cells
#[derive(Parser)]
#[command(
    name = "engine",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  engine play hex
  engine solve \"8 6 7/2 5 4/3 _ 1\"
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

fn main() -> ExitCode {
    emergency::prepare();
    let matches = Engine::command().try_get_matches().unwrap_or_else(|error| refuse_usage(&error));
    let engine = Engine::from_arg_matches(&matches).unwrap_or_else(|error| refuse_usage(&error));
    if wants_json(&matches) {
        output::choose_json();
    }
    if engine.command.ends_by_itself() {
        supervisor::start();
    }
    let result = engine.command.run();
    supervisor::has_result();
    let exit = conclude(result);
    supervisor::pass_on_signal();
    exit.code().into()
}

/// Clap's messages quote the arguments, which must not command the terminal.
fn refuse_usage(error: &clap::Error) -> ! {
    let is_plain = |word: OsString| printable(&word.to_string_lossy()) == word.to_string_lossy();
    if !error.use_stderr() || std::env::args_os().all(is_plain) {
        error.exit();
    }
    error.to_string().lines().for_each(|line: &str| output::remark(&printable(line)));
    std::process::exit(Exit::BadInput.code().into())
}

/// Tells why there is no result, if there is none.
fn conclude(result: CommandResult) -> Exit {
    progress::clear();
    let (exit, heading, reason) = match result {
        Ok(exit) => return exit,
        // Whoever was reading has what they wanted.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => return Exit::Done,
        Err(Failure::Output(error)) => {
            (Exit::BadInput, "error: ", format!("cannot write the output: {error}"))
        }
        Err(Failure::Input(error)) => (Exit::BadInput, "", error.report()),
        Err(Failure::Impossible(proof)) => {
            (Exit::Impossible, "impossible: ", remarks::qualified(&proof))
        }
        Err(Failure::GaveUp(stop)) => (Exit::GaveUp, "gave up: ", exit::advice(stop)),
    };
    if output::is_json() && exit != Exit::BadInput {
        let printed = output::print_json(&output::status(exit, &reason));
        return conclude(printed.map(|()| exit).map_err(Failure::Output));
    }
    output::remark(&format!("{heading}{reason}"));
    exit
}
