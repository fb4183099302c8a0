//! Additive pattern databases (Korf and Felner, 2002), derived from the board's graph.
//!
//! The tokens are partitioned into *groups*. A group's *table* holds, for each *placing* of its
//! tokens, the fewest slides of those tokens that bring them home. A slide moves a token of one
//! group only, so the entries of a partition add up to a lower bound on the distance. The search
//! takes the largest sum of up to four partitions.
//!
//! The tables for one size of group make up a *tier*. From puzzle to search:
//!
//! 1. [`small_puzzle`] reduces the puzzle to bit masks.
//! 2. [`plan`] chooses a tier's groups, and estimates its cost.
//! 3. [`tiers`] decides when a tier is worth having, and looks for it in the cache.
//! 4. [`build`] makes it: [`segments`] numbers the placings, [`fill`] computes each table, and
//!    [`pruning`] learns which slides to skip.
//! 5. [`kernel`] checks the result and searches with it. It alone has `unsafe` code.

mod build;
mod cell_mask;
mod fill;
#[expect(unsafe_code, reason = "its header gives the argument")]
pub mod kernel;
mod label_orders;
mod plan;
mod pruning;
mod segments;
mod small_puzzle;
#[cfg(test)]
mod tests;
mod tier;
pub mod tiers;

pub use cell_mask::MOST_CELLS;
pub use pruning::SlideTransition;

/// Roughly what one thread generates. It is the rate of exchange between nodes and seconds.
pub const NODES_PER_SECOND: f64 = 3e7;
