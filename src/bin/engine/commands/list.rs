//! `engine list`.

use movegraph::{Puzzle, Result};
use serde_json::{Value, json};

use crate::flags::JsonFlag;
use crate::process::exit::{CommandResult, Exit};
use crate::process::output;

/// List the bundled puzzles
#[derive(clap::Args)]
#[command(after_help = "Example:\n  engine list")]
pub(crate) struct Args {
    #[command(flatten)]
    format: JsonFlag,
}

pub(super) fn run(args: Args) -> CommandResult {
    let load = |id: &'static str| Ok((id, Puzzle::bundled(id)?));
    let puzzles = Puzzle::bundled_names().map(load).collect::<Result<Vec<(&str, Puzzle)>>>()?;
    if args.format.json {
        let entry = |(id, puzzle): &(&str, Puzzle)| {
            json!({
                "puzzle": id,
                "name": puzzle.name(),
                "description": puzzle.description(),
                "game": puzzle.game().name(),
            })
        };
        output::print_json(&puzzles.iter().map(entry).collect::<Vec<Value>>())?;
    } else {
        output::print(|out| {
            puzzles.iter().try_for_each(|(id, puzzle)| {
                writeln!(
                    out,
                    "{id:<12} {:<6} {}",
                    puzzle.game().name(),
                    puzzle.description().unwrap_or_default()
                )
            })
        })?;
    }
    Ok(Exit::Done)
}
