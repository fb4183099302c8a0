//! `engine census`.

use std::io::{self, Write};

use movegraph::census::Census;
use movegraph::view::text::title;
use movegraph::words::{counted, grouped};
use movegraph::{Outcome, Puzzle, Stop};
use serde_json::json;

use crate::exit::{CommandResult, Exit, need, reason};
use crate::flags::{JsonFlag, LimitFlags, PUZZLE_HELP, PuzzleFlags};
use crate::input::Argument;
use crate::output::{print, print_json, remark};
use crate::supervisor;

/// The columns of the longest bar.
const BAR: u64 = 50;
/// How many of the hardest positions the text lists.
const LISTED: usize = 20;

/// Count the positions at each distance from the goal, and show the hardest
///
/// This takes two bits of memory for each position that can reach the goal. A board that does not
/// fit is refused at once, with the memory that it would need.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  engine census eight\n  engine census 4x3 --json")]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: Argument,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    format: JsonFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) fn run(args: Args) -> CommandResult {
    args.limits.enforce();
    let puzzle = args.flags.open_sliding(&args.puzzle)?;
    let outcome = Census::new(&puzzle, &args.limits.rest(None));
    supervisor::has_result();
    let exit = Exit::of(&outcome);
    if args.format.json {
        print_json(&answer(&puzzle, &outcome))?;
    } else {
        if let Outcome::GaveUp(Stop::Memory { .. }) = outcome {
            remark(&match puzzle.has_wildcards() {
                true => "with wildcards, every arrangement of the tokens takes two bits".to_owned(),
                false => format!("{} positions take two bits each", grouped(puzzle.reachable())),
            });
        }
        let census = need(outcome)?;
        print(|out| write(out, &puzzle, &census))?;
    }
    Ok(exit)
}

fn answer(puzzle: &Puzzle, outcome: &Outcome<Census>) -> serde_json::Value {
    let (name, status) = (puzzle.name(), Exit::of(outcome).status("counted"));
    let Outcome::Found(census) = outcome else {
        return json!({ "status": status, "puzzle": name, "reason": reason(outcome) });
    };
    let hardest: Vec<_> = census.hardest.iter().map(|p| puzzle.write_position(p)).collect();
    json!({
        "status": status,
        "puzzle": name,
        "metric": puzzle.metric().name(),
        "counts": census.counts,
        "positions": census.counts.iter().sum::<u64>(),
        "greatest": census.counts.len() - 1,
        "mean": census.mean(),
        "hardest": hardest,
    })
}

fn write(out: &mut dyn Write, puzzle: &Puzzle, census: &Census) -> io::Result<()> {
    let (counts, unit) = (&census.counts, puzzle.metric().name());
    let total = counted(counts.iter().sum::<u64>() as usize, "position");
    writeln!(
        out,
        "{}\n{total}, {:.2} {unit}s from the goal on average\n",
        title(puzzle),
        census.mean()
    )?;

    let most = counts.iter().copied().max().unwrap_or(1);
    let width = grouped(most).len().max("positions".len());
    writeln!(out, "distance  {:>width$}", "positions")?;
    for (distance, &count) in counts.iter().enumerate() {
        writeln!(out, "{distance:>8}  {:>width$}  {}", grouped(count), bar(count, most))?;
    }

    let (greatest, farthest) = (counts.len() - 1, counts[counts.len() - 1] as usize);
    writeln!(out, "\nHardest, at {}:", counted(greatest, unit))?;
    for position in census.hardest.iter().take(LISTED) {
        writeln!(out, "  {}", puzzle.write_position(position))?;
    }
    if farthest > LISTED {
        writeln!(out, "  and {} more", grouped(farthest - LISTED))?;
    }
    Ok(())
}

/// A bar in eighths of a column, never empty.
fn bar(count: u64, most: u64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (8 * BAR * count).div_ceil(most) as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}
