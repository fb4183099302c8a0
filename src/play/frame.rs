//! What a front end draws: plain data, with every decision already made.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Medal, Score};
use crate::board::{Cell, Direction};
use crate::puzzle::Unsolvable;
use crate::slide::{Position, Slide, Token};

/// Everything that the player sees at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Frame {
    /// A board in play.
    Game(Box<GameFrame>),
    /// The map of the campaign.
    Levels(Box<LevelsFrame>),
}

/// A sliding game or a tour.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameFrame {
    /// What each cell shows, in reading order.
    pub cells: Vec<CellView>,
    /// The moves that led here.
    pub played: Played,
    /// The cell that the keyboard points at, once it has been needed.
    pub cursor: Option<Cell>,
    /// The level, from 1, if this is a game of the campaign.
    pub level: Option<usize>,
    /// The number of levels in the campaign, if that is known.
    pub campaign_length: Option<usize>,
    /// The fewest slides that remain, unless they are hidden, the game is won, or it is a tour.
    pub minimum: Option<Minimum>,
    /// The time on the timer, which starts with the first move.
    pub time: Duration,
    /// Whether the player has had help.
    pub is_hinted: bool,
    /// The one thing most worth saying.
    pub message: Message,
}

/// The moves of a game so far, less those taken back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Played {
    /// A sliding game's.
    Slides {
        /// Where it began.
        start: Position,
        /// Its slides, each of which counts as a move.
        slides: Vec<Slide>,
    },
    /// The cells that a tour has visited, in order.
    Path(Vec<Cell>),
}

impl Played {
    /// The number of slides, or of cells visited.
    pub fn count(&self) -> usize {
        match self {
            Self::Slides { slides, .. } => slides.len(),
            Self::Path(path) => path.len(),
        }
    }
}

/// What one cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellView {
    /// What stands on it.
    pub content: Content,
    /// Why it should catch the eye, if it should.
    pub mark: Option<Mark>,
}

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// A blank, or a cell that the tour has yet to visit.
    Empty,
    /// A token.
    Token {
        /// Which token. [`Puzzle::label`](crate::Puzzle::label) names it.
        token: Token,
        /// Whether the goal has the same label here.
        is_home: bool,
    },
    /// The step, from 1, at which the tour visited the cell.
    Visited(usize),
    /// The step at which the rules demand a visit, which is still to come.
    Fixed(usize),
    /// The cell can be visited next, and that would leave this many legal moves.
    Exits(usize),
}

/// Why a cell should catch the eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// The hint: the token to slide, its blank if no direction tells that, or the cell to visit.
    Hint,
    /// The token that is picked and waits for its blank, or the last cell of the path.
    Current,
    /// A blank that the picked token can fill, or a cell that the tour can visit next.
    Target,
    /// A token that can move, but not by a direction, so that its move may not be obvious.
    Movable,
}

/// What is known of the length of a shortest solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// Something to tell the player. The front end finds the words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message {
    /// There is nothing to say, so the puzzle's description may stand.
    Quiet,
    /// Something went wrong, as this lower-case clause says.
    Trouble(String),
    /// The game was taken up from the save.
    Resumed,
    /// The solution is being played out.
    Autoplay {
        /// Whether it waits for the player.
        is_paused: bool,
        /// How fast it goes, from 1.
        pace: usize,
    },
    /// The hint is still being searched for.
    Searching,
    /// The search for a hint reached a limit.
    NoHint,
    /// The game is won.
    Victory(Victory),

    /// The cells show the goal instead of the position.
    Goal,
    /// The picked token could fill several blanks, and the player must pick one.
    PickBlank,
    /// The position cannot reach the goal.
    Unsolvable(Unsolvable),
    /// The level can no longer be passed without taking moves back.
    OffShortest,
    /// The level in play, or under the cursor, takes exactly so many moves.
    Task {
        /// The moves.
        moves: usize,
        /// On the map, the player's best on that level.
        best: Option<Score>,
    },
    /// The hint of a sliding game.
    Slide {
        /// The slide to make.
        slide: Slide,
        /// The token that makes it.
        token: Token,
        /// The direction that makes it, if one does.
        direction: Option<Direction>,
        /// Whether it is proven to begin a shortest solution.
        is_proven: bool,
    },

    /// The tour has no first cell yet.
    ChooseStart {
        /// Whether it must end one move from there.
        must_close: bool,
    },
    /// The tour has a legal move.
    ChooseMove {
        /// Whether the rules fix the steps of some cells.
        has_fixed_steps: bool,
    },
    /// No legal move leads on from the last cell of the path.
    DeadEnd {
        /// That cell.
        last: Cell,
        /// The cells not yet visited.
        left: usize,
    },
    /// The path visits every cell, but does not close as it must.
    NotClosed,
    /// The hint of a tour: a whole one goes on by this cell.
    Visit(Cell),
    /// The hint of a tour: a whole one goes on once some moves are taken back.
    Undo {
        /// How many.
        moves: usize,
        /// Whether it is proven that fewer will not do.
        is_proven: bool,
    },
    /// The hint of a tour: the board has none, as this clause proves.
    NoTour(String),

    /// The number of levels is being worked out.
    MeasuringCampaign,
    /// The level under the cursor is being made. [`Command::Back`](super::Command::Back) gives up.
    MakingLevel,
}

/// How a game was won.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Victory {
    /// For a sliding game, the bounds on the length of a shortest solution of its start.
    pub shortest: Option<RangeInclusive<usize>>,
    /// Whether it is a tour that ends one move from its start.
    pub is_closed: bool,
    /// The player's best at games of this kind, with this one counted unless it was hinted.
    pub best: Option<Score>,
    /// Whether this game beat an earlier best, in moves or in time.
    pub is_new_best: bool,
    /// What it did for the campaign, if it was a level.
    pub level: Option<LevelResult>,
}

/// What a victory did for the campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelResult {
    /// The level.
    pub level: usize,
    /// Whether it was done in its minimum, which opens the next.
    pub is_passed: bool,
    /// Whether it is the campaign's last.
    pub is_last: bool,
    /// The level's medal if it has one, and whether this game earned it.
    pub medal: Option<Medal>,
}

/// The map of the campaign.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelsFrame {
    /// Levels 1, 2, 3… There are none until their number is known.
    pub levels: Vec<LevelProgress>,
    /// The level under the cursor, from 1.
    pub cursor: usize,
    /// The medals, from the first to the finest.
    pub medals: Vec<Medal>,
    /// The one thing most worth saying.
    pub message: Message,
}

/// How far a player has come with one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LevelProgress {
    /// It cannot be played yet.
    Locked,
    /// It can be played.
    Open,
    /// It has been done in its minimum, but only with help.
    PassedWithHint,
    /// It has been done in its minimum with no help.
    Passed,
}
