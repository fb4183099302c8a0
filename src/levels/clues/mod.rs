//! Partly numbered boards with exactly one completion: Hidato, Numbrix and their like on any board.
//!
//! A puzzle begins as a random tour with every step given. Its clues are then taken away one by one,
//! for as long as the deductions of its [`Grade`] can put each back. Deductions rule out no true
//! completion, so a puzzle that they finish has no other.
//!
//! ```
//! use movegraph::levels::clues::{Grade, Setter, grade};
//! use movegraph::{Board, Limits, TourRules};
//!
//! let (board, limits) = (Board::rectangle(5, 5, "king")?, Limits::default());
//! let mut setter = Setter::new(&board, &TourRules::default(), 7)?;
//! let clues = setter.set(Grade::Medium, &limits).found().unwrap();
//! assert_eq!(grade(&board, &clues.given, &limits)?.found(), Some(Some(Grade::Medium)));
//! # Ok::<(), movegraph::Error>(())
//! ```

mod answers;
mod grade;
mod waypoints;

pub use answers::check_has_answer;
pub(super) use answers::has_one_answer;
use rustc_hash::FxHashSet;
pub use waypoints::{grade_waypoints, set_waypoints};

use crate::board::{Board, Cell};
use crate::caps;
use crate::error::Result;
use crate::host::{Budget, Limits};
use crate::outcome::{MethodLimit, Outcome, Stop};
pub use crate::puzzle::Grade;
use crate::puzzle::{ClueKind, Puzzle, TourRules, cells_by_step};
use crate::random::Random;
use crate::tour::{self, NeighbourMasks, Places, Request, Tour};

/// After so many tours in a row that make no new puzzle of a grade, the board is taken to have none.
const MOST_TRIES: usize = 200;
/// For so many of them, a puzzle must leave most of its cells to the player.
const CHOOSY_TRIES: usize = 20;
/// An easy puzzle lacks no more steps in a row than this, so that the eye can follow each gap.
const LONGEST_EASY_GAP: usize = 5;

/// A partly numbered board with exactly one completion.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Clues {
    /// By cell: its step from 1, or 0 where that is for the player to find. Both ends are given.
    /// Waypoints have their numbers here.
    pub given: Vec<u32>,
    /// The completion.
    pub tour: Tour,
    /// The least grade whose deductions finish it.
    pub grade: Grade,
    /// Whether the numbers are steps or waypoints.
    pub kind: ClueKind,
    /// The walls that it adds to the board. Only waypoints have any.
    pub walls: Vec<(Cell, Cell)>,
}

impl Clues {
    /// The puzzle to play: `puzzle`, for whose board these were set, with the numbers and the walls.
    pub fn on(&self, puzzle: &Puzzle) -> Puzzle {
        let rules = puzzle.tour().with_clues(self.kind, self.given.clone());
        puzzle.with_walls(&self.walls).for_one_tour(rules)
    }

    /// The puzzle whose numbers are `given` steps.
    pub(super) fn of_steps(given: Vec<u32>, tour: Tour, grade: Grade) -> Self {
        Self { given, tour, grade, kind: ClueKind::Given, walls: Vec::new() }
    }

    /// How many steps are for the player to find.
    pub(super) fn missing(&self) -> usize {
        self.given.iter().filter(|&&step| step == 0).count()
    }
}

/// The least grade whose deductions finish a partly numbered board, if any do. It is an error if
/// `given` does not fit the board, as for [`tour::complete`].
pub fn grade(board: &Board, given: &[u32], limits: &Limits) -> Result<Outcome<Option<Grade>>> {
    let (pins, budget) = (cells_by_step(board, given)?, &limits.start());
    board.check_storable()?;
    Ok(NeighbourMasks::new(board, budget)
        .and_then(|masks: NeighbourMasks| least_grade(&masks, &pins, budget))
        .into())
}

fn least_grade(
    masks: &NeighbourMasks,
    pins: &[Option<Cell>],
    budget: &Budget,
) -> Result<Option<Grade>, Stop> {
    for grade in Grade::all() {
        if grade.settles(Places::new(masks, pins, budget), |_: usize| true)? {
            return Ok(Some(grade));
        }
    }
    Ok(None)
}

/// Makes puzzles for one board, no two of them the same.
#[derive(Debug)]
pub struct Setter {
    board: Board,
    request: Request,
    kind: ClueKind,
    most_walls: usize,
    random: Random,
    made: FxHashSet<Vec<u32>>,
}

