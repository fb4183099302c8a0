//! Which positions reach the goal, decided, counted and sampled without searching positions.
//!
//! Within a connected part the blanks can go anywhere, so what matters is what becomes of the
//! tokens. They fall into *orbits*: the tokens of one orbit can take each other's places, and
//! those of two never can. Wherever the blanks stand, each orbit's tokens can be listed as a
//! *sequence*, in such a way that merely moving the blanks elsewhere keeps the sequence (`orbits`).
//! The other slides permute each sequence by a known group (`group`), independently of the rest.
//!
//! So a position reaches the goal exactly if each part has the goal's number of blanks, and each
//! orbit's sequence is one that its group makes of the goal's. Deciding, counting and sampling
//! all take about linear time.

mod forest;
mod group;
mod multinomial;
mod obstacle;
mod orbits;
mod permutation;
mod rooms;
mod wildcards;
mod wilson;

use std::ops::Range;

use num_bigint::BigUint;

use self::group::{PermutationGroup, sorted};
use self::multinomial::FactoredCount;
pub(crate) use self::multinomial::multinomial;
pub use self::obstacle::{Cause, Obstacle};
use self::orbits::{Orbits, PartOrbits};
pub(crate) use self::permutation::{is_odd, rotations};
pub(crate) use self::wildcards::reachable_solved_position;
use crate::board::{Board, Cell};
use crate::random::Random;
use crate::slide::{Position, Token};

/// What slides can and cannot do on one board with one goal.
#[derive(Clone, Debug)]
pub(crate) struct Solvability {
    board: Board,
    orbits: Orbits,
    /// The goal's sequences, one orbit after another.
    goal: Vec<Token>,
    /// The cell on which the goal has each of those tokens.
    homes: Vec<Cell>,
    /// Where each sequence lies in these two lists. An orbit with no tokens is left out.
    sequences: Vec<Sequence>,
}

/// The places of one orbit in a list of all the tokens. They are the same for every position whose
/// parts hold the right numbers of blanks.
#[derive(Clone, Debug)]
struct Sequence {
    orbit: usize,
    places: Range<usize>,
}

/// What a solver needs to know of a connected part in order to take it apart.
pub(crate) enum PartKind<'a> {
    /// The cells come from one end of a path to the other.
    Path,
    /// The cells come in their order round a ring.
    Ring,
    /// One blank and a junction. The first cell is the blank's home. Each block lists the cell by
    /// which the blank enters it and then the others, and comes after the block that leads to it.
    Blocks(&'a [Vec<Cell>]),
    /// Several blanks and a junction: see [`Solvability::room`].
    Rooms,
}

/// What slides can do with the tokens of one orbit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Freedom {
    /// No token ever passes another.
    InOrder,
    /// Three or more tokens go round a ring, and keep their order.
    Circling,
    /// The tokens can pass each other.
    Mixing,
}

impl Solvability {
    pub(crate) fn new(board: &Board, goal: &Position) -> Self {
        let orbits = Orbits::new(board.adjacency(), goal);
        let members = orbits.members(&blank_flags(goal));
        let mut homes = Vec::with_capacity(members.len());
        let mut sequences = Vec::new();
        for of_one_orbit in members.chunk_by(|a, b| a.orbit == b.orbit) {
            let start = homes.len();
            homes.extend(of_one_orbit.iter().map(|member| member.cell));
            sequences.push(Sequence { orbit: of_one_orbit[0].orbit, places: start..homes.len() });
        }
        let goal = homes.iter().map(|&home| goal[home]).collect();
        Self { board: board.clone(), orbits, goal, homes, sequences }
    }

    /// Decides whether `position`, which holds the goal's tokens, can reach the goal.
    pub(crate) fn check(&self, position: &Position) -> Result<(), Obstacle> {
        let is_blank = blank_flags(position);
        self.check_blanks(&is_blank)?;

        let members = self.orbits.members(&is_blank);
        let tokens: Vec<Token> = members.iter().map(|member| position[member.cell]).collect();
        // A token in the wrong orbit is the plainer reason, so it is looked for first.
        for sequence in &self.sequences {
            let places = sequence.places.clone();
            let (wanted, found) = (self.goal_of(sequence), &tokens[places.clone()]);
            if wanted != found && sorted(wanted) != sorted(found) {
                return Err(self.explain_wrong_tokens(sequence, &members[places], found));
            }
        }
        for sequence in &self.sequences {
            let places = sequence.places.clone();
            let found = &tokens[places.clone()];
            if !self.group_of(sequence).allows(self.goal_of(sequence), found) {
                return Err(self.explain_wrong_order(sequence, &members[places], found));
            }
        }
        Ok(())
    }

