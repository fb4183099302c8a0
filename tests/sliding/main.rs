//! Sliding puzzles: what can be solved, the solvers, the census and levels.

#![cfg(feature = "cli")]

mod blocks;
mod census;
mod cliffs;
mod cluster;
#[path = "../common/mod.rs"]
mod common;
mod graphs;
mod levels;
mod optimal;
mod questions;
mod quick;
mod released_deals;
mod solvability;
mod sparse;
mod tables;
mod tricky;
