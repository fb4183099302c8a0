//! Three searches that take turns at a partly numbered board.
//!
//! Two are complete. The [exact search](ExactSearch) over edges does best with a few long gaps
//! between the given steps, and [clause learning](Formula) with many short ones. The third,
//! [negotiation](Negotiation), is far faster than both on a large board with many completions, but
//! it proves nothing. So it runs after each turn of the others, for up to a third as long. Where the
//! steps have so many places that the board is unlikely to need a proof, it also gets a head start.
//!
//! The turns are measured in work rather than time, so the same search answers on every machine.

use std::ops::Range;

use super::negotiation::Negotiation;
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
/// On a [tight](Formula::is_tight) board, clause learning takes this many turns in a row.
const TURNS_WHEN_TIGHT: usize = 8;
/// Negotiation's work after a turn of a complete search, as a percentage of that turn's. Its unit
/// takes from a fifth to a half as long as theirs.
const NEGOTIATION_PERCENT: u64 = 60;
/// Its head start grows with the mean number of places for a step, over this range. Hard puzzles
/// with one answer were measured at 5 to 12 places, and boards with many answers at up to hundreds.
const HEAD_START_PLACES: Range<usize> = 10..30;
const HEAD_START_PER_PLACEMENT: u64 = 3000;
/// Negotiation is set up only once a turn has a unit of work for every this many bytes that it
/// needs.
const NEGOTIATION_BYTES_PER_WORK: u64 = 16;
/// Negotiation is left out if it needs more bytes than this, or more than its share of the memory.
const MOST_NEGOTIATION_BYTES: u64 = 1 << 27;
const NEGOTIATION_MEMORY_PARTS: u64 = 8;

pub(in crate::tour) struct Portfolio<'a> {
    graph: &'a StrideGraph<'a>,
    /// By step: its vertex, or [`NONE`].
    pins: Vec<VertexId>,
    request: Request,
    exact: ExactSearch,
    // Each of these two is not set up until a turn is long enough to pay for that.
    formula: Option<Formula>,
    negotiation: Option<Negotiation>,
    /// The work that negotiation may do in all before it has to take turns.
    head_start: u64,
    /// The completion already found.
    found: Option<Vec<VertexId>>,
    random: Random,
    budget: &'a Budget,
}

impl<'a> Portfolio<'a> {
    /// The searches for a tour of the whole board that keeps `pins`, unless a simple reason rules
    /// that out. `pins` holds each step's cell where it is known, which is for some steps but not all.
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
        Ok(Self {
            graph,
            pins,
            request: *request,
            exact,
            formula: None,
            negotiation: None,
            head_start: 0,
            found: None,
            random,
            budget,
        })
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
                    if let Some(negotiation) = &mut self.negotiation {
                        negotiation.exclude(path.clone());
                    }
                    self.found = Some(path.clone());
                    return Ok(Some(path));
                }
                TourVerdict::NoTour => return Ok(None),
                TourVerdict::Undecided => nodes += nodes / 2,
            }
        }
    }

    /// Gives the exact search this many `nodes`, and then clause learning as much work for each of
    /// its turns. Negotiation follows every turn.
    fn take_turns(&mut self, nodes: u64) -> Result<TourVerdict, Stop> {
        let work = nodes * WORK_PER_NODE_AND_CELL * self.graph.len() as u64;
        let mut verdict = self.exact.search(nodes, &mut self.random, self.budget)?;
        if matches!(verdict, TourVerdict::Undecided) {
            verdict = self.negotiate(work)?;
        }
        if matches!(verdict, TourVerdict::Undecided) && self.formula.is_none() {
            self.formula = self.write_formula(work)?;
        }
        let is_tight = self.formula.as_ref().is_some_and(Formula::is_tight);
        let mut turns = if is_tight { TURNS_WHEN_TIGHT } else { 1 };
        while turns > 0
            && matches!(verdict, TourVerdict::Undecided)
            && let Some(formula) = &mut self.formula
        {
            turns -= 1;
            verdict = formula.search(work, self.budget)?;
            if matches!(verdict, TourVerdict::Undecided) {
                verdict = self.negotiate(work)?;
            }
        }
        Ok(verdict)
    }

    /// Gives negotiation its share for a turn of so much `work`, unless that or the memory is too
    /// little to set it up.
    fn negotiate(&mut self, work: u64) -> Result<TourVerdict, Stop> {
        let most_bytes = (work * NEGOTIATION_BYTES_PER_WORK)
            .min(MOST_NEGOTIATION_BYTES)
            .min(self.budget.memory() / NEGOTIATION_MEMORY_PARTS);
        if self.negotiation.is_none() && Negotiation::bytes(&self.pins) <= most_bytes {
            let (closed, seed) = (self.request.closed, self.request.seed.unwrap_or(0));
            let mut negotiation = Negotiation::new(self.graph, &self.pins, closed, seed);
            if let Some(tour) = &self.found {
                negotiation.exclude(tour.clone());
            }
            self.negotiation = Some(negotiation);
            self.head_start = self.measure_head_start();
        }
        let Some(negotiation) = &mut self.negotiation else { return Ok(TourVerdict::Undecided) };
        let head_start_left = self.head_start.saturating_sub(negotiation.work());
        let share = head_start_left.max(work * NEGOTIATION_PERCENT / 100);
        Ok(negotiation
            .search(share, self.budget)?
            .map_or(TourVerdict::Undecided, TourVerdict::Tour))
    }

    /// The more places the steps have, the likelier it is that there are many completions.
    fn measure_head_start(&mut self) -> u64 {
        let Range { start: few, end: many } = HEAD_START_PLACES;
        let placements = self.exact.count_placements(many * self.pins.len());
        placements.saturating_sub(few * self.pins.len()) as u64 * HEAD_START_PER_PLACEMENT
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
