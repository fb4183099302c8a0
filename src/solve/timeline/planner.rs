//! What both stages work on: the tokens, their aims, and the schedule of their routes.

use super::aims::{self, Aim, AimDistances};
use super::route_search::{Blocked, Errand, RouteSearch};
use super::schedule::{Schedule, TokenId};
use crate::board::Cell;
use crate::graph::Adjacency;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::slide::{Goal, Position, Slide};

/// What is held for each cell and each arc, beside the distances and the stays.
const BYTES_PER_CELL: u64 = 128;
const BYTES_PER_ARC: u64 = 8;

/// A search for a route gives up after this many nodes, so that the limits are checked often
/// enough.
const MOST_NODES: u64 = 1 << 20;

/// A node of that search takes as long as this many visits of a breadth-first one.
const VISITS_PER_NODE: u64 = 8;

/// The times are redrawn after this many nodes for each slide and cell, which takes about a tenth
/// of the time.
const NODES_BETWEEN_REDRAWS: u64 = 5;

pub(super) struct Planner<'a> {
    pub graph: &'a Adjacency<Cell>,
    pub position: &'a Position,
    goal: &'a Goal,
    /// By token: where it starts, where it is to end, and how far that is.
    pub starts: Vec<Cell>,
    pub aims: Vec<Aim>,
    pub distances: Vec<usize>,
    pub aim_distances: AimDistances<'a>,
    pub schedule: Schedule,
    pub random: Random,
    /// Of its memory, the distances and the schedule get two fifths each, and the search a tenth.
    pub budget: Budget,
    search: RouteSearch<'a>,
    /// The search's work when the times were last drawn.
    last_redraw: u64,
}

impl<'a> Planner<'a> {
    /// A planner with no aims or routes yet.
    pub(super) fn new(
        graph: &'a Adjacency<Cell>,
        goal: &'a Goal,
        position: &'a Position,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let bytes = BYTES_PER_CELL * graph.len() as u64 + BYTES_PER_ARC * graph.arc_count() as u64;
        budget.check()?;
        budget.fit(bytes)?;
        let budget = budget.beside(bytes);
        let tokens = position.iter().filter(|(_, token)| !token.is_blank());
        let starts = Vec::from_iter(tokens.map(|(cell, _)| cell));
        Ok(Self {
            graph,
            position,
            goal,
            schedule: Schedule::new(graph.len(), starts.len()),
            starts,
            aims: Vec::new(),
            distances: Vec::new(),
            aim_distances: AimDistances::new(graph, goal, budget.memory() / 5 * 2),
            random: Random::new(0),
            budget,
            search: RouteSearch::new(graph),
            last_redraw: 0,
        })
    }

    /// Chooses the aims that make the sum of the distances least.
    pub(super) fn assign_aims(&mut self) -> Result<(), Stop> {
        let aims = aims::assign(self.graph, self.goal, self.position, &self.starts, &self.budget)?;
        self.set_aims(aims)
    }

    /// Takes its routes and aims from a `solution`.
    pub(super) fn follow(&mut self, solution: &[Slide]) -> Result<(), Stop> {
        self.fit(solution.len())?;
        self.schedule = Schedule::of_slides(self.graph.len(), &self.starts, solution);
        self.schedule.redraw_times(&mut self.random);
        let ends = (0..self.starts.len()).filter_map(|token| self.schedule.route(token).last());
        self.set_aims(ends.map(|end| Aim::at(self.goal, end.cell)).collect())
    }

    fn set_aims(&mut self, aims: Vec<Aim>) -> Result<(), Stop> {
        for (&start, &aim) in self.starts.iter().zip(&aims) {
            self.budget.check()?;
            self.distances.push(self.aim_distances.between(start, aim));
        }
        self.aims = aims;
        Ok(())
    }

    /// Whether a schedule of this many `slides` fits its share of the memory.
    fn fit(&self, slides: usize) -> Result<(), Stop> {
        self.budget.fit(Schedule::BYTES_PER_SLIDE * (slides + self.starts.len()) as u64 * 5 / 2)
    }

    /// The nodes of the searches for routes so far.
    pub(super) fn nodes(&self) -> u64 {
        self.search.work
    }

    /// All the work so far, counted in such nodes.
    pub(super) fn work(&self) -> u64 {
        self.nodes() + self.aim_distances.visits / VISITS_PER_NODE
    }

    /// Checks the limits, and redraws the times if that is due. No route may be held aside meanwhile.
    pub(super) fn between_steps(&mut self) -> Result<(), Stop> {
        self.budget.check()?;
        self.fit(self.schedule.len())?;
        let size = (self.schedule.len() + self.graph.len()) as u64;
        if self.nodes() > self.last_redraw + NODES_BETWEEN_REDRAWS * size {
            self.schedule.redraw_times(&mut self.random);
            self.last_redraw = self.nodes();
        }
        Ok(())
    }

    /// Puts `token` on the board with the shortest route that there is room for, and returns its detour.
    pub(super) fn insert(&mut self, token: TokenId, most_detour: usize) -> Result<usize, Blocked> {
        let affordable = self.budget.memory() / 10 / RouteSearch::BYTES_PER_NODE;
        let errand = Errand {
            start: self.starts[token],
            distances: self.aim_distances.to(self.aims[token]),
            most_detour,
            most_nodes: affordable.min(MOST_NODES) as usize,
        };
        let route = self.search.find(&self.schedule, &errand, &mut self.random)?;
        self.schedule.insert(token, route);
        Ok(self.detour(token))
    }

    /// How many more slides `token` makes than its distance. It must be on the board.
    pub(super) fn detour(&self, token: TokenId) -> usize {
        self.schedule.route(token).len() - 1 - self.distances[token]
    }

    /// The end of a random walk of at most this many `steps` from `cell`.
    pub(super) fn near(&mut self, mut cell: Cell, steps: usize) -> Cell {
        for _ in 0..self.random.below(steps + 1) {
            if let neighbours @ [_, ..] = &self.graph[cell] {
                cell = neighbours[self.random.below(neighbours.len())];
            }
        }
        cell
    }
}
