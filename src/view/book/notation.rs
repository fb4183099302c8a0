//! A solution in signs that need no language.
//!
//! A move is a label with an arrow for each cell that its token slides: `B↓`, `A→→↑`. Where that would not tell
//! which slide is meant, as with a knight's moves or with labels that repeat, a move lists cells: `A1–B3`.

use crate::levels::Problem;
use crate::puzzle::Puzzle;
use crate::slide::Slide;

/// The moves of a solution.
pub(super) struct Notation {
    pub(super) moves: Vec<String>,
    /// Whether they list cells, so that the reader needs the cells' names.
    pub(super) names_cells: bool,
}

impl Notation {
    pub(super) fn of(puzzle: &Puzzle, problem: &Problem) -> Self {
        match with_arrows(puzzle, problem) {
            Some(moves) => Self { moves, names_cells: false },
            None => Self { moves: with_cells(puzzle, &problem.solution), names_cells: true },
        }
    }
}

fn with_arrows(puzzle: &Puzzle, problem: &Problem) -> Option<Vec<String>> {
    let (board, mut position) = (puzzle.board(), problem.position.clone());
    let direction = |slide: Slide| board.geometry().direction(slide.from, slide.to);
    let write = |slides: &[Slide]| {
        let (mut text, mut last_cell) = (String::new(), None);
        for &slide in slides {
            let (token, way) = (position[slide.from], direction(slide)?);
            let reads_alike =
                |&other: &Slide| position[other.from] == token && direction(other) == Some(way);
            if puzzle.slides(&position).into_iter().filter(reads_alike).count() > 1 {
                return None;
            }
            if last_cell.replace(slide.to) != Some(slide.from) {
                text += &puzzle.label(token);
            }
            text.push(way.arrow());
            puzzle.apply(&mut position, slide);
        }
        Some(text)
    };
    puzzle.metric().moves(board, &problem.solution).map(write).collect()
}

fn with_cells(puzzle: &Puzzle, solution: &[Slide]) -> Vec<String> {
    let board = puzzle.board();
    let route = |slides: &[Slide]| {
        let cells = [slides[0].from].into_iter().chain(slides.iter().map(|slide| slide.to));
        Vec::from_iter(cells.map(|cell| board.name(cell))).join("–")
    };
    let write = |slides: &[Slide]| {
        Vec::from_iter(slides.chunk_by(|a, b| a.to == b.from).map(route)).join(",")
    };
    puzzle.metric().moves(board, solution).map(write).collect()
}
