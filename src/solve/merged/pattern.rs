//! A pattern database that counts every move (Culberson and Schaeffer, 1998).
//!
//! It keeps the blanks and a few labels, whose tokens and blanks are its *pieces*, and merges all
//! other tokens. Moves that solve a position also solve it once those are merged. So its distance
//! then is no greater, and changes by at most one with each move, in either metric.
//!
//! This is a census, but one that lists the cells of a few pieces where `census` ranks whole
//! sequences. That wastes the entries in which two pieces share a cell, and is several times as
//! fast to take and to look up.

use crate::board::Cell;
use crate::census::arrangements;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token};

/// A cell is a byte, of which one value is left for a piece that is not there.
pub(super) const MOST_CELLS: usize = u8::MAX as usize;
const MOST_PIECES: usize = 16;

/// The cell of each piece. Those of one label are ascending, and the blanks come first.
type Placing = [u8; MOST_PIECES];

/// Stands for a placing that is not yet reached. In the end it is a bound on those that are left.
const UNSEEN: u8 = u8::MAX;

/// The cells of a position, sorted by their tokens and then by themselves.
pub(super) struct CellsByToken([u8; MOST_CELLS]);

impl CellsByToken {
    /// `starts` is from [`Self::starts`].
    #[inline]
    pub(super) fn new(position: &Position, mut starts: [u8; MOST_CELLS + 1]) -> Self {
        let mut cells = [0; MOST_CELLS];
        for (cell, token) in position.iter() {
            let place = &mut starts[token.index()];
            cells[usize::from(*place)] = cell.index() as u8;
            *place += 1;
        }
        Self(cells)
    }

    /// By token: where its cells begin, for any position of `puzzle`.
    pub(super) fn starts(puzzle: &Puzzle) -> [u8; MOST_CELLS + 1] {
        let mut starts = [0; _];
        for (token, count) in puzzle.goal().tally().into_iter().enumerate().take(MOST_CELLS) {
            starts[token + 1] = starts[token] + count as u8;
        }
        starts
    }
}

pub(super) struct PatternTable {
    pieces: Vec<Piece>,
    /// By placing: the fewest moves, up to [`UNSEEN`].
    distances: Vec<u8>,
}

struct Piece {
    /// Its place in [`CellsByToken`].
    place: usize,
    /// Whether the piece before it has the same label.
    is_repeat: bool,
    /// By cell: what it adds to the number of a placing. That has a digit for each label, which
    /// ranks its set of cells in the combinatorial number system.
    weights: Vec<u32>,
}

impl PatternTable {
    /// The entries of a table whose labels have these `counts`, unless it has too many pieces.
    pub(super) fn entries(cells: usize, counts: &[usize]) -> Option<u64> {
        let sets = counts.iter().map(|&count: &usize| binomial(cells, count));
        (counts.iter().sum::<usize>() <= MOST_PIECES).then(|| sets.fold(1, u64::saturating_mul))
    }

    /// Searches breadth-first from the solved positions. The `kept` labels are ascending, begin
    /// with the blank's, and make fewer than 2^32 [entries](Self::entries).
    pub(super) fn new(puzzle: &Puzzle, kept: &[usize], budget: &Budget) -> Result<Self, Stop> {
        let (cells, counts) = (puzzle.board().len(), puzzle.goal().tally());
        let starts = CellsByToken::starts(puzzle);
        let (mut pieces, mut entries) = (Vec::new(), 1);
        for &label in kept {
            pieces.extend((0..counts[label]).map(|earlier: usize| Piece {
                place: usize::from(starts[label]) + earlier,
                is_repeat: earlier > 0,
                weights:
                    (0..cells).map(|at| (entries * binomial(at, earlier + 1)) as u32).collect(),
            }));
            entries *= binomial(cells, counts[label]);
        }
        budget.fit(entries)?;
        let mut table = Self { pieces, distances: vec![UNSEEN; entries as usize] };

        let class = |label: usize| Token::new(kept.binary_search(&label).unwrap_or(kept.len()));
        let merged = puzzle.target().merged(&Vec::from_iter((0..counts.len()).map(class)));
        let merged = puzzle.with_numbered_goal(merged);
        let merged_starts = CellsByToken::starts(&merged);
        let mut layer = Vec::new();
        for solved in merged.target().solved_positions() {
            budget.check_at(layer.len())?;
            let (sorted, count) = (CellsByToken::new(&solved, merged_starts), table.pieces.len());
            let mut placing = [u8::MAX; MOST_PIECES];
            placing[..count].copy_from_slice(&sorted.0[..count]);
            table.reach(placing, 0, &mut layer);
        }
        for distance in 1..UNSEEN {
            budget.report("building lookup tables", distance.into(), 0);
            let mut next = Vec::new();
            for (done, &placing) in layer.iter().enumerate() {
                budget.check_at(done)?;
                table.expand(puzzle, counts[0], placing, distance, &mut next);
            }
            budget.fit(entries + 2 * (layer.len() + next.len()) as u64 * MOST_PIECES as u64)?;
            layer = next;
        }
        Ok(table)
    }

