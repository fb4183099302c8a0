//! The solver of one puzzle, and which search each algorithm stands for.

use std::borrow::Cow;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::{fmt, io};

use super::accelerators::Accelerators;
use super::algorithm::Algorithm;
use super::cluster::{self, Cluster, Part, PartAnswer};
use super::construction::Construction;
use super::estimate::{BOUND_TIME, TokenEstimate, lower_bound_before_solving, lower_bound_within};
use super::proof::Proof;
use super::search::{PassEnd, ida_star};
use super::solution::{Effort, SOLVABLE, Solution, Wish};
use super::{auto, blocks, quick, tables};
use crate::error::Error;
use crate::host::cache::{Cache, CachedTables};
use crate::host::{Budget, Limits};
use crate::outcome::{Halt, Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};

/// A solvable position of the [reduced puzzle](Accelerators), and a solved one that it can reach.
#[derive(Clone, Copy)]
pub(super) struct Solvable<'a> {
    pub position: &'a Position,
    pub destination: &'a Position,
}

/// Solves positions of one puzzle.
///
/// It is free to make, and builds tables as the work repays them, so keep one for all of a
/// puzzle's positions. Threads may share it; searches that run at once then share the threads that
/// their limits allow.
pub struct Solver {
    pub(super) puzzle: Puzzle,
    pub(super) accelerators: Accelerators,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("puzzle", &self.puzzle.name()).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver that keeps its large tables in [`Cache::standard`].
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::caching_in(puzzle, Cache::standard())
    }

    /// A fresh solver that keeps its large tables in `cache`, or with `None` never touches a disk.
    #[must_use]
    pub fn with_cache(self, cache: Option<Cache>) -> Self {
        let mut fresh = Self::caching_in(&self.puzzle, cache);
        fresh.accelerators.cluster = self.accelerators.cluster;
        fresh
    }

    /// The same solver, with its long passes of IDA* searched on `cluster`. Only passes on additive tables can be cut
    /// into parts: those of slides, on a board of up to 64 cells, to a goal that names most tokens.
    #[must_use]
    pub fn with_cluster(mut self, cluster: Arc<dyn Cluster>) -> Self {
        self.accelerators.cluster = Some(cluster);
        self
    }

    /// Searches one part of a pass, for a solver [with a cluster](Self::with_cluster). It first loads or builds the
    /// tables that the pass uses, and keeps them for the next part.
    ///
    /// # Errors
    /// If the part is of another puzzle, or comes from another release.
    pub fn search_part(&self, part: &Part, limits: &Limits) -> Result<Outcome<PartAnswer>, Error> {
        let Accelerators { puzzle, tiers, .. } = &self.accelerators;
        cluster::search_part(puzzle, tiers, part, &limits.start())
    }

    pub(super) fn caching_in(puzzle: &Puzzle, cache: Option<Cache>) -> Self {
        Self { puzzle: puzzle.clone(), accelerators: Accelerators::new(puzzle, cache) }
    }

    /// Says that about this many positions are still to come, so that tables are built sooner.
    pub fn expect(&self, positions: usize) {
        self.accelerators.tiers.expect(positions);
    }

    /// Solves `position`, which must be one of this solver's puzzle.
    ///
    /// At a limit, [`Algorithm::Auto`] still returns the best solution that it has found.
    pub fn solve(
        &self,
        position: &Position,
        algorithm: Algorithm,
        limits: &Limits,
    ) -> Outcome<Solution> {
        self.search(position, (algorithm, Wish::Shortest), &limits.start(), &mut Effort::default())
    }

    /// As [`Self::solve`], but also tells what a search that gave up has spent and proven.
    ///
    /// ```
    /// use movegraph::solve::{Algorithm, Solver};
    /// use movegraph::{Limits, Outcome, Puzzle};
    ///
    /// let puzzle = Puzzle::bundled("eight")?;
    /// let position = puzzle.read_position("8 6 7/2 5 4/3 _ 1")?;
    /// let limits = Limits::default().memory(1 << 20);
    /// let (outcome, effort) = Solver::new(&puzzle).attempt(&position, Algorithm::Bfs, &limits);
    /// assert!(matches!(outcome, Outcome::GaveUp(_)) && effort.nodes > 1000);
    /// assert!((21..=31).contains(&effort.lower_bound));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn attempt(
        &self,
        position: &Position,
        algorithm: Algorithm,
        limits: &Limits,
    ) -> (Outcome<Solution>, Effort) {
        let (budget, mut effort) = (limits.start(), Effort::default());
        let outcome = self.search(position, (algorithm, Wish::Shortest), &budget, &mut effort);
        self.with_effort(outcome, effort, position, &budget)
    }

    /// Any solution of at most `most` moves, or the proof that there is none. It works as [`Algorithm::Auto`] does,
    /// but ends as soon as it knows which, so the solution need not be a shortest one.
    ///
    /// ```
    /// use movegraph::solve::Solver;
    /// use movegraph::{Limits, Outcome, Puzzle};
    ///
    /// let puzzle = Puzzle::bundled("eight")?;
    /// let (solver, position) = (Solver::new(&puzzle), puzzle.read_position("8 6 7/2 5 4/3 _ 1")?);
    /// let within = |most| solver.at_most(&position, most, &Limits::default()).0;
    /// assert!(matches!(within(30), Outcome::Impossible(_)));
    /// assert!(matches!(within(31), Outcome::Found(_)));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn at_most(
        &self,
        position: &Position,
        most: usize,
        limits: &Limits,
    ) -> (Outcome<Solution>, Effort) {
        let (budget, mut effort) = (limits.start(), Effort::default());
        let outcome =
            self.search(position, (Algorithm::Auto, Wish::AtMost(most)), &budget, &mut effort);
        self.with_effort(outcome, effort, position, &budget)
    }

    /// `outcome` with its `effort`, whose bound is then no worse than a cheap one.
    pub(super) fn with_effort(
        &self,
        outcome: Outcome<Solution>,
        mut effort: Effort,
        position: &Position,
        budget: &Budget,
    ) -> (Outcome<Solution>, Effort) {
        match &outcome {
            Outcome::Found(found) => {
                (effort.nodes, effort.lower_bound) = (found.nodes, found.lower_bound);
            }
            Outcome::GaveUp(_) if self.puzzle.fit(budget).is_ok() => {
                let moment = Limits::default().time(BOUND_TIME).start();
                let cheap = lower_bound_within(&self.puzzle, position, &moment);
                effort.lower_bound = effort.lower_bound.max(cheap);
            }
            _ => {}
        }
        (outcome, effort)
    }

    /// Keeps `effort` up to date, whether it ends with a solution or not. Only `Auto` heeds the wish.
    fn search(
        &self,
        position: &Position,
        (algorithm, wish): (Algorithm, Wish),
        budget: &Budget,
        effort: &mut Effort,
    ) -> Outcome<Solution> {
        let accelerators = &self.accelerators;
        let puzzle = &accelerators.puzzle;
        let as_blocks = puzzle.is_searched_as_blocks();
        let has_own_method = match algorithm {
            Algorithm::Auto | Algorithm::Quick => true,
            Algorithm::Bfs => as_blocks,
            Algorithm::IdaStar => !as_blocks,
            _ => false,
        };
        if !has_own_method {
            let guide = algorithm.usual_heuristic().into();
            return self.search_by_textbook(position, algorithm, guide, budget, effort);
        } else if as_blocks {
            return blocks::solve(
                &self.puzzle,
                accelerators,
                position,
                (algorithm, wish),
                budget,
                effort,
            )
            .into();
        }
        self.if_solvable(position, budget, &mut |Solvable { position, destination }| {
            let construction = || Construction::new(puzzle, position, destination);
            match algorithm {
                Algorithm::IdaStar => {
                    let proof = Proof::depth_first(accelerators, position, budget);
                    let slides = proof.finish(usize::MAX, effort)?.expect(SOLVABLE);
                    Ok(Solution::proven(puzzle, slides, effort.nodes))
                }
                Algorithm::Quick if accelerators.is_construction_shortest() => {
                    Ok(Solution::proven(puzzle, quick::solve(puzzle, position, budget)?, 0))
                }
                Algorithm::Quick => {
                    let bound = lower_bound_before_solving(puzzle, position, budget);
                    Ok(Solution::bounded(puzzle, construction().solve(bound, budget)?, bound, 0))
                }
                _ => auto::solve(accelerators, position, &construction(), wish, budget, effort),
            }
        })
    }

    /// What `work` makes of `position`, if that is solvable.
    pub(super) fn if_solvable<T>(
        &self,
        position: &Position,
        budget: &Budget,
        work: &mut dyn FnMut(Solvable) -> Result<T, Halt>,
    ) -> Outcome<T> {
        match self.destination(position, budget) {
            Outcome::Found(destination) => {
                let [position, destination] =
                    [position, &destination].map(|at| self.accelerators.reduce(at));
                work(Solvable { position: &position, destination: &destination }).into()
            }
            Outcome::Impossible(reason) => Outcome::Impossible(reason),
            Outcome::GaveUp(stop) => Outcome::GaveUp(stop),
        }
    }

    /// A solved position that `position` can reach. For blocks only a search can tell.
    pub(super) fn destination(
        &self,
        position: &Position,
        budget: &Budget,
    ) -> Outcome<Cow<'_, Position>> {
        if !self.puzzle.has_blocks() {
            return self.puzzle.destination(position, budget);
        }
        self.search(position, (Algorithm::Quick, Wish::Shortest), budget, &mut Effort::default())
            .map(|solution| {
                let mut end = position.clone();
                solution.slides.into_iter().for_each(|slide| self.puzzle.apply(&mut end, slide));
                Cow::Owned(end)
            })
    }

    /// Builds and caches, ahead of need, all tables that the limits allow, and lists them. There
    /// are none for a board whose tables take only milliseconds, or for one of over 64 cells.
    /// Nor are those for a goal of mostly wildcards ever cached.
    ///
    /// # Errors
    /// If the cache cannot be written or read.
    pub fn build_tables(&self, limits: &Limits) -> io::Result<Outcome<Vec<CachedTables>>> {
        let budget = limits.start();
        let tiers = &self.accelerators.tiers;
        let built = tiers.build_all(&budget).map(|saved| saved.and_then(|()| tiers.files()));
        built.map_or_else(|stop| Ok(Outcome::GaveUp(stop)), |files| files.map(Outcome::Found))
    }

    /// Whether `algorithm` searches with tables on this puzzle. If so, searches that run at once
    /// share their threads and memory by themselves; if not, each needs limits of its own.
    #[doc(hidden)]
    pub fn uses_tables(&self, algorithm: Algorithm) -> bool {
        matches!(algorithm, Algorithm::Auto | Algorithm::IdaStar)
            && self.puzzle.board().len() <= tables::MOST_CELLS
            && !self.puzzle.is_searched_as_blocks()
    }

    /// Whether a solvable position has a solution of at most `most` slides, if so many `nodes` of
    /// IDA* without tables can tell. That depends on nothing but the position.
    pub(crate) fn is_within(
        &self,
        position: &Position,
        most: usize,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Option<bool>, Stop> {
        let (accelerators, generated) = (&self.accelerators, AtomicU64::new(0));
        let (position, rules) = (accelerators.reduce(position), accelerators.puzzle.rules());
        let estimate = TokenEstimate::Distance(accelerators.distances());
        let poll = |more: u64| {
            let has_nodes_left = generated.fetch_add(more, Relaxed) < nodes;
            if has_nodes_left && budget.check().is_ok() { Continue(()) } else { Break(()) }
        };
        let parity = accelerators.parity(&position);
        let bounds = estimate.of_position(&position, budget)?..=most;
        for bound in bounds.filter(|bound| parity.is_none_or(|parity| bound % 2 == parity)) {
            let start = rules.state(Position::clone(&position));
            match ida_star::pass(&rules, &estimate, start, bound, budget, &poll)? {
                PassEnd::Refuted { .. } => {}
                PassEnd::Solved(_) => return Ok(Some(true)),
                _ => return budget.check().map(|()| None),
            }
        }
        Ok(Some(false))
    }

    /// A shortest solution of a solvable position, unless it has more than `most` moves.
    pub(crate) fn solve_within(
        &self,
        position: &Position,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        self.prove_within(&self.accelerators.reduce(position), most, budget, &mut Effort::default())
    }

    /// The same in the reduced puzzle, going on from the bound that `effort` has proven, and adding to that.
    pub(super) fn prove_within(
        &self,
        position: &Position,
        most: usize,
        budget: &Budget,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        let is_short = |slides: &Vec<Slide>| self.puzzle.length(slides) <= most;
        let accelerators = &self.accelerators;
        if self.puzzle.is_searched_as_blocks() {
            blocks::prove(&accelerators.puzzle, position, most, budget, effort)
        } else if let Some(census) = accelerators.census() {
            Ok(census.solve(position).filter(is_short))
        } else if accelerators.is_construction_shortest() {
            Ok(Some(quick::solve(&accelerators.puzzle, position, budget)?).filter(is_short))
        } else {
            Proof::new(accelerators, position, budget).finish(most, effort)
        }
    }

    /// Whether the goal has wildcards and names so few tokens that any position is quick to prove.
    pub(crate) fn is_always_quick(&self) -> bool {
        self.accelerators.is_always_quick()
    }

    /// Whether the sum of the tokens' distances from home is good enough to steer by.
    pub(crate) fn has_good_distance_sum(&self) -> bool {
        self.accelerators.has_good_distance_sum()
    }

    /// Roughly how many sequences of moves a quick proof can rule out, with wildcards or in runs.
    pub(crate) fn reach(&self) -> f64 {
        self.accelerators.reach()
    }

    /// Whether those sequences lead from the goal to only a small share of the positions. With wildcards
    /// the positions are not counted, and the answer is no.
    pub(crate) fn has_most_positions_beyond_reach(&self) -> bool {
        /// The reach is estimated roughly, and may be so many times too small.
        const MARGIN: f64 = 100.0;
        !self.puzzle.has_wildcards()
            && self.accelerators.position_count() as f64 > MARGIN * self.reach()
    }

    /// The first shortest solution of a solvable position, in dictionary order. Unlike other
    /// solutions, it does not depend on the threads or the tables.
    ///
    /// It takes any shortest solution, and at each slide tries the earlier ones in its place.
    pub(crate) fn first_shortest_solution(
        &self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Vec<Slide>, Stop> {
        let mut slides = self.solve_within(position, usize::MAX, budget)?.expect(SOLVABLE);
        let mut position = position.clone();
        for done in 0..slides.len() {
            let undo = slides[..done].last().copied().map(Slide::reversed);
            let mut earlier: Vec<Slide> = position.slides(self.puzzle.board()).collect();
            earlier.retain(|&slide| slide < slides[done] && Some(slide) != undo);
            earlier.sort_by_key(|slide| (slide.from, slide.to));
            for slide in earlier {
                let mut after = position.clone();
                after.apply(slide);
                if let Some(rest) = self.solve_within(&after, slides.len() - done - 1, budget)? {
                    slides.splice(done.., [slide].into_iter().chain(rest));
                    break;
                }
            }
            position.apply(slides[done]);
        }
        Ok(slides)
    }
}
