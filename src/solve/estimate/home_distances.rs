//! The estimate that needs no tables: the sum of the tokens' distances from home. On a plain
//! rectangle that is the Manhattan distance.
//!
//! A slide brings one token one step closer at best, so the sum never overestimates. Where a label
//! is repeated, each token is measured to the nearest of its homes. A wildcard is a home of every
//! token that may end on one.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::BlockEstimate;
use crate::graph;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Metric, Position, Slide, Token};

/// The distances of a puzzle's tokens from home, for searches that follow the sum slide by slide.
pub(crate) struct HomeDistances {
    puzzle: Puzzle,
    /// By token and cell. A token's row is made when it first leaves home.
    rows: Vec<OnceLock<Vec<u32>>>,
    bytes: AtomicU64,
    /// For blocks, the distances are those of the named ones on an empty board.
    of_blocks: Option<BlockEstimate>,
}

impl HomeDistances {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let last = puzzle.goal().tokens().iter().copied().max().map_or(0, Token::index);
        let of_blocks = puzzle.block_set().map(|set| BlockEstimate::in_metric(set, Metric::Slide));
        Self {
            puzzle: puzzle.clone(),
            rows: vec![OnceLock::new(); last + 1],
            bytes: 0.into(),
            of_blocks,
        }
    }

    /// The sum for a solvable position.
    pub(crate) fn sum(&self, position: &Position, budget: &Budget) -> Result<usize, Stop> {
        if let Some((estimate, set)) = self.of_blocks.as_ref().zip(self.puzzle.block_set()) {
            return Ok(estimate.sum(&set.read(position).unwrap_or_default()));
        }
        let goal = self.puzzle.target();
        let mut sum = 0;
        for (cell, token) in position.iter() {
            if !token.is_blank() && !goal.admits(cell, token) {
                sum += u64::from(self.row(token, budget)?[cell.index()]);
            }
        }
        // With 32-bit addresses, no solution of such a length could be held anyway.
        Ok(sum.min(isize::MAX as u64) as usize)
    }

    /// The sum, divided by the most slides that one move makes.
    pub(crate) fn fewest_moves(&self, position: &Position, budget: &Budget) -> Result<usize, Stop> {
        Ok(self.sum(position, budget)?.div_ceil(self.puzzle.pushes().longest()))
    }

    /// What `sum` becomes when `token` makes `slide`.
    #[inline]
    pub(crate) fn sum_after(
        &self,
        sum: usize,
        token: Token,
        slide: Slide,
        budget: &Budget,
    ) -> Result<usize, Stop> {
        let row = self.row(token, budget)?;
        Ok(sum + row[slide.to.index()] as usize - row[slide.from.index()] as usize)
    }

    /// The memory held so far.
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    #[inline]
    fn row(&self, token: Token, budget: &Budget) -> Result<&[u32], Stop> {
        match self.rows[token.index()].get() {
            Some(row) => Ok(row),
            None => self.make_row(token, budget),
        }
    }

    #[cold]
    fn make_row(&self, token: Token, budget: &Budget) -> Result<&[u32], Stop> {
        let (board, goal) = (self.puzzle.board(), self.puzzle.target());
        let row_bytes = board.len() as u64 * size_of::<u32>() as u64;
        budget.check()?;
        budget.fit(self.bytes() + row_bytes)?;
        Ok(self.rows[token.index()].get_or_init(|| {
            self.bytes.fetch_add(row_bytes, Relaxed);
            let homes = board.cells().filter(|&cell| goal.admits(cell, token));
            graph::distances(board.adjacency(), homes)
        }))
    }
}
