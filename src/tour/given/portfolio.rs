//! Two complete searches that take turns at a partly numbered board.
//!
//! The [exact search](ExactSearch) over edges does best with a few long gaps between the given
//! steps, and [clause learning](Formula) with many short ones. Their turns are measured in work
//! rather than time, so the same one answers on every machine.

use crate::board::Cell;
use crate::graph::{Graph, Parts};
use crate::host::Budget;
use crate::outcome::{Halt, Stop};
use crate::random::Random;
use crate::tour::request::{Ends, Request};
use crate::tour::search::exact::{self, ExactSearch, TourVerdict};
use crate::tour::search::hubs::WithHubs;
use crate::tour::search::refute;
use crate::tour::search::sat::Formula;
use crate::tour::search::strides::{NONE, StrideGraph, VertexId};

/// The nodes of the exact search's first turn. Each later turn has half as many again.
const FIRST_TURN_NODES: u64 = 8;
/// What one node of the exact search costs for each cell, in clause learning's units of work.
const WORK_PER_NODE_AND_CELL: u64 = 64;
/// What it costs to write one variable into the formula, in the same units.
const WORK_PER_VARIABLE: u64 = 64;
/// A formula with more variables than this is of no use.
const MOST_VARIABLES: u64 = 1 << 21;

pub(in crate::tour) struct Portfolio<'a> {
    graph: &'a StrideGraph<'a>,
    exact: ExactSearch,
    /// It is not written until a turn is long enough to pay for that.
    formula: Option<Formula>,
    /// The completion already found.
    found: Option<Vec<VertexId>>,
    random: Random,
    budget: &'a Budget,
}

impl<'a> Portfolio<'a> {
    /// The searches for a tour of the whole board that keeps `pins`, unless a simple reason rules
    /// that out. `pins` holds each step's cell where it is known, and is not empty.
    ///
    /// The tours come rotated, so as to begin at step `shift`. For a closed tour, that step must be
    /// pinned; for an open one, it must be 0.
    pub(super) fn new(
        graph: &'a StrideGraph,
        pins: &[Option<Cell>],
        shift: usize,
        request: &Request,
        budget: &'a Budget,
    ) -> Result<Self, Halt> {
        exact::fit(graph, budget)?;
        let parts = refute::parts_without(graph, &[], budget)?;
        let (first, last) = (pins[shift], pins[(shift + pins.len() - 1) % pins.len()]);
        // An obstacle bars a tour in both directions, so a lone last cell can stand as the start.
        let ends = Ends {
            start: first.or(last),
            end: first.and(last).map(|last| vec![last]),
            closed: request.closed,
        };
        refute::check_rectangle(graph.board, &ends)?;
        refute::check_cut_cells(&refute::add_hubs(graph, &ends, budget)?, &ends, budget)?;
        refute::check_gaps(graph, pins, &parts, budget)?;

        let vertex = |pin: &Option<Cell>| pin.and_then(|cell| graph.vertex(cell)).unwrap_or(NONE);
        let mut pins: Vec<VertexId> = pins.iter().map(vertex).collect();
        pins.rotate_left(shift);
        let with_hubs = add_hubs_for_pins(graph, &pins, &parts, request.closed);
        let mut exact = ExactSearch::new(&with_hubs).with_pins(&pins, parts.is_bipartite);
        let mut random = Random::new(request.seed.unwrap_or(0));
        if request.seed.is_some() {
            exact.begin_at_random(&mut random);
        }
        Ok(Self { graph, exact, formula: None, found: None, random, budget })
    }

    /// A completion, other than the last one returned.
    pub(super) fn next_completion(&mut self) -> Result<Option<Vec<VertexId>>, Stop> {
        let task = match self.found {
            Some(_) => "looking for another completion",
            None => "completing the tour",
        };
        let mut nodes = FIRST_TURN_NODES;
        loop {
            self.budget.report(task, nodes, 0);
            match self.take_turns(nodes)? {
                TourVerdict::Tour(path) => {
                    self.exact.exclude(path.clone());
                    if let Some(formula) = &mut self.formula {
                        formula.exclude(&path);
                    }
                    self.found = Some(path.clone());
                    return Ok(Some(path));
                }
                TourVerdict::NoTour => return Ok(None),
                TourVerdict::Undecided => nodes += nodes / 2,
            }
        }
    }

    /// Gives the exact search so many `nodes`, and then clause learning as much work.
    fn take_turns(&mut self, nodes: u64) -> Result<TourVerdict, Stop> {
        let verdict = self.exact.search(nodes, &mut self.random, self.budget)?;
        if !matches!(verdict, TourVerdict::Undecided) {
            return Ok(verdict);
        }
        let work = nodes * WORK_PER_NODE_AND_CELL * self.graph.len() as u64;
        if self.formula.is_none() {
            self.formula = self.write_formula(work)?;
        }
        match &mut self.formula {
            Some(formula) => formula.search(work, self.budget),
            None => Ok(TourVerdict::Undecided),
        }
    }

    /// The formula for what the exact search has left open, unless writing it exceeds `work`.
    fn write_formula(&mut self, work: u64) -> Result<Option<Formula>, Stop> {
        let most_variables = (work / WORK_PER_VARIABLE).min(MOST_VARIABLES) as usize;
        let Some(placements) = self.exact.placements(most_variables) else { return Ok(None) };
        self.budget.fit(placements.len() as u64 * Formula::bytes_per_variable(self.graph))?;
        let mut formula = Formula::new(self.graph, placements, self.budget)?;
        if let Some(tour) = &self.found {
            formula.exclude(tour);
        }
        Ok(Some(formula))
    }
}

/// Joins the hubs to the vertices that can take the first step and the last, as far as their own
/// pins and, on a bipartite graph, the colours tell.
fn add_hubs_for_pins<'a>(
    graph: &'a StrideGraph,
    pins: &[VertexId],
    parts: &Parts<VertexId>,
    closed: bool,
) -> WithHubs<'a> {
    let known_step = pins.iter().position(|&pin| pin != NONE).expect("a step is given");
    let can_take = |step: usize, vertex: VertexId| {
        let same_colour = parts.colour(vertex) == parts.colour(pins[known_step]);
        let same_parity = step % 2 == known_step % 2;
        [NONE, vertex].contains(&pins[step]) && (!parts.is_bipartite || same_colour == same_parity)
    };
    let starts = graph.vertices().filter(|&vertex| can_take(0, vertex)).collect();
    let can_end = |&vertex: &VertexId| can_take(pins.len() - 1, vertex);
    let ends = if closed {
        graph.neighbours(pins[0]).filter(can_end).collect()
    } else {
        graph.vertices().filter(can_end).collect()
    };
    WithHubs::new(graph, starts, ends)
}
