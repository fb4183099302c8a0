//! Completing a numbered board by negotiated rerouting, as the router PathFinder lays the wires of a
//! chip (McMurchie and Ebeling, 1995).
//!
//! The steps between one pin and the next are a *leg*, and so are those before the first pin and
//! after the last. Each leg is always laid as a walk with the right number of steps, but legs may
//! overlap, and leave cells empty. In each round, the [`router`] lays short *windows* of steps again,
//! as cheaply as it can. Then the [`tolls`] rise on the crowded cells and fall on the empty ones. Once
//! every cell has exactly one step, the legs make a tour.
//!
//! Legs can get into a tangle that no window undoes, so the search restarts, with more rounds each
//! time. For a second completion it starts from the first, and drives one step off its cell. On a
//! board with few pins, the steps nearby soon settle in another way.
//!
//! This is a local search. It never proves that there is no completion, or no other.

mod router;
#[cfg(test)]
mod tests;
mod tolls;

use std::ops::{Range, RangeInclusive};

use router::Router;
use tolls::Tolls;

use crate::graph::{Adjacency, Graph};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::search::strides::{NONE, VertexId};

/// The steps of a window. Windows of 14 steps, or whole legs, took two to four times the work.
const WINDOW_STEPS: RangeInclusive<usize> = 4..=10;
/// One round in this many takes every window. The others take only those at a wrong cell.
const FULL_ROUND_PERIOD: usize = 32;
/// The rounds before the first restart, for each cell. Each restart adds a third.
const FIRST_ROUNDS_PER_CELL: usize = 4;
/// The rounds before the first restart, on any board, when the search starts from a completion.
const FIRST_ROUNDS_FROM_A_COMPLETION: usize = 8;
/// What a round costs for each cell besides its routing, in the router's units of work.
const ROUND_WORK_PER_CELL: u64 = 3;

pub(super) struct Negotiation {
    /// By step: its cell, or [`NONE`].
    pins: Vec<VertexId>,
    closed: bool,
    legs: Vec<Range<usize>>,
    /// By step: its cell, or [`NONE`] until its leg is laid.
    route: Vec<VertexId>,
    /// The completion already found.
    excluded: Option<Vec<VertexId>>,
    router: Router,
    tolls: Tolls,
    random: Random,
    /// The windows that this round has still to take.
    windows: Vec<Range<usize>>,
    /// The rounds since the last restart, and how many there may be.
    round: usize,
    most_rounds: usize,
    /// The work so far, besides the router's.
    round_work: u64,
}

impl Negotiation {
    /// The bytes that a search for these `pins` takes. The router's table has most of them, and
    /// laying the longest leg takes time in proportion.
    pub(super) fn bytes(pins: &[VertexId]) -> u64 {
        let table_per_cell = longest(&legs(pins)) as u64 * Router::BYTES_PER_ENTRY as u64;
        (table_per_cell + Tolls::BYTES_PER_CELL as u64).saturating_mul(pins.len() as u64)
    }

    /// A search for a tour of `graph` that keeps `pins`, which hold each step's cell or [`NONE`].
    /// Some steps have a pin and some have none, and pins in a row are neighbours. If the tour is
    /// `closed`, its first step has a pin, and follows its last.
    pub(super) fn new(
        graph: &impl Graph<Vertex = VertexId>,
        pins: &[VertexId],
        closed: bool,
        seed: u64,
    ) -> Self {
        let mut is_free = vec![true; graph.len()];
        pins.iter().filter(|&&pin| pin != NONE).for_each(|&pin| is_free[pin as usize] = false);
        let free_neighbours = |cell| graph.neighbours(cell).filter(|&next| is_free[next as usize]);
        let legs = legs(pins);
        let mut negotiation = Self {
            pins: pins.to_vec(),
            closed,
            route: Vec::new(),
            excluded: None,
            router: Router::new(
                Adjacency::new(graph.vertices().map(free_neighbours)),
                longest(&legs),
            ),
            tolls: Tolls::new(0),
            random: Random::new(seed),
            legs,
            windows: Vec::new(),
            round: 0,
            most_rounds: FIRST_ROUNDS_PER_CELL * pins.len(),
            round_work: 0,
        };
        negotiation.restart();
        negotiation
    }

    /// From now on, looks for a completion other than `tour`, which is one.
    pub(super) fn exclude(&mut self, tour: Vec<VertexId>) {
        self.excluded = Some(tour);
        self.most_rounds = FIRST_ROUNDS_FROM_A_COMPLETION;
        self.restart();
    }

