//! Why a position cannot reach the goal.

use super::group::{Group, sorted};
use super::{Orbit, Seating, Solvability};
use crate::board::Cell;
use crate::slide::Token;

/// Why a position cannot reach the goal. Each is a proof, not a guess.
///
/// A token is named by the cell on which it stands in that position. Where several things are
/// wrong, this tells one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The position is another puzzle's: it does not hold the same tokens as the goal.
    OtherTokens,
    /// A connected part of the board has more or fewer blanks than it has in the goal. No slide
    /// leads from one part to another.
    Blanks {
        /// A cell of that part.
        cell: Cell,
        /// How many blanks the position has there.
        found: usize,
        /// How many the goal has there.
        wanted: usize,
    },
    /// Several tokens share a label, and more of them are shut in together than the goal has
    /// places for there.
    Crowded {
        /// One of the tokens that are shut in.
        token: Cell,
    },
    /// A token whose label is unique cannot get to its cell in the goal.
    Stranded {
        /// The token.
        token: Cell,
        /// Its cell in the goal.
        home: Cell,
        /// What keeps it from there.
        cause: Cause,
    },
    /// Two tokens would have to pass each other where there is no room to, as on a path.
    Order {
        /// The two tokens.
        tokens: [Cell; 2],
    },
    /// The tokens of a ring can only circle it, and their order round it is not the goal's.
    Ring {
        /// A token of that ring.
        token: Cell,
    },
    /// Six tokens lie on Wilson's exception: a hexagon with a seventh cell that joins two opposite
    /// corners. One blank can put them in only 120 of their 720 orders, and this is another.
    Wilson {
        /// One of the six tokens.
        token: Cell,
    },
    /// With the blank at home, some tokens would be an odd number of swaps from the goal, and
    /// slides can only make an even number. This is what makes half of the 15-puzzle's positions
    /// impossible.
    Parity {
        /// One of the tokens that would be out of place.
        token: Cell,
        /// If only two of them would be out of place, those two.
        swapped: Option<[Cell; 2]>,
    },
}

/// What keeps a [stranded](Obstacle::Stranded) token from its home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The token and its home lie in different connected parts of the board.
    Apart,
    /// The token's part of the board has no blank, so nothing there can move.
    Frozen,
    /// Every way home leads through one cell, and with one blank the token cannot get beyond it.
    Gate(
        /// That cell, which is one of [`Board::cut_cells`](crate::Board::cut_cells).
        Cell,
    ),
    /// There are too few blanks for the token to pass the others in its way.
    Narrow {
        /// How many blanks its part of the board has.
        blanks: usize,
    },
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
