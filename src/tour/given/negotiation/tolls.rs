//! What it costs to walk through a cell, and how that follows demand.
//!
//! A cell's *users* are the steps that stand on it. A tour gives every cell one user, and a cell
//! with any other number is *wrong*. The toll for one more step is the sum of three terms:
//!
//! - a *weight* for each user. It grows while the cell is wrong, so that no overlap lasts for ever;
//! - the *history*, which rises while the cell has several users and falls while it has none. A cell
//!   that stays empty thus gets a negative toll, and attracts steps;
//! - noise, which breaks ties.
//!
//! The constants were tuned on boards of 150 to 400 cells, of squares and hexagons. The work
//! depends only mildly on each.

use crate::random::Random;
use crate::tour::search::strides::VertexId;

/// Costs are integers, so that every platform finds the same tour.
pub(super) type Cost = i64;

/// The weight of a cell that has never been wrong, and what each round of being wrong adds.
const LEAST_WEIGHT: Cost = 2400;
const WEIGHT_GROWTH: Cost = 120;
/// What a round adds to the history for each user too many, or takes from it if there is none.
const HISTORY_GROWTH: Cost = 800;
/// In each round, the history and the added weight lose one part in this many.
const DECAY: Cost = 256;
/// The noise is less than this.
const NOISE: usize = 800;
/// A history that drives a step off its cell for a few rounds.
const EVICTION: Cost = 3 * LEAST_WEIGHT;

#[derive(Clone, Copy, Default)]
struct Toll {
    users: Cost,
    added_weight: Cost,
    history: Cost,
    noise: Cost,
}

/// By cell: its toll.
pub(super) struct Tolls(Vec<Toll>);

impl Tolls {
    pub(super) const BYTES_PER_CELL: usize = size_of::<Toll>();

    /// The tolls of this many `cells`, which have no users and no history.
    pub(super) fn new(cells: usize) -> Self {
        Self(vec![Toll::default(); cells])
    }

    /// The cost of putting one more step on `cell`.
    pub(super) fn of(&self, cell: VertexId) -> Cost {
        let Toll { users, added_weight, history, noise } = self.0[cell as usize];
        users * (LEAST_WEIGHT + added_weight) + history + noise
    }

    pub(super) fn is_empty(&self, cell: VertexId) -> bool {
        self.0[cell as usize].users == 0
    }

    pub(super) fn is_crowded(&self, cell: VertexId) -> bool {
        self.0[cell as usize].users > 1
    }

    pub(super) fn has_wrong_cell(&self) -> bool {
        self.0.iter().any(|toll| toll.users != 1)
    }

    /// Puts a step on each of `cells` in turn, and returns what that costs.
    pub(super) fn enter(&mut self, cells: &[VertexId]) -> Cost {
        let mut cost = 0;
        for &cell in cells {
            cost += self.of(cell);
            self.0[cell as usize].users += 1;
        }
        cost
    }

    /// Takes a step off each of `cells`.
    pub(super) fn leave(&mut self, cells: &[VertexId]) {
        cells.iter().for_each(|&cell| self.0[cell as usize].users -= 1);
    }

    /// Makes `cell` so dear that its step would rather overlap another.
    pub(super) fn evict(&mut self, cell: VertexId) {
        self.0[cell as usize].history += EVICTION;
    }

    /// Moves each weight and history by the use that a round has made of the cell.
    pub(super) fn follow_demand(&mut self) {
        for toll in &mut self.0 {
            let growth = if toll.users == 1 { 0 } else { WEIGHT_GROWTH };
            toll.added_weight += growth - toll.added_weight / DECAY;
            toll.history += HISTORY_GROWTH * (toll.users - 1) - toll.history / DECAY;
        }
    }

    pub(super) fn draw_noise(&mut self, random: &mut Random) {
        self.0.iter_mut().for_each(|toll| toll.noise = random.below(NOISE) as Cost);
    }
}
