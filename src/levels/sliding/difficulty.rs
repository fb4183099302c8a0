//! What makes a position hard for a person, beyond its distance.
//!
//! A person steers by the sum of the tokens' distances from home. A *detour* is what a position's
//! distance exceeds that sum by: where there is one, no solution only brings tokens nearer. A
//! *decoy* is a first move that lowers the sum and begins no shortest solution.

use serde::Serialize;

use super::prover::Prover;
use crate::census::Distances;
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Rules, TokenMove, TokenState};
use crate::solve::search::{ShortestLayers, count_depth_first};
use crate::solve::{AllShortest, HomeDistances, TokenEstimate};

/// Counting gives up if the shortest solutions pass through more positions than this for each of
/// their moves. One limit is for a census, and the other for proofs.
const WIDTH_BY_CENSUS: usize = 64;
const WIDTH_BY_PROOF: usize = 8;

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
#[cfg_attr(test, derive(ts_rs::TS))]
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

impl Difficulty {
    /// Measures any position, however long that takes.
    pub(super) fn of(prover: &Prover, position: &Position, limits: &Limits) -> Outcome<Self> {
        let budget = &limits.start();
        let measure = |all: AllShortest| {
            let distance = all.first().length;
            let is_nearer = |after: &Position| {
                let rest = prover.solver.solve_within(after, distance.saturating_sub(1), budget)?;
                Ok(rest.is_some())
            };
            Ok::<_, Stop>(Self {
                distance,
                detour: distance.saturating_sub(prover.homes.sum(position, budget)?),
                shortest: all.count().parse().ok(),
                decoys: decoys(&prover.puzzle, &prover.homes, position, budget, &is_nearer)?,
            })
        };
        match prover.solver.all_shortest(position, limits).0.map(measure) {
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
    let (sum, mut decoys) = (homes.sum(position, budget)?, 0);
    for after in puzzle.positions_after(position) {
        decoys += usize::from(homes.sum(&after, budget)? < sum && !is_nearer(&after)?);
    }
    Ok(decoys)
}

/// What [`Assessor::measure`] counts as a position's shortest solutions.
#[derive(Clone, Copy)]
pub(super) enum Tally {
    /// Those that differ in their slides, as a [`Difficulty`] reports them.
    Solutions,
    /// Those that differ in their moves, by which a tricky pick ranks. They are more only in runs
    /// round a ring. Counting may stop as soon as there are more than `most`.
    MoveSequences { most: u64 },
}

/// Measures positions whose distance is known, with bounded work. Where it stops counting depends on
/// the position alone.
#[derive(Clone, Copy)]
pub(super) struct Assessor<'a> {
    pub prover: &'a Prover,
    /// If there is one, it reaches every position that is measured.
    pub census: Option<&'a Distances>,
    pub may_count_by_proof: bool,
    pub budget: &'a Budget,
}

impl Assessor<'_> {
    /// Measures a position that is at `distance`.
    pub(super) fn measure(
        self,
        position: &Position,
        distance: usize,
        tally: Tally,
    ) -> Result<Difficulty, Stop> {
        let (Prover { puzzle, homes, .. }, budget) = (self.prover, self.budget);
        let shortest = if self.census.is_some() {
            self.count_by_layers(position, distance, tally)?
        } else if self.prover.has_good_sum()
            && let Some(count) = self.count_by_sum(position, distance)?
        {
            Some(count)
        } else if self.counts_by_proof(distance) {
            self.count_by_layers(position, distance, tally)?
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

    /// Whether proofs count the shortest solutions that no short search can.
    pub(super) fn counts_by_proof(self, distance: usize) -> bool {
        self.may_count_by_proof && self.prover.has_quick_proofs(distance)
    }

    /// Counts by a short search that the sum of the tokens' distances from home guides.
    fn count_by_sum(self, start: &Position, distance: usize) -> Result<Option<u64>, Stop> {
        // The order of the moves decides where the search gives up, and so what a seed deals.
        let rules = self.prover.puzzle.rules().by_blanks();
        let (sum, start) =
            (TokenEstimate::Distance(&self.prover.homes), rules.state(start.clone()));
        let hash_change =
            |state: &TokenState, made: TokenMove| state.position.hash_change(made.push.first);
        count_depth_first(&rules, &sum, hash_change, start, distance, self.budget)
    }

    /// Counts by asking the census or the solver about each position beside a shortest solution.
    fn count_by_layers(
        self,
        start: &Position,
        distance: usize,
        tally: Tally,
    ) -> Result<Option<u64>, Stop> {
        let puzzle = &self.prover.puzzle;
        if let Some(rules) = puzzle.block_rules() {
            let start = rules.state(start).expect("the position is listed");
            return self.count_on(&rules, start, distance, tally, |state, left| {
                self.is_at(&rules.position(state), left)
            });
        }
        let rules = puzzle.rules();
        self.count_on(&rules, rules.state(start.clone()), distance, tally, |state, left| {
            self.is_at(&state.position, left)
        })
    }

    fn count_on<R: Rules>(
        self,
        rules: &R,
        start: R::State,
        distance: usize,
        tally: Tally,
        is_at: impl Fn(&R::State, usize) -> Result<bool, Stop>,
    ) -> Result<Option<u64>, Stop> {
        let width = if self.census.is_some() { WIDTH_BY_CENSUS } else { WIDTH_BY_PROOF };
        let mut positions_left = width.saturating_mul(distance);
        let mut layers = ShortestLayers::new(rules, start, self.budget)?;
        for left in (0..distance).rev() {
            layers.grow(self.budget, |state, _| is_at(state, left))?;
            let is_too_many =
                matches!(tally, Tally::MoveSequences { most } if layers.move_sequences() > most);
            if is_too_many || layers.width() > positions_left {
                return Ok(None);
            }
            positions_left -= layers.width();
        }
        Ok(match tally {
            Tally::Solutions => layers.into_solutions().count.try_into().ok(),
            Tally::MoveSequences { .. } => Some(layers.move_sequences()),
        })
    }

    /// Whether `position` is at `distance`, given that it is one move from one at `distance + 1`.
    /// It is taken to be so where the proof would be long.
    fn is_at(self, position: &Position, distance: usize) -> Result<bool, Stop> {
        Ok(match self.census {
            Some(census) => census.is_at(position, distance),
            None => self.prover.is_within(position, distance, self.budget)? != Some(false),
        })
    }
}
