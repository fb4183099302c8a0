//! Lets beam search finish as many ears as it can, and leaves the others to a sure method.
//!
//! The beams only make legal slides among the open cells and only close ears that are finished,
//! so however badly they do, the sure method can go on from there.

mod approach;
mod blank_search;
mod close_ears;
pub(super) mod crow_distances;
mod walks;

use crate::outcome::Stop;
use crate::solve::quick::assign_homes;
use crate::solve::quick::beam::approach::Drift;
use crate::solve::quick::beam::blank_search::{Beam, Guide};
use crate::solve::quick::beam::close_ears::Sweep;
use crate::solve::quick::beam::crow_distances::Spans;
use crate::solve::quick::ears::Ear;
use crate::solve::quick::workspace::Yard;

/// How much searching a solution is worth.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// The steps that all the walks of the beams may take, for each cell.
    per_cell: usize,
    /// The multiple of the usual effort.
    multiple: usize,
}

impl Effort {
    pub const NONE: Self = Self { per_cell: 0, multiple: 0 };

    /// A multiple of the usual: about half a second up to 1,000 cells, and in proportion above.
    pub fn new(cells: usize, multiple: usize) -> Self {
        Self { per_cell: multiple * (6_000_000 / cells).max(6000), multiple }
    }
}

/// The beams are not worth a table of all spans on more cells than this.
const MOST_CELLS: usize = 1 << 14;

/// A narrower beam does no better than the sure method.
const NARROWEST: usize = 6;

/// Finishes and closes `ears`, the last of the open cells, from the last to the first. `finish` is
/// the sure method, and alone handles the ears that are `guarded`.
pub(crate) fn finish_ears(
    yard: &mut Yard,
    ears: &[Ear],
    effort: Effort,
    guarded: impl Fn(&Ear) -> bool,
    mut finish: impl FnMut(&mut Yard, &Ear) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut beams = if ears.is_empty() { None } else { Beams::new(yard, effort)? };
    if let Some(beams) = &mut beams {
        beams.drift(yard)?;
    }
    for mut ears in ears.chunk_by(|a, b| !guarded(a) && !guarded(b)).rev() {
        while let Some(ear) = ears.last() {
            let is_finished = yard.tokens[ear.cells.clone()] == yard.goal[ear.cells.clone()];
            if let Some(beams) = beams.as_mut().filter(|_| !guarded(ear) && !is_finished) {
                let left = beams.sweep(yard, ears)?;
                yard.open = ears[left..].first().map_or(yard.open, |ear| ear.cells.start);
                ears = &ears[..left];
            }
            if let Some(ear) = ears.split_off_last() {
                finish(yard, ear)?;
                yard.open = ear.cells.start;
            }
        }
    }
    Ok(())
}

struct Beams {
    spans: Spans,
    beam: Beam,
    /// The steps that their walks may still take.
    allowance: usize,
    widest: usize,
    /// How many sweeps in a row have finished nothing. Each third one halves the next.
    misses: u32,
}

impl Beams {
    fn new(yard: &mut Yard, effort: Effort) -> Result<Option<Self>, Stop> {
        let cells = yard.open;
        let moves: usize = (0..cells).map(|cell| yard.graph[cell].len()).sum();
        // A step costs more where a cell has more than four neighbours.
        let allowance = effort.per_cell * cells * 8 / (4 + moves / cells).max(8);
        let spare = (yard.budget.memory() / 2).saturating_sub(Spans::bytes(cells));
        let affordable = usize::try_from(spare / Beam::BYTES_PER_WALK).unwrap_or(usize::MAX);
        let widest = affordable.min(cells.saturating_mul(cells * effort.multiple) / 2);
        // The blank needs short cycles to steer tokens by.
        if widest < NARROWEST || cells > MOST_CELLS || 4 * moves < 9 * cells {
            return Ok(None);
        }
        let spans = Spans::new(&yard.graph, yard.budget)?;
        Ok(Some(Self { spans, beam: Beam::new(&yard.graph), allowance, widest, misses: 0 }))
    }

    fn drift(&mut self, yard: &mut Yard) -> Result<(), Stop> {
        let mut homes = assign_homes::assign(yard);
        assign_homes::untangle(&mut homes, yard, &self.spans)?;
        let mut guide = Drift::new(&self.spans, &homes);
        let width = self.widest.min(self.allowance / 2 / guide.steps);
        self.allowance -= width * guide.steps;
        let start = guide.start;
        run(&mut self.beam, yard, &mut guide, (&homes, start), width).map(drop)
    }

    /// Returns how many of the ears are left.
    fn sweep(&mut self, yard: &mut Yard, ears: &[Ear]) -> Result<usize, Stop> {
        let width = self.widest.min(self.allowance / Sweep::steps(yard.open));
        if width < NARROWEST {
            return Ok(ears.len());
        }
        let width = width.unbounded_shr(self.misses / 3).max(NARROWEST);
        let homes = assign_homes::assign(yard);
        let (mut guide, start) = Sweep::new(&self.spans, ears);
        let steps = run(&mut self.beam, yard, &mut guide, (&homes, start), width)?;
        self.allowance =
            self.allowance.saturating_sub(width * (steps + Sweep::steps(0)) + yard.open);
        self.misses = if guide.best.0 == ears.len() { self.misses + 1 } else { 0 };
        Ok(guide.best.0)
    }
}

/// Makes the walk that a beam finds, and returns its length. Of several blanks, the one that
/// walks passes through the others for nothing.
fn run<G: Guide>(
    beam: &mut Beam,
    yard: &mut Yard,
    guide: &mut G,
    (homes, tally): (&[usize], G::Tally),
    width: usize,
) -> Result<usize, Stop> {
    if width < NARROWEST {
        return Ok(0);
    }
    let home = yard.blank_home();
    let blank = homes.iter().position(|&other| other == home).expect("every home is taken");
    let way = beam.search(guide, (homes, blank, tally), width, yard.budget)?;
    way.windows(2).for_each(|step| yard.walk(step));
    Ok(way.len())
}
