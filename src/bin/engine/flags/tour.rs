//! The flags that say which tour is wanted. Each overrides the puzzle's `[tour]`.

use movegraph::report::{TourListing, TourOptions, TourQuestion};
use movegraph::tour::Symmetry;
use movegraph::{ClueKind, Result};

use super::common::{SeedFlag, one_of};
use super::input::{Argument, Inputs};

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
    pub(crate) fn options(&self) -> TourOptions {
        let mut options = TourOptions::default();
        (options.start, options.end) = (self.start.clone(), self.end.clone());
        options.closed = self.closed;
        options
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
        self.given.is_some() || self.waypoints.is_some() || self.ends.options().are_given()
    }

    /// The flags that put numbers on the board, and whether each is given.
    pub(crate) fn clue_flags(&self) -> [(&'static str, bool); 2] {
        [("--given", self.given.is_some()), ("--waypoints", self.waypoints.is_some())]
    }

    /// The flags, with the text of any numbers.
    pub(crate) fn options(&self, inputs: &mut Inputs) -> Result<TourOptions> {
        let mut options = self.ends.options();
        options.given = inputs.any_text(self.given.as_ref())?;
        options.waypoints = inputs.any_text(self.waypoints.as_ref())?;
        Ok(options)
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

    /// The tours that --all or --uniform asks for, if either is given.
    pub(crate) fn listing(self, seed: &SeedFlag) -> Option<TourListing> {
        let draws =
            || TourListing::Uniform { count: self.count.unwrap_or(1), seed: seed.or_fresh() };
        self.all.then_some(TourListing::All(self.count)).or_else(|| self.uniform.then(draws))
    }

    /// Whether more is asked for than one tour.
    pub(crate) fn is_longest_or_many(self) -> bool {
        self.longest || self.all || self.uniform
    }
}
