//! The general method, which knows nothing but the graph. It goes in rounds:
//!
//! 1. Walk by the rule. On many boards that is a tour.
//! 2. Visit the other cells with more walks, and complete them to a [cover by cycles](cover). A
//!    tour is such a cover too, so failure here proves that there is none.
//! 3. Merge the cycles, by swapping pairs of edges and then by local search.
//! 4. If several remain, look for an [obstacle](refute), and then [search exactly](exact).
//! 5. If a few rounds have failed, also [solve a formula](EdgeFormula), try a
//!    [tree decomposition](decomposition), and now and then [count the tours](find_by_counting).
//!    The last two are quick on a narrow graph.
//!
//! Steps 3 to 5 give up after a while. Each round begins with a new random walk, and has twice the
//! patience of the last.

use super::walk::RuleWalker;
use crate::board::Cell;
use crate::graph::Graph;
use crate::host::Budget;
use crate::outcome::{Halt, Stop, because};
use crate::random::Random;
use crate::tour::count::drawing::find_by_counting;
use crate::tour::request::{Ends, Request, Rule};
use crate::tour::search::cover::{self, Cover, NoCover, TrailSearch};
use crate::tour::search::exact::{self, ExactSearch, TourVerdict};
use crate::tour::search::hubs::{HubGraph, WithHubs};
use crate::tour::search::sat::EdgeFormula;
use crate::tour::search::strides::{StrideGraph, VertexId};
use crate::tour::search::{decomposition, refute};

/// The most bytes for each vertex that it takes to walk, to merge cycles, and to find obstacles.
const WALK_BYTES: usize = 28;
const COVER_BYTES: usize = 80;
const OBSTACLE_BYTES: usize = 160;
/// The work that the first round of local search may spend without merging any cycle, on top of
/// half a unit for each vertex.
const BASE_PATIENCE: u64 = 1 << 14;
/// On a graph of at most this many vertices, an exact search costs far less than a local search
/// that fails. Among random graphs of 10 vertices, such failures took nine tenths of the time.
const TINY_GRAPH: usize = 24;
/// The patience doubles no more often than this, so that it cannot overflow.
const MOST_DOUBLINGS: u32 = 32;
/// How many rounds are tried without the exact search, where that does not fit in memory.
const ROUNDS_WITHOUT_EXACT: u32 = 8;

/// The first round with a formula, and its work for each unit of patience.
const FIRST_FORMULA_ROUND: u32 = 3;
const FORMULA_WORK: u64 = 32;
/// The first round with a tree decomposition, and its work for each unit of patience.
const FIRST_TABLES_ROUND: u32 = 2;
const TABLES_WORK: u64 = 256;
/// The rounds after which the tours are counted, and the states that this may take.
const COUNTING_ROUNDS: [(u32, u64); 2] = [(2, 1 << 23), (7, 1 << 26)];

/// A tour, if this many `rounds` find one. `None` proves nothing.
pub(in crate::tour) fn find_within(
    rounds: u32,
    graph: &StrideGraph,
    ends: &Ends,
    seed: Option<u64>,
    budget: &Budget,
) -> Result<Option<Vec<Cell>>, Stop> {
    let search = GeneralSearch::new(graph, ends, Rule::default(), seed, budget);
    match search.and_then(|mut search| search.search(rounds)) {
        Ok(found) => Ok(found),
        Err(Halt::Impossible(_)) => Ok(None),
        Err(Halt::GaveUp(stop)) => Err(stop),
    }
}

/// A search for a tour of one graph.
pub(in crate::tour) struct GeneralSearch<'a> {
    graph: WithHubs<'a>,
    ends: &'a Ends,
    rule: Rule,
    /// The seed of the first round's walks. Later rounds draw theirs from `random`.
    seed: Option<u64>,
    random: Random,
    budget: &'a Budget,
    /// Each is made when first needed, and keeps what it has learned from round to round.
    exact: Option<ExactSearch>,
    formula: Option<EdgeFormula>,
    /// The longest path so far that starts where the tour may. In the end, the tour.
    longest: Vec<VertexId>,
}

