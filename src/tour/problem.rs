//! All that a tour must keep, checked once.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::request::{Ends, Request, Rule};
use super::search::refute;
use super::symmetric::{CellMap, Symmetry};
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::outcome::{Halt, because};
use crate::puzzle::{TourRules, cells_by_step};

/// A board, and all that its tours must keep: ends, given steps or waypoints, fixed edges and a symmetry.
///
/// | method | ends | given steps, waypoints, a prefix | fixed edges | symmetry |
/// | --- | --- | --- | --- | --- |
/// | [`find`](Self::find), [`attempt`](Self::attempt), [`count`](Self::count), [`list`](Self::list), [`draw_uniformly`](Self::draw_uniformly) | yes | yes | yes | yes |
/// | [`complete`](Self::complete) | yes | yes | yes | no |
/// | [`longest`](Self::longest), [`walk`](Self::walk) | yes | no | no | no |
///
/// They all combine, except that a symmetry goes only with ends, and that waypoints take the place of
/// given steps and of both ends. What a method does not accept is
/// an error. Conditions that contradict one another are no error: the problem then has no tour.
///
/// ```
/// use std::ops::ControlFlow;
/// use movegraph::tour::{Problem, Symmetry};
/// use movegraph::{Board, Limits, TourRules};
///
/// let (board, mut rules) = (Board::rectangle(6, 6, "knight")?, TourRules::default());
/// rules.closed = true;
/// let problem = Problem::new(&board, &rules)?.with_symmetry(Symmetry::Quarter)?;
/// assert_eq!(problem.count(&Limits::default()).found().unwrap().undirected, "10");
///
/// let mut listed = Vec::new();
/// problem.list(&Limits::default(), |tour| {
///     listed.push(tour);
///     ControlFlow::Continue(())
/// });
/// assert_eq!(listed.len(), 10);
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) board: Board,
    /// The ends, and the rule of the first walk. Each question brings its own seed.
    pub(super) request: Request,
    /// By step, from 0: its cell, where that is given. `None` if no step is.
    pub(super) given: Option<Vec<Option<Cell>>>,
    /// In order: none, or else two or more. The first and the last are the request's ends.
    pub(super) waypoints: Vec<Cell>,
    /// The cells that the tour begins with.
    pub(super) prefix: Vec<Cell>,
    /// Sorted, each once, and each with its lesser cell first.
    pub(super) fixed_edges: Vec<(Cell, Cell)>,
    /// `None` also for a symmetry that moves no cell.
    pub(super) symmetry: Option<CellMap>,
}

impl Problem {
    /// The tours of `board` that keep `rules`. It is an error if the rules are for another board.
    pub fn new(board: &Board, rules: &TourRules) -> Result<Self> {
        rules.check_cells(board)?;
        let mut fixed_edges: Vec<_> =
            rules.fixed_edges.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
        fixed_edges.sort_unstable();
        fixed_edges.dedup();
        let waypoints = rules.waypoint_cells(board)?;
        let request = match waypoints[..] {
            [first, .., last] => Request::from(rules).start(first).end(last),
            _ => Request::from(rules),
        };
        let problem = Self { fixed_edges, waypoints, ..Self::of_request(board, request) };
        match &rules.given {
            Some(given) => problem.with_given(given),
            None => Ok(problem),
        }
    }

    /// The problem that has only the ends of `request`.
    pub(super) fn of_request(board: &Board, request: Request) -> Self {
        let (board, prefix, fixed_edges) = (board.clone(), Vec::new(), Vec::new());
        Self {
            board,
            request,
            given: None,
            waypoints: Vec::new(),
            prefix,
            fixed_edges,
            symmetry: None,
        }
    }

    /// Sets the given steps. `given` holds each cell's step from 1, or 0.
    pub(super) fn with_given(self, given: &[u32]) -> Result<Self> {
        let cells = cells_by_step(&self.board, given)?;
        Ok(Self { given: cells.iter().any(Option::is_some).then_some(cells), ..self })
    }

    /// Only the tours that begin with the cells of `prefix`. It is an error if a cell is not on the
    /// board, or if the problem has a symmetry.
    pub fn with_prefix(self, prefix: &[Cell]) -> Result<Self> {
        if prefix.iter().any(|cell| cell.index() >= self.board.len()) {
            return Err(Error::new("a cell of the prefix is not on the board")
                .fix("use cells of the same board"));
        }
        if !prefix.is_empty() {
            self.check_no_symmetry("a prefix")?;
        }
        Ok(Self { prefix: prefix.to_vec(), ..self })
    }

