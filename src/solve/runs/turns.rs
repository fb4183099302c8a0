//! The lines of a board, and what a turn from one to another does to the order of the tokens.
//!
//! A line state is known by its line and a *code*: the blank is pushed to the line's first cell,
//! and the classes of the tokens are then read as digits, the first cell's lowest.

use std::ops::Range;

use crate::board::Cell;
use crate::graph;
use crate::puzzle::Puzzle;
use crate::slide::Slide;

/// With more tokens, the halves of a code are too long to look up.
pub(super) const MOST_CODE_BITS: usize = 38;

/// The search for a symmetry ends after trying so many images of cells.
const MOST_IMAGES_TRIED: usize = 4096;

pub(super) struct Lines {
    cell_count: usize,
    /// By line, from end to end. An edge that has no direction is a line of two cells.
    pub cells: Vec<Vec<Cell>>,
    pub turns: Vec<Turn>,
    /// By line: the turns that leave it.
    pub turns_from: Vec<Range<usize>>,
    /// The identity, and one more if there is any.
    pub symmetries: Vec<Symmetry>,
}

/// A step between two lines that cross at `cell`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Turn {
    pub from: usize,
    pub to: usize,
    pub cell: Cell,
}

/// A symmetry of the board that keeps the blank's home and takes lines to lines. It gives the
/// image of each cell, line and turn.
pub(super) struct Symmetry {
    pub cells: Vec<Cell>,
    pub lines: Vec<usize>,
    pub turns: Vec<usize>,
}

/// By turn: how it permutes the digits of a code.
pub(super) struct DigitMoves {
    /// So many for each turn, of which some may have an empty mask.
    per_turn: usize,
    rotations: Vec<MaskedRotation>,
}

/// Some digits that all move equally far.
#[derive(Clone, Copy, Default)]
pub(super) struct MaskedRotation {
    mask: u64,
    bits: u32,
}

impl Lines {
    /// `None` if there are too many cells, if a line closes into a ring, or if the blank is on none.
    pub(super) fn new(puzzle: &Puzzle) -> Option<Self> {
        let board = puzzle.board();
        let cells = (board.len() <= MOST_CODE_BITS + 1).then(|| puzzle.pushes().lines())?;
        let edges_on_lines: usize = cells.iter().map(|line| line.len() - 1).sum();

        let (turns, turns_from, symmetries) = Default::default();
        let mut lines = Self { cell_count: board.len(), cells, turns, turns_from, symmetries };
        for from in 0..lines.cells.len() {
            let mut turns = Vec::new();
            for &cell in &lines.cells[from] {
                let others = lines.through(cell).filter(|&to: &usize| to != from);
                turns.extend(others.map(|to: usize| Turn { from, to, cell }));
            }
            lines.turns_from.push(lines.turns.len()..lines.turns.len() + turns.len());
            lines.turns.extend(turns);
        }

        let home = puzzle.goal().blanks().next()?;
        let mut tries = 0..MOST_IMAGES_TRIED;
        let of_graph = graph::symmetries(board.adjacency(), || tries.next().is_some());
        let keeping_home = of_graph.filter(|images| images[home.index()] == home);
        lines.symmetries =
            keeping_home.filter_map(|images| lines.symmetry(images)).take(2).collect();
        let is_usable = lines.through(home).next().is_some() && !lines.symmetries.is_empty();
        (is_usable && edges_on_lines == board.edges().count()).then_some(lines)
    }

    fn symmetry(&self, cells: Vec<Cell>) -> Option<Symmetry> {
        let line_image = |line: &Vec<Cell>| {
            let image = || line.iter().map(|cell| &cells[cell.index()]);
            let is_image = |other: &Vec<Cell>| image().eq(other) || image().rev().eq(other);
            self.cells.iter().position(is_image)
        };
        let lines: Vec<usize> = self.cells.iter().map(line_image).collect::<Option<_>>()?;
        let turn_image = |&Turn { from, to, cell }: &Turn| {
            let image = Turn { from: lines[from], to: lines[to], cell: cells[cell.index()] };
            self.turns.iter().position(|&other| other == image)
        };
        let turns = self.turns.iter().map(turn_image).collect::<Option<_>>()?;
        Some(Symmetry { cells, lines, turns })
    }

