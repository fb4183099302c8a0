//! All the words of a view, so that the script puts no sentence together.

use serde::Serialize;

use crate::levels::Date;
use crate::play::{Chapter, Frame, Message, Narrator, Played, Session, Table, Telling};
use crate::words::Phrasebook;

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Captions {
    telling: Telling,
    /// What the author calls the level and its chapter, and says of the level.
    chapter: Option<String>,
    title: Option<String>,
    text: Option<String>,
    /// What there is to say of the puzzle.
    about: String,
    /// In a tour: which cells are one move apart.
    rule: Option<String>,
    clock: String,
    /// After a victory: the key of the way on, any award, and the moves once they are copied.
    onward: Option<&'static str>,
    award: Option<Telling>,
    transcript: Option<String>,
    /// On the map, by level.
    titles: Vec<Option<String>>,
    /// On a map with stars: the total of the whole game, and by chapter.
    stars: Option<StarCaptions>,
    times: Option<TimeCaptions>,
    overview: OverviewCaptions,
    daily: Option<DailyCaptions>,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct DailyCaptions {
    /// The date and the grade of the game on the screen.
    title: Option<String>,
    streak: usize,
    news: Option<String>,
    offers_today: bool,
    can_solve: bool,
    /// The line to share, and whether the player has just asked to copy it.
    share: Option<String>,
    is_copied: bool,
    /// On the map: the headings of the columns from Monday, and each level.
    weekdays: Vec<String>,
    days: Vec<DayCaptions>,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DayCaptions {
    date: String,
    /// Its column, from 0.
    weekday: usize,
    /// The day of the month, and the month's name.
    day: u8,
    month: String,
}

impl DailyCaptions {
    /// Those of a game of this `level`, or of a map with so many `levels`.
    fn new(narrator: Narrator, name: &str, level: Option<usize>, levels: usize) -> Option<Self> {
        let daily = narrator.daily?;
        let day = |date: Date| DayCaptions {
            date: narrator.date(date),
            weekday: date.weekday(),
            day: date.parts().2,
            month: narrator.month(date).to_owned(),
        };
        Some(Self {
            title: narrator.day_title(level),
            streak: daily.streak,
            news: narrator.day_news(),
            offers_today: daily.offers_today(),
            can_solve: daily.can_solve,
            share: narrator.share(name),
            is_copied: daily.is_copied,
            weekdays: (0..7).map(|weekday| narrator.weekday(weekday).to_owned()).collect(),
            days: (1..=levels).filter_map(|level| narrator.date_of(level)).map(day).collect(),
        })
    }
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StarCaptions {
    total: String,
    chapters: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TimeCaptions {
    summary: Table,
    list: Table,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OverviewCaptions {
    games: Vec<String>,
    tours: Option<String>,
}

impl Captions {
    pub(super) fn new(session: &Session, frame: &Frame, name: &str, words: &Phrasebook) -> Self {
        let (narrator, overview) = (session.narrator(words), session.overview());
        let (game, telling, levels) = match frame {
            Frame::Game(game) => (Some(game), narrator.game(game), 0),
            Frame::Levels(map) => (None, narrator.map(map), map.levels.len()),
        };
        let level = game.and_then(|game| game.level);
        let victory = game.and_then(|game| {
            if let Message::Victory(victory) = &game.message { Some(victory) } else { None }
        });
        let is_tour = game.is_some_and(|game| !matches!(game.played, Played::Slides { .. }));
        let stars = match frame {
            Frame::Levels(map) if !map.stars.is_empty() && narrator.daily.is_none() => {
                let total = |own: &Chapter| narrator.star_total(map.stars_of(own));
                let chapters = map.chapters.iter().map(total).collect();
                Some(StarCaptions { total: narrator.star_total(&map.stars), chapters })
            }
            _ => None,
        };
        Self {
            telling,
            chapter: narrator.chapter(level).map(str::to_owned),
            title: narrator.title(level).map(str::to_owned),
            text: narrator.text(level).map(str::to_owned),
            about: narrator.about(None),
            rule: narrator.move_rule().filter(|_| is_tour).map(str::to_owned),
            clock: game.map(|game| words.clock(game.time)).unwrap_or_default(),
            onward: victory.map(|victory| narrator.onward(victory)),
            award: victory.and_then(|victory| narrator.award(victory)),
            transcript: victory
                .filter(|victory| victory.is_copied)
                .and_then(|_| session.transcript()),
            titles: (1..=levels)
                .map(|level: usize| narrator.title(Some(level)).map(str::to_owned))
                .collect(),
            stars,
            times: session.times().map(|times| TimeCaptions {
                summary: narrator.time_summary(&times),
                list: narrator.time_list(&times),
            }),
            daily: DailyCaptions::new(narrator, name, level, levels),
            overview: OverviewCaptions {
                games: overview.other_games.iter().map(|game| narrator.unfinished(game)).collect(),
                tours: narrator.tours(&overview),
            },
        }
    }
}
