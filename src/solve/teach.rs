//! The method that people use by hand on a rectangle.

use super::quick::{self, Ear, Plan};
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
    if let Some(reason) = puzzle.obstacle(position) {
        return Ok(Outcome::Impossible(reason));
    }
    let budget = limits.start();
    Ok(Outcome::from(if width == 1 || height == 1 || !puzzle.solvability().can_move() {
        let name = "Slide each token straight home".to_owned();
        quick::solve(puzzle, position, &budget).map(|slides| vec![Stage { name, slides }])
    } else {
        Lesson::new(width, height).give(puzzle, position, &budget)
    }))
}

/// The cells of a rectangle in the groups that are finished together, the last group first.
struct Lesson {
    plan: Plan,
    /// For each ear of the plan, the row or column that it belongs to.
    lines: Vec<String>,
}

impl Lesson {
    fn new(width: usize, height: usize) -> Self {
        let at = |x: usize, y: usize| y * width + x;
        let (right, bottom) = (width - 1, height - 1);
        let mut order = vec![at(right, bottom), at(right - 1, bottom)];
        order.extend([at(right - 1, bottom - 1), at(right, bottom - 1)]);
        let mut numbers = vec![0; width * height];
        order.iter().enumerate().for_each(|(number, &cell)| numbers[cell] = number);
        let (mut ears, mut lines) = (Vec::new(), Vec::new());
        let mut add = |line: String, entry: usize, cells: &[usize], exit: usize| {
            let start = order.len();
            order.extend(cells);
            (start..).zip(cells).for_each(|(number, &cell)| numbers[cell] = number);
            ears.push(Ear {
                cells: start..order.len(),
                entry: numbers[entry],
                exit: numbers[exit],
            });
            lines.push(line);
        };
        for x in (0..right - 1).rev() {
            let line = format!("Last two rows, column {}", x + 1);
            add(
                line,
                at(x + 1, bottom),
                &[at(x, bottom), at(x, bottom - 1)],
                at(x + 1, bottom - 1),
            );
        }
        for y in (0..bottom - 1).rev() {
            let line = format!("Row {}", y + 1);
            let pair = [at(right, y), at(right - 1, y)];
            add(line.clone(), at(right, y + 1), &pair, at(right - 1, y + 1));
            for x in (0..right - 1).rev() {
                add(line.clone(), at(x + 1, y), &[at(x, y)], at(x, y + 1));
            }
        }
        Self { plan: Plan { order, ears }, lines }
    }

    fn give(&self, puzzle: &Puzzle, start: &Position, budget: &Budget) -> Result<Vec<Stage>, Stop> {
        let mut parts = quick::in_stages(puzzle, start, &self.plan, budget)?;
        let way_home = parts.pop().filter(|slides| !slides.is_empty());
        let last = parts.pop().unwrap_or_default();
        // The rows are built for a goal with its blank in the last 2x2.
        let mut goal = puzzle.goal().clone();
        way_home.iter().flatten().rev().for_each(|slide| goal.apply(slide.reversed()));
        let label = |number: usize| puzzle.label(goal[Cell::new(self.plan.order[number])]);

        let mut parts = self.plan.ears.iter().zip(&self.lines).rev().zip(parts).peekable();
        let mut stages = Vec::new();
        while let Some(((ear, line), mut slides)) = parts.next() {
            let (first, mut last) = (ear.cells.end - 1, ear.cells.start);
            let together = first != last;
            let single = |((ear, _), _): &((&Ear, _), _)| !together && ear.cells.len() == 1;
            while let Some(((ear, _), more)) = parts.next_if(single) {
                last = ear.cells.start;
                slides.extend(more);
            }
            let (a, b) = (label(first), label(last));
            let name = match first - last {
                0 => format!("{line}: place {a}"),
                1 if together => format!("{line}: place {a} and {b} together"),
                1 => format!("{line}: place {a} and {b}, one at a time"),
                _ => format!("{line}: place {a} to {b}, one at a time"),
            };
            stages.push(Stage { name, slides });
        }
        stages.push(Stage { name: "Last 2x2: turn it into place".to_owned(), slides: last });
        stages.extend(
            way_home.map(|slides| Stage { name: "Walk the blank home".to_owned(), slides }),
        );
        Ok(stages)
    }
}
