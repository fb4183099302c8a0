//! Where each token is to end, and how far that is from every cell.

use std::collections::VecDeque;

use super::schedule::TokenId;
use crate::board::Cell;
use crate::graph::{self, Adjacency, Matcher};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::{Goal, LabelCells, Position};

/// Where a token is to end. Tokens with one label may trade their aims.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// A cell on which the goal wants its label.
    Home(Cell),
    /// Any wildcard.
    Wildcard,
}

impl Aim {
    /// The aim of a token that ends on `cell`.
    pub(super) fn at(goal: &Goal, cell: Cell) -> Self {
        goal.wanted(cell).map_or(Self::Wildcard, |_| Self::Home(cell))
    }

    pub(super) fn home(self) -> Option<Cell> {
        if let Self::Home(home) = self { Some(home) } else { None }
    }
}

/// By token, of those on `starts`: an aim. The homes of each label go to the tokens that can fill them in
/// the fewest slides, were nothing in the way.
pub(super) fn assign(
    graph: &Adjacency<Cell>,
    goal: &Goal,
    position: &Position,
    starts: &[Cell],
    budget: &Budget,
) -> Result<Vec<Aim>, Stop> {
    let (mut aims, mut matcher) = (vec![Aim::Wildcard; starts.len()], Matcher::new(graph));
    for LabelCells { tokens, homes } in goal.cells_by_label(position) {
        let pairs = match (&homes[..], &tokens[..]) {
            (&[home], &[token]) => vec![(home, token)],
            _ => {
                let matching = matcher.nearest(&homes, &tokens, |_| budget.check())?;
                matching.expect("a solvable position has a token for every home").pairs
            }
        };
        for (home, start) in pairs {
            let token: TokenId = starts.partition_point(|&cell| cell < start);
            aims[token] = Aim::Home(home);
        }
    }
    Ok(aims)
}

/// The distances to each aim, found when they are needed. If they do not all fit, the oldest make way.
pub(super) struct AimDistances<'a> {
    graph: &'a Adjacency<Cell>,
    goal: &'a Goal,
    /// By the cell of a home, and last for the wildcards. A row is empty unless it is held.
    rows: Vec<Box<[u16]>>,
    held: VecDeque<usize>,
    most_held: usize,
    /// The cells visited so far.
    pub visits: u64,
}

impl<'a> AimDistances<'a> {
    /// It holds as many rows as fit in this many `bytes`, and at least one.
    pub(super) fn new(graph: &'a Adjacency<Cell>, goal: &'a Goal, bytes: u64) -> Self {
        let most_held = (bytes / (graph.len() * size_of::<u16>()) as u64).max(1) as usize;
        let rows = vec![Box::default(); graph.len() + 1];
        Self { graph, goal, rows, held: VecDeque::new(), most_held, visits: 0 }
    }

    /// By cell: the distance to `aim`, or the most that 16 bits hold. Either way, neighbours differ by at
    /// most 1, as A* needs.
    pub(super) fn to(&mut self, aim: Aim) -> &[u16] {
        let index = aim.home().map_or(self.graph.len(), Cell::index);
        if self.rows[index].is_empty() {
            if self.held.len() == self.most_held
                && let Some(oldest) = self.held.pop_front()
            {
                self.rows[oldest] = Box::default();
            }
            let cells = (0..self.graph.len()).map(Cell::new);
            let row = match aim {
                Aim::Home(home) => graph::distances(self.graph, [home]),
                Aim::Wildcard => {
                    graph::distances(self.graph, cells.filter(|&at| self.goal.wanted(at).is_none()))
                }
            };
            self.rows[index] = row.into_iter().map(|far| far.min(u16::MAX.into()) as u16).collect();
            self.held.push_back(index);
            self.visits += self.graph.len() as u64;
        }
        &self.rows[index]
    }

    /// The distance from `cell` to `aim`.
    pub(super) fn between(&mut self, cell: Cell, aim: Aim) -> usize {
        if aim == Aim::at(self.goal, cell) { 0 } else { self.to(aim)[cell.index()].into() }
    }
}