    /// The lines that hold `cell`.
    pub(super) fn through(&self, cell: Cell) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&line: &usize| self.cells[line].contains(&cell))
    }

    /// The run that takes the blank along `line`, from one of its cells to another.
    pub(super) fn run(&self, line: usize, from: Cell, to: Cell) -> Vec<Slide> {
        let cells = &self.cells[line];
        let place = |cell: Cell| cells.iter().position(|&other| other == cell);
        let [start, end] = [from, to].map(|cell| place(cell).expect("it is on the line"));
        let forwards = cells[start.min(end)..=start.max(end)].windows(2);
        let forwards = forwards.map(|pair| Slide { from: pair[1], to: pair[0] });
        if start < end { forwards.collect() } else { forwards.rev().map(Slide::reversed).collect() }
    }

    /// The code of the line state on `line` that has these `classes` by cell, and this `blank`.
    pub(super) fn code(&self, line: usize, classes: &[u8], blank: Cell, digit_bits: usize) -> u64 {
        let digits = self.digits(line, classes.to_vec(), blank);
        digits.iter().rev().fold(0, |code: u64, &digit: &u8| code << digit_bits | u64::from(digit))
    }

    /// What stands on each cell but the blank's, once that is pushed to the start of `line`.
    fn digits(&self, line: usize, mut by_cell: Vec<u8>, blank: Cell) -> Vec<u8> {
        let first = self.cells[line][0];
        self.push(line, &mut by_cell, blank, first);
        by_cell.remove(first.index());
        by_cell
    }

    fn push(&self, line: usize, by_cell: &mut [u8], from: Cell, to: Cell) {
        for slide in self.run(line, from, to) {
            by_cell.swap(slide.from.index(), slide.to.index());
        }
    }

    /// Follows each digit through each turn.
    pub(super) fn digit_moves(&self, digit_bits: usize) -> DigitMoves {
        let rotations_of = |turn: &Turn| {
            let first = self.cells[turn.from][0];
            let mut places: Vec<u8> = (0..self.cell_count as u8 - 1).collect();
            places.insert(first.index(), 0);
            self.push(turn.from, &mut places, first, turn.cell);
            let mut masks = [0; u64::BITS as usize];
            for (new, old) in self.digits(turn.to, places, turn.cell).into_iter().enumerate() {
                let bits = (new.wrapping_sub(old.into())).wrapping_mul(digit_bits) % masks.len();
                masks[bits] |= ((1 << digit_bits) - 1) << (usize::from(old) * digit_bits);
            }
            let used = (0..).zip(masks).filter(|&(_, mask): &(u32, u64)| mask != 0);
            used.map(|(bits, mask): (u32, u64)| MaskedRotation { mask, bits }).collect()
        };
        let mut by_turn: Vec<Vec<MaskedRotation>> = self.turns.iter().map(rotations_of).collect();
        let per_turn = by_turn.iter().map(Vec::len).max().unwrap_or(0);
        by_turn.iter_mut().for_each(|list| list.resize(per_turn, MaskedRotation::default()));
        DigitMoves { per_turn, rotations: by_turn.concat() }
    }
}

impl DigitMoves {
    /// The code that `turn` makes of `code`.
    #[inline(always)]
    pub(super) fn apply(&self, turn: usize, code: u64) -> u64 {
        let rotations = &self.rotations[turn * self.per_turn..][..self.per_turn];
        let mut moved = 0;
        for &MaskedRotation { mask, bits } in rotations {
            moved |= (code & mask).rotate_left(bits);
        }
        moved
    }
}
