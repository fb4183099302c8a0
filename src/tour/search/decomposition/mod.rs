//! A tour by dynamic programming over a tree decomposition (bucket elimination).
//!
//! A *table* belongs to a set of edges, and has one row for each [`Pattern`] that some of them make.
//! Each edge begins as a table of its own. To eliminate a vertex, the tables that touch it are joined,
//! and only the rows that give it two edges are kept. A row that is left at the end is a tour.
//!
//! A count sweeps across the graph with one frontier. This works inwards from many sides, so it also
//! suits a graph that branches like a tree, where every frontier is wide.

mod pattern;
#[cfg(test)]
mod tests;

use pattern::{Pattern, SLOTS, Slot};
use rustc_hash::FxHashSet;

use super::cover::Cover;
use super::exact::TourVerdict;
use super::hubs::{HubGraph, WithHubs};
use super::strides::VertexId;
use crate::graph::{Elimination, Graph, eliminate};
use crate::host::Budget;
use crate::outcome::{MethodLimit, Stop};
use crate::random::Random;

/// The most that a vertex takes while the order is found, and that a row takes.
const BYTES_PER_VERTEX: u64 = 4096;
const BYTES_PER_ROW: u64 = 96;
/// The work of putting a vertex in order, and of a pair of rows that fit. The unit is one look at a
/// pair.
const VERTEX_WORK: u64 = 256;
const ROW_WORK: u64 = 16;

/// Decides whether `graph` has a tour, if about so much `work` is enough. Each call tries another
/// decomposition.
pub(in crate::tour) fn search(
    graph: &WithHubs,
    work: u64,
    random: &mut Random,
    budget: &Budget,
) -> Result<TourVerdict, Stop> {
    let vertices = graph.len() as u64;
    if VERTEX_WORK * vertices > work || budget.fit(BYTES_PER_VERTEX * vertices).is_err() {
        return Ok(TourVerdict::Undecided);
    }
    let tie_break = || budget.check().map(|()| random.next_u64() as u32);
    let Some(order) = eliminate(graph, SLOTS - 1, tie_break)? else {
        return Ok(TourVerdict::Undecided);
    };
    let mut tables = Tables { origins: vec![Origin::NoEdges], work_left: work, budget };
    match tables.eliminate_all(graph, &order) {
        Ok(Some(row)) => Ok(TourVerdict::Tour(tables.cover(graph, row).path(graph))),
        Ok(None) => Ok(TourVerdict::NoTour),
        Err(Stop::Memory { .. } | Stop::Method(_)) => Ok(TourVerdict::Undecided),
        Err(stop) => Err(stop),
    }
}

/// By vertex: a slot that differs from those of the vertices with which it shares a table.
fn assign_slots(order: &[Elimination]) -> Vec<Slot> {
    let mut slots: Vec<Slot> = vec![0; order.len()];
    for Elimination { vertex, neighbours } in order.iter().rev() {
        let used = neighbours.iter().fold(0, |used: u32, &other| used | 1 << slots[other as usize]);
        slots[*vertex as usize] = used.trailing_ones() as Slot;
    }
    slots
}

#[derive(Clone, Copy)]
struct Row {
    pattern: Pattern,
    /// One set of edges that makes the pattern, as a place in [`Tables::origins`].
    origin: u32,
}

/// A set of edges.
#[derive(Clone, Copy)]
enum Origin {
    NoEdges,
    Edge(VertexId, VertexId),
    Union(u32, u32),
}

struct Tables<'a> {
    origins: Vec<Origin>,
    work_left: u64,
    budget: &'a Budget,
}

impl Tables<'_> {
    /// The row of a tour, if there is one.
    fn eliminate_all(
        &mut self,
        graph: &WithHubs,
        order: &[Elimination],
    ) -> Result<Option<Row>, Stop> {
        let slots = assign_slots(order);
        let mut turns = vec![0; order.len()];
        (0..).zip(order).for_each(|(turn, each)| turns[each.vertex as usize] = turn);
        // By turn: the join of the tables whose first vertex to go is that turn's. One more is for
        // those that have none left.
        let no_edges = Row { pattern: Pattern::default(), origin: 0 };
        let mut buckets: Vec<Vec<Row>> = vec![vec![no_edges]; order.len() + 1];
        for (turn, &Elimination { vertex, ref neighbours }) in order.iter().enumerate() {
            let (mut table, slot) = (std::mem::take(&mut buckets[turn]), slots[vertex as usize]);
            for other in graph.neighbours(vertex).filter(|&other| turns[other as usize] > turn) {
                let pattern = Pattern::edge(slot, slots[other as usize]);
                let edge =
                    [Row { pattern, origin: self.add(Origin::Edge(vertex, other)) }, no_edges];
                let choices = if graph.is_fixed(vertex, other) { &edge[..1] } else { &edge };
                table = self.join(&table, choices)?;
            }
            let forget = |row: &Row| Some(Row { pattern: row.pattern.forget(slot)?, ..*row });
            let table: Vec<Row> = table.iter().filter_map(forget).collect();
            let next = neighbours.iter().map(|&other| turns[other as usize]).min();
            let bucket = &mut buckets[next.unwrap_or(order.len())];
            *bucket = self.join(bucket, &table)?;
            if bucket.is_empty() {
                return Ok(None);
            }
        }
        // Every vertex has two edges, and no row has two cycles.
        Ok(buckets[order.len()].pop())
    }

    fn join(&mut self, left: &[Row], right: &[Row]) -> Result<Vec<Row>, Stop> {
        self.spend(left.len() as u64 * right.len() as u64)?;
        let (mut seen, mut rows) = (FxHashSet::default(), Vec::new());
        for a in left {
            let mut fitting = 0;
            for b in right {
                let Some(pattern) = a.pattern.join(b.pattern) else { continue };
                fitting += 1;
                if seen.insert(pattern) {
                    rows.push(Row { pattern, origin: self.add(Origin::Union(a.origin, b.origin)) });
                }
            }
            self.spend(ROW_WORK * fitting)?;
        }
        Ok(rows)
    }

    fn add(&mut self, origin: Origin) -> u32 {
        self.origins.push(origin);
        self.origins.len() as u32 - 1
    }

    fn spend(&mut self, work: u64) -> Result<(), Stop> {
        self.budget.check()?;
        self.budget.fit(BYTES_PER_ROW * self.origins.len() as u64)?;
        self.work_left =
            self.work_left.checked_sub(work).ok_or(Stop::Method(MethodLimit::Allowance))?;
        Ok(())
    }

    /// The edges of `row`.
    fn cover(&self, graph: &WithHubs, row: Row) -> Cover {
        let mut cover = Cover::empty(graph.len());
        let mut pending = vec![row.origin];
        while let Some(origin) = pending.pop() {
            match self.origins[origin as usize] {
                Origin::NoEdges => {}
                Origin::Edge(a, b) => cover.bond(a, b),
                Origin::Union(a, b) => pending.extend([a, b]),
            }
        }
        cover
    }
}
