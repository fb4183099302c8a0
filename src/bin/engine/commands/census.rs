//! `engine census`.

use std::io::{self, Write};

use movegraph::levels::{Shares, Survey};
use movegraph::report::CensusReport;
use movegraph::view::text::title;
use movegraph::words::{counted, grouped};
use movegraph::{Outcome, Puzzle, Stop};

use crate::flags::{Argument, Inputs, JsonFlag, LimitFlags, PUZZLE_HELP, PuzzleFlags};
use crate::process::exit::{CommandResult, Exit};
use crate::process::output::{print, print_json, remark};
use crate::process::supervisor;

/// The columns of the longest bar.
const BAR: u64 = 36;
/// How many of the hardest positions the text lists.
const LISTED: usize = 20;

/// Count the positions at each distance from the goal, and show the hardest
///
/// This takes two bits of memory for each position that can reach the goal. A board that does not
/// fit is refused at once, with the memory that it would need. For blocks it counts the positions that the
/// start can reach, at 8 bytes or more each.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  engine census eight\n  engine census 4x3 --json\n  engine census klotski --all-starts"
)]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: Argument,
    /// For blocks: count every solvable arrangement of them, and so find the hardest puzzle that they make
    #[arg(long)]
    all_starts: bool,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    format: JsonFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) fn run(args: Args, inputs: &mut Inputs) -> CommandResult {
    args.limits.enforce();
    let puzzle = args.flags.open_sliding(&args.puzzle, inputs)?;
    let limits = args.limits.rest(None);
    let report = match args.all_starts {
        true => CensusReport::of_all_starts(&puzzle, &limits)?,
        false => CensusReport::new(&puzzle, &limits),
    };
    supervisor::has_result();
    let exit = Exit::from(report.status());
    if args.format.json {
        print_json(&report)?;
    } else {
        if let Outcome::GaveUp(Stop::Memory { .. }) = report.outcome
            && !puzzle.is_searched_as_blocks()
        {
            remark(&match puzzle.has_wildcards() {
                true => "with `?` in the goal, a census needs two bits of memory for every arrangement of the tokens".to_owned(),
                false => format!("a census needs two bits of memory for each of the {} positions", grouped(puzzle.reachable())),
            });
        }
        let survey = report.outcome.into_result()?;
        print(|out| write(out, &puzzle, &survey))?;
    }
    Ok(exit)
}

fn write(out: &mut dyn Write, puzzle: &Puzzle, survey: &Survey) -> io::Result<()> {
    let census = &survey.census;
    let (counts, unit) = (&census.counts, puzzle.metric().noun());
    let total = counted(counts.iter().sum::<u64>() as usize, "position");
    writeln!(
        out,
        "{}\n{total}, {:.2} {unit}s from the goal on average",
        title(puzzle),
        census.mean()
    )?;
    if let Some(all) = survey.total() {
        let [detour, tricky] = percentages(&all);
        let note = if all.is_exact { "" } else { " (~ marks an estimate from a sample)" };
        writeln!(out, "{detour} need a detour, and {tricky} are tricky{note}")?;
    }

    let most = counts.iter().copied().max().unwrap_or(1);
    let width = grouped(most).len().max("positions".len());
    let columns = |[detour, tricky]: [String; 2]| format!("  {detour:>7}  {tricky:>7}");
    let heads = survey.total().map(|_| columns(["detour", "tricky"].map(str::to_owned)));
    writeln!(out, "\ndistance  {:>width$}{}", "positions", heads.unwrap_or_default())?;
    for (distance, &count) in counts.iter().enumerate() {
        let shares = survey.shares.get(distance).map(percentages).map(columns).unwrap_or_default();
        writeln!(out, "{distance:>8}  {:>width$}{shares}  {}", grouped(count), bar(count, most))?;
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

/// The shares with a detour and that are tricky. An estimate has a `~` and no decimals.
fn percentages(shares: &Shares) -> [String; 2] {
    [shares.detour, shares.tricky].map(|share| match shares.is_exact {
        true => format!("{:.1}%", 100.0 * share),
        false => format!("~{:.0}%", 100.0 * share),
    })
}

/// A bar in eighths of a column, never empty.
fn bar(count: u64, most: u64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (8 * BAR * count).div_ceil(most) as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}
