//! Every tour, by backtracking.
//!
//! The usual search first finds a tour from each start, or proves that there is none. Backtracking
//! sets out along that tour, so on a board of any size the first comes at once.

use std::ops::ControlFlow::{self, Break, Continue};

use super::find::find_tour;
use super::path::{CellOrder, Tour, Visitor};
use super::request::Request;
use crate::board::{Board, Cell};
use crate::graph::Adjacency;
use crate::host::Budget;
use crate::outcome::{Halt, Stop};

/// What the stored graph and the search take for each cell and each edge.
const BYTES_PER_CELL_OR_EDGE: u64 = 64;

/// Shows `visit` every tour that meets `request`, until it breaks. Closed tours count as cycles, so
/// each comes once, in one direction.
pub(super) fn list(
    board: &Board,
    request: &Request,
    budget: &Budget,
    visit: &mut Visitor,
) -> Result<(), Halt> {
    budget.fit(BYTES_PER_CELL_OR_EDGE * (board.len() as u64 + board.most_edges()))?;
    let (is_backwards, request) = (request.is_backwards(), request.forwards());
    let find = |request: Request| -> Result<Vec<Cell>, Halt> {
        Ok(find_tour(board, &request, budget, &mut Vec::new())?.cells().collect())
    };
    let mut show = |path: &[Cell]| {
        let mut order = CellOrder::Listed(path.to_vec());
        if is_backwards {
            order.reverse();
        }
        Ok(visit(Tour::new(board, order, budget)?))
    };
    let first = find(request)?;
    let is_any_start = request.start.is_none() && !request.closed;
    let other_starts = board.cells().filter(|&cell| is_any_start && cell != first[0]);
    for guide in
        [Ok(first.clone())].into_iter().chain(other_starts.map(|cell| find(request.start(cell))))
    {
        match guide {
            Ok(guide)
                if Backtracker::new(board, &request, &guide)
                    .run(&guide, budget, &mut show)?
                    .is_break() =>
            {
                break;
            }
            Ok(_) | Err(Halt::Impossible(_)) => {}
            Err(stopped) => return Err(stopped),
        }
    }
    Ok(())
}

/// The search for all the tours from one start.
struct Backtracker<'a> {
    graph: &'a Adjacency<Cell>,
    /// Whether a tour and its reverse are one cycle.
    lists_cycles: bool,
    path: Vec<Cell>,
    /// By cell.
    is_visited: Vec<bool>,
    /// By cell: its neighbours that are not visited.
    exits: Vec<u32>,
    /// By cell: whether a tour may end there.
    may_end: Vec<bool>,
    /// How many of those are not visited.
    ends_left: usize,
    /// The moves still to try, with the next on top.
    untried: Vec<UntriedMove>,
}

#[derive(Clone, Copy)]
struct UntriedMove {
    /// The length of the path that it goes on from.
    after: usize,
    to: Cell,
    /// A cell that is left with one way in and none out, and so must be the last.
    last: Option<Cell>,
}

impl<'a> Backtracker<'a> {
    fn new(board: &'a Board, request: &Request, guide: &[Cell]) -> Self {
        let (graph, start) = (board.adjacency(), guide[0]);
        let may_end = Vec::from_iter(board.cells().map(|cell| match request.end {
            Some(end) => cell == end,
            None => !request.closed || board.is_edge(start, cell),
        }));
        Self {
            graph,
            lists_cycles: request.closed && request.end.is_none(),
            path: Vec::new(),
            is_visited: vec![false; board.len()],
            exits: board.cells().map(|cell| graph[cell].len() as u32).collect(),
            ends_left: may_end.iter().filter(|&&may| may).count(),
            may_end,
            untried: vec![UntriedMove { after: 0, to: start, last: None }],
        }
    }

    /// Shows every tour, beginning with `guide`.
    fn run(
        mut self,
        guide: &[Cell],
        budget: &Budget,
        show: &mut impl FnMut(&[Cell]) -> Result<ControlFlow<()>, Stop>,
    ) -> Result<ControlFlow<()>, Stop> {
        for tried in 0.. {
            budget.check_at(tried)?;
            let Some(UntriedMove { after, to, last }) = self.untried.pop() else { break };
            while self.path.len() > after {
                self.step_back();
            }
            if self.lists_cycles && after == 1 {
                // The cycles that end here are the reverses of those that begin here.
                self.may_end[to.index()] = false;
                self.ends_left -= 1;
            }
            self.step(to);
            if self.path.len() < self.is_visited.len() {
                self.add_moves(to, last, guide.get(tried + 1).copied());
            } else if self.may_end[to.index()] && show(&self.path)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    /// Adds the moves on from `head` that leave at most one cell that must be the `last`. The move to
    /// `first` goes on top.
    fn add_moves(&mut self, head: Cell, last: Option<Cell>, first: Option<Cell>) {
        if self.ends_left == 0 {
            return;
        }
        let (after, below) = (self.path.len(), self.untried.len());
        let open =
            || self.graph[head].iter().copied().filter(|cell| !self.is_visited[cell.index()]);
        // A neighbour with one exit or none is entered now, or else is the end of the way.
        let mut narrow = open().filter(|cell| self.exits[cell.index()] <= 1);
        let narrow = [narrow.next(), narrow.next(), narrow.next()];
        for to in open() {
            let mut passed = narrow.into_iter().flatten().filter(|&cell| cell != to);
            let mut last = last;
            let can_be_last = |cell: Cell| {
                *last.get_or_insert(cell) == cell
                    && self.may_end[cell.index()]
                    && self.exits[cell.index()] == 1
            };
            if passed.all(can_be_last) {
                self.untried.push(UntriedMove { after, to, last });
            }
        }
        let added = &mut self.untried[below..];
        if let Some(place) = added.iter().position(|untried| Some(untried.to) == first) {
            added.swap(place, added.len() - 1);
        }
    }

    fn step(&mut self, cell: Cell) {
        self.path.push(cell);
        self.is_visited[cell.index()] = true;
        self.ends_left -= usize::from(self.may_end[cell.index()]);
        self.graph[cell].iter().for_each(|beside| self.exits[beside.index()] -= 1);
    }

    fn step_back(&mut self) {
        let Some(cell) = self.path.pop() else { return };
        self.is_visited[cell.index()] = false;
        self.ends_left += usize::from(self.may_end[cell.index()]);
        self.graph[cell].iter().for_each(|beside| self.exits[beside.index()] += 1);
    }
}
