//! What a player can ask for.

use serde::Deserialize;

use crate::board::{Board, Cell, Direction};
use crate::slide::Slide;

/// What the player asks for. One that has no meaning at the moment does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Command {
    /// Sends a token or the line among waypoints this way or, where directions move neither, the cursor.
    Go(Direction),
    /// Picks a cell, as by a click: a token to slide, the blank for it, the next of a tour, or
    /// among given steps a number to count from or the cell for the next. Among waypoints, picking a
    /// cell of the line cuts the line back to there.
    Pick(Cell),
    /// Lets go of a token that was dragged. If neither the cell nor the direction makes a legal
    /// move of that token, nothing moves.
    Drop {
        /// Where the token stands.
        from: Cell,
        /// The cell on which it was let go.
        on: Option<Cell>,
        /// The way that it was dragged.
        direction: Option<Direction>,
    },
    /// Makes one of the [slides](super::GameFrame::slides) that are on offer, as a finger does that drags a token
    /// past a cell. The slides that one token makes in a row are undone together. Where there are
    /// [pushes](super::GameFrame::pushes) instead, it makes the one that ends with this slide.
    Slide(Slide),
    /// Puts the cursor on the token that covers a cell, so that directions move that one.
    PointAt(Cell),
    /// Draws a tour's line on into this cell, as by a drag that began with [`Self::Pick`]. Among
    /// waypoints, going back over the line rubs it out. Where tokens are
    /// dragged, it goes on from [`Self::PointAt`]: the part of the token that was pointed at comes as near to
    /// this cell as it can.
    Trace(Cell),
    /// Among given steps, writes this number in the selected cell.
    Write(usize),
    /// Among given steps, types one digit of the selected cell's number.
    Digit(u8),
    /// Among given steps, rubs out the number that a hint says to, or else the selected one. In other
    /// games it is [`Self::Undo`].
    Erase,
    /// Among given steps, counts the other way from the selected number.
    Reverse,
    /// Hides the cursor, as by a click beside the board.
    HideCursor,
    /// Moves the cursor to the next cell that can be picked, or to the next level.
    Next,
    /// The reverse of [`Self::Next`].
    Previous,
    /// Picks what the cursor is on or, after a victory, goes on to the next game.
    Confirm,
    /// Puts down a token, stops the solution, or else leaves the game.
    Back,
    /// Takes back the last move or, before the first, the `Retry` or `Shuffle` that wiped a game.
    Undo,
    /// Makes again the last move taken back.
    Redo,
    /// Starts the same position again.
    Retry,
    /// Deals another game of the same kind in the place of this one.
    Shuffle,
    /// Shows what to do next. The game then sets no best and earns no medal.
    Hint,
    /// Plays the solution out, or pauses it. This counts as a hint.
    Autoplay,
    /// Makes one move of the solution. This counts as a hint.
    Step,
    /// Plays the solution faster.
    Faster,
    /// Plays the solution slower.
    Slower,
    /// Hides or shows the minimum.
    ToggleMinimum,
    /// Shows the goal in the board's place, until the next command. That command is then obeyed, unless it is
    /// this one, [`Self::Back`], or aimed at a cell.
    ShowGoal,
    /// After a sliding game, goes through the moves that lost ground, with [`Self::Next`] and
    /// [`Self::Previous`]; or stops doing so.
    Review,
    /// Says that the front end is copying the [transcript](super::Session::transcript) or, in a daily
    /// campaign, the [line to share](super::Narrator::share).
    Copy,
    /// Opens the map of the campaign's levels.
    Levels,
    /// On the map, moves the cursor to this level, or as near as there is one.
    PointAtLevel(usize),
    /// On the map, plays this level.
    PlayLevel(usize),
    /// On the map, returns to the game outside the campaign.
    FreePlay,
    /// On the map, plays the puzzle's own start.
    PlayStart,
    /// On the map, plays a shuffle: the one in hand, if there is one.
    PlayShuffle,
    /// On the map, goes where [`Opening::Continue`](super::Opening::Continue) does.
    Continue,
    /// In a daily campaign, plays today's puzzle if that is [on offer](super::Daily::offers_today).
    Today,
    /// Takes up one of the [other games](super::Overview::other_games), by its index.
    Resume(usize),
}

impl Command {
    /// What a lower-case letter or a sign asks for, the same in every front end. The direction
    /// letters of a board on which tokens are `sliding` come before all others.
    pub fn of_key(key: char, sliding: Option<&Board>) -> Option<Self> {
        let direction = sliding.map(Board::geometry).and_then(|geometry| {
            geometry.directions().find(|&direction| geometry.key(direction) == Some(key))
        });
        Some(match (key, direction) {
            (_, Some(direction)) => Self::Go(direction),
            (' ', _) => Self::Confirm,
            ('u', _) => Self::Undo,
            ('y', _) => Self::Redo,
            ('t', _) => Self::Retry,
            ('r', _) => Self::Shuffle,
            ('h', _) => Self::Hint,
            ('p', _) => Self::Autoplay,
            ('.', _) => Self::Step,
            ('+' | '=', _) => Self::Faster,
            ('-', _) => Self::Slower,
            ('m', _) => Self::ToggleMinimum,
            ('g', _) => Self::ShowGoal,
            ('i', _) => Self::Review,
            ('k', _) => Self::Copy,
            ('l', _) => Self::Levels,
            ('f', _) => Self::FreePlay,
            ('o', _) => Self::Today,
            ('v', _) => Self::Reverse,
            ('0'..='9', _) => Self::Digit(key as u8 - b'0'),
            _ => return None,
        })
    }
}
