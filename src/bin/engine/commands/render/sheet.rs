//! Several pictures on one sheet: puzzles, their answers, or tours.

use std::ops::ControlFlow;

use movegraph::levels::Campaign;
use movegraph::levels::clues::{self, Clues, Grade};
use movegraph::report::{DEFAULT_TIME, TourListing};
use movegraph::text::{self, BatchLine};
use movegraph::tour::{self, Problem, Request, Tour};
use movegraph::view::svg::Picture;
use movegraph::{Error, Halt, Limits, Puzzle};

use super::{Args, PICTURE};
use crate::flags::{Argument, Destination, Inputs};
use crate::process::exit::{CommandResult, Failure};
use crate::process::{output, supervisor};

pub(super) const MOST_PICTURES: usize = 1000;

/// One puzzle of a sheet.
struct Entry {
    given: Vec<u32>,
    answer: Tour,
    grade: Option<Grade>,
}

pub(super) fn of_tours(
    args: &Args,
    puzzle: &Puzzle,
    problem: &Problem,
    listing: TourListing,
    destination: &Destination,
) -> CommandResult {
    let mut found: Vec<Tour> = Vec::new();
    let outcome = listing.each(problem, &args.limits.rest(None), |tour| {
        found.push(tour);
        if found.len() > MOST_PICTURES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    outcome.into_result()?;
    check_count(found.len(), "ask for fewer with --count")?;
    supervisor::has_result();
    let caption = |number: usize| if found.len() > 1 { number.to_string() } else { String::new() };
    let captions: Vec<String> = (1..=found.len()).map(caption).collect();
    let pictures = captions.iter().map(String::as_str).zip(found.iter().map(Picture::Tour));
    args.draw_all(destination, puzzle, &Vec::from_iter(pictures))
}

pub(super) fn of_clues(args: &Args, file: &Argument, inputs: &mut Inputs) -> CommandResult {
    args.flags.refuse_for_tours()?;
    let puzzle = args.flags.moves.open(&args.puzzle, "king", inputs)?;
    let text = inputs.text(file)?;
    puzzle.board().check_storable()?;
    let (destination, limits) =
        (args.output.check(PICTURE, inputs)?, args.limits.rest(Some(DEFAULT_TIME)).start());
    let mut entries: Vec<Entry> = Vec::new();
    if Campaign::game_of_pack(&text.text) == Some(movegraph::Game::Tour) {
        let entry = |clues: &Clues| Entry {
            given: clues.given.clone(),
            answer: clues.tour.clone(),
            grade: Some(clues.grade),
        };
        entries.extend(Campaign::read(&text.text, &puzzle)?.clues().iter().map(entry));
    } else {
        for line in text::batch_lines(text.text.as_bytes()).take(MOST_PICTURES + 1) {
            entries.push(solve(&puzzle, line?, &limits.rest())?);
        }
    }
    if entries.is_empty() {
        return Err(Error::new("the sheet has no puzzles")
            .fix("give one to a line, as `engine clues` writes them")
            .into());
    }
    check_count(entries.len(), "divide the file")?;
    supervisor::has_result();
    let caption = |(number, entry): (usize, &Entry)| match entry.grade {
        Some(grade) => format!("{number} · {}", grade.name()),
        None => number.to_string(),
    };
    let captions: Vec<String> = (1..).zip(&entries).map(caption).collect();
    let pictures = entries.iter().map(|Entry { given, answer, .. }: &Entry| match args.answers {
        true => Picture::Answer(given, answer),
        false => Picture::Given(given),
    });
    args.draw_all(
        &destination,
        &puzzle,
        &Vec::from_iter(captions.iter().map(String::as_str).zip(pictures)),
    )
}

/// The puzzle on `line`, which must have an answer to be worth printing.
fn solve(
    puzzle: &Puzzle,
    BatchLine { number, text, .. }: BatchLine,
    limits: &Limits,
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
        output::warn(&format!(
            "the puzzle on line {number} has several answers; name the moves that it was made for with --moves"
        ));
    }
    let grade = clues::grade(puzzle.board(), &given, limits)?.into_result()?;
    Ok(Entry { given, answer: completion.tour, grade })
}

pub(super) fn check_count(pictures: usize, fix: &str) -> Result<(), Error> {
    if pictures > MOST_PICTURES {
        return Err(Error::new(format!(
            "a sheet has room for no more than {MOST_PICTURES} pictures"
        ))
        .fix(fix));
    }
    Ok(())
}
