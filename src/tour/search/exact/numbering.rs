//! What known steps imply about the edges of a tour.
//!
//! A vertex with a known step is *pinned*. The head is step 0, and the tail comes after the last
//! cell. The steps between one pin and the next form a *gap*. A vertex can take a step in a gap
//! only if it is near enough to both pins, which gives it a range of steps there. From the ranges:
//!
//! - a vertex that can take only one step is pinned to it;
//! - a step that only one vertex can take is pinned too;
//! - an edge is banned if no gap can use it, and it joins no two pins in a row.

use super::decisions::{Conflict, EdgeDecisions};
use crate::graph::Graph;
use crate::tour::search::hubs::HubGraph;
use crate::tour::search::strides::{NONE, VertexId};

/// A *placement*: the claim that the tour is at this vertex at this step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::tour) struct VertexAtStep {
    pub step: u32,
    pub vertex: VertexId,
}

/// The steps that a vertex can take in one gap: from `first` to `last`, a period apart.
#[derive(Clone, Copy)]
struct StepRange {
    vertex: VertexId,
    first: u32,
    last: u32,
}

/// How many steps a vertex can take in all gaps, and one of them.
#[derive(Clone, Copy, Default)]
struct PossibleSteps {
    count: u32,
    example: u32,
}

/// How many vertices can take a step, and the XOR of their numbers: if there is one, that vertex.
#[derive(Clone, Copy, Default)]
struct Takers {
    count: i32,
    xor: VertexId,
}

impl Takers {
    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.xor ^= other.xor;
    }
}

pub(super) struct Numbering {
    /// By step: its vertex, or [`NONE`].
    vertex_at: Vec<VertexId>,
    /// By vertex: its step, or [`NONE`].
    step_of: Vec<u32>,
    /// The steps that were not given, in the order of their pinning.
    history: Vec<u32>,
    /// A vertex's possible steps are this far apart: 2 if every move changes colour, or else 1.
    period: u32,

    // What the last call of `prune` found.
    gaps: usize,
    ranges: Vec<StepRange>,
    /// By vertex.
    possible: Vec<PossibleSteps>,
    /// By arc: whether some gap can use it.
    is_usable: Vec<bool>,

    // By vertex: the bounds on its step in the gap in hand. Between gaps, all are `NONE`.
    earliest: Vec<u32>,
    latest: Vec<u32>,
}

impl Numbering {
    /// `pins` holds the cell of each step from the first, or [`NONE`].
    pub(super) fn new(edges: &EdgeDecisions, pins: &[VertexId], is_bipartite: bool) -> Self {
        let vertex_at = [&[edges.head()], pins, &[edges.tail()]].concat();
        let mut step_of = vec![NONE; edges.len()];
        for (step, &vertex) in (0..).zip(&vertex_at).filter(|&(_, &vertex)| vertex != NONE) {
            step_of[vertex as usize] = step;
        }
        Self {
            vertex_at,
            step_of,
            history: Vec::new(),
            period: if is_bipartite { 2 } else { 1 },
            gaps: 0,
            ranges: Vec::new(),
            possible: vec![PossibleSteps { count: 1, example: 0 }; edges.len()],
            is_usable: vec![false; edges.arc_count()],
            earliest: vec![NONE; edges.len()],
            latest: vec![NONE; edges.len()],
        }
    }

    /// Whether every pin is in its place on `path`.
    pub(super) fn agrees_with(&self, path: &[VertexId]) -> bool {
        path.iter().zip(&self.vertex_at[1..]).all(|(&vertex, &pin)| pin == NONE || pin == vertex)
    }

    /// With only one gap left, any tour that keeps the decisions about edges agrees with the pins.
    pub(super) fn has_several_gaps(&self) -> bool {
        self.gaps > 1
    }

    /// How many steps `vertex` can take.
    pub(super) fn possible_steps(&self, vertex: VertexId) -> u32 {
        self.possible[vertex as usize].count
    }

    /// An unpinned cell that a taken edge joins to a pin, and the two steps that this leaves it.
    pub(super) fn beside_a_pin(&self, edges: &EdgeDecisions) -> Option<(VertexId, [u32; 2])> {
        (0..edges.head()).filter(|&cell| !self.is_pinned(cell)).find_map(|cell| {
            let mut bonds = edges.taken().bonds(cell).into_iter();
            let pin = bonds.find(|&bond| bond != NONE && self.is_pinned(bond))?;
            let step = self.step_of[pin as usize];
            Some((cell, [step + 1, step - 1]))
        })
    }