    /// A completion, if about so much `work` finds one. The unit is one look at a move. The next
    /// call goes on where this one stopped.
    pub(super) fn search(
        &mut self,
        work: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<VertexId>>, Stop> {
        let work_limit = self.work().saturating_add(work);
        while self.work() < work_limit {
            if let Some(window) = self.windows.pop() {
                budget.check_at(self.windows.len())?;
                self.reroute(window, budget)?;
            } else if self.tolls.has_wrong_cell() {
                budget.check()?;
                self.next_round();
            } else if self.excluded.as_ref() == Some(&self.route) {
                budget.check()?;
                self.restart();
            } else {
                return Ok(Some(self.route.clone()));
            }
        }
        Ok(None)
    }

    /// The work of all its searches so far.
    pub(super) fn work(&self) -> u64 {
        self.round_work + self.router.work()
    }

    /// Forgets the tolls, and starts again from the known completion, or else from the bare pins.
    fn restart(&mut self) {
        self.round = 0;
        self.route.clone_from(self.excluded.as_ref().unwrap_or(&self.pins));
        self.tolls = Tolls::new(self.route.len());
        for laid in self.route.split(|&cell| cell == NONE) {
            self.tolls.enter(laid);
        }
        if self.excluded.is_some() {
            let leg = &self.legs[self.random.below(self.legs.len())];
            self.tolls.evict(self.route[leg.start + self.random.below(leg.len())]);
            self.begin_round(Self::cut_into_windows);
        } else {
            self.begin_round(|this| this.legs.clone());
        }
    }

    fn next_round(&mut self) {
        self.round += 1;
        // A leg that the router could not lay has no window to mend, so that too needs a restart.
        if self.round > self.most_rounds || self.route.contains(&NONE) {
            self.most_rounds = self.most_rounds.saturating_add(self.round / 3);
            return self.restart();
        }
        self.tolls.follow_demand();
        self.begin_round(Self::cut_into_windows);
    }

    fn begin_round(&mut self, windows: fn(&mut Self) -> Vec<Range<usize>>) {
        self.round_work += ROUND_WORK_PER_CELL * self.route.len() as u64;
        self.tolls.draw_noise(&mut self.random);
        self.windows = windows(self);
        self.random.shuffle(&mut self.windows);
    }

    /// Covers each leg with windows of one random length, which begin at a random offset.
    fn cut_into_windows(&mut self) -> Vec<Range<usize>> {
        let mut windows = Vec::new();
        for leg in &self.legs {
            let steps = WINDOW_STEPS.start() + self.random.below(WINDOW_STEPS.count());
            if leg.len() <= steps {
                windows.push(leg.clone());
                continue;
            }
            // The first and the last would overhang the leg, so they are pushed back into it.
            let first_end = leg.start + 1 + self.random.below(steps);
            let ends = (first_end..leg.end + steps).step_by(steps);
            let ends = ends.map(|end| end.clamp(leg.start + steps, leg.end));
            windows.extend(ends.map(|end| end - steps..end));
        }
        windows
    }

    /// Whether a step of `window` stands on a crowded cell, or beside an empty one.
    fn is_at_wrong_cell(&self, window: Range<usize>) -> bool {
        self.route[window].iter().any(|&cell| {
            self.tolls.is_crowded(cell)
                || self.router.moves()[cell].iter().any(|&next| self.tolls.is_empty(next))
        })
    }

    fn reroute(&mut self, window: Range<usize>, budget: &Budget) -> Result<(), Stop> {
        if !self.round.is_multiple_of(FULL_ROUND_PERIOD) && !self.is_at_wrong_cell(window.clone()) {
            return Ok(());
        }
        let before = self.route[..window.start].last().copied();
        let after = self.route.get(window.end).copied().or(self.closed.then_some(self.route[0]));
        let walk = &mut self.route[window];
        if let Some(before) = before {
            return self.router.reroute(before, walk, after, &mut self.tolls, budget);
        }
        // The tour's first step is free, so this window is laid backwards from the step after it.
        let after = after.expect("some step has a pin");
        walk.reverse();
        self.router.reroute(after, walk, None, &mut self.tolls, budget)?;
        walk.reverse();
        Ok(())
    }
}

/// Each run of steps that have no pin.
fn legs(pins: &[VertexId]) -> Vec<Range<usize>> {
    let (mut legs, mut start) = (Vec::new(), 0);
    for run in pins.split(|&pin| pin != NONE) {
        legs.extend((!run.is_empty()).then_some(start..start + run.len()));
        start += run.len() + 1;
    }
    legs
}

fn longest(legs: &[Range<usize>]) -> usize {
    legs.iter().map(Range::len).max().unwrap_or(0)
}
