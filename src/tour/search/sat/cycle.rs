//! The theory of a Hamiltonian cycle. Each edge is a variable, and is *taken* when true and *dropped*
//! when false.
//!
//! Every vertex takes exactly two edges, no path closes before it holds every vertex, and the edges
//! that are not dropped stay biconnected. The last two are explained by *cuts*: one of the dropped
//! edges that leave some set of vertices must be taken. A cut says nothing of the way through the set,
//! so what is learned from it holds for all of them.

use fixedbitset::FixedBitSet;

use super::assignment::{Assignment, Literal, Variable};
use super::cdcl::{Cdcl, Theory};
use crate::graph::{Adjacency, DepthFirstForest, Graph, never_stop};
use crate::tour::search::cover::Cover;
use crate::tour::search::strides::{NONE, VertexId};

/// The solver's work for each edge between two looks for a cut vertex.
const AUDIT_INTERVAL: u64 = 1;

#[derive(Clone, Copy)]
pub(super) enum Rule {
    AtMostTwo(VertexId),
    AtLeastTwo(VertexId),
    /// The path between these two vertices may not close.
    StayOpen(VertexId, VertexId),
}

pub(super) struct OneCycle {
    graph: Adjacency<VertexId>,
    /// By arc.
    edge_of: Vec<Variable>,
    /// By edge.
    ends_of: Vec<[VertexId; 2]>,
    /// The literals shown so far. With a taken edge go the far ends of the two paths that it joined.
    shown: Vec<(Literal, [VertexId; 2])>,
    /// The taken edges among them, and their number.
    paths: Cover,
    taken: usize,
    /// By vertex that ends a path: the other end. A vertex with no edge is a path by itself.
    far_ends: Vec<VertexId>,
    /// By vertex: how many of its edges are not dropped.
    degrees: Vec<u32>,
    next_audit: u64,
}

impl OneCycle {
    /// A solver whose solutions are the Hamiltonian cycles of `graph`.
    pub(super) fn solver(graph: Adjacency<VertexId>) -> Cdcl<Self> {
        let mut solver = Cdcl::new(graph.arc_count() / 2, Self::new(graph));
        // The theory acts only on changes, and some vertices have no choice from the start.
        for vertex in 0..solver.theory().graph.len() as VertexId {
            match *solver.theory().edges_at(vertex) {
                [] | [_] => solver.require(Vec::new()),
                [a, b] => {
                    solver.require(vec![Literal::yes(a)]);
                    solver.require(vec![Literal::yes(b)]);
                }
                _ => {}
            }
        }
        solver
    }

    fn new(graph: Adjacency<VertexId>) -> Self {
        let (mut edge_of, mut ends_of) = (Vec::new(), Vec::new());
        for from in graph.vertices() {
            for &to in &graph[from] {
                let earlier =
                    graph.arc(to, from).and_then(|back: usize| edge_of.get(back).copied());
                edge_of.push(earlier.unwrap_or_else(|| {
                    ends_of.push([from, to]);
                    ends_of.len() as Variable - 1
                }));
            }
        }
        Self {
            edge_of,
            ends_of,
            shown: Vec::new(),
            paths: Cover::empty(graph.len()),
            taken: 0,
            far_ends: graph.vertices().collect(),
            degrees: graph.vertices().map(|vertex| graph[vertex].len() as u32).collect(),
            next_audit: 0,
            graph,
        }
    }

    pub(super) fn edge(&self, a: VertexId, b: VertexId) -> Option<Variable> {
        Some(self.edge_of[self.graph.arc(a, b)?])
    }

    fn edges_at(&self, vertex: VertexId) -> &[Variable] {
        &self.edge_of[self.graph.arcs(vertex)]
    }

    /// The taken edges.
    pub(super) fn paths(&self) -> &Cover {
        &self.paths
    }

    fn take(&mut self, edge: Variable, assignment: &mut Assignment<Rule>) -> Result<(), Rule> {
        // Both rules were kept when the earlier edges were shown, so this one joins the ends of two
        // paths, or is the last of the cycle.
        let [a, b] = self.ends_of[edge as usize];
        let [first, last] = [a, b].map(|end| self.far_ends[end as usize]);
        self.shown.push((Literal::yes(edge), [first, last]));
        self.paths.bond(a, b);
        self.taken += 1;
        (self.far_ends[first as usize], self.far_ends[last as usize]) = (last, first);

        for full in [a, b].into_iter().filter(|&end| !self.paths.is_loose(end)) {
            for (&other, &edge) in self.graph[full].iter().zip(self.edges_at(full)) {
                if !self.paths.is_bonded(full, other) {
                    assignment.force(Literal::no(edge), Rule::AtMostTwo(full))?;
                }
            }
        }
        match self.edge(first, last) {
            Some(closing) if closing != edge && self.taken + 1 < self.graph.len() => {
                assignment.force(Literal::no(closing), Rule::StayOpen(first, last))
            }
            _ => Ok(()),
        }
    }

