//! The longest path of a board, whether or not it has a tour.
//!
//! Three methods raise the length, and stop as soon as it meets the [bound]:
//!
//! 1. The search for a tour, on as many cells as the bound allows.
//! 2. Extending a path at its end, with [backbite moves](crate::tour::backbite) at each dead end.
//! 3. Branch and bound over all paths, which proves the best one longest if it finishes.

mod bound;

use std::cmp::Reverse;

use bound::Bounds;

use super::backbite::IndexedPath;
use super::find::general::GeneralSearch;
use super::request::{Ends, Request, Rule};
use super::search::strides::StrideGraph;
use crate::board::{Board, Cell};
use crate::host::{Budget, Limits};
use crate::outcome::{Halt, Outcome, Stop, because};
use crate::random::Random;

/// What the stored graph and the searches take for each cell and each edge.
const BYTES_PER_CELL_OR_EDGE: u64 = 64;
/// The rounds of the general method for a tour of the whole board, and for one of some of it.
const WHOLE_ROUNDS: u32 = 8;
const PART_ROUNDS: u32 = 2;
/// How many sets of cells are tried for a tour.
const PARTS_TO_TRY: usize = 8;
/// The moves of the second method for each cell, and the most cells that they may shift in all.
const MOVES_PER_CELL: usize = 4000;
const MOST_SHIFTS: usize = 1 << 30;
/// One stuck move in so many cuts the path short, and one turns it round.
const RARELY: usize = 16;
/// On a board of no more cells, each start gets a bound of its own.
const FEW_CELLS: usize = 2000;

/// A path, and how near it comes to the longest there can be.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Longest {
    /// Its cells. Each is one move from the last, and none comes twice.
    pub path: Vec<Cell>,
    /// It is proven that no path has more cells than this.
    pub upper_bound: usize,
    /// The limit that ended the search, if the path is not proven longest.
    pub stop: Option<Stop>,
}

/// Finds a longest path with the ends of `request`, or a longest cycle if that is closed. At a limit
/// it gives the best that it has.
///
/// ```
/// use movegraph::{Board, Limits, tour};
///
/// let board = Board::rectangle(4, 4, "knight")?;
/// let longest = tour::longest(&board, &tour::Request::default(), &Limits::default()).found().unwrap();
/// assert_eq!((longest.path.len(), longest.upper_bound), (15, 15));
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn longest(board: &Board, request: &Request, limits: &Limits) -> Outcome<Longest> {
    find_longest(board, request, &limits.start()).into()
}

fn find_longest(board: &Board, request: &Request, budget: &Budget) -> Result<Longest, Halt> {
    let mut search = LongestSearch::new(board, request.forwards(), budget)?;
    let stop = search.run().err().filter(|_| !search.is_done());
    let LongestSearch { best: mut path, upper_bound, .. } = search;
    if request.is_backwards() {
        path.reverse();
    }
    match stop {
        _ if !path.is_empty() => Ok(Longest { path, upper_bound, stop }),
        Some(stop) => Err(stop.into()),
        None if request.closed => because("the board has no such cycle, however short"),
        None => because("no moves lead from the start to the end"),
    }
}

struct LongestSearch<'a> {
    board: &'a Board,
    /// It has an end only if it has a start.
    request: Request,
    budget: &'a Budget,
    bounds: Bounds<'a>,
    random: Random,
    /// The part or block with the greatest bound, among those that hold the ends.
    region: Vec<Cell>,
    best: Vec<Cell>,
    upper_bound: usize,
}

impl<'a> LongestSearch<'a> {
    fn new(board: &'a Board, request: Request, budget: &'a Budget) -> Result<Self, Halt> {
        budget.fit(BYTES_PER_CELL_OR_EDGE * (board.len() as u64 + board.most_edges()))?;
        if request.start != request.end || request.closed {
            Ends::new(board, &request)?;
        }
        let bounds = Bounds::new(board);
        let has_ends = |region: &Vec<Cell>| {
            request.start.iter().chain(&request.end).all(|end| region.contains(end))
        };
        let regions = bounds.regions(request.closed).into_iter().filter(has_ends);
        let bounded = regions.map(|region| (bounds.within(&region, request.closed), region));
        let (upper_bound, region) = bounded.max_by_key(|&(bound, _)| bound).unwrap_or_default();
        let random = Random::new(request.seed.unwrap_or(0));
        Ok(Self { board, request, budget, bounds, random, region, best: Vec::new(), upper_bound })
    }

