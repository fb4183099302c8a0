//! The code that reads the tables, some of it without checking its indexes.
//!
//! No use of what this module exports can cause undefined behaviour, and nor can the contents of a
//! cache file. The argument has three links, each kept by a type with private fields:
//!
//! 1. [`Tables`] exist only once their arrays have passed a check against their plan, whether they
//!    were just built or read from a file. So every step leads from a place in a table to another,
//!    and the automaton offers only slides along edges.
//! 2. A [`TableReading`] holds a place in the table of each group of its views, and it owns the tables
//!    that it was read from.
//! 3. [`NodeStack`] and [`BeamNodes`] are made from one reading, look only into its tables, and own
//!    their nodes. No node enters them from outside: each is that reading's root, or one step from
//!    another.
//!
//! Beyond this module, it relies on what [`SmallPuzzle`](super::small_puzzle::SmallPuzzle) and
//! [`TierPlan`](super::plan::TierPlan) say of themselves, and on
//! [`is_well_formed`](super::pruning::is_well_formed).
//!
//! To check that the steps and the entries are the *right* ones would cost as much as building
//! them. Wrong ones are caught when they lead nowhere: see [`Damaged`](crate::solve::tiers::Damaged).

mod beam_nodes;
mod checked_tables;
mod columns;
mod expand;
mod halfway;
mod lookup;
mod node;
mod node_stack;
mod reading;
#[cfg(test)]
mod tests;

pub(crate) use beam_nodes::{BeamChild, BeamNodes};
pub(crate) use checked_tables::Tables;
pub(crate) use expand::NodeOrigin;
pub(crate) use halfway::Halfway;
pub(crate) use node_stack::NodeStack;
pub(crate) use reading::TableReading;

/// The most groups that a search node can hold.
pub(crate) const MOST_GROUPS: usize = super::plan::MOST_GROUPS;

/// The size of the largest node.
pub(crate) const MOST_NODE_BYTES: usize = size_of::<node::SearchNode<MOST_GROUPS>>();

/// Calls a function that is generic in `GROUPS`, with the least size of node that holds `$groups`.
macro_rules! with_node_size {
    ($groups:expr, $function:ident $arguments:tt) => {
        match $groups {
            0..=8 => $function::<8> $arguments,
            9..=12 => $function::<12> $arguments,
            13..=16 => $function::<16> $arguments,
            _ => $function::<{ $crate::solve::tables::kernel::MOST_GROUPS }> $arguments,
        }
    };
}
pub(crate) use with_node_size;
