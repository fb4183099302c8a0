//! `engine export`.

use std::path::{Path, PathBuf};

use movegraph::host::files;
use movegraph::page::{Page, PageOptions, Photo};
use movegraph::view::dot;
use movegraph::{Error, Game, Puzzle};

use crate::exit::{CommandResult, Exit, Failure, need};
use crate::flags;
use crate::flags::{DEFAULT_TIME, GameFlag, LimitFlags, PUZZLE_HELP, PuzzleFlags, SeedFlag};
use crate::output::OutputFlag;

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
pub(crate) struct Args {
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

pub(super) fn run(args: Args) -> CommandResult {
    let puzzle = args.flags.open(&args.puzzle)?;
    match args.format.map_or_else(|| Format::of(&args.output), Ok)? {
        Format::Dot if args.shapes_sliding() => {
            let cause = "a graph has no use for --image, --pack or --levels";
            return Err(Error::new(cause).fix("leave them out, or export a page").into());
        }
        Format::Dot => args.output.write(|out| dot::write(out, &puzzle))?,
        Format::Html => {
            let page = page(&args, &puzzle)?;
            args.output.write(|out| page.write(out))?;
        }
    }
    Ok(Exit::Done)
}

fn page(args: &Args, puzzle: &Puzzle) -> Result<Page, Failure> {
    let is_tour = args.game.game.unwrap_or(puzzle.game()) == Game::Tour;
    if is_tour && args.shapes_sliding() {
        let cause = "a tour has no tokens for --image and no levels for --pack or --levels";
        return Err(Error::new(cause).fix("leave them out, or add --game slide").into());
    }
    let mut options = PageOptions::default();
    options.game = args.game.game;
    options.photo = args.image.as_deref().map(read_photo).transpose()?;
    if let Some(path) = &args.pack {
        options.pack = Some(flags::read_pack(path, &files::read_file(path)?, puzzle)?);
    }
    options.levels = args.levels.map(|last| last as usize);
    options.seed = args.seed.seed;
    need(Page::new(puzzle, options, &args.limits.limits(is_tour.then_some(DEFAULT_TIME)))?)
}

fn read_photo(path: &Path) -> Result<Photo, Error> {
    let name = path.display().to_string();
    let bytes = files::read_bytes(path).map_err(|error| files::unreadable(&name, &error))?;
    Photo::new(&bytes, &name)
}