    fn run(&mut self) -> Result<(), Stop> {
        if self.request.start.is_some() || self.board.len() <= FEW_CELLS {
            let of_start = |start: Cell| {
                self.budget.check()?;
                Ok(self.most_from(&IndexedPath::new(self.board, [start].into_iter())))
            };
            let bounds = self.starts().map(of_start).collect::<Result<Vec<usize>, Stop>>()?;
            self.upper_bound = bounds.into_iter().max().unwrap_or(0).min(self.upper_bound);
        }
        self.tour_parts()?;
        self.extend_and_backbite()?;
        self.branch()
    }

    fn starts(&self) -> impl Iterator<Item = Cell> + use<> {
        let start = self.request.start;
        self.board.cells().filter(move |&cell: &Cell| start.is_none_or(|start: Cell| start == cell))
    }

    fn is_done(&self) -> bool {
        self.best.len() >= self.upper_bound
    }

    /// Whether a path from `first` may end on `cell`.
    fn may_end(&self, first: Cell, cell: Cell) -> bool {
        self.request.end.is_none_or(|end: Cell| end == cell)
            && (!self.request.closed || self.board.is_edge(first, cell))
    }

    /// Keeps `path` if it meets the request and is the longest yet.
    fn offer(&mut self, path: &[Cell]) {
        let least = self.best.len().max(if self.request.closed { 2 } else { 0 });
        if path.len() > least && self.may_end(path[0], path[path.len() - 1]) {
            path.clone_into(&mut self.best);
            self.budget.report("lengthening a path", path.len() as u64, self.upper_bound as u64);
        }
    }

    /// The most cells that a path can have which begins with `path`, or 0 if there is no such path.
    fn most_from(&self, path: &IndexedPath) -> usize {
        let first = path.cells()[0];
        // A cycle that may start anywhere is found from its earliest cell.
        let is_earlier =
            |cell: Cell| self.request.closed && self.request.start.is_none() && cell < first;
        let is_gone = |cell: Cell| path.index_of(cell).is_some() || is_earlier(cell);
        let more =
            self.bounds.after(path.head(), &is_gone, &|cell: Cell| self.may_end(first, cell));
        more.map_or(0, |more: usize| path.cells().len() + more)
    }

    /// Looks for a tour of the whole board, and then of some sets of cells as large as the bound.
    fn tour_parts(&mut self) -> Result<(), Stop> {
        if self.upper_bound == self.board.len()
            && self.tour(self.board.cells().collect(), WHOLE_ROUNDS)?
        {
            // Where every move changes colour, a cycle has an even length.
            let is_even = self.request.closed && self.bounds.colour(Cell::default()).is_some();
            self.upper_bound -= 1 + usize::from(is_even);
        }
        for _ in 0..PARTS_TO_TRY {
            if self.is_done() || self.upper_bound == self.board.len() {
                break;
            }
            let cells = self.choose_cells();
            self.tour(cells, PART_ROUNDS)?;
        }
        Ok(())
    }

    /// Offers a tour of `cells`, if so many `rounds` find one. Returns whether there is provably none.
    fn tour(&mut self, cells: Vec<Cell>, rounds: u32) -> Result<bool, Stop> {
        let Request { start, end, closed, .. } = self.request;
        if cells.len() < 3 {
            return Ok(false);
        }
        let graph = StrideGraph::induced(self.board, cells, self.budget)?;
        let ends = Ends { start, end: end.map(|end| vec![end]), closed };
        let search =
            GeneralSearch::new(&graph, &ends, Rule::default(), self.request.seed, self.budget);
        match search.and_then(|mut search: GeneralSearch| search.search(rounds)) {
            Ok(tour) => self.offer(&tour.unwrap_or_default()),
            Err(Halt::Impossible(_)) => return Ok(true),
            Err(Halt::GaveUp(Stop::Memory { .. })) => {}
            Err(Halt::GaveUp(stop)) => return Err(stop),
        }
        Ok(false)
    }

