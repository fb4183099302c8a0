//! What a page is a game of, as the engine that exports it tells the module in it.

use serde::{Deserialize, Serialize};

use crate::board::Cell;
use crate::error::Result;
use crate::levels::{ComposedLevel, Composition};
use crate::levels::{Level, Pack, Problem};
use crate::page::PageOptions;
use crate::play::Save;
use crate::puzzle::text::Letters;
use crate::puzzle::{PortablePuzzle, Puzzle, TourRules};
use crate::slide::{Position, Slide};

/// It holds no text that a person writes, so the module does without the readers of such text.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(super) puzzle: PortablePuzzle,
    pub(crate) tour: Option<TourRules>,
    pub(super) pack: Option<PortablePack>,
    pub(super) composition: Option<PortableComposition>,
    /// Chooses the tours that hints follow.
    pub(super) seed: Option<u64>,
    pub(super) has_music: bool,
    pub(super) moves_blank: bool,
    /// What pages of release 0.1.0 called the save.
    pub(super) old_key: String,
}

impl Setup {
    pub(crate) fn new(
        puzzle: &Puzzle,
        tour: Option<TourRules>,
        pack: Option<&Pack>,
        composition: Option<&Composition>,
        options: &PageOptions,
    ) -> Self {
        Self {
            puzzle: PortablePuzzle::new(puzzle),
            old_key: Save::new(puzzle, tour.as_ref()).old_page_key(),
            tour,
            pack: pack.map(|pack: &Pack| PortablePack::new(pack, puzzle)),
            composition: composition.map(PortableComposition::new),
            seed: options.seed,
            has_music: puzzle.look().music.is_some(),
            moves_blank: options.letters == Letters::Blank,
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

/// By level, its problems.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct PortablePack(Vec<Vec<PortableProblem>>);

/// A solution, and where it ends unless that is the goal. They tell the position, and on a large
/// board are far shorter.
#[derive(Debug, Serialize, Deserialize)]
struct PortableProblem(Vec<[Cell; 2]>, Option<Position>);

impl PortablePack {
    fn new(pack: &Pack, puzzle: &Puzzle) -> Self {
        let problem = |Problem { position, solution }: &Problem| {
            let mut end = position.clone();
            solution.iter().for_each(|&slide: &Slide| end.apply(slide));
            let pairs = solution.iter().map(|slide: &Slide| [slide.from, slide.to]).collect();
            PortableProblem(pairs, (end != *puzzle.goal()).then_some(end))
        };
        Self(
            pack.levels()
                .iter()
                .map(|level: &Level| level.problems.iter().map(problem).collect())
                .collect(),
        )
    }

    pub(super) fn build(self, puzzle: &Puzzle) -> Result<Pack> {
        let problem = |PortableProblem(pairs, end): PortableProblem| {
            let slides: Vec<Slide> =
                pairs.into_iter().map(|[from, to]: [Cell; 2]| Slide { from, to }).collect();
            let mut position = end.unwrap_or_else(|| puzzle.goal().clone());
            slides.iter().rev().for_each(|slide: &Slide| position.apply(slide.reversed()));
            Problem::new(position, slides)
        };
        let level = |(distance, problems): (usize, Vec<PortableProblem>)| {
            Level::new(distance, problems.into_iter().map(problem).collect())
        };
        Pack::new(puzzle, (1..).zip(self.0).map(level).collect())
    }
}
