//! Makes levels: from a census where one is feasible, and else by search with proof.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::draw::{choose, stream};
use super::near::Near;
use super::outward::Beam;
use super::{Level, Problem, Request};
use crate::census::{self, Census, Distances};
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::solve::{Cache, Solver};
use crate::words::counted;

/// The longest default campaign on a board too large for a census.
const CAMPAIGN: usize = 60;
/// Proofs stay quick while the distance times the board's edges per cell is within this.
const QUICK_PROOFS: usize = 96;
/// How many walks in a row may fail before the search for a position gives up.
const PATIENCE: usize = 96;
/// The beam doubles with every few failures, up to this width.
const WIDEST: usize = 2048;
const OUT_OF_REACH: Stop = Stop::Method(
    "the search finds no more positions that far from the goal, and there may be none",
);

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
    solver: Solver,
    /// How far a walk's length may exceed its spread at first. A proof grows exponentially with
    /// that, and the faster the more slides a position allows.
    slack: usize,
}

impl Generator {
    /// A generator whose solver caches large tables in the usual folder.
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let slack =
            15 * board.len() / (board.edges().count() * puzzle.goal().blanks().count()).max(1);
        Self { puzzle: puzzle.clone(), solver: Solver::new(puzzle), slack }
    }

    /// Keeps large tables in `cache` instead, or with `None` never touches a disk.
    #[must_use]
    pub fn with_cache(self, cache: Option<Cache>) -> Self {
        Self { solver: self.solver.with_cache(cache), ..self }
    }

    /// `count` distinct positions exactly `distance` slides from the goal, or all of them where
    /// there are provably fewer. They are those of a [`Pack`](super::Pack) with the same seed.
    pub fn level(
        &self,
        distance: usize,
        count: usize,
        seed: u64,
        limits: &Limits,
    ) -> Outcome<Level> {
        let levels = self.levels(distance..=distance, count, seed, &limits.start());
        levels.unwrap_or_else(Outcome::GaveUp).map(|mut levels| levels.remove(0))
    }

    /// The last level of the default campaign. On a small board that is the greatest distance. On a
    /// large one it is 60; or less, where cells have many neighbours and proofs would be slow, or
    /// where the tokens cannot be seen to spread so far.
    pub fn last_level(&self, limits: &Limits) -> Outcome<usize> {
        match self.campaign_length(&limits.start()) {
            Ok(0) => Outcome::Impossible(beyond(0)),
            length => length.into(),
        }
    }

    pub(super) fn campaign(&self, request: &Request, budget: &Budget) -> Outcome<Vec<Level>> {
        let last = match request.levels.map_or_else(|| self.campaign_length(budget), Ok) {
            Ok(last) => last.max(1),
            Err(stop) => return Outcome::GaveUp(stop),
        };
        self.levels(1..=last, request.positions, request.seed, budget)
            .unwrap_or_else(Outcome::GaveUp)
    }

    fn campaign_length(&self, budget: &Budget) -> Result<usize, Stop> {
        if census::is_feasible(&self.puzzle) {
            return Ok(Census::take(&self.puzzle, budget)?.counts.len() - 1);
        }
        let board = self.puzzle.board();
        let most = (QUICK_PROOFS * board.len() / board.edges().count().max(1)).clamp(1, CAMPAIGN);
        let (mut beam, mut random, mut length) = (Beam::new(&self.puzzle), Random::new(0), 0);
        beam.restart(WIDEST / 8);
        for _ in 0..4 * CAMPAIGN {
            match beam.step(&mut random, budget)? {
                Some(spread) if length < most => length = length.max(spread),
                _ => break,
            }
        }
        Ok(length)
    }

    /// The levels at these distances, which is impossible if the puzzle ends before the last.
    fn levels(
        &self,
        distances: RangeInclusive<usize>,
        count: usize,
        seed: u64,
        budget: &Budget,
    ) -> Result<Outcome<Vec<Level>>, Stop> {
        let count = count.max(1);
        if census::is_feasible(&self.puzzle) {
            return self.levels_by_census(distances, count, seed, budget);
        }
        let near = Near::new(&self.puzzle, *distances.end(), budget)?;
        if let Some(greatest) = near.greatest() {
            return Ok(Outcome::Impossible(beyond(greatest)));
        }
        let (mut beam, mut levels) = (Beam::new(&self.puzzle), Vec::new());
        for distance in distances.clone() {
            let mut random = stream(seed, distance);
            let problems = match near.layer(distance) {
                Some(layer) => {
                    let nodes = choose(layer.clone(), layer.len(), count, &mut random);
                    nodes.into_iter().map(|node| near.problem(node)).collect()
                }
                None => self.search(&mut beam, distance, count, &mut random, budget)?,
            };
            levels.push(Level { distance, problems });
        }
        Ok(Outcome::Found(levels))
    }

    fn levels_by_census(
        &self,
        distances: RangeInclusive<usize>,
        count: usize,
        seed: u64,
        budget: &Budget,
    ) -> Result<Outcome<Vec<Level>>, Stop> {
        let (mut drawn, mut bytes) = (Vec::new(), 0);
        let table = Distances::up_to(*distances.end(), &self.puzzle, budget, |layers| {
            let (distance, size) = (layers.distance(), layers.count() as usize);
            if distances.contains(&distance) {
                bytes += problem_bytes(&self.puzzle, distance) * count.min(size) as u64;
                // The table of distances is as large again as the search.
                budget.fit(2 * layers.bytes() + bytes)?;
                drawn.push(choose(layers.ranks(), size, count, &mut stream(seed, distance)));
            }
            Ok(())
        })?;
        let greatest = table.counts().len() - 1;
        if greatest < *distances.end() {
            return Ok(Outcome::Impossible(beyond(greatest)));
        }
        let problem = |rank| {
            budget.check()?;
            let position = table.position(rank);
            let solution = table.solve(&position).expect("the census reached this position");
            Ok(Problem { position, solution })
        };
        let level = |(distance, ranks): (usize, Vec<u64>)| {
            Ok(Level {
                distance,
                problems: ranks.into_iter().map(problem).collect::<Result<_, _>>()?,
            })
        };
        distances.zip(drawn).map(level).collect::<Result<_, _>>().map(Outcome::Found)
    }

    /// Tries walks until `count` different ones are proven to end at this distance.
    fn search(
        &self,
        beam: &mut Beam,
        distance: usize,
        count: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Vec<Problem>, Stop> {
        let (mut problems, mut found) = (Vec::new(), FxHashSet::default());
        let (mut failures, mut repeats) = (0, 0);
        while problems.len() < count {
            budget.report(&format!("distance {distance}"), problems.len() as u64, count as u64);
            if failures == PATIENCE || repeats == 100 * PATIENCE {
                return Err(OUT_OF_REACH);
            }
            match self.attempt(beam, distance, failures, random, budget)? {
                None => failures += 1,
                Some(problem) if found.insert(problem.position.clone()) => {
                    problems.push(problem);
                    (failures, repeats) = (failures / 2, 0);
                    budget.fit(2 * problem_bytes(&self.puzzle, distance) * found.len() as u64)?;
                }
                Some(_) => (failures, repeats) = (0, repeats + 1),
            }
        }
        Ok(problems)
    }

    /// One walk, and its end if that is `distance` from the goal. The more walks have failed, the
    /// wider the beam; once it is widest, walks go further than they need to and are cut back.
    ///
    /// Only the solver's verdict and its canonical solution are used, and those are the same
    /// whatever its threads and tables.
    fn attempt(
        &self,
        beam: &mut Beam,
        distance: usize,
        failures: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Problem>, Stop> {
        let widest_at = 2 * WIDEST.ilog2() as usize;
        let extra = failures.saturating_sub(widest_at);
        beam.restart(1 << (failures.min(widest_at) / 2));
        let (slack, mut spread) = (self.slack + failures / 4, 0);
        for length in 1..=distance.saturating_add(extra) {
            match beam.step(random, budget)? {
                Some(now) if length.min(distance) <= now + slack => spread = now,
                // Where the widest beam does not get halfway, luck will not help.
                _ if extra > 0 && length < distance / 2 => return Err(OUT_OF_REACH),
                _ => return Ok(None),
            }
        }
        let mut walk = beam.best();
        if spread < distance && self.solver.within(&walk.position, distance - 1, budget)?.is_some()
        {
            return Ok(None);
        }
        if extra > 0 {
            // What is left of a shortest solution is a shortest solution.
            walk.solution = self.solver.canonical(&walk.position, budget)?;
            let surplus = walk.solution.len() - distance;
            walk.solution.drain(..surplus).for_each(|slide| walk.position.apply(slide));
        }
        Ok(Some(walk))
    }
}

fn beyond(greatest: usize) -> String {
    match greatest {
        0 => "nothing can move on this board, so the goal is its only position".to_owned(),
        _ => format!("no position is more than {} from the goal", counted(greatest, "slide")),
    }
}

fn problem_bytes(puzzle: &Puzzle, distance: usize) -> u64 {
    (96 + 4 * puzzle.board().len() + 8 * distance) as u64
}
