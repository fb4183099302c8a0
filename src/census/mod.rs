//! How far every position lies from the goal, on boards where all of them fit in memory.
//!
//! A [`Census`] counts the positions at each distance. [`Distances`] keeps the result, to tell the
//! distance and the best slide of any position at once.
//!
//! Both number the positions that can reach the goal, and search outwards from it with a few bits
//! for each number. No position is ever stored. Distances are in the puzzle's metric. Where the goal
//! has wildcards, every arrangement of the tokens has a number, and each solved one lies at 0.
//!
//! Blocks have no such numbers, so their positions are listed: those that the start can reach. So are the
//! positions of tokens that are dragged among several blanks.

mod arrangements;
mod cell_order;
mod digit;
mod distances;
mod layer_ranks;
mod layers;
mod listed;
mod placements;
mod rank_slider;
mod ranking;
mod run_slider;
mod size;
mod tails;

pub use distances::Distances;
pub(crate) use layers::Layers;
pub(crate) use listed::Listed;
use ranking::Ranking;
pub(crate) use size::{arrangements, feasible_work, is_feasible, positions};

use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::Position;

/// How many positions lie at each distance from the goal, and which lie farthest.
///
/// ```
/// use movegraph::{Limits, Puzzle, census::Census};
///
/// let puzzle = Puzzle::bundled("eight")?;
/// let census = Census::new(&puzzle, &Limits::default()).found().unwrap();
/// assert_eq!(census.counts.iter().sum::<u64>(), 181_440);
/// assert_eq!(census.counts[31..], [2]);
/// assert_eq!(puzzle.write_position(&census.hardest[0]), "6 4 7/8 5 _/3 2 1");
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of positions at each distance, from 0 to the greatest.
    pub counts: Vec<u64>,
    /// The positions at the greatest distance, or a hundred of them where there are more.
    pub hardest: Vec<Position>,
}

impl Census {
    const MOST_HARDEST: usize = 100;

    /// Visits every position that can reach the goal, at two bits each. If they do not fit, it
    /// gives up before it starts, with the memory that they would need.
    pub fn new(puzzle: &Puzzle, limits: &Limits) -> Outcome<Self> {
        if puzzle.is_searched_as_blocks() {
            return Listed::of(puzzle, |_| false, &limits.start())
                .map(|all| Self::of_listed(&all))
                .into();
        }
        Self::take(puzzle, &limits.start()).into()
    }

    /// The census of every solvable arrangement of the puzzle's blocks, whether its start can reach that or not.
    /// The hardest of them are the hardest puzzles that these blocks make. Without blocks this is [`Self::new`].
    pub fn of_all_starts(puzzle: &Puzzle, limits: &Limits) -> Outcome<Self> {
        match puzzle.has_blocks() {
            true => Listed::of_all_starts(puzzle, &limits.start())
                .map(|all| Self::of_listed(&all))
                .into(),
            false => Self::new(puzzle, limits),
        }
    }

    fn of_listed(listed: &Listed) -> Self {
        let (counts, greatest) = (listed.counts().to_vec(), listed.counts().len() - 1);
        let farthest = (0..counts[greatest] as usize).take(Self::MOST_HARDEST);
        let mut hardest = Vec::from_iter(farthest.map(|index| listed.position(greatest, index)));
        hardest.sort_unstable();
        Self { counts, hardest }
    }

    pub(crate) fn take(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Stop> {
        Self::visiting(puzzle, budget, &mut |_: &Layers| Ok(()))
    }

    /// Takes a census, and shows each layer to `visit` on the way.
    pub(crate) fn visiting(
        puzzle: &Puzzle,
        budget: &Budget,
        visit: &mut dyn FnMut(&Layers) -> Result<(), Stop>,
    ) -> Result<Self, Stop> {
        let ranking = Ranking::new(puzzle, Layers::BITS_PER_RANK, budget)?;
        let mut layers = Layers::new(&ranking, puzzle, budget)?;
        let farthest = loop {
            visit(&layers)?;
            let ranks: Vec<u64> = layers.ranks().take(Self::MOST_HARDEST).collect();
            if !layers.advance(budget)? {
                break ranks;
            }
        };
        let mut hardest: Vec<Position> =
            farthest.into_iter().map(|rank: u64| ranking.position(rank)).collect();
        hardest.sort_unstable();
        Ok(Self { counts: layers.into_counts(), hardest })
    }

    /// The mean distance of all the positions, the goal included.
    pub fn mean(&self) -> f64 {
        let slides = |(distance, &count): (usize, &u64)| distance as f64 * count as f64;
        let total: f64 = self.counts.iter().enumerate().map(slides).sum();
        total / self.counts.iter().sum::<u64>() as f64
    }
}
