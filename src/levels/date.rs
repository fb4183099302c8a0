//! A day of the calendar.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::words::quoted;

/// A day of the Gregorian calendar, in the years 1 to 9999. It has no time zone and no hours, so
/// daylight saving cannot change how many days lie between two dates. It is written as `2027-03-14`.
///
/// ```
/// use movegraph::levels::Date;
///
/// let date: Date = "2028-02-28".parse()?;
/// assert_eq!(date.plus_days(2), Date::new(2028, 3, 1).ok());
/// assert_eq!(date.weekday(), 0);
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Date(time::Date);

impl Date {
    /// The date with these numbers, where January is month 1. It is an error if there is none.
    pub fn new(year: i32, month: u8, day: u8) -> Result<Self> {
        let date = time::Month::try_from(month)
            .and_then(|month| time::Date::from_calendar_date(year, month, day));
        date.ok().and_then(Self::checked).ok_or_else(|| no_date(&format!("{year}-{month}-{day}")))
    }

    fn checked(date: time::Date) -> Option<Self> {
        (1..=9999).contains(&date.year()).then_some(Self(date))
    }

    /// The year, the month from 1, and the day of the month.
    pub fn parts(self) -> (i32, u8, u8) {
        (self.0.year(), self.0.month().into(), self.0.day())
    }

    /// The day of the week, from 0 for Monday to 6 for Sunday.
    pub fn weekday(self) -> usize {
        self.0.weekday().number_days_from_monday().into()
    }

    /// The date this many `days` later, or earlier if that is negative, unless the calendar ends
    /// first.
    pub fn plus_days(self, days: i64) -> Option<Self> {
        let number = i32::try_from(days).ok()?.checked_add(self.0.to_julian_day())?;
        time::Date::from_julian_day(number).ok().and_then(Self::checked)
    }

    /// How many days it is after `other`. That is negative if it is before.
    pub fn days_since(self, other: Self) -> i64 {
        (self.0.to_julian_day() - other.0.to_julian_day()).into()
    }

    /// Its Julian day number. That of a Monday is a multiple of 7.
    pub(crate) fn number(self) -> u64 {
        self.0.to_julian_day() as u64
    }
}

fn no_date(text: &str) -> Error {
    Error::new(format!("{} is not a date", quoted(text)))
        .fix("write the year, the month and the day, as in 2027-03-14")
}

impl FromStr for Date {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = || {
            let (year, rest) = text.split_once('-').filter(|(year, _)| year.len() == 4)?;
            let (month, day) = rest.split_once('-')?;
            Self::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()
        };
        read().ok_or_else(|| no_date(text))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = self.parts();
        write!(f, "{year:04}-{month:02}-{day:02}")
    }
}

impl From<Date> for String {
    fn from(date: Date) -> Self {
        date.to_string()
    }
}

impl TryFrom<String> for Date {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}
