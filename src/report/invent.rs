//! `invent`: new starts for a puzzle of blocks.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::status::Status;
use crate::error::Result;
use crate::host::{Budget, Limits};
use crate::levels::{Invention, Inventor};
use crate::outcome::{Halt, MethodLimit, Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::slide::Metric;

/// Each thread takes about so many starts at a time, so that it seldom waits for a slow one.
const STARTS_PER_THREAD: usize = 4;
/// After so many repeats in a row, there are taken to be no more.
const MOST_REPEATS: usize = 50;

/// Which starts to invent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct InventQuestion {
    /// Their distance from the goal. Without it, each is the hardest that a fixed amount of work finds.
    pub distance: Option<usize>,
    /// Decides the starts.
    pub seed: u64,
}

/// One new start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct InventReport {
    /// Always `Found`.
    pub status: Status,
    /// The start, as one line. The puzzle reads it as another level.
    pub position: String,
    /// The fewest moves that solve it, which is proven.
    pub distance: usize,
    /// How they are counted.
    pub metric: Metric,
}

impl InventQuestion {
    /// Invents `count` distinct starts, as they are taken. If there are fewer, an error follows them and says why.
    pub fn ask(
        self,
        puzzle: &Puzzle,
        count: usize,
        limits: &Limits,
    ) -> Result<impl Iterator<Item = Result<InventReport, Halt>> + use<>> {
        Ok(Inventions {
            inventor: Inventor::new(puzzle)?,
            distance: self.distance,
            seeds: Random::new(self.seed),
            budget: limits.start(),
            wanted: count,
            ready: VecDeque::new(),
            given: FxHashSet::default(),
        })
    }
}

struct Inventions {
    inventor: Inventor,
    distance: Option<usize>,
    /// One for each try, so that the threads change nothing.
    seeds: Random,
    budget: Budget,
    /// How many are still to give.
    wanted: usize,
    ready: VecDeque<Outcome<Invention>>,
    given: FxHashSet<String>,
}

impl Inventions {
    fn next_try(&mut self) -> Result<Invention, Halt> {
        if self.ready.is_empty() {
            let (inventor, budget, threads) = (&self.inventor, &self.budget, self.budget.threads());
            let seeds = Vec::from_iter(
                (0..self.wanted.min(STARTS_PER_THREAD * threads)).map(|_| self.seeds.next_u64()),
            );
            let limits = || budget.rest().memory(budget.memory() / threads as u64);
            let invent = |(): &mut (), seed| Ok(inventor.invent(self.distance, seed, &limits()));
            self.ready = budget.share(seeds.into_iter(), || (), invent)?.into();
        }
        self.ready.pop_front().expect("at least one is wanted").into_result()
    }

    fn next_new(&mut self) -> Result<InventReport, Halt> {
        for _ in 0..MOST_REPEATS {
            let Invention { puzzle, position, distance } = self.next_try()?;
            let position = puzzle.write_position(&position);
            if self.given.insert(position.clone()) {
                return Ok(InventReport {
                    status: Status::Found,
                    position,
                    distance,
                    metric: puzzle.metric(),
                });
            }
        }
        Err(Stop::Method(MethodLimit::LevelTries).into())
    }
}

impl Iterator for Inventions {
    type Item = Result<InventReport, Halt>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = (self.wanted > 0).then(|| self.next_new())?;
        self.wanted = if next.is_ok() { self.wanted - 1 } else { 0 };
        Some(next)
    }
}
