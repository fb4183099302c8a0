//! The flags that say which tour is wanted. Each overrides the puzzle's `[tour]`.

use std::ops::ControlFlow;

use movegraph::tour::{Problem, Symmetry, Tour};
use movegraph::{Error, Limits, Outcome, Puzzle, Result, TourRules, text};

use super::{PuzzleFlags, SeedFlag};
use crate::input::Argument;
use crate::remarks;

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

    /// The puzzle's `[tour]` table, under the flags.
    pub(crate) fn rules(&self, puzzle: &Puzzle) -> Result<TourRules> {
        let mut rules = puzzle.tour().clone();
        let cell = |flag: &str, name: &Option<String>| {
            let cell = name.as_deref().map(|name| puzzle.board().cell(name));
            cell.transpose().map_err(|error| error.context(flag))
        };
        rules.start = cell("in --start", &self.start)?.or(rules.start);
        rules.end = cell("in --end", &self.end)?.or(rules.end);
        rules.closed = self.closed.unwrap_or(rules.closed);
        Ok(rules)
    }

    /// The same for a command that sets clues of its own.
    pub(crate) fn rules_for_new_clues(&self, puzzle: &Puzzle) -> Result<TourRules> {
        if puzzle.tour().given.is_some() {
            remarks::note("the new clues take the place of the steps that the puzzle gives");
        }
        self.rules(puzzle)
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
}

impl TourFlags {
    pub(crate) fn are_given(&self) -> bool {
        self.given.is_some() || self.ends.flags().iter().any(|&(_, is_given)| is_given)
    }

    /// Checks that none is given, where the game is the sliding one.
    pub(crate) fn refuse_for_sliding(&self) -> Result<()> {
        if !self.are_given() {
            return Ok(());
        }
        Err(Error::new("the sliding game has no --start, --end, --closed or --given")
            .fix("leave them out, or use --game tour"))
    }

    /// `puzzle` with the flags over its `[tour]`, and with any holes that the given steps mark.
    pub(crate) fn apply(&self, puzzle: &Puzzle) -> Result<Puzzle> {
        let puzzle = match &self.given {
            Some(given) => given.read(|text: &str| text::read_given(puzzle, text))?,
            None => puzzle.clone(),
        };
        Ok(puzzle.with_tour(self.ends.rules(&puzzle)?))
    }
}

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct SymmetryFlag {
    /// Only tours whose drawing a half turn, a quarter turn or the left-right mirror keeps
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = super::one_of(Symmetry::NAMES))]
    pub(crate) symmetry: Option<Symmetry>,
}

impl SymmetryFlag {
    /// The tours that keep the rules of `puzzle`, and any symmetry.
    pub(crate) fn tours(self, puzzle: &Puzzle) -> Result<Problem> {
        let tours = Problem::new(puzzle.board(), puzzle.tour())?;
        self.symmetry.map_or(Ok(tours.clone()), |symmetry: Symmetry| tours.with_symmetry(symmetry))
    }
}

// For a command that finds tours, and can be asked for more than any one.
#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct QuestionFlags {
    #[command(flatten)]
    pub(crate) symmetry: SymmetryFlag,
    /// A longest path, or with --closed a longest cycle, whether or not there is a tour
    #[arg(long, conflicts_with_all = ["given", "symmetry", "many"])]
    pub(crate) longest: bool,
    /// Every tour; with --closed, each cycle once
    #[arg(long, group = "many", conflicts_with = "seed")]
    pub(crate) all: bool,
    /// Tours that are drawn exactly uniformly; this takes a count
    #[arg(long, group = "many")]
    pub(crate) uniform: bool,
    /// How many tours --all or --uniform gives [default: all, or 1]
    #[arg(long, value_name = "N", requires = "many", value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) count: Option<u64>,
}

impl QuestionFlags {
    pub(crate) fn wants_many(self) -> bool {
        self.all || self.uniform
    }

    /// Shows `visit` the tours that --all or --uniform asks for, until it breaks.
    pub(crate) fn each_tour(
        self,
        tours: &Problem,
        seed: &SeedFlag,
        limits: &Limits,
        mut visit: impl FnMut(Tour) -> ControlFlow<()>,
    ) -> Outcome<()> {
        let mut left = self.count.unwrap_or(if self.all { u64::MAX } else { 1 });
        let counting = |tour: Tour| {
            visit(tour)?;
            left -= 1;
            if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        if self.all {
            tours.list(limits, counting)
        } else {
            tours.draw_uniformly(seed.or_fresh(), limits, counting)
        }
    }

    /// Checks that a longest path is not asked of a puzzle with given steps or fixed edges.
    pub(crate) fn check_for(self, puzzle: &Puzzle) -> Result<()> {
        if self.longest && puzzle.tour().given.is_some() {
            return Err(Error::new("--longest cannot follow given steps")
                .fix("use a puzzle with no `given`"));
        }
        if self.longest {
            puzzle.tour().refuse_fixed_edges("--longest")?;
        }
        if self.longest || self.wants_many() { puzzle.board().check_storable() } else { Ok(()) }
    }
}

impl PuzzleFlags {
    /// Checks that no flag of the tokens is given, where there are none.
    pub(crate) fn refuse_for_tours(&self) -> Result<()> {
        match self.goal_flag() {
            (flag, true) => Err(Error::new(format!("a tour has no {flag}")).fix("leave it out")),
            _ => self.refuse_metric("a tour"),
        }
    }

    /// Checks that --metric is not given for a `subject` in which no moves are counted.
    pub(crate) fn refuse_metric(&self, subject: &str) -> Result<()> {
        match self.metric_flag() {
            (flag, true) => Err(Error::new(format!("{subject} has no {flag}")).fix("leave it out")),
            _ => Ok(()),
        }
    }
}