    /// Each cell with each step that it can take, where the first cell's step is 0. This holds
    /// after a call of [`Self::prune`] that deduced nothing.
    pub(super) fn placements(&self) -> impl Iterator<Item = VertexAtStep> {
        let cells = &self.vertex_at[1..self.vertex_at.len() - 1];
        let by_step = (0..).zip(cells).map(|(step, &vertex)| VertexAtStep { step, vertex });
        let in_gaps = self.ranges.iter().flat_map(|&StepRange { vertex, first, last }| {
            let steps = (first - 1..last).step_by(self.period as usize);
            steps.map(move |step| VertexAtStep { step, vertex })
        });
        by_step.filter(|pin| pin.vertex != NONE).chain(in_gaps)
    }

    /// Pins a vertex to a step, unless one of the two is pinned otherwise.
    pub(super) fn pin(
        &mut self,
        VertexAtStep { step, vertex }: VertexAtStep,
    ) -> Result<(), Conflict> {
        if self.vertex_at[step as usize] == NONE && !self.is_pinned(vertex) {
            self.vertex_at[step as usize] = vertex;
            self.step_of[vertex as usize] = step;
            self.history.push(step);
        }
        if self.vertex_at[step as usize] == vertex { Ok(()) } else { Err(Conflict(vertex)) }
    }

    fn is_pinned(&self, vertex: VertexId) -> bool {
        self.step_of[vertex as usize] != NONE
    }

    /// How many pins have been added to the given ones.
    pub(super) fn history_len(&self) -> usize {
        self.history.len()
    }

    /// Takes back all but the first `len` added pins.
    pub(super) fn undo_to(&mut self, len: usize) {
        for step in self.history.drain(len..) {
            let vertex = std::mem::replace(&mut self.vertex_at[step as usize], NONE);
            self.step_of[vertex as usize] = NONE;
        }
    }

    /// Makes one pass of deductions, and tells whether there were any.
    pub(super) fn prune(&mut self, edges: &mut EdgeDecisions) -> Result<bool, Conflict> {
        let before = (edges.history_len(), self.history_len());
        self.gaps = 0;
        self.ranges.clear();
        self.possible.fill(PossibleSteps::default());
        self.is_usable.fill(false);

        let by_step =
            (0..).zip(&self.vertex_at).map(|(step, &vertex)| VertexAtStep { step, vertex });
        let pins: Vec<VertexAtStep> = by_step.filter(|pin| pin.vertex != NONE).collect();
        let mut forced = Vec::new();
        for (&from, &to) in pins.iter().zip(&pins[1..]) {
            if to.step == from.step + 1 {
                edges.require(from.vertex, to.vertex)?;
            } else {
                self.gaps += 1;
                let first_range = self.ranges.len();
                self.add_ranges(edges, from, to);
                self.check_gap(from, to, &self.ranges[first_range..], &mut forced)?;
            }
        }
        self.ban_unusable_edges(edges)?;
        for vertex in edges.vertices() {
            match self.possible[vertex as usize] {
                _ if self.is_pinned(vertex) => self.possible[vertex as usize].count = 1,
                PossibleSteps { count: 0, .. } => return Err(Conflict(vertex)),
                PossibleSteps { count: 1, example: step } => {
                    forced.push(VertexAtStep { step, vertex })
                }
                _ => {}
            }
        }
        for placement in forced {
            self.pin(placement)?;
        }
        Ok(before != (edges.history_len(), self.history_len()))
    }

    /// Notes which vertices can take which steps between two pins, and which arcs they can use.
    fn add_ranges(&mut self, edges: &EdgeDecisions, from: VertexAtStep, to: VertexAtStep) {
        let is_free = |vertex: VertexId| self.step_of[vertex as usize] == NONE;
        let reached_forwards = spread_steps(edges, from, &mut self.earliest, |vertex, step| {
            (is_free(vertex) && step + 1 < to.step).then_some(step + 1)
        });
        let reached_both_ways = spread_steps(edges, to, &mut self.latest, |vertex, step| {
            (is_free(vertex) && self.earliest[vertex as usize] < step).then_some(step - 1)
        });
        let inside = &reached_both_ways[1..];
        self.mark_usable_arcs(edges, from.vertex, to.vertex, inside);
        for &vertex in inside {
            let (first, last) = (self.earliest[vertex as usize], self.latest[vertex as usize]);
            self.ranges.push(StepRange { vertex, first, last });
            let possible = &mut self.possible[vertex as usize];
            possible.count = possible.count.saturating_add((last - first) / self.period + 1);
            possible.example = first;
        }
        for vertex in reached_forwards {
            self.earliest[vertex as usize] = NONE;
        }
        for vertex in reached_both_ways {
            self.latest[vertex as usize] = NONE;
        }
    }

