//! Textbook algorithms on undirected graphs. Nothing here knows of boards, tokens or tours.
//!
//! Each algorithm takes any [`Graph`], so it also runs on one that stores no edges. Those that may
//! meet a huge graph take a callback, which can stop them by returning an error.

mod adjacency;
mod blocks;
mod breadth_first;
mod elimination;
mod flow;
mod frontier;
mod matching;
mod parts;
mod symmetry;
#[cfg(test)]
mod tests;
mod traversal;

use std::convert::Infallible;

pub(crate) use adjacency::Adjacency;
pub(crate) use blocks::{DepthFirstForest, cut_vertices};
pub(crate) use breadth_first::{BreadthFirst, Visit, distances};
pub(crate) use elimination::{Elimination, eliminate};
pub(crate) use flow::MinimumCuts;
pub(crate) use frontier::{Frontier, KeyGraph, KeyPattern};
pub(crate) use matching::Matcher;
pub(crate) use parts::{Parts, colouring, parts};
pub(crate) use symmetry::symmetries;
pub(crate) use traversal::{breadth_first_order, depth_first_order};

/// A vertex, known by its number. A graph's vertices are numbered from 0, with no gaps.
pub(crate) trait Vertex: Copy + Ord {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

impl Vertex for usize {
    #[inline]
    fn new(index: usize) -> Self {
        index
    }

    #[inline]
    fn index(self) -> usize {
        self
    }
}

impl Vertex for u32 {
    #[inline]
    fn new(index: usize) -> Self {
        index as Self
    }

    #[inline]
    fn index(self) -> usize {
        self as usize
    }
}

impl Vertex for u16 {
    #[inline]
    fn new(index: usize) -> Self {
        index as Self
    }

    #[inline]
    fn index(self) -> usize {
        self.into()
    }
}

/// An undirected graph with no loops, no repeated edges, and fewer than 2^32 vertices.
pub(crate) trait Graph {
    type Vertex: Vertex;

    /// The number of vertices.
    fn len(&self) -> usize;

    fn neighbours(&self, vertex: Self::Vertex) -> impl Iterator<Item = Self::Vertex>;

    fn vertices(&self) -> impl Iterator<Item = Self::Vertex> {
        (0..self.len()).map(Vertex::new)
    }
}

/// The callback for an algorithm that is to run to its end.
pub(crate) fn never_stop<V>(_: V) -> Result<(), Infallible> {
    Ok(())
}
