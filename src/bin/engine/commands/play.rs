//! `engine play`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use clap::ArgGroup;
use movegraph::levels::{Campaign, Generator, Series, clues};
use movegraph::play::{self, Opening, Options};
use movegraph::report::{self, DailyOptions};
use movegraph::solve::Cache;
use movegraph::{Error, Game, Puzzle};

use crate::flags::{
    self, Argument, ArrowsFlag, DailyFlags, GameFlag, Inputs, LimitFlags, PuzzleFlags, SeedFlag,
    TourFlags,
};
use crate::process::exit::{CommandResult, Exit, Failure};
use crate::process::{calendar, output, progress};
use crate::terminal::{self, Leftovers, Opened, SearchLimits};

/// How long the search behind a hint or the minimum runs, unless the user sets a limit.
const SEARCH_TIME: Duration = Duration::from_secs(10);

/// The days from today that are dealt, so that a game can stay open over a weekend.
const DAYS: u32 = 4;

/// Play a puzzle in the terminal: free play, a campaign of levels, or a tour
///
/// Press ? in a game to see every key. Your progress and any unfinished game are saved as you play.
/// The limits apply to each search for a hint or for the fewest moves left. By default such a
/// search stops after 10 seconds.
#[derive(clap::Args)]
#[command(group = ArgGroup::new("overrides").args(["moves", "wrap", "goal", "blocks", "metric", "start", "end", "closed", "given", "waypoints"]).multiple(true).requires("puzzle"))]
#[command(after_help = "\
Examples:
  engine play
  engine play hex
  engine play eight --level 12
  engine play hidato --daily
  engine play 3x3 --position \"8 6 7/2 5 4/3 _ 1\"
  engine play klotski --position BAAC/DAAE/DFFE/GHHI/.JJ.
  engine play knight --start A1 --closed")]
pub(crate) struct Args {
    /// A puzzle file, a bundled puzzle, or a size such as 4x4 [default: choose from a list]
    puzzle: Option<Argument>,
    #[arg(long, value_name = "POSITION", help = flags::POSITION_HELP)]
    #[arg(requires = "puzzle", conflicts_with_all = ["level", "pack", "daily", "kind", "since"], allow_hyphen_values = true)]
    position: Option<Argument>,
    /// Start at this level of the campaign
    #[arg(long, value_name = "N", conflicts_with_all = ["daily", "kind", "since"])]
    level: Option<usize>,
    /// Play the levels in this file, which `engine levels` wrote
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
    #[command(flatten)]
    daily: DailyFlags,
    #[command(flatten)]
    game: GameFlag,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    arrows: ArrowsFlag,
    #[command(flatten)]
    tour: TourFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) fn run(args: Args, inputs: &mut Inputs) -> CommandResult {
    if args.slides() && args.game.game == Some(Game::Tour) {
        let cause = "a tour takes no --position, and takes --level only together with --pack";
        return Err(Error::new(cause).fix("leave them out, or use --game slide").into());
    }
    let named = args.named(inputs)?;
    // Standard input may have held the puzzle or the position, and then the keys come from the tty.
    if !io::stdout().is_terminal() || !(io::stdin().is_terminal() || inputs.has_read_stdin()) {
        return Err(Error::new("`play` needs a terminal, and its input or output is not one")
            .fix("run it in a terminal with nothing redirected, or use `engine solve` in a script")
            .into());
    }
    if std::env::var_os("TERM").is_some_and(|name| name == "dumb") {
        return Err(Error::new(
            "`play` needs a terminal that can move its cursor, but TERM is `dumb`",
        )
        .fix("use another terminal, or play the page that `engine export` writes")
        .into());
    }
    let limits = SearchLimits {
        background: args.limits.silent(Some(SEARCH_TIME)),
        awaited: args.limits.silent(None),
    };
    let first = named.map(|named| open(named, &limits, inputs)).transpose()?;
    let mut leftovers = Leftovers::default();
    let played = terminal::play(first, |puzzle| args.options(puzzle), &limits, &mut leftovers);
    leftovers.warnings.iter().for_each(|warning| output::warn(warning));
    played?;
    // The terminal may be gone by now.
    let _ = output::print(|out| out.write_all(leftovers.transcripts.concat().as_bytes()));
    Ok(Exit::Done)
}

/// The puzzle that the arguments name, and how to open it.
struct Named {
    puzzle: Puzzle,
    options: Options,
    daily: Option<(DailyOptions, Series)>,
}

impl Args {
    /// Whether a flag of the sliding game is given.
    fn slides(&self) -> bool {
        self.position.is_some() || (self.level.is_some() && self.pack.is_none())
    }

