//! Whether a position can reach a goal that has wildcards, and which solved position it reaches.
//!
//! Once it is settled where the blanks end, every other cell is a known place in the sequence of a
//! known orbit. The goal then wants certain tokens at some of those places, and each orbit's group
//! either has such a permutation or has not.
//!
//! A *region* is a connected set of wildcards. Slides within one keep a position solved, and take
//! its blanks anywhere in it. So only the number of blanks in each region matters, and it is enough
//! to try each way to share the spare blanks among the regions. The parts of the board are
//! independent, and are tried side by side. Most goals have one region, and take one try.

use super::{Obstacle, Solvability};
use crate::board::{Board, Cell};
use crate::graph::BreadthFirst;
use crate::outcome::Stop;
use crate::slide::goal::fill;
use crate::slide::{Goal, Position, Token};

/// A solved position that `position` can reach, or the proof that there is none. `go_on` is asked
/// before each try but the first, and each takes about linear time.
pub(crate) fn reachable_solved_position(
    board: &Board,
    goal: &Goal,
    position: &Position,
    go_on: &mut dyn FnMut() -> Result<(), Stop>,
) -> Result<Result<Position, Obstacle>, Stop> {
    let from_here = Solvability::new(board, position);
    let forest = &from_here.orbits.forest;
    let mut search = BreadthFirst::new(board.adjacency());
    let mut is_listed = vec![false; board.len()];
    let mut part_of = vec![0; board.len()];
    let mut parts = Vec::new();
    for part in &forest.parts {
        let cells = forest.cells(part);
        cells.iter().for_each(|cell| part_of[cell.index()] = parts.len());
        let named = || cells.iter().copied().filter(|&cell| goal.wanted(cell).is_some());
        let obstacle = Obstacle::Unmet { cell: named().next().unwrap_or(cells[0]) };
        let wanted = Vec::from_iter(cells.iter().map(|&cell| goal.wanted(cell)));
        let tokens = Vec::from_iter(cells.iter().map(|&cell| position[cell]));
        if fill(&wanted, &tokens).is_err() {
            return Ok(Err(obstacle));
        }
        let mut regions: Vec<Vec<Cell>> = Vec::new();
        let is_wild = |cell: Cell| goal.wanted(cell).is_none();
        for &cell in cells {
            if is_wild(cell) && !is_listed[cell.index()] {
                let visits = search.flood(board.adjacency(), &[cell], is_wild);
                visits.iter().for_each(|visit| is_listed[visit.vertex.index()] = true);
                regions.push(visits.iter().map(|visit| visit.vertex).collect());
            }
        }
        let named_blanks = wanted.iter().filter(|&&wanted| wanted == Some(Token::BLANK)).count();
        parts.push(BlankShares::new(regions, part.blanks - named_blanks, obstacle));
    }

    loop {
        let wants_a_blank = |cell: Cell| goal.wanted(cell) == Some(Token::BLANK);
        let mut is_blank: Vec<bool> = board.cells().map(wants_a_blank).collect();
        let spare_blanks = parts.iter().flat_map(BlankShares::cells);
        spare_blanks.for_each(|cell| is_blank[cell.index()] = true);
        let misfits = match from_here.arrange(goal, &is_blank) {
            Ok(solved) => return Ok(Ok(solved)),
            Err(misfits) => misfits,
        };
        // Orbits come part by part.
        let mut failed = Vec::from_iter(misfits.iter().map(|cell| part_of[cell.index()]));
        failed.dedup();
        for part in failed {
            if !parts[part].advance() {
                return Ok(Err(parts[part].obstacle));
            }
        }
        go_on()?;
    }
}

impl Solvability {
    /// A position with these blanks that meets `goal` and reaches this one's own goal. The error is
    /// a cell of each orbit that cannot be so arranged.
    fn arrange(&self, goal: &Goal, is_blank: &[bool]) -> Result<Position, Vec<Cell>> {
        let members = self.orbits.members(is_blank);
        let mut tokens = vec![Token::BLANK; is_blank.len()];
        let mut misfits = Vec::new();
        for sequence in &self.sequences {
            let members = &members[sequence.places.clone()];
            let wanted = Vec::from_iter(members.iter().map(|at| goal.wanted(at.cell)));
            let Some(image) = self.group_of(sequence).image_with(self.goal_of(sequence), &wanted)
            else {
                misfits.push(members[0].cell);
                continue;
            };
            members.iter().zip(image).for_each(|(at, token)| tokens[at.cell.index()] = token);
        }
        if misfits.is_empty() { Ok(Position::new(tokens)) } else { Err(misfits) }
    }
}

/// One way to share a part's spare blanks among its regions.
struct BlankShares {
    regions: Vec<Vec<Cell>>,
    /// By region.
    shares: Vec<usize>,
    /// What to say when every way has failed.
    obstacle: Obstacle,
}

impl BlankShares {
    /// The first way, which fills the earliest regions. They must have room for the `blanks`.
    fn new(regions: Vec<Vec<Cell>>, blanks: usize, obstacle: Obstacle) -> Self {
        let mut first = Self { shares: vec![0; regions.len()], regions, obstacle };
        first.fill_earliest(first.shares.len(), blanks);
        first
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        let shared = self.regions.iter().zip(&self.shares);
        shared.flat_map(|(region, &share): (&Vec<Cell>, &usize)| &region[..share]).copied()
    }

    /// Goes on to the next way, in colexicographic order, unless this is the last.
    fn advance(&mut self) -> bool {
        let mut earlier = 0;
        for region in 0..self.regions.len() {
            if earlier > 0 && self.shares[region] < self.regions[region].len() {
                self.shares[region] += 1;
                self.fill_earliest(region, earlier - 1);
                return true;
            }
            earlier += self.shares[region];
        }
        false
    }

    /// Shares `blanks` among the first this many `regions`.
    fn fill_earliest(&mut self, regions: usize, mut blanks: usize) {
        for (share, region) in self.shares[..regions].iter_mut().zip(&self.regions) {
            *share = blanks.min(region.len());
            blanks -= *share;
        }
    }
}
