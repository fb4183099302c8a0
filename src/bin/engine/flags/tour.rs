//! The flags that say which tour is wanted. Each overrides the puzzle's `[tour]`.

use movegraph::{Puzzle, Result, TourRules};

use super::read;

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
    ends: EndFlags,
    /// Steps that the tour must have, with _ or 0 for unknown ones: a file, - or the text
    #[arg(long, value_name = "FILE")]
    given: Option<String>,
}

impl TourFlags {
    /// The puzzle's `[tour]` table, under the flags.
    pub(crate) fn rules(&self, puzzle: &Puzzle) -> Result<TourRules> {
        let mut rules = self.ends.rules(puzzle)?;
        if let Some(given) = &self.given {
            rules.given = Some(read(given, |text| puzzle.read_given(text))?);
        }
        Ok(rules)
    }
}
