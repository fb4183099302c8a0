//! The answer for one position, as text and as JSON.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use movegraph::solve::{self, Algorithm, Solution, Solver, Stage};
use movegraph::view::text;
use movegraph::words::{counted, grouped};
use movegraph::{Limits, Outcome, Position, Puzzle, Result, Slide};
use serde::Serialize;
use serde_json::json;

use crate::exit;
use crate::exit::Exit;
use crate::flags::FullFlag;
use crate::output::{self, Streamed};

pub(super) struct SolveReport<'a> {
    puzzle: &'a Puzzle,
    position: Position,
    outcome: Outcome<Solution>,
    /// The solution's slides again, by stage, if it was taught.
    stages: Vec<Stage>,
    time: Duration,
}

#[derive(Serialize)]
struct SolveJson<M: Serialize> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    status: &'static str,
    position: String,
    metric: &'static str,
    length: Option<usize>,
    moves: Option<M>,
    letters: Option<String>,
    optimal: bool,
    lower_bound: Option<usize>,
    nodes: u64,
    seconds: f64,
    reason: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stages: Vec<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<String>>,
}

impl<'a> SolveReport<'a> {
    pub(super) fn search(
        puzzle: &'a Puzzle,
        solver: &Solver,
        position: Position,
        algorithm: Algorithm,
        limits: &Limits,
    ) -> Self {
        let began = Instant::now();
        let outcome = solver.solve(&position, algorithm, limits);
        Self { puzzle, position, outcome, stages: Vec::new(), time: began.elapsed() }
    }

    pub(super) fn taught(puzzle: &'a Puzzle, position: Position, limits: &Limits) -> Result<Self> {
        let (began, mut stages) = (Instant::now(), Vec::new());
        let outcome = solve::teach(puzzle, &position, limits)?.map(|taught| {
            stages = taught;
            Solution::of_stages(puzzle, &position, &stages)
        });
        Ok(Self { puzzle, position, outcome, stages, time: began.elapsed() })
    }

    pub(super) fn exit(&self) -> Exit {
        Exit::of(&self.outcome)
    }

    fn solution(&self) -> Option<&Solution> {
        if let Outcome::Found(solution) = &self.outcome { Some(solution) } else { None }
    }

    /// The position after each of `groups` of slides in turn.
    fn after<'s>(
        &self,
        groups: impl Iterator<Item = &'s [Slide]>,
    ) -> impl Iterator<Item = Position> {
        groups.scan(self.position.clone(), |position, slides| {
            slides.iter().for_each(|&slide| position.apply(slide));
            Some(position.clone())
        })
    }

    /// Each stage, with the position after it.
    fn stages_and_positions(&self) -> impl Iterator<Item = (&Stage, Position)> {
        self.stages.iter().zip(self.after(self.stages.iter().map(|stage| &stage.slides[..])))
    }

    /// One line of JSON, for a `line` of a batch or with the position after each of its `steps`.
    pub(super) fn write_json(
        &self,
        out: &mut dyn Write,
        line: Option<usize>,
        steps: bool,
    ) -> io::Result<()> {
        let (puzzle, solution) = (self.puzzle, self.solution());
        let slides = solution.map(|solution| &solution.slides[..]);
        let names = |slide: &Slide| [slide.from, slide.to].map(|cell| puzzle.board().name(cell));
        let written = |position: Position| puzzle.write_position(&position);
        let stage = |(stage, after): (&Stage, Position)| json!({ "name": stage.name, "length": stage.slides.len(), "position": written(after) });
        let unsolved_bound = || {
            matches!(self.outcome, Outcome::GaveUp(_))
                .then(|| solve::lower_bound(puzzle, &self.position))
        };
        output::write_json(
            out,
            &SolveJson {
                line,
                status: self.exit().status("solved"),
                position: puzzle.write_position(&self.position),
                metric: "slide",
                length: slides.map(<[Slide]>::len),
                moves: slides.map(|slides| Streamed(move || slides.iter().map(names))),
                letters: slides.and_then(|slides| puzzle.write_letters(slides)),
                optimal: solution.is_some_and(|solution| solution.optimal),
                lower_bound: solution.map(|solution| solution.lower_bound).or_else(unsolved_bound),
                nodes: solution.map_or(0, |solution| solution.nodes),
                seconds: self.time.as_micros() as f64 / 1e6,
                reason: exit::reason(&self.outcome),
                stages: self.stages_and_positions().map(stage).collect(),
                steps: slides
                    .filter(|_| steps)
                    .map(|slides| self.after(slides.chunks(1)).map(written).collect()),
            },
        )
    }

    /// The outcome in a sentence, with no full stop.
    pub(super) fn verdict(&self) -> String {
        match &self.outcome {
            Outcome::Found(Solution { slides, optimal: true, .. }) => {
                format!("{}, proven shortest", counted(slides.len(), "move"))
            }
            Outcome::Found(Solution { slides, lower_bound, .. }) => {
                format!(
                    "{}, not proven shortest; at least {} are needed",
                    counted(slides.len(), "move"),
                    grouped(lower_bound)
                )
            }
            Outcome::Impossible(reason) => format!("Impossible: {reason}"),
            Outcome::GaveUp(stop) => format!("Gave up: {}", exit::advice(*stop)),
        }
    }

    pub(super) fn write_text(
        &self,
        out: &mut dyn Write,
        steps: bool,
        full: FullFlag,
    ) -> io::Result<()> {
        let puzzle = self.puzzle;
        let draw = |position: &Position| full.draw(puzzle, position);
        writeln!(out, "{}\n\n{}", text::title(puzzle), draw(&self.position))?;
        let Some(Solution { slides, nodes, .. }) = self.solution() else {
            return writeln!(out, "{}.", self.verdict());
        };

        if steps {
            for (number, (&slide, after)) in
                (1..).zip(slides.iter().zip(self.after(slides.chunks(1))))
            {
                let label = puzzle.label(after[slide.to]);
                writeln!(
                    out,
                    "{number}. {} moves {label}\n{}",
                    puzzle.write_slides(&[slide]),
                    draw(&after)
                )?;
            }
        }
        for (Stage { name, slides, .. }, after) in self.stages_and_positions() {
            let moves = puzzle.write_letters(slides).unwrap_or_else(|| puzzle.write_slides(slides));
            writeln!(out, "{name} ({}) {moves}\n{}", counted(slides.len(), "move"), draw(&after))?;
        }
        if !full.shows(slides.len()) {
            writeln!(out, "(too many moves to list here; --full lists them)")?;
        } else if !slides.is_empty() {
            // A solution of millions of slides is never held as text.
            write!(out, "Moves:  ")?;
            slides
                .chunks(1024)
                .try_for_each(|some| write!(out, " {}", puzzle.write_slides(some)))?;
            writeln!(out)?;
            puzzle
                .write_letters(slides)
                .map_or(Ok(()), |letters| writeln!(out, "Letters: {letters}"))?;
        }
        writeln!(out, "Length:  {}", self.verdict())?;
        writeln!(out, "Search:  {} nodes in {:.3} s", grouped(nodes), self.time.as_secs_f64())
    }
}
