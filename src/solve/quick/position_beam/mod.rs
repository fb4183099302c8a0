//! Beam search over whole positions, for small boards on which ears and tables do badly.
//!
//! Those are boards with repeated labels or several blanks, where it is not known beforehand which
//! token goes where, and boards of corridors, where no token can be moved without all the others.
//! Each kind has its own [`BeamGuide`].
//!
//! The work is counted in positions, and never by the clock.

mod energy;
mod gaps;

use energy::EnergyDistance;
use gaps::Gaps;

use super::steps::{BlankSteps, StepNumber, Tokens, start_and_goal};
use super::workspace::Workspace;
use crate::graph::{self, Adjacency};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::Rules;
use crate::solve::search::Beam;

/// A cell's number and a token's each fit a byte.
const MOST_CELLS: usize = 255;
/// On a board of corridors, a cell has fewer neighbours than this on average.
const CORRIDOR_DEGREE: f64 = 2.4;

/// With more labels than this for each token, ears and tables do as well as if no label were repeated.
const FEW_LABELS: f64 = 0.75;

/// The usual effort: about this many positions are scored, which takes a fifth of a second.
const USUAL_POSITIONS: u64 = 2_000_000;
const NARROWEST: u64 = 16;
/// The size of the beam's perimeter, for each position of the beam.
const PERIMETER_PER_WIDTH: u64 = 64;
/// Roughly what is kept of each position in the beam's perimeter, beside its tokens.
const BYTES_PER_VISIT: u64 = 48;

/// Judges how far positions are from the goal. Only differences matter.
trait BeamGuide {
    /// By how much the score rises from `before` to `after`, as a blank walks along `path`.
    fn change(&self, before: &Tokens, after: &Tokens, path: &[u8]) -> i32;
}

/// Whether this search is of any use on `puzzle`.
pub(in crate::solve) fn suits(puzzle: &Puzzle) -> bool {
    let (cells, edges) = (puzzle.board().len(), || puzzle.board().edges().count());
    let has_choice_of_homes = || {
        puzzle.goal().blanks().count() > 1
            || (puzzle.label_count() as f64) < FEW_LABELS * (cells - 1) as f64
    };
    cells <= MOST_CELLS && (has_choice_of_homes() || has_corridors(cells, edges()))
}

fn has_corridors(cells: usize, edges: usize) -> bool {
    2.0 * (edges as f64) < CORRIDOR_DEGREE * cells as f64
}

/// Takes the open cells of `space` to their goal, or else as near to it as the search comes, with a
/// `multiple` of the usual effort. It makes about `most` slides at most.
pub(super) fn advance(space: &mut Workspace, most: usize, multiple: u64) -> Result<(), Stop> {
    if space.open > MOST_CELLS || multiple == 0 {
        return Ok(());
    }
    let cells = Vec::from_iter(0..space.open);
    let graph: Adjacency<usize> = Adjacency::induced(&space.graph, &cells);
    let distances = Vec::from_iter(cells.iter().map(|&cell| graph::distances(&graph, [cell])));
    let [start, goal] = start_and_goal(space);
    let blanks =
        Vec::from_iter(cells.iter().copied().filter(|&cell| start[cell] == 0 || goal[cell] == 0));
    let blank_count = goal.iter().filter(|&&token: &&u8| token == 0).count();
    let arcs: usize = cells.iter().map(|&cell: &usize| graph[cell].len()).sum();

    let (positions, budget) = (multiple * USUAL_POSITIONS, space.budget);
    // A board of a dozen cells has little to gain, and is done in a moment.
    let widest = multiple * (cells.len() as u64).pow(3) / 4;
    let (steps, way) = if blank_count == 1 && has_corridors(cells.len(), arcs / 2) {
        let steps = BlankSteps::through_corridors(&graph, &goal, &blanks);
        // A gap takes a few rounds to close, and a position has about three steps.
        let width = widest.min(positions / (16 * cells.len() as u64));
        let guide = Gaps::new(&graph, &distances, &goal);
        let way = search(&steps, &guide, [start, goal.clone()], width, most, budget)?;
        (steps, way)
    } else {
        let steps = BlankSteps::single(&graph, &goal);
        let slides_each = 1 + arcs * blank_count.min(cells.len() - blank_count) / cells.len();
        let width = widest.min(positions / (slides_each as u64 * most as u64));
        let guide = EnergyDistance::new(&graph, &distances, &goal);
        let way = search(&steps, &guide, [start, goal.clone()], width, most, budget)?;
        (steps, way)
    };
    steps.play(&way, space);
    Ok(())
}

/// The steps to the goal, or else to the best position found.
fn search(
    steps: &BlankSteps,
    guide: &impl BeamGuide,
    [start, goal]: [Vec<u8>; 2],
    width: u64,
    most_moves: usize,
    budget: &Budget,
) -> Result<Vec<StepNumber>, Stop> {
    let per_width = PERIMETER_PER_WIDTH * (BYTES_PER_VISIT + 2 * start.len() as u64);
    let width = width.min(budget.memory() / 4 / per_width);
    if width < NARROWEST || steps.is_solved(&start) {
        return Ok(Vec::new());
    }
    let mut after = start.clone();
    let rise = |before: &Vec<u8>, step: StepNumber| {
        after.copy_from_slice(before);
        steps.make(&mut after, step);
        guide.change(before, &after, steps.path(step)).into()
    };
    let (width, perimeter) = (width as usize, (PERIMETER_PER_WIDTH * width) as usize);
    let beam = Beam { rules: steps, width, perimeter, most_moves, budget };
    Ok(beam.search(&start, [goal], rise)?.moves)
}
