//! Lets beam search finish as many ears as it can, and leaves the others to a constructive method.
//!
//! One search (`blank_search`) is run with two objectives: once to bring all the tokens near their
//! homes (`approach`), and then as often as it takes to finish ears in order (`close_ears`).
//!
//! The beams only make legal slides among the open cells, and only close ears that are finished. So
//! however badly they do, the constructive method can go on from there. Their work is counted in
//! *steps*, each of which makes one walk of the blank one slide longer, and never by the clock.

mod approach;
mod blank_search;
mod close_ears;
mod objective;
mod smooth_distances;
mod token_map;
mod walks;

use self::approach::Approach;
use self::blank_search::BlankBeam;
use self::close_ears::CloseEars;
use self::objective::Objective;
pub(in crate::solve) use self::smooth_distances::SmoothDistances;
use super::assign_homes::assign_homes;
use super::ears::{Ear, LONG_EAR};
use super::workspace::Workspace;
use crate::outcome::Stop;

/// The steps of the usual effort, which take about half a second. A board of over 1,000 cells gets
/// a number of steps for each cell instead.
const USUAL_STEPS: u64 = 6_000_000;
const LEAST_STEPS_PER_CELL: u64 = 6000;

/// The beams are not worth a table of all distances on more cells than this.
const MOST_CELLS: usize = 1 << 14;

/// The blank needs short cycles to steer tokens by, and so this many neighbours a cell on average.
const LEAST_MEAN_DEGREE: f64 = 2.25;

/// A narrower beam does no better than the constructive method.
const NARROWEST: u64 = 6;

/// The beam is halved whenever this many more searches in a row have finished no ear.
const MISSES_PER_HALVING: u32 = 3;

/// How much searching a solution is worth.
#[derive(Clone, Copy)]
pub(super) struct BeamEffort {
    pub steps_per_cell: u64,
    /// The multiple of the usual effort.
    pub multiple: u64,
}

impl BeamEffort {
    /// No beam search at all.
    pub(super) const NONE: Self = Self { steps_per_cell: 0, multiple: 0 };

    /// A multiple of the usual effort for a board of so many cells.
    pub(super) fn new(cells: usize, multiple: u64) -> Self {
        let usual = (USUAL_STEPS / cells as u64).max(LEAST_STEPS_PER_CELL);
        Self { steps_per_cell: multiple * usual, multiple }
    }

    /// The steps for a piece of that board. Where cells have over four neighbours a step costs
    /// more, so there are fewer.
    fn steps(self, cells: u64, mean_degree: u64) -> u64 {
        let cost = |degree: u64| 4 + degree.max(4);
        self.steps_per_cell * cells * cost(4) / cost(mean_degree)
    }

    /// The widest beam that is of use on a piece of so many cells.
    fn widest(self, cells: u64) -> u64 {
        (cells * cells).saturating_mul(self.multiple) / 2
    }
}

/// Finishes and closes `ears`, the last of the open cells, from the last to the first.
///
/// `construct` finishes one ear without fail. It gets each ear at which the beams stall, and each
/// that `is_reserved` for it. If the ears are long on average it gets them all, since the beams
/// cannot load a train.
pub(super) fn finish_ears(
    space: &mut Workspace,
    ears: &[Ear],
    effort: BeamEffort,
    is_reserved: impl Fn(&Ear) -> bool,
    mut construct: impl FnMut(&mut Workspace, &Ear) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let cells: usize = ears.iter().map(|ear| ear.cells.len()).sum();
    let has_short_ears = cells < LONG_EAR * ears.len();
    let mut beams = if has_short_ears { Beams::new(space, effort)? } else { None };
    if let Some(beams) = &mut beams {
        beams.approach(space)?;
    }
    // A reserved ear is a group by itself, so that no beam goes on into it.
    for mut group in ears.chunk_by(|a, b| !is_reserved(a) && !is_reserved(b)).rev() {
        while let Some(ear) = group.last() {
            if let Some(beams) = &mut beams
                && !is_reserved(ear)
                && !ear.is_finished(space)
            {
                let (left, finished) = group.split_at(beams.close_ears(space, group)?);
                if let Some(oldest) = finished.first() {
                    space.open = oldest.cells.start;
                }
                group = left;
            }
            if let Some(ear) = group.split_off_last() {
                construct(space, ear)?;
                space.open = ear.cells.start;
            }
        }
    }
    Ok(())
}