    /// Only the tours whose set of edges `symmetry` keeps. It is an error if it does not keep the
    /// board's cells, or if the problem has more than ends.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Result<Self> {
        self.check_only_ends("a symmetry")?;
        self.board.check_storable()?;
        let map = CellMap::new(&self.board, symmetry)?;
        Ok(Self { symmetry: (!map.is_identity()).then_some(map), ..self })
    }

    /// Sets the rule of the first walk, as [`Request::rule`] does. The searches under given steps
    /// or a symmetry do not use it.
    #[must_use]
    pub fn with_rule(self, rule: impl Into<Option<Rule>>) -> Self {
        Self { request: self.request.rule(rule), ..self }
    }

    /// Whether any step is given, or fixed by the prefix.
    pub(super) fn has_steps(&self) -> bool {
        self.given.is_some() || !self.prefix.is_empty()
    }

    /// Whether the waypoints ask for more than the ends do. That takes four, since every tour between
    /// the first and the last of three meets them in order.
    pub(super) fn has_order(&self) -> bool {
        self.waypoints.len() > 3
    }

    /// Checks that the problem has nothing but ends, for a `subject` that accepts no more.
    pub(super) fn check_only_ends(&self, subject: &str) -> Result<()> {
        refuse(subject, "waypoints", !self.waypoints.is_empty())?;
        refuse(subject, "given steps", self.has_steps())?;
        refuse(subject, "fixed edges", !self.fixed_edges.is_empty())?;
        self.check_no_symmetry(subject)
    }

    pub(super) fn check_no_symmetry(&self, subject: &str) -> Result<()> {
        refuse(subject, "a symmetry", self.symmetry.is_some())
    }

    /// By step, from 0: its cell, where the given steps, the prefix or the ends fix one. Where they
    /// plainly contradict one another, the error is the proof.
    pub(super) fn pins(&self) -> Result<Vec<Option<Cell>>, Halt> {
        let (board, last) = (&self.board, self.board.len() - 1);
        refute::check_path(board, &self.prefix)?;
        let mut pins = self.given.clone().unwrap_or_else(|| vec![None; board.len()]);
        let mut is_pinned = FixedBitSet::with_capacity(board.len());
        is_pinned.extend(pins.iter().flatten().map(|cell| cell.index()));

        let ends =
            [self.request.start.map(|cell| (0, cell)), self.request.end.map(|cell| (last, cell))];
        for (step, cell) in
            self.prefix.iter().copied().enumerate().chain(ends.into_iter().flatten())
        {
            let is_new = pins[step].is_none() && !is_pinned[cell.index()];
            if !is_new && pins[step] != Some(cell) {
                let known = pinned(&pins).find(|&(at, pin)| at == step || pin == cell);
                let known = known.expect("the step or the cell has a pin");
                return refute::clash(board, (step, cell), known);
            }
            pins[step] = Some(cell);
            is_pinned.insert(cell.index());
        }
        refute::check_consecutive_steps(board, pins.iter().copied())?;
        Ends::new(board, &self.request.start(pins[0]).end(pins[last]))?;
        Ok(pins)
    }

    /// The fixed edges that a search still has to enforce. An edge with `pins` on both of its cells
    /// is settled: either every tour uses it, or none does, and then the error is the proof.
    pub(super) fn unsettled_edges(&self, pins: &[Option<Cell>]) -> Result<Vec<(Cell, Cell)>, Halt> {
        let mut unsettled = Vec::new();
        if self.fixed_edges.is_empty() {
            return Ok(unsettled);
        }
        let steps: FxHashMap<Cell, usize> = pinned(pins).map(|(step, cell)| (cell, step)).collect();
        for &(a, b) in &self.fixed_edges {
            match steps.get(&a).zip(steps.get(&b)).map(|(a, b)| a.abs_diff(*b)) {
                None => unsettled.push((a, b)),
                Some(gap) if gap == 1 || (self.request.closed && gap == pins.len() - 1) => {}
                Some(gap) => {
                    let [a, b] = [a, b].map(|cell| self.board.written_name(cell));
                    return because(format!(
                        "a fixed edge joins {a} and {b}, but they are {gap} steps apart"
                    ));
                }
            }
        }
        Ok(unsettled)
    }
}

/// Each step that has a pin, with its cell.
fn pinned(pins: &[Option<Cell>]) -> impl Iterator<Item = (usize, Cell)> {
    pins.iter().enumerate().filter_map(|(step, &pin)| Some((step, pin?)))
}

/// The error for a `subject` that does not accept a `condition`, if that `is_present`.
fn refuse(subject: &str, condition: &str, is_present: bool) -> Result<()> {
    if !is_present {
        return Ok(());
    }
    Err(Error::new(format!("{subject} cannot be combined with {condition}"))
        .fix("ask for just one of them"))
}
