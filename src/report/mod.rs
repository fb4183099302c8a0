//! Each command's question, and its answer as data.
//!
//! A report serialises with serde to what `engine --json` prints. Its fields hold the same facts as
//! typed values, from which a front end writes its own text. Long lists, such as the cells of a huge
//! tour, are spelt while they are serialised, so they never stand in memory as text.
//!
//! ```
//! use movegraph::report::{SolveQuestion, Status};
//! use movegraph::solve::Solver;
//! use movegraph::{Limits, Puzzle};
//!
//! let puzzle = Puzzle::bundled("eight")?;
//! let position = puzzle.read_position("1 2 3/4 5 6/_ 7 8")?;
//! let solver = Solver::new(&puzzle).with_cache(None);
//! let report = SolveQuestion::default().ask(&puzzle, &solver, position, &Limits::default());
//! assert_eq!(report.status(), Status::Solved);
//! assert_eq!(serde_json::json!(report)["letters"], "L2");
//! # Ok::<(), movegraph::Error>(())
//! ```

mod batch;
pub mod book;
mod census;
mod check;
mod clues;
mod count;
mod facts;
mod invent;
mod levels;
mod publish;
mod setup;
mod shuffle;
mod solve;
mod spelling;
mod status;
mod tour;
mod verify;

pub use batch::Batch;
pub use census::CensusReport;
pub use check::{CheckReport, Flaw, FlawKind, LevelFacts, Pass};
pub use clues::{AnswerCount, ClueFacts, CluesQuestion, CluesReport};
pub use count::CountReport;
pub use facts::Facts;
pub use invent::{InventQuestion, InventReport};
pub use levels::{LevelsQuestion, LevelsReport};
pub use publish::{
    DailyOptions, Drawing, ExportQuestion, Pack, RenderQuestion, Subject, check_arrows, own_levels,
};
pub use setup::{
    Listener, Origin, Remark, Setup, Text, TourOptions, letters_on, memory_within_reach,
    read_memory, refuse, time_limit,
};
pub use shuffle::{ShuffleQuestion, ShuffleReport};
pub use solve::{SolveOptions, SolveQuestion, SolveReport};
pub use status::{DEFAULT_TIME, Failure, NoAnswer, Status, advice, qualified};
pub use tour::{StartReport, StartsReport, TourListing, TourQuestion, TourReport, tour_title};
pub use verify::{ReviewReport, VerifyReport, play, scrambled};
