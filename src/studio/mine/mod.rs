//! "Solve mine": someone enters the puzzle in front of them, and is led through its solution.
//!
//! An [`Entry`] is what they have entered so far. The script keeps it, and sends it back with each input, so
//! Undo and a reload need nothing from here, and no draft is touched. Each kind of puzzle is a
//! [`Form`](form::Form). A finished entry is a `Puzzle`, of which `guide` makes the steps.

mod entry;
mod form;
mod guide;
mod jigsaw;
mod numbers;
mod path;
mod pieces;
#[cfg(test)]
mod tests;
mod tray;

use entry::{Entry, Input, Kind};
use pieces::Screenshot;
use serde::{Deserialize, Serialize};
#[cfg(test)]
pub(super) use {entry::EntryView, guide::Guide};

use crate::error::Result;
use crate::host::Limits;
use crate::page::bridge::json;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum MineCall {
    /// Gives the view of an empty entry.
    Begin(Kind),
    /// Gives the view of an entry, after an input if there is one.
    Enter(Entry, Option<Input>),
    /// Gives the entry that the edges of a picture's pieces suggest. It is for a worker, as are the next two.
    Arrange(Screenshot),
    /// Gives the steps of a first solution, soon.
    Solve(Entry),
    /// Gives the steps of the best solution that a longer search finds.
    Improve(Entry),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Arranged {
    entry: Entry,
    /// Where each piece lies in the screenshot, as its span across and its span down. The first is labelled 1.
    pieces: Vec<[[f32; 2]; 2]>,
}

impl MineCall {
    /// The reply, as JSON.
    pub(super) fn answer(self, limits: &Limits) -> Result<String> {
        Ok(match self {
            Self::Begin(kind) => json(&Entry::new(kind)?.view()?),
            Self::Enter(mut entry, input) => {
                input.into_iter().try_for_each(|input| entry.take(input))?;
                json(&entry.view()?)
            }
            Self::Arrange(screenshot) => {
                let (form, pieces) = screenshot.arrange()?;
                json(&Arranged { entry: Entry::of_picture(form), pieces })
            }
            Self::Solve(entry) => json(&guide::first(&entry.puzzle()?, entry.doubt(), limits)?),
            Self::Improve(entry) => json(&guide::best(&entry.puzzle()?, entry.doubt(), limits)?),
        })
    }
}
