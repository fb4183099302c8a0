//! The tree that a search has made, and the record of a search that builds it.

use super::legible::Legible;
use crate::host::Budget;
use crate::outcome::{MethodLimit, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};
use crate::solve::search::{Child, Watcher};

/// The nodes of one search, from [`Solver::search_tree`](crate::solve::Solver::search_tree).
///
/// A search that stores positions drops a child whose position it has met, so that child is no node
/// here. A* keeps the child if its path is shorter, and the position then has two nodes. The tree of
/// IDA* is that of its last pass, with the children that lay beyond the bound.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchTree {
    /// The nodes, in the order in which they were generated. The first is the start.
    pub nodes: Vec<SearchNode>,
    /// The index of the solved node at which the search ended.
    pub goal: usize,
}

/// A position, with the path by which a search came to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchNode {
    /// The position.
    pub position: Position,
    /// The index of the node before it, unless it is the start.
    pub parent: Option<usize>,
    /// The slides of the one move from its parent.
    pub slides: Vec<Slide>,
    /// The moves from the start.
    pub depth: usize,
    /// The heuristic's value, with no weight.
    pub estimate: f64,
    /// How many nodes were expanded before it, if it was expanded. The goal never is.
    pub expanded: Option<usize>,
}

/// Counts what a search does, and builds its tree if that is wanted.
#[derive(Default)]
pub(super) struct Record<'a> {
    /// The nodes expanded and the largest frontier, once a search has begun.
    pub expanded: Option<u64>,
    pub frontier: Option<u64>,
    pub tree: Option<GrowingTree<'a>>,
}

pub(super) struct GrowingTree<'a> {
    /// The caller's puzzle and position. Each move is made again on those, so that the tree has the
    /// caller's labels even where the search merges some.
    puzzle: &'a Puzzle,
    start: &'a Position,
    most_nodes: usize,
    budget: &'a Budget,
    pub tree: SearchTree,
    /// By the search's slot: the index of the node that it now holds.
    node_in: Vec<usize>,
    expansions: usize,
}

impl<'a> GrowingTree<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        start: &'a Position,
        most_nodes: usize,
        budget: &'a Budget,
    ) -> Self {
        let tree = SearchTree { nodes: Vec::new(), goal: 0 };
        Self { puzzle, start, most_nodes, budget, tree, node_in: Vec::new(), expansions: 0 }
    }

    fn plant(&mut self, estimate: f64) -> Result<(), Stop> {
        self.tree.nodes.clear();
        self.expansions = 0;
        let (position, slides) = (self.start.clone(), Vec::new());
        self.add(
            0,
            SearchNode { position, parent: None, slides, depth: 0, estimate, expanded: None },
        )
    }

    fn branch(&mut self, child: Child, slides: Vec<Slide>) -> Result<(), Stop> {
        let index = self.node_in[child.parent];
        let parent = &self.tree.nodes[index];
        let mut position = parent.position.clone();
        slides.iter().for_each(|&slide| self.puzzle.apply(&mut position, slide));
        let (parent, depth, estimate) = (Some(index), parent.depth + 1, child.estimate);
        self.add(
            child.slot,
            SearchNode { position, parent, slides, depth, estimate, expanded: None },
        )
    }

    fn add(&mut self, slot: usize, node: SearchNode) -> Result<(), Stop> {
        if self.tree.nodes.len() >= self.most_nodes {
            return Err(Stop::Method(MethodLimit::TreeNodes { most: self.most_nodes }));
        }
        self.budget.fit(self.bytes())?;
        self.node_in.resize(self.node_in.len().max(slot + 1), 0);
        self.node_in[slot] = self.tree.nodes.len();
        self.tree.nodes.push(node);
        Ok(())
    }

    fn bytes(&self) -> u64 {
        // The lists may be half empty, which also leaves room for the few slides of a move.
        let each = 2 * (size_of::<SearchNode>() + size_of::<usize>() + size_of::<[Slide; 2]>())
            + size_of_val(self.start.tokens());
        self.tree.nodes.len() as u64 * each as u64
    }
}

impl<R: Legible> Watcher<R> for &mut Record<'_> {
    fn begin(&mut self, estimate: f64) -> Result<(), Stop> {
        self.expanded.get_or_insert(0);
        self.frontier.get_or_insert(1);
        self.tree.as_mut().map_or(Ok(()), |growing| growing.plant(estimate))
    }

    #[inline]
    fn expand(&mut self, slot: usize) {
        self.expanded = self.expanded.map(|count| count + 1);
        if let Some(growing) = &mut self.tree {
            growing.tree.nodes[growing.node_in[slot]].expanded = Some(growing.expansions);
            growing.expansions += 1;
        }
    }

    #[inline]
    fn generate(
        &mut self,
        rules: &R,
        state: &R::State,
        made: R::Move,
        child: Child,
    ) -> Result<(), Stop> {
        match &mut self.tree {
            Some(growing) => growing.branch(child, rules.slides_of(state, &[made])),
            None => Ok(()),
        }
    }

    #[inline]
    fn frontier(&mut self, size: usize) {
        self.frontier = self.frontier.max(Some(size as u64));
    }

    fn solved(&mut self, slot: usize) {
        if let Some(growing) = &mut self.tree {
            growing.tree.goal = growing.node_in[slot];
        }
    }

    fn bytes(&self) -> u64 {
        self.tree.as_ref().map_or(0, GrowingTree::bytes)
    }
}
