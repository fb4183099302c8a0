//! `engine export`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use movegraph::look::Asset;
use movegraph::report::{self, DailyOptions, ExportQuestion};
use movegraph::view::dot;
use movegraph::words::{bytes, quoted};
use movegraph::{Error, Game};

use crate::flags::{
    Argument, ArrowsFlag, Contents, DailyFlags, GameFlag, Inputs, LimitFlags, OutputFlag,
    PUZZLE_HELP, PuzzleFlags, SeedFlag, TourFlags, refuse,
};
use crate::process::exit::{CommandResult, Exit};
use crate::process::{output, supervisor};

/// Write a game as one web page, or the board's graph for Graphviz
///
/// The page is one HTML file that works offline and on any static host. An output file that ends
/// in .dot or .gv gets the graph instead. Without --seed, every export has the same levels.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine export hex -o game.html
  engine export fifteen --levels 30 --image photo.jpg -o game.html
  engine export 6x6 --moves king --given clues.txt -o hidato.html
  engine export hidato --daily -o daily.html
  engine export knight -o knight.dot")]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: Argument,
    /// What to write [default: as the output file's name says, else html]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    game: GameFlag,
    /// Play the levels of a pack that `engine levels` wrote
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
    /// How many levels the game has. A tour has none unless you give this [default: the file's own
    /// levels; else one for each distance from the goal on a small board; else up to 60]
    #[arg(long, value_name = "N", conflicts_with_all = ["pack", "daily", "kind", "since", "days"], value_parser = clap::value_parser!(u32).range(1..))]
    levels: Option<u32>,
    #[command(flatten)]
    daily: DailyFlags,
    /// How many days of puzzles a daily page holds, from today on [default: 366]
    #[arg(long, value_name = "N", requires = "daily", conflicts_with = "pack", value_parser = clap::value_parser!(u32).range(1..))]
    days: Option<u32>,
    /// Make a picture puzzle, with a piece of this image on each token: SVG, JPEG, PNG, GIF, WebP or AVIF
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    arrows: ArrowsFlag,
    #[command(flatten)]
    tour: TourFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Html,
    Dot,
}

const PAGE: Contents = Contents { clause: "this writes a page", endings: &["html", "htm"] };
const GRAPH: Contents = Contents { clause: "this writes a graph", endings: &["dot", "gv"] };

pub(super) fn run(args: Args, inputs: &mut Inputs) -> CommandResult {
    args.limits.enforce();
    match (args.format, args.output.ending().as_deref()) {
        (None, Some("svg" | "png")) => {
            let cause = "`export` writes a page or a graph, not a picture";
            Err(Error::new(cause).fix("use `engine render` for SVG").into())
        }
        (Some(Format::Dot), _) | (None, Some("dot" | "gv")) => graph(&args, inputs),
        _ => page(&args, inputs),
    }
}

fn graph(args: &Args, inputs: &mut Inputs) -> CommandResult {
    let puzzle = &args.flags.open(&args.puzzle, inputs)?;
    if args.image.is_some() || args.pack.is_some() || args.levels.is_some() || args.tour.are_given()
    {
        let cause = "a graph has no use for --image, --pack, --levels or the flags of a tour";
        return Err(Error::new(cause).fix("leave them out, or export a page").into());
    }
    report::check_arrows(args.arrows.letters, puzzle, Game::Tour)?;
    let game = ("--game", args.game.game.is_some());
    refuse(
        "a graph",
        &[
            game,
            ("--daily", args.daily.daily),
            args.flags.goal_flag(),
            args.flags.metric_flag(),
            args.flags.blocks_flag(),
            args.seed.flag(),
        ],
    )?;
    args.output.check(GRAPH, inputs)?.write(|out| dot::write(out, puzzle))?;
    Ok(Exit::Done)
}

fn page(args: &Args, inputs: &mut Inputs) -> CommandResult {
    let mut question = ExportQuestion::default();
    question.pack = inputs.pack(args.pack.as_deref())?;
    let setup = args.flags.setup(&args.puzzle, inputs)?;
    question.game = args.game.game;
    question.levels = args.levels.map(|last| last as usize);
    question.daily = args.daily.options(args.days)?;
    question.image =
        args.image.as_deref().map(|path| inputs.file(path, Asset::load_image)).transpose()?;
    question.letters = args.arrows.letters;
    question.tour = args.tour.options(inputs)?;
    question.seed = args.seed.seed;
    let (puzzle, game) = question.puzzle(&setup, inputs)?;
    if game == Game::Tour {
        args.flags.refuse_for_tours()?;
    }
    let destination = args.output.check(PAGE, inputs)?;
    let days = question.daily.map(DailyOptions::dates).transpose()?;
    let page = question.ask(&puzzle, game, &args.limits.rest(None), inputs)?;
    supervisor::has_result();
    for asset in page.assets() {
        output::note(&format!("embedded {} ({})", quoted(asset.name()), bytes(asset.size()?)));
    }
    if let Some(shortfall) = page.shortfall() {
        return destination.write_unfinished(shortfall, |out| page.write(out));
    }
    destination.write(|out| page.write(out))?;
    if let Some((first, last)) = days.map(RangeInclusive::into_inner) {
        output::note(&format!(
            "the days run from {first} and end on {last}; export again before then"
        ));
    }
    Ok(Exit::Done)
}
