//! Several pictures on one sheet: puzzles, their answers, or tours.

use std::ops::ControlFlow;

use crate::error::{Error, Result};
use crate::host::{Budget, Limits};
use crate::levels::Campaign;
use crate::levels::clues::{self, Clues};
use crate::outcome::Halt;
use crate::puzzle::text::{self, BatchLine};
use crate::puzzle::{Game, Grade, Puzzle};
use crate::report::{Failure, Listener, Remark, TourListing};
use crate::tour::{self, Problem, Request, Tour};
use crate::view::svg::Picture;
use crate::words::Phrasebook;

pub(in crate::report) const MOST_PICTURES: usize = 1000;

/// One puzzle of a sheet.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    given: Vec<u32>,
    answer: Tour,
    grade: Option<Grade>,
}

impl Entry {
    /// Its caption and its picture, where it has this `number`. The grade is in the language of `words`.
    pub(super) fn picture(
        &self,
        number: usize,
        has_answer: bool,
        words: &Phrasebook,
    ) -> (String, Picture<'_>) {
        let caption = match self.grade {
            Some(grade) => {
                format!(
                    "{number} · {}",
                    words.get(&format!("book_{}", grade.name())).to_lowercase()
                )
            }
            None => number.to_string(),
        };
        match has_answer {
            true => (caption, Picture::Answer(&self.given, &self.answer)),
            false => (caption, Picture::Given(&self.given)),
        }
    }
}

/// The tours of `listing`, if a sheet has room for them.
pub(super) fn tours(
    problem: &Problem,
    listing: TourListing,
    limits: &Limits,
) -> Result<Vec<Tour>, Failure> {
    let mut found = Vec::new();
    let outcome = listing.each(problem, limits, |tour| {
        found.push(tour);
        if found.len() > MOST_PICTURES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    outcome.into_result()?;
    check_count(found.len(), "ask for fewer with --count")?;
    Ok(found)
}

/// The puzzles in `sheet`, which is a pack or has one to a line.
pub(super) fn entries(
    puzzle: &Puzzle,
    sheet: &str,
    budget: &Budget,
    listener: &mut impl Listener,
) -> Result<Vec<Entry>, Failure> {
    puzzle.board().check_storable()?;
    let mut entries = Vec::new();
    if Campaign::game_of_pack(sheet) == Some(Game::Tour) {
        let entry = |clues: &Clues| Entry {
            given: clues.given.clone(),
            answer: clues.tour.clone(),
            grade: Some(clues.grade),
        };
        entries.extend(Campaign::read(sheet, puzzle)?.clues().iter().map(entry));
    } else {
        for line in text::batch_lines(sheet.as_bytes()).take(MOST_PICTURES + 1) {
            let line = line.expect("reading from memory cannot fail");
            entries.push(solve(puzzle, line, &budget.rest(), listener)?);
        }
    }
    if entries.is_empty() {
        return Err(Error::new("the sheet has no puzzles")
            .fix("give one to a line, as `engine clues` writes them")
            .into());
    }
    check_count(entries.len(), "divide the file")?;
    Ok(entries)
}

/// The puzzle on a line, which must have an answer to be worth printing.
fn solve(
    puzzle: &Puzzle,
    BatchLine { number, text, .. }: BatchLine,
    limits: &Limits,
    listener: &mut impl Listener,
) -> Result<Entry, Failure> {
    let given = text.and_then(|text| puzzle.read_given(&text)).map_err(|error| {
        // The reader points into the line, which is not where it stands in the file.
        Error::new(format!("line {number} of the sheet: {error}"))
            .fix("give one puzzle to a line, as `engine clues` writes them")
    })?;
    let outcome = tour::complete(puzzle.board(), &given, &Request::default(), limits)?;
    let completion = outcome.into_result().map_err(|halt| match halt {
        Halt::Impossible(proof) => Halt::Impossible(format!(
            "on line {number}, {proof}; name the moves that it was made for with --moves"
        )),
        other => other,
    })?;
    if completion.other.is_some() {
        listener.hear(Remark::Warning(format!(
            "the puzzle on line {number} has several answers; name the moves that it was made for with --moves"
        )));
    }
    let grade = clues::grade(puzzle.board(), &given, limits)?.into_result()?;
    Ok(Entry { given, answer: completion.tour, grade })
}

/// Checks that a sheet or a book has room for so many `pictures`.
pub(in crate::report) fn check_count(pictures: usize, fix: &str) -> Result<()> {
    if pictures > MOST_PICTURES {
        let cause = format!("a sheet has room for no more than {MOST_PICTURES} pictures");
        return Err(Error::new(cause).fix(fix));
    }
    Ok(())
}