    /// What the flags say of every puzzle, be it from the chooser.
    fn options(&self, puzzle: &Puzzle) -> Options {
        let has_tour_flags = self.tour.are_given() || self.daily.kind.is_some();
        let implied = if has_tour_flags { Game::Tour } else { puzzle.game() };
        let is_tour = self.game.game.unwrap_or(implied) == Game::Tour
            && (!self.slides() || (puzzle.has_levels() && self.position.is_none()));
        let mut options = Options::new(puzzle);
        options.tour = is_tour.then(|| puzzle.tour().clone());
        options.opening = Opening::Latest;
        options.letters = self.arrows.letters.unwrap_or_default();
        options.seed = self.seed.or_fresh();
        options.resumes = self.seed.seed.is_none() || self.daily.daily;
        options
    }

    /// The puzzle that the arguments name, if any, and how to open it.
    fn named(&self, inputs: &mut Inputs) -> Result<Option<Named>, Error> {
        let pack = inputs.pack(self.pack.as_deref())?;
        let (puzzle, position) = match (&self.puzzle, &pack) {
            (Some(name), Some(pack)) => {
                (pack.puzzle(&self.flags.setup(name, inputs)?, inputs)?, None)
            }
            (Some(name), None) => self.flags.open_at_any(name, self.position.as_ref(), inputs)?,
            (None, Some(pack)) => (Puzzle::bundled_names().flat_map(Puzzle::bundled))
                .find(|puzzle| pack.levels(puzzle).is_ok())
                .map(|puzzle| (puzzle, None))
                .ok_or_else(|| unnamed("--pack holds no levels of a bundled puzzle"))?,
            (None, None) if self.level.is_some() => return Err(unnamed("--level needs a puzzle")),
            (None, None) if self.daily.daily => return Err(unnamed("--daily needs a puzzle")),
            (None, None) => return Ok(None),
        };
        play::check_size(puzzle.board())?;
        pack.iter().try_for_each(|pack| pack.check_game(self.game.game))?;
        let is_tour = pack
            .as_ref()
            .map_or(self.options(&puzzle).tour.is_some(), |pack| pack.game() == Game::Tour);
        let (game, tour) =
            (if is_tour { Game::Tour } else { Game::Slide }, self.tour.options(inputs)?);
        if is_tour {
            self.flags.refuse_for_tours()?;
        } else {
            tour.refuse_for_sliding()?;
        }
        report::check_arrows(self.arrows.letters, &puzzle, game)?;
        let daily = self.daily.options(Some(DAYS))?;
        let series = daily.map(|daily| daily.series(&puzzle, game, &tour, self.seed.seed));
        let daily = daily.zip(series.transpose()?);
        let puzzle = if position.is_some() { puzzle } else { tour.apply(&puzzle, inputs)? };
        let mut options = self.options(&puzzle);
        options.tour = is_tour.then(|| puzzle.tour().clone());
        options.campaign = pack.as_ref().map(|pack| pack.levels(&puzzle)).transpose()?;
        if is_tour && puzzle.tour().clues().is_some() {
            clues::check_has_answer(&puzzle, clues::Reader::Command, &self.limits.silent(None))?;
        }
        options.opening = match (position, self.level) {
            (Some(position), _) => Opening::Position(position),
            (None, Some(level)) => Opening::Level(level),
            (None, None) if pack.is_some() => Opening::Levels,
            (None, None) if puzzle.has_levels() => Opening::Latest,
            (None, None) => Opening::FreePlay,
        };
        Ok(Some(Named { puzzle, options, daily }))
    }
}

fn unnamed(cause: &str) -> Error {
    Error::new(cause).fix("name the puzzle, as in `engine play eight`")
}

/// Opens the first session, with its days or any levels of the puzzle's own. If it has none and a level is asked
/// for, the campaign by distance is measured first. A level that is locked or missing can then be
/// refused before the game takes over the screen.
fn open(named: Named, limits: &SearchLimits, inputs: &mut Inputs) -> Result<Opened, Failure> {
    let Named { ref puzzle, mut options, daily } = named;
    let game = if options.tour.is_some() { Game::Tour } else { Game::Slide };
    let limits = progress::attach(limits.awaited.clone());
    if let Some((daily, series)) = daily {
        let days =
            Campaign::daily(puzzle, series, daily.dates()?, Cache::standard().as_ref(), &limits);
        progress::clear();
        (options.campaign, options.today) = (Some(days?.into_result()?), Some(calendar::today()?));
    } else if options.campaign.is_none() && puzzle.has_levels_for(game) {
        let own = report::own_levels(puzzle, &limits, inputs);
        progress::clear();
        options.campaign = Some(own?);
    } else if options.campaign.is_none() && matches!(options.opening, Opening::Level(_)) {
        let length = Generator::new(puzzle).last_level(&limits);
        progress::clear();
        options.campaign = Some(Campaign::by_distance(puzzle, length.into_result()?)?);
    }
    Ok(Opened::new(puzzle, options)?)
}
