//! The search of one region, in which the three methods take turns of doubling length.

use super::branch::{BranchAndCut, WORK_PER_STEP};
use super::question::Question;
use super::region::Region;
use super::tours::TourAttempts;
use super::walk::first_cycle;
use super::worm::Worm;
use crate::board::Cell;
use crate::graph::{Adjacency, Graph};
use crate::outcome::{Halt, Stop};
use crate::tour::search::strides::VertexId;

/// Branch and cut gets this many times as long as local search.
const BRANCHING_SHARE: u64 = 3;

pub(super) struct RegionSearch {
    /// In reading order.
    cells: Vec<Cell>,
    /// An upper bound: no path of the region that beats the best one known is longer than this.
    pub bound: usize,
    /// The steps of local search in the next turn.
    steps: u64,
    tours: TourAttempts,
    /// Made only when the first attempt at a tour has failed.
    cycles: Option<Box<CycleSearch>>,
}

impl RegionSearch {
    pub(super) fn new(cells: Vec<Cell>, bound: usize) -> Self {
        let steps = cells.len() as u64;
        Self { cells, bound, steps, tours: TourAttempts::default(), cycles: None }
    }

    /// Replaces `best` by any longer path that it finds, even if a limit then stops it.
    pub(super) fn take_turn(
        &mut self,
        question: &Question,
        best: &mut Vec<Cell>,
    ) -> Result<(), Stop> {
        let steps = self.steps;
        self.steps = steps.saturating_mul(2);
        match self.tours.attempt(question, &self.cells, self.bound, steps) {
            Ok(Some(tour)) => *best = tour,
            Err(Halt::Impossible(_)) => self.bound -= 1,
            Ok(None) | Err(Halt::GaveUp(Stop::Memory { .. } | Stop::Method(_))) => {}
            Err(Halt::GaveUp(stop)) => return Err(stop),
        }
        if self.bound <= best.len() {
            return Ok(());
        }
        let cycles = match &mut self.cycles {
            Some(cycles) => cycles,
            none => none.insert(Box::new(CycleSearch::new(question, &self.cells)?)),
        };
        self.bound = cycles.region.round_down(self.bound);
        let outcome = cycles.search(question, best.len(), self.bound, steps);
        let CycleSearch { region, worm, tree } = &mut **cycles;
        if worm.length(region) > best.len() {
            let path = region.path(worm.cycle());
            *best = path.into_iter().map(|vertex| self.cells[vertex as usize]).collect();
        }
        self.bound = tree.as_ref().map_or(self.bound, |tree| tree.bound().min(self.bound));
        outcome
    }
}

/// The two methods that see every path as a cycle.
struct CycleSearch {
    region: Region,
    /// It holds the region's longest cycle so far.
    worm: Worm,
    tree: Option<BranchAndCut>,
}

impl CycleSearch {
    fn new(question: &Question, cells: &[Cell]) -> Result<Self, Stop> {
        let Question { board, request, budget, .. } = question;
        budget.check()?;
        let vertex = |end: Option<Cell>| Some(cells.binary_search(&end?).ok()? as VertexId);
        let ends = [request.start, request.end].map(vertex);
        let region =
            Region::new(Adjacency::induced(board.adjacency(), cells), ends, request.closed);
        let worm = Worm::new(&region, &first_cycle(&region, budget)?, question.seed());
        Ok(Self { region, worm, tree: None })
    }

    /// Looks for a cycle of more than `best` cells, and at most `bound`.
    fn search(
        &mut self,
        question: &Question,
        best: usize,
        bound: usize,
        steps: u64,
    ) -> Result<(), Stop> {
        let (Self { region, worm, tree }, budget) = (self, question.budget);
        worm.lengthen(region, bound, steps, budget)?;
        // Solving the first program takes work of this order. On a large board, every turn that is
        // too short for that goes to local search alone.
        let first_program = region.len() as u64 * region.size() as u64 / 4;
        let work = steps.saturating_mul(BRANCHING_SHARE * WORK_PER_STEP);
        if worm.length(region) >= bound || work < first_program {
            return Ok(());
        }
        let tree = match tree {
            Some(tree) => tree,
            none => none.insert(BranchAndCut::new(region, bound, worm, question.seed(), budget)?),
        };
        tree.search(region, worm, best, work, budget)
    }
}