impl Setter {
    /// A setter whose tours have the ends that `rules` ask for. Given steps play no part. One `seed`
    /// gives one series of puzzles. It is an error if the board is too large to play on.
    pub fn new(board: &Board, rules: &TourRules, seed: u64) -> Result<Self> {
        caps::PLAYED_CELLS.admit(board.len() as u64)?;
        rules.check(board)?;
        Ok(Self {
            board: board.clone(),
            request: Request::from(rules),
            kind: ClueKind::Given,
            most_walls: 0,
            random: Random::new(seed),
            made: FxHashSet::default(),
        })
    }

    /// Begins another series, which still repeats no earlier puzzle.
    pub(super) fn reseed(&mut self, seed: u64) {
        self.random = Random::new(seed);
    }

    /// A puzzle that yields to the deductions of `grade`, and not to those of the grade below. That
    /// is impossible on a board with no tour.
    pub fn set(&mut self, grade: Grade, limits: &Limits) -> Outcome<Clues> {
        let budget = &limits.start();
        // One seed must not give the same answer to puzzles of different grades.
        self.random = Random::new(self.random.next_u64() ^ grade as u64);
        for tries in 0..MOST_TRIES {
            let most_clues = (self.board.len() - 1) / if tries < CHOOSY_TRIES { 2 } else { 1 };
            let request = self.request.seed(self.random.next_u64());
            let set_from = match self.kind {
                ClueKind::Given => Self::set_from,
                ClueKind::Waypoints => Self::set_waypoints_from,
            };
            match tour::find(&self.board, &request, &budget.rest())
                .map(|tour: Tour| set_from(self, tour, grade, most_clues, budget))
            {
                Outcome::Found(Ok(Some(clues))) => return Outcome::Found(clues),
                Outcome::Found(Ok(None)) => {}
                Outcome::Found(Err(stop)) | Outcome::GaveUp(stop) => return Outcome::GaveUp(stop),
                Outcome::Impossible(reason) => return Outcome::Impossible(reason),
            }
        }
        Outcome::GaveUp(Stop::Method(MethodLimit::ClueTries))
    }

    /// A new puzzle of `grade` from a scramble of `tour`, if that makes one with at most so many clues.
    fn set_from(
        &mut self,
        tour: Tour,
        grade: Grade,
        most_clues: usize,
        budget: &Budget,
    ) -> Result<Option<Clues>, Stop> {
        let tour = tour::scramble(&self.board, tour, &self.request, &mut self.random, budget)?;
        let masks = NeighbourMasks::new(&self.board, budget)?;
        let mut pins: Vec<Option<Cell>> = tour.cells().map(Some).collect();
        let mut steps: Vec<usize> = (1..pins.len().saturating_sub(1)).collect();
        self.random.shuffle(&mut steps);
        // The cheap deductions go first, and leave the costly ones few clues to try.
        for deductions in Grade::all().filter(|&deductions: &Grade| deductions <= grade) {
            for (done, &step) in steps.iter().enumerate() {
                budget.check()?;
                budget.report("taking clues away", done as u64, steps.len() as u64);
                let clue = pins[step].take();
                let is_spare = (grade > Grade::Easy || gap_around(&pins, step) <= LONGEST_EASY_GAP)
                    && deductions.settles(Places::new(&masks, &pins, budget), |other: usize| {
                        other == step
                    })?;
                pins[step] = clue.filter(|_| !is_spare);
            }
            steps.retain(|&step: &usize| pins[step].is_some());
        }
        let mut given = vec![0; pins.len()];
        for (step, pin) in (1..).zip(&pins) {
            pin.iter().for_each(|cell: &Cell| given[cell.index()] = step);
        }
        let is_fit = pins.iter().flatten().count() <= most_clues
            && least_grade(&masks, &pins, budget)? == Some(grade);
        Ok((is_fit && self.made.insert(given.clone()))
            .then_some(Clues::of_steps(given, tour, grade)))
    }
}

/// How many steps in a row are missing where `step` is.
fn gap_around(pins: &[Option<Cell>], step: usize) -> usize {
    let (before, after) = pins.split_at(step);
    let is_missing = |pin: &&Option<Cell>| pin.is_none();
    before.iter().rev().take_while(is_missing).count() + after.iter().take_while(is_missing).count()
}
