//! The flags that say which tour is wanted. Each overrides the puzzle's `[tour]`.

use movegraph::report::{TourListing, TourQuestion};
use movegraph::tour::Symmetry;
use movegraph::{ClueKind, Error, Puzzle, Result, text};

use super::common::{SeedFlag, one_of};
use super::input::{Argument, Inputs};
use crate::process::output;

#[derive(Clone, Default, clap::Args)]
pub(crate) struct EndFlags {
    /// The tour's first cell
    #[arg(long, value_name = "CELL")]
    start: Option<String>,
    /// The tour's last cell
    #[arg(long, value_name = "CELL")]
    end: Option<String>,
    /// End one move from the start; --closed=false overrides a puzzle file
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    closed: Option<bool>,
}

impl EndFlags {
    /// Each flag, and whether it is given.
    pub(crate) fn flags(&self) -> [(&'static str, bool); 3] {
        let Self { start, end, closed } = self;
        [("--start", start.is_some()), ("--end", end.is_some()), ("--closed", closed.is_some())]
    }

    /// `puzzle` with the flags over its `[tour]`.
    pub(crate) fn apply(&self, puzzle: &Puzzle) -> Result<Puzzle> {
        let mut rules = puzzle.tour().clone();
        let cell = |flag: &str, name: &Option<String>| {
            let cell = name.as_deref().map(|name| puzzle.board().cell(name));
            cell.transpose().map_err(|error| error.context(flag))
        };
        rules.start = cell("in --start", &self.start)?.or(rules.start);
        rules.end = cell("in --end", &self.end)?.or(rules.end);
        rules.closed = self.closed.unwrap_or(rules.closed);
        Ok(puzzle.with_tour(rules))
    }

    /// The same for a command that sets clues of its own.
    pub(crate) fn apply_for_new_clues(&self, puzzle: &Puzzle) -> Result<Puzzle> {
        let mut rules = puzzle.tour().clone();
        if rules.given.is_some() {
            output::note("the new clues take the place of the steps that the puzzle gives");
        } else if rules.waypoints.take().is_some() {
            output::note("the new clues take the place of the puzzle's waypoints");
        }
        self.apply(&puzzle.with_tour(rules))
    }
}

#[derive(Clone, Default, clap::Args)]
pub(crate) struct TourFlags {
    #[command(flatten)]
    pub(crate) ends: EndFlags,
    /// Steps that the tour must have, as a board with _ for unknown ones or as a list of
    /// cells: a file, - or the text
    #[arg(long, value_name = "FILE")]
    pub(crate) given: Option<Argument>,
    /// Numbers that the tour meets in order, from 1 to the last, written as for --given and with any
    /// walls after them; a size then has adjacent moves
    #[arg(long, value_name = "FILE", conflicts_with_all = ["given", "start", "end"])]
    pub(crate) waypoints: Option<Argument>,
}

impl TourFlags {
    pub(crate) fn are_given(&self) -> bool {
        self.has_clues() || self.ends.flags().iter().any(|&(_, is_given)| is_given)
    }

    /// The flags that put numbers on the board, and whether each is given.
    pub(crate) fn clue_flags(&self) -> [(&'static str, bool); 2] {
        [("--given", self.given.is_some()), ("--waypoints", self.waypoints.is_some())]
    }

    pub(crate) fn has_clues(&self) -> bool {
        self.given.is_some() || self.waypoints.is_some()
    }

    /// The moves of a size, for a command that finds tours.
    pub(crate) fn moves_of_a_size(&self) -> &'static str {
        if self.waypoints.is_some() { "adjacent" } else { "knight" }
    }

    /// Checks that none is given, where the game is the sliding one.
    pub(crate) fn refuse_for_sliding(&self) -> Result<()> {
        if !self.are_given() {
            return Ok(());
        }
        Err(Error::new("the sliding game has no --start, --end, --closed, --given or --waypoints")
            .fix("leave them out, or use --game tour"))
    }

    /// `puzzle` with the flags over its `[tour]`, and with any holes or walls that come with its numbers.
    pub(crate) fn apply(&self, puzzle: &Puzzle, inputs: &mut Inputs) -> Result<Puzzle> {
        let puzzle = match (&self.given, &self.waypoints) {
            (Some(given), _) => inputs.read(given, |text| text::read_given(puzzle, text))?,
            (_, Some(numbers)) => {
                inputs.read(numbers, |text| text::read_waypoints(puzzle, text))?
            }
            (None, None) => puzzle.clone(),
        };
        self.ends.apply(&puzzle)
    }
}

// For a command that sets clues.
#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct KindFlag {
    /// Whether the numbers are given steps, or waypoints to meet in order; with waypoints a size has
    /// adjacent moves [default: given]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = one_of(ClueKind::NAMES))]
    pub(crate) kind: Option<ClueKind>,
}

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct SymmetryFlag {
    /// Only tours whose drawing a half turn, a quarter turn or the left-right mirror keeps
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = one_of(Symmetry::NAMES))]
    pub(crate) symmetry: Option<Symmetry>,
}

// For a command that finds tours, and can be asked for more than any one.
#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct QuestionFlags {
    #[command(flatten)]
    symmetry: SymmetryFlag,
    /// A longest path, or with --closed a longest cycle, whether or not there is a tour
    #[arg(long, conflicts_with_all = ["given", "waypoints", "symmetry", "many"])]
    longest: bool,
    /// Every tour; with --closed, each cycle once
    #[arg(long, group = "many", conflicts_with = "seed")]
    pub(crate) all: bool,
    /// Tours that are drawn exactly uniformly; this takes a count
    #[arg(long, group = "many")]
    pub(crate) uniform: bool,
    /// How many tours --all or --uniform gives [default: all, or 1]
    #[arg(long, value_name = "N", requires = "many", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
}

impl QuestionFlags {
    pub(crate) fn question(self, seed: &SeedFlag) -> TourQuestion {
        let mut question = TourQuestion::default();
        question.longest = self.longest;
        question.symmetry = self.symmetry.symmetry;
        question.seed = seed.seed;
        question
    }

    /// The tours of `puzzle` that --all or --uniform asks for, if either is given.
    pub(crate) fn listing(self, puzzle: &Puzzle, seed: &SeedFlag) -> Result<Option<TourListing>> {
        let listing = if self.all {
            TourListing::All(self.count)
        } else if self.uniform {
            TourListing::Uniform { count: self.count.unwrap_or(1), seed: seed.or_fresh() }
        } else {
            return Ok(None);
        };
        puzzle.board().check_storable().map(|()| Some(listing))
    }
}
