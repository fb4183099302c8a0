//! `tour --all-starts`: the same question from every cell.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{TourQuestion, TourReport, check_for_walks, tour_title};
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::report::Status;
use crate::tour;
use crate::words::{counted, grouped};

/// How far each start of a board gets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StartsReport {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// By cell.
    pub starts: Vec<StartReport>,
    is_greedy: bool,
}

/// How far one start gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StartReport {
    /// The cells of its tour. If it has none, those that the rule's walk visits.
    pub length: u32,
    /// `Found`, `Impossible`, or `GaveUp` for a greedy walk that is no tour.
    pub status: Status,
}

impl StartsReport {
    /// Asks `question` from every cell, in the place of the puzzle's own start.
    pub fn new(puzzle: &Puzzle, question: TourQuestion, limits: &Limits) -> Result<Outcome<Self>> {
        if question.longest || question.symmetry.is_some() {
            return Err(Error::new("--all-starts cannot be combined with --longest or --symmetry")
                .fix("ask for just one of them"));
        }
        check_for_walks(puzzle)?;
        let budget = limits.start();
        let starts =
            puzzle.board().cells().map(|start| try_start(puzzle, question, start, &budget));
        let outcome = Outcome::from(starts.collect::<Result<Vec<_>, Stop>>());
        Ok(outcome.map(|starts| Self {
            puzzle: puzzle.clone(),
            starts,
            is_greedy: question.greedy,
        }))
    }

    /// How many starts have a tour.
    pub fn found(&self) -> usize {
        self.starts.iter().filter(|start| start.status == Status::Found).count()
    }

    /// `Found` if any start has a tour.
    pub fn status(&self) -> Status {
        if self.found() > 0 { Status::Found } else { self.starts[0].status }
    }

    /// A sentence that says how many do.
    pub fn summary(&self) -> String {
        let verdict =
            if self.is_greedy { "the rule alone makes a tour" } else { "there is a tour" };
        let (found, starts) = (grouped(self.found()), counted(self.starts.len(), "start"));
        format!("{verdict} from {found} of {starts}")
    }
}

fn try_start(
    puzzle: &Puzzle,
    question: TourQuestion,
    start: Cell,
    budget: &Budget,
) -> Result<StartReport, Stop> {
    let board = puzzle.board();
    budget.check()?;
    budget.report("trying each start", start.index() as u64, board.len() as u64);
    let (request, limits) = (question.request(puzzle).start(start), budget.rest().progress(|_| ()));
    let report = if question.greedy {
        TourReport::of_walk(puzzle, &request, &limits)
    } else {
        TourReport::of_attempt(puzzle, tour::attempt(board, &request, &limits))
    };
    report.stop.map_or(Ok(()), Err)?;
    let length = match report.status {
        Status::Impossible => tour::walk(board, &request, &limits)?.len(),
        _ => report.length(),
    };
    Ok(StartReport { length: length as u32, status: report.status })
}

impl Serialize for StartsReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.puzzle.board();
        let starts = board.cells().zip(&self.starts).map(|(cell, start)| {
            json!({ "start": board.name(cell), "length": start.length, "status": start.status })
        });
        json!({
            "status": self.status(),
            "board": tour_title(&self.puzzle),
            "reason": (self.found() == 0).then(|| self.summary()),
            "starts": Vec::from_iter(starts),
        })
        .serialize(serializer)
    }
}