    /// Marks the arcs by which the tour can get `from` one pin, through the vertices `inside` the
    /// gap, `to` the next in time.
    fn mark_usable_arcs(
        &mut self,
        edges: &EdgeDecisions,
        from: VertexId,
        to: VertexId,
        inside: &[VertexId],
    ) {
        for &vertex in inside.iter().chain([&from]) {
            for (arc, next) in edges.arcs(vertex) {
                let latest = self.latest[next as usize];
                self.is_usable[arc] |= latest != NONE
                    && self.earliest[vertex as usize] < latest
                    && (vertex, next) != (from, to);
            }
        }
    }

    /// Checks that the `ranges` of a gap have a vertex for each of its steps, and enough in all.
    /// A step that only one vertex can take goes into `forced`.
    fn check_gap(
        &self,
        from: VertexAtStep,
        to: VertexAtStep,
        ranges: &[StepRange],
        forced: &mut Vec<VertexAtStep>,
    ) -> Result<(), Conflict> {
        let (moves, period) = ((to.step - from.step) as usize, self.period as usize);
        // By step after `from`. Each entry starts as its difference from the one a period before,
        // so that a range costs two updates however long it is.
        let mut takers = vec![Takers::default(); moves + period];
        for &StepRange { vertex, first, last } in ranges {
            takers[(first - from.step) as usize].add(Takers { count: 1, xor: vertex });
            takers[(last - from.step) as usize + period].add(Takers { count: -1, xor: vertex });
        }
        for at in 1..moves {
            if at >= period {
                let earlier = takers[at - period];
                takers[at].add(earlier);
            }
            match takers[at].count {
                0 => return Err(Conflict(from.vertex)),
                1 => forced
                    .push(VertexAtStep { step: from.step + at as u32, vertex: takers[at].xor }),
                _ => {}
            }
        }
        if ranges.len() < moves - 1 { Err(Conflict(to.vertex)) } else { Ok(()) }
    }

    /// Bans each edge that no gap can use either way, and that joins no two pins in a row.
    fn ban_unusable_edges(&self, edges: &mut EdgeDecisions) -> Result<(), Conflict> {
        let mut unusable = Vec::new();
        for a in 0..edges.head() {
            for (_, b) in edges.arcs(a).filter(|&(arc, b)| a < b && !self.is_usable[arc]) {
                let are_in_a_row = self.step_of[a as usize].abs_diff(self.step_of[b as usize]) == 1;
                if !are_in_a_row && !self.is_usable[edges.arc(b, a)] {
                    unusable.push((a, b));
                }
            }
        }
        for (a, b) in unusable {
            if edges.is_fixed(a, b) {
                return Err(Conflict(a));
            }
            edges.ban(a, b);
        }
        Ok(())
    }
}

/// Writes `steps` outward from a pin, breadth first, and returns the vertices that got one, the pin
/// first. `next_step` gives a vertex its step from that of the one before, or keeps it out.
///
/// [`BreadthFirst`](crate::graph::BreadthFirst) cannot do this: whether it may enter a vertex
/// depends here on how late it arrives.
fn spread_steps(
    edges: &EdgeDecisions,
    pin: VertexAtStep,
    steps: &mut [u32],
    next_step: impl Fn(VertexId, u32) -> Option<u32>,
) -> Vec<VertexId> {
    steps[pin.vertex as usize] = pin.step;
    let mut queue = vec![pin.vertex];
    let mut done = 0;
    while let Some(&vertex) = queue.get(done) {
        done += 1;
        for next in edges.neighbours(vertex) {
            if steps[next as usize] == NONE
                && let Some(step) = next_step(next, steps[vertex as usize])
            {
                steps[next as usize] = step;
                queue.push(next);
            }
        }
    }
    queue
}
