//! `solve --batch`: many positions of one puzzle, which share its tables and the threads.

use std::io;
use std::ops::ControlFlow;

use super::solve::{SolveQuestion, SolveReport};
use super::status::{NoAnswer, Status};
use crate::error::{Error, Result};
use crate::host::{Limits, pipeline};
use crate::puzzle::Puzzle;
use crate::puzzle::text::{Letters, Reading, read_start};
use crate::slide::Position;
use crate::solve::{Algorithm, Solver};

/// One question about many positions.
#[derive(Debug)]
#[non_exhaustive]
pub struct Batch<'a> {
    puzzle: &'a Puzzle,
    solver: &'a Solver,
    question: SolveQuestion,
    /// Whose direction a letter names.
    pub letters: Letters,
    /// The doubts about the puzzle, which qualify any proof.
    pub doubts: Vec<String>,
}

impl<'a> Batch<'a> {
    /// A batch on `puzzle`. The `solver` must be that puzzle's.
    pub fn new(puzzle: &'a Puzzle, solver: &'a Solver, question: SolveQuestion) -> Self {
        Self { puzzle, solver, question, letters: Letters::default(), doubts: Vec::new() }
    }

    /// Solves the position on each of the numbered `lines`, which are read on another thread. The time
    /// limit is for each. A bad line gets a [`NoAnswer`], and the rest go on.
    ///
    /// The thread that made a report also runs `prepare` on it. Then `deliver` is shown the results
    /// in the order of the lines, each as soon as it is ready, until it breaks.
    ///
    /// # Errors
    /// If the system refuses a thread.
    pub fn solve<T: Send + 'static>(
        &self,
        lines: impl Iterator<Item = (usize, Result<String>)> + Send + 'static,
        limits: &Limits,
        prepare: impl Fn(Result<SolveReport, NoAnswer>) -> T + Sync,
        deliver: impl FnMut(T) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let work = |(line, text): (usize, Result<String>), limits: &Limits, open| {
            prepare(match text.and_then(|text| self.start(&text)) {
                Ok(reading) => Ok(self.answer(line, reading, limits, open)),
                Err(error) => Err(NoAnswer {
                    line: Some(line),
                    ..NoAnswer::new(Status::Invalid, format!("line {line}: {error}"))
                }),
            })
        };
        pipeline::in_order(lines, limits, work, deliver)
    }

    /// The position on a line, and its puzzle. Tokens share the batch's tables, and so its goal. Blocks have no
    /// tables, so each line may have its own.
    fn start(&self, text: &str) -> Result<Reading<(Puzzle, Position)>> {
        let reading = read_start(self.puzzle, text)?;
        if self.puzzle.has_blocks() {
            return Ok(reading);
        } else if reading.value.0.fingerprint() != self.puzzle.fingerprint() {
            return Err(Error::new("it has another goal than the batch").fix("give that as --goal"));
        }
        Ok(reading.map(|(_, position)| (self.puzzle.clone(), position)))
    }

    /// Solves one of so many `open` lines.
    fn answer(
        &self,
        line: usize,
        reading: Reading<(Puzzle, Position)>,
        limits: &Limits,
        open: usize,
    ) -> SolveReport {
        self.solver.expect(open);
        // The solver shares out its threads and tables itself. Other searches each get a part.
        let (budget, mut limits) = (limits.start(), limits.clone());
        let uses_tables = match self.question {
            SolveQuestion::Solution(algorithm) => self.solver.uses_tables(algorithm),
            SolveQuestion::AtMost(_) => self.solver.uses_tables(Algorithm::Auto),
            _ => false,
        };
        if !uses_tables {
            let parts = open.min(budget.threads());
            limits =
                limits.threads(budget.threads() / parts).memory(budget.memory() / parts as u64);
        }
        let (puzzle, position) = reading.value;
        let own_solver = puzzle.has_blocks().then(|| Solver::new(&puzzle));
        let solver = own_solver.as_ref().unwrap_or(self.solver);
        let mut report = self.question.ask(&puzzle, solver, position, &limits);
        report.letters = self.letters;
        report.line = Some(line);
        report.notes = reading.notes;
        report.warnings = self.doubts.clone();
        report
    }
}
