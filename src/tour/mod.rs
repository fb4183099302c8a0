//! Finding a tour, proving that there is none, and completing a partly numbered one.
//!
//! ```
//! use movegraph::{Board, Limits, Outcome, tour};
//!
//! let board = Board::rectangle(8, 8, "knight")?;
//! let request = tour::Request::default().start(board.cell("B3")?);
//! let found = tour::find(&board, &request, &Limits::default()).found().unwrap();
//! let names: Vec<String> = found.cells().map(|cell| board.name(cell)).collect();
//! assert_eq!(names[..2], ["B3", "A1"]);
//!
//! let odd = Board::rectangle(7, 7, "knight")?;
//! let closed = tour::Request::default().closed(true);
//! assert!(matches!(tour::find(&odd, &closed, &Limits::default()), Outcome::Impossible(_)));
//! # Ok::<(), movegraph::Error>(())
//! ```

pub mod count;
mod cover;
mod exact;
mod general;
mod given;
mod hubs;
mod path;
mod refute;
mod sat;
mod strides;
#[cfg(test)]
mod tests;
mod tiling;
mod walk;

use general::GeneralSearch;
pub use given::{Completion, complete};
use path::CellOrder;
pub use path::Tour;
use refute::{because, rectangles};
use strides::StrideGraph;
pub use walk::Rule;
use walk::RuleWalker;

use crate::board::{Board, Cell};
use crate::error::Error;
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::TourRules;

/// Which tour is wanted. The default is any. A cell of a larger board may cause a panic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    pub(crate) start: Option<Cell>,
    pub(crate) end: Option<Cell>,
    pub(crate) closed: bool,
    rule: Option<Rule>,
    seed: Option<u64>,
}

impl From<&TourRules> for Request {
    /// The ends that `rules` ask for. A request holds no given steps: see [`solve`].
    fn from(rules: &TourRules) -> Self {
        Self::default().start(rules.start).end(rules.end).closed(rules.closed)
    }
}

impl Request {
    /// The first cell.
    #[must_use]
    pub fn start(self, start: impl Into<Option<Cell>>) -> Self {
        Self { start: start.into(), ..self }
    }

    /// The last cell.
    #[must_use]
    pub fn end(self, end: impl Into<Option<Cell>>) -> Self {
        Self { end: end.into(), ..self }
    }

    /// Whether the last cell must be one move from the first.
    #[must_use]
    pub fn closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// The rule of the first walk. Without one, a large lattice is tiled instead, which is faster.
    #[must_use]
    pub fn rule(self, rule: impl Into<Option<Rule>>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// Breaks ties at random. One seed gives one tour on every platform, and so does no seed.
    #[must_use]
    pub fn seed(self, seed: impl Into<Option<u64>>) -> Self {
        Self { seed: seed.into(), ..self }
    }
}

/// How a search ended, and how far it got.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// The tour, or why there is none.
    pub outcome: Outcome<Tour>,
    /// If the search gave up, the longest path that it found. This starts where the tour was to
    /// start, or, if only the end was asked for, ends there.
    pub longest: Vec<Cell>,
}

/// Finds a tour, or proves that there is none.
pub fn find(board: &Board, request: &Request, limits: &Limits) -> Outcome<Tour> {
    attempt(board, request, limits).outcome
}

/// As [`find`], but keeps the longest path when a limit strikes.
pub fn attempt(board: &Board, request: &Request, limits: &Limits) -> Attempt {
    let (budget, mut longest) = (limits.start(), Vec::new());
    // The searches work from the start, so a tour with only an end is found backwards.
    let backwards = request.start.is_none() && request.end.is_some();
    let forwards = if backwards { request.start(request.end).end(None) } else { *request };
    let tour = order(board, &forwards, &budget, &mut longest).and_then(|mut order| {
        if backwards {
            order.reverse();
        }
        Ok(Tour::new(board, order, &budget)?)
    });
    if backwards {
        longest.reverse();
    }
    Attempt { outcome: outcome(tour), longest }
}

fn order(
    board: &Board,
    request: &Request,
    budget: &Budget,
    longest: &mut Vec<Cell>,
) -> Result<CellOrder, Halt> {
    let ends = Ends::new(board, request)?;
    rectangles::check(board, &ends)?;
    if request.rule.is_none()
        && let Some(mosaic) = tiling::find(board, &ends, request.seed, budget)?
    {
        return Ok(CellOrder::Tiled(mosaic));
    }
    let graph = StrideGraph::whole(board, budget)?;
    let mut search =
        GeneralSearch::new(&graph, &ends, request.rule.unwrap_or_default(), request.seed, budget)?;
    let cells = search.finish();
    if let Err(Halt::Stopped(_)) = cells {
        *longest = search.into_longest();
    }
    cells.map(CellOrder::Listed)
}

