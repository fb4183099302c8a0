//! `engine export`.

use std::path::PathBuf;

use super::common::{
    DEFAULT_TIME, Exit, Failure, GameFlag, LimitFlags, PUZZLE_HELP, PuzzleFlags, Run, SeedFlag,
    need,
};
use super::output::OutputFlag;
use super::tour_flags::TourFlags;
use crate::host::files;
use crate::levels::{Pack, Request};
use crate::page::{self, GameData, Photo, SlideData, TourData};
use crate::puzzle::Game;
use crate::view::dot;
use crate::{Error, Outcome, Puzzle, Stop, caps};

/// Write a playable page, or the board's graph for Graphviz
///
/// The page is one HTML file that works offline and on any static host. An output file that ends
/// in .dot or .gv gets the graph instead. Without --seed the page is always the same one.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine export hex -o game.html
  engine export fifteen --levels 30 --image photo.jpg -o game.html
  engine export knight -o knight.dot")]
pub(super) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: String,
    /// What to write [default: as the output file's name says, else html]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    game: GameFlag,
    /// Play the levels of a pack that `engine levels` wrote
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
    /// The last level [default: the greatest distance on a small board, else up to 60]
    #[arg(long, value_name = "N", conflicts_with = "pack", value_parser = clap::value_parser!(u32).range(1..))]
    levels: Option<u32>,
    /// Cut this picture over the tokens: JPEG, PNG, GIF, WebP or AVIF
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    /// Whether any flag is given that only a page of the sliding game can use.
    fn shapes_sliding(&self) -> bool {
        self.image.is_some() || self.pack.is_some() || self.levels.is_some()
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Html,
    Dot,
}

impl Format {
    fn of(output: &OutputFlag) -> Result<Self, Error> {
        match output.extension().as_deref() {
            Some("dot" | "gv") => Ok(Self::Dot),
            Some("svg" | "png") => {
                Err(Error::new("`export` writes a page or a graph, not a picture")
                    .fix("use `engine render` for SVG"))
            }
            _ => Ok(Self::Html),
        }
    }
}

pub(super) fn run(args: Args) -> Run {
    let puzzle = args.flags.open(&args.puzzle)?;
    match args.format.map_or_else(|| Format::of(&args.output), Ok)? {
        Format::Dot if args.shapes_sliding() => {
            let cause = "a graph has no use for --image, --pack or --levels";
            return Err(Error::new(cause).fix("leave them out, or export a page").into());
        }
        Format::Dot => args.output.write(|out| dot::write(out, &puzzle))?,
        Format::Html => {
            caps::PLAYED_CELLS.admit(puzzle.board().len() as u64)?;
            let game = match args.game.game.unwrap_or(puzzle.game()) {
                Game::Slide => GameData::Slide(sliding(&args, &puzzle)?),
                Game::Tour => GameData::Tour(touring(&args, &puzzle)?),
            };
            args.output.write(|out| page::write(out, &puzzle, &game))?;
        }
    }
    Ok(Exit::Done)
}

fn sliding(args: &Args, puzzle: &Puzzle) -> Result<SlideData, Failure> {
    let request =
        Request::default().levels(args.levels.map(|last| last as usize)).seed(args.seed.seed);
    let shuffles = puzzle.shuffles(request.seed)?;
    let photo = args.image.as_ref().map(|path| Photo::read(path, puzzle)).transpose()?;
    let budget = args.limits.limits(None).start();
    let pack = match &args.pack {
        Some(path) => Pack::read(&files::read_file(path)?, puzzle)
            .map_err(|error| error.context(path.display()))?,
        None => need(Pack::generate(puzzle, &request, &budget.rest()))?,
    };
    Ok(SlideData::new(puzzle, &pack, shuffles, photo, &budget)?)
}

/// A board with no tour, or none that is found in time, is still a game: the page says as much.
fn touring(args: &Args, puzzle: &Puzzle) -> Result<TourData, Failure> {
    if args.shapes_sliding() {
        let cause = "a tour has no tokens for --image and no levels for --pack or --levels";
        return Err(Error::new(cause).fix("leave them out, or add --game slide").into());
    }
    match TourFlags::default().find(
        puzzle,
        args.seed.seed,
        &args.limits.limits(Some(DEFAULT_TIME)),
    )? {
        Outcome::GaveUp(Stop::Cancelled) => Err(Stop::Cancelled.into()),
        search => Ok(TourData::new(puzzle, search)),
    }
}
