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
    /// The tour must end one move from its start. --closed=false lifts that rule from a puzzle file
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
    /// Steps that the tour must keep, as in Hidato: a board such as "1 _ _/_ 5 _/_ _ 9", or a list
    /// of cells. Give the text, a file, or - for standard input
    #[arg(long, value_name = "FILE")]
    pub(crate) given: Option<Argument>,
    /// Numbers that the tour must meet in order, from 1 to the last. Write them as for --given,
    /// with any walls after them: "1 _/3 2 walls A1-A2". A size such as 6x6 then has adjacent moves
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
    /// What the numbers mean: `given` ones are exact steps, as in Hidato; `waypoints` give only an
    /// order, and a size such as 6x6 then gets adjacent moves [default: given]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = one_of(ClueKind::NAMES))]
    pub(crate) kind: Option<ClueKind>,
}

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct SymmetryFlag {
    /// Only tours whose drawing looks the same after a half turn, a quarter turn or a left-right
    /// reflection
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = one_of(Symmetry::NAMES))]
    pub(crate) symmetry: Option<Symmetry>,
}

// For a command that finds tours, and can be asked for more than any one.
#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct QuestionFlags {
    #[command(flatten)]
    symmetry: SymmetryFlag,
    /// Find a longest path, or with --closed a longest cycle, even on a board that has no tour
    #[arg(long, conflicts_with_all = ["given", "waypoints", "symmetry", "many"])]
    longest: bool,
    /// Give every tour. With --closed, each cycle comes once
    #[arg(long, group = "many", conflicts_with = "seed")]
    pub(crate) all: bool,
    /// Choose tours at random, each as likely as any other. All tours are counted first, so the
    /// board must be small
    #[arg(long, group = "many")]
    pub(crate) uniform: bool,
    /// How many tours to give [default: all for --all, and 1 for --uniform]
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
