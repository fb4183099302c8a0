//! Makes levels: from a census where one is feasible, and else by search with proof.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::difficulty::{Assessor, Tally};
use super::draw::{choose, level_random};
use super::near::NearGoal;
use super::prover::Prover;
use super::selection::{Selection, problem_bytes};
use super::shortlist::{Layer, Wish};
use super::{Difficulty, Level, Pick, Problem, Request, searched};
use crate::census::{self, Census, Distances, Layers};
use crate::host::{Budget, Limits};
use crate::outcome::{Halt, Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::Position;
use crate::solve::Cache;
use crate::words::counted;

/// The extra time for solving the positions already chosen, after time has run out on their census.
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
    prover: Prover,
    pub(in crate::levels) pick: Pick,
    may_count_by_proof: bool,
    is_varied: bool,
    pub(in crate::levels) cache: Option<Cache>,
    /// By distance from 1: positions that were made ahead for play.
    pub(in crate::levels) cached_levels: OnceLock<Vec<Vec<Problem>>>,
    /// Every position of a puzzle that is searched as blocks, once they have been listed.
    pub(super) whole_listing: OnceLock<Arc<Distances>>,
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Generator");
        fields
            .field("solver", &self.prover.solver)
            .field("pick", &self.pick)
            .finish_non_exhaustive()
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
    fn add(&mut self, level: Level, request: &Request, assessor: Assessor) -> Result<(), Stop> {
        if request.is_measured {
            let measure = |problem: &Problem| {
                assessor.measure(&problem.position, level.distance, Tally::Solutions)
            };
            self.difficulties.push(level.problems.iter().map(measure).collect::<Result<_, _>>()?);
        }
        self.levels.push(level);
        Ok(())
    }
}

