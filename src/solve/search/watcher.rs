//! How a search tells what it does, for those who count its work or draw its tree.

use crate::outcome::Stop;
use crate::slide::Rules;

/// A node that a search has generated.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    /// The slots of its parent and of itself.
    pub parent: usize,
    pub slot: usize,
    pub estimate: f64,
}

/// Hears of each step of a search. `()` ignores them all, at no cost.
///
/// A search names a node by its *slot*, which a later node may take over. In best-first search that is
/// the number of the position, and in IDA* the depth. The start has slot 0.
pub(crate) trait Watcher<R: Rules> {
    /// The search begins from the start, which has this `estimate`. IDA* does so in every pass.
    fn begin(&mut self, _estimate: f64) -> Result<(), Stop> {
        Ok(())
    }

    /// The search is about to generate the children of a node.
    fn expand(&mut self, _slot: usize) {}

    /// A move of `state` has led to a `child`, which is not dropped as a duplicate.
    fn generate(
        &mut self,
        _rules: &R,
        _state: &R::State,
        _made: R::Move,
        _child: Child,
    ) -> Result<(), Stop> {
        Ok(())
    }

    /// So many positions now wait to be expanded, or in IDA* lie on the path.
    fn frontier(&mut self, _size: usize) {}

    /// The search ends at a solved node.
    fn solved(&mut self, _slot: usize) {}

    /// The memory that the watcher holds.
    fn bytes(&self) -> u64 {
        0
    }
}

impl<R: Rules> Watcher<R> for () {}
