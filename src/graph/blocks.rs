//! Blocks, cut vertices and bridges, from Hopcroft and Tarjan's depth-first search.
//!
//! A *cut vertex* is one whose removal splits its part, and a *bridge* is such an edge. A *block*
//! (biconnected component) is a largest connected subgraph with no cut vertex of its own.
//!
//! petgraph finds cut vertices and bridges too, but not blocks, and only on a stored graph.

use super::{Graph, Vertex, never_stop};

const UNSEEN: u32 = u32::MAX;

/// Depth-first trees, one for each part that has been searched.
#[derive(Clone, Debug)]
pub(crate) struct DepthFirstForest<V> {
    /// The vertices reached, tree by tree, in preorder.
    order: Vec<V>,
    entries: Vec<Entry<V>>,
}

#[derive(Clone, Copy, Debug)]
struct Entry<V> {
    /// A root is its own parent.
    parent: V,
    depth: u32,
    /// The least depth that the subtree touches, other than by the edge to the parent.
    low: u32,
}

impl<V: Vertex> DepthFirstForest<V> {
    /// A forest for `graph`, with no trees yet.
    pub(crate) fn new(graph: &impl Graph<Vertex = V>) -> Self {
        let unseen = Entry { parent: V::new(0), depth: UNSEEN, low: UNSEEN };
        Self { order: Vec::with_capacity(graph.len()), entries: vec![unseen; graph.len()] }
    }

    /// Adds the tree of the part that holds `root`, which no earlier tree may have reached. Each
    /// other vertex is shown to `visit` as it is found.
    pub(crate) fn grow<E>(
        &mut self,
        graph: &impl Graph<Vertex = V>,
        root: V,
        mut visit: impl FnMut(V) -> Result<(), E>,
    ) -> Result<(), E> {
        self.add(root, root, 0);
        let mut stack = vec![(root, graph.neighbours(root))];
        while let Some(&mut (vertex, ref mut untried)) = stack.last_mut() {
            let Entry { parent, depth, mut low } = self.entries[vertex.index()];
            let child = untried.find(|&next| {
                // The depth of a vertex that is not yet reached is too large to lower anything.
                if next != parent {
                    low = low.min(self.depth(next));
                }
                !self.has_reached(next)
            });
            self.entries[vertex.index()].low = low;
            if let Some(child) = child {
                visit(child)?;
                self.add(child, vertex, depth + 1);
                stack.push((child, graph.neighbours(child)));
            } else {
                stack.pop();
                self.lower(parent, low);
            }
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, vertex: V, parent: V, depth: u32) {
        self.entries[vertex.index()] = Entry { parent, depth, low: depth };
        self.order.push(vertex);
    }

    #[inline]
    fn lower(&mut self, vertex: V, depth: u32) {
        let low = &mut self.entries[vertex.index()].low;
        *low = depth.min(*low);
    }

    /// The vertices reached, tree by tree, in preorder.
    pub(crate) fn order(&self) -> &[V] {
        &self.order
    }

    #[inline]
    pub(crate) fn has_reached(&self, vertex: V) -> bool {
        self.depth(vertex) != UNSEEN
    }

    /// A root is its own parent.
    #[inline]
    pub(crate) fn parent(&self, vertex: V) -> V {
        self.entries[vertex.index()].parent
    }

    #[inline]
    pub(crate) fn depth(&self, vertex: V) -> u32 {
        self.entries[vertex.index()].depth
    }

    /// Whether the edge from `vertex` to its parent is a bridge.
    pub(crate) fn hangs_by_bridge(&self, vertex: V) -> bool {
        self.entries[vertex.index()].low > self.depth(self.parent(vertex))
    }

    /// Whether the edge from `vertex`, which is no root, to its parent is the first of its block.
    /// The parent then parts the subtree of `vertex` from the rest of the graph.
    pub(crate) fn opens_block(&self, vertex: V) -> bool {
        self.entries[vertex.index()].low >= self.depth(self.parent(vertex))
    }

    /// Whether the edge between two neighbours is a bridge.
    pub(crate) fn is_bridge(&self, a: V, b: V) -> bool {
        let holds =
            |parent: V, child: V| self.parent(child) == parent && self.hangs_by_bridge(child);
        holds(a, b) || holds(b, a)
    }

    /// The blocks of one `tree`, which is a slice of [`Self::order`]. Each lists the vertex that is
    /// nearest the root, and then the others in preorder. It comes after the block that leads to
    /// it.
    pub(crate) fn blocks(&self, tree: &[V]) -> Vec<Vec<V>> {
        let mut blocks: Vec<Vec<V>> = Vec::new();
        // The block of each edge on the way down from the root.
        let mut path: Vec<usize> = Vec::new();
        for &vertex in &tree[1..] {
            path.truncate(self.depth(vertex) as usize - 1);
            let block = if self.opens_block(vertex) {
                blocks.push(vec![self.parent(vertex)]);
                blocks.len() - 1
            } else {
                path[path.len() - 1]
            };
            blocks[block].push(vertex);
            path.push(block);
        }
        blocks
    }

    /// The blocks that lead to no other, in preorder. Each is a whole subtree, and is given without
    /// the parent of its first vertex, by which alone it is joined to the rest of the graph.
    pub(crate) fn leaf_blocks(&self) -> impl Iterator<Item = &[V]> {
        let opens = |vertex: V| self.depth(vertex) > 0 && self.opens_block(vertex);
        let firsts = (0..self.order.len()).filter(move |&at| opens(self.order[at]));
        firsts.filter_map(move |at| {
            let onward = &self.order[at..];
            let is_inside = |vertex: &V| self.depth(*vertex) > self.depth(onward[0]);
            let mut len = 1;
            for &descendant in onward[1..].iter().take_while(|vertex| is_inside(vertex)) {
                if opens(descendant) {
                    return None;
                }
                len += 1;
            }
            Some(&onward[..len])
        })
    }
}

/// The cut vertices of `graph`, in ascending order.
pub(crate) fn cut_vertices<G: Graph>(graph: &G) -> Vec<G::Vertex> {
    let mut forest = DepthFirstForest::new(graph);
    // By vertex: how many blocks hold it, counting up to 255.
    let mut blocks = vec![0_u8; graph.len()];
    for root in graph.vertices() {
        if !forest.has_reached(root) {
            let Ok(()) = forest.grow(graph, root, never_stop);
        }
    }
    for &vertex in forest.order().iter().filter(|&&vertex| forest.depth(vertex) > 0) {
        blocks[vertex.index()] += 1;
        if forest.opens_block(vertex) {
            let count = &mut blocks[forest.parent(vertex).index()];
            *count = count.saturating_add(1);
        }
    }
    graph.vertices().filter(|vertex| blocks[vertex.index()] > 1).collect()
}
