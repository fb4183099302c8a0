//! Counting the completions of a partly numbered board, by dynamic programming over its steps.
//!
//! All that the later steps need to know of a path is which cells it has visited, and its last, the
//! *head* (Bellman; Held and Karp). Paths that agree in that are one state, with a count. A state is
//! dropped once it has left a cell behind that no later step can take.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::places::{DeadEnd, NeighbourMasks, Places};
use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::{Halt, Stop};
use crate::tour::count::numbered::NumberedTours;
use crate::tour::problem::Problem;

/// What a state takes besides its set of cells, with its count and its share of a growing map.
const STATE_BYTES: u64 = 192;

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// A bit for each cell.
    visited: Box<[u64]>,
    head: Cell,
}

impl State {
    fn has(&self, cell: Cell) -> bool {
        self.visited[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    /// The state with another `head`, and with `cell` switched between visited and unvisited.
    fn toggled(&self, cell: Cell, head: Cell) -> Self {
        let mut visited = self.visited.clone();
        visited[cell.index() / 64] ^= 1 << (cell.index() % 64);
        Self { visited, head }
    }
}

/// The fixed edges, as a rule for each move. A tour uses a fixed edge exactly if it enters the
/// later of the two cells from the earlier, or closes along the edge.
struct FixedEdges {
    /// By cell: the cells that fixed edges join it to.
    partners: Vec<Vec<Cell>>,
    /// The first cell, if the tour is closed.
    closes_at: Option<Cell>,
}

impl FixedEdges {
    fn new(board: &Board, edges: &[(Cell, Cell)], closes_at: Option<Cell>) -> Self {
        let mut partners = vec![Vec::new(); board.len()];
        for &(a, b) in edges {
            partners[a.index()].push(b);
            partners[b.index()].push(a);
        }
        Self { partners, closes_at }
    }

    /// Whether a path in `state` may take `cell` as this `step`.
    fn allow(&self, state: &State, step: usize, cell: Cell) -> bool {
        self.partners[cell.index()].iter().all(|&partner| {
            let closes = step == self.partners.len() - 1 && self.closes_at == Some(partner);
            !state.has(partner) || partner == state.head || closes
        })
    }
}

/// The states after some step, each with the number of paths that lead to it.
type Layer = FxHashMap<State, BigUint>;

/// What a count keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tour) enum Keep {
    LastLayer,
    /// Keeps every layer, so that each completion can be rebuilt from its number.
    AllLayers,
}

pub(in crate::tour) struct Completions<'a> {
    board: &'a Board,
    fixed_edges: FixedEdges,
    layers: Vec<Layer>,
    /// The steps are counted from this one, round a closed tour.
    shift: usize,
    /// Whether they are counted from the last.
    is_reversed: bool,
}

impl<'a> Completions<'a> {
    /// Counts the tours of `problem`. `pins` are the problem's, and there is at least one.
    pub(crate) fn count(
        problem: &'a Problem,
        mut pins: Vec<Option<Cell>>,
        keep: Keep,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let (board, closed) = (&problem.board, problem.request.closed);
        let unsettled_edges = problem.unsettled_edges(&pins)?;
        // A count is cheapest from the end that is nearer to a pin.
        let unpinned =
            [pins.iter().position(Option::is_some), pins.iter().rev().position(Option::is_some)];
        let (shift, is_reversed) =
            if closed { (unpinned[0].unwrap_or(0), false) } else { (0, unpinned[1] < unpinned[0]) };
        pins.rotate_left(shift);
        if is_reversed {
            pins.reverse();
        }
        let masks = NeighbourMasks::new(board, budget)?;
        let mut places = Places::new(&masks, &pins, budget);
        let fixed_edges = FixedEdges::new(board, &unsettled_edges, pins[0].filter(|_| closed));
        if let Some(first) = fixed_edges.closes_at {
            let too_far = board.cells().filter(|&last| !board.closes(first, last));
            too_far.for_each(|last| places.forbid(board.len() - 1, last));
        }
        let layers = match places.follow_steps_and_cells() {
            Ok(()) => layers(board, &places, &fixed_edges, keep, budget)?,
            Err(DeadEnd::Contradiction) => vec![Layer::default()],
            Err(DeadEnd::Stopped(stop)) => return Err(stop.into()),
        };
        Ok(Self { board, fixed_edges, layers, shift, is_reversed })
    }
}

