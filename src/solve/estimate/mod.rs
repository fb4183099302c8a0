//! Lower bounds on the distance from the goal that need no tables, and the searches that they guide.

mod block_estimate;
mod guided_search;
mod home_distances;
mod home_lines;
mod linear_conflict;
mod lower_bound;
mod token_estimate;

pub(super) use block_estimate::BlockEstimate;
pub(super) use guided_search::{GuidedSearch, Method};
pub(crate) use home_distances::HomeDistances;
pub(super) use home_lines::HomeLine;
pub(super) use linear_conflict::LinearConflicts;
pub use lower_bound::lower_bound;
pub(super) use lower_bound::{BOUND_TIME, lower_bound_before_solving, lower_bound_within};
pub(crate) use token_estimate::TokenEstimate;
