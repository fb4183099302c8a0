//! What makes a position hard for a person, beyond its distance.
//!
//! A person steers by the sum of the tokens' distances from home. A *detour* is what a position's
//! distance exceeds that sum by: where there is one, no solution only brings tokens nearer. A
//! *decoy* is a first move that lowers the sum and begins no shortest solution.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Generator;
use crate::census::Distances;
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Push};
use crate::solve::{AllShortest, HomeDistances};

/// Counting ends where the shortest solutions pass through so many positions for each of their
/// moves: by a census, and by proofs.
const WIDTH_BY_CENSUS: usize = 64;
const WIDTH_BY_PROOF: usize = 8;
/// The nodes of a short proof, which reads no tables.
const PROOF_NODES: u64 = 1 << 16;

/// What makes one position hard for a person.
///
/// ```
/// use movegraph::{Limits, Puzzle, levels::Generator};
///
/// let puzzle = Puzzle::bundled("eight")?;
/// let position = puzzle.read_position("8 6 7/2 5 4/3 _ 1")?;
/// let hard = Generator::new(&puzzle).difficulty(&position, &Limits::default()).found().unwrap();
/// assert_eq!((hard.distance, hard.detour, hard.shortest), (31, 10, Some(40)));
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difficulty {
    /// The fewest moves that solve it.
    #[serde(skip)]
    pub distance: usize,
    /// How much that exceeds the sum of its tokens' distances from home, or else 0.
    pub detour: usize,
    /// How many shortest solutions it has, unless they were too many or too slow to count.
    pub shortest: Option<u64>,
    /// How many first moves lower that sum, and yet begin no shortest solution.
    pub decoys: usize,
}

impl Generator {
    /// Measures any position of the puzzle. That is impossible if it has no solution.
    pub fn difficulty(&self, position: &Position, limits: &Limits) -> Outcome<Difficulty> {
        let budget = &limits.start();
        let measure = |all: AllShortest| {
            let distance = all.first().length;
            let is_nearer = |after: &Position| {
                let rest = self.solver.solve_within(after, distance.saturating_sub(1), budget)?;
                Ok(rest.is_some())
            };
            Ok(Difficulty {
                distance,
                detour: distance.saturating_sub(self.homes.sum(position, budget)?),
                shortest: all.count().parse().ok(),
                decoys: decoys(&self.puzzle, &self.homes, position, budget, &is_nearer)?,
            })
        };
        match self.solver.all_shortest(position, limits).0.map(measure) {
            Outcome::Found(measured) => measured.into(),
            Outcome::Impossible(reason) => Outcome::Impossible(reason),
            Outcome::GaveUp(stop) => Outcome::GaveUp(stop),
        }
    }
}

/// Counts the decoys of `position`. `is_nearer` is asked about positions one move from it.
pub(super) fn decoys(
    puzzle: &Puzzle,
    homes: &HomeDistances,
    position: &Position,
    budget: &Budget,
    is_nearer: &dyn Fn(&Position) -> Result<bool, Stop>,
) -> Result<usize, Stop> {
    let (pushes, mut decoys) = (puzzle.pushes(), 0);
    let sum = homes.sum(position, budget)?;
    for after in pushes.of(position).map(|push: Push| pushes.applied(push, position)) {
        decoys += usize::from(homes.sum(&after, budget)? < sum && !is_nearer(&after)?);
    }
    Ok(decoys)
}

/// Measures positions whose distance is known, with bounded work.
///
/// [`Solver::all_shortest`](crate::solve::Solver::all_shortest) counts in the same way, but can
/// neither read the generator's census nor stop at a point that depends on the position alone.
#[derive(Clone, Copy)]
pub(super) struct Gauge<'a> {
    pub generator: &'a Generator,
    /// If there is one, it reaches every position that is measured.
    pub census: Option<&'a Distances>,
    pub budget: &'a Budget,
}

impl Gauge<'_> {
    /// Measures a position at `distance`.
    pub fn measure(self, position: &Position, distance: usize) -> Result<Difficulty, Stop> {
        let (generator, budget) = (self.generator, self.budget);
        let Generator { puzzle, homes, .. } = generator;
        let shortest = match self.census {
            None if puzzle.is_classic() => generator.count_by_search(position, distance, budget)?,
            None if !generator.has_quick_proofs(distance) => None,
            _ => self.count_by_layers(position, distance)?,
        };
        let is_nearer = |after: &Position| self.is_at(after, distance.saturating_sub(1));
        Ok(Difficulty {
            distance,
            detour: distance.saturating_sub(homes.sum(position, budget)?),
            shortest,
            decoys: decoys(puzzle, homes, position, budget, &is_nearer)?,
        })
    }

    /// Follows the shortest solutions a move at a time, with the number of ways to each position.
    fn count_by_layers(self, start: &Position, distance: usize) -> Result<Option<u64>, Stop> {
        let pushes = self.generator.puzzle.pushes();
        let width = if self.census.is_some() { WIDTH_BY_CENSUS } else { WIDTH_BY_PROOF };
        let mut positions_left = width.saturating_mul(distance);
        let mut layer = FxHashMap::from_iter([(start.clone(), 1_u64)]);
        let (mut before, mut count) = (FxHashMap::<Position, u64>::default(), 1);
        for left in (0..distance).rev() {
            let mut next: FxHashMap<Position, u64> = FxHashMap::default();
            for (position, &ways) in &layer {
                self.budget.check()?;
                let moves = pushes.of(position).map(|push: Push| pushes.applied(push, position));
                for after in moves.filter(|after: &Position| !before.contains_key(after)) {
                    let total = next.entry(after).or_default();
                    *total = total.saturating_add(ways);
                }
            }
            before = std::mem::take(&mut layer);
            for (position, ways) in next {
                if self.is_at(&position, left)? {
                    layer.insert(position, ways);
                }
            }
            count = layer.values().copied().fold(0, u64::saturating_add);
            if count == u64::MAX || layer.len() > positions_left {
                return Ok(None);
            }
            positions_left -= layer.len();
        }
        Ok(Some(count))
    }

    /// Whether `position` is at `distance`, given that it is one move from one at `distance + 1`.
    /// Without good tables, it is taken to be so unless a short proof shows otherwise.
    fn is_at(self, position: &Position, distance: usize) -> Result<bool, Stop> {
        let (generator, budget) = (self.generator, self.budget);
        let Generator { puzzle, solver, .. } = generator;
        if let Some(census) = self.census {
            return Ok(census.is_at(position, distance));
        } else if puzzle.is_classic() {
            let answer = solver.is_within(position, distance, PROOF_NODES, budget)?;
            if answer.is_some() || !generator.has_good_tables() {
                return Ok(answer != Some(false));
            }
        }
        Ok(solver.solve_within(position, distance, budget)?.is_some())
    }
}
