//! Text as people write it: positions, numbered boards, moves, sizes and batches.
//!
//! The readers never guess in silence. Text that means two things is refused, and whatever they
//! skip or doubt comes back in a [`Reading`], for a front end to show. The `read_` methods of
//! [`Puzzle`](crate::Puzzle) are the same readers without those remarks.
//!
//! ```
//! let puzzle = movegraph::Puzzle::bundled("eight")?;
//! let reading = movegraph::text::read_position(&puzzle, "Day 4\n7,2,4\n5,,6\n8,3,1")?;
//! assert_eq!(puzzle.write_position(&reading.value), "7 2 4/5 _ 6/8 3 1");
//! assert_eq!(reading.notes, ["skipped as no part of the board: `Day 4`"]);
//! # Ok::<(), movegraph::Error>(())
//! ```

// A board is read in four steps. `source` parses any list, `sheet` cuts the rest into rows of
// fields, `fitting` finds the rows that are the board, and `layouts` takes a field for each cell
// from those. `positions` and `steps` say what the fields mean.

mod batch;
pub(super) mod blocks;
mod cell_list;
mod fitting;
mod graph_batch;
mod implied_tokens;
mod layouts;
mod masked;
mod moves;
pub(super) mod positions;
mod respelling;
mod sheet;
mod size;
pub(crate) mod source;
pub(super) mod steps;

pub use batch::{BatchLine, batch_lines, batch_lines_for};
pub(crate) use blocks::with_fixed_cells_as_x;
pub use blocks::{implied_sizes_of_blocks, read_blocks};
pub use graph_batch::PuzzleSource;
pub use implied_tokens::implied_tokens;
pub use moves::{Illegal, Letters, Move, Replay, Way, read_moves};
pub use positions::{read_goal, read_position, read_start};
pub(super) use sheet::check_for_spreadsheet_error;
pub use size::{implied_sizes, parse_sides};
pub use steps::read_given;
pub(crate) use steps::waypoints::numbers_and_walls;
pub use steps::waypoints::read_waypoints;

/// What a text was taken to mean, and what its writer should be told of that. Each remark is a
/// lower-case clause, in words that may change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading<T> {
    /// The meaning.
    pub value: T,
    /// What was skipped or filled in.
    pub notes: Vec<String>,
    /// Why the writer may have meant something else.
    pub warnings: Vec<String>,
}

impl<T> Reading<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value, notes: Vec::new(), warnings: Vec::new() }
    }

    /// The same remarks, with `change` made to the value.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Reading<U> {
        Reading { value: change(self.value), notes: self.notes, warnings: self.warnings }
    }

    /// The value of `other`, whose remarks are added to these.
    pub(crate) fn absorb<U>(&mut self, other: Reading<U>) -> U {
        self.notes.extend(other.notes);
        self.warnings.extend(other.warnings);
        other.value
    }
}
