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
use crate::slide::{Position, Push, Slide};
use crate::solve::{AllShortest, HomeDistances};

/// Counting ends where the shortest solutions pass through so many positions for each of their
/// moves: by a census, and by proofs.
const WIDTH_BY_CENSUS: usize = 64;
const WIDTH_BY_PROOF: usize = 8;
/// Without good tables, a proof may take so many nodes.
const PROOF_NODES: u64 = 1 << 15;
/// Up to this distance the briefest search without tables comes first, since it often ends before
/// they would have been read.
const NEAR_WITHOUT_TABLES: usize = 32;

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
            Ok::<_, Stop>(Difficulty {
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

/// How many sequences of slides lead to one position.
#[derive(Default)]
struct Ways {
    all: u64,
    /// Those whose last push could be longer, by the slide that would make it so. Round a ring such a
    /// slide may begin the next move of a shortest solution, which would then be counted twice.
    unfinished: Vec<(Slide, u64)>,
}

impl Ways {
    fn add(&mut self, ways: u64, continuation: Option<Slide>) {
        self.all = self.all.saturating_add(ways);
        self.unfinished.extend(continuation.map(|slide| (slide, ways)));
    }

    /// How many of them `push` may follow.
    fn followed_by(&self, push: Push) -> u64 {
        let continued = self.unfinished.iter().filter(|(slide, _)| *slide == push.first);
        continued.fold(self.all, |rest, (_, ways)| rest.saturating_sub(*ways))
    }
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
    /// Measures a position at `distance`. Counting may stop beyond the `most` solutions.
    pub fn measure(
        self,
        position: &Position,
        distance: usize,
        most: u64,
    ) -> Result<Difficulty, Stop> {
        let (generator, budget) = (self.generator, self.budget);
        let Generator { puzzle, homes, .. } = generator;
        let shortest = if self.census.is_some() {
            self.count_by_layers(position, distance, most)?
        } else if puzzle.is_classic()
            && let Some(count) = generator.count_by_search(position, distance, budget)?
        {
            Some(count)
        } else if generator.counts_by_proof(distance) {
            self.count_by_layers(position, distance, most)?
        } else {
            None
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
    fn count_by_layers(
        self,
        start: &Position,
        distance: usize,
        most: u64,
    ) -> Result<Option<u64>, Stop> {
        let pushes = self.generator.puzzle.pushes();
        let width = if self.census.is_some() { WIDTH_BY_CENSUS } else { WIDTH_BY_PROOF };
        let mut positions_left = width.saturating_mul(distance);
        let has_rings = pushes.longest() > 1 && self.generator.puzzle.board().wrap().any();
        let mut layer = FxHashMap::from_iter([(start.clone(), Ways { all: 1, ..Ways::default() })]);
        let (mut before, mut count) = (FxHashMap::<Position, Ways>::default(), 1);
        for left in (0..distance).rev() {
            let mut next: FxHashMap<Position, Ways> = FxHashMap::default();
            for (position, ways) in &layer {
                self.budget.check()?;
                for push in pushes.of(position) {
                    let after = pushes.applied(push, position);
                    if !before.contains_key(&after) {
                        let continuation = has_rings.then(|| pushes.continuation(push)).flatten();
                        next.entry(after).or_default().add(ways.followed_by(push), continuation);
                    }
                }
            }
            before = std::mem::take(&mut layer);
            for (untried, (position, ways)) in (0..next.len()).rev().zip(next) {
                // Some move leads nearer, so the last needs no proof if no other has.
                if (untried == 0 && layer.is_empty()) || self.is_at(&position, left)? {
                    layer.insert(position, ways);
                }
            }
            count = layer.values().map(|ways| ways.all).fold(0, u64::saturating_add);
            // Except round a ring, every way goes on to the goal, so the count never falls.
            let is_too_many = count > most && (!has_rings || left == 0);
            if is_too_many || count == u64::MAX || layer.len() > positions_left {
                return Ok(None);
            }
            positions_left -= layer.len();
        }
        Ok(Some(count))
    }

    /// Whether `position` is at `distance`, given that it is one move from one at `distance + 1`.
    /// It is taken to be so where the proof would be long.
    fn is_at(self, position: &Position, distance: usize) -> Result<bool, Stop> {
        Ok(match self.census {
            Some(census) => census.is_at(position, distance),
            None => self.generator.is_within(position, distance, self.budget)? != Some(false),
        })
    }
}

impl Generator {
    /// Whether shortest solutions that no short search can count are counted by proofs.
    pub(super) fn counts_by_proof(&self, distance: usize) -> bool {
        !self.is_in_haste && self.has_quick_proofs(distance)
    }

    /// Whether `position` has a solution of at most `most` moves. In a classic puzzle without good
    /// tables, that stays unknown if the proof is long.
    pub(super) fn is_within(
        &self,
        position: &Position,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<bool>, Stop> {
        if self.puzzle.is_classic() {
            if !self.has_good_tables() {
                return self.solver.is_within(position, most, PROOF_NODES, budget);
            } else if self.homes.sum(position, budget)? > most {
                return Ok(Some(false));
            } else if most <= NEAR_WITHOUT_TABLES
                && let Some(answer) = self.solver.is_within(position, most, 0, budget)?
            {
                return Ok(Some(answer));
            }
        }
        Ok(Some(self.solver.solve_within(position, most, budget)?.is_some()))
    }
}
