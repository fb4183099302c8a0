//! Numbers the positions that can reach the goal from 0, with no gaps: a perfect ranking.
//!
//! A *rank* is a number in mixed radix. Its most significant digit is the placement of the blanks,
//! and each orbit has one more digit for the order of its tokens (see `placements`). Parity, tokens
//! that only circle a ring, and tokens that cannot leave their piece of the board all shorten the
//! digits. Since orbits permute independently, no rank is then wasted. The one exception is
//! Wilson's graph of seven cells, whose 120 permutations are ranked among all 720.

use super::arrangements::Arrangements;
use super::cell_order::{OrderedBoard, blank_cells};
use super::digit::OrbitDigit;
use super::placements::{Freedom, PlacementList};
use super::size;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Token};

/// Numbers the positions of one puzzle.
#[derive(Debug)]
pub(super) struct Ranking {
    pub order: OrderedBoard,
    pub placements: PlacementDigit,
    /// By orbit, the least significant first.
    pub digits: Vec<OrbitDigit>,
    pub ranks_per_placement: u64,
}

/// Numbers the placements of the blanks.
#[derive(Debug)]
pub(super) enum PlacementDigit {
    /// Every arrangement is ranked, so there is one orbit and no placement need be stored. They are
    /// the arrangements of a 0 for each blank and a 1 for each token.
    Computed(Arrangements),
    Listed(PlacementList),
}

impl Ranking {
    /// Ranks a puzzle's positions, unless this many `bits` for each would not fit in memory.
    pub(super) fn new(puzzle: &Puzzle, bits: u64, budget: &Budget) -> Result<Self, Stop> {
        let positions = size::positions(puzzle)?;
        budget.fit(positions.div_ceil(8) * bits)?;
        let order = OrderedBoard::new(puzzle.board());
        let goal = order.read(puzzle.goal());
        let marks = marks_of_one_orbit(&goal);

        let (placements, digits) = if positions == size::arrangements(puzzle.goal().tally()) {
            let blanks = blank_cells(&marks).count();
            let placements = Arrangements::new(&[blanks, goal.len() - blanks]);
            (PlacementDigit::Computed(placements), orbit_digits(&goal, &marks, &[Freedom::Any]))
        } else {
            let list = PlacementList::new(&order, &marks, budget)?;
            let digits = orbit_digits(&goal, &list.placements[0].marks, &list.freedoms);
            (PlacementDigit::Listed(list), digits)
        };
        let ranks_per_placement = digits.last().map_or(1, OrbitDigit::size);
        let ranking = Self { order, placements, digits, ranks_per_placement };
        // Wilson's exception makes more ranks than positions.
        budget.fit(ranking.size().div_ceil(8) * bits)?;
        Ok(ranking)
    }

    /// One more than the highest rank.
    pub(super) fn size(&self) -> u64 {
        let placements = match &self.placements {
            PlacementDigit::Computed(arrangements) => arrangements.size(),
            PlacementDigit::Listed(list) => list.placements.len() as u64,
        };
        placements.saturating_mul(self.ranks_per_placement)
    }

    /// The rank of a position. `None` proves that it cannot reach the goal.
    pub(super) fn rank(&self, position: &Position) -> Option<u64> {
        if position.tokens().len() != self.order.cells.len() {
            return None;
        }
        let tokens = self.order.read(position);
        let marks = marks_of_one_orbit(&tokens);
        match &self.placements {
            PlacementDigit::Computed(arrangements) => {
                let labels = marks.iter().map(|&mark: &u32| mark as usize);
                self.rank_in_placement(arrangements.rank(labels, false)?, &tokens, &marks, &[false])
            }
            PlacementDigit::Listed(list) => {
                let number = *list.numbers.get(&blank_cells(&marks).collect::<Vec<usize>>())?;
                let placement = &list.placements[number];
                self.rank_in_placement(number as u64, &tokens, &placement.marks, &placement.odd)
            }
        }
    }

    /// The rank of `tokens`, given the number, the marks and the parities of their placement.
    fn rank_in_placement(
        &self,
        number: u64,
        tokens: &[Token],
        marks: &[u32],
        odd: &[bool],
    ) -> Option<u64> {
        let mut rank = number * self.ranks_per_placement;
        for (orbit, sequence) in sequences(tokens, marks, self.digits.len()).iter().enumerate() {
            rank += self.digits[orbit].rank(sequence, odd[orbit])?;
        }
        Some(rank)
    }
}

/// 0 for each blank, and 1 for each token.
fn marks_of_one_orbit(tokens: &[Token]) -> Vec<u32> {
    tokens.iter().map(|token| u32::from(!token.is_blank())).collect()
}

/// The digit of each orbit, given the goal's tokens and the marks of its placement.
fn orbit_digits(goal: &[Token], marks: &[u32], freedoms: &[Freedom]) -> Vec<OrbitDigit> {
    let mut digits: Vec<OrbitDigit> = Vec::new();
    for (sequence, &freedom) in sequences(goal, marks, freedoms.len()).iter().zip(freedoms) {
        let stride = digits.last().map_or(1, OrbitDigit::size);
        digits.push(OrbitDigit::new(sequence, freedom, stride));
    }
    digits
}

/// The sequence of each orbit.
fn sequences(tokens: &[Token], marks: &[u32], orbits: usize) -> Vec<Vec<Token>> {
    let mut sequences = vec![Vec::new(); orbits];
    for (&token, &mark) in tokens.iter().zip(marks) {
        if mark != 0 {
            sequences[mark as usize - 1].push(token);
        }
    }
    sequences
}
