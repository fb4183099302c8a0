//! What each kind of table offers to a proof.

use std::ops::ControlFlow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::host::Budget;
use crate::host::store::TableFile;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};
use crate::solve::search::{PassEnd, Poll};

/// What one thread generates with additive tables. *Work* is counted in such nodes, so this is the rate
/// of exchange between work and seconds.
pub(crate) const WORK_PER_SECOND: f64 = 3e7;

/// The tables have contradicted themselves: their entries do not lead to the goal.
#[derive(Debug)]
pub(crate) struct Damaged;

/// How to make the tables of one tier.
pub(crate) trait Recipe: Send + Sync {
    /// What their file in the cache is called, unless they never have one.
    fn file_name(&self) -> Option<String>;

    /// What building them takes, unless this tier is not worth having.
    fn cost(&self) -> Option<TierCost>;

    /// `threads` says how many may be used just now.
    fn build(
        &self,
        threads: &dyn Fn() -> usize,
        budget: &Budget,
    ) -> Result<Arc<dyn TableSet>, Stop>;

    /// The tables in `file`, if that is sound.
    fn open(&self, _file: &TableFile, _budget: &Budget) -> Result<Option<Arc<dyn TableSet>>, Stop> {
        Ok(None)
    }
}

/// What building a tier takes, roughly.
#[derive(Clone, Copy)]
pub(crate) struct TierCost {
    /// On one thread.
    pub seconds: f64,
    /// How many threads can share the build.
    pub most_threads: usize,
    /// The build begins once the searching is expected to take this multiple of its time.
    pub patience: f64,
    /// The most bytes in use at once.
    pub peak_memory: u64,
    /// The size of the result.
    pub bytes: u64,
}

/// The tables of one tier.
pub(crate) trait TableSet: Send + Sync {
    /// The memory that they hold.
    fn memory(&self) -> u64;

    /// The contents of their file in the cache, if they have one.
    fn file(&self) -> &[u8] {
        &[]
    }

    /// A number of moves that no solution of a solvable position goes below.
    fn estimate(self: Arc<Self>, position: &Position) -> Result<usize, Damaged>;

    /// The search that they guide.
    fn search<'a>(self: Arc<Self>, start: Start<'a>) -> Result<Box<dyn Deepening + 'a>, Damaged>;
}

/// Where a search begins.
#[derive(Clone, Copy)]
pub(crate) struct Start<'a> {
    pub puzzle: &'a Puzzle,
    /// It is solvable.
    pub position: &'a Position,
    /// Whether the search may be A*.
    pub may_store_positions: bool,
}

/// A search of one position that is given ever greater bounds.
pub(crate) trait Deepening {
    /// No solution is shorter than this.
    fn estimate(&self, budget: &Budget) -> Result<usize, Stop>;

    /// Looks for a solution within a bound, given that there is none shorter.
    fn pass(&mut self, pass: Pass) -> Result<PassEnd, Stop>;

    /// The [work](WORK_PER_SECOND) that one node takes.
    fn work_per_node(&self) -> u64 {
        1
    }

    /// The memory that it holds between passes.
    fn bytes(&self) -> u64 {
        0
    }

    /// The beam search that its tables can steer, if they can.
    fn beam(&self) -> Option<&dyn Shortener> {
        None
    }

    /// The same search, if its passes can be cut into parts.
    fn divisible(&mut self) -> Option<&mut dyn Divisible> {
        None
    }
}

/// A search whose passes can be cut into parts, for a [cluster](crate::solve::Cluster).
pub(crate) trait Divisible {
    /// Cuts a pass into so many `parts`, unless it ends meanwhile.
    fn cut(&mut self, pass: Pass, parts: usize) -> ControlFlow<PassEnd, Cut>;

    /// Searches one part of a pass that another machine has cut, unless this one does not get the same cut.
    fn search_part(&self, cut: &Cut, number: usize, pass: Pass) -> Option<PassEnd>;
}

/// How a pass was cut into parts: all that another machine with the same tables needs to cut it alike.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Cut {
    pub bound: usize,
    pub parts: usize,
    /// The views of each way and the floor, if the pass has chosen its own.
    pub views: Option<([Vec<usize>; 2], u32)>,
    /// About how many nodes the frontier has, and their hash.
    pub frontier: usize,
    pub fingerprint: u64,
}

/// What one pass is asked, and may use.
#[derive(Clone, Copy)]
pub(crate) struct Pass<'a> {
    pub bound: usize,
    /// The nodes that it is expected to take.
    pub forecast: f64,
    /// Its share of the memory that the tables leave.
    pub memory: u64,
    /// Says how many threads it may have just now.
    pub threads: &'a dyn Fn() -> usize,
    pub budget: &'a Budget,
    pub poll: Poll<'a>,
}

/// A beam search for short solutions of one position.
pub(crate) trait Shortener {
    /// Looks for a solution of at most `most` moves, keeping `width` positions at each depth. Adds the
    /// nodes that it generates to `nodes`.
    fn shorten(
        &self,
        most: usize,
        width: usize,
        budget: &Budget,
        nodes: &mut u64,
    ) -> Result<Option<Vec<Slide>>, Stop>;

    /// The [work](WORK_PER_SECOND) that it takes for each move and unit of width.
    fn work_per_position(&self) -> f64;
}
