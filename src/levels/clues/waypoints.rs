//! Sets and grades puzzles of waypoints.
//!
//! A puzzle begins as a random tour with a number on every cell, and with walls on some edges that the
//! tour does not use. Its numbers are then taken away one by one, for as long as the deductions of
//! its grade still find the tour.

use super::{Clues, Setter};
use crate::board::{Board, Cell};
use crate::error::Result;
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::{ClueKind, Grade, Puzzle, cells_by_waypoint};
use crate::tour::{self, Tour, WaypointGrader};

/// Sets one puzzle of waypoints on the board of `puzzle`, with up to `most_walls` new walls. It gives
/// the puzzle to play, which has those walls and waypoints, and its only answer.
///
/// ```
/// use movegraph::levels::clues::{Grade, grade_waypoints, set_waypoints};
/// use movegraph::{Board, Limits, Puzzle};
///
/// let (square, limits) = (Puzzle::new(Board::rectangle(6, 6, "adjacent")?), Limits::default());
/// let (puzzle, _) = set_waypoints(&square, Grade::Medium, 4, 7, &limits)?.found().unwrap();
/// let (board, numbers) = (puzzle.board(), puzzle.tour().waypoints.as_ref().unwrap());
/// assert_eq!(grade_waypoints(board, numbers, &limits)?.found(), Some(Some(Grade::Medium)));
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn set_waypoints(
    puzzle: &Puzzle,
    grade: Grade,
    most_walls: usize,
    seed: u64,
    limits: &Limits,
) -> Result<Outcome<(Puzzle, Tour)>> {
    let mut setter = Setter::new(puzzle.board(), puzzle.tour(), seed)?.of_waypoints(most_walls);
    Ok(setter.set(grade, limits).map(|clues| (clues.on(puzzle), clues.tour)))
}

/// The least grade whose deductions find the tour through some waypoints, if any do. `numbers` holds
/// each cell's number from 1, or 0. It is an error if they skip a number or repeat one.
pub fn grade_waypoints(
    board: &Board,
    numbers: &[u32],
    limits: &Limits,
) -> Result<Outcome<Option<Grade>>> {
    let waypoints = cells_by_waypoint(board, numbers)?;
    board.check_storable()?;
    Ok(WaypointGrader::new(board.adjacency()).least_grade(&waypoints, &limits.start()).into())
}

impl Setter {
    /// The same setter for puzzles of waypoints, each with up to `most_walls` new walls.
    #[must_use]
    pub fn of_waypoints(self, most_walls: usize) -> Self {
        Self { kind: ClueKind::Waypoints, most_walls, ..self }
    }

    /// New waypoints of `grade` along a scramble of `tour`, if at most so many make such a puzzle.
    pub(super) fn set_waypoints_from(
        &mut self,
        tour: Tour,
        grade: Grade,
        most_clues: usize,
        budget: &Budget,
    ) -> Result<Option<Clues>, Stop> {
        if self.board.len() < 3 {
            return Ok(None);
        }
        let tour = tour::scramble(&self.board, tour, &self.request, &mut self.random, budget)?;
        let walls = self.walls_beside(&tour);
        let board = self.board.with_walls(&walls);
        let mut grader = WaypointGrader::new(board.adjacency());
        let mut waypoints: Vec<Cell> = tour.cells().collect();
        let mut inner = waypoints[1..waypoints.len() - 1].to_vec();
        self.random.shuffle(&mut inner);
        // The cheap deductions go first, and leave the costly ones few numbers to try.
        for deductions in
            [Grade::Easy].into_iter().chain(Some(grade).filter(|&own| own > Grade::Easy))
        {
            let mut kept = Vec::new();
            for (done, &cell) in inner.iter().enumerate() {
                budget.check()?;
                budget.report("taking numbers away", done as u64, inner.len() as u64);
                let place = waypoints.iter().take_while(|&&own| own != cell).count();
                waypoints.remove(place);
                if !grader.settles(&waypoints, deductions, budget)? {
                    waypoints.insert(place, cell);
                    kept.push(cell);
                }
            }
            inner = kept;
        }
        let mut given = vec![0; board.len()];
        (1..).zip(&waypoints).for_each(|(number, cell)| given[cell.index()] = number);
        let is_fit =
            waypoints.len() <= most_clues && grader.least_grade(&waypoints, budget)? == Some(grade);
        let wall_cells = walls.iter().flat_map(|&(a, b)| [a, b]).map(|cell| cell.index() as u32);
        let is_new = is_fit && self.made.insert(given.iter().copied().chain(wall_cells).collect());
        Ok(is_new.then_some(Clues { given, tour, grade, kind: ClueKind::Waypoints, walls }))
    }

    /// Random walls on edges that `tour` does not use. They take at most a third of those, since a
    /// board of corridors leaves nothing to deduce.
    fn walls_beside(&mut self, tour: &Tour) -> Vec<(Cell, Cell)> {
        let steps = tour.steps();
        let is_unused = |&(a, b): &(Cell, Cell)| {
            let gap = steps[a.index()].abs_diff(steps[b.index()]) as usize;
            gap > 1 && gap + 1 < steps.len()
        };
        let mut walls: Vec<(Cell, Cell)> = self.board.edges().filter(is_unused).collect();
        self.random.shuffle(&mut walls);
        walls.truncate(self.most_walls.min(walls.len().div_ceil(3)));
        walls.sort_unstable();
        walls
    }
}
