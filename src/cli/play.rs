//! `engine play`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use clap::ArgGroup;

use super::common::{self, Exit, Failure, GameFlag, LimitFlags, PuzzleFlags, Run, SeedFlag};
use super::tour_flags::TourFlags;
use super::{output, progress};
use crate::error::{Error, Result};
use crate::host::files;
use crate::levels::Pack;
use crate::puzzle::{Game, TourRules};
use crate::terminal::{self, Route, Session, Settings};
use crate::{Position, Puzzle, caps};

/// How long the search behind a hint or the minimum runs, unless the user sets a limit.
const SEARCH_TIME: Duration = Duration::from_secs(10);

/// Play a puzzle in the terminal: free play, a campaign of levels, or a tour
///
/// The keys are shown above the board. Progress and the game in hand are saved as you play. The
/// limits apply to each search for a hint or the minimum, which by default stops after 10 seconds.
#[derive(clap::Args)]
#[command(group = ArgGroup::new("overrides").args(["moves", "goal", "start", "end", "closed", "given"]).multiple(true).requires("puzzle"))]
#[command(after_help = "\
Examples:
  engine play
  engine play hex
  engine play eight --level 12
  engine play 3x3 --position \"8 6 7/2 5 4/3 _ 1\"
  engine play knight --start A1 --closed")]
pub(super) struct Args {
    /// A puzzle file, a bundled puzzle, or a size such as 4x4 [default: a chooser]
    puzzle: Option<String>,
    #[arg(long, value_name = "POSITION", help = common::POSITION_HELP)]
    #[arg(requires = "puzzle", conflicts_with_all = ["level", "pack"], allow_hyphen_values = true)]
    position: Option<String>,
    /// Enter the campaign at this level, which is N moves from the goal
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Take the campaign from a pack that `engine levels` wrote
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlag,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    tour: TourFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

/// What the arguments name, read and checked.
struct Named {
    puzzle: Puzzle,
    /// The rules of the tour, if that is the game.
    tour: Option<TourRules>,
    pack: Option<Pack>,
    position: Option<Position>,
}

pub(super) fn run(args: Args) -> Run {
    let settings = args.settings()?;
    let named = args.named(&settings)?;
    // Standard input may have held the puzzle or the position, and then the keys come from the tty.
    let was_read = [&args.puzzle, &args.position].iter().any(|arg| arg.as_deref() == Some("-"));
    if !io::stdout().is_terminal() || !(io::stdin().is_terminal() || was_read) {
        return Err(Error::new("`play` needs a terminal, and its input or output is not one")
            .fix("run it in a terminal with nothing redirected, or use `engine solve` in a script")
            .into());
    }
    let first = named.map(|named| open(named, args.level, &settings)).transpose()?;
    let mut warnings = Vec::new();
    let played = terminal::play(first, &settings, &mut warnings);
    warnings.iter().for_each(|warning| output::remark(&format!("warning: {warning}")));
    played?;
    Ok(Exit::Done)
}

impl Args {
    /// Whether a flag of the sliding game is given.
    fn slides(&self) -> bool {
        self.position.is_some() || self.level.is_some() || self.pack.is_some()
    }

    fn settings(&self) -> Result<Settings> {
        if self.slides() && self.game.game == Some(Game::Tour) {
            return Err(Error::new("a tour has no --position, --level or --pack")
                .fix("leave them out, or use --game slide"));
        }
        Ok(Settings {
            game: self.game.game,
            seed: self.seed.seed,
            limits: self.limits.silent(Some(SEARCH_TIME)),
            level_limits: self.limits.silent(None),
        })
    }

    /// The rules of the tour, if that is the game.
    fn tour(&self, puzzle: &Puzzle, settings: &Settings) -> Result<Option<TourRules>> {
        let rules = self.tour.table(puzzle)?;
        let parts = |rules: &TourRules| (rules.start, rules.end, rules.closed, rules.given.clone());
        if settings.is_tour(puzzle) && !self.slides() {
            Ok(Some(rules))
        } else if parts(&rules) == parts(puzzle.tour()) {
            Ok(None)
        } else {
            Err(Error::new("the sliding game has no --start, --end, --closed or --given")
                .fix("leave them out, or use --game tour"))
        }
    }

    fn named(&self, settings: &Settings) -> Result<Option<Named>> {
        let pack =
            self.pack.as_deref().map(|path| Ok((path, files::read_file(path)?))).transpose()?;
        let puzzle = match (&self.puzzle, &pack) {
            (Some(name), _) => self.flags.open(name)?,
            (None, Some((_, json))) => (Puzzle::bundled_names().flat_map(Puzzle::bundled))
                .find(|puzzle| Pack::read(json, puzzle).is_ok())
                .ok_or_else(|| unnamed("--pack holds no levels of a bundled puzzle"))?,
            (None, None) if self.level.is_some() => return Err(unnamed("--level needs a puzzle")),
            (None, None) => return Ok(None),
        };
        caps::PLAYED_CELLS.admit(puzzle.board().len() as u64)?;
        let pack = pack.map(|(path, json)| {
            Pack::read(&json, &puzzle).map_err(|error| error.context(path.display()))
        });
        let position = self.position.as_ref().map(|text| common::read_position(&puzzle, text));
        let tour = self.tour(&puzzle, settings)?;
        Ok(Some(Named { tour, pack: pack.transpose()?, position: position.transpose()?, puzzle }))
    }
}

fn unnamed(cause: &str) -> Error {
    Error::new(cause).fix("name the puzzle, as in `engine play eight`")
}

/// The session and its first scene.
fn open(
    named: Named,
    level: Option<usize>,
    settings: &Settings,
) -> Result<(Session, Route), Failure> {
    let has_pack = named.pack.is_some();
    let mut session = Session::new(&named.puzzle, named.tour, named.pack, settings);
    let route = match (named.position, level) {
        (Some(position), _) => session.position(position),
        (None, Some(level)) => {
            let length = session.campaign_length(&progress::attach(settings.level_limits.clone()));
            progress::clear();
            session.check_open(level, common::need(length)?)?;
            Route::Level(level)
        }
        (None, None) if has_pack => Route::Levels,
        (None, None) => session.free_play()?,
    };
    Ok((session, route))
}