impl Generator {
    /// A generator whose solver caches large tables in the usual folder.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            prover: Prover::new(puzzle),
            pick: Pick::default(),
            may_count_by_proof: true,
            is_varied: false,
            cache: Cache::standard(),
            cached_levels: OnceLock::new(),
            whole_listing: OnceLock::new(),
        }
    }

    /// Keeps large tables in `cache` instead, or with `None` never touches a disk.
    #[must_use]
    pub fn with_cache(self, cache: Option<Cache>) -> Self {
        let solver = self.prover.solver.with_cache(cache.clone());
        Self { prover: Prover { solver, ..self.prover }, cache, ..self }
    }

    /// Chooses positions in this way, in [`Self::level`] and wherever a [`Request`] does not say.
    #[must_use]
    pub fn with_pick(self, pick: Pick) -> Self {
        Self { pick, ..self }
    }

    /// Picks tricky positions for a whole campaign that someone is waiting for. It counts solutions
    /// only where that takes no proofs, so the far levels of a large board may have more of them.
    pub(crate) fn with_quick_tricky_pick(self) -> Self {
        Self { pick: Pick::Tricky, may_count_by_proof: false, ..self }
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

    /// Measures any position of the puzzle. That is impossible if it has no solution.
    pub fn difficulty(&self, position: &Position, limits: &Limits) -> Outcome<Difficulty> {
        Difficulty::of(&self.prover, position, limits)
    }

    /// Adds the levels that `request` asks for to `made`, as far as it comes.
    pub(in crate::levels) fn make_levels(
        &self,
        request: &Request,
        budget: &Budget,
        made: &mut Made,
    ) -> Result<Outcome<()>, Stop> {
        if self.puzzle.is_searched_as_blocks() {
            let last = request.levels.map(|last| last.max(1));
            return apart_from_stop(self.levels_by_listing((1, last), request, budget, made));
        } else if request.levels.is_none() && census::is_feasible(&self.puzzle) {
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
        if self.puzzle.is_searched_as_blocks() {
            let listing = apart_from_stop(self.listing(None, budget))?.found();
            return Ok(listing.map_or(0, |listing| listing.counts().len() - 1));
        } else if census::is_feasible(&self.puzzle) {
            return Ok(Census::take(&self.puzzle, budget)?.counts.len() - 1);
        }
        searched::last_level(self.assessor(None, budget))
    }

    pub(super) fn assessor<'a>(
        &'a self,
        census: Option<&'a Distances>,
        budget: &'a Budget,
    ) -> Assessor<'a> {
        Assessor {
            prover: &self.prover,
            census,
            may_count_by_proof: self.may_count_by_proof,
            budget,
        }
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
        if self.puzzle.is_searched_as_blocks() {
            let (first, last) = distances.into_inner();
            return apart_from_stop(self.levels_by_listing(
                (first, Some(last)),
                request,
                budget,
                made,
            ));
        } else if census::is_feasible(&self.puzzle) {
            let last = *distances.end();
            return Ok(match self.levels_by_census(distances, request, budget, made)? {
                greatest if greatest < last => Outcome::Impossible(self.nothing_beyond(greatest)),
                _ => Outcome::Found(()),
            });
        }
        let rules = self.puzzle.push_rules();
        let near = NearGoal::new(&self.puzzle, &rules, *distances.end(), budget)?;
        if let Some(greatest) = near.greatest_distance() {
            return Ok(Outcome::Impossible(self.nothing_beyond(greatest)));
        } else if self.puzzle.has_wildcards()
            && !self.puzzle.target().can_be_left(self.puzzle.board())
        {
            return Ok(Outcome::Impossible(self.nothing_beyond(0)));
        }
        let assessor = self.assessor(None, budget);
        for distance in distances {
            if let Some(listed) = near.layer(distance) {
                let layer = Layer {
                    distance,
                    len: listed.len(),
                    numbers: &|| u64::from(listed.start)..u64::from(listed.end),
                    position: &|number| near.position(number as u32),
                };
                let detour = self.prover.aimed_detour(distance);
                let numbers = self.candidates(&layer, detour, request, budget)?;
                let candidates = numbers.into_iter().map(|number| near.problem(number as u32));
                self.add_level(distance, candidates, request, assessor, made)?;
            } else {
                let (count, pick) = self.count_and_pick(request);
                let random = &mut level_random(request.seed, distance);
                let problems = searched::problems(assessor, pick, distance, count, random)?;
                made.add(Level { distance, problems }, request, assessor)?;
            }
        }
        Ok(Outcome::Found(()))
    }

    /// How many positions each level of `request` has, and how they are picked.
    fn count_and_pick(&self, request: &Request) -> (usize, Pick) {
        (request.positions.max(1), request.pick.unwrap_or(self.pick))
    }

    /// The numbers of the positions of `layer` from which its level is to be chosen. A tricky pick
    /// looks for those with this `detour`.
    pub(super) fn candidates(
        &self,
        layer: &Layer<impl Iterator<Item = u64>>,
        detour: usize,
        request: &Request,
        budget: &Budget,
    ) -> Result<Vec<u64>, Stop> {
        let (count, pick) = self.count_and_pick(request);
        let random = &mut level_random(request.seed, layer.distance);
        match pick {
            Pick::Uniform => Ok(choose((layer.numbers)(), layer.len, count, random)),
            Pick::Tricky => {
                let wish = Wish { count, detour, is_varied: self.is_varied };
                layer.shortlist(wish, &self.prover.homes, random, budget)
            }
        }
    }

    /// Chooses the level at `distance` from its [candidates](Self::candidates), and adds it to `made`.
    pub(super) fn add_level(
        &self,
        distance: usize,
        candidates: impl Iterator<Item = Problem>,
        request: &Request,
        assessor: Assessor,
        made: &mut Made,
    ) -> Result<(), Stop> {
        let (count, pick) = self.count_and_pick(request);
        let problems = match pick {
            Pick::Uniform => {
                candidates.map(|problem| assessor.budget.check().map(|()| problem)).collect()
            }
            Pick::Tricky => Selection::new(assessor, pick, distance, count).best_of(candidates),
        }?;
        made.add(Level { distance, problems }, request, assessor)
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
        let (count, _) = self.count_and_pick(request);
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
                let (numbers, position) = (&|| layers.ranks(), &|rank: u64| layers.position(rank));
                let (layer, rest) =
                    (Layer { distance, len, numbers, position }, budget.beside(held));
                // No proof is needed, so the longest detour is the best.
                ranks_by_level.push(self.candidates(&layer, distance, request, &rest)?);
            }
            Ok(())
        };
        let (census, stop) = Distances::up_to(*distances.end(), &self.puzzle, budget, visit)?;
        let grace = budget.check().is_err().then(|| Limits::default().time(GRACE).start());
        let budget = grace.as_ref().unwrap_or(budget);
        let assessor = self.assessor(Some(&census), budget);
        let problem = |rank: u64| {
            let position = census.position(rank);
            let mut solution = census.solve(&position).expect("the census reached this position");
            solution.shrink_to_fit();
            Problem { position, solution }
        };
        let add_level = |(distance, ranks): (usize, Vec<u64>)| {
            self.add_level(distance, ranks.into_iter().map(problem), request, assessor, made)
        };
        let added = distances.zip(ranks_by_level).try_for_each(add_level);
        stop.or(added.err()).map_or(Ok(census.counts().len() - 1), Err)
    }

    /// Why there is no level beyond the `greatest` distance.
    pub(in crate::levels) fn nothing_beyond(&self, greatest: usize) -> String {
        let moves = counted(greatest, self.puzzle.metric().noun());
        match greatest {
            0 if self.puzzle.has_blocks() => {
                "the start cannot reach the goal, or every position that it can reach already meets the goal".to_owned()
            }
            _ if self.puzzle.has_blocks() => {
                format!("no position that the start can reach is more than {moves} from the goal")
            }
            0 if self.puzzle.has_wildcards() => "every position that slides can reach already meets this goal".to_owned(),
            0 => "nothing can move on this board, so the goal is its only position".to_owned(),
            _ => format!("no position is more than {moves} from the goal"),
        }
    }
}

/// Makes a proof of impossibility an outcome, so that the only error left is a limit.
fn apart_from_stop<T>(end: Result<T, Halt>) -> Result<Outcome<T>, Stop> {
    if let Err(Halt::GaveUp(stop)) = end { Err(stop) } else { Ok(end.into()) }
}
