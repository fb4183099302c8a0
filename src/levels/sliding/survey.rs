//! How much of a board is tricky: a census that also looks at the positions of each layer.
//!
//! Looking at a position costs far more than counting it. So on all but small boards only a
//! sample of a large layer is examined, in which each of its positions is as likely as any other.

use super::difficulty::decoys;
use crate::census::{Census, Layers};
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::slide::Position;
use crate::solve::HomeDistances;

/// Every position is examined if their number, times the cells and the blanks, is within this.
const MOST_EXACT_WORK: u64 = 1 << 21;
/// Otherwise a layer's sample is as large as this allows, counted in the same way, or else the least.
const SAMPLE_WORK: u64 = 3 << 13;
const LEAST_SAMPLE: u64 = 256;
/// The tokens' distances from home are kept only up to this many labels times cells.
const MOST_HOME_DISTANCES: usize = 1 << 20;

/// A census, with the share of its positions that are tricky.
///
/// ```
/// use movegraph::{Limits, Puzzle, levels::Survey};
///
/// let survey = Survey::new(&Puzzle::bundled("eight")?, &Limits::default()).found().unwrap();
/// let all = survey.total().unwrap();
/// assert!(all.is_exact && all.detour > 0.9 && survey.shares[3].detour == 0.0);
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Survey {
    /// The counts and the farthest positions.
    pub census: Census,
    /// By distance. It is empty where the labels times the cells are over a million, for blocks, and for
    /// drags and straight moves among several blanks.
    pub shares: Vec<Shares>,
}

/// What part of some positions is hard for a person, from 0 to 1, in the terms of
/// [`Difficulty`](super::Difficulty).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shares {
    /// Those that need a detour.
    pub detour: f64,
    /// Those that need a detour and also have a decoy.
    pub tricky: f64,
    /// Whether every position was examined. If not, these are estimates from a fixed sample.
    pub is_exact: bool,
}

impl Survey {
    /// Takes a census as [`Census::new`] does, and examines its positions along the way.
    pub fn new(puzzle: &Puzzle, limits: &Limits) -> Outcome<Self> {
        match puzzle.is_searched_as_blocks() {
            true => Census::new(puzzle, limits).map(Self::of_counts_alone),
            false => Self::take(puzzle, &limits.start()).into(),
        }
    }

    /// `census` with no shares.
    pub(crate) fn of_counts_alone(census: Census) -> Self {
        Self { census, shares: Vec::new() }
    }

    fn take(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Stop> {
        let cells = puzzle.board().len();
        if puzzle.label_count().saturating_mul(cells) > MOST_HOME_DISTANCES {
            return Census::take(puzzle, budget).map(Self::of_counts_alone);
        }
        let work_each = (cells as u64 * puzzle.goal().blanks().count() as u64).max(1);
        let (homes, mut shares) = (HomeDistances::new(puzzle), Vec::new());
        let census = Census::visiting(puzzle, budget, &mut |layers: &Layers| {
            let sample = match layers.size().saturating_mul(work_each) <= MOST_EXACT_WORK {
                true => u64::MAX,
                false => (SAMPLE_WORK / work_each).max(LEAST_SAMPLE),
            };
            shares.push(examine(puzzle, &homes, layers, sample.min(layers.count()), budget)?);
            Ok(())
        })?;
        Ok(Self { census, shares })
    }

    /// The shares of all the positions together, if there are any by distance.
    pub fn total(&self) -> Option<Shares> {
        let counts = &self.census.counts;
        let mean = |share: fn(&Shares) -> f64| {
            let weighted = |(shares, &count): (&Shares, &u64)| share(shares) * count as f64;
            let positions: f64 = self.shares.iter().zip(counts).map(weighted).sum();
            positions / counts.iter().sum::<u64>() as f64
        };
        (!self.shares.is_empty()).then(|| Shares {
            detour: mean(|shares| shares.detour),
            tricky: mean(|shares| shares.tricky),
            is_exact: self.shares.iter().all(|shares| shares.is_exact),
        })
    }
}

/// The shares among a `sample` of about so many positions of the layer, which may be all of them.
fn examine(
    puzzle: &Puzzle,
    homes: &HomeDistances,
    layers: &Layers,
    sample: u64,
    budget: &Budget,
) -> Result<Shares, Stop> {
    let mut random = Random::new(layers.distance() as u64);
    let mut stride = (layers.count() / sample) as usize;
    let mut ranks = layers.sample(stride, &mut random);
    // The layer may lie in clumps, which a long stride can miss.
    while (ranks.len() as u64) < sample.div_ceil(2) {
        stride /= 2;
        ranks = layers.sample(stride, &mut random);
    }
    let (mut detours, mut tricky) = (0_u32, 0_u32);
    let is_nearer = |after: &Position| Ok(layers.is_nearer(after));
    for (done, &rank) in ranks.iter().enumerate() {
        budget.check_at(done)?;
        let position = layers.position(rank);
        if homes.sum(&position, budget)? < layers.distance() {
            detours += 1;
            tricky += u32::from(decoys(puzzle, homes, &position, budget, &is_nearer)? > 0);
        }
    }
    let share = |count: u32| f64::from(count) / ranks.len() as f64;
    let is_exact = ranks.len() as u64 == layers.count();
    Ok(Shares { detour: share(detours), tricky: share(tricky), is_exact })
}
