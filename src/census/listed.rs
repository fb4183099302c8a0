//! A census that lists its positions, for blocks, which have no ranks.
//!
//! It first finds the solved positions, and then searches outwards from all of them at once.

use crate::graph::Frontier;
use crate::host::Budget;
use crate::outcome::{Halt, MethodLimit, Stop, because};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::slide::solvability::Obstacle;
use crate::slide::{BlockRules, Position, Slide};

/// Positions by their distance from the goal.
pub(crate) struct Listed {
    rules: BlockRules,
    layers: Frontier,
}

impl Listed {
    /// The census of `puzzle`, up to where it `is_enough`. For blocks it is of the positions that the start can
    /// reach, and for tokens of one cell, of all that can reach the goal.
    pub(crate) fn of(
        puzzle: &Puzzle,
        is_enough: impl Fn(&Frontier) -> bool,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let mut census = match puzzle.has_blocks() {
            true => Self::solved_around(puzzle, puzzle.origin(), u64::MAX, budget)?,
            false => Self::all_solved(puzzle, budget)?,
        };
        census.grow_until(is_enough, budget)?;
        Ok(census)
    }

    /// The census of every solvable arrangement of the tokens of `puzzle`.
    pub(crate) fn of_all_starts(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Halt> {
        let mut census = Self::all_solved(puzzle, budget)?;
        census.grow_until(|_| false, budget)?;
        Ok(census)
    }

    /// The census of the positions that `position` can reach, unless they are more than about the `most`.
    pub(crate) fn around(
        puzzle: &Puzzle,
        position: &Position,
        most: u64,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let mut census = Self::solved_around(puzzle, position, most, budget)?;
        census.grow_until(|_| false, budget)?;
        Ok(census)
    }

    /// The census of just the `solved` keys, unless there are none.
    pub(crate) fn of_solved(rules: BlockRules, solved: &[u64]) -> Option<Self> {
        (!solved.is_empty())
            .then(|| Self { layers: Frontier::new(rules.graph(None), solved), rules })
    }

    fn all_solved(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Halt> {
        let rules = rules_of(puzzle)?;
        let solved = rules.set.solved_keys(&mut { u64::MAX }, budget)?;
        let none = || Halt::Impossible("no arrangement of these blocks meets the goal".to_owned());
        Self::of_solved(rules, &solved).ok_or_else(none)
    }

    fn solved_around(
        puzzle: &Puzzle,
        position: &Position,
        most: u64,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let rules = rules_of(puzzle)?;
        let impossible = |obstacle| Halt::Impossible(puzzle.summarise(position, obstacle));
        let key = Puzzle::key_to_search_from(&rules, position).map_err(impossible)?;
        let flood = Puzzle::flood(&rules, &key, most, budget)?;
        if !flood.is_exhausted() {
            return Err(Stop::Method(MethodLimit::Allowance).into());
        }
        let solved = flood.keys().filter(|key| rules.meets_goal(key));
        let (solved, positions) = (Vec::from_iter(solved.flatten().copied()), flood.len());
        drop(flood);
        Self::of_solved(rules, &solved).ok_or_else(|| impossible(Obstacle::Exhausted { positions }))
    }

    /// Adds layers until there are no more, or it `is_enough`.
    pub(crate) fn grow_until(
        &mut self,
        is_enough: impl Fn(&Frontier) -> bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let report = |layers: &Frontier| {
            budget.report(&format!("distance {}", layers.depth() + 1), layers.len(), 0);
            is_enough(layers)
        };
        self.layers.grow_until(report, budget)
    }

    /// The number of positions at each distance.
    pub(crate) fn counts(&self) -> &[u64] {
        self.layers.counts()
    }

    /// Whether it goes out to the greatest distance.
    pub(crate) fn is_whole(&self) -> bool {
        self.layers.is_exhausted()
    }

    /// One of the positions at `distance`. Their order depends on the puzzle alone.
    pub(crate) fn position(&self, distance: usize, index: usize) -> Position {
        self.rules.set.position(self.layers.key(distance, index))
    }

    /// Endless uniform draws from the positions that are not solved.
    pub(crate) fn draws(self, seed: u64) -> Result<impl Iterator<Item = Position>, Halt> {
        let (unsolved, mut random) =
            ((self.layers.len() - self.counts()[0]) as usize, Random::new(seed));
        if unsolved == 0 {
            return because(
                "every position that moves can reach already meets this goal, so there is nothing to shuffle",
            );
        }
        Ok(std::iter::repeat_with(move || {
            let (mut distance, mut index) = (1, random.below(unsolved));
            while let Some(further) = index.checked_sub(self.counts()[distance] as usize) {
                (distance, index) = (distance + 1, further);
            }
            self.position(distance, index)
        }))
    }

    pub(crate) fn is_at(&self, position: &Position, distance: usize) -> bool {
        self.key(position).is_some_and(|key| self.layers.has_at(&key, distance))
    }

    /// A shortest solution, if `position` is listed.
    pub(crate) fn solve(&self, position: &Position) -> Option<Vec<Slide>> {
        let key = self.key(position)?;
        let distance =
            (0..=self.layers.depth()).find(|&distance| self.layers.has_at(&key, distance))?;
        Some(self.rules.slides_through(&self.layers.way_back(&key, distance)))
    }

    fn key(&self, position: &Position) -> Option<Vec<u64>> {
        Some(self.rules.set.key(self.rules.set.read(position)?))
    }
}

fn rules_of(puzzle: &Puzzle) -> Result<BlockRules, Stop> {
    puzzle.block_rules().ok_or(Stop::Method(MethodLimit::Placements))
}
