//! What a front end draws: plain data, with every decision already made.

use std::time::Duration;

use serde::Serialize;

use super::{Medal, Message};
use crate::board::Cell;
use crate::slide::{Position, Slide, Token};

/// Everything that the player sees at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Frame {
    /// A board in play.
    Game(Box<GameFrame>),
    /// The map of the campaign.
    Levels(Box<LevelsFrame>),
}

/// A sliding game or a tour.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct GameFrame {
    /// In a level that earns stars, the index of its puzzle among the campaign's. Otherwise the
    /// puzzle is the session's own.
    pub puzzle: Option<usize>,
    /// What each cell shows, in reading order.
    pub cells: Vec<CellView>,
    /// The moves that led here.
    pub played: Played,
    /// The counter: the moves in the puzzle's metric, or the cells visited or numbered.
    pub moves: usize,
    /// Every legal slide, where tokens are dragged: blocks, and any tokens that one move may take several cells.
    pub slides: Vec<Slide>,
    /// There too: the slides of the move that a hint or a review shows.
    pub route: Vec<Slide>,
    /// Every legal push, where tokens are not dragged. A push is one slide, or the slides of a row of tokens,
    /// from the token beside the blank to the one that is pushed.
    pub pushes: Vec<Vec<Slide>>,
    /// The line of a tour so far, with the move that closes it once it is won.
    pub line: Vec<TourMove>,
    /// Among given steps, what can be done to the selected cell.
    pub pencil: Option<Pencil>,
    /// Whether [`Command::Undo`](super::Command::Undo) would do anything.
    pub can_undo: bool,
    /// Whether [`Command::Redo`](super::Command::Redo) would.
    pub can_redo: bool,
    /// The cell that the keyboard points at, once it has been needed.
    pub cursor: Option<Cell>,
    /// The level, from 1, if this is a game of the campaign.
    pub level: Option<usize>,
    /// The number of levels in the campaign, if that is known and this level is among them.
    pub campaign_length: Option<usize>,
    /// The moves of the level's par, if this is a sliding game of the campaign.
    pub par: Option<usize>,
    /// The fewest moves that remain, unless they are hidden, the game is won, or it is a tour.
    pub minimum: Option<Minimum>,
    /// The time on the timer, which starts with the first move and runs whenever the board shows.
    #[cfg_attr(test, ts(type = "{ secs: number, nanos: number }"))]
    pub time: Duration,
    /// Whether the player has had help.
    pub is_hinted: bool,
    /// The one thing most worth saying.
    pub message: Message,
}

/// The moves of a game so far, less those taken back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Played {
    /// A sliding game's.
    Slides {
        /// Where it began.
        start: Position,
        /// Its slides.
        slides: Vec<Slide>,
    },
    /// The cells that a tour has visited, in order.
    Path(Vec<Cell>),
    /// The same among waypoints. Those cells are drawn as a line, and show no steps.
    Line(Vec<Cell>),
    /// Among given steps, the cells that hold a number, be it a clue, in reading order.
    Numbers(Vec<Cell>),
}

impl Played {
    /// The number of slides, or of cells visited or numbered.
    pub fn count(&self) -> usize {
        match self {
            Self::Slides { slides, .. } => slides.len(),
            Self::Path(cells) | Self::Line(cells) | Self::Numbers(cells) => cells.len(),
        }
    }
}

/// One move of a tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TourMove {
    /// The cell that it leaves.
    pub from: Cell,
    /// The cell that it enters.
    pub to: Cell,
    /// The step of `from`, which is the last if this move closes the tour.
    pub step: usize,
}

/// What the commands that write numbers would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Pencil {
    /// Whether the count from the selected number runs down.
    pub counts_down: bool,
    /// Whether a cell is selected that holds no clue.
    pub can_write: bool,
    /// Whether that cell holds a number, or a hint says to rub one out.
    pub can_erase: bool,
}

