//! The flags that say which tour is wanted. Each overrides the puzzle's `[tour]`.

use movegraph::{Error, Puzzle, Result, TourRules, text};

use crate::input::Argument;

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
