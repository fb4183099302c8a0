//! Edges that are taken for a tour through waypoints or ruled out, and the local rules between them.
//!
//! The taken edges form *pieces* of the line. The rules are:
//!
//! 1. A cell needs two edges, and the first and the last waypoint need one. A cell that has them
//!    loses its other edges, and a cell with no edge to spare takes all that it has.
//! 2. No edge closes a loop, or joins the two ends of the tour while a cell is left out.
//! 3. Two pieces join only if their nearest numbers differ by 1.
//!
//! Every tour keeps these rules. Conversely, a line that keeps them meets distinct numbers of which
//! each differs by 1 from the one before, and so meets them in order.
//!
//! The exact search has edge decisions too. These are apart from them because they record reasons, and
//! because setting one puzzle makes millions of them, which leaves no time to keep up a cover.

use std::collections::VecDeque;
use std::mem;

use serde::{Deserialize, Serialize};

use crate::board::Cell;
use crate::graph::Adjacency;

/// Why a tour through waypoints must use an edge, or cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// It must, since this cell has only as many ways left as it needs: two, or one if the line
    /// has reached the cell or ends there.
    OnlyWays(Cell),
    /// It cannot, since this cell has all its ways already.
    CellFull(Cell),
    /// It cannot, since the edge would close a loop.
    ClosesLoop,
    /// It cannot, since the line would reach the last waypoint while cells are left out.
    EndsEarly,
    /// It cannot, since these two waypoints would follow each other. The lesser comes first.
    OutOfOrder(u32, u32),
    /// Suppose the opposite: the rules above then leave this cell too few ways.
    Supposition(Cell),
    /// No deduction decides the edge, and a search chose. Other tours may do otherwise.
    Search,
}

/// What is known of one edge, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Deduction {
    /// The edge's two cells.
    pub edge: [Cell; 2],
    /// Whether the tour uses it.
    pub is_taken: bool,
    /// Why.
    pub reason: Reason,
}

/// No tour keeps the decisions, since they leave this cell too few ways.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stranded(pub Cell);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EdgeState {
    Open,
    Taken,
    RuledOut,
}

/// One loose end of a piece. A cell with no taken edge is both ends of a piece of its own. The pieces
/// at the first and the last waypoint count as one, so that joining them looks like closing a loop.
#[derive(Clone, Copy)]
struct LooseEnd {
    other_end: Cell,
    /// The piece's waypoint that is nearest to this end, or 0.
    nearest: u32,
    /// Whether the piece is the one with the first and the last waypoint.
    is_anchored: bool,
}

#[derive(Clone, Copy)]
struct Decision {
    arc: u32,
    reason: Reason,
}

/// The state of every edge of a board, with the history that takes decisions back. An edge is known
/// by either of its arcs.
pub(super) struct Decisions<'a> {
    pub(super) graph: &'a Adjacency<Cell>,
    /// By arc: the arc that runs the other way.
    reverses: Vec<u32>,
    /// By arc.
    states: Vec<EdgeState>,
    /// By cell: how many more edges it needs.
    needed: Vec<u32>,
    /// By cell: how many of its edges are open.
    open: Vec<u32>,
    /// By cell. It is up to date while the cell needs an edge.
    ends: Vec<LooseEnd>,
    first: Cell,
    /// How many more edges the tour needs.
    missing: usize,
    history: Vec<Decision>,
    /// For each taken edge, the two far ends of the pieces that it joined, as they were before.
    replaced_ends: Vec<[(Cell, LooseEnd); 2]>,
    /// Cells that have no edge to spare, and that the rules have yet to look at.
    pending: VecDeque<Cell>,
}

impl<'a> Decisions<'a> {
    /// The decisions that two or more `waypoints` make at once. No rule has taken an edge yet.
    pub(super) fn new(graph: &'a Adjacency<Cell>, waypoints: &[Cell]) -> Self {
        let reverses = (0..graph.len()).map(Cell::new).flat_map(|from| {
            let back = move |&to| graph.arc(to, from).expect("an edge has an arc each way") as u32;
            graph[from].iter().map(back)
        });
        let mut decisions = Self {
            graph,
            reverses: reverses.collect(),
            states: vec![EdgeState::Open; graph.arc_count()],
            needed: vec![0; graph.len()],
            open: vec![0; graph.len()],
            ends: Vec::new(),
            first: waypoints[0],
            missing: 0,
            history: Vec::new(),
            replaced_ends: Vec::new(),
            pending: VecDeque::new(),
        };
        decisions.restart(waypoints);
        decisions
    }

