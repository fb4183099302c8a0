//! A small worked example of each rule.

use super::kinds::{Moves, Rule, Task};
use super::notation::Notation;
use super::page::cell_to_fit;
use super::puzzles::captioned;
use super::{Answer, Entry};
use crate::board::{Board, Cell, Grid};
use crate::levels::Problem;
use crate::puzzle::{ClueKind, Puzzle, TourRules};
use crate::tour::Tour;
use crate::view::svg::{Figure, Picture};
use crate::words::Phrasebook;

/// In millimetres: an example's cells, and the room for one figure.
const CELL: f64 = 8.5;
const ROOM: [f64; 2] = [50.0, 34.0];

/// A tour, and the steps of it that decide it.
struct TourExample {
    /// The keys of its `[board]`.
    board: &'static str,
    /// By cell: its step.
    answer: &'static [u32],
    given: &'static [u32],
    /// The steps that decide it as waypoints.
    waypoints: &'static [u32],
}

const SIDES: TourExample = TourExample {
    board: "width = 4\nheight = 3",
    answer: &[1, 2, 9, 10, 4, 3, 8, 11, 5, 6, 7, 12],
    given: &[1, 5, 8, 12],
    waypoints: &[1, 2, 4, 9, 12],
};
const HEXAGONS: TourExample = TourExample {
    board: "grid = 'hex'\nradius = 1",
    answer: &[1, 2, 5, 4, 3, 6, 7],
    given: &[1, 3, 7],
    waypoints: &[1, 3, 5, 7],
};
const KING: TourExample = TourExample {
    board: "width = 3\nheight = 3\nmoves = 'king'",
    answer: &[1, 3, 4, 2, 6, 5, 7, 8, 9],
    given: &[1, 4, 6, 9],
    waypoints: &[1, 2, 4, 5, 6, 7, 9],
};
const KNIGHT: TourExample = TourExample {
    board: "width = 4\nheight = 3\nmoves = 'knight'",
    answer: &[1, 4, 7, 10, 12, 9, 2, 5, 3, 6, 11, 8],
    given: &[1, 3, 6, 9, 12],
    waypoints: &[1, 6, 12],
};
const LINES: TourExample = TourExample {
    board: "cells = ['a', 'b', 'c', 'd', 'e']\nat = [[1, 0], [2, 0.7], [2, 1.7], [0, 1.7], [0, 0.7]]\n\
            edges = [['a', 'b'], ['b', 'c'], ['c', 'd'], ['d', 'e'], ['e', 'a'], ['b', 'e']]",
    answer: &[1, 5, 4, 3, 2],
    given: &[1, 3, 5],
    waypoints: &[1, 3, 5],
};

/// A puzzle file with a start, and the moves that solve it.
const TOKENS: [&str; 2] = ["[board]\nwidth = 3\nheight = 2\n[tokens]\nstart = '1 _ 3/4 2 5'", "UL"];
const LEAPER: [&str; 2] = [
    "[board]\nwidth = 3\nheight = 3\nmoves = 'knight'\n[tokens]\n\
     start = '1 _ _/_ _ _/_ _ _'\ngoal = '_ _ _/_ _ _/1 _ _'",
    "A3-C2 C2-A1",
];
const BLOCKS: [&str; 2] = [
    "[board]\nwidth = 4\nheight = 3\n[tokens]\nblocks = 'along'\n\
     start = 'A A B _/_ _ B _/C C _ _'\ngoal = '? ? A A/? ? ? ?/? ? ? ?'",
    "BD AR2",
];

/// The figures that explain `rule`, of which `puzzle` is a case. Their ids begin with `id`.
pub(super) fn figures(rule: &Rule, puzzle: &Puzzle, words: &Phrasebook, id: &str) -> String {
    let example = match (rule.task, &rule.moves) {
        (_, Moves::Leaps(..)) => return leaps(puzzle, words, id),
        (Task::Tokens(_), Moves::Knight) => return sliding(LEAPER, words, id),
        (Task::Tokens(_), _) => return sliding(TOKENS, words, id),
        (Task::Blocks(..), _) => return sliding(BLOCKS, words, id),
        (_, Moves::Sides(Grid::Hex)) => HEXAGONS,
        (_, Moves::Sides(_)) => SIDES,
        (_, Moves::King) => KING,
        (_, Moves::Knight) => KNIGHT,
        (_, Moves::Lines) => LINES,
    };
    let (puzzle, tour) = example.puzzle(rule.task);
    let entry = Entry::new(puzzle, Answer::Tour(tour.clone(), None));
    let figure = |is_solved: bool, key: &str| {
        let svg = entry.draw_numbers(
            &tour,
            is_solved,
            cell(entry.puzzle.board()),
            &format!("{id}-{key}"),
        );
        captioned(&svg, words.get(key))
    };
    figure(false, "book_example") + &figure(true, "book_answer")
}

