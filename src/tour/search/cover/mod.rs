//! Covers by cycles, which textbooks call 2-factors: sets of edges with two at every vertex.
//!
//! A tour is a cover with just one cycle. Unlike a tour, a cover can be found, or shown not to
//! exist, in polynomial time. So the searches first [`complete`] a cover and then merge its cycles,
//! and they prune the edges that [no cover can use](UsableEdges).
//!
//! The edges of a cover are its *bonds*, and a vertex with fewer than two is *loose*.

mod blossom;
mod bonds;
mod completion;
mod merge_cycles;
mod splay;
#[cfg(test)]
mod tests;
mod trails;
mod usable;

pub(in crate::tour) use bonds::Cover;
pub(in crate::tour) use completion::{NoCover, complete};
pub(in crate::tour) use merge_cycles::{merge_by_local_search, merge_by_swaps};
pub(in crate::tour) use splay::SplayForest;
pub(in crate::tour) use trails::TrailSearch;
pub(in crate::tour) use usable::UsableEdges;
