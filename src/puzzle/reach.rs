//! The positions that can reach the goal: how many there are, and a uniform draw of them.

use super::Puzzle;
use super::unsolvable::MOST_VISITS;
use crate::error::{Error, Result};
use crate::host::Budget;
use crate::outcome::{MethodLimit, Stop};
use crate::random::Random;
use crate::slide::{Position, Solvability};

/// What the goal, the stored graph and the analysis of what can reach the goal take at their peak.
const BYTES_A_CELL: u64 = 64;
const BYTES_AN_EDGE: u64 = 8;

/// With wildcards, a shuffle tries this many arrangements of the tokens for one that is solvable.
const MOST_TRIES: usize = 256;

impl Puzzle {
    /// Whether the memory that any sliding work begins with fits in `budget`.
    pub(crate) fn fit(&self, budget: &Budget) -> Result<(), Stop> {
        self.board.check_storable().or(Err(Stop::Method(MethodLimit::BoardSize)))?;
        budget.fit(BYTES_A_CELL * self.board.len() as u64 + BYTES_AN_EDGE * self.board.most_edges())
    }

    /// How many positions can reach the goal, itself included, in decimal digits. Where the goal
    /// has wildcards, this counts only those that can reach [`Self::goal`], its example. It knows nothing of
    /// blocks, whose positions a [`Census`](crate::census::Census) counts.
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
    /// Where the goal has wildcards and fewer than about one in 20 of all arrangements can reach
    /// it, every such position can still be drawn, but some are likelier than others.
    ///
    /// Blocks are drawn from the positions that the start can reach. Where those are over 131,072, they are
    /// drawn from about so many that lie nearest the start.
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
        if self.has_blocks() {
            return Ok(Box::new(self.block_shuffles(seed)?)
                as Box<dyn Iterator<Item = Position> + Send + Sync>);
        } else if self.has_wildcards() && !self.target().can_be_left(&self.board) {
            return Err(Error::new("every position that slides can reach already meets this goal, so there is nothing to shuffle")
                .fix("the goal needs to name a token that can move"));
        } else if !self.has_wildcards() && !self.solvability().can_move() {
            return Err(Error::new("nothing can move on this board, so it has no shuffle")
                .fix("the goal needs a blank that is one move from a token"));
        }
        let (puzzle, mut random) = (self.clone(), Random::new(seed));
        Ok(Box::new(
            std::iter::repeat_with(move || {
                Some(puzzle.draw_solvable(&mut random)).filter(|drawn| !puzzle.is_solved(drawn))
            })
            .flatten(),
        ))
    }

    /// With wildcards this is rejection sampling. Where that keeps failing, it draws a solved
    /// position, and then one of those that can reach it.
    fn draw_solvable(&self, random: &mut Random) -> Position {
        if !self.has_wildcards() {
            return self.solvability().sample(random);
        }
        let mut tokens = self.goal().tokens().to_vec();
        for _ in 0..MOST_TRIES {
            random.shuffle(&mut tokens);
            let position = Position::new(tokens.clone());
            match self.reachable_solved_position_within(&position, MOST_VISITS) {
                Ok(Ok(_)) => return position,
                Ok(Err(_)) => {}
                Err(_) => break,
            }
        }
        Solvability::new(&self.board, &self.target().draw(random)).sample(random)
    }
}
