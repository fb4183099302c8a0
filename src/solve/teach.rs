//! The method that people use by hand on a rectangle.
//!
//! The rectangle is taken apart along an ear decomposition that is fixed in advance. A row's last
//! two cells are one ear, as is each column of the last two rows. Every other cell is an ear by
//! itself, and the base is the last 2x2.
//!
//! The quick solver's constructive method fills those ears on any rectangle. Where the board is
//! small enough, each stage is then searched for afresh: as a goal with wildcards, on the cells
//! that are not yet finished.

use std::ops::Range;

use super::estimate::lower_bound;
use super::quick::{self, Ear, EarDecomposition, StagedSolution};
use super::solution::{SOLVABLE, Solution};
use super::solver::Solver;
use crate::board::Cell;
use crate::census;
use crate::error::{Error, Result};
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Goal, Position, Slide};

/// A whole row is one stage if its tokens and the blanks have at most so many arrangements, as the
/// first row of 5x5 does.
const MOST_FOR_A_ROW: u64 = 1 << 27;
/// A longer row is cut into stages of at most so many.
const MOST_FOR_A_PIECE: u64 = 1 << 21;

const LAST_STAGE: &str = "Last 2x2: turn it into place";

/// One step of a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// What the stage achieves, such as "Row 1: place 1 to 4". The wording may change.
    pub name: String,
    /// Its slides, which are none if the tokens are already in place.
    pub slides: Vec<Slide>,
    /// The cells that it fills. No later stage disturbs them, unless it walks the blank home.
    pub cells: Vec<Cell>,
    /// Whether it is proven that no fewer moves fill them without disturbing the earlier ones.
    pub optimal: bool,
}

impl Solution {
    /// The `stages` that [`teach()`] made of `position`, as one solution with a lower bound.
    pub fn of_stages(puzzle: &Puzzle, position: &Position, stages: &[Stage]) -> Self {
        let slides = stages.iter().flat_map(|stage| &stage.slides).copied().collect();
        Self::bounded(puzzle, slides, lower_bound(puzzle, position), 0)
    }
}

/// Solves a rectangle the way people do: row by row from the top, then the last two rows column
/// by column, then the last 2x2.
///
/// Each stage is as short as it can be, in the puzzle's metric. If the board has over about 128
/// cells or many blanks, if time or memory runs out, or if repeated labels lead to a dead end, the
/// tokens are instead taken home one at a time, with the last two of a row together.
///
/// ```
/// use movegraph::{Limits, Puzzle, solve};
///
/// let puzzle = Puzzle::bundled("eight")?;
/// let position = puzzle.read_position("8 6 7/2 5 4/3 _ 1")?;
/// let stages = solve::teach(&puzzle, &position, &Limits::default())?.found().unwrap();
/// assert_eq!(stages[0].name, "Row 1: place 1, 2 and 3");
/// # Ok::<(), movegraph::Error>(())
/// ```
///
/// # Errors
/// If the board is not a plain rectangle of squares with adjacent moves, or if the goal has
/// wildcards.
pub fn teach(puzzle: &Puzzle, position: &Position, limits: &Limits) -> Result<Outcome<Vec<Stage>>> {
    let (width, height) = puzzle.board().plain_size("adjacent").ok_or_else(|| {
        Error::new("the method by hand needs a plain rectangle of squares with adjacent moves")
            .fix("the `quick` algorithm solves any board")
    })?;
    if puzzle.is_searched_as_blocks() {
        return Err(Error::new("the method by hand slides single tokens, one cell at a time")
            .fix("solve this puzzle without the stages"));
    } else if puzzle.has_wildcards() {
        return Err(Error::new("the method by hand needs a goal that has no `?`")
            .fix("give a whole goal, or solve this one without the stages"));
    }
    let budget = limits.start();
    if let Err(stop) = puzzle.fit(&budget) {
        return Ok(Outcome::GaveUp(stop));
    }
    if let Some(reason) = puzzle.obstacle(position) {
        return Ok(Outcome::Impossible(reason));
    }
    let stages = if width == 1 || height == 1 || !puzzle.solvability().can_move() {
        let (name, cells) = ("Slide each token straight home", puzzle.board().cells().collect());
        quick::solve(puzzle, position, &budget).map(|slides| vec![Stage::new(name, cells, slides)])
    } else {
        Lesson::new(width, height).stages(puzzle, position, &budget)
    };
    Ok(stages.into())
}

