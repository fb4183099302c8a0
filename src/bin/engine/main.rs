//! The `engine` command, which uses nothing but the library's public API.
//!
//! Each folder imports only those after it: `commands`, `terminal`, `flags`, `process`.

mod commands;
mod flags;
mod process;
mod terminal;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches};
use commands::Engine;
use flags::Inputs;
use movegraph::words::printable;
use process::exit::{self, Exit};
use process::{emergency, output, signals, supervisor};

fn main() -> ExitCode {
    emergency::prepare();
    let matches = Engine::command().try_get_matches().unwrap_or_else(|error| refuse_usage(&error));
    let engine = Engine::from_arg_matches(&matches).unwrap_or_else(|error| refuse_usage(&error));
    if wants_json(&matches) {
        output::choose_json();
    }
    if engine.ends_by_itself() {
        supervisor::start();
    }
    let mut inputs = Inputs::default();
    let result = engine.run(&mut inputs);
    supervisor::has_result();
    let exit = exit::conclude(result, inputs.doubts());
    signals::pass_on();
    exit.code().into()
}

fn wants_json(matches: &ArgMatches) -> bool {
    matches!(matches.try_get_one("json"), Ok(Some(true)))
        || matches.subcommand().is_some_and(|(_, inner)| wants_json(inner))
}

/// Clap's messages quote the arguments, so any control characters in those are escaped first.
fn refuse_usage(error: &clap::Error) -> ! {
    let is_plain = |word: OsString| printable(&word.to_string_lossy()) == word.to_string_lossy();
    if !error.use_stderr() || std::env::args_os().all(is_plain) {
        error.exit();
    }
    error.to_string().lines().for_each(|line| output::remark(&printable(line)));
    std::process::exit(Exit::BadInput.code().into())
}
