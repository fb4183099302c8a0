//! Why a position cannot reach the goal.

use super::group::{Group, sorted};
use super::{Orbit, Seating, Solvability};
use crate::board::Cell;
use crate::slide::Token;

/// A proof that a position cannot reach the goal. Tokens are named by the cells they stand on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// The connected part that holds `cell` has the wrong number of blanks.
    Blanks { cell: Cell, found: usize, wanted: usize },
    /// A token's label is commoner among the tokens it can mix with than the goal allows.
    Crowded { token: Cell },
    /// A token with a label of its own cannot get home.
    Stranded { token: Cell, home: Cell, cause: Cause },
    /// Two tokens would have to pass each other and cannot.
    Order { tokens: [Cell; 2] },
    /// The tokens of a ring stand in the wrong order.
    Ring { token: Cell },
    /// The tokens of Wilson's exception stand in an order that it does not allow.
    Wilson { token: Cell },
    /// The permutation is odd; `swapped` is given when it exchanges just two tokens.
    Parity { token: Cell, swapped: Option<[Cell; 2]> },
}

/// What keeps a token from its home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// No chain of moves joins the two cells.
    Apart,
    /// Its part of the board has no blank.
    Frozen,
    /// It never gets beyond this cut cell.
    Gate(Cell),
    /// There are too few blanks for it to pass the tokens in its way.
    Narrow { blanks: usize },
}

impl Solvability {
    /// Explains an orbit that holds other labels than in the goal.
    pub(super) fn stranded(&self, orbit: &Orbit, cells: &[Cell], tokens: &[Token]) -> Obstacle {
        let (found, wanted) = (sorted(tokens), sorted(&self.goal[orbit.seats.clone()]));
        let count = |sorted: &[Token], token| {
            sorted.partition_point(|&t| t <= token) - sorted.partition_point(|&t| t < token)
        };
        let surplus = tokens.iter().position(|&t| count(&found, t) > count(&wanted, t));
        let seat = surplus.expect("equally many tokens with other labels have a surplus");
        let token = cells[seat];
        let mut homes = self.homes.iter().zip(&self.goal).filter(|(_, t)| **t == tokens[seat]);
        match (homes.next(), homes.next()) {
            (Some((&home, _)), None) => {
                Obstacle::Stranded { token, home, cause: self.cause(orbit, token, home) }
            }
            _ => Obstacle::Crowded { token },
        }
    }

    fn cause(&self, orbit: &Orbit, token: Cell, home: Cell) -> Cause {
        let mut parts = self.forest.parts.iter().zip(&self.seatings);
        let part = parts.find(|(part, _)| self.forest.cells(part).contains(&token));
        let (part, seating) = part.expect("every cell lies in a part");
        if part.blanks == 0 {
            return Cause::Frozen;
        }
        if !self.forest.cells(part).contains(&home) {
            return Cause::Apart;
        }
        if let Seating::Blocks { first, blocks } = seating {
            // A token never leaves its block, which has one cell nearest to any other cell.
            let distances = crate::graph::distances(self.board.adjacency(), [home]);
            let block = blocks[orbit.group - first].iter().copied();
            let gate = block.min_by_key(|cell| distances[cell.index()]);
            if let Some(gate) = gate.filter(|&gate| gate != home) {
                return Cause::Gate(gate);
            }
        }
        Cause::Narrow { blanks: part.blanks }
    }

    /// Explains an orbit that holds the right labels in an order that its group does not allow.
    pub(super) fn misordered(&self, orbit: &Orbit, cells: &[Cell], tokens: &[Token]) -> Obstacle {
        let goal = &self.goal[orbit.seats.clone()];
        let wrong: Vec<usize> =
            (0..goal.len()).filter(|&seat| goal[seat] != tokens[seat]).collect();
        let token = cells[wrong[0]];
        match self.groups[orbit.group] {
            Group::Fixed => {
                let other = wrong.iter().find(|&&seat| tokens[seat] == goal[wrong[0]]);
                let other = other.expect("the orbit holds every label of the goal");
                Obstacle::Order { tokens: [token, cells[*other]] }
            }
            Group::Rotations => Obstacle::Ring { token },
            Group::Wilson(_) => Obstacle::Wilson { token },
            Group::Even | Group::All => {
                let swapped = (wrong.len() == 2).then(|| [token, cells[wrong[1]]]);
                Obstacle::Parity { token, swapped }
            }
        }
    }
}
