//! The commonest questions in one call each. Every one makes a [`Problem`] and asks it.

use super::path::Tour;
use super::problem::Problem;
use super::questions::{Attempt, Completion};
use super::request::Request;
use crate::board::{Board, Cell};
use crate::error::Result;
use crate::host::Limits;
use crate::outcome::Outcome;
use crate::puzzle::TourRules;

/// A [`Problem`], seen as the set of its tours.
pub type TourSet = Problem;

/// Finds a tour, or proves that there is none.
pub fn find(board: &Board, request: &Request, limits: &Limits) -> Outcome<Tour> {
    attempt(board, request, limits).outcome
}

/// As [`find()`], but keeps the longest path if a limit is reached.
pub fn attempt(board: &Board, request: &Request, limits: &Limits) -> Attempt {
    Problem::of_request(board, *request).attempt(request.seed, limits)
}

/// Finds a tour that begins with the cells of `prefix`, which stand in for the request's start.
///
/// ```
/// use movegraph::{Board, Limits, tour};
///
/// let board = Board::rectangle(5, 5, "knight")?;
/// let so_far = [board.cell("A1")?, board.cell("B3")?];
/// let found = tour::extend(&board, &so_far, &tour::Request::default(), &Limits::default());
/// assert!(found.found().unwrap().cells().take(2).eq(so_far));
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn extend(board: &Board, prefix: &[Cell], request: &Request, limits: &Limits) -> Outcome<Tour> {
    let request = request.start(prefix.first().copied().or(request.start));
    let problem = Problem { prefix: prefix.to_vec(), ..Problem::of_request(board, request) };
    problem.find(request.seed, limits)
}

/// Completes a partly numbered board, or proves that impossible; a full board is thereby checked.
///
/// `given` holds each cell's step from 1 in reading order, or 0 where that is unknown. It is an
/// error if it has the wrong length, or a step that is too large or stands twice.
///
/// ```
/// use movegraph::{Board, Limits, tour};
///
/// let board = Board::rectangle(3, 2, "adjacent")?;
/// let given = [1, 0, 3, 0, 0, 0];
/// let outcome = tour::complete(&board, &given, &tour::Request::default(), &Limits::default())?;
/// let completion = outcome.found().unwrap();
/// assert_eq!(completion.tour.cells().last(), Some(board.cell("A1")?));
/// assert_eq!(completion.unique, Ok(true));
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn complete(
    board: &Board,
    given: &[u32],
    request: &Request,
    limits: &Limits,
) -> Result<Outcome<Completion>> {
    Problem::of_request(board, *request).with_given(given)?.complete(request.seed, limits)
}

/// Finds a tour that keeps `rules`, given steps and all, and begins with `prefix`.
///
/// A prefix that breaks the rules has no tour. It is an error if the rules or the prefix are for
/// another board.
///
/// ```
/// use movegraph::{Board, Limits, TourRules, tour};
///
/// let board = Board::rectangle(3, 2, "adjacent")?;
/// let mut rules = TourRules::default();
/// rules.given = Some(vec![0, 0, 3, 0, 0, 0]);
/// let outcome = tour::solve(&board, &rules, &[board.cell("A2")?], None, &Limits::default())?;
/// assert_eq!(outcome.found().unwrap().cells().last(), Some(board.cell("A1")?));
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn solve(
    board: &Board,
    rules: &TourRules,
    prefix: &[Cell],
    seed: Option<u64>,
    limits: &Limits,
) -> Result<Outcome<Tour>> {
    Ok(Problem::new(board, rules)?.with_prefix(prefix)?.find(seed, limits))
}
