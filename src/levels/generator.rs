//! Makes levels: from a census where one is feasible, and else by search with proof.

use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::time::Duration;

use super::draw::{choose, level_random};
use super::near::NearGoal;
use super::outward::OutwardBeam;
use super::walks::{MOST_FAILURES, OUT_OF_REACH, Wanted};
use super::{Level, Pack, Problem, Request};
use crate::census::{self, Census, Distances};
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::slide::{Slide, Token};
use crate::solve::{Algorithm, Cache, Solver};
use crate::words::counted;

/// The longest default campaign on a board too large for a census.
const LONGEST_CAMPAIGN: usize = 60;
/// Proofs stay quick while the distance times the board's edges per cell is within this.
const QUICK_PROOFS: usize = 96;
/// To choose a campaign's length, a beam of this width takes so many steps outward.
const TRIAL_WIDTH: usize = 256;
const TRIAL_STEPS: usize = 4 * LONGEST_CAMPAIGN;

/// The detour first allowed is this, divided by the blanks and by the board's edges per cell.
const DETOUR_SCALE: usize = 15;
/// Without good tables, a default campaign ends at a level that is made without so many failures.
const TRIAL_FAILURES: usize = 14;

/// What solving the positions already chosen may take, once time has run out on their census.
const GRACE: Duration = Duration::from_millis(200);

/// Makes the levels of one puzzle. It keeps its solver's tables from one call to the next.
///
/// ```
/// use movegraph::{Limits, Puzzle, levels::Generator};
///
/// let generator = Generator::new(&Puzzle::bundled("fifteen")?).with_cache(None);
/// let level = generator.level(25, 2, 7, &Limits::default()).found().unwrap();
/// assert_eq!(level.problems.len(), 2);
/// assert_eq!(level.problems[0].solution.len(), 25);
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Debug)]
pub struct Generator {
    pub(super) puzzle: Puzzle,
    pub(super) solver: Solver,
    pub(super) cache: Option<Cache>,
    pub(super) stock: OnceLock<Pack>,
    /// How far a walk's length may exceed its end's estimate at first. A proof grows exponentially
    /// with that, and the faster the more slides a position allows.
    pub(super) first_detour: usize,
}

