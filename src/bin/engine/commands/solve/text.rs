//! The report on one position, as text.

use std::io::{self, Write};

use movegraph::report::{SolveReport, Status};
use movegraph::solve::{Heuristic, Solution, Stage};
use movegraph::text::Move;
use movegraph::view::text;
use movegraph::words::{counted, grouped};
use movegraph::{Position, Slide};

use crate::flags::FullFlag;
use crate::process::window;

pub(super) fn write(out: &mut dyn Write, report: &SolveReport, full: FullFlag) -> io::Result<()> {
    let puzzle = &report.puzzle;
    let draw = |position: &Position| full.draw(puzzle, position);
    writeln!(out, "{}\n\n{}", text::title(puzzle), draw(&report.position))?;
    if let Some(goal) = report.unusual_goal().filter(|_| full.shows(puzzle.board().len())) {
        writeln!(out, "Goal:    {goal}")?;
    }
    let search = search(report);
    let Some(Solution { slides, .. }) = report.solution() else {
        writeln!(out, "{}.", window::wrapped(&verdict(report)))?;
        let has_searched = report.status() == Status::GaveUp;
        return if has_searched { writeln!(out, "Search:  {search}") } else { Ok(()) };
    };

    if let Some(words) = report.words().filter(|_| report.has_steps) {
        for ((number, made), after) in (1..).zip(words).zip(report.positions_by_move()) {
            writeln!(out, "{number}. {made}\n{}", draw(&after))?;
        }
    } else if report.has_steps {
        for (number, (slide, after)) in (1..).zip(report.steps()) {
            let (cells, label) = (puzzle.write_slides(&[slide]), puzzle.label(after[slide.to]));
            writeln!(out, "{number}. {cells} moves {label}\n{}", draw(&after))?;
        }
    }
    for (Stage { name, slides, optimal, .. }, after) in report.stages_and_positions() {
        let proof = if *optimal && !slides.is_empty() { ", the fewest" } else { "" };
        let length = puzzle.metric().counted(puzzle.length(slides));
        writeln!(out, "{name} ({length}{proof}) {}\n{}", briefly(report, slides), draw(&after))?;
    }
    if let Some((all, listed)) = &report.all {
        writeln!(out, "Shortest solutions: {}", grouped(all.count()))?;
        for (number, slides) in (1_u64..).zip(all.solutions().take(*listed)) {
            writeln!(out, "{number:>7}. {}", briefly(report, &slides))?;
        }
    } else if !full.shows(slides.len()) {
        writeln!(out, "(too many moves to list here; --full lists them)")?;
    } else {
        write_moves(out, report, slides)?;
    }
    writeln!(out, "Length:  {}\nSearch:  {search}", verdict(report))
}

/// What the search took.
fn search(report: &SolveReport) -> String {
    let (effort, seconds) = (report.effort, report.time.as_secs_f64());
    let mut text = format!("{} in {seconds:.3} s", counted(effort.nodes as usize, "node"));
    if let Some(name) = report.heuristic.map(Heuristic::name) {
        text = format!("heuristic `{name}`, {text}");
    }
    if let Some((expanded, frontier)) = effort.expanded.zip(effort.frontier) {
        text +=
            &format!("; {} expanded, largest frontier {}", grouped(expanded), grouped(frontier));
    }
    text
}

/// The outcome in a sentence, with no full stop.
pub(super) fn verdict(report: &SolveReport) -> String {
    let Some(solution) = report.solution() else {
        let heading = if report.status() == Status::GaveUp { "Gave up" } else { "Impossible" };
        return format!("{heading}: {}", report.reason().unwrap_or_default());
    };
    let length = solution.metric.counted(solution.length);
    if solution.optimal {
        format!("{length}, proven shortest")
    } else {
        let bound = grouped(solution.lower_bound);
        format!("{length}, not proven shortest; at least {bound} are needed")
    }
}

fn briefly(report: &SolveReport, slides: &[Slide]) -> String {
    report.puzzle.write_briefly(&report.position, slides, report.letters)
}

/// The solution in each notation that it has. One of millions of slides is never held as text.
fn write_moves(out: &mut dyn Write, report: &SolveReport, slides: &[Slide]) -> io::Result<()> {
    let puzzle = &report.puzzle;
    let line = |out: &mut dyn Write, caption: &str, moves: &mut dyn Iterator<Item = Move>| {
        window::write_list(out, caption, moves.map(|written| puzzle.write_move(written)))
    };
    if slides.is_empty() {
        return writeln!(out, "Moves:");
    } else if puzzle.has_blocks() {
        let moves = briefly(report, slides);
        return window::write_list(out, "Moves:  ", moves.split_inclusive(", ").map(str::trim_end));
    }
    line(out, "Moves:  ", &mut slides.iter().copied().map(Move::Slide))?;
    if let Some(letters) = puzzle.write_letters_of(report.letters, slides) {
        let moves = letters.as_bytes().chunk_by(|_, next| next.is_ascii_digit());
        let columns = window::columns().unwrap_or(usize::MAX).saturating_sub("Letters: ".len() + 1);
        let mut lines = vec![String::new()];
        for written in moves.map(String::from_utf8_lossy) {
            match lines.last_mut() {
                Some(line) if line.len() + written.len() <= columns => *line += &written,
                _ => lines.push(written.into_owned()),
            }
        }
        writeln!(out, "Letters: {}", lines.join("\n         "))?;
    }
    let pushes = puzzle.tokens_to_push(&report.position, slides);
    pushes.map_or(Ok(()), |mut pushes| line(out, "Tokens: ", &mut pushes))
}
