//! What known step numbers imply about the edges of a tour.
//!
//! A node with a known step is *pinned*; the head is step 0 and the tail comes after the last.
//! The steps between two pins form a *gap*. A node can take a step in a gap only if it is near
//! enough to both pins, which gives it a range of steps there.

use crate::tour::exact::decisions::{Conflict, EdgeDecisions};
use crate::tour::hubs::HubGraph;
use crate::tour::strides::{NONE, VertexId};

pub(crate) struct Numbering {
    /// By step: its node, or `NONE`.
    node_at: Vec<VertexId>,
    /// By node: its step, or `NONE`.
    step_of: Vec<u32>,
    /// The steps that were not given, in the order of their pinning.
    deduced: Vec<u32>,
    /// A node's steps are this far apart: 2 if every move changes colour, else 1.
    period: u32,
    /// By node: how many steps it can take, and one of them.
    options: Vec<(u32, u32)>,
    /// By node: the range of its steps in the gap in hand, or `NONE`.
    earliest: Vec<u32>,
    latest: Vec<u32>,
    /// By arc: whether the tour can go along it.
    useful: Vec<bool>,
    gaps: usize,
    /// A node with its first and last step in some gap.
    ranges: Vec<(VertexId, u32, u32)>,
}

impl Numbering {
    /// `cells` holds the node of each step from the first, or `NONE`.
    pub fn new(edges: &EdgeDecisions, cells: &[VertexId], alternates: bool) -> Self {
        let node_at = [&[edges.head()], cells, &[edges.tail()]].concat();
        let mut step_of = vec![NONE; edges.len()];
        for (step, &node) in (0..).zip(&node_at).filter(|&(_, &node)| node != NONE) {
            step_of[node as usize] = step;
        }
        Self {
            node_at,
            step_of,
            deduced: Vec::new(),
            period: 1 + u32::from(alternates),
            options: vec![(1, 0); edges.len()],
            earliest: vec![NONE; edges.len()],
            latest: vec![NONE; edges.len()],
            useful: vec![false; edges.arc_count()],
            gaps: 0,
            ranges: Vec::new(),
        }
    }

    /// Whether every pin is in its place on `path`.
    pub fn fits(&self, path: &[VertexId]) -> bool {
        path.iter().zip(&self.node_at[1..]).all(|(&node, &pin)| pin == NONE || pin == node)
    }

    /// With one gap left, any tour that keeps to the decisions fits.
    pub fn is_binding(&self) -> bool {
        self.gaps > 1
    }

    pub fn options(&self, node: VertexId) -> u32 {
        self.options[node as usize].0
    }

    /// A node that a taken edge joins to a pin, with the two steps between which that leaves it.
    pub fn unsettled(&self, edges: &EdgeDecisions) -> Option<(VertexId, [u32; 2])> {
        (0..edges.head()).filter(|&node| self.step_of[node as usize] == NONE).find_map(|node| {
            let links = edges.taken().links(node).into_iter().filter(|&link| link != NONE);
            let step = links.map(|link| self.step_of[link as usize]).find(|&step| step != NONE)?;
            Some((node, [step + 1, step - 1]))
        })
    }

    /// A point to which [`Numbering::undo`] can return.
    pub fn mark(&self) -> usize {
        self.deduced.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for step in self.deduced.drain(mark..) {
            let node = std::mem::replace(&mut self.node_at[step as usize], NONE);
            self.step_of[node as usize] = NONE;
        }
    }

    /// Makes one pass of deductions, and tells whether there were any.
    pub fn prune(&mut self, edges: &mut EdgeDecisions) -> Result<bool, Conflict> {
        let before = (edges.mark(), self.deduced.len());
        let pins: Vec<u32> =
            (0..self.node_at.len() as u32).filter(|&step| self.node(step) != NONE).collect();
        self.options.fill((0, 0));
        self.useful.fill(false);
        self.ranges.clear();
        self.gaps = 0;
        let mut sure = Vec::new();
        for pair in pins.windows(2) {
            let (a, b) = (self.node(pair[0]), self.node(pair[1]));
            if pair[1] > pair[0] + 1 {
                self.gaps += 1;
                self.survey(edges, pair[0], pair[1], &mut sure)?;
            } else {
                edges.require(a, b)?;
            }
        }
        self.ban_useless(edges)?;
        for node in edges.nodes() {
            match self.options[node as usize] {
                _ if self.step_of[node as usize] != NONE => self.options[node as usize].0 = 1,
                (0, _) => return Err(Conflict(node)),
                (1, step) => sure.push((step, node)),
                _ => {}
            }
        }
        sure.into_iter().try_for_each(|(step, node)| self.pin(step, node))?;
        Ok(before != (edges.mark(), self.deduced.len()))
    }

