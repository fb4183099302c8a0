//! The kinds of puzzle that a book tells apart, each with its name and the sentences of its rule.

use super::{Answer, Entry};
use crate::board::{ADJACENT, Board, Grid};
use crate::puzzle::Puzzle;
use crate::slide::{Blocks, Metric};
use crate::view::svg::draws_whole_blocks;
use crate::words::Phrasebook;

/// What the reader is to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    Numbers,
    Waypoints,
    Tokens(Metric),
    Blocks(Blocks, Metric),
}

/// Where a move may lead.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Moves {
    /// To a cell that shares a side.
    Sides(Grid),
    King,
    Knight,
    /// Along the edges of a graph that has no grid.
    Lines,
    /// Any other leaps, which only a picture can tell.
    Leaps(Grid, Vec<[u32; 2]>),
}

impl Moves {
    fn of(board: &Board) -> Self {
        let Some(grid) = board.geometry().grid() else { return Self::Lines };
        let is_flat_square = grid == Grid::Square && board.geometry().depth() == 1;
        match board.moves_name() {
            _ if board.leaps() == [ADJACENT] => Self::Sides(grid),
            Some("king") if is_flat_square => Self::King,
            Some("knight") if is_flat_square => Self::Knight,
            _ => Self::Leaps(grid, board.leaps().to_vec()),
        }
    }
}

/// All that makes one kind of puzzle.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Rule {
    pub(super) task: Task,
    pub(super) moves: Moves,
    is_closed: bool,
    wraps: bool,
    has_layers: bool,
}

impl Rule {
    pub(super) fn of(entry: &Entry) -> Self {
        let (puzzle, board) = (&entry.puzzle, entry.puzzle.board());
        let task = match entry.answer {
            Answer::Tour(..) if puzzle.tour().waypoints.is_some() => Task::Waypoints,
            Answer::Tour(..) => Task::Numbers,
            Answer::Slides(..) if puzzle.has_blocks() => {
                Task::Blocks(puzzle.blocks(), puzzle.metric())
            }
            Answer::Slides(..) => Task::Tokens(puzzle.metric()),
        };
        let (wraps, has_layers) = (board.wrap().any(), board.geometry().depth() > 1);
        let is_closed = matches!(entry.answer, Answer::Tour(..)) && puzzle.tour().closed;
        let moves = match (&entry.answer, Moves::of(board)) {
            // Tokens slide alike on every grid, and have one example.
            (Answer::Slides(..), Moves::Sides(_)) => Moves::Sides(Grid::Square),
            (_, moves) => moves,
        };
        Self { task, moves, is_closed, wraps, has_layers }
    }

    /// What such puzzles are called.
    pub(super) fn name<'a>(&self, words: &'a Phrasebook) -> &'a str {
        match (self.task, &self.moves) {
            (Task::Numbers, Moves::King) => words.get("book_king_path"),
            (Task::Numbers, Moves::Knight) => words.get("book_knight_path"),
            (Task::Numbers, Moves::Sides(Grid::Hex | Grid::HexFlat)) => words.get("book_hex_path"),
            (Task::Numbers, _) => words.get("book_number_path"),
            (Task::Waypoints, _) => words.get("book_waypoints"),
            (Task::Tokens(_), Moves::Knight | Moves::Leaps(..)) => words.get("book_leapers"),
            (Task::Tokens(_), _) => words.get("book_tokens"),
            (Task::Blocks(..), _) => words.get("book_blocks"),
        }
    }

    /// The keys of the sentences that state it, for these `entries`.
    pub(super) fn sentences(&self, entries: &[&Entry]) -> Vec<&'static str> {
        let any_board =
            |has: fn(&Board) -> bool| entries.iter().any(|entry| has(entry.puzzle.board()));
        let (task, metric) = match self.task {
            Task::Numbers => ("rule_numbers", None),
            Task::Waypoints => ("rule_waypoints", None),
            Task::Tokens(metric) => ("rule_tokens", Some(metric)),
            Task::Blocks(_, metric) => ("rule_blocks", Some(metric)),
        };
        let moves = match self.moves {
            Moves::Sides(_) => "rule_sides",
            Moves::King => "rule_king",
            Moves::Knight => "rule_knight",
            Moves::Lines => "rule_lines",
            Moves::Leaps(..) => "rule_leaps",
        };
        let has_wildcards =
            |entry: &&Entry| entry.puzzle.has_wildcards() && !has_one_exit(&entry.puzzle);
        let sentences = [
            (task, true),
            ("rule_along", matches!(self.task, Task::Blocks(Blocks::Along, _))),
            (moves, true),
            ("rule_closed", self.is_closed),
            ("rule_layers", self.has_layers && matches!(self.moves, Moves::Sides(_))),
            ("wraps", self.wraps),
            ("rule_walls", any_board(|board| board.walls().next().is_some())),
            ("rule_holes", any_board(|board| !board.geometry().holes().is_empty())),
            (
                "linked",
                self.moves != Moves::Lines && any_board(|board| board.links().next().is_some()),
            ),
            ("rule_wildcards", metric.is_some() && entries.iter().any(has_wildcards)),
            ("rule_slides", metric == Some(Metric::Slide)),
            ("in_runs", metric == Some(Metric::Run)),
            ("rule_straight", metric == Some(Metric::Straight)),
            ("rule_drags", metric == Some(Metric::Drag)),
            ("rule_par", metric.is_some()),
        ];
        sentences.into_iter().filter_map(|(key, applies)| applies.then_some(key)).collect()
    }
}

/// Whether the goal is to bring one block to its exit, which the picture of the start shows.
pub(super) fn has_one_exit(puzzle: &Puzzle) -> bool {
    if !draws_whole_blocks(puzzle) {
        return false;
    }
    let wanted = |cell| Some((cell, puzzle.target().wanted(cell)?));
    let named =
        puzzle.board().cells().filter_map(wanted).filter(|&(_, token)| !puzzle.is_fixed(token));
    let named = Vec::from_iter(named);
    named.first().is_some_and(|&(cell, token)| {
        !token.is_blank() && puzzle.cells_with(&puzzle.shown_goal(), cell).len() == named.len()
    })
}
