//! The commands: each reads its flags, calls the library and prints. None holds a rule.

mod census;
mod check;
mod common;
mod count;
mod export;
mod interrupt;
mod levels;
mod list;
mod new;
mod output;
mod play;
mod progress;
mod render;
mod shuffle;
mod solve;
mod tables;
mod tour;
mod tour_flags;
mod verify;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use common::{Exit, Failure, Run};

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
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Solve(solve::Args),
    Verify(verify::Args),
    Shuffle(shuffle::Args),
    Census(census::Args),
    Levels(levels::Args),
    Tour(tour::Args),
    Count(count::Args),
    Check(check::Args),
    New(new::Args),
    List(list::Args),
    Render(render::Args),
    Export(export::Args),
    Tables(tables::Args),
    /// Print the JSON Schema of puzzle files, for an editor's completion
    #[command(after_help = "Example:\n  engine schema > puzzle.schema.json")]
    Schema,
    /// Print a script that completes commands and flags in your shell
    #[command(
        after_help = "Example:\n  engine completions bash > ~/.local/share/bash-completion/completions/engine"
    )]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn run(self) -> Run {
        match self {
            Self::Play(args) => play::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Shuffle(args) => shuffle::run(args),
            Self::Census(args) => census::run(args),
            Self::Levels(args) => levels::run(args),
            Self::Tour(args) => tour::run(args),
            Self::Count(args) => count::run(args),
            Self::Check(args) => check::run(args),
            Self::New(args) => new::run(args),
            Self::List(args) => list::run(args),
            Self::Render(args) => render::run(args),
            Self::Export(args) => export::run(args),
            Self::Tables(args) => tables::run(args),
            Self::Schema => print(include_bytes!("../../docs/puzzle.schema.json")),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Engine::command(), "engine", &mut script);
                print(&script)
            }
        }
    }
}

fn print(text: &[u8]) -> Run {
    output::print(|out| out.write_all(text))?;
    Ok(Exit::Done)
}

fn wants_json(matches: &ArgMatches) -> bool {
    matches!(matches.try_get_one("json"), Ok(Some(true)))
        || matches.subcommand().is_some_and(|(_, inner)| wants_json(inner))
}

/// The JSON of a command that has no result.
fn print_status(exit: Exit, reason: &str) -> Run {
    output::print_json(&serde_json::json!({ "status": exit.status("done"), "reason": reason }))?;
    Ok(exit)
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let matches = Engine::command().get_matches();
    let engine = Engine::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let result = match engine.command.run() {
        Err(Failure::Impossible(reason)) if wants_json(&matches) => {
            print_status(Exit::Impossible, &reason)
        }
        Err(Failure::GaveUp(stop)) if wants_json(&matches) => {
            print_status(Exit::GaveUp, &common::advice(stop))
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
        Err(Failure::GaveUp(stop)) => (Exit::GaveUp, format!("gave up: {}", common::advice(stop))),
    };
    // With stderr closed too, the exit code is all that can be said.
    let _ = writeln!(std::io::stderr(), "{complaint}");
    exit.into()
}