    /// Each step from 0 with each node that can take it, as of a pass that deduced nothing.
    pub fn candidates(&self) -> impl Iterator<Item = (u32, VertexId)> {
        let cells = &self.node_at[1..self.node_at.len() - 1];
        let pins = (0..).zip(cells.iter().copied()).filter(|&(_, node)| node != NONE);
        pins.chain(self.ranges.iter().flat_map(|&(node, first, last)| {
            (first - 1..last).step_by(self.period as usize).map(move |step| (step, node))
        }))
    }

    fn node(&self, step: u32) -> VertexId {
        self.node_at[step as usize]
    }

    pub fn pin(&mut self, step: u32, node: VertexId) -> Result<(), Conflict> {
        if self.node(step) == NONE && self.step_of[node as usize] == NONE {
            (self.node_at[step as usize], self.step_of[node as usize]) = (node, step);
            self.deduced.push(step);
        }
        if self.node(step) == node { Ok(()) } else { Err(Conflict(node)) }
    }

    /// Works out the gap between steps `from` and `to`. Steps that one node alone can take go
    /// into `sure`.
    fn survey(
        &mut self,
        edges: &EdgeDecisions,
        from: u32,
        to: u32,
        sure: &mut Vec<(u32, VertexId)>,
    ) -> Result<(), Conflict> {
        let (a, b) = (self.node(from), self.node(to));
        let is_free = |node: VertexId| self.step_of[node as usize] == NONE;
        let ahead = spread(edges, (a, from), &mut self.earliest, |node, step| {
            (is_free(node) && step + 1 < to).then_some(step + 1)
        });
        let area = spread(edges, (b, to), &mut self.latest, |node, step| {
            (is_free(node) && self.earliest[node as usize] < step).then_some(step - 1)
        });
        let area = &area[1..];
        self.note_arcs(edges, a, b, area);
        // By step, as a difference from the step a period before: its nodes' number and their XOR.
        let mut takers = vec![(0, 0); (to - from + self.period) as usize];
        for &node in area {
            let (first, last) = (self.earliest[node as usize], self.latest[node as usize]);
            self.ranges.push((node, first, last));
            let options = &mut self.options[node as usize];
            *options = (options.0.saturating_add((last - first) / self.period + 1), first);
            for (step, change) in [(first, 1), (last + self.period, -1)] {
                let taker = &mut takers[(step - from) as usize];
                *taker = (taker.0 + change, taker.1 ^ node);
            }
        }
        ahead.iter().for_each(|&node| self.earliest[node as usize] = NONE);
        area.iter().chain([&b]).for_each(|&node| self.latest[node as usize] = NONE);
        for at in 1..(to - from) as usize {
            let earlier =
                at.checked_sub(self.period as usize).map_or((0, 0), |earlier| takers[earlier]);
            takers[at] = (takers[at].0 + earlier.0, takers[at].1 ^ earlier.1);
            match takers[at] {
                (0, _) => return Err(Conflict(a)),
                (1, node) => sure.push((from + at as u32, node)),
                _ => {}
            }
        }
        if area.len() + 1 < (to - from) as usize { Err(Conflict(b)) } else { Ok(()) }
    }

    /// Marks the arcs by which the tour can get from `a` through `area` to `b` in time.
    fn note_arcs(&mut self, edges: &EdgeDecisions, a: VertexId, b: VertexId, area: &[VertexId]) {
        for &node in area.iter().chain([&a]) {
            for (arc, next) in edges.arcs(node) {
                let latest = self.latest[next as usize];
                self.useful[arc] |= latest != NONE
                    && self.earliest[node as usize] < latest
                    && (node, next) != (a, b);
            }
        }
    }

    /// Bans each edge that no gap can use either way, and that joins no two steps in a row.
    fn ban_useless(&self, edges: &mut EdgeDecisions) -> Result<(), Conflict> {
        let mut useless = Vec::new();
        for a in 0..edges.head() {
            for (arc, b) in edges.arcs(a).filter(|&(arc, b)| a < b && !self.useful[arc]) {
                let in_a_row = self.step_of[a as usize].abs_diff(self.step_of[b as usize]) == 1;
                if !in_a_row && !self.useful[edges.reverse(a, arc)] {
                    useless.push((a, b));
                }
            }
        }
        for (a, b) in useless {
            if edges.is_fixed(a, b) {
                return Err(Conflict(a));
            }
            edges.ban(a, b);
        }
        Ok(())
    }
}

/// Searches breadth first from a node and its step, and returns the nodes that got a step.
/// `onward` gives a node its step from that of the one before, or keeps the search out of it.
fn spread(
    edges: &EdgeDecisions,
    (first, step): (VertexId, u32),
    steps: &mut [u32],
    onward: impl Fn(VertexId, u32) -> Option<u32>,
) -> Vec<VertexId> {
    steps[first as usize] = step;
    let (mut queue, mut next) = (vec![first], 0);
    while let Some(&node) = queue.get(next) {
        next += 1;
        for near in edges.neighbours(node) {
            if steps[near as usize] == NONE
                && let Some(step) = onward(near, steps[node as usize])
            {
                steps[near as usize] = step;
                queue.push(near);
            }
        }
    }
    queue
}
