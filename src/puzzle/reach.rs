//! The positions that can reach the goal: how many there are, and a uniform draw of them.

use super::Puzzle;
use crate::error::{Error, Result};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::slide::Position;

/// What the goal, the stored graph and the analysis of what can reach the goal take at their peak.
const BYTES_A_CELL: u64 = 64;
const BYTES_AN_EDGE: u64 = 8;

impl Puzzle {
    /// Whether the memory that any sliding work begins with fits in `budget`.
    pub(crate) fn fit(&self, budget: &Budget) -> Result<(), Stop> {
        let too_large = Stop::Method("the board is too large for anything but finding a tour");
        self.board.check_storable().or(Err(too_large))?;
        budget.fit(BYTES_A_CELL * self.board.len() as u64 + BYTES_AN_EDGE * self.board.most_edges())
    }

    /// How many positions can reach the goal, itself included, in decimal digits.
    ///
    /// ```
    /// assert_eq!(movegraph::Puzzle::bundled("eight")?.reachable(), "181440");
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn reachable(&self) -> String {
        self.solvability().count().to_string()
    }

    /// Endless independent draws, uniform among the solvable positions other than the goal. A
    /// seed gives the same ones on every platform. A board on which nothing can move is an error.
    ///
    /// ```
    /// let puzzle = movegraph::Puzzle::bundled("fifteen")?;
    /// for position in puzzle.shuffles(7)?.take(3) {
    ///     assert!(puzzle.obstacle(&position).is_none() && position != *puzzle.goal());
    /// }
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn shuffles(&self, seed: u64) -> Result<impl Iterator<Item = Position> + use<>> {
        self.board.check_storable()?;
        if !self.solvability().can_move() {
            return Err(Error::new("nothing can move on this board, so it has no shuffle")
                .fix("the goal needs a blank that is one move from a token"));
        }
        let (puzzle, mut random) = (self.clone(), Random::new(seed));
        Ok(std::iter::repeat_with(move || {
            Some(puzzle.solvability().sample(&mut random)).filter(|drawn| drawn != puzzle.goal())
        })
        .flatten())
    }
}
