//! A solution as steps that a person can follow.

use std::time::Duration;

use serde::Serialize;

use super::form::draw;
use crate::board::{Board, Cell, Direction};
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::outcome::Outcome;
use crate::puzzle::{ClueKind, Puzzle};
use crate::slide::Position;
use crate::solve::{Algorithm, Solution, Solver};
use crate::tour::{Completion, Problem};
use crate::view::svg::{Picture, PictureLayout, Vector};
use crate::words::{counted, grouped};

/// The first search may take this long for each cell, and at least the `FIRST_TIME`. On 10x10 that is six times
/// what a desktop needs to finish the construction, which gives twice the moves if it is cut short.
const TIME_FOR_A_CELL: Duration = Duration::from_millis(40);
const FIRST_TIME: Duration = Duration::from_secs(1);
/// No search takes longer.
const LONG_TIME: Duration = Duration::from_secs(30);

const COMPASS: [Direction; 8] = {
    use Direction::*;
    [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
};

/// What a step has its reader do.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum Deed {
    /// Moves the piece that stands where the route begins.
    Slide,
    /// Writes a number where the route ends.
    Write,
    /// Draws the line along the route.
    Draw,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::studio) struct Guide {
    /// SVG of the puzzle before the first step.
    picture: String,
    deed: Deed,
    pub(super) steps: Vec<GuideStep>,
    /// How good the solution is.
    pub(super) verdict: String,
    /// Whether a longer search might find a shorter one, or prove that there is none.
    pub(super) may_improve: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GuideStep {
    /// That of the piece, the number to write, or the waypoint to reach.
    pub(super) label: String,
    /// Such as `left`, or `right 2, down 1`.
    pub(super) words: String,
    /// Where it begins, turns and ends, in the units of the picture.
    route: Vec<[i64; 2]>,
}

/// The best solution that a brief search finds, or else any. It is an error if there is none, which
/// then tells what to `doubt`.
pub(super) fn first(puzzle: &Puzzle, doubt: &str, limits: &Limits) -> Result<Guide> {
    let time = (TIME_FOR_A_CELL * puzzle.board().len() as u32).clamp(FIRST_TIME, LONG_TIME);
    match search(puzzle, Algorithm::Auto, &limits.clone().time(time))? {
        Outcome::GaveUp(_) => {
            settle(search(puzzle, Algorithm::Quick, &limits.clone().time(LONG_TIME))?, doubt)
        }
        outcome => settle(outcome, doubt),
    }
}

/// The same, by a longer search.
pub(super) fn best(puzzle: &Puzzle, doubt: &str, limits: &Limits) -> Result<Guide> {
    settle(search(puzzle, Algorithm::Auto, &limits.clone().time(LONG_TIME))?, doubt)
}

/// What to tell of a puzzle that has no solution for this `reason`.
pub(super) fn impossible(reason: &str, doubt: &str) -> String {
    format!("This cannot be solved: {reason}. {doubt}")
}

fn settle(outcome: Outcome<Guide>, doubt: &str) -> Result<Guide> {
    match outcome {
        Outcome::Found(guide) if guide.steps.is_empty() => {
            Err(Error::new("this is solved already"))
        }
        Outcome::Found(guide) => Ok(guide),
        Outcome::Impossible(reason) => Err(Error::new(impossible(&reason, doubt))),
        Outcome::GaveUp(stop) => Err(Error::new(format!(
            "No solution was found, though there may be one: {stop}. {doubt}"
        ))),
    }
}

/// The `algorithm` is for a sliding puzzle.
fn search(puzzle: &Puzzle, algorithm: Algorithm, limits: &Limits) -> Result<Outcome<Guide>> {
    let (Some(start), None) = (puzzle.start(), puzzle.tour().clues()) else {
        let picture = draw(Picture::of_clues(puzzle), puzzle, "guide")?;
        let outcome = Problem::new(puzzle.board(), puzzle.tour())?.complete(None, limits)?;
        return Ok(outcome.map(|completion| of_path(puzzle, &completion, picture)));
    };
    let picture = draw(Picture::Position(start, &[]), puzzle, "guide")?;
    let outcome = Solver::new(puzzle).attempt(start, algorithm, limits).0;
    Ok(outcome.map(|solution| of_slides(puzzle, start.clone(), &solution, picture)))
}

fn of_slides(
    puzzle: &Puzzle,
    mut position: Position,
    solution: &Solution,
    picture: String,
) -> Guide {
    let mut steps = Vec::new();
    for slides in puzzle.metric().moves(puzzle.board(), &solution.slides) {
        let cells =
            Vec::from_iter([slides[0].from].into_iter().chain(slides.iter().map(|slide| slide.to)));
        let label = puzzle.label(position[cells[0]]).into_owned();
        steps.push(step(puzzle.board(), label, &cells, puzzle.has_blocks()));
        slides.iter().for_each(|&slide| puzzle.apply(&mut position, slide));
    }
    let length = counted(solution.length, "move");
    let verdict = match solution.optimal {
        true => format!("{length}, the fewest possible."),
        false => format!(
            "{length}. There may be a shorter way, but none under {}.",
            grouped(solution.lower_bound)
        ),
    };
    Guide { picture, deed: Deed::Slide, steps, verdict, may_improve: !solution.optimal }
}

fn of_path(puzzle: &Puzzle, completion: &Completion, picture: String) -> Guide {
    let (board, cells) = (puzzle.board(), Vec::from_iter(completion.tour.cells()));
    let (kind, numbers) = puzzle.tour().clues().expect("a path is entered with its numbers");
    let is_numbered = |index: &usize| numbers[cells[*index].index()] > 0;
    let (deed, steps) = if kind == ClueKind::Waypoints {
        let ends = Vec::from_iter((0..cells.len()).filter(is_numbered));
        let stretch = |(ends, number): (&[usize], usize)| {
            step(board, number.to_string(), &cells[ends[0]..=ends[1]], true)
        };
        (Deed::Draw, ends.windows(2).zip(2..).map(stretch).collect())
    } else {
        let written = |index: usize| {
            let own = step(
                board,
                (index + 1).to_string(),
                &cells[index.saturating_sub(1)..=index],
                false,
            );
            let words = if index == 0 {
                "begin here".to_owned()
            } else {
                format!("{} from {index}", own.words)
            };
            GuideStep { words, ..own }
        };
        (Deed::Write, (0..cells.len()).filter(|index| !is_numbered(index)).map(written).collect())
    };
    let verdict = match completion.unique {
        Ok(true) => "This is the only answer.",
        Ok(false) => {
            "This is one of several answers, so check that you left out no number or wall."
        }
        Err(_) => "This is an answer. There may be others.",
    };
    Guide { picture, deed, steps, verdict: verdict.to_owned(), may_improve: false }
}

/// The step that passes these `cells`. Its words say how far each straight leg goes, if it `has_lengths`.
fn step(board: &Board, label: String, cells: &[Cell], has_lengths: bool) -> GuideStep {
    let centres = Vec::from_iter(cells.iter().map(|&cell| PictureLayout::new(board).centre(cell)));
    let signs =
        |two: &[Vector]| [two[1].x - two[0].x, two[1].y - two[0].y].map(|way| way.signum() as i32);
    let directions = Vec::from_iter(centres.windows(2).map(signs));
    let (mut words, mut corners) = (Vec::new(), vec![0]);
    for leg in directions.chunk_by(|a, b| a == b) {
        let way =
            COMPASS.into_iter().find(|own| own.signs() == leg[0]).map_or("on", Direction::name);
        words.push(if has_lengths { format!("{way} {}", leg.len()) } else { way.to_owned() });
        corners.push(corners[corners.len() - 1] + leg.len());
    }
    let route = corners.into_iter().map(|index| [centres[index].x, centres[index].y]).collect();
    GuideStep { label, words: words.join(", "), route }
}