/// Finds a tour that keeps `rules`, given steps and all, and begins with `prefix`.
///
/// A prefix that breaks the rules has no tour. The errors are those of [`complete`].
///
/// ```
/// use movegraph::{Board, Limits, TourRules, tour};
///
/// let board = Board::rectangle(3, 2, "adjacent")?;
/// let mut rules = TourRules::default();
/// rules.given = Some(vec![0, 0, 3, 0, 0, 0]);
/// let outcome = tour::solve(&board, &rules, &[board.cell("A2")?], None, &Limits::default())?;
/// assert_eq!(outcome.found().unwrap().cells().last(), Some(board.cell("A1")?));
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn solve(
    board: &Board,
    rules: &TourRules,
    prefix: &[Cell],
    seed: Option<u64>,
    limits: &Limits,
) -> Result<Outcome<Tour>, Error> {
    let request = Request::from(rules).seed(seed);
    if let Some(given) = &rules.given {
        return given::complete_from(board, given, prefix, &request, limits);
    }
    Ok(match (rules.start, prefix.first()) {
        (Some(start), Some(&first)) if start != first => Outcome::Impossible(format!(
            "{} cannot be step 1, as step 1 is {}",
            board.name(first),
            board.name(start)
        )),
        _ => extend(board, prefix, &request, limits),
    })
}

/// Finds a tour that begins with the cells of `prefix`, which stand in for the request's start.
///
/// ```
/// use movegraph::{Board, Limits, tour};
///
/// let board = Board::rectangle(5, 5, "knight")?;
/// let so_far = [board.cell("A1")?, board.cell("B3")?];
/// let found = tour::extend(&board, &so_far, &tour::Request::default(), &Limits::default());
/// assert!(found.found().unwrap().cells().take(2).eq(so_far));
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn extend(board: &Board, prefix: &[Cell], request: &Request, limits: &Limits) -> Outcome<Tour> {
    match *prefix {
        [] => find(board, request, limits),
        [start] => find(board, &request.start(start), limits),
        _ => outcome(finish(board, prefix, request, &limits.start())),
    }
}

/// Tours the cells that `prefix` leaves, starting from its last.
fn finish(
    board: &Board,
    prefix: &[Cell],
    request: &Request,
    budget: &Budget,
) -> Result<Tour, Halt> {
    let (behind, here) = (&prefix[..prefix.len() - 1], prefix[prefix.len() - 1]);
    given::check_path(board, prefix)?;
    let whole = Ends::new(board, &request.start(prefix[0]))?;
    rectangles::check(board, &whole)?;
    let mut is_left = vec![true; board.len()];
    behind.iter().for_each(|cell| is_left[cell.index()] = false);
    let mut end = whole.end.or_else(|| whole.closed.then(|| board.neighbours(prefix[0]).collect()));
    if let Some(cells) = &mut end {
        cells
            .retain(|&cell| is_left[cell.index()] && (cell != here || prefix.len() == board.len()));
        if cells.is_empty() {
            return because("every cell where the tour could end is already visited");
        }
    }
    let graph = StrideGraph::part(
        board,
        board.cells().filter(|cell| is_left[cell.index()]).collect(),
        budget,
    )?;
    let ends = Ends { start: Some(here), end, closed: false };
    let search =
        GeneralSearch::new(&graph, &ends, request.rule.unwrap_or_default(), request.seed, budget);
    let rest = match search.and_then(|mut search| search.finish()) {
        Err(Halt::Impossible(reason)) => {
            because(format!("without the cells already left behind, {reason}"))
        }
        rest => rest,
    }?;
    Ok(Tour::new(board, CellOrder::Listed([behind, &rest].concat()), budget)?)
}

/// Follows the request's rule from its start until no move is left, with no recovery.
///
/// ```
/// use movegraph::{Board, Limits, tour};
///
/// let board = Board::rectangle(4, 4, "knight")?;
/// assert!(tour::walk(&board, &tour::Request::default(), &Limits::default())?.len() < 16);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn walk(board: &Board, request: &Request, limits: &Limits) -> Result<Vec<Cell>, Stop> {
    let budget = &limits.start();
    budget.check()?;
    let graph = StrideGraph::whole(board, budget)?;
    graph.fit(walk::BYTES, budget)?;
    let start = request
        .start
        .and_then(|cell| graph.node(cell))
        .unwrap_or_else(|| graph.tightest(graph.nodes()));
    let mut path = Vec::new();
    RuleWalker::new(&graph, request.rule.unwrap_or_default(), request.seed)
        .walk(start, &mut path, budget)?;
    Ok(graph.cells_of(path))
}

/// Where a tour must start and end. There is an `end` only with a `start`.
pub(crate) struct Ends {
    start: Option<Cell>,
    /// The cells on one of which the tour must end.
    end: Option<Vec<Cell>>,
    closed: bool,
}

impl Ends {
    const ANY_CLOSED: Self = Self { start: None, end: None, closed: true };

    fn new(board: &Board, request: &Request) -> Result<Self, Halt> {
        let Request { start, end, closed, .. } = *request;
        if closed && board.len() < 3 {
            return because("a closed tour needs at least three cells");
        }
        if let Some((start, end)) = start.zip(end).filter(|_| board.len() > 1) {
            let (first, last) = (board.name(start), board.name(end));
            if start == end {
                return because(format!(
                    "a tour visits {first} once, so it cannot both start and end there"
                ));
            }
            if closed && !board.is_edge(start, end) {
                return because(format!(
                    "a closed tour ends one move from its start, but {last} is not one move from {first}"
                ));
            }
        }
        Ok(Self { start, end: end.map(|end| vec![end]), closed })
    }
}

/// Why a search has no tour to give.
pub(crate) enum Halt {
    Impossible(String),
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

fn outcome<T>(result: Result<T, Halt>) -> Outcome<T> {
    match result {
        Ok(answer) => Outcome::Found(answer),
        Err(Halt::Impossible(reason)) => Outcome::Impossible(reason),
        Err(Halt::Stopped(stop)) => Outcome::GaveUp(stop),
    }
}