impl Stage {
    fn new(name: impl Into<String>, cells: Vec<Cell>, slides: Vec<Slide>) -> Self {
        Self { name: name.into(), optimal: slides.is_empty(), cells, slides }
    }
}

/// The ears of a rectangle. They are grown in the opposite order to that in which they are solved.
struct Lesson {
    decomposition: EarDecomposition,
    /// By ear: the name of the row or column to which it belongs.
    headings: Vec<String>,
    /// By cell: its place in the order of growth.
    numbers: Vec<usize>,
}

impl Lesson {
    /// Both sides must be two cells or more.
    fn new(width: usize, height: usize) -> Self {
        let at = |x: usize, y: usize| y * width + x;
        let (right, bottom) = (width - 1, height - 1);
        let mut lesson = Self {
            decomposition: EarDecomposition::default(),
            headings: Vec::new(),
            numbers: vec![0; width * height],
        };
        lesson.grow(&[at(right, bottom), at(right - 1, bottom)]);
        lesson.grow(&[at(right - 1, bottom - 1), at(right, bottom - 1)]);
        for x in (0..right - 1).rev() {
            let heading = format!("Last two rows, column {}", x + 1);
            let column = [at(x, bottom), at(x, bottom - 1)];
            lesson.add_ear(&heading, at(x + 1, bottom), &column, at(x + 1, bottom - 1));
        }
        for y in (0..bottom - 1).rev() {
            let heading = format!("Row {}", y + 1);
            let last_two = [at(right, y), at(right - 1, y)];
            lesson.add_ear(&heading, at(right, y + 1), &last_two, at(right - 1, y + 1));
            for x in (0..right - 1).rev() {
                lesson.add_ear(&heading, at(x + 1, y), &[at(x, y)], at(x, y + 1));
            }
        }
        lesson
    }

    fn grow(&mut self, cells: &[usize]) {
        for &cell in cells {
            self.numbers[cell] = self.decomposition.order.len();
            self.decomposition.order.push(cell);
        }
    }

    fn add_ear(&mut self, heading: &str, entry: usize, cells: &[usize], exit: usize) {
        let start = self.decomposition.order.len();
        let (entry, exit) = (self.numbers[entry], self.numbers[exit]);
        self.decomposition.ears.push(Ear { cells: start..start + cells.len(), entry, exit });
        self.headings.push(heading.to_owned());
        self.grow(cells);
    }

    fn stages(
        &self,
        puzzle: &Puzzle,
        start: &Position,
        budget: &Budget,
    ) -> Result<Vec<Stage>, Stop> {
        let StagedSolution { ears, base, blank_home } =
            quick::solve_in_stages(puzzle, start, &self.decomposition, budget)?;
        // The rows are built for a goal with its blank in the last 2x2.
        let mut goal = puzzle.goal().clone();
        for slide in blank_home.iter().rev() {
            goal.apply(slide.reversed());
        }
        let mut stages = match self.shortest_stages(puzzle, start, &goal, budget) {
            Some(stages) => stages,
            None => self.constructed_stages(puzzle, &goal, ears, base),
        };
        if !blank_home.is_empty() {
            stages.push(Stage::new("Walk the blank home", Vec::new(), blank_home));
        }
        Ok(stages)
    }

    /// The stages that the slides of each ear and of the `base` make, in the order of play.
    fn constructed_stages(
        &self,
        puzzle: &Puzzle,
        goal: &Position,
        slides_by_ear: Vec<Vec<Slide>>,
        base: Vec<Slide>,
    ) -> Vec<Stage> {
        let ears = &self.decomposition.ears;
        let mut slides_by_ear = slides_by_ear.into_iter();
        let mut ears_left = ears.len();
        let mut stages = Vec::new();
        // The ears of one cell that follow each other in a row make one stage.
        for group in ears.chunk_by(|a, b| a.cells.len() == 1 && b.cells.len() == 1).rev() {
            ears_left -= group.len();
            let mut stage = self.stage(puzzle, goal, ears_left..ears_left + group.len());
            if group.len() > 1 {
                stage.name += ", one at a time";
            }
            let slides = slides_by_ear.by_ref().take(group.len()).flatten().collect();
            stages.push(Stage::new(stage.name, stage.cells, slides));
        }
        stages.push(Stage::new(LAST_STAGE, self.cells(0..4), base));
        stages
    }

