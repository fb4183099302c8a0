//! Makes levels: from a census where one is feasible, and else by search with proof.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::difficulty::Gauge;
use super::draw::{choose, level_random};
use super::near::NearGoal;
use super::outward::OutwardBeam;
use super::tricky::Layer;
use super::walks::{MOST_FAILURES, Wanted};
use super::{Difficulty, Level, Pick, Problem, Request};
use crate::census::{self, Census, Distances, Layers};
use crate::host::{Budget, Limits};
use crate::outcome::{MethodLimit, Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::slide::{Position, Slide, Token};
use crate::solve::{Algorithm, Cache, HomeDistances, Solver};
use crate::words::counted;

/// The longest default campaign on a board too large for a census.
pub(super) const LONGEST_CAMPAIGN: usize = 60;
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
pub struct Generator {
    pub(in crate::levels) puzzle: Puzzle,
    pub(super) solver: Solver,
    pub(super) homes: HomeDistances,
    pub(in crate::levels) pick: Pick,
    pub(super) is_in_haste: bool,
    pub(super) is_varied: bool,
    pub(in crate::levels) cache: Option<Cache>,
    /// By distance from 1: positions that were made ahead for play.
    pub(in crate::levels) stock: OnceLock<Vec<Vec<Problem>>>,
    /// How far a walk's length may exceed its end's estimate at first. A proof grows exponentially
    /// with that, and the faster the more slides a position allows.
    pub(super) first_detour: usize,
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Generator");
        fields.field("solver", &self.solver).field("pick", &self.pick).finish_non_exhaustive()
    }
}

/// The levels made so far.
#[derive(Default)]
pub(in crate::levels) struct Made {
    pub levels: Vec<Level>,
    /// By level and position, if the request asks for them.
    pub difficulties: Vec<Vec<Difficulty>>,
}

impl Made {
    fn add(&mut self, level: Level, request: &Request, gauge: Gauge) -> Result<(), Stop> {
        if request.is_measured {
            let measure =
                |problem: &Problem| gauge.measure(&problem.position, level.distance, u64::MAX);
            self.difficulties.push(level.problems.iter().map(measure).collect::<Result<_, _>>()?);
        }
        self.levels.push(level);
        Ok(())
    }
}

