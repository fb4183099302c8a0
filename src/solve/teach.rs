//! The method that people use by hand on a rectangle.
//!
//! It is the quick solver's constructive method, on an ear decomposition that is fixed in advance.
//! A row's last two cells are one ear, as is each column of the last two rows. Every other cell is
//! an ear by itself, and the base is the last 2x2.

use std::borrow::Cow;

use super::quick::{self, Ear, EarDecomposition, StagedSolution};
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};

/// One step of a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// What the stage achieves, such as "Row 1: place 3 and 4 together". The wording may change.
    pub name: String,
    /// Its slides, which are none if the tokens are already in place.
    pub slides: Vec<Slide>,
}

/// Solves a rectangle the way people do: row by row from the top with the last two tokens of a
/// row placed together, then the last two rows column by column, then the last 2x2.
///
/// ```
/// use movegraph::{Limits, Puzzle, solve};
///
/// let puzzle = Puzzle::bundled("eight")?;
/// let position = puzzle.read_position("8 6 7/2 5 4/3 _ 1")?;
/// let stages = solve::teach(&puzzle, &position, &Limits::default())?.found().unwrap();
/// assert_eq!(stages[1].name, "Row 1: place 2 and 3 together");
/// # Ok::<(), movegraph::Error>(())
/// ```
///
/// # Errors
/// If the board is not a plain rectangle of squares with adjacent moves.
pub fn teach(puzzle: &Puzzle, position: &Position, limits: &Limits) -> Result<Outcome<Vec<Stage>>> {
    let (width, height) = puzzle.board().plain_size("adjacent").ok_or_else(|| {
        Error::new("the method by hand needs a plain rectangle of squares with adjacent moves")
            .fix("the `quick` algorithm solves any board")
    })?;
    let budget = limits.start();
    if let Err(stop) = puzzle.fit(&budget) {
        return Ok(Outcome::GaveUp(stop));
    }
    if let Some(reason) = puzzle.obstacle(position) {
        return Ok(Outcome::Impossible(reason));
    }
    let stages = if width == 1 || height == 1 || !puzzle.solvability().can_move() {
        quick::solve(puzzle, position, &budget)
            .map(|slides: Vec<Slide>| vec![Stage::new("Slide each token straight home", slides)])
    } else {
        Lesson::new(width, height).stages(puzzle, position, &budget)
    };
    Ok(stages.into())
}

impl Stage {
    fn new(name: impl Into<String>, slides: Vec<Slide>) -> Self {
        Self { name: name.into(), slides }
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
        let EarDecomposition { order, ears } = &self.decomposition;
        let StagedSolution { ears: slides_by_ear, base, blank_home } =
            quick::solve_in_stages(puzzle, start, &self.decomposition, budget)?;
        // The rows are built for a goal with its blank in the last 2x2.
        let mut goal = puzzle.goal().clone();
        for slide in blank_home.iter().rev() {
            goal.apply(slide.reversed());
        }
        let label = |&cell: &usize| puzzle.label(goal[Cell::new(cell)]);

        let mut slides_by_ear = slides_by_ear.into_iter();
        let mut ears_left = ears.len();
        let mut stages = Vec::new();
        // The ears of one cell that follow each other in a row make one stage.
        for group in
            ears.chunk_by(|a: &Ear, b: &Ear| a.cells.len() == 1 && b.cells.len() == 1).rev()
        {
            ears_left -= group.len();
            let cells = &order[group[0].cells.start..group[group.len() - 1].cells.end];
            let labels: Vec<Cow<str>> = cells.iter().rev().map(label).collect();
            let task = describe_task(&labels, group.len() == 1);
            let slides = slides_by_ear.by_ref().take(group.len()).flatten().collect();
            stages.push(Stage::new(format!("{}: {task}", self.headings[ears_left]), slides));
        }
        stages.push(Stage::new("Last 2x2: turn it into place", base));
        if !blank_home.is_empty() {
            stages.push(Stage::new("Walk the blank home", blank_home));
        }
        Ok(stages)
    }
}

/// The words for placing the tokens with these labels, of which there is at least one.
fn describe_task(labels: &[Cow<str>], is_one_ear: bool) -> String {
    let (first, last) = (&labels[0], &labels[labels.len() - 1]);
    match labels.len() {
        1 => format!("place {first}"),
        2 if is_one_ear => format!("place {first} and {last} together"),
        2 => format!("place {first} and {last}, one at a time"),
        _ => format!("place {first} to {last}, one at a time"),
    }
}
