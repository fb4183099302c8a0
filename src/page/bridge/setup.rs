//! What a page is a game of, as the engine that exports it tells the module in it.

use serde::{Deserialize, Serialize};

use crate::board::Cell;
use crate::error::Result;
use crate::levels::{Level, Pack, Problem};
use crate::play::{ComposedLevel, Composition, Save};
use crate::puzzle::{PortablePuzzle, Puzzle, TourRules};
use crate::slide::Slide;

/// It holds no text that a person writes, so the module does without the readers of such text.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(super) puzzle: PortablePuzzle,
    pub(crate) tour: Option<TourRules>,
    pub(super) pack: Option<PortablePack>,
    pub(super) composition: Option<PortableComposition>,
    /// Chooses the tours that hints follow.
    pub(super) seed: Option<u64>,
    /// What pages of release 0.1.0 called the save.
    pub(super) old_key: String,
}

impl Setup {
    pub(crate) fn new(
        puzzle: &Puzzle,
        tour: Option<TourRules>,
        pack: Option<&Pack>,
        composition: Option<&Composition>,
        seed: Option<u64>,
    ) -> Self {
        Self {
            puzzle: PortablePuzzle::new(puzzle),
            old_key: Save::new(puzzle, tour.as_ref()).old_page_key(),
            tour,
            pack: pack.map(PortablePack::new),
            composition: composition.map(PortableComposition::new),
            seed,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct PortableComposition {
    puzzles: Vec<PortablePuzzle>,
    levels: Vec<ComposedLevel>,
    open: usize,
}

impl PortableComposition {
    fn new(Composition { puzzles, levels, open }: &Composition) -> Self {
        Self {
            puzzles: puzzles.iter().map(PortablePuzzle::new).collect(),
            levels: levels.clone(),
            open: *open,
        }
    }

    pub(super) fn build(self) -> Result<Composition> {
        let puzzles = self.puzzles.into_iter().map(PortablePuzzle::build).collect::<Result<_>>()?;
        Ok(Composition { puzzles, levels: self.levels, open: self.open })
    }
}

/// By level, the solutions alone. Each tells its position, and on a large board is far shorter.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct PortablePack(Vec<Vec<Vec<[Cell; 2]>>>);

impl PortablePack {
    fn new(pack: &Pack) -> Self {
        let pair = |slide: &Slide| [slide.from, slide.to];
        let solution = |problem: &Problem| problem.solution.iter().map(pair).collect();
        let solutions = |level: &Level| level.problems.iter().map(solution).collect();
        Self(pack.levels().iter().map(solutions).collect())
    }

    pub(super) fn build(self, puzzle: &Puzzle) -> Result<Pack> {
        let problem = |pairs: Vec<[Cell; 2]>| {
            let slides: Vec<Slide> =
                pairs.into_iter().map(|[from, to]: [Cell; 2]| Slide { from, to }).collect();
            let mut position = puzzle.goal().clone();
            slides.iter().rev().for_each(|slide: &Slide| position.apply(slide.reversed()));
            Problem::new(position, slides)
        };
        let level = |(distance, solutions): (usize, Vec<Vec<[Cell; 2]>>)| {
            Level::new(distance, solutions.into_iter().map(problem).collect())
        };
        Pack::new(puzzle, (1..).zip(self.0).map(level).collect())
    }
}
