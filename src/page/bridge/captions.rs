//! All the words of a view, so that the script puts no sentence together.

use serde::Serialize;

use crate::play::{Frame, Message, Session, Telling, Unfinished};
use crate::words::Phrasebook;

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Captions {
    telling: Telling,
    /// What the author calls the level, and says of it.
    title: Option<String>,
    text: Option<String>,
    /// What there is to say of the puzzle.
    about: String,
    clock: String,
    /// After a victory: the key of the way on, any award, and the moves once they are copied.
    onward: Option<&'static str>,
    award: Option<Telling>,
    transcript: Option<String>,
    /// On the map, by level.
    titles: Vec<Option<String>>,
    overview: OverviewCaptions,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OverviewCaptions {
    games: Vec<String>,
    tours: Option<String>,
}

impl Captions {
    pub(super) fn new(session: &Session, frame: &Frame, words: &Phrasebook) -> Self {
        let (narrator, overview) = (session.narrator(words), session.overview());
        let (game, telling, levels) = match frame {
            Frame::Game(game) => (Some(game), narrator.game(game), 0),
            Frame::Levels(map) => (None, narrator.map(map), map.levels.len()),
        };
        let level = game.and_then(|game| game.level);
        let victory = game.and_then(|game| {
            if let Message::Victory(victory) = &game.message { Some(victory) } else { None }
        });
        Self {
            telling,
            title: narrator.title(level).map(str::to_owned),
            text: narrator.text(level).map(str::to_owned),
            about: narrator.about(None),
            clock: game.map(|game| words.clock(game.time)).unwrap_or_default(),
            onward: victory.map(|victory| narrator.onward(victory)),
            award: victory.and_then(|victory| narrator.award(victory)),
            transcript: victory
                .filter(|victory| victory.is_copied)
                .and_then(|_| session.transcript()),
            titles: (1..=levels)
                .map(|level: usize| narrator.title(Some(level)).map(str::to_owned))
                .collect(),
            overview: OverviewCaptions {
                games: overview
                    .other_games
                    .iter()
                    .map(|game: &Unfinished| narrator.unfinished(game))
                    .collect(),
                tours: narrator.tours(&overview),
            },
        }
    }
}
