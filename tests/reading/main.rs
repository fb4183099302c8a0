//! The readers: boards, puzzle files, graph files, positions and moves.

#![cfg(feature = "cli")]

mod board;
#[path = "../common/mod.rs"]
mod common;
mod graph_files;
mod hostile;
mod misreadings;
mod position;
mod puzzle_file;
mod shapes;
mod spellings;
