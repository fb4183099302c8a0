//! `engine list`.

use serde_json::{Value, json};

use super::common::{Exit, JsonFlag, Run};
use super::output;
use crate::Puzzle;
use crate::error::Result;

/// List the bundled puzzles
#[derive(clap::Args)]
#[command(after_help = "Example:\n  engine list")]
pub(super) struct Args {
    #[command(flatten)]
    format: JsonFlag,
}

pub(super) fn run(args: Args) -> Run {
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
