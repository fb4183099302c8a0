//! What a pass of IDA* has in common with and without tables.

use std::ops::ControlFlow;

use crate::Slide;

/// How one pass ended.
pub enum Pass {
    Solved(Vec<Slide>),
    Refuted,
    Interrupted,
}

/// Hears of the nodes generated since its last call, and says whether a pass should go on.
pub type Poll<'a> = &'a (dyn Fn(u64) -> ControlFlow<()> + Sync);
