//! What a [`Narrator`] says of a daily puzzle.

use super::{Daily, DayNews, DayResult};
use crate::levels::Date;
use crate::play::{Narrator, Telling, Tone};

impl<'a> Narrator<'a> {
    /// The short name of a day of the week, from 0 for Monday.
    pub fn weekday(self, weekday: usize) -> &'a str {
        self.word_in("weekdays", weekday)
    }

    /// The short name of the month of `date`.
    pub fn month(self, date: Date) -> &'a str {
        self.word_in("months", usize::from(date.parts().1) - 1)
    }

    /// An author may have replaced the list with too short a one.
    fn word_in(self, list: &str, index: usize) -> &'a str {
        self.words.get(list).split_whitespace().nth(index).unwrap_or("?")
    }

    /// "Mon 4 Jan 2027".
    pub fn date(self, date: Date) -> String {
        let ((year, _, day), month) = (date.parts(), self.month(date));
        let weekday = self.weekday(date.weekday());
        self.words.say(
            "date",
            &[("weekday", &weekday), ("day", &day), ("month", &month), ("year", &year)],
        )
    }

    /// The date of `level`, if it is a day.
    pub fn date_of(self, level: usize) -> Option<Date> {
        self.campaign?.date_of(level)
    }

    /// In a daily campaign, the date of `level`, with the grade of any clues.
    pub fn day_title(self, level: Option<usize>) -> Option<String> {
        let date = self.date(self.date_of(level?)?);
        let grade = self.campaign?.level(level?)?.grade.map(|grade| self.words.get(grade.name()));
        Some(match grade {
            Some(grade) => format!("{date} · {}", grade.trim_end_matches('.')),
            None => date,
        })
    }

    /// Which moves a daily tour makes, where they have a name. A sliding game has its goal on the screen.
    pub(in crate::play) fn day_rule(self) -> Option<&'a str> {
        self.campaign?.level(1).filter(|level| self.daily.is_some() && level.par.is_none())?;
        self.move_rule()
    }

    /// What to tell about the date, if anything.
    pub fn day_news(self) -> Option<String> {
        let with = |key: &str, date: Date| self.words.say(key, &[("date", &self.date(date))]);
        Some(match self.daily?.news? {
            DayNews::TodayWaits => self.words.get("today_waits").to_owned(),
            DayNews::Overnight => self.words.get("overnight").to_owned(),
            DayNews::Begins(first) => with("days_begin", first),
            DayNews::Ended(last) => with("days_ended", last),
        })
    }

    /// The line to share, once the shown day is solved. It holds no move and no cell.
    pub fn share(self, name: &str) -> Option<String> {
        let Daily { shown, result, .. } = self.daily?;
        let DayResult { score, is_hinted, counts } = result?;
        let words = self.words;
        let slides = self.campaign?.level(1)?.par.is_some();
        let parts = [
            Some(name.to_owned()),
            Some(self.date(shown)),
            Some(words.clock(score.time())),
            slides.then(|| words.say("share_moves", &[("moves", &score.moves)])),
            Some(words.get(if is_hinted { "share_hints" } else { "share_no_hints" }).to_owned()),
            (!counts).then(|| words.get("share_late").to_owned()),
        ];
        Some(Vec::from_iter(parts.into_iter().flatten()).join(" · "))
    }

    /// A day's victory: what was `done`, any word on the `fewest` moves, and what it means for the streak.
    pub(in crate::play) fn day_victory(
        self,
        daily: Daily,
        done: String,
        fewest: Option<String>,
    ) -> Telling {
        let standing = match daily.result {
            _ if daily.is_copied => self.words.get("share_copied").to_owned(),
            Some(DayResult { counts: true, .. }) => self.streaks(daily),
            _ => self.words.get("too_late").to_owned(),
        };
        let remark = Vec::from_iter(fewest.into_iter().chain([standing])).join(" ");
        Telling { tone: Tone::Victory, headline: done, remark }
    }

    /// What to say under the map of the days, given the `task` of the one under the cursor.
    pub(in crate::play) fn day_map(self, daily: Daily, task: Telling) -> Telling {
        let headline = match daily.result {
            _ if daily.shown > daily.today => String::new(),
            _ if daily.is_copied => self.words.get("share_copied").to_owned(),
            _ => format!("{}: {}", self.date(daily.shown), task.headline),
        };
        Telling { headline, remark: self.streaks(daily), ..task }
    }

    fn streaks(self, Daily { streak, longest_streak, .. }: Daily) -> String {
        self.words.say("streaks", &[("days", &streak), ("longest", &longest_streak)])
    }
}
