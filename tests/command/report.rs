//! The library's reports are what the command prints.

use movegraph::report::{
    CensusReport, CheckReport, CluesQuestion, CountReport, ShuffleQuestion, SolveQuestion,
    StartsReport, TourQuestion, VerifyReport,
};
use movegraph::solve::Solver;
use movegraph::text::Letters;
use movegraph::{Halt, Limits, Puzzle, PuzzleName};
use serde_json::{Map, Value, json};

use crate::common::Engine;

fn open(name: &str) -> Puzzle {
    PuzzleName::new(name.as_ref()).open().unwrap()
}

#[test]
fn a_report_serialises_to_the_commands_json() {
    let (puzzle, limits) = (&open("3x2"), &Limits::default());
    let start = || puzzle.read_position("123_45").unwrap();
    let moves = puzzle.read_moves("LU").unwrap();
    let (mut shuffle, mut clues) = (ShuffleQuestion::default(), CluesQuestion::default());
    (shuffle.seed, shuffle.distance) = (1, Some(4));
    (clues.seed, clues.grade) = (1, movegraph::levels::clues::Grade::Easy);
    let (solver, tour) = (Solver::new(puzzle).with_cache(None), TourQuestion::default());
    let engine = Engine::new();
    for (call, report) in [
        ("solve 3x2 123_45", json!(SolveQuestion::default().ask(puzzle, &solver, start(), limits))),
        (
            "verify 3x2 123_45 LU",
            json!(VerifyReport::new(puzzle, start(), moves, Letters::Token, &[]).unwrap()),
        ),
        ("census 3x2", json!(CensusReport::new(puzzle, limits))),
        (
            "shuffle 3x2 --distance 4 --seed 1",
            json!(shuffle.ask(puzzle, 1, limits).unwrap().next().unwrap().unwrap()),
        ),
        ("check hidato", json!(CheckReport::new(&open("hidato"), None, limits).unwrap())),
        ("tour hidato", json!(tour.ask(&open("hidato"), limits).unwrap())),
        (
            "tour hex7 --all-starts",
            json!(StartsReport::new(&open("hex7"), tour, limits).unwrap().found()),
        ),
        ("count hex7", json!(CountReport::new(&open("hex7"), None, limits).unwrap())),
        (
            "clues hex19 --grade easy --seed 1",
            json!(clues.ask(&open("hex19"), limits).unwrap().next().unwrap().found()),
        ),
    ] {
        let printed = engine.run(&Vec::from_iter(call.split(' ').chain(["--json"]))).out;
        let timeless = |text: &str| {
            let mut fields: Map<String, Value> = serde_json::from_str(text).unwrap();
            fields.remove("seconds");
            fields
        };
        assert_eq!(timeless(&report.to_string()), timeless(&printed), "{call}");
    }
}

#[test]
fn a_shuffle_that_falls_short_ends_with_the_reason() {
    let (puzzle, mut question) = (open("2x2"), ShuffleQuestion::default());
    let cancelled = Limits::default().cancel_when(|| true);
    let draws = Vec::from_iter(question.ask(&puzzle, 5, &cancelled).unwrap());
    assert!(matches!(draws[..], [Err(Halt::GaveUp(_))]), "{draws:?}");

    question.distance = Some(1);
    let draws = Vec::from_iter(question.ask(&puzzle, 5, &Limits::default()).unwrap());
    assert!(matches!(draws[..], [Ok(_), Ok(_), Err(Halt::Impossible(_))]), "{draws:?}");
}
