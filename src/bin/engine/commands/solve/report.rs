//! The answer for one position, as text and as JSON.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use movegraph::solve::{self, AllShortest, Effort, Heuristic, Solution, Solver, Stage};
use movegraph::text::{Letters, Move};
use movegraph::view::text;
use movegraph::words::{counted, grouped};
use movegraph::{Limits, Metric, Outcome, Position, Puzzle, Result, Slide};
use serde::Serialize;
use serde_json::json;

use super::question::Question;
use crate::exit::Exit;
use crate::flags::FullFlag;
use crate::output::{self, Streamed};
use crate::{exit, remarks};

pub(super) struct SolveReport<'a> {
    puzzle: &'a Puzzle,
    position: Position,
    outcome: Outcome<Solution>,
    /// The solution's slides again, by stage, if it was taught.
    stages: Vec<Stage>,
    /// Every shortest solution and how many to list, if that was asked for and found.
    all: Option<(AllShortest, usize)>,
    heuristic: Option<Heuristic>,
    effort: Effort,
    time: Duration,
    pub(super) letters: Letters,
    /// Why the question may have been meant otherwise.
    pub(super) warnings: Vec<String>,
    /// What was skipped on a line of a batch.
    pub(super) notes: Vec<String>,
}

#[derive(Serialize)]
struct SolveJson<'a, M: Serialize, T: Serialize, S: Serialize> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    status: &'static str,
    position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<String>,
    metric: &'static str,
    length: Option<usize>,
    moves: Option<M>,
    letters: Option<String>,
    tokens: Option<T>,
    optimal: bool,
    lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<S>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heuristic: Option<&'static str>,
    nodes: u64,
    seconds: f64,
    reason: Option<String>,
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    warnings: &'a [String],
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    notes: &'a [String],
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
        question: Question,
        limits: &Limits,
    ) -> Self {
        let (began, mut all, mut heuristic) = (Instant::now(), None, None);
        let (outcome, effort) = match question {
            Question::Solution(algorithm) => solver.attempt(&position, algorithm, limits),
            Question::Guided(algorithm, chosen) => {
                heuristic = Some(chosen);
                solver.attempt_with(&position, algorithm, chosen, limits)
            }
            Question::AllShortest(listed) => {
                let (outcome, effort) = solver.all_shortest(&position, limits);
                (outcome.map(|found: AllShortest| all.insert((found, listed)).0.first()), effort)
            }
        };
        Self { all, heuristic, effort, ..Self::new(puzzle, position, outcome, began) }
    }

    fn new(
        puzzle: &'a Puzzle,
        position: Position,
        outcome: Outcome<Solution>,
        began: Instant,
    ) -> Self {
        Self {
            puzzle,
            position,
            outcome,
            stages: Vec::new(),
            all: None,
            heuristic: None,
            effort: Effort::default(),
            time: began.elapsed(),
            letters: Letters::default(),
            warnings: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub(super) fn taught(puzzle: &'a Puzzle, position: Position, limits: &Limits) -> Result<Self> {
        let (began, mut stages) = (Instant::now(), Vec::new());
        let outcome = solve::teach(puzzle, &position, limits)?.map(|taught| {
            stages = taught;
            Solution::of_stages(puzzle, &position, &stages)
        });
        let mut effort = Effort::default();
        if !matches!(outcome, Outcome::Impossible(_)) {
            effort.lower_bound = solve::lower_bound(puzzle, &position);
        }
        Ok(Self { stages, effort, ..Self::new(puzzle, position, outcome, began) })
    }

    pub(super) fn exit(&self) -> Exit {
        Exit::of(&self.outcome)
    }

    fn solution(&self) -> Option<&Solution> {
        if let Outcome::Found(solution) = &self.outcome { Some(solution) } else { None }
    }

    /// The goal, unless it is the board's default one, so that a report reads back whole.
    fn unusual_goal(&self) -> Option<String> {
        let puzzle = self.puzzle;
        (!puzzle.has_default_goal()).then(|| puzzle.write_goal())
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
        &'a self,
        out: &mut dyn Write,
        line: Option<usize>,
        steps: bool,
    ) -> io::Result<()> {
        let (puzzle, solution) = (self.puzzle, self.solution());
        let slides = solution.map(|solution| &solution.slides[..]);
        let names = |slide: &Slide| [slide.from, slide.to].map(|cell| puzzle.board().name(cell));
        let written = |position: Position| puzzle.write_position(&position);
        let stage = |(stage, after): (&Stage, Position)| {
            json!({
                "name": stage.name,
                "length": puzzle.length(&stage.slides),
                "slides": stage.slides.len(),
                "optimal": stage.optimal,
                "cells": Vec::from_iter(stage.cells.iter().map(|&cell| puzzle.board().name(cell))),
                "position": written(after),
            })
        };
        let listed = |(all, listed): &'a (AllShortest, usize)| {
            let spelt = move |slides: Vec<Slide>| Vec::from_iter(slides.iter().map(names));
            Streamed(move || all.solutions().take(*listed).map(spelt))
        };
        let labels = |slides: &'a [Slide]| {
            let mut position = self.position.clone();
            slides.iter().map(move |&slide: &Slide| {
                position.apply(slide);
                puzzle.label(position[slide.to])
            })
        };
        output::write_json(
            out,
            &SolveJson {
                line,
                status: self.exit().status("solved"),
                position: puzzle.write_position(&self.position),
                goal: self.unusual_goal(),
                metric: puzzle.metric().name(),
                length: solution.map(|solution| solution.length),
                moves: slides.map(|slides| Streamed(move || slides.iter().map(names))),
                letters: slides.and_then(|slides| puzzle.write_letters_of(self.letters, slides)),
                tokens: slides.map(|slides| Streamed(move || labels(slides))),
                optimal: solution.is_some_and(|solution| solution.optimal),
                lower_bound: (self.exit() != Exit::Impossible).then_some(self.effort.lower_bound),
                shortest: self.all.as_ref().map(|(all, _)| all.count()),
                solutions: self.all.as_ref().map(listed),
                heuristic: self.heuristic.map(Heuristic::name),
                nodes: self.effort.nodes,
                seconds: self.time.as_micros() as f64 / 1e6,
                reason: exit::reason(&self.outcome),
                warnings: &self.warnings,
                notes: &self.notes,
                stages: self.stages_and_positions().map(stage).collect(),
                steps: slides
                    .filter(|_| steps)
                    .map(|slides| self.after(slides.chunks(1)).map(written).collect()),
            },
        )
    }

    /// So many moves, in words that name any metric but the usual one.
    fn moves(&self, length: usize) -> String {
        let metric = self.puzzle.metric();
        counted(length, if metric == Metric::Slide { "move" } else { metric.name() })
    }

    /// Slides as letters, or where the board has none, as cells.
    fn briefly(&self, slides: &[Slide]) -> String {
        let letters = self.puzzle.write_letters_of(self.letters, slides);
        letters.unwrap_or_else(|| self.puzzle.write_slides(slides))
    }

    /// The outcome in a sentence, with no full stop.
    pub(super) fn verdict(&self) -> String {
        match &self.outcome {
            Outcome::Found(Solution { length, optimal: true, .. }) => {
                format!("{}, proven shortest", self.moves(*length))
            }
            Outcome::Found(Solution { length, lower_bound, .. }) => {
                format!(
                    "{}, not proven shortest; at least {} are needed",
                    self.moves(*length),
                    grouped(lower_bound)
                )
            }
            Outcome::Impossible(reason) => format!("Impossible: {}", remarks::qualified(reason)),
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
        if let Some(goal) = self.unusual_goal().filter(|_| full.shows(puzzle.board().len())) {
            writeln!(out, "Goal:    {goal}")?;
        }
        let (nodes, seconds) = (grouped(self.effort.nodes), self.time.as_secs_f64());
        let search = match self.heuristic.map(Heuristic::name) {
            Some(name) => format!("heuristic `{name}`, {nodes} nodes in {seconds:.3} s"),
            None => format!("{nodes} nodes in {seconds:.3} s"),
        };
        let Some(Solution { slides, .. }) = self.solution() else {
            writeln!(out, "{}.", self.verdict())?;
            let has_searched = self.exit() == Exit::GaveUp;
            return if has_searched { writeln!(out, "Search:  {search}") } else { Ok(()) };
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
        for (Stage { name, slides, optimal, .. }, after) in self.stages_and_positions() {
            let proof = if *optimal && !slides.is_empty() { ", the fewest" } else { "" };
            let length = self.moves(puzzle.length(slides));
            writeln!(out, "{name} ({length}{proof}) {}\n{}", self.briefly(slides), draw(&after))?;
        }
        if let Some((all, listed)) = &self.all {
            writeln!(out, "Shortest solutions: {}", grouped(all.count()))?;
            for (number, slides) in (1_u64..).zip(all.solutions().take(*listed)) {
                writeln!(out, "{number:>7}. {}", self.briefly(&slides))?;
            }
        } else if !full.shows(slides.len()) {
            writeln!(out, "(too many moves to list here; --full lists them)")?;
        } else {
            self.write_moves(out, slides)?;
        }
        writeln!(out, "Length:  {}\nSearch:  {search}", self.verdict())
    }

    /// The solution in each notation that it has. One of millions of slides is never held as text.
    fn write_moves(&self, out: &mut dyn Write, slides: &[Slide]) -> io::Result<()> {
        let puzzle = self.puzzle;
        let line = |out: &mut dyn Write, caption: &str, moves: &mut dyn Iterator<Item = Move>| {
            write!(out, "{caption}")?;
            for written in moves {
                write!(out, " {}", puzzle.write_move(written))?;
            }
            writeln!(out)
        };
        if slides.is_empty() {
            return writeln!(out, "Moves:");
        }
        line(out, "Moves:  ", &mut slides.iter().copied().map(Move::Slide))?;
        if let Some(letters) = puzzle.write_letters_of(self.letters, slides) {
            writeln!(out, "Letters: {letters}")?;
        }
        let pushes = puzzle.tokens_to_push(&self.position, slides);
        pushes.map_or(Ok(()), |mut pushes| line(out, "Tokens: ", &mut pushes))
    }
}