impl Generator {
    /// A generator whose solver caches large tables in the usual folder.
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let branching = board.edges().count().saturating_mul(puzzle.goal().blanks().count());
        let first_detour = DETOUR_SCALE * board.len() / branching.max(1);
        let (solver, cache) = (Solver::new(puzzle), Cache::standard());
        let (homes, pick, stock) = (HomeDistances::new(puzzle), Pick::default(), OnceLock::new());
        let puzzle = puzzle.clone();
        Self {
            puzzle,
            solver,
            homes,
            pick,
            is_in_haste: false,
            is_varied: false,
            cache,
            stock,
            first_detour,
        }
    }

    /// Keeps large tables in `cache` instead, or with `None` never touches a disk.
    #[must_use]
    pub fn with_cache(self, cache: Option<Cache>) -> Self {
        Self { solver: self.solver.with_cache(cache.clone()), cache, ..self }
    }

    /// Chooses positions in this way, in [`Self::level`] and wherever a [`Request`] does not say.
    #[must_use]
    pub fn with_pick(self, pick: Pick) -> Self {
        Self { pick, ..self }
    }

    /// Picks tricky positions for a whole campaign that someone is waiting for. It counts solutions
    /// only where that takes no proofs, so the far levels of a large board may have more of them.
    pub(crate) fn tricky_in_haste(self) -> Self {
        Self { pick: Pick::Tricky, is_in_haste: true, ..self }
    }

    /// Picks tricky positions from a small share of those at a distance, so that two seeds seldom
    /// pick the same one.
    pub(in crate::levels) fn varied(self) -> Self {
        Self { is_varied: true, ..self }
    }

    /// `count` distinct positions exactly `distance` moves from the goal, or all of them where
    /// there are provably fewer. They are those of a [pack](Self::pack) with the same seed.
    pub fn level(
        &self,
        distance: usize,
        count: usize,
        seed: u64,
        limits: &Limits,
    ) -> Outcome<Level> {
        let (request, mut made) = (Request::default().positions(count).seed(seed), Made::default());
        let end = self.levels(distance..=distance, &request, &limits.start(), &mut made);
        end.unwrap_or_else(Outcome::GaveUp).map(|()| made.levels.remove(0))
    }

    /// Adds the levels that `request` asks for to `made`, as far as it comes.
    pub(in crate::levels) fn make_levels(
        &self,
        request: &Request,
        budget: &Budget,
        made: &mut Made,
    ) -> Result<Outcome<()>, Stop> {
        if request.levels.is_none() && census::is_feasible(&self.puzzle) {
            // One census both measures the campaign and makes it.
            return Ok(match self.levels_by_census(1..=usize::MAX, request, budget, made)? {
                0 => Outcome::Impossible(self.nothing_beyond(0)),
                _ => Outcome::Found(()),
            });
        }
        let last = request.levels.map_or_else(|| self.campaign_length(budget), Ok)?;
        self.levels(1..=last.max(1), request, budget, made)
    }

    pub(in crate::levels) fn campaign_length(&self, budget: &Budget) -> Result<usize, Stop> {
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
        self.puzzle.is_a_permutation()
            && self.puzzle.is_classic()
            && self.solver.uses_tables(Algorithm::IdaStar)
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
                Err(Stop::Method(MethodLimit::LevelTries)) => costly = distance,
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
        request: &Request,
        budget: &Budget,
        made: &mut Made,
    ) -> Result<Outcome<()>, Stop> {
        self.puzzle.fit(budget)?;
        if census::is_feasible(&self.puzzle) {
            let last = *distances.end();
            return Ok(match self.levels_by_census(distances, request, budget, made)? {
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
        let (count, pick) = (request.positions.max(1), request.pick.unwrap_or(self.pick));
        for distance in distances {
            let (wanted, random) = ((distance, count), &mut level_random(request.seed, distance));
            let problems = match near.layer(distance) {
                Some(nodes) => {
                    self.listed_problems((&near, nodes), wanted, pick, random, budget)?
                }
                None => self.searched_problems(&mut beam, wanted, pick, random, budget)?,
            };
            let gauge = Gauge { generator: self, census: None, budget };
            made.add(Level { distance, problems }, request, gauge)?;
        }
        Ok(Outcome::Found(()))
    }

    /// `count` of the positions at a `distance` near the goal, which are these `nodes`.
    fn listed_problems(
        &self,
        (near, nodes): (&NearGoal, Range<usize>),
        (distance, count): (usize, usize),
        pick: Pick,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Vec<Problem>, Stop> {
        let numbers = &|| nodes.start as u64..nodes.end as u64;
        let position = &|node: u64| near.position(node as usize);
        let problem = |node: u64| near.problem(&self.puzzle, node as usize);
        if pick == Pick::Uniform {
            let chosen = choose(numbers(), nodes.len(), count, random);
            return Ok(chosen.into_iter().map(problem).collect());
        }
        let layer = Layer { distance, len: nodes.len(), numbers, position };
        let listed = self.shortlist(&layer, (count, self.aim(distance)), random, budget)?;
        let gauge = Gauge { generator: self, census: None, budget };
        gauge.trickiest(listed.into_iter().map(problem), (distance, count))
    }

    /// `count` positions at a `distance` whose positions are too many to list.
    fn searched_problems(
        &self,
        beam: &mut OutwardBeam,
        (distance, count): (usize, usize),
        pick: Pick,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Vec<Problem>, Stop> {
        // Steering has random numbers of its own, so that it fails only where a uniform pick does.
        let mut problems = match pick {
            Pick::Uniform => Vec::new(),
            Pick::Tricky => {
                let random = &mut Random::new(random.clone().next_u64());
                self.problems_by_steering(beam, (distance, count), random, budget)?
            }
        };
        if problems.len() < count {
            let wanted = Wanted { distance, count, patience: MOST_FAILURES };
            let others = match self.puzzle.is_classic() {
                true => self.problems_by_search(beam, wanted, random, budget)?,
                false => self.problems_by_proof(distance, count, random, budget)?,
            };
            let taken: FxHashSet<Position> =
                problems.iter().map(|problem: &Problem| problem.position.clone()).collect();
            let is_new = |other: &Problem| !taken.contains(&other.position);
            problems.extend(others.into_iter().filter(is_new).take(count - taken.len()));
        }
        Ok(problems)
    }

    /// Adds the levels at those of these distances that the puzzle has to `made`, and returns how far
    /// the census came.
    fn levels_by_census(
        &self,
        distances: RangeInclusive<usize>,
        request: &Request,
        budget: &Budget,
        made: &mut Made,
    ) -> Result<usize, Stop> {
        let (count, pick) = (request.positions.max(1), request.pick.unwrap_or(self.pick));
        let mut ranks_by_level: Vec<Vec<u64>> = Vec::new();
        let mut problems_bytes = 0;
        let visit = |layers: &Layers| {
            let distance = layers.distance();
            if distances.contains(&distance) {
                // A feasible census has fewer than 2^32 positions.
                let len = layers.count() as usize;
                problems_bytes += problem_bytes(&self.puzzle, distance) * count.min(len) as u64;
                // The table of distances is as large again as the search, and the problems need room
                // to be written out.
                let held = 2 * (layers.bytes() + problems_bytes);
                budget.fit(held)?;
                let random = &mut level_random(request.seed, distance);
                let (numbers, position) = (&|| layers.ranks(), &|rank: u64| layers.position(rank));
                ranks_by_level.push(match pick {
                    Pick::Uniform => choose(numbers(), len, count, random),
                    // No proof is needed, so the longer the detour, the better.
                    Pick::Tricky => {
                        let layer = Layer { distance, len, numbers, position };
                        self.shortlist(&layer, (count, distance), random, &budget.beside(held))?
                    }
                });
            }
            Ok(())
        };
        let (census, stop) = Distances::up_to(*distances.end(), &self.puzzle, budget, visit)?;
        let grace = budget.check().is_err().then(|| Limits::default().time(GRACE).start());
        let budget = grace.as_ref().unwrap_or(budget);
        let gauge = Gauge { generator: self, census: Some(&census), budget };
        let problem = |rank: u64| {
            let position = census.position(rank);
            let mut solution = census.solve(&position).expect("the census reached this position");
            solution.shrink_to_fit();
            Problem { position, solution }
        };
        let add_level = |(distance, ranks): (usize, Vec<u64>)| {
            let problems = ranks.into_iter().map(problem);
            let problems = match pick {
                Pick::Uniform => problems
                    .map(|problem: Problem| budget.check().map(|()| problem))
                    .collect::<Result<Vec<Problem>, Stop>>()?,
                Pick::Tricky => gauge.trickiest(problems, (distance, count))?,
            };
            made.add(Level { distance, problems }, request, gauge)
        };
        let added = distances.zip(ranks_by_level).try_for_each(add_level);
        stop.or(added.err()).map_or(Ok(census.counts().len() - 1), Err)
    }

    /// Why there is no level beyond the `greatest` distance.
    pub(in crate::levels) fn nothing_beyond(&self, greatest: usize) -> String {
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
