//! Solving positions.
//!
//! ```
//! use movegraph::solve::{Algorithm, Solver};
//! use movegraph::{Limits, Puzzle};
//!
//! let puzzle = Puzzle::bundled("eight")?;
//! let position = puzzle.read_position("8 6 7/2 5 4/3 _ 1")?;
//! let outcome = Solver::new(&puzzle).solve(&position, Algorithm::Auto, &Limits::default());
//! let solution = outcome.found().expect("the position is solvable");
//! assert_eq!((solution.slides.len(), solution.optimal), (31, true));
//! # Ok::<(), movegraph::Error>(())
//! ```

mod accelerators;
mod algorithm;
mod auto;
mod blocks;
mod cluster;
mod construction;
mod estimate;
mod heuristic;
mod merged;
mod oracle;
mod proof;
mod quick;
mod review;
mod runs;
pub(crate) mod search;
mod shorten;
mod shortest;
mod solution;
mod solver;
mod tables;
mod teach;
mod textbook;
mod tiers;
mod timeline;

pub use algorithm::{Algorithm, Weight};
pub use cluster::{Cluster, Part, PartAnswer};
pub use estimate::lower_bound;
pub(crate) use estimate::{HomeDistances, TokenEstimate};
pub use heuristic::{Guide, Heuristic, OwnHeuristic};
pub use review::{Loss, Review};
pub use shortest::AllShortest;
pub use solution::{Effort, Solution};
pub use solver::Solver;
pub use teach::{Stage, teach};
pub use textbook::{GraphMove, PositionGraph, SearchNode, SearchTree};

pub use crate::host::cache::{Cache, CachedTables};