impl<'a> GeneralSearch<'a> {
    pub(crate) fn new(
        graph: &'a StrideGraph,
        ends: &'a Ends,
        rule: Rule,
        seed: Option<u64>,
        budget: &'a Budget,
    ) -> Result<Self, Halt> {
        graph.fit(WALK_BYTES, budget)?;
        let graph = refute::add_hubs(graph, ends, budget)?;
        let random = Random::new(seed.unwrap_or(0));
        Ok(Self {
            graph,
            ends,
            rule,
            seed,
            random,
            budget,
            exact: None,
            formula: None,
            longest: Vec::new(),
        })
    }

    pub(crate) fn into_longest(self) -> Vec<Cell> {
        self.graph.inner.cells_of(self.longest)
    }

    /// Searches until the matter is decided or a limit is reached.
    pub(crate) fn finish(&mut self) -> Result<Vec<Cell>, Halt> {
        self.search(u32::MAX)?.ok_or(Halt::GaveUp(Stop::Time))
    }

    /// A tour, if this many `rounds` find one.
    pub(crate) fn search(&mut self, rounds: u32) -> Result<Option<Vec<Cell>>, Halt> {
        for round in 0..rounds {
            if self.try_round(round)? {
                (self.exact, self.formula) = (None, None);
                return Ok(Some(self.graph.inner.cells_of(std::mem::take(&mut self.longest))));
            } else if let Some(tour) = self.count_after(round)? {
                return Ok(Some(tour));
            }
        }
        Ok(None)
    }

    /// A tour out of a count, if that is due and takes few enough states. Only whole boards are
    /// counted.
    fn count_after(&self, round: u32) -> Result<Option<Vec<Cell>>, Halt> {
        let (board, Ends { start, end, closed }) = (self.graph.inner.board, self.ends);
        let due = COUNTING_ROUNDS.into_iter().find(|&(due, _)| due == round);
        match (due, end.as_deref().unwrap_or_default()) {
            (Some((_, states)), end @ ([] | [_])) if self.graph.inner.len() == board.len() => {
                let request = Request::default().start(*start).end(end.first().copied());
                find_by_counting(
                    board,
                    &request.closed(*closed).seed(self.seed),
                    states,
                    self.budget,
                )
            }
            _ => Ok(None),
        }
    }

    /// Whether this round made `longest` a tour.
    fn try_round(&mut self, round: u32) -> Result<bool, Halt> {
        let budget = self.budget;
        let patience = (BASE_PATIENCE + self.graph.len() as u64 / 2) << round.min(MOST_DOUBLINGS);
        let Some(mut cover) = self.cover_with_walks(round)? else { return Ok(true) };
        let repaired = self.repair(&mut cover, patience)?;
        if repaired.is_ok() && self.record(&cover.path(&self.graph)) {
            return Ok(true);
        }

        // The plainest reason is tried first. None depends on chance, so once is enough.
        let seeks_obstacles = round == 0 && self.graph.inner.fit(OBSTACLE_BYTES, budget).is_ok();
        if seeks_obstacles {
            refute::check_cut_cells(&self.graph, self.ends, budget)?;
        }
        if let Err(NoCover(vertex)) = repaired {
            return because(refute::explain_no_cover(&self.graph, self.ends, vertex));
        }
        if seeks_obstacles {
            refute::check_usable_edges(&self.graph, self.ends, &cover, budget)?;
        }

        match exact::fit(self.graph.inner, budget) {
            Ok(()) => self.search_exactly(cover, round, patience),
            Err(_) if round < ROUNDS_WITHOUT_EXACT => Ok(false),
            Err(stop) => Err(stop.into()),
        }
    }

    /// Keeps `path` if it is a tour or the longest yet, and tells whether it is a tour.
    fn record(&mut self, path: &[VertexId]) -> bool {
        let cells = self.graph.inner.len();
        let is_tour = path.len() == cells && self.graph.may_end(path[cells - 1]);
        if is_tour || path.len() > self.longest.len() {
            path.clone_into(&mut self.longest);
        }
        self.budget.report("finding a tour", self.longest.len() as u64, cells as u64);
        is_tour
    }

