//! What a frame has to tell the player, as data. A [`Narrator`](super::Narrator) finds the words.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize, Serializer};

use super::{Medal, RecentGames, Score};
use crate::board::{Cell, Direction};
use crate::levels::Par;
use crate::levels::clues::Grade;
use crate::puzzle::Unsolvable;
use crate::slide::{Slide, Token};
use crate::tour;

/// Something to tell the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "value", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Message {
    /// There is nothing to say, so the puzzle's description may stand.
    Quiet,
    /// Something went wrong, as this lower-case clause says.
    Trouble(String),
    /// The game was taken up from the save.
    Resumed,
    /// This game has taken the place of one with moves, which an undo brings back.
    Replaced,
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
    Unsolvable(
        #[serde(serialize_with = "summary")]
        #[cfg_attr(test, ts(as = "String"))]
        Unsolvable,
    ),
    /// The level can no longer be passed without taking moves back.
    OffShortest,
    /// As [`Self::OffShortest`], in the place of a hint. It costs nothing, and asking again gives
    /// the hint.
    HintWithheld,
    /// The level in play, or under the cursor, takes exactly so many moves.
    Task {
        /// The moves.
        moves: usize,
        /// On the map, the player's best on that level.
        best: Option<Score>,
    },
    /// The level in play, or under the cursor, is passed by any solve, and has a par.
    Par {
        /// That par.
        par: Par,
        /// On the map, the player's best on that level.
        best: Option<Score>,
    },
    /// The level under the cursor is a tour.
    TourTask {
        /// How hard its clues are, if that is known.
        grade: Option<Grade>,
        /// The player's best on it.
        best: Option<Score>,
    },
    /// The hint of a sliding game.
    Slide {
        /// The slide to make. Where a whole push is one move, the last of that push; of a drag, the first.
        slide: Slide,
        /// The token that makes it.
        token: Token,
        /// The direction that makes it, if one does.
        direction: Option<Direction>,
        /// The direction to ask for, which is the opposite where directions move the blank.
        steer: Option<Direction>,
        /// Whether it is proven to begin a shortest solution.
        is_proven: bool,
        /// Whether this is a level that can no longer be passed, even so.
        is_off_shortest: bool,
    },
    /// The game is being reviewed.
    Reviewing,
    /// The review has found no move that lost ground.
    Flawless {
        /// Whether it could judge every move.
        is_proven: bool,
    },
    /// The cells show the position before a move that lost ground, whose token is the current one.
    Loss {
        /// Which move of the game it was, from 1.
        number: usize,
        /// The moves that it cost.
        wasted: usize,
        /// Which of such moves it is, from 1.
        index: usize,
        /// How many there are.
        count: usize,
        /// A better move, as for [`Self::Slide`].
        slide: Slide,
        /// The token that makes it.
        token: Token,
        /// The direction that makes it, if one does.
        direction: Option<Direction>,
    },

    /// The tour has no first cell yet.
    ChooseStart {
        /// Whether it must end one move from there.
        must_close: bool,
    },
    /// The tour has a legal move.
    ChooseMove {
        /// Whether the rules fix the step of a cell that is still to be visited.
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

    /// The line of a waypoint puzzle should go on.
    DrawLine {
        /// The waypoint that it must reach next, if there is one. At 1, the line has not begun.
        next: Option<usize>,
    },
    /// The line has reached the last waypoint too soon.
    CellsLeftOver {
        /// The cells that it has missed.
        left: usize,
    },
    /// The line may not go where the player has just sent it.
    Refused(Refusal),
    /// The hint of a waypoint puzzle: the next move, as [`tour::Hint::Next`] explains it.
    LeadOn {
        /// The cell to go to.
        cell: Cell,
        /// Why.
        #[serde(skip)]
        reason: tour::Reason,
        /// Why other ways will not do.
        #[serde(skip)]
        ruled_out: Vec<tour::Deduction>,
    },
    /// The hint of a waypoint puzzle: no answer goes on from the line as it is.
    CutBack {
        /// The last cell of the line that is right.
        cell: Cell,
    },

    /// Among given steps, the player should pick a number to count from, or an empty cell.
    ChooseNumber,
    /// A pick of a [target](super::Mark::Target) writes the next number of the count.
    CountOn {
        /// That number.
        step: usize,
    },
    /// An empty cell is selected, and waits for its number.
    EnterNumber,
    /// The first of the conflicts on the board.
    Conflict(Conflict),
    /// The hint among given steps: a number to write.
    Write {
        /// Where it goes.
        cell: Cell,
        /// The number.
        step: usize,
        /// Why it goes there.
        reason: Reason,
    },
    /// The hint among given steps: no tour keeps all the player's numbers, and the tour that was
    /// found has this one elsewhere.
    RubOut {
        /// Where it stands.
        cell: Cell,
        /// The number.
        step: usize,
    },

    /// The number of levels is being worked out.
    MeasuringCampaign,
    /// The level under the cursor is being made. [`Command::Back`](super::Command::Back) gives up.
    MakingLevel,
    /// The player has tried to enter a level that is not yet open.
    Locked {
        /// That level.
        level: usize,
    },
}

/// How a game was won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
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
    /// Whether it was a shuffle that the player had tried before, which counts for no best or average.
    pub is_replay: bool,
    /// After a shuffle, the last 5 and the last 12 that were won with no help, once there are so many.
    pub recent: Vec<RecentGames>,
    /// Whether the player has just copied its moves.
    pub is_copied: bool,
    /// What it did for the campaign, if it was a level.
    pub level: Option<LevelResult>,
}

/// What a victory did for the campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LevelResult {
    /// The level.
    pub level: usize,
    /// Whether it was done in few enough moves, which opens the next.
    pub is_passed: bool,
    /// Whether no level comes after it.
    pub is_last: bool,
    /// Whether it was the only level still to be passed, and now is.
    pub ends_campaign: bool,
    /// The level's medal if it has one, and whether this game earned it.
    pub medal: Option<Medal>,
    /// The moves of its par, unless it is a tour.
    pub par: Option<usize>,
    /// In a campaign with stars, those that this game earned: 1, 2 or 3.
    pub stars: Option<u8>,
}

impl LevelResult {
    /// The level that a player who has passed this one goes on to, unless that is the map.
    pub(super) fn next_level(self) -> Option<usize> {
        (!self.is_last && !self.ends_campaign).then(|| self.level + 1)
    }
}

/// Why a line may not enter a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Refusal {
    /// The line has not begun, and the cell is not waypoint 1.
    NotFirst,
    /// The cell is a waypoint whose turn has not come.
    OutOfTurn {
        /// The waypoint whose turn it is.
        next: usize,
    },
    /// The line is on the last waypoint, where it ends.
    PastLast,
    /// The line has been there.
    Visited,
    /// A wall stands between the cell and the head of the line.
    Wall,
    /// No move leads there from the head of the line.
    NoMove,
}

/// Why some numbers on a board cannot stay as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Conflict {
    /// Two cells hold one number.
    Twice {
        /// That number.
        step: usize,
    },
    /// Two numbers stand more moves apart than a tour has between them.
    TooFar {
        /// The earlier and the later.
        steps: [usize; 2],
    },
}

/// Why a hint's number goes in its cell, given the numbers on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Reason {
    /// No other cell is within reach of the numbers before and after it.
    OnlyCell,
    /// No other number can reach the cell.
    OnlyNumber,
    /// A search proves that no tour has it in any other cell.
    OthersFail,
    /// No next step was found to be forced, but a whole tour has it there.
    Choice,
}

fn summary<S: Serializer>(reason: &Unsolvable, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&reason.summary)
}