    /// Checks that each part holds as many blanks as it does in the goal.
    fn check_blanks(&self, is_blank: &[bool]) -> Result<(), Obstacle> {
        let forest = &self.orbits.forest;
        for part in &forest.parts {
            let cells = forest.cells(part);
            let found = cells.iter().filter(|cell| is_blank[cell.index()]).count();
            if found != part.blanks {
                return Err(Obstacle::Blanks { cell: cells[0], found, wanted: part.blanks });
            }
        }
        Ok(())
    }

    /// The number of positions that reach the goal, itself included.
    pub(crate) fn count(&self) -> BigUint {
        let mut count = FactoredCount::default();
        for part in &self.orbits.forest.parts {
            count.multiply_by_multinomial([part.blanks, part.tokens()]);
        }
        for sequence in &self.sequences {
            self.group_of(sequence).count_images(self.goal_of(sequence), &mut count);
        }
        count.value()
    }

    /// A uniform draw from the positions that reach the goal, itself included.
    pub(crate) fn sample(&self, random: &mut Random) -> Position {
        let is_blank = self.sample_blanks(random);
        let mut permuted = self.goal.clone();
        for sequence in &self.sequences {
            self.group_of(sequence).scramble(&mut permuted[sequence.places.clone()], random);
        }
        let mut tokens = vec![Token::BLANK; is_blank.len()];
        for (member, token) in self.orbits.members(&is_blank).into_iter().zip(permuted) {
            tokens[member.cell.index()] = token;
        }
        Position::new(tokens)
    }

    /// By cell: whether it is blank. Each part gets a uniform subset, by Floyd's algorithm.
    fn sample_blanks(&self, random: &mut Random) -> Vec<bool> {
        let forest = &self.orbits.forest;
        let mut is_blank = vec![false; self.board.len()];
        for part in &forest.parts {
            let cells = forest.cells(part);
            for last in part.tokens()..cells.len() {
                let drawn = cells[random.below(last + 1)];
                let blank = if is_blank[drawn.index()] { cells[last] } else { drawn };
                is_blank[blank.index()] = true;
            }
        }
        is_blank
    }

    /// Whether the goal has a legal slide, and so is not the only solvable position.
    pub(crate) fn can_move(&self) -> bool {
        self.movable_parts().next().is_some()
    }

    /// Each orbit, as the cells on which the goal has its tokens.
    pub(crate) fn orbits(&self) -> impl Iterator<Item = (Freedom, &[Cell])> {
        self.sequences.iter().map(|sequence| {
            let homes = &self.homes[sequence.places.clone()];
            let freedom = match (self.group_of(sequence), homes.len()) {
                (PermutationGroup::Trivial, _) | (_, 1) => Freedom::InOrder,
                (PermutationGroup::Cyclic, 3..) => Freedom::Circling,
                _ => Freedom::Mixing,
            };
            (freedom, homes)
        })
    }

    /// Whether all the tokens lie in one orbit.
    pub(crate) fn is_one_orbit(&self) -> bool {
        self.sequences.len() == 1
    }

    /// Whether the board is made of paths and rings only. There tokens keep their order, and a
    /// shortest solution is a matter of arithmetic.
    pub(crate) fn is_paths_and_rings(&self) -> bool {
        self.movable_parts().all(|(_, kind)| matches!(kind, PartKind::Path | PartKind::Ring))
    }

    /// The cells and the kind of each part that has both a token and a blank.
    pub(crate) fn movable_parts(&self) -> impl Iterator<Item = (&[Cell], PartKind<'_>)> {
        self.orbits.by_part().filter(|(part, _)| part.can_move()).map(|(part, orbits)| {
            let kind = match orbits {
                PartOrbits::InOrder { .. } => PartKind::Path,
                PartOrbits::Ring { .. } => PartKind::Ring,
                PartOrbits::Blocks { blocks, .. } => PartKind::Blocks(blocks),
                PartOrbits::Rooms { .. } => PartKind::Rooms,
            };
            (self.orbits.forest.cells(part), kind)
        })
    }

    /// On a part of [`PartKind::Rooms`], the number of the room that holds `cell`, if tokens can
    /// pass each other at that cell. With `k` blanks, a room's tokens stay within `k - 1` moves of
    /// such cells. Whenever all the blanks are that near too, no other token is.
    pub(crate) fn room(&self, cell: Cell) -> Option<usize> {
        self.orbits.rooms.of_crossing(cell)
    }

    /// Whether the edge between two neighbours lies on no cycle.
    pub(crate) fn is_bridge(&self, a: Cell, b: Cell) -> bool {
        self.orbits.forest.trees.is_bridge(a, b)
    }

    fn goal_of(&self, sequence: &Sequence) -> &[Token] {
        &self.goal[sequence.places.clone()]
    }

    fn group_of(&self, sequence: &Sequence) -> &PermutationGroup {
        &self.orbits.groups[sequence.orbit]
    }
}

/// By cell: whether it is blank.
fn blank_flags(position: &Position) -> Vec<bool> {
    position.tokens().iter().map(|token| token.is_blank()).collect()
}
