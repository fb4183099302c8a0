//! Playing a puzzle: the sliding game, its campaign, the tour with or without waypoints, and given steps as on paper.
//!
//! A [`Session`] holds every rule, and has no clock, thread or file. A front end drives it:
//!
//! | it gives the session | it takes from the session |
//! | --- | --- |
//! | each [`Command`], and the time | a [`Frame`] to draw, and a [`Narrator`] to put it into words |
//! | each [`Answer`] | the [`Search`]es to run with a [`Searcher`], on any thread |
//! | what its store holds | the [`Save`] to store |
//! | for a daily campaign, the player's date | a [`Daily`], with the streak |
//!
//! ```
//! use std::time::Duration;
//!
//! use movegraph::play::{Command, Frame, Message, Opening, Options, Searcher, Session};
//! use movegraph::{Direction, Limits, Puzzle};
//!
//! let puzzle = Puzzle::bundled("eight")?;
//! let mut options = Options::new(&puzzle);
//! options.opening = Opening::Position(puzzle.read_position("1 2 3/4 5 6/_ 7 8")?);
//! let mut session = Session::new(&puzzle, options)?;
//! session.handle(Command::Hint, Duration::ZERO);
//!
//! let searcher = Searcher::new(&puzzle);
//! while let Some(search) = session.searches().pop() {
//!     session.answer(searcher.run(search, &Limits::default()));
//! }
//! let Frame::Game(game) = session.frame() else { unreachable!() };
//! assert!(matches!(game.message, Message::Slide { direction: Some(Direction::West), .. }));
//! # Ok::<(), movegraph::Error>(())
//! ```

mod campaign;
mod command;
mod context;
mod daily;
mod frame;
mod level_map;
mod message;
mod narrator;
mod numbering;
mod options;
mod overview;
mod round;
mod rules;
mod save;
mod scene;
mod search;
mod session;
mod sliding;
mod times;
mod touring;

pub use campaign::Medal;
pub use command::Command;
pub use daily::{Daily, DayNews, DayResult};
pub use frame::{
    CellView, Chapter, Content, Frame, GameFrame, LevelProgress, LevelsFrame, Mark, Minimum,
    Pencil, Played, TourMove,
};
pub use message::{Conflict, LevelResult, Message, Reason, Refusal, Victory};
pub use narrator::{Narrator, Telling, Tone};
pub use options::{Opening, Options, check_size};
pub use overview::{Overview, Unfinished};
pub use save::{RecentGames, Save, SaveFault, Score, TimedGame};
pub use search::{Answer, Search, Searcher};
pub use session::{Flow, Session};
pub use times::{Table, Times};
