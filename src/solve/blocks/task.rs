//! One position to solve, as the searches of blocks know it.

use crate::host::Budget;
use crate::outcome::{Halt, MethodLimit, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{BlockRules, BlockState, Position};

pub(crate) struct BlockTask<'a> {
    pub puzzle: &'a Puzzle,
    pub rules: BlockRules,
    pub start: BlockState,
    pub budget: &'a Budget,
}

impl<'a> BlockTask<'a> {
    pub(crate) fn new(
        puzzle: &'a Puzzle,
        position: &Position,
        budget: &'a Budget,
    ) -> Result<Self, Halt> {
        let rules = puzzle.block_rules().ok_or(Stop::Method(MethodLimit::Placements))?;
        let impossible = |obstacle| Halt::Impossible(puzzle.summarise(position, obstacle));
        let key = Puzzle::key_to_search_from(&rules, position).map_err(impossible)?;
        Ok(Self { puzzle, start: rules.state_of_key(&key), rules, budget })
    }
}
