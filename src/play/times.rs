//! The table of a speed player's times, as figures and in words.

use std::time::Duration;

use serde::Serialize;

use super::save::{Origin, Record};
use super::{Narrator, RecentGames, TimedGame, Victory};

/// What stands in a table for a figure that the player does not have yet.
const NO_FIGURE: &str = "–";

/// The shuffles that a player has won with no help, from [`Session::times`](super::Session::times).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Times {
    /// The least time of all.
    pub best: Duration,
    /// The averages of the last 5, 12, 50 and 100, as far as there are so many.
    pub averages: Vec<RecentGames>,
    /// Up to 100 games, the latest first.
    pub games: Vec<TimedGame>,
}

impl Times {
    pub(super) fn new(record: &Record) -> Option<Self> {
        let (best, recent) = (record.best(Origin::Shuffle)?.time(), &record.recent);
        Some(Self { best, averages: recent.averages(), games: recent.games() })
    }
}

/// Text in rows and columns. The first cell of each row names that row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Table {
    /// By column.
    pub headings: Vec<String>,
    /// By row and column.
    pub rows: Vec<Vec<String>>,
}

impl Narrator<'_> {
    /// The latest and the best of a single game, and of each average. Those of 5 and 12 always have a row.
    pub fn time_summary(self, times: &Times) -> Table {
        let row = |name: String, latest, best| vec![name, self.time(latest), self.time(best)];
        let average = |own: &RecentGames| {
            row(self.average_of(own.games), Some(own.average), Some(own.best_average))
        };
        let latest = times.games.first().map(|game| game.time);
        let mut rows = vec![row(self.words.get("single").to_owned(), latest, Some(times.best))];
        rows.extend(times.averages.iter().map(average));
        let to_come = [5, 12].into_iter().skip(times.averages.len());
        rows.extend(to_come.map(|games| row(self.average_of(games), None, None)));
        let headings = ["", self.words.get("latest"), self.words.get("record")];
        Table { headings: headings.map(str::to_owned).into(), rows }
    }

    /// A row for each game, the latest first. A star marks the best time.
    pub fn time_list(self, times: &Times) -> Table {
        let row = |game: &TimedGame| {
            let star = if game.time == times.best { "★ " } else { "" };
            let pace = game.moves.and_then(|moves| self.moves_a_second(moves, game.time));
            vec![
                game.number.to_string(),
                format!("{star}{}", self.time(Some(game.time))),
                game.moves.map_or(NO_FIGURE.to_owned(), |moves| moves.to_string()),
                pace.unwrap_or(NO_FIGURE.to_owned()),
                self.time(game.averages[0]),
                self.time(game.averages[1]),
            ]
        };
        let named = ["time", "moves", "moves_a_second"].map(|key| self.words.get(key).to_owned());
        let averages = [5, 12].map(|games| self.average_of(games));
        Table {
            headings: ["#".to_owned()].into_iter().chain(named).chain(averages).collect(),
            rows: times.games.iter().map(row).collect(),
        }
    }

    /// The averages of 5 and of 12 after `victory`, as sentences for a screen that has no room for a table.
    pub fn averages(self, victory: &Victory) -> String {
        let sentence = |&RecentGames { games, best, average, .. }: &RecentGames| {
            let [best, average] = [best, average].map(|time| self.words.exact_clock(time));
            self.words
                .say("last_games", &[("games", &games), ("best", &best), ("average", &average)])
        };
        Vec::from_iter(victory.recent.iter().take(2).map(sentence)).join(" ")
    }

    /// To the hundredth, unless no time has passed.
    pub(super) fn moves_a_second(self, moves: usize, time: Duration) -> Option<String> {
        let hundredths = (moves as u128 * 100_000).checked_div(time.as_millis())?;
        let point = self.words.get("decimal_point");
        Some(format!("{}{point}{:02}", hundredths / 100, hundredths % 100))
    }

    fn average_of(self, games: usize) -> String {
        self.words.say("average_of", &[("games", &games)])
    }

    fn time(self, time: Option<Duration>) -> String {
        time.map_or(NO_FIGURE.to_owned(), |time| self.words.exact_clock(time))
    }
}
