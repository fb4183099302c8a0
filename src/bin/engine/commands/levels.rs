//! `engine levels`.

use std::io::Write;

use movegraph::levels::{Generator, Request};
use movegraph::words::{counted, printable};

use crate::destination::{Contents, OutputFlag};
use crate::exit::{CommandResult, Exit, need};
use crate::flags::{LimitFlags, PUZZLE_HELP, PuzzleFlags, SeedFlag};
use crate::input::Argument;
use crate::output::remark;
use crate::supervisor;

const PACK: Contents = Contents { clause: "`levels` writes JSON", endings: &["json"] };

/// Write a level pack as JSON: level N is N slides from the goal, with shortest solutions
///
/// `play --pack` and `export --pack` read it. Without --seed the pack is always the same one.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  engine levels hex -o hex.json\n  engine levels fifteen --levels 40 --count 5 --seed 7"
)]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: Argument,
    /// The last level [default: the greatest distance on a small board, else up to 60]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    levels: Option<u32>,
    /// How many positions each level has, where there are so many
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(default_value_t = Request::DEFAULT_POSITIONS as u32)]
    count: u32,
    /// Print JSON, as this command always does
    #[arg(long, hide = true)]
    json: bool,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) fn run(args: Args) -> CommandResult {
    args.limits.enforce();
    let puzzle = args.flags.open_sliding(&args.puzzle)?;
    let destination = args.output.check(PACK)?;
    let last = args.levels.map(|last| last as usize);
    let request =
        Request::default().levels(last).positions(args.count as usize).seed(args.seed.seed);
    let (pack, stop) = need(Generator::new(&puzzle).attempt(&request, &args.limits.rest(None)))?;
    supervisor::has_result();
    let write = |out: &mut dyn Write| pack.write_json(out);
    if let Some(stop) = stop {
        return destination.write_unfinished((pack.levels().len(), stop), write);
    }
    destination.write(write)?;
    if let Some(path) = args.output.path() {
        let (levels, path) = (counted(pack.levels().len(), "level"), path.display().to_string());
        remark(&format!("wrote {levels} to {}", printable(&path)));
    }
    Ok(Exit::Done)
}
