//! Partly numbered boards with exactly one completion: Hidato, Numbrix and their like on any board.
//!
//! A puzzle begins as a random tour with every step given. Its clues are then taken away one by one,
//! for as long as the deductions of its [`Grade`] can put each back. Deductions rule out no true
//! completion, so a puzzle that they finish has no other. Under a [`Pattern`], a clue goes together with its
//! images; or the clues' cells are fixed, and the tour is changed until they decide it.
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
mod fitting;
mod grade;
mod pattern;
mod waypoints;

pub use answers::{Reader, check_has_answer};
pub(super) use answers::{SEARCH_TIME, has_one_answer};
use fitting::Fitting;
use pattern::ClueCells;
pub use pattern::Pattern;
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
use crate::tour::{self, CellMap, NeighbourMasks, Places, Request, Tour};

/// After this many tours in a row that make no new puzzle of a grade, the board is taken to have
/// none.
const MOST_TRIES: usize = 200;
/// For this many of the first tries, a puzzle is accepted only if most of its cells are empty.
const CHOOSY_TRIES: usize = 20;
/// Takes the place of `MOST_TRIES` where the clues' cells are fixed, since each try is then a whole
/// hill climb.
const MOST_CLIMBS: usize = 30;
/// An easy puzzle lacks no more steps in a row than this, so that the eye can follow each gap.
const LONGEST_EASY_GAP: usize = 5;

/// A partly numbered board with exactly one completion.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Clues {
    /// By cell: its step from 1, or 0 where that is for the player to find. Both ends are given, unless
    /// a [`Pattern`] fixes the cells of the clues. Waypoints have their numbers here.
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
        .and_then(|masks| least_grade(&masks, &pins, budget))
        .into())
}

fn least_grade(
    masks: &NeighbourMasks,
    pins: &[Option<Cell>],
    budget: &Budget,
) -> Result<Option<Grade>, Stop> {
    for grade in Grade::all() {
        if grade.settles(&mut Places::new(masks, pins, budget), |_: usize| true)? {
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
    clue_cells: ClueCells,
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
            clue_cells: ClueCells::Chosen(None),
            random: Random::new(seed),
            made: FxHashSet::default(),
        })
    }

    /// The same setter, with its clues in `pattern`. It is an error if the board has no such symmetry or rim,
    /// or if the pattern plainly allows no puzzle with one answer. Waypoints take no pattern.
    pub fn with_pattern(self, pattern: &Pattern) -> Result<Self> {
        Ok(Self { clue_cells: pattern.on(&self.board)?, ..self })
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
        let (most_tries, limit) = match self.clue_cells {
            ClueCells::Chosen(_) => (MOST_TRIES, MethodLimit::ClueTries),
            ClueCells::Fixed(_) => (MOST_CLIMBS, MethodLimit::PatternTries),
        };
        for tries in 0..most_tries {
            let most_clues = (self.board.len() - 1) / if tries < CHOOSY_TRIES { 2 } else { 1 };
            let request = self.request.seed(self.random.next_u64());
            let set_from = match self.kind {
                ClueKind::Given => Self::set_from,
                ClueKind::Waypoints => Self::set_waypoints_from,
            };
            match tour::find(&self.board, &request, &budget.rest())
                .map(|tour| set_from(self, tour, grade, most_clues, budget))
            {
                Outcome::Found(Ok(Some(clues))) => return Outcome::Found(clues),
                Outcome::Found(Ok(None)) => {}
                Outcome::Found(Err(stop)) | Outcome::GaveUp(stop) => return Outcome::GaveUp(stop),
                Outcome::Impossible(reason) => return Outcome::Impossible(reason),
            }
        }
        Outcome::GaveUp(Stop::Method(limit))
    }

    /// A new puzzle of `grade` from a scramble of `tour`, if that makes one. Where the setter chooses the
    /// cells of the clues, it takes at most so many.
    fn set_from(
        &mut self,
        tour: Tour,
        grade: Grade,
        most_clues: usize,
        budget: &Budget,
    ) -> Result<Option<Clues>, Stop> {
        let (board, request) = (&self.board, &self.request);
        let mut tour = tour::scramble(board, tour, request, &mut self.random, budget)?;
        let masks = &NeighbourMasks::new(board, budget)?;
        let pins = match &self.clue_cells {
            ClueCells::Chosen(symmetry) => {
                let groups = groups_of_steps(&tour, symmetry.as_ref());
                let pins = thin_out(&tour, groups, grade, masks, &mut self.random, budget)?;
                if pins.iter().flatten().count() > most_clues {
                    return Ok(None);
                }
                pins
            }
            ClueCells::Fixed(holds_clue) => {
                let fitting = Fitting { board, request, masks, holds_clue, grade, budget };
                let Some(fitted) = fitting.climb(tour, &mut self.random)? else { return Ok(None) };
                tour = fitted;
                fitting.pins(&tour)
            }
        };
        let mut given = vec![0; pins.len()];
        for (step, pin) in (1..).zip(&pins) {
            pin.iter().for_each(|cell| given[cell.index()] = step);
        }
        let is_fit = least_grade(masks, &pins, budget)? == Some(grade);
        Ok((is_fit && self.made.insert(given.clone()))
            .then_some(Clues::of_steps(given, tour, grade)))
    }
}