impl Generator {
    /// A generator whose solver caches large tables in the usual folder.
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let branching = board.edges().count().saturating_mul(puzzle.goal().blanks().count());
        let first_detour = DETOUR_SCALE * board.len() / branching.max(1);
        let (solver, cache) = (Solver::new(puzzle), Cache::standard());
        Self { puzzle: puzzle.clone(), solver, cache, stock: OnceLock::new(), first_detour }
    }

    /// Keeps large tables in `cache` instead, or with `None` never touches a disk.
    #[must_use]
    pub fn with_cache(self, cache: Option<Cache>) -> Self {
        Self { solver: self.solver.with_cache(cache.clone()), cache, ..self }
    }

    /// `count` distinct positions exactly `distance` moves from the goal, or all of them where
    /// there are provably fewer. They are those of a [`Pack`](super::Pack) with the same seed.
    pub fn level(
        &self,
        distance: usize,
        count: usize,
        seed: u64,
        limits: &Limits,
    ) -> Outcome<Level> {
        let mut made = Vec::new();
        let end = self.levels(distance..=distance, count, seed, &limits.start(), &mut made);
        end.unwrap_or_else(Outcome::GaveUp).map(|()| made.remove(0))
    }

    /// The last level of the default campaign. On a small board that is the greatest distance. On a
    /// large one it is 60; or less, where proofs would be slow or the tokens cannot be seen to
    /// spread so far.
    pub fn last_level(&self, limits: &Limits) -> Outcome<usize> {
        match self.length_for_play(limits) {
            Ok(0) => Outcome::Impossible(self.nothing_beyond(0)),
            length => length.into(),
        }
    }

    /// Adds the levels that `request` asks for to `made`, as far as it comes.
    pub(super) fn campaign(
        &self,
        request: &Request,
        budget: &Budget,
        made: &mut Vec<Level>,
    ) -> Result<Outcome<()>, Stop> {
        let Request { levels, positions, seed, .. } = *request;
        if levels.is_none() && census::is_feasible(&self.puzzle) {
            // One census both measures the campaign and makes it.
            return Ok(
                match self.levels_by_census(1..=usize::MAX, positions.max(1), seed, budget, made)? {
                    0 => Outcome::Impossible(self.nothing_beyond(0)),
                    _ => Outcome::Found(()),
                },
            );
        }
        let last = levels.map_or_else(|| self.campaign_length(budget), Ok)?;
        self.levels(1..=last.max(1), positions, seed, budget, made)
    }

    pub(super) fn campaign_length(&self, budget: &Budget) -> Result<usize, Stop> {
        self.puzzle.fit(budget)?;
        if census::is_feasible(&self.puzzle) {
            return Ok(Census::take(&self.puzzle, budget)?.counts.len() - 1);
        } else if !self.puzzle.is_classic() {
            return self.last_proven_level(LONGEST_CAMPAIGN, budget);
        }
        let board = self.puzzle.board();
        let quick_to_prove = QUICK_PROOFS * board.len() / board.edges().count().max(1);
        let most = quick_to_prove.clamp(1, LONGEST_CAMPAIGN);
        let mut beam = OutwardBeam::new(&self.puzzle);
        let mut random = Random::new(0);
        let mut length = 0;
        beam.restart(TRIAL_WIDTH);
        for _ in 0..TRIAL_STEPS {
            // An estimate rises one at a time, so there are positions at every distance up to it.
            match beam.step(&mut random, budget)? {
                Some(estimate) if length < most => length = length.max(estimate),
                _ => break,
            }
        }
        if self.has_good_tables() { Ok(length) } else { self.last_cheap_level(length, budget) }
    }

    pub(super) fn has_good_tables(&self) -> bool {
        self.puzzle.is_a_permutation() && self.solver.uses_tables(Algorithm::IdaStar)
    }

    /// The last level up to `most` whose proofs are short, by bisection.
    fn last_cheap_level(&self, most: usize, budget: &Budget) -> Result<usize, Stop> {
        let near = NearGoal::new(&self.puzzle, most, budget)?;
        let is_listed = |&distance: &usize| near.layer(distance).is_some();
        let mut cheap = (0..=most).rfind(is_listed).unwrap_or(0);
        let (mut costly, mut distance) = (most + 1, most);
        let mut beam = OutwardBeam::new(&self.puzzle);
        while cheap + 1 < costly {
            let wanted =
                Wanted { distance, count: Request::DEFAULT_POSITIONS, patience: TRIAL_FAILURES };
            match self.problems_by_search(&mut beam, wanted, &mut level_random(0, distance), budget)
            {
                Ok(_) => cheap = distance,
                Err(OUT_OF_REACH) => costly = distance,
                Err(stop) => return Err(stop),
            }
            distance = cheap.midpoint(costly);
        }
        Ok(cheap)
    }

    /// Adds the levels at these distances to `made`, which is impossible if the puzzle ends before the last.
    fn levels(
        &self,
        distances: RangeInclusive<usize>,
        count: usize,
        seed: u64,
        budget: &Budget,
        made: &mut Vec<Level>,
    ) -> Result<Outcome<()>, Stop> {
        let count = count.max(1);
        self.puzzle.fit(budget)?;
        if census::is_feasible(&self.puzzle) {
            let last = *distances.end();
            return Ok(match self.levels_by_census(distances, count, seed, budget, made)? {
                greatest if greatest < last => Outcome::Impossible(self.nothing_beyond(greatest)),
                _ => Outcome::Found(()),
            });
        }
        let near = NearGoal::new(&self.puzzle, *distances.end(), budget)?;
        if let Some(greatest) = near.greatest_distance() {
            return Ok(Outcome::Impossible(self.nothing_beyond(greatest)));
        } else if self.puzzle.has_wildcards()
            && !self.puzzle.target().can_be_left(self.puzzle.board())
        {
            return Ok(Outcome::Impossible(self.nothing_beyond(0)));
        }
        let mut beam = OutwardBeam::new(&self.puzzle);
        for distance in distances {
            let mut random = level_random(seed, distance);
            let problems = match near.layer(distance) {
                Some(layer) => {
                    let nodes = choose(layer.clone(), layer.len(), count, &mut random);
                    nodes.into_iter().map(|node: usize| near.problem(&self.puzzle, node)).collect()
                }
                None if !self.puzzle.is_classic() => {
                    self.problems_by_proof(distance, count, &mut random, budget)?
                }
                None => {
                    let wanted = Wanted { distance, count, patience: MOST_FAILURES };
                    self.problems_by_search(&mut beam, wanted, &mut random, budget)?
                }
            };
            made.push(Level { distance, problems });
        }
        Ok(Outcome::Found(()))
    }

    /// Adds the levels at those of these distances that the puzzle has to `made`, and returns how far
    /// the census came.
    fn levels_by_census(
        &self,
        distances: RangeInclusive<usize>,
        count: usize,
        seed: u64,
        budget: &Budget,
        made: &mut Vec<Level>,
    ) -> Result<usize, Stop> {
        let mut ranks_by_level: Vec<Vec<u64>> = Vec::new();
        let mut problems_bytes = 0;
        let (census, stop) = Distances::up_to(*distances.end(), &self.puzzle, budget, |layers| {
            let distance = layers.distance();
            if distances.contains(&distance) {
                // A feasible census has fewer than 2^32 positions.
                let size = layers.count() as usize;
                problems_bytes += problem_bytes(&self.puzzle, distance) * count.min(size) as u64;
                // The table of distances is as large again as the search, and the problems need room
                // to be written out.
                budget.fit(2 * (layers.bytes() + problems_bytes))?;
                let mut random = level_random(seed, distance);
                ranks_by_level.push(choose(layers.ranks(), size, count, &mut random));
            }
            Ok(())
        })?;
        let grace = budget.check().is_err().then(|| Limits::default().time(GRACE).start());
        for (distance, ranks) in distances.zip(ranks_by_level) {
            let mut problems = Vec::new();
            for rank in ranks {
                grace.as_ref().unwrap_or(budget).check().map_err(|late| stop.unwrap_or(late))?;
                let position = census.position(rank);
                let mut solution =
                    census.solve(&position).expect("the census reached this position");
                solution.shrink_to_fit();
                problems.push(Problem { position, solution });
            }
            made.push(Level { distance, problems });
        }
        stop.map_or(Ok(census.counts().len() - 1), Err)
    }

    /// Why there is no level beyond the `greatest` distance.
    fn nothing_beyond(&self, greatest: usize) -> String {
        let moves = counted(greatest, self.puzzle.metric().name());
        match greatest {
            0 if self.puzzle.has_wildcards() => "no slide can undo this goal".to_owned(),
            0 => "nothing can move on this board, so the goal is its only position".to_owned(),
            _ => format!("no position is more than {moves} from the goal"),
        }
    }
}

/// Roughly what a [`Problem`] holds.
pub(super) fn problem_bytes(puzzle: &Puzzle, distance: usize) -> u64 {
    /// Its own fields, and the allocator's share.
    const OVERHEAD: u64 = 96;
    let position = puzzle.board().len() as u64 * size_of::<Token>() as u64;
    OVERHEAD + position + (distance * puzzle.pushes().longest()) as u64 * size_of::<Slide>() as u64
}
