//! The general searches, each written once on [`Rules`](crate::slide::Rules). They know nothing of boards or tokens.

mod beam;
mod best_first;
mod both_ends;
mod breadth_first;
mod count_depth_first;
pub(crate) mod ida_star;
mod pass;
mod queue;
mod shortest_layers;
mod visited;
mod watcher;

pub(crate) use beam::Beam;
pub(crate) use best_first::{AStar, BestFirst};
pub(crate) use both_ends::BothEnds;
pub(crate) use breadth_first::BreadthFirstTree;
pub(crate) use count_depth_first::count_depth_first;
pub(crate) use pass::{Cost, Estimate, POLL_INTERVAL, PassEnd, Poll};
pub(crate) use queue::{Buckets, Heap, Order, Queue};
pub(crate) use shortest_layers::{ShortestLayers, ShortestSolutions};
pub(crate) use watcher::{Child, Watcher};
