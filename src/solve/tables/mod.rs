//! Additive pattern databases (Korf and Felner, 2002), derived from the board's graph.
//!
//! The tokens are partitioned into *groups*. A group's *table* holds, for each *placing* of its
//! tokens, the fewest slides of those tokens that bring them home. A slide moves a token of one
//! group only, so the entries of a partition add up to a lower bound on the distance. A partition with its
//! tables is a *view*, and the search takes the largest sum of up to four views.
//!
//! The tables for one size of group make up a *tier*. From puzzle to search:
//!
//! 1. [`small_puzzle`] reduces the puzzle to bit masks.
//! 2. [`plan`] chooses a tier's groups and its pool of further tables, and estimates its cost.
//! 3. [`recipe`] offers each tier to the solver, which decides when it is worth having.
//! 4. [`build`] makes it: [`segments`] numbers the placings, [`fill`] computes each table, and
//!    [`pruning`] learns which slides to skip.
//! 5. [`kernel`] checks the result and searches with it. It alone has `unsafe` code.
//! 6. [`passes`] has IDA* and a beam search on the kernel, and chooses the views for a long pass.
//!
//! With wildcards, an entry is the fewest slides to where the group stands in any solved position.

mod build;
mod cell_mask;
mod fill;
#[expect(unsafe_code, reason = "its header gives the argument")]
pub(super) mod kernel;
mod label_orders;
mod passes;
mod plan;
mod pruning;
mod recipe;
mod segments;
mod small_puzzle;
#[cfg(test)]
mod tests;

pub(super) use cell_mask::MOST_CELLS;
pub(super) use recipe::recipes;
pub(super) use small_puzzle::MOST_GOALS;
