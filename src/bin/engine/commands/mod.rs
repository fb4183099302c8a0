//! The commands: each reads its flags, calls the library and prints. None holds a rule.

mod census;
mod check;
mod clues;
mod count;
mod export;
mod graph_batch;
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

use clap::{CommandFactory, Subcommand};

use crate::exit::{CommandResult, Exit};
use crate::{Engine, output};

#[derive(Subcommand)]
pub(crate) enum EngineCommand {
    Play(play::Args),
    Studio(studio::Args),
    Solve(solve::Args),
    Verify(verify::Args),
    Shuffle(shuffle::Args),
    Census(census::Args),
    Levels(levels::Args),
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

impl EngineCommand {
    /// Whether it is work with an end, and not something that the user stays in until they quit.
    pub(crate) fn ends_by_itself(&self) -> bool {
        !matches!(self, Self::Play(_) | Self::Check(check::Args { watch: true, .. }))
    }

    pub(crate) fn run(self) -> CommandResult {
        match self {
            Self::Play(args) => play::run(args),
            Self::Studio(args) => studio::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Shuffle(args) => shuffle::run(args),
            Self::Census(args) => census::run(args),
            Self::Levels(args) => levels::run(args),
            Self::Tour(args) => tour::run(args),
            Self::Count(args) => count::run(args),
            Self::Clues(args) => clues::run(args),
            Self::Check(args) => check::run(args),
            Self::New(args) => new::run(args),
            Self::List(args) => list::run(args),
            Self::Render(args) => render::run(args),
            Self::Export(args) => export::run(args),
            Self::Tables(args) => tables::run(args),
            Self::Schema => print(include_bytes!("../../../../docs/puzzle.schema.json")),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Engine::command(), "engine", &mut script);
                print(&script)
            }
        }
    }
}

fn print(text: &[u8]) -> CommandResult {
    output::print(|out| out.write_all(text))?;
    Ok(Exit::Done)
}
