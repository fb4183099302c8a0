//! Why a position cannot reach the goal.

use super::group::{PermutationGroup, sorted};
use super::orbits::{Member, PartOrbits};
use super::{Sequence, Solvability};
use crate::board::Cell;
use crate::graph;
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
    /// The goal has wildcards, and no arrangement that slides can make of one connected part of the
    /// board fills the other cells as it asks.
    Unmet {
        /// A cell of that part.
        cell: Cell,
    },
    /// The goal wants a block where none could come, even on an empty board.
    OutOfReach {
        /// A cell of that block in the goal.
        cell: Cell,
    },
    /// Every position that the blocks can reach has been tried.
    Exhausted {
        /// How many there are, with blocks that can take one another's places not told apart.
        positions: u64,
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
    /// Explains an orbit whose `members` have other `tokens` than it has in the goal.
    pub(super) fn explain_wrong_tokens(
        &self,
        sequence: &Sequence,
        members: &[Member],
        tokens: &[Token],
    ) -> Obstacle {
        let (found, wanted) = (sorted(tokens), sorted(self.goal_of(sequence)));
        let is_surplus = |&token: &Token| occurrences(&found, token) > occurrences(&wanted, token);
        let place = tokens.iter().position(is_surplus);
        let place = place.expect("equally many tokens with other labels have a surplus");
        let cell = members[place].cell;

        let mut in_goal = (0..self.goal.len()).filter(|&at: &usize| self.goal[at] == tokens[place]);
        match (in_goal.next(), in_goal.next()) {
            (Some(only), None) => {
                let home = self.homes[only];
                let cause = self.cause(members[place], home);
                Obstacle::Stranded { token: cell, home, cause }
            }
            _ => Obstacle::Crowded { token: cell },
        }
    }

    /// What keeps a token from a `home` that belongs to another orbit.
    fn cause(&self, token: Member, home: Cell) -> Cause {
        let forest = &self.orbits.forest;
        let part = self.orbits.by_part().find(|(part, _)| forest.cells(part).contains(&token.cell));
        let (part, orbits) = part.expect("every cell lies in a part");
        if part.blanks == 0 {
            return Cause::Frozen;
        }
        if !forest.cells(part).contains(&home) {
            return Cause::Apart;
        }
        if let PartOrbits::Blocks { first_orbit, blocks } = orbits {
            // The token never leaves its block, which has just one cell nearest to its home.
            let from_home = graph::distances(self.board.adjacency(), [home]);
            let block = blocks[token.orbit - first_orbit].iter().copied();
            let nearest = block.min_by_key(|cell| from_home[cell.index()]);
            if let Some(gate) = nearest.filter(|&cell| cell != home) {
                return Cause::Gate(gate);
            }
        }
        Cause::Narrow { blanks: part.blanks }
    }

    /// Explains an orbit that has the right `tokens`, in an order that its group does not allow.
    pub(super) fn explain_wrong_order(
        &self,
        sequence: &Sequence,
        members: &[Member],
        tokens: &[Token],
    ) -> Obstacle {
        let goal = self.goal_of(sequence);
        let wrong_places: Vec<usize> =
            (0..goal.len()).filter(|&place: &usize| goal[place] != tokens[place]).collect();
        let first = wrong_places[0];
        let token = members[first].cell;
        match self.group_of(sequence) {
            PermutationGroup::Trivial => {
                let other = wrong_places.iter().find(|&&at: &&usize| tokens[at] == goal[first]);
                let other = *other.expect("the orbit holds every label of the goal");
                Obstacle::Order { tokens: [token, members[other].cell] }
            }
            PermutationGroup::Cyclic => Obstacle::Ring { token },
            PermutationGroup::Wilson(_) => Obstacle::Wilson { token },
            PermutationGroup::Alternating | PermutationGroup::Symmetric => {
                let swapped = match wrong_places[..] {
                    [_, second] => Some([token, members[second].cell]),
                    _ => None,
                };
                Obstacle::Parity { token, swapped }
            }
        }
    }
}

/// How often `token` stands in a sorted list.
fn occurrences(sorted: &[Token], token: Token) -> usize {
    let start = sorted.partition_point(|&other| other < token);
    sorted[start..].partition_point(|&other| other == token)
}
