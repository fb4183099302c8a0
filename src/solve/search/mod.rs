//! The general searches, each written once on [`Rules`](crate::slide::Rules). They know nothing of boards or tokens.

mod a_star;
mod beam;
mod both_ends;
mod breadth_first;
mod count_depth_first;
pub mod ida_star;
mod pass;
mod shortest_layers;
mod visited;

pub use a_star::AStar;
pub use beam::{Beam, Candidate, PERIMETER_PER_WIDTH};
pub use both_ends::BothEnds;
pub use breadth_first::BreadthFirstTree;
pub use count_depth_first::count_depth_first;
pub use pass::{Estimate, POLL_INTERVAL, PassEnd, Poll};
pub use shortest_layers::{ShortestLayers, ShortestSolutions};
