//! The general searches, each written once on [`Rules`](crate::slide::Rules). They know nothing of boards or tokens.

mod a_star;
mod beam;
mod both_ends;
mod breadth_first;
mod count_depth_first;
pub(crate) mod ida_star;
mod pass;
mod shortest_layers;
mod visited;

pub(crate) use a_star::AStar;
pub(crate) use beam::Beam;
pub(crate) use both_ends::BothEnds;
pub(crate) use breadth_first::BreadthFirstTree;
pub(crate) use count_depth_first::count_depth_first;
pub(crate) use pass::{Estimate, POLL_INTERVAL, PassEnd, Poll};
pub(crate) use shortest_layers::{ShortestLayers, ShortestSolutions};