    /// Walks until every cell is on some walk. `None` if the first walk is a tour.
    fn cover_with_walks(&mut self, round: u32) -> Result<Option<Cover>, Stop> {
        let (cells, starts) = (self.graph.inner, self.graph.starts());
        let seed = if round == 0 { self.seed } else { Some(self.random.next_u64()) };
        let start = match seed {
            Some(_) => starts[self.random.below(starts.len())],
            None => cells.least_degree(starts.iter().copied()),
        };
        let mut walker = RuleWalker::new(cells, self.rule, seed);
        let mut path = Vec::new();
        // A walk that a limit cuts short is still recorded.
        let walked = walker.walk(start, &mut path, self.budget);
        if self.record(&path) {
            return Ok(None);
        }
        walked?;

        cells.fit(COVER_BYTES, self.budget)?;
        let mut cover = Cover::new(&self.graph);
        cover.bond(self.graph.head(), start);
        cover.bond_path(&path);
        for vertex in cells.vertices() {
            self.budget.check_at(vertex as usize)?;
            if !walker.is_visited(vertex) {
                walker.walk(vertex, &mut path, self.budget)?;
                cover.bond_path(&path);
            }
        }
        Ok(Some(cover))
    }

    /// Completes `cover`, and merges as many of its cycles as `patience` allows.
    fn repair(&mut self, cover: &mut Cover, patience: u64) -> Result<Result<(), NoCover>, Stop> {
        let Self { ref graph, ref mut random, budget, .. } = *self;
        let mut trails = TrailSearch::new(graph);
        let completed = cover::complete(graph, cover, &mut trails, random, budget)?;
        if completed.is_ok()
            && cover::merge_by_swaps(graph, cover, budget)? > 1
            && !is_tiny_and_has_no_tour(graph, patience, budget)?
        {
            cover::merge_by_local_search(graph, cover, &mut trails, patience, random, budget)?;
        }
        Ok(completed)
    }

    /// Gives the complete methods their turns, and tells whether one found a tour.
    fn search_exactly(&mut self, cover: Cover, round: u32, patience: u64) -> Result<bool, Halt> {
        // A node costs a few passes over the graph, so this is about as much work as the local
        // search had. The second term lets the search get somewhere on the largest graphs.
        let nodes = patience / self.graph.len() as u64 + u64::from(2 * round + 1);
        let exact = self.exact.get_or_insert_with(|| ExactSearch::new(&self.graph));
        exact.begin_with(cover);
        let mut verdict = exact.search(nodes, &mut self.random, self.budget)?;
        if matches!(verdict, TourVerdict::Undecided) && round == FIRST_FORMULA_ROUND {
            self.formula = EdgeFormula::new(&self.graph, self.budget);
        }
        if let (TourVerdict::Undecided, Some(formula)) = (&verdict, &mut self.formula) {
            verdict = formula.search(&self.graph, FORMULA_WORK * patience, self.budget)?;
        }
        if matches!(verdict, TourVerdict::Undecided) && round >= FIRST_TABLES_ROUND {
            let work = TABLES_WORK * patience;
            verdict = decomposition::search(&self.graph, work, &mut self.random, self.budget)?;
        }
        match verdict {
            TourVerdict::Tour(path) => Ok(self.record(&path)),
            TourVerdict::NoTour => {
                because("an exhaustive search tried every path, and none is a tour")
            }
            TourVerdict::Undecided => Ok(false),
        }
    }
}

/// Whether `graph` is tiny, and a short exact search shows that merging its cycles is in vain. It has random
/// numbers of its own, so the tour that a seed gives does not depend on it.
fn is_tiny_and_has_no_tour(graph: &WithHubs, patience: u64, budget: &Budget) -> Result<bool, Stop> {
    if graph.len() > TINY_GRAPH {
        return Ok(false);
    }
    let nodes = patience / graph.len() as u64;
    let verdict = ExactSearch::new(graph).search(nodes, &mut Random::new(0), budget)?;
    Ok(matches!(verdict, TourVerdict::NoTour))
}
