//! The commands: each reads its flags, asks the library and prints. None holds a rule.

mod census;
mod check;
mod clues;
mod count;
mod export;
mod graph_batch;
mod invent;
mod levels;
mod list;
mod new;
mod play;
mod render;
mod shuffle;
mod solve;
mod studio;
mod tables;
mod tour;
mod verify;

use clap::{CommandFactory, Parser, Subcommand};

use crate::flags::Inputs;
use crate::process::exit::{CommandResult, Exit};
use crate::process::output;

/// Play, solve and make sliding puzzles, knight's tours and number paths, on boards of any shape
#[derive(Parser)]
#[command(
    name = "engine",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  engine play hex
  engine new mine.toml && engine check --watch mine.toml
  engine solve \"8 6 7/2 5 4/3 _ 1\"
  engine tour --start B3

`engine help COMMAND` explains a command, and `engine list` names the bundled puzzles.

Exit codes: 0 done, 1 proven impossible, 2 bad input, 3 gave up at a limit."
)]
pub(crate) struct Engine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Studio(studio::Args),
    Solve(solve::Args),
    Verify(verify::Args),
    Shuffle(shuffle::Args),
    Census(census::Args),
    Levels(levels::Args),
    Invent(invent::Args),
    Tour(tour::Args),
    Count(count::Args),
    Clues(clues::Args),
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

impl Engine {
    /// Whether it is work with an end, and not something that the user stays in until they quit.
    pub(crate) fn ends_by_itself(&self) -> bool {
        !matches!(self.command, Command::Play(_) | Command::Check(check::Args { watch: true, .. }))
    }

    pub(crate) fn run(self, inputs: &mut Inputs) -> CommandResult {
        match self.command {
            Command::Play(args) => play::run(args, inputs),
            Command::Studio(args) => studio::run(args, inputs),
            Command::Solve(args) => solve::run(args, inputs),
            Command::Verify(args) => verify::run(args, inputs),
            Command::Shuffle(args) => shuffle::run(args, inputs),
            Command::Census(args) => census::run(args, inputs),
            Command::Levels(args) => levels::run(args, inputs),
            Command::Invent(args) => invent::run(args, inputs),
            Command::Tour(args) => tour::run(args, inputs),
            Command::Count(args) => count::run(args, inputs),
            Command::Clues(args) => clues::run(args, inputs),
            Command::Check(args) => check::run(args, inputs),
            Command::New(args) => new::run(args),
            Command::List(args) => list::run(args),
            Command::Render(args) => render::run(args, inputs),
            Command::Export(args) => export::run(args, inputs),
            Command::Tables(args) => tables::run(args, inputs),
            Command::Schema => print(include_bytes!("../../../../docs/puzzle.schema.json")),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "engine", &mut script);
                print(&script)
            }
        }
    }
}

fn print(text: &[u8]) -> CommandResult {
    output::print(|out| out.write_all(text))?;
    Ok(Exit::Done)
}
