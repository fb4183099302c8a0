//! What a pass has in common with and without tables.

use std::ops::ControlFlow;

use crate::slide::Slide;

/// A pass polls after about this many nodes.
pub const POLL_INTERVAL: u64 = 4096;

/// Hears of the nodes generated since its last call, and says whether the pass should go on.
pub type Poll<'a> = &'a (dyn Fn(u64) -> ControlFlow<()> + Sync);

/// How one pass ended.
pub enum PassEnd {
    Solved(Vec<Slide>),
    /// No solution is within the bound.
    Refuted,
    /// The poll said to stop.
    Interrupted,
    /// The tables took some other position for the goal.
    TablesDamaged,
}
