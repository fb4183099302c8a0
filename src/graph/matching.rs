//! Matching vertices to others so that the sum of their distances is least.
//!
//! This is a minimum-cost flow on the graph itself, so it needs no table of distances. It is found by
//! successive shortest paths: each *seeker* in turn sends a unit to the nearest free *target*, where going
//! against earlier flow cancels that, and so costs -1. Each vertex has a potential, which makes every
//! cost 0, 1 or 2. Three buckets are then a priority queue for Dijkstra's search.

use std::collections::VecDeque;

use super::{Adjacency, Vertex};

/// A target for each seeker.
pub(crate) struct Matching<V> {
    /// Each seeker, with its target.
    pub(crate) pairs: Vec<(V, V)>,
    /// The sum of their distances.
    pub(crate) length: u64,
}

/// Finds matchings on one graph. Each costs only what it visits, however large the graph.
pub(crate) struct Matcher<'a, V> {
    graph: &'a Adjacency<V>,
    nodes: Vec<Node<V>>,
    /// By arc: the units that go along it, less those that go against it.
    flow: Vec<i32>,
    /// The vertices whose potential is not 0.
    lowered: Vec<V>,
}

#[derive(Clone, Copy)]
struct Node<V> {
    role: Role,
    potential: i32,
    /// In the search under way: its distance in reduced costs, and the vertex before it.
    reached: Option<(u32, V)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Other,
    FreeTarget,
    TakenTarget,
}

impl<'a, V: Vertex> Matcher<'a, V> {
    pub(crate) fn new(graph: &'a Adjacency<V>) -> Self {
        let nodes = vec![Node { role: Role::Other, potential: 0, reached: None }; graph.len()];
        Self { graph, nodes, flow: vec![0; graph.arc_count()], lowered: Vec::new() }
    }

    /// Gives each of `seekers` a different one of `targets`. There is no answer if a part of the graph has
    /// too few targets. After each search, `on_search` is told how many vertices it has visited.
    pub(crate) fn nearest<E>(
        &mut self,
        seekers: &[V],
        targets: &[V],
        mut on_search: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<Option<Matching<V>>, E> {
        targets.iter().for_each(|target| self.nodes[target.index()].role = Role::FreeTarget);
        let (mut sent, mut status) = (0, Ok(()));
        while status.is_ok()
            && let Some(visits) = seekers.get(sent).and_then(|&seeker| self.send(seeker))
        {
            sent += 1;
            status = on_search(visits);
        }
        // Following the flow also takes it away, ready for the next matching.
        let matching = self.follow_flow(&seekers[..sent]);
        targets.iter().for_each(|target| self.nodes[target.index()].role = Role::Other);
        self.lowered.drain(..).for_each(|vertex| self.nodes[vertex.index()].potential = 0);
        status.map(|()| (sent == seekers.len()).then_some(matching))
    }

    /// Sends a unit from `seeker` to the nearest free target, if there is one. Returns the vertices visited.
    fn send(&mut self, seeker: V) -> Option<usize> {
        let mut visited = vec![seeker];
        let found = self.search(seeker, &mut visited);
        if let Some((mut vertex, _)) = found {
            self.nodes[vertex.index()].role = Role::TakenTarget;
            while let Some((_, before)) = self.nodes[vertex.index()].reached
                && vertex != seeker
            {
                self.add_flow(before, vertex, 1);
                vertex = before;
            }
        }
        let farthest = found.map_or(0, |(_, distance)| distance);
        for &vertex in &visited {
            let node = &mut self.nodes[vertex.index()];
            if let Some((distance, _)) = node.reached.take()
                && distance < farthest
            {
                self.lowered.extend((node.potential == 0).then_some(vertex));
                node.potential -= (farthest - distance) as i32;
            }
        }
        found.map(|_| visited.len())
    }

    /// The nearest free target and its distance, in reduced costs.
    fn search(&mut self, seeker: V, visited: &mut Vec<V>) -> Option<(V, u32)> {
        self.nodes[seeker.index()].reached = Some((0, seeker));
        let mut buckets = [VecDeque::from([seeker]), VecDeque::new(), VecDeque::new()];
        let mut distance = 0;
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(vertex) = buckets[0].pop_front() {
                let Node { role, potential, reached } = self.nodes[vertex.index()];
                if role == Role::FreeTarget {
                    return Some((vertex, distance));
                }
                if reached.is_some_and(|(least, _)| least < distance) {
                    continue;
                }
                for arc in self.graph.arcs(vertex) {
                    let next = self.graph.target(arc);
                    let node = &mut self.nodes[next.index()];
                    let cost = if self.flow[arc] < 0 { -1 } else { 1 };
                    let reduced = (cost + potential - node.potential) as u32;
                    if node.reached.is_none_or(|(least, _)| distance + reduced < least) {
                        visited.extend(node.reached.is_none().then_some(next));
                        node.reached = Some((distance + reduced, vertex));
                        buckets[reduced as usize].push_back(next);
                    }
                }
            }
            buckets.rotate_left(1);
            distance += 1;
        }
        None
    }

    /// Takes each seeker along the flow to the first target that is left. Those farthest upstream go
    /// first, so that no seeker's way lies within another's: on a line, they keep their order.
    fn follow_flow(&mut self, seekers: &[V]) -> Matching<V> {
        let mut seekers = seekers.to_vec();
        seekers.sort_by_key(|seeker| self.nodes[seeker.index()].potential);
        let mut matching = Matching { pairs: Vec::new(), length: 0 };
        for seeker in seekers {
            let mut vertex = seeker;
            while self.nodes[vertex.index()].role != Role::TakenTarget {
                let arc = self.graph.arcs(vertex).find(|&arc| self.flow[arc] > 0);
                let next = self.graph.target(arc.expect("flow ends only at a taken target"));
                self.add_flow(vertex, next, -1);
                matching.length += 1;
                vertex = next;
            }
            self.nodes[vertex.index()].role = Role::Other;
            matching.pairs.push((seeker, vertex));
        }
        matching
    }

    fn add_flow(&mut self, from: V, to: V, units: i32) {
        for (from, to, units) in [(from, to, units), (to, from, -units)] {
            self.flow[self.graph.arc(from, to).expect("flow follows edges")] += units;
        }
    }
}
