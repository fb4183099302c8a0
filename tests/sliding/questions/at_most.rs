//! Whether a position has a solution of at most so many moves.

use movegraph::{Outcome, Position, Puzzle, Stop};

use super::oracle::{self, Known};
use super::{cancelled_at, limits, solver};
use crate::common::Engine;

/// Checks the answers on either side of the true `distance`.
fn assert_decides(puzzle: &Puzzle, position: &Position, distance: usize) {
    let solver = solver(puzzle);
    for most in [0, distance.saturating_sub(1), distance, distance + 1, usize::MAX] {
        match solver.at_most(position, most, &limits()).0 {
            Outcome::Found(solution) => {
                let mut end = position.clone();
                for &slide in &solution.slides {
                    assert!(puzzle.allows(&end, slide));
                    puzzle.apply(&mut end, slide);
                }
                assert!(puzzle.is_solved(&end));
                assert!((distance..=most).contains(&solution.length));
                assert!(solution.lower_bound <= distance);
            }
            Outcome::Impossible(_) => assert!(most < distance, "{most} of {distance}"),
            Outcome::GaveUp(stop) => panic!("{stop}"),
        }
    }
}

#[test]
fn the_answer_changes_at_the_distance_that_enumeration_finds() {
    for puzzle in oracle::assorted() {
        for (position, distance) in Known::all(&puzzle).spread(2) {
            assert_decides(&puzzle, position, distance);
        }
    }
}

#[test]
fn blocks_are_asked_too() {
    let klotski = Puzzle::bundled("klotski").unwrap();
    assert_decides(&klotski, klotski.start().unwrap(), 81);
}

#[test]
fn a_generous_bound_needs_no_proof_and_a_stopped_search_claims_none() {
    let puzzle = Puzzle::bundled("twenty-four").unwrap();
    let position = puzzle.shuffles(1).unwrap().next().unwrap();
    let solution = solver(&puzzle).at_most(&position, 400, &limits()).0.found().unwrap();
    assert!(solution.length <= 400 && !solution.optimal);
    let (outcome, _) =
        solver(&puzzle).at_most(&position, solution.lower_bound + 6, &cancelled_at(50));
    assert_eq!(outcome, Outcome::GaveUp(Stop::Cancelled));
}

#[test]
fn the_command_says_yes_or_no_by_its_exit_code() {
    let ask =
        |most| Engine::new().run(&["solve", "4 1 3/7 2 6/_ 5 8", "--at-most", most, "--json"]);
    let (no, yes) = (ask("5"), ask("6"));
    assert_eq!((no.code, yes.code), (1, 0));
    assert_eq!(no.json()["reason"], "there is no solution of 5 moves or fewer");
    assert_eq!(yes.json()["length"], 6);
}