fn cell(board: &Board) -> f64 {
    cell_to_fit(Figure::size(board), ROOM).min(CELL)
}

impl TourExample {
    fn puzzle(&self, task: Task) -> (Puzzle, Tour) {
        let puzzle = Puzzle::parse(&format!("[board]\n{}", self.board)).expect("a test reads it");
        let tour = Tour::of_steps(puzzle.board(), self.answer).expect("a test follows it");
        let kind = if task == Task::Waypoints { ClueKind::Waypoints } else { ClueKind::Given };
        let number = |&step: &u32| match kind {
            ClueKind::Given => self.given.contains(&step).then_some(step),
            ClueKind::Waypoints => {
                self.waypoints.iter().position(|&own| own == step).map(|index| index as u32 + 1)
            }
        };
        let numbers = self.answer.iter().map(|step| number(step).unwrap_or(0)).collect();
        (puzzle.with_tour(TourRules::default().with_clues(kind, numbers)), tour)
    }
}

fn sliding_problem([file, moves]: [&str; 2]) -> (Puzzle, Problem) {
    let puzzle = Puzzle::parse(file).expect("a test reads it");
    let start = puzzle.start().expect("it has one").clone();
    let slides =
        puzzle.replay(&start, &puzzle.read_moves(moves).expect("a test reads them")).slides;
    (puzzle, Problem::new(start, slides))
}

/// The start, and the position after each move, with that move as an answer writes it. If the moves name cells,
/// a board with those names comes first.
fn sliding(example: [&str; 2], words: &Phrasebook, id: &str) -> String {
    let (puzzle, problem) = sliding_problem(example);
    let draw = |picture: Picture, index: usize, caption: &str| {
        let svg =
            Figure::new(&puzzle, picture).to_svg(cell(puzzle.board()), &format!("{id}-{index}"));
        captioned(&svg, caption)
    };
    let mut position = problem.position.clone();
    let notation = Notation::of(&puzzle, &problem);
    let mut html = if notation.names_cells { draw(Picture::Board, 0, "") } else { String::new() };
    html += &draw(Picture::Position(&position, &[]), 1, words.get("book_example"));
    let moves = puzzle.metric().moves(puzzle.board(), &problem.solution);
    for ((index, slides), text) in (2..).zip(moves).zip(notation.moves) {
        slides.iter().for_each(|&slide| puzzle.apply(&mut position, slide));
        html += &draw(Picture::Position(&position, &[]), index, &text);
    }
    html
}

/// The board with 1 on a cell that has the most moves, and 2 wherever they lead.
fn leaps(puzzle: &Puzzle, words: &Phrasebook, id: &str) -> String {
    let board = puzzle.board();
    let from = board.cells().max_by_key(|&cell| board.neighbours(cell).count()).unwrap_or_default();
    let number =
        |cell: Cell| if cell == from { 1 } else { 2 * u32::from(board.is_edge(from, cell)) };
    let numbers = Vec::from_iter(board.cells().map(number));
    let figure = Figure { puzzle, picture: Picture::Given(&numbers), ringed: vec![from] };
    captioned(&figure.to_svg(cell(board), &format!("{id}-leaps")), words.get("moves"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Limits;

    #[test]
    fn every_example_has_its_answer_and_no_other() {
        let examples = [SIDES, HEXAGONS, KING, KNIGHT, LINES];
        let both = |example: &TourExample| {
            [Task::Numbers, Task::Waypoints].map(|task| example.puzzle(task))
        };
        for (puzzle, tour) in examples.iter().flat_map(both) {
            let problem = crate::tour::Problem::new(puzzle.board(), puzzle.tour()).unwrap();
            let found = problem.complete(None, &Limits::default()).unwrap().found().unwrap();
            assert_eq!((found.tour.steps(), found.unique), (tour.steps(), Ok(true)));
        }
        for (example, moves) in
            [(TOKENS, ["2↑", "5←"]), (LEAPER, ["A3–C2", "C2–A1"]), (BLOCKS, ["B↓", "A→→"])]
        {
            let (puzzle, problem) = sliding_problem(example);
            assert_eq!(Notation::of(&puzzle, &problem).moves, moves);
            let mut position = problem.position;
            problem.solution.iter().for_each(|&slide| puzzle.apply(&mut position, slide));
            assert!(puzzle.is_solved(&position));
        }
    }
}
