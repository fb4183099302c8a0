//! Tours: finding, counting and listing them, and setting clues.

#![cfg(feature = "cli")]

mod clues;
#[path = "../common/mod.rs"]
mod common;
mod count;
mod find;
mod fixed_edges;
mod graph_batch;
mod many;
mod waypoints;
