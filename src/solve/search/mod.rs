//! The general searches, each written once on [`Rules`](crate::slide::Rules). They know nothing of boards or tokens.

mod a_star;
mod beam;
mod both_ends;
mod breadth_first;
pub mod ida_star;
mod pass;
mod visited;

pub use a_star::AStar;
pub use beam::{Beam, BeamEnd, Candidate};
pub use both_ends::BothEnds;
pub use breadth_first::BreadthFirstTree;
pub use pass::{Estimate, POLL_INTERVAL, PassEnd, Poll};
