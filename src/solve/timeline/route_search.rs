//! The shortest route of one token among the routes of the others: safe-interval path planning (Phillips
//! and Likhachev, 2011).
//!
//! A *gap* is a stretch of time in which nobody is on a cell. The search is A* over gaps, in which a slide
//! costs 1 and waiting is free. A token may slide from one gap into any on a neighbouring cell that overlaps
//! it, and ends in a gap that never closes. So one search decides who goes first, which way round is
//! shortest, and where to step aside.
//!
//! An early arrival in a gap can do whatever a later one can. A gap is therefore searched again only if a
//! longer route reaches it sooner.
//!
//! Routes are taken in order of their *detour*: the slides made and the distance left, less the distance at
//! the start. Among equals the newest comes first, so a free way costs only its length to find.

use super::schedule::{self, FOREVER, Route, Schedule, Time, Window};
use crate::board::Cell;
use crate::graph::Adjacency;
use crate::random::Random;

/// What a search costs beside its nodes, counted in nodes.
const SETTING_UP: u64 = 16;

/// What is asked of a route.
pub(super) struct Errand<'a> {
    pub start: Cell,
    /// By cell: the distance to the nearest cell on which it may end.
    pub distances: &'a [u16],
    pub most_detour: usize,
    /// The search gives up once it has made so many nodes.
    pub most_nodes: usize,
}

/// Why there is no route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Blocked {
    /// Wherever the token goes, another runs into it.
    Trapped,
    /// It can keep out of the others' way, but cannot get home.
    ShutOut,
}

/// The end of a route so far.
#[derive(Clone, Copy)]
struct Node {
    cell: Cell,
    /// Gaps are numbered like the stays that close them.
    gap: u32,
    /// The earliest time at which the token can be here, and the last.
    arrival: Time,
    deadline: Time,
    parent: u32,
}

impl Node {
    /// Whether the token can stay here for good.
    fn is_final_gap(&self) -> bool {
        self.deadline == FOREVER - 1
    }
}

/// The lists of the search, kept from one to the next.
pub(super) struct RouteSearch<'a> {
    graph: &'a Adjacency<Cell>,
    nodes: Vec<Node>,
    /// By detour: a stack of the nodes that are still to expand.
    open: Vec<Vec<u32>>,
    /// For each gap of each cell that was reached: the earliest arrival that has been expanded.
    expanded: Vec<Time>,
    /// By cell: where its gaps begin in `expanded`.
    first_gap: Vec<Option<u32>>,
    reached: Vec<Cell>,
    /// The cost of all searches so far, in nodes. About ten million take a second.
    pub work: u64,
}

impl<'a> RouteSearch<'a> {
    /// The most that is held for each node, while lists grow.
    pub(super) const BYTES_PER_NODE: u64 = 80;

    pub(super) fn new(graph: &'a Adjacency<Cell>) -> Self {
        let (nodes, open, expanded, reached) = Default::default();
        Self { graph, nodes, open, expanded, first_gap: vec![None; graph.len()], reached, work: 0 }
    }

    /// A shortest route that collides with none in `schedule`. Chance decides among equals.
    pub(super) fn find(
        &mut self,
        schedule: &Schedule,
        errand: &Errand,
        random: &mut Random,
    ) -> Result<Route, Blocked> {
        self.reached.drain(..).for_each(|cell| self.first_gap[cell.index()] = None);
        self.nodes.clear();
        self.open.iter_mut().for_each(Vec::clear);
        self.expanded.clear();
        let end = self.search(schedule, errand, random);
        self.work += SETTING_UP + self.nodes.len() as u64;
        match end {
            Some(end) => Ok(self.route_to(end)),
            None if self.nodes.iter().any(Node::is_final_gap) => Err(Blocked::ShutOut),
            None => Err(Blocked::Trapped),
        }
    }

    fn search(
        &mut self,
        schedule: &Schedule,
        errand: &Errand,
        random: &mut Random,
    ) -> Option<Node> {
        let Errand { start, distances, most_detour, most_nodes } = *errand;
        let deadline = schedule.stays(start).first().map_or(FOREVER, |stay| stay.from) - 1;
        self.push(Node { cell: start, gap: 0, arrival: 0, deadline, parent: 0 }, 0);
        let mut detour = 0;
        while self.nodes.len() < most_nodes {
            let Some(number) = self.open.get_mut(detour)?.pop() else {
                detour += 1;
                continue;
            };
            let node = self.nodes[number as usize];
            let distance = usize::from(distances[node.cell.index()]);
            if distance == 0 && node.is_final_gap() {
                return Some(node);
            }
            let gap = self.first_gap(schedule, node.cell) + node.gap as usize;
            if self.expanded[gap] <= node.arrival || node.arrival == node.deadline {
                continue;
            }
            self.expanded[gap] = node.arrival;
            let neighbours = &self.graph[node.cell];
            let (last, first) = neighbours.split_at(random.below(neighbours.len().max(1)));
            for &next in first.iter().chain(last) {
                let detour = detour + 1 + usize::from(distances[next.index()]) - distance;
                if detour <= most_detour {
                    self.slide(schedule, number, next, detour);
                }
            }
        }
        None
    }

    /// Makes a node for each gap of `cell` into which the token can slide from the node `parent`.
    fn slide(&mut self, schedule: &Schedule, parent: u32, cell: Cell, detour: usize) {
        let Node { arrival, deadline: latest, .. } = self.nodes[parent as usize];
        let (stays, first_gap) = (schedule.stays(cell), self.first_gap(schedule, cell));
        let earliest = arrival + 1;
        for gap in stays.partition_point(|stay| stay.from <= earliest)..=stays.len() {
            let taken_until = gap.checked_sub(1).map_or(0, |before| stays[before].until);
            if taken_until >= latest {
                break;
            }
            let arrival = earliest.max(taken_until + 1);
            let deadline = stays.get(gap).map_or(FOREVER, |stay| stay.from) - 1;
            if arrival <= deadline && arrival < self.expanded[first_gap + gap] {
                self.push(Node { cell, gap: gap as u32, arrival, deadline, parent }, detour);
            }
        }
    }

    fn push(&mut self, node: Node, detour: usize) {
        if self.open.len() <= detour {
            self.open.resize_with(detour + 1, Vec::new);
        }
        self.open[detour].push(self.nodes.len() as u32);
        self.nodes.push(node);
    }

    /// Where the gaps of `cell` begin in `expanded`, which gets them when the cell is first reached.
    fn first_gap(&mut self, schedule: &Schedule, cell: Cell) -> usize {
        *self.first_gap[cell.index()].get_or_insert_with(|| {
            let first = self.expanded.len();
            self.expanded.resize(first + schedule.stays(cell).len() + 1, FOREVER);
            self.reached.push(cell);
            first as u32
        }) as usize
    }

    fn route_to(&self, mut node: Node) -> Route {
        let mut windows = Vec::new();
        while node.arrival > 0 {
            let parent = self.nodes[node.parent as usize];
            let latest = node.deadline.min(parent.deadline);
            windows.push(Window { cell: node.cell, earliest: node.arrival, latest });
            node = parent;
        }
        windows.reverse();
        schedule::paced_route(node.cell, windows)
    }
}