/// What one cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CellView {
    /// What stands on it.
    pub content: Content,
    /// Why it should catch the eye, if it should.
    pub mark: Option<Mark>,
    /// Whether its number is in a [`Conflict`](super::Conflict).
    pub has_conflict: bool,
    /// Whether a drag that begins here may make a move. Any other is the front end's, to scroll by.
    pub can_drag: bool,
}

impl CellView {
    pub(super) fn new(content: Content) -> Self {
        Self { content, mark: None, has_conflict: false, can_drag: false }
    }
}

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "value", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Content {
    /// A blank, or a cell that the tour has yet to visit.
    Empty,
    /// A token, or one cell of a block.
    Token {
        /// Which token. [`Puzzle::label`](crate::Puzzle::label) names it.
        token: Token,
        /// Whether the goal has the same label here, and on every other cell of its block.
        is_home: bool,
    },
    /// The step, from 1, at which the tour visited the cell.
    Visited(usize),
    /// The step that the rules fix for the cell: a clue, or an end that is still to be visited.
    Fixed(usize),
    /// A waypoint's number, whether or not the line has reached it.
    Waypoint(usize),
    /// The number that the player wrote among given steps.
    Written(usize),
    /// The cell can be visited next, and that would leave this many legal moves.
    Exits(usize),
}

/// Why a cell should catch the eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Mark {
    /// The hint: the token to slide, its blank if no direction tells that, the blanks where a drag ends, or the cell to visit or to go back to. This
    /// and the next are on every cell of a block.
    Hint,
    /// The token that is picked and waits for its blank, the path's last cell, or the selected one.
    Current,
    /// A blank that the picked token can fill, or a cell that can take the next step.
    Target,
    /// A token that can move, but by no direction on the screen, so that its move may not be obvious.
    Movable,
    /// While the goal is shown: anything may stand here, and the content is only an example.
    Any,
}

/// What is known of the length of a shortest solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "value", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Minimum {
    /// It is proven to be this.
    Exactly(usize),
    /// It is not proven.
    Bounded {
        /// No solution is shorter.
        least: usize,
        /// The length of the best solution known.
        most: Option<usize>,
        /// Whether a search may still bring the two closer.
        is_searching: bool,
    },
    /// There is no solution.
    Unsolvable,
}

/// The map of the campaign.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LevelsFrame {
    /// Levels 1, 2, 3… There are none until their number is known.
    pub levels: Vec<LevelProgress>,
    /// The most stars that each level has earned. There are none in a campaign with medals.
    pub stars: Vec<u8>,
    /// The chapters, if the author has made any.
    pub chapters: Vec<Chapter>,
    /// In a daily campaign, the levels that were solved too late to count for a streak.
    pub late: Vec<usize>,
    /// The level under the cursor, from 1.
    pub cursor: usize,
    /// The medals, from the first to the finest.
    pub medals: Vec<Medal>,
    /// The medals that were earned in campaigns of other lengths, and stand elsewhere in this one.
    pub earlier_medals: Vec<Medal>,
    /// The one thing most worth saying.
    pub message: Message,
}

impl LevelsFrame {
    /// The chapter that `level` is in, if it is in one.
    pub fn chapter_of(&self, level: usize) -> Option<&Chapter> {
        self.chapters.iter().find(|chapter| (chapter.first..=chapter.last).contains(&level))
    }

    /// The [stars](Self::stars) of the levels of one of its chapters.
    pub fn stars_of(&self, chapter: &Chapter) -> &[u8] {
        &self.stars[chapter.first - 1..chapter.last]
    }
}

/// Some levels in a row that have a title together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Chapter {
    /// What the author calls it.
    pub title: String,
    /// Its first level, from 1.
    pub first: usize,
    /// Its last level.
    pub last: usize,
}

/// How far a player has come with one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum LevelProgress {
    /// It cannot be played yet.
    Locked,
    /// It can be played.
    Open,
    /// It has been passed, but only with help.
    PassedWithHint,
    /// It has been passed with no help.
    Passed,
}
