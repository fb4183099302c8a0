//! The general method, which knows nothing but the graph.
//!
//! 1. Walk by the rule. On kind boards that is all.
//! 2. Cover the other cells with more walks, and complete them to a cover by cycles.
//! 3. Merge the cycles, by swapping pairs of edges and then by local search.
//! 4. If some remain, look for an obstacle, then search exactly; and go round with more patience.

use super::cover::Cover;
use super::cover::merge_cycles::CycleMerger;
use super::cover::trails::{NoCover, TrailSearch};
use super::exact::{self, ExactSearch, TourVerdict};
use super::hubs::{HubGraph, WithHubs};
use super::strides::{StrideGraph, VertexId};
use super::walk::{Rule, RuleWalker};
use super::{Ends, Halt, refute};
use crate::board::Cell;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;

/// Bytes for each node, at most: to walk, to merge cycles, and to look for obstacles.
const WALK_BYTES: usize = 28;
const COVER_BYTES: usize = 80;
const OBSTACLE_BYTES: usize = 160;
/// The work that the first round of local search may spend without merging any cycle, on
/// top of a share for each node.
const PATIENCE: u64 = 1 << 14;
/// The rounds of local search alone, where the exact search does not fit in memory.
const CRAMPED_ROUNDS: u32 = 8;

/// A tour, if so many `rounds` of searching find one.
pub(super) fn briefly(
    graph: &StrideGraph,
    ends: &Ends,
    seed: Option<u64>,
    rounds: u32,
    budget: &Budget,
) -> Result<Option<Vec<Cell>>, Stop> {
    match GeneralSearch::new(graph, ends, Rule::default(), seed, budget)
        .and_then(|mut search| search.run(rounds))
    {
        Ok(found) => Ok(found),
        Err(Halt::Impossible(_)) => Ok(None),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}

/// A search for a tour of one graph.
pub(crate) struct GeneralSearch<'a> {
    route: WithHubs<'a>,
    ends: &'a Ends,
    rule: Rule,
    seed: Option<u64>,
    random: Random,
    budget: &'a Budget,
    /// The longest path so far that starts where the tour may.
    longest: Vec<VertexId>,
}

impl<'a> GeneralSearch<'a> {
    pub fn new(
        graph: &'a StrideGraph,
        ends: &'a Ends,
        rule: Rule,
        seed: Option<u64>,
        budget: &'a Budget,
    ) -> Result<Self, Halt> {
        graph.fit(WALK_BYTES, budget)?;
        let route = refute::route(graph, ends, budget)?;
        let random = Random::new(seed.unwrap_or(0));
        Ok(Self { route, ends, rule, seed, random, budget, longest: Vec::new() })
    }

    pub fn into_longest(self) -> Vec<Cell> {
        self.route.graph.cells_of(self.longest)
    }

    /// Searches until the matter is decided or a limit strikes.
    pub fn finish(&mut self) -> Result<Vec<Cell>, Halt> {
        self.run(u32::MAX)?.ok_or(Halt::Stopped(Stop::Time))
    }

    /// Searches for at most `rounds` rounds, each twice as patient as the last.
    fn run(&mut self, rounds: u32) -> Result<Option<Vec<Cell>>, Halt> {
        let found = self.find(rounds)?;
        Ok(found.then(|| self.route.graph.cells_of(std::mem::take(&mut self.longest))))
    }

    /// Whether `longest` became a tour.
    fn find(&mut self, rounds: u32) -> Result<bool, Halt> {
        let (graph, budget) = (self.route.graph, self.budget);
        let (mut exact, room) = (None, exact::fit(graph, budget));
        for round in 0..rounds {
            let patience = (PATIENCE + self.route.len() as u64 / 2) << round.min(32);
            let Some(mut cover) = self.walk(round)? else { return Ok(true) };
            let repaired = self.repair(&mut cover, patience)?;
            if repaired.is_ok() && self.offer(&cover.path(&self.route)) {
                return Ok(true);
            }
            let explains = round == 0 && graph.fit(OBSTACLE_BYTES, budget).is_ok();
            if explains {
                refute::pockets(&self.route, self.ends, budget)?;
            }
            repaired.map_err(|NoCover(node)| refute::starved(&self.route, self.ends, node))?;
            if explains {
                refute::split(&self.route, self.ends, &cover, budget)?;
            }
            if room.is_err() && round < CRAMPED_ROUNDS {
                continue;
            }
            room?;
            // A branch costs a few passes over the graph, as does a round on a large one.
            let branches = patience / self.route.len() as u64 + u64::from(2 * round + 1);
            let exact = exact.get_or_insert_with(|| ExactSearch::new(&self.route));
            exact.begin_with(cover);
            match exact.run(branches, &mut self.random, budget)? {
                TourVerdict::Tour(path) => return Ok(self.offer(&path)),
                TourVerdict::NoTour => return Err(refute::exhausted()),
                TourVerdict::Undecided => {}
            }
        }
        Ok(false)
    }

    /// Keeps `path` if it is a tour or the longest yet, and tells whether it is a tour.
    fn offer(&mut self, path: &[VertexId]) -> bool {
        let cells = self.route.graph.len();
        let is_tour = path.len() == cells && self.route.may_end(path[cells - 1]);
        if is_tour || path.len() > self.longest.len() {
            path.clone_into(&mut self.longest);
        }
        self.budget.report("finding a tour", self.longest.len() as u64, cells as u64);
        is_tour
    }

    /// Covers the graph with walks, unless the first of them is a tour.
    fn walk(&mut self, round: u32) -> Result<Option<Cover>, Stop> {
        let (graph, starts) = (self.route.graph, self.route.starts());
        let seed = if round == 0 { self.seed } else { Some(self.random.next_u64()) };
        let start = match seed {
            Some(_) => starts[self.random.below(starts.len())],
            None => graph.tightest(starts.iter().copied()),
        };
        let (mut walker, mut path) = (RuleWalker::new(graph, self.rule, seed), Vec::new());
        let walked = walker.walk(start, &mut path, self.budget);
        if self.offer(&path) {
            return Ok(None);
        }
        walked?;
        graph.fit(COVER_BYTES, self.budget)?;
        let mut cover = Cover::new(&self.route);
        cover.link(self.route.head(), start);
        cover.lay(&path);
        for node in graph.nodes() {
            self.budget.check_at(node as usize)?;
            if !walker.is_visited(node) {
                walker.walk(node, &mut path, self.budget)?;
                cover.lay(&path);
            }
        }
        Ok(Some(cover))
    }

    /// Completes `cover` and merges as many of its cycles as `patience` allows.
    fn repair(&mut self, cover: &mut Cover, patience: u64) -> Result<Result<(), NoCover>, Stop> {
        let (route, random, budget) = (&self.route, &mut self.random, self.budget);
        let mut trails = TrailSearch::new(route.len());
        let completed = trails.complete(route, cover, random, budget)?;
        if completed.is_ok() && cover.merge(route, budget)? > 1 {
            CycleMerger::new(route, cover, &mut trails, patience, budget)?.run(random, budget)?;
        }
        Ok(completed)
    }
}