fn layers(
    board: &Board,
    places: &Places,
    fixed_edges: &FixedEdges,
    keep: Keep,
    budget: &Budget,
) -> Result<Vec<Layer>, Stop> {
    let (graph, last, words) = (board.adjacency(), board.len() - 1, board.len().div_ceil(64));
    // By step: the cells that it or a later one can take.
    let mut wanted = vec![vec![0; words]; board.len() + 1];
    for step in (0..=last).rev() {
        wanted[step] = wanted[step + 1].iter().zip(places.row(step)).map(|(a, b)| a | b).collect();
    }
    let can_go_on = |state: &State, behind: Cell, step: usize| {
        let covered =
            state.visited.iter().zip(&wanted[step + 1]).map(|(a, b)| (a | b).count_ones() as usize);
        // A cell beside the old head has lost a way in. It needs two ways, or one to be the last.
        let is_passable = |&cell: &Cell| {
            let ways = graph[cell].iter().filter(|&&next| !state.has(next) || next == state.head);
            state.has(cell) || ways.count() > usize::from(!places.allows(last, cell))
        };
        covered.sum::<usize>() == board.len() && graph[behind].iter().all(is_passable)
    };
    let nothing = State { visited: vec![0; words].into(), head: Cell::default() };
    let mut layers =
        vec![Layer::from_iter(places.of(0).map(|cell| (nothing.toggled(cell, cell), 1_u8.into())))];
    for step in 1..=last {
        budget.report("counting", step as u64, last as u64);
        let (held, mut next) = (layers.iter().map(Layer::len).sum::<usize>(), Layer::default());
        for (done, (state, count)) in layers[layers.len() - 1].iter().enumerate() {
            budget.check_at(done)?;
            budget.fit((held + next.len()) as u64 * (STATE_BYTES + 8 * words as u64))?;
            for &cell in graph[state.head]
                .iter()
                .filter(|&&cell| !state.has(cell) && places.allows(step, cell))
            {
                let after = state.toggled(cell, cell);
                if fixed_edges.allow(state, step, cell) && can_go_on(&after, state.head, step) {
                    *next.entry(after).or_default() += count;
                }
            }
        }
        budget.check()?;
        if keep == Keep::LastLayer {
            layers.clear();
        }
        layers.push(next);
    }
    Ok(layers)
}

impl NumberedTours for Completions<'_> {
    fn bound(&self) -> BigUint {
        self.layers[self.layers.len() - 1].values().sum()
    }

    /// A state's count is the sum of its sources' counts, so a number below it picks one of them.
    fn tour(&self, mut number: BigUint, _: bool) -> Option<Vec<Cell>> {
        let mut all =
            State { visited: vec![0; self.board.len().div_ceil(64)].into(), head: Cell::default() };
        self.board
            .cells()
            .for_each(|cell| all.visited[cell.index() / 64] |= 1 << (cell.index() % 64));
        let mut sources: Vec<State> =
            self.board.cells().map(|head| State { head, ..all.clone() }).collect();
        let mut path = Vec::new();
        for (step, layer) in self.layers.iter().enumerate().rev() {
            let is_chosen = |state: &State| match layer.get(state) {
                Some(count) if number >= *count => {
                    number -= count;
                    false
                }
                count => count.is_some(),
            };
            let state = sources.into_iter().find(is_chosen)?;
            path.push(state.head);
            sources = self.board.adjacency()[state.head]
                .iter()
                .map(|&head| state.toggled(state.head, head))
                .filter(|source| self.fixed_edges.allow(source, step, state.head))
                .collect();
        }
        if !self.is_reversed {
            path.reverse();
        }
        path.rotate_right(self.shift);
        Some(path)
    }
}