/// The steps of `tour`, from 0, whose clues may be taken away. Those whose cells a `symmetry` exchanges form a
/// group, and go together. The two ends stay, and so do their images.
fn groups_of_steps(tour: &Tour, symmetry: Option<&CellMap>) -> Vec<Vec<usize>> {
    let steps = tour.steps();
    let step_of = |cell: Cell| steps[cell.index()] as usize - 1;
    let group = |(step, cell): (usize, Cell)| {
        let group = symmetry.map_or(vec![step], |map| map.images_of(cell).map(step_of).collect());
        let is_first = group.iter().all(|&other| other >= step);
        (is_first && step > 0 && !group.contains(&(steps.len() - 1))).then_some(group)
    };
    tour.cells().enumerate().filter_map(group).collect()
}

/// By step: its cell on `tour`, if its clue is left once every group that `grade` can spare is taken away.
fn thin_out(
    tour: &Tour,
    mut groups: Vec<Vec<usize>>,
    grade: Grade,
    masks: &NeighbourMasks,
    random: &mut Random,
    budget: &Budget,
) -> Result<Vec<Option<Cell>>, Stop> {
    let cells: Vec<Cell> = tour.cells().collect();
    let mut pins: Vec<Option<Cell>> = cells.iter().copied().map(Some).collect();
    random.shuffle(&mut groups);
    // The cheap deductions go first, and leave the costly ones few clues to try.
    for deductions in Grade::all().filter(|&deductions| deductions <= grade) {
        for (done, group) in groups.iter().enumerate() {
            budget.check()?;
            budget.report("taking clues away", done as u64, groups.len() as u64);
            group.iter().for_each(|&step| pins[step] = None);
            let has_short_gap = |&step: &usize| gap_around(&pins, step) <= LONGEST_EASY_GAP;
            let is_spare = (grade > Grade::Easy || group.iter().all(has_short_gap))
                && deductions.settles(&mut Places::new(masks, &pins, budget), |step| {
                    group.contains(&step)
                })?;
            if !is_spare {
                group.iter().for_each(|&step| pins[step] = Some(cells[step]));
            }
        }
        groups.retain(|group| pins[group[0]].is_some());
    }
    Ok(pins)
}

/// How many steps in a row are missing where `step` is.
fn gap_around(pins: &[Option<Cell>], step: usize) -> usize {
    let (before, after) = pins.split_at(step);
    let is_missing = |pin: &&Option<Cell>| pin.is_none();
    before.iter().rev().take_while(is_missing).count() + after.iter().take_while(is_missing).count()
}
