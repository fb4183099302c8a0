//! The estimate that needs no tables: the sum of the tokens' distances from home.
//!
//! A slide brings one token one step closer at best, so the sum never overestimates. Where a label
//! is repeated, each token is measured to the nearest of its homes.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::host::Budget;
use crate::outcome::Stop;
use crate::{Position, Puzzle, Slide, Token};

pub struct Homes {
    puzzle: Puzzle,
    /// By token and cell. A token's row is made when it first leaves home.
    distances: Vec<OnceLock<Vec<u32>>>,
    bytes: AtomicU64,
}

impl Homes {
    pub fn new(puzzle: &Puzzle) -> Self {
        let last = puzzle.goal().tokens().iter().max().map_or(0, |token| token.index());
        Self { puzzle: puzzle.clone(), distances: vec![OnceLock::new(); last + 1], bytes: 0.into() }
    }

    /// The sum for a solvable position.
    pub fn sum(&self, position: &Position, budget: &Budget) -> Result<usize, Stop> {
        let goal = self.puzzle.goal();
        let astray =
            position.iter().filter(|&(cell, token)| !token.is_blank() && token != goal[cell]);
        astray.map(|(cell, token)| Ok(self.row(token, budget)?[cell.index()] as usize)).sum()
    }

    /// The sum after `token` makes `slide`.
    #[inline]
    pub fn after(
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
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    #[inline]
    fn row(&self, token: Token, budget: &Budget) -> Result<&[u32], Stop> {
        self.distances[token.index()]
            .get()
            .map_or_else(|| self.measure(token, budget), |row| Ok(row))
    }

    #[cold]
    fn measure(&self, token: Token, budget: &Budget) -> Result<&[u32], Stop> {
        let bytes = (self.puzzle.board().len() * size_of::<u32>()) as u64;
        budget.check()?;
        budget.fit(self.bytes() + bytes)?;
        Ok(self.distances[token.index()].get_or_init(|| {
            self.bytes.fetch_add(bytes, Relaxed);
            let homes = self.puzzle.goal().iter().filter(|&(_, home)| home == token);
            crate::graph::distances(self.puzzle.board().adjacency(), homes.map(|(cell, _)| cell))
        }))
    }
}