/// The beam searches of one workspace, which share one allowance of steps.
///
/// Steps are counted in 64 bits, since a large effort has more than 32 can hold.
struct Beams {
    distances: SmoothDistances,
    beam: BlankBeam,
    steps_left: u64,
    /// The widest beam that is of use and fits in memory.
    widest: u64,
    /// How many searches in a row have finished no ear.
    misses: u32,
}

impl Beams {
    /// Prepares for a workspace whose cells are all open, unless beams would not pay there.
    fn new(space: &Workspace, effort: BeamEffort) -> Result<Option<Self>, Stop> {
        let cells = space.open as u64;
        let degrees: u64 = (0..space.open).map(|cell: usize| space.graph[cell].len() as u64).sum();
        let spare_bytes = (space.budget.memory() / 2).saturating_sub(SmoothDistances::bytes(cells));
        let widest = effort.widest(cells).min(spare_bytes / BlankBeam::BYTES_PER_WALK);
        let is_too_sparse = (degrees as f64) < LEAST_MEAN_DEGREE * cells as f64;
        if widest < NARROWEST || space.open > MOST_CELLS || is_too_sparse {
            return Ok(None);
        }
        Ok(Some(Self {
            distances: SmoothDistances::new(&space.graph, space.budget)?,
            beam: BlankBeam::new(&space.graph),
            steps_left: effort.steps(cells, degrees / cells),
            widest,
            misses: 0,
        }))
    }

    /// Brings the tokens near their homes, with up to half of the steps.
    fn approach(&mut self, space: &mut Workspace) -> Result<(), Stop> {
        let mut homes = assign_homes(space);
        approach::improve_homes(&mut homes, space, &self.distances)?;
        let mut objective = Approach::new(&self.distances, &homes);
        let length = objective.expected_length();
        let width = self.widest.min(self.steps_left / 2 / length);
        self.steps_left -= width * length;
        if width >= NARROWEST {
            search_and_play(&mut self.beam, space, &mut objective, &homes, width)?;
        }
        Ok(())
    }

    /// Finishes ears from the last until the beam stalls, and returns how many are left.
    fn close_ears(&mut self, space: &mut Workspace, ears: &[Ear]) -> Result<usize, Stop> {
        let affordable = self.widest.min(self.steps_left / CloseEars::expected_length(space.open));
        if affordable < NARROWEST {
            return Ok(ears.len());
        }
        let width = affordable.unbounded_shr(self.misses / MISSES_PER_HALVING).max(NARROWEST);
        let homes = assign_homes(space);
        let mut objective = CloseEars::new(&self.distances, ears);
        let length = search_and_play(&mut self.beam, space, &mut objective, &homes, width)?;

        // The search went on past the walk that it kept, and setting it up cost a step a cell.
        let steps = width * (length + close_ears::PATIENCE) as u64 + space.open as u64;
        self.steps_left = self.steps_left.saturating_sub(steps);
        let left = objective.fewest_ears_left();
        self.misses = if left == ears.len() { self.misses + 1 } else { 0 };
        Ok(left)
    }
}

/// Makes the walk that a beam finds, and returns how many cells it has. Of several blanks, one
/// walks and the beam sees the others as tokens. It then passes through those for nothing.
fn search_and_play(
    beam: &mut BlankBeam,
    space: &mut Workspace,
    objective: &mut impl Objective,
    homes: &[usize],
    width: u64,
) -> Result<usize, Stop> {
    let blank_home = space.blank_home();
    let blank = homes.iter().position(|&home: &usize| home == blank_home);
    let blank = blank.expect("every home is taken");
    let width = usize::try_from(width).expect("the beam fits in memory");
    let walk = beam.search(objective, homes, blank, width, space.budget)?;
    for pair in walk.windows(2) {
        space.walk_blank(pair);
    }
    Ok(walk.len())
}
