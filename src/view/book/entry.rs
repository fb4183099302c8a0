//! One puzzle of a book.

use crate::board::Cell;
use crate::levels::campaign::Task;
use crate::levels::{Campaign, CampaignLevel, Par, Problem};
use crate::puzzle::{Grade, Puzzle};
use crate::tour::Tour;
use crate::view::svg::{Figure, Picture};

/// A puzzle and its answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The board, with the goal, or with the clues in its [`tour`](Puzzle::tour).
    pub puzzle: Puzzle,
    /// What its author calls it.
    pub title: Option<String>,
    /// How it is solved.
    pub answer: Answer,
}

/// How an [`Entry`] is solved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Answer {
    /// A tour that keeps the clues, and their grade if they have one.
    Tour(Tour, Option<Grade>),
    /// A start with its solution, and the length of that.
    Slides(Problem, Par),
}

impl Entry {
    /// An entry with no title. The `answer` must be one to `puzzle`.
    pub fn new(puzzle: Puzzle, answer: Answer) -> Self {
        Self { puzzle, title: None, answer }
    }

    /// Every puzzle that the levels of `campaign` hold, in order.
    pub fn all_of(campaign: &Campaign) -> Vec<Self> {
        let entry = |level: &CampaignLevel, task: &Task| {
            let puzzle = &campaign.puzzles()[level.puzzle];
            let (puzzle, answer) = match task {
                Task::Slide(problem) => {
                    (puzzle.clone(), Answer::Slides(problem.clone(), level.par?))
                }
                Task::Tour { rules, answer, grade } => {
                    let tour = Tour::of_steps(puzzle.board(), answer)?;
                    (puzzle.with_tour(rules.clone()), Answer::Tour(tour, *grade))
                }
            };
            Some(Self { puzzle, title: level.title.clone(), answer })
        };
        let tasks = campaign
            .levels()
            .iter()
            .flat_map(|level| level.tasks.iter().map(move |task| (level, task)));
        tasks.filter_map(|(level, task)| entry(level, task)).collect()
    }

    /// The size of its figures, in cells.
    pub(super) fn size(&self) -> [f64; 2] {
        Figure::size(self.puzzle.board())
    }

    /// The puzzle as it is set, with cells of `cell` millimetres.
    pub(super) fn draw_puzzle(&self, cell: f64, id: &str) -> String {
        match &self.answer {
            Answer::Tour(tour, _) => self.draw_numbers(tour, false, cell, id),
            Answer::Slides(problem, _) => {
                Figure::new(&self.puzzle, Picture::Position(&problem.position, &[]))
                    .to_svg(cell, id)
            }
        }
    }

    /// The clues, and if `is_solved` the rest of `tour`. Each end that shows is ringed.
    pub(super) fn draw_numbers(&self, tour: &Tour, is_solved: bool, cell: f64, id: &str) -> String {
        let (puzzle, board, rules) = (&self.puzzle, self.puzzle.board(), self.puzzle.tour());
        let step = |cell: Cell| rules.fixed_step(board, cell).unwrap_or(0) as u32;
        let given = Vec::from_iter(board.cells().map(step));
        let ends = tour.cells().next().into_iter().chain(tour.cells().next_back());
        let ringed = ends.filter(|end| is_solved || given[end.index()] > 0).collect();
        let picture = match &rules.waypoints {
            Some(numbers) => Picture::Waypoints(numbers, is_solved.then_some(tour)),
            None if is_solved => Picture::Answer(&given, tour),
            None => Picture::Given(&given),
        };
        Figure { puzzle, picture, ringed }.to_svg(cell, id)
    }
}