    /// The region, less the cells that the bound has no room for. Those are of the commoner colour,
    /// and tend to be the ones with the fewest moves.
    fn choose_cells(&mut self) -> Vec<Cell> {
        let Self { board, request, ref bounds, ref region, ref mut random, upper_bound, .. } =
            *self;
        let dark = region.iter().filter(|&&cell| bounds.colour(cell) == Some(true)).count();
        let is_spare = |cell: Cell| {
            ![request.start, request.end].contains(&Some(cell))
                && bounds
                    .colour(cell)
                    .is_none_or(|is_dark: bool| is_dark == (2 * dark > region.len()))
        };
        let mut cells = region.clone();
        cells.sort_by_cached_key(|&cell: &Cell| {
            is_spare(cell)
                .then(|| usize::MAX - random.below(1024 * board.adjacency()[cell].len() + 1))
        });
        cells.truncate(upper_bound.max(2));
        cells.sort_unstable();
        cells
    }

    fn extend_and_backbite(&mut self) -> Result<(), Stop> {
        let (board, graph) = (self.board, self.board.adjacency());
        let Some(first) = self.request.start.or(self.region.first().copied()) else {
            return Ok(());
        };
        let mut path = IndexedPath::new(
            board,
            if self.best.is_empty() { vec![first] } else { self.best.clone() }.into_iter(),
        );
        let mut shifts = 0;
        for made in 0..MOVES_PER_CELL * self.region.len() {
            self.budget.check_at(made).inspect_err(|_| self.offer(path.cells()))?;
            if self.is_done() || shifts > MOST_SHIFTS || graph[path.head()].is_empty() {
                break;
            }
            let free = |cell: Cell| {
                graph[cell].iter().copied().filter(|&next| path.index_of(next).is_none())
            };
            // Warnsdorff's rule, which leaves dead ends for last.
            let next = free(path.head()).min_by_key(|&next: &Cell| {
                (free(next).count().wrapping_sub(1), self.random.next_u64())
            });
            if next.is_none() || self.request.closed || self.request.end.is_some() {
                self.offer(path.cells());
            }
            if let Some(next) = next {
                path.push(next);
                continue;
            }
            let neighbours = &graph[path.head()];
            let kept =
                path.index_of(neighbours[self.random.below(neighbours.len())]).unwrap_or(0) + 1;
            match self.random.below(RARELY) {
                0 if self.request.start.is_none() => path.reverse_from(0),
                1 => path.truncate(
                    path.cells().len().saturating_sub(1 + self.random.below(RARELY)).max(1),
                ),
                _ => path.reverse_from(kept),
            }
            shifts += path.cells().len();
            self.budget.check()?;
        }
        Ok(())
    }

    fn branch(&mut self) -> Result<(), Stop> {
        let graph = self.board.adjacency();
        let mut path = IndexedPath::new(self.board, std::iter::empty());
        // Each move still to try, after so many cells of the path.
        let mut untried: Vec<(usize, Cell)> = self.starts().map(|start| (0, start)).collect();
        while !self.is_done()
            && let Some((after, cell)) = untried.pop()
        {
            self.budget.check()?;
            path.truncate(after);
            path.push(cell);
            self.offer(path.cells());
            if self.most_from(&path) > self.best.len() {
                let free = |cell: Cell| {
                    graph[cell].iter().copied().filter(|&next| path.index_of(next).is_none())
                };
                let mut moves: Vec<Cell> = free(cell).collect();
                moves.sort_by_cached_key(|&next: &Cell| Reverse(free(next).count()));
                untried.extend(moves.into_iter().map(|next| (after + 1, next)));
            }
        }
        self.upper_bound = self.best.len();
        Ok(())
    }
}