    /// Begins afresh, with other `waypoints`.
    pub(super) fn restart(&mut self, waypoints: &[Cell]) {
        let (first, last) = (waypoints[0], waypoints[waypoints.len() - 1]);
        (self.first, self.missing) = (first, self.graph.len() - 1);
        self.states.fill(EdgeState::Open);
        self.needed.fill(2);
        self.history.clear();
        self.replaced_ends.clear();
        self.pending.clear();
        self.ends.clear();
        for cell in self.cells() {
            self.open[cell.index()] = self.graph[cell].len() as u32;
            self.ends.push(LooseEnd { other_end: cell, nearest: 0, is_anchored: false });
        }
        (1..).zip(waypoints).for_each(|(number, cell)| self.ends[cell.index()].nearest = number);
        for (cell, other_end) in [(first, last), (last, first)] {
            let end = &mut self.ends[cell.index()];
            *end = LooseEnd { other_end, is_anchored: true, ..*end };
            self.needed[cell.index()] = 1;
        }
        self.cells().for_each(|cell| self.watch(cell));
        waypoints.iter().for_each(|&cell| self.rule_out_bad_joins(cell));
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.graph.len()).map(Cell::new)
    }

    #[inline]
    pub(super) fn state(&self, arc: usize) -> EdgeState {
        self.states[arc]
    }

    /// The cell that `arc` leaves, and the one to which it leads.
    #[inline]
    pub(super) fn edge(&self, arc: usize) -> [Cell; 2] {
        [self.graph.target(self.reverses[arc] as usize), self.graph.target(arc)]
    }

    /// The arcs from `cell` that are in some `state`.
    #[inline]
    pub(super) fn arcs(&self, cell: Cell, state: EdgeState) -> impl Iterator<Item = usize> {
        self.graph.arcs(cell).filter(move |&arc| self.states[arc] == state)
    }

    /// Whether `arc` is open, and is the one of its edge's two arcs that leaves the earlier cell.
    #[inline]
    pub(super) fn is_open_forwards(&self, arc: usize) -> bool {
        self.states[arc] == EdgeState::Open && arc < self.reverses[arc] as usize
    }

    /// How many more edges `cell` needs.
    #[inline]
    pub(super) fn needed(&self, cell: Cell) -> u32 {
        self.needed[cell.index()]
    }

    /// How many open edges `cell` has.
    #[inline]
    pub(super) fn open(&self, cell: Cell) -> u32 {
        self.open[cell.index()]
    }

    /// Whether the taken edges are a tour.
    pub(super) fn is_complete(&self) -> bool {
        self.missing == 0
    }

    /// The cells of the piece that begins on the first waypoint.
    pub(super) fn line(&self) -> Vec<Cell> {
        let (mut line, mut behind, mut here) = (vec![self.first], self.first, self.first);
        while let Some(next) = (self.arcs(here, EdgeState::Taken))
            .map(|arc| self.graph.target(arc))
            .find(|&next| next != behind)
        {
            line.push(next);
            (behind, here) = (here, next);
        }
        line
    }

    /// How many edges are decided.
    pub(super) fn decided(&self) -> usize {
        self.history.len()
    }

    /// Every decision, from the first.
    pub(super) fn deductions(&self) -> impl Iterator<Item = Deduction> {
        self.history.iter().map(|&Decision { arc, reason }| Deduction {
            edge: self.edge(arc as usize),
            is_taken: self.states[arc as usize] == EdgeState::Taken,
            reason,
        })
    }

    /// Takes the edge between two neighbours, unless it is ruled out.
    pub(super) fn require(&mut self, from: Cell, to: Cell) -> Result<(), Stranded> {
        let arc = self.graph.arc(from, to).expect("the cells are neighbours");
        match self.states[arc] {
            EdgeState::Open => self.take(arc, Reason::Search),
            EdgeState::Taken => {}
            EdgeState::RuledOut => return Err(Stranded(from)),
        }
        Ok(())
    }

    /// Takes an open edge or rules it out, and applies the rules until they have no more to say.
    pub(super) fn decide(
        &mut self,
        arc: usize,
        is_taken: bool,
        reason: Reason,
    ) -> Result<(), Stranded> {
        if is_taken {
            self.take(arc, reason);
        } else {
            self.rule_out(arc, reason);
        }
        self.propagate()
    }

    /// Has the rules look at `cell` before any other.
    pub(super) fn look_first_at(&mut self, cell: Cell) {
        self.pending.push_front(cell);
    }

    /// Applies the rules until they have no more to say.
    pub(super) fn propagate(&mut self) -> Result<(), Stranded> {
        while let Some(cell) = self.pending.pop_front() {
            if self.open(cell) < self.needed(cell) {
                return Err(Stranded(cell));
            }
            for arc in self.graph.arcs(cell) {
                if self.states[arc] == EdgeState::Open && self.open(cell) == self.needed(cell) {
                    self.take(arc, Reason::OnlyWays(cell));
                }
            }
        }
        Ok(())
    }

    /// Takes back all but the first so many decisions, about which the rules had no more to say.
    pub(super) fn undo_to(&mut self, decided: usize) {
        self.pending.clear();
        while self.history.len() > decided
            && let Some(Decision { arc, .. }) = self.history.pop()
        {
            let (arc, reverse) = (arc as usize, self.reverses[arc as usize] as usize);
            let was_taken =
                mem::replace(&mut self.states[arc], EdgeState::Open) == EdgeState::Taken;
            self.states[reverse] = EdgeState::Open;
            for cell in self.edge(arc) {
                self.open[cell.index()] += 1;
                self.needed[cell.index()] += u32::from(was_taken);
            }
            if was_taken && let Some(replaced) = self.replaced_ends.pop() {
                self.missing += 1;
                replaced.into_iter().for_each(|(cell, end)| self.ends[cell.index()] = end);
            }
        }
    }

    /// Takes an open edge, and rules out every edge that could then no longer be taken.
    fn take(&mut self, arc: usize, reason: Reason) {
        let cells = self.record(arc, EdgeState::Taken, reason);
        let joined = cells.map(|cell| self.ends[cell.index()]);
        let far = joined.map(|end| (end.other_end, self.ends[end.other_end.index()]));
        self.replaced_ends.push(far);
        self.missing -= 1;
        for (side, (cell, end)) in far.into_iter().enumerate() {
            let across = joined[1 - side];
            self.ends[cell.index()] = LooseEnd {
                other_end: across.other_end,
                nearest: if end.nearest > 0 { end.nearest } else { across.nearest },
                is_anchored: end.is_anchored || across.is_anchored,
            };
        }
        for cell in cells {
            self.needed[cell.index()] -= 1;
            if self.needed(cell) == 0 {
                for arc in self.graph.arcs(cell) {
                    if self.states[arc] == EdgeState::Open {
                        self.rule_out(arc, Reason::CellFull(cell));
                    }
                }
            }
        }
        far.into_iter().for_each(|(cell, _)| self.rule_out_bad_joins(cell));
    }

    /// Applies the second and the third rule to the edges of a loose end.
    fn rule_out_bad_joins(&mut self, cell: Cell) {
        let end = self.ends[cell.index()];
        for arc in self.graph.arcs(cell) {
            if self.states[arc] != EdgeState::Open {
                continue;
            }
            let to = self.graph.target(arc);
            let (own, other) = (end.nearest, self.ends[to.index()].nearest);
            if to == end.other_end && self.missing > 1 {
                let reason = if end.is_anchored { Reason::EndsEarly } else { Reason::ClosesLoop };
                self.rule_out(arc, reason);
            } else if own > 0 && other > 0 && own.abs_diff(other) != 1 {
                self.rule_out(arc, Reason::OutOfOrder(own.min(other), own.max(other)));
            }
        }
    }

    #[inline]
    fn rule_out(&mut self, arc: usize, reason: Reason) {
        for cell in self.record(arc, EdgeState::RuledOut, reason) {
            self.watch(cell);
        }
    }

    /// Gives an open edge its `state`, and returns its cells.
    #[inline]
    fn record(&mut self, arc: usize, state: EdgeState, reason: Reason) -> [Cell; 2] {
        self.states[arc] = state;
        self.states[self.reverses[arc] as usize] = state;
        self.history.push(Decision { arc: arc as u32, reason });
        let cells = self.edge(arc);
        cells.iter().for_each(|cell| self.open[cell.index()] -= 1);
        cells
    }

    /// Has the rules look at `cell` if it has no edge to spare, and at once if it has too few.
    #[inline]
    fn watch(&mut self, cell: Cell) {
        let (open, needed) = (self.open(cell), self.needed(cell));
        if open < needed {
            self.pending.push_front(cell);
        } else if open == needed && needed > 0 {
            self.pending.push_back(cell);
        }
    }
}
