//! Finding a tour, proving that there is none, and completing a partly numbered one.
//!
//! A [`Problem`] holds all that a tour must keep, and answers every question about its tours. The
//! functions here ask the commonest questions in one call.
//!
//! ```
//! use movegraph::{Board, Limits, Outcome, tour};
//!
//! let board = Board::rectangle(8, 8, "knight")?;
//! let request = tour::Request::default().start(board.cell("B3")?);
//! let found = tour::find(&board, &request, &Limits::default()).found().unwrap();
//! let names: Vec<String> = found.cells().map(|cell| board.name(cell)).collect();
//! assert_eq!(names[..2], ["B3", "A1"]);
//!
//! let odd = Board::rectangle(7, 7, "knight")?;
//! let closed = tour::Request::default().closed(true);
//! assert!(matches!(tour::find(&odd, &closed, &Limits::default()), Outcome::Impossible(_)));
//! # Ok::<(), movegraph::Error>(())
//! ```

// `problem` holds what a tour must keep, and `questions` passes each question to a method: `find`,
// `given`, `waypoints`, `count`, `listing` or `longest`. `symmetric` and `fixed_edges` turn a question into one
// about another board. `search` has the algorithms that the methods share.

mod backbite;
pub mod count;
mod find;
mod fixed_edges;
mod given;
mod listing;
mod longest;
mod path;
mod problem;
mod questions;
mod request;
mod search;
mod shorthands;
mod symmetric;
mod waypoints;

pub(crate) use backbite::{backbite, scramble};
pub use find::walk::walk;
pub(crate) use given::places::{DeadEnd, NeighbourMasks, Places};
pub use longest::{Longest, longest};
pub use path::Tour;
pub use problem::Problem;
pub use questions::{Attempt, Completion};
pub use request::{Request, Rule};
pub use shorthands::{TourSet, attempt, complete, extend, find, solve};
pub(crate) use symmetric::CellMap;
pub use symmetric::Symmetry;
pub(crate) use waypoints::WaypointGrader;
pub use waypoints::{Deduction, Hint, Reason};
