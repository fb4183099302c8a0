//! Counting the completions of a partly numbered board, by dynamic programming over its steps.
//!
//! All that the later steps need to know of a path is which cells it has visited, and its last, the
//! *head* (Bellman; Held and Karp). Paths that agree in that are one state, with a count. A state is
//! dropped once it has left a cell behind that no later step can take.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::numbered::NumberedTours;
use super::places::{DeadEnd, NeighbourMasks, Places};
use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::Stop;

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

    /// The state with another `head`, and with `cell` visited if it was not, or else not.
    fn toggled(&self, cell: Cell, head: Cell) -> Self {
        let mut visited = self.visited.clone();
        visited[cell.index() / 64] ^= 1 << (cell.index() % 64);
        Self { visited, head }
    }
}

/// The states after some step, each with the number of paths that lead to it.
type Layer = FxHashMap<State, BigUint>;

/// What a count keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    LastLayer,
    /// Then the completions can be had by their numbers.
    AllLayers,
}

pub(super) struct Completions<'a> {
    board: &'a Board,
    layers: Vec<Layer>,
    /// The steps are counted from this one, round a closed tour.
    shift: usize,
    /// Whether they are counted from the last.
    is_reversed: bool,
}

impl<'a> Completions<'a> {
    /// Counts the tours that keep `pins`, which are by step, and of which there is at least one.
    pub fn count(
        board: &'a Board,
        mut pins: Vec<Option<Cell>>,
        closed: bool,
        keep: Keep,
        budget: &Budget,
    ) -> Result<Self, Stop> {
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
        if let Some(first) = pins[0].filter(|_| closed) {
            let too_far = board.cells().filter(|&last: &Cell| !board.closes(first, last));
            too_far.for_each(|last: Cell| places.forbid(board.len() - 1, last));
        }
        let layers = match places.follow_steps_and_cells() {
            Ok(()) => layers(board, &places, keep, budget)?,
            Err(DeadEnd::Contradiction) => vec![Layer::default()],
            Err(DeadEnd::Stopped(stop)) => return Err(stop),
        };
        Ok(Self { board, layers, shift, is_reversed })
    }
}

fn layers(board: &Board, places: &Places, keep: Keep, budget: &Budget) -> Result<Vec<Layer>, Stop> {
    let (graph, last, words) = (board.adjacency(), board.len() - 1, board.len().div_ceil(64));
    // By step: the cells that it or a later one can take.
    let mut wanted = vec![vec![0; words]; board.len() + 1];
    for step in (0..=last).rev() {
        wanted[step] = wanted[step + 1]
            .iter()
            .zip(places.row(step))
            .map(|(a, b): (&u64, &u64)| a | b)
            .collect();
    }
    let can_go_on = |state: &State, behind: Cell, step: usize| {
        let covered = state
            .visited
            .iter()
            .zip(&wanted[step + 1])
            .map(|(a, b): (&u64, &u64)| (a | b).count_ones() as usize);
        // A cell beside the old head has lost a way in. It needs two ways, or one to be the last.
        let is_passable = |&cell: &Cell| {
            let ways =
                graph[cell].iter().filter(|&&next: &&Cell| !state.has(next) || next == state.head);
            state.has(cell) || ways.count() > usize::from(!places.allows(last, cell))
        };
        covered.sum::<usize>() == board.len() && graph[behind].iter().all(is_passable)
    };
    let nothing = State { visited: vec![0; words].into(), head: Cell::default() };
    let mut layers = vec![Layer::from_iter(
        places.of(0).map(|cell: Cell| (nothing.toggled(cell, cell), 1_u8.into())),
    )];
    for step in 1..=last {
        budget.report("counting", step as u64, last as u64);
        let (held, mut next) = (layers.iter().map(Layer::len).sum::<usize>(), Layer::default());
        for (done, (state, count)) in layers[layers.len() - 1].iter().enumerate() {
            budget.check_at(done)?;
            budget.fit((held + next.len()) as u64 * (STATE_BYTES + 8 * words as u64))?;
            for &cell in graph[state.head]
                .iter()
                .filter(|&&cell: &&Cell| !state.has(cell) && places.allows(step, cell))
            {
                let after = state.toggled(cell, cell);
                if can_go_on(&after, state.head, step) {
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
            .for_each(|cell: Cell| all.visited[cell.index() / 64] |= 1 << (cell.index() % 64));
        let mut sources: Vec<State> =
            self.board.cells().map(|head: Cell| State { head, ..all.clone() }).collect();
        let mut path = Vec::new();
        for layer in self.layers.iter().rev() {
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
                .map(|&head: &Cell| state.toggled(state.head, head))
                .collect();
        }
        if !self.is_reversed {
            path.reverse();
        }
        path.rotate_right(self.shift);
        Some(path)
    }
}
