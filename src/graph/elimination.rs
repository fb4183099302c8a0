//! Elimination orders, which are tree decompositions in another form.
//!
//! To *eliminate* a vertex is to remove it and join its neighbours to each other. The most neighbours
//! that any vertex has at its turn is the order's *width*, and the least width of any order is the
//! graph's treewidth.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::Graph;

/// One vertex's turn.
pub(crate) struct Elimination {
    pub vertex: u32,
    /// Its neighbours at that time. All are eliminated later.
    pub neighbours: Vec<u32>,
}

/// An order of at most `most_width`, if the min-fill rule finds one: the next vertex is the one that
/// adds the fewest edges. Ties go by `tie_break`, which is asked anew each time that a vertex is
/// weighed, and may stop the search.
pub(crate) fn eliminate<E>(
    graph: &impl Graph<Vertex = u32>,
    most_width: usize,
    mut tie_break: impl FnMut() -> Result<u32, E>,
) -> Result<Option<Vec<Elimination>>, E> {
    let mut filled = FilledGraph::new(graph);
    // By vertex. An entry of the heap with another priority is out of date.
    let mut priorities: Vec<Option<u64>> = vec![None; graph.len()];
    let mut heap: BinaryHeap<(u64, u32)> = BinaryHeap::new();
    let mut changed: Vec<u32> = graph.vertices().collect();
    let mut order = Vec::new();
    loop {
        for vertex in changed.drain(..) {
            priorities[vertex as usize] = None;
            if filled.degrees[vertex as usize] <= most_width {
                let priority =
                    !((filled.fill(vertex).len() as u64) << 32 | u64::from(tie_break()?));
                priorities[vertex as usize] = Some(priority);
                heap.push((priority, vertex));
            }
        }
        let Some((priority, vertex)) = heap.pop() else {
            return Ok((order.len() == graph.len()).then_some(order));
        };
        if priorities[vertex as usize] == Some(priority) {
            priorities[vertex as usize] = None;
            let neighbours = filled.remove(vertex);
            // The fill of others may have fallen too. They keep their old priority, which is cheaper.
            changed.extend(&neighbours);
            order.push(Elimination { vertex, neighbours });
        }
    }
}

/// What is left of a graph, with the edges that eliminations have added.
struct FilledGraph {
    /// By vertex. A list is cleared of removed vertices only when it is read.
    lists: Vec<Vec<u32>>,
    degrees: Vec<usize>,
    is_removed: Vec<bool>,
    arcs: FxHashSet<(u32, u32)>,
}

impl FilledGraph {
    fn new(graph: &impl Graph<Vertex = u32>) -> Self {
        let mut filled = Self {
            lists: vec![Vec::new(); graph.len()],
            degrees: vec![0; graph.len()],
            is_removed: vec![false; graph.len()],
            arcs: FxHashSet::default(),
        };
        for from in graph.vertices() {
            graph.neighbours(from).for_each(|to: u32| filled.add_arc(from, to));
        }
        filled
    }

    fn add_arc(&mut self, from: u32, to: u32) {
        self.lists[from as usize].push(to);
        self.degrees[from as usize] += 1;
        self.arcs.insert((from, to));
    }

    /// The edges that eliminating `vertex` would add.
    fn fill(&mut self, vertex: u32) -> Vec<(u32, u32)> {
        let neighbours = &mut self.lists[vertex as usize];
        neighbours.retain(|&other| !self.is_removed[other as usize]);
        let mut missing = Vec::new();
        for (at, &a) in neighbours.iter().enumerate() {
            let pairs = neighbours[..at].iter().map(|&b| (a, b));
            missing.extend(pairs.filter(|pair: &(u32, u32)| !self.arcs.contains(pair)));
        }
        missing
    }

    /// Eliminates `vertex`, and returns its neighbours.
    fn remove(&mut self, vertex: u32) -> Vec<u32> {
        for (a, b) in self.fill(vertex) {
            self.add_arc(a, b);
            self.add_arc(b, a);
        }
        self.is_removed[vertex as usize] = true;
        let neighbours = std::mem::take(&mut self.lists[vertex as usize]);
        neighbours.iter().for_each(|&other| self.degrees[other as usize] -= 1);
        neighbours
    }
}