    /// Reaches each placing that is one move from this one, whose first pieces are the `blanks`.
    #[inline]
    fn expand(
        &mut self,
        puzzle: &Puzzle,
        blanks: usize,
        placing: Placing,
        distance: u8,
        next: &mut Vec<Placing>,
    ) {
        let (adjacency, pushes) = (puzzle.board().adjacency(), puzzle.pushes());
        for blank in 0..blanks {
            let to = Cell::new(placing[blank].into());
            for &from in &adjacency[to] {
                let mut after = placing;
                for slide in pushes.line(Slide { from, to }) {
                    let [from, to] = [slide.from, slide.to].map(|cell| cell.index() as u8);
                    if after[..blanks].contains(&from) {
                        break;
                    }
                    let exchange = |cell: u8| u8::from(cell == from || cell == to) * (from ^ to);
                    after = after.map(|cell: u8| cell ^ exchange(cell));
                    self.reach(after, distance, next);
                }
            }
        }
    }

    /// Adds a placing to `layer` if it is new. The pieces of a label may be in any order.
    #[inline(always)]
    fn reach(&mut self, mut placing: Placing, distance: u8, layer: &mut Vec<Placing>) {
        for mut piece in 1..self.pieces.len() {
            while self.pieces[piece].is_repeat && placing[piece - 1] > placing[piece] {
                placing.swap(piece - 1, piece);
                piece -= 1;
            }
        }
        let weight = |(piece, &cell): (&Piece, &u8)| piece.weights[usize::from(cell)];
        let number: u32 = self.pieces.iter().zip(&placing).map(weight).sum();
        let entry = &mut self.distances[number as usize];
        if *entry == UNSEEN {
            *entry = distance;
            layer.push(placing);
        }
    }

    /// No solution of the position that has these `cells` is shorter than this.
    #[inline]
    pub(super) fn estimate(&self, cells: &CellsByToken) -> usize {
        let weight = |piece: &Piece| piece.weights[usize::from(cells.0[piece.place])];
        self.distances[self.pieces.iter().map(weight).sum::<u32>() as usize].into()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.distances.len() as u64
    }
}

fn binomial(all: usize, chosen: usize) -> u64 {
    all.checked_sub(chosen).map_or(0, |rest: usize| arrangements([chosen, rest]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::census::Distances;
    use crate::{Limits, Metric};

    #[test]
    fn a_table_is_the_census_of_the_merged_puzzle() {
        let limits = Limits::default();
        let board = Puzzle::bundled("eight").unwrap().with_goal("1 2 2/3 4 5/_ 4 _").unwrap();
        let class_of = [0, 1, 2, 3, 3, 3].map(Token::new);
        for goal in ["1 2 2/3 4 5/_ 4 _", "2 ? 1/? 4 ?/? ? _"] {
            for metric in [Metric::Slide, Metric::Run] {
                let puzzle = board.with_goal(goal).unwrap().with_metric(metric);
                let table = PatternTable::new(&puzzle, &[0, 1, 2], &limits.start()).unwrap();
                let merged = puzzle.with_numbered_goal(puzzle.target().merged(&class_of));
                let census = Distances::new(&merged, &limits).found().unwrap();
                for position in puzzle.shuffles(1).unwrap().take(300) {
                    let cells = CellsByToken::new(&position, CellsByToken::starts(&puzzle));
                    let distance = census.distance(&position.merged(&class_of));
                    assert_eq!(Some(table.estimate(&cells)), distance);
                }
            }
        }
    }
}
