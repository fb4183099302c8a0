//! Puzzles that are graphs of cells: play them, solve them optimally, grade levels for them, and
//! find and count their tours.
//!
//! A [`Board`] is an undirected graph of [`Cell`]s, in which an edge is a legal move. A
//! [`Position`] puts a [`Token`] or a blank on every cell, and a [`Slide`] moves one token along an
//! edge into a blank. A [`Puzzle`] is a board with a [`Goal`], and a [`Metric`] in which its moves
//! are counted. With [`Blocks`], one token covers several cells. A *tour* visits every cell once.
//!
//! Bad input is an [`Error`]. Long work takes [`Limits`] and ends in an [`Outcome`]: found,
//! impossible with a proof, or given up. The library never prints.
//!
//! | module | is for |
//! | --- | --- |
//! | [`solve`] | solutions, shortest or quick; all the shortest; reviews |
//! | [`census`], [`levels`] | the distance of every position; positions at a chosen distance |
//! | [`tour`], [`count`] | finding, refuting, completing and counting tours |
//! | [`play`] | the games, for any front end |
//! | [`view`], [`page`], [`look`] | text, pictures and a playable page; their themes, colours and assets |
//! | [`report`] | each command's question, and its answer as data |
//! | [`studio`] | the page in which puzzles are drawn |
//! | [`text`], [`words`], [`host`] | the smaller things that a front end needs |

#![deny(unsafe_code)]
#![warn(missing_docs, unreachable_pub, clippy::undocumented_unsafe_blocks)]

mod board;
mod caps;
pub mod census;
mod error;
mod graph;
#[expect(unsafe_code, reason = "maps, prefetching and calls of the system")]
pub mod host;
pub mod levels;
pub mod look;
mod outcome;
pub mod page;
pub mod play;
mod puzzle;
mod random;
pub mod report;
mod slide;
pub mod solve;
pub mod studio;
pub mod tour;
pub mod view;
pub mod words;

pub use board::{Board, BoardBuilder, Cell, Direction, Geometry, Grid, Wrap};
pub use error::{Error, Mistake, Result};
pub use host::limits::{Limits, Progress};
pub use outcome::{Halt, MethodLimit, Outcome, Stop};
pub use puzzle::{ClueKind, Game, Puzzle, PuzzleName, TourRules, Unsolvable, text};
pub use slide::solvability::{Cause, Obstacle};
pub use slide::{Blocks, Goal, Metric, Position, Slide, Token};
#[doc(inline)]
pub use tour::count;

/// Runs the manual's Rust examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