    fn drop(&mut self, edge: Variable, assignment: &mut Assignment<Rule>) -> Result<(), Rule> {
        let ends = self.ends_of[edge as usize];
        self.shown.push((Literal::no(edge), [NONE; 2]));
        ends.iter().for_each(|&end| self.degrees[end as usize] -= 1);
        for end in ends.into_iter().filter(|&end| self.degrees[end as usize] <= 2) {
            let mut left = 0;
            for &other in self.edges_at(end) {
                if !assignment.holds(Literal::no(other)) {
                    left += 1;
                    assignment.force(Literal::yes(other), Rule::AtLeastTwo(end))?;
                }
            }
            if left < 2 {
                return Err(Rule::AtLeastTwo(end));
            }
        }
        Ok(())
    }

    /// Adds to `clause` the edges that lead out of `inside`, but for those to its `gates`.
    fn cut(&self, inside: &[VertexId], gates: &[VertexId], clause: &mut Vec<Literal>) {
        let mut is_within = FixedBitSet::with_capacity(self.graph.len());
        inside.iter().chain(gates).for_each(|&vertex| is_within.insert(vertex as usize));
        for arc in inside.iter().flat_map(|&vertex| self.graph.arcs(vertex)) {
            if !is_within[self.graph.target(arc) as usize] {
                clause.push(Literal::yes(self.edge_of[arc]));
            }
        }
    }
}

impl Theory for OneCycle {
    type Rule = Rule;

    /// A restart is dear, since each decision forces a long way round the graph.
    const CONFLICTS_PER_RESTART: u64 = 2000;

    fn propagate(
        &mut self,
        literal: Literal,
        assignment: &mut Assignment<Rule>,
    ) -> Result<(), Rule> {
        if literal.value() {
            self.take(literal.variable(), assignment)
        } else {
            self.drop(literal.variable(), assignment)
        }
    }

    fn explain(&self, rule: Rule, assignment: &Assignment<Rule>, clause: &mut Vec<Literal>) {
        match rule {
            Rule::AtMostTwo(vertex) | Rule::AtLeastTwo(vertex) => {
                let wanted = matches!(rule, Rule::AtLeastTwo(_));
                let literals = self.edges_at(vertex).iter().map(|&edge| Literal::new(edge, wanted));
                clause.extend(literals.filter(|&literal| assignment.holds(!literal)));
            }
            Rule::StayOpen(first, last) => {
                // The path may have grown since, but each end's older bond leads inwards.
                let [second, last_but_one] = [first, last].map(|end| self.paths.bonds(end)[0]);
                let onward = self.paths.follow(first, second);
                let inner: Vec<VertexId> = onward.take_while(|&vertex| vertex != last).collect();
                self.cut(&inner, &[first, last], clause);
                for (a, b) in [(second, first), (first, last), (last, last_but_one)] {
                    clause.extend(self.edge(a, b).map(Literal::no));
                }
            }
        }
    }

    fn backtrack(&mut self, kept: usize) {
        for (literal, [first, last]) in self.shown.drain(kept.min(self.shown.len())..).rev() {
            let [a, b] = self.ends_of[literal.variable() as usize];
            if literal.value() {
                self.paths.unbond(a, b);
                self.taken -= 1;
                (self.far_ends[first as usize], self.far_ends[last as usize]) = (a, b);
            } else {
                self.degrees[a as usize] += 1;
                self.degrees[b as usize] += 1;
            }
        }
    }

    /// The cut around a part of the graph that is cut off, or hangs by one vertex.
    fn audit(&mut self, assignment: &Assignment<Rule>, work: u64) -> Option<Vec<Literal>> {
        if work < self.next_audit {
            return None;
        }
        let remaining = Remaining { cycle: self, assignment };
        let mut tree = DepthFirstForest::new(&remaining);
        let Ok(()) = tree.grow(&remaining, 0, never_stop);
        let mut clause = Vec::new();
        if tree.order().len() < self.graph.len() {
            self.cut(tree.order(), &[], &mut clause);
            return Some(clause);
        }
        let leaf = tree.leaf_blocks().min_by_key(|leaf| leaf.len())?;
        // A biconnected graph is one leaf block, which lacks only the root.
        if leaf.len() + 1 == self.graph.len() {
            self.next_audit = work + AUDIT_INTERVAL * self.ends_of.len() as u64;
            return None;
        }
        self.cut(leaf, &[tree.parent(leaf[0])], &mut clause);
        Some(clause)
    }
}

/// The graph without its dropped edges.
struct Remaining<'a> {
    cycle: &'a OneCycle,
    assignment: &'a Assignment<Rule>,
}

impl Graph for Remaining<'_> {
    type Vertex = VertexId;

    fn len(&self) -> usize {
        self.cycle.graph.len()
    }

    fn neighbours(&self, vertex: VertexId) -> impl Iterator<Item = VertexId> {
        let OneCycle { graph, edge_of, .. } = self.cycle;
        let remains = |&arc: &usize| !self.assignment.holds(Literal::no(edge_of[arc]));
        graph.arcs(vertex).filter(remains).map(|arc: usize| graph.target(arc))
    }
}