    /// Stages that are each as short as they can be, if all of them can be found.
    fn shortest_stages(
        &self,
        puzzle: &Puzzle,
        start: &Position,
        goal: &Position,
        budget: &Budget,
    ) -> Option<Vec<Stage>> {
        let mut stages = Vec::new();
        let mut end = self.decomposition.ears.len();
        while end > 0 {
            let heading = &self.headings[end - 1];
            let row = self.headings.iter().position(|other| other == heading)?;
            let is_within = |first: usize, most: u64| self.arrangements(goal, first..end) <= most;
            let is_whole = self.headings.get(end) != Some(heading);
            let first = match is_whole && is_within(row, MOST_FOR_A_ROW) {
                true => row,
                false => {
                    (row..end).rev().take_while(|&at| is_within(at, MOST_FOR_A_PIECE)).last()?
                }
            };
            stages.push(self.stage(puzzle, goal, first..end));
            end = first;
        }
        stages.push(Stage::new(LAST_STAGE, self.cells(0..4), Vec::new()));

        let mut position = start.clone();
        let mut open: Vec<Cell> = puzzle.board().cells().collect();
        for stage in &mut stages {
            stage.slides = fewest_moves(puzzle, &position, goal, &open, &stage.cells, budget)?;
            stage.slides.iter().for_each(|&slide| position.apply(slide));
            open.retain(|cell| !stage.cells.contains(cell));
        }
        Some(stages)
    }

    /// The stage that fills these `ears`, with no slides yet.
    fn stage(&self, puzzle: &Puzzle, goal: &Position, ears: Range<usize>) -> Stage {
        let cells = self.cells(self.numbers_of(&ears));
        let [first, last] = [0, cells.len() - 1].map(|at: usize| puzzle.label(goal[cells[at]]));
        let task = match (cells.len(), ears.len()) {
            (1, _) => format!("place {first}"),
            (2, 1) => format!("place {first} and {last} together"),
            (2, _) => format!("place {first} and {last}"),
            (3, _) => format!("place {first}, {} and {last}", puzzle.label(goal[cells[1]])),
            _ => format!("place {first} to {last}"),
        };
        Stage::new(format!("{}: {task}", self.headings[ears.start]), cells, Vec::new())
    }

    /// The places of some ears' cells in the order of growth.
    fn numbers_of(&self, ears: &Range<usize>) -> Range<usize> {
        let all = &self.decomposition.ears;
        all[ears.start].cells.start..all[ears.end - 1].cells.end
    }

    /// The cells with these places in the order of growth, the last first.
    fn cells(&self, numbers: Range<usize>) -> Vec<Cell> {
        self.decomposition.order[numbers].iter().rev().copied().map(Cell::new).collect()
    }

    /// In how many ways the blanks and the tokens of these `ears` can stand on the cells that are
    /// open when their turn comes, if those tokens all differ.
    fn arrangements(&self, goal: &Position, ears: Range<usize>) -> u64 {
        let numbers = self.numbers_of(&ears);
        let tokens =
            |cells: Vec<Cell>| cells.iter().filter(|&&cell| !goal[cell].is_blank()).count();
        let (named, all) =
            (tokens(self.cells(numbers.clone())), tokens(self.cells(0..numbers.end)));
        let others = [numbers.end - all, all - named];
        census::arrangements(std::iter::repeat_n(1, named).chain(others))
    }
}

/// The fewest moves on the `open` cells that bring the goal's tokens to the `wanted` ones, unless
/// none do or time or memory runs out. The open cells are in reading order.
fn fewest_moves(
    puzzle: &Puzzle,
    position: &Position,
    goal: &Position,
    open: &[Cell],
    wanted: &[Cell],
    budget: &Budget,
) -> Option<Vec<Slide>> {
    let board = puzzle.board().without_cells(|cell: Cell| open.binary_search(&cell).is_err())?;
    let start = Position::new(open.iter().map(|&cell| position[cell]).collect());
    let pattern =
        Vec::from_iter(open.iter().map(|cell| wanted.contains(cell).then(|| goal[*cell])));
    let piece = puzzle.on_board(board, Goal::of_pattern(&pattern, &start).ok()?);
    piece.destination(&start, budget).found()?;
    // On one thread, a lesson is the same every time.
    let alone = budget.rest().threads(1).start();
    let slides = Solver::caching_in(&piece, None).solve_within(&start, usize::MAX, &alone);
    let on_whole_board =
        |Slide { from, to }| Slide { from: open[from.index()], to: open[to.index()] };
    Some(slides.ok()?.expect(SOLVABLE).into_iter().map(on_whole_board).collect())
}
