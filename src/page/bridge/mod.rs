//! The Rust half of a page, which `examples/module` compiles to WebAssembly.
//!
//! The script sends a request as JSON and gets a reply as JSON; `script/protocol.d.ts` declares both.
//! The copy of the module in the tab holds the session, and each copy in a worker runs searches.
//!
//! A page holds its script and its module together, so none of this is promised to stay the same.

mod captions;
mod lineage;
mod migrate;
mod setup;
mod store;
mod tab;
#[cfg(test)]
pub(crate) mod tests;

use std::time::Duration;

use serde::{Deserialize, Serialize};
pub(super) use setup::Setup;
pub use store::{Refused, Storage};
use tab::{Event, Tab};

use crate::error::{Error, Result};
use crate::host::{self, Limits};
use crate::levels::{Campaign, Date};
use crate::play::Searcher;
use crate::words::Phrasebook;

/// How long the search behind a hint or the minimum runs.
const SEARCH_TIME: Duration = Duration::from_secs(10);

/// What the searches of one worker may hold, which a phone can spare.
const SEARCH_MEMORY: u64 = 256 << 20;

/// A [`Setup`], a search and an answer each travel as JSON in a string, which the script never
/// opens.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum Call {
    /// Opens the session. Only a test gives a seed.
    OpenTab {
        setup: String,
        words: Phrasebook,
        /// The player's local date, as in 2027-3-14.
        date: Option<String>,
        #[cfg_attr(test, ts(optional))]
        seed: Option<u64>,
    },
    /// Something happened in the tab, at so many milliseconds and on the player's local date.
    Event(Event, u64, #[serde(default)] Option<String>),
    OpenWorker {
        setup: String,
    },
    Search(String),
    /// Answers a search without running it.
    GiveUp(String),
}

/// One copy of the module.
pub struct Bridge<S> {
    storage: S,
    tab: Option<Tab>,
    searcher: Option<Searcher>,
}

impl<S: Storage> Bridge<S> {
    /// A bridge that keeps saves in `storage`.
    pub fn new(storage: S) -> Self {
        Self { storage, tab: None, searcher: None }
    }

    /// The reply to `request`: `{"Ok": …}`, or `{"Err": …}` if the script is at fault.
    pub fn call(&mut self, request: &str) -> String {
        match parse(request).and_then(|call| self.answer(call)) {
            Ok(reply) => format!(r#"{{"Ok":{reply}}}"#),
            Err(error) => format!(r#"{{"Err":{}}}"#, json(&error.to_string())),
        }
    }

    fn answer(&mut self, call: Call) -> Result<String> {
        match call {
            Call::OpenTab { setup, words, date, seed } => {
                let seed = seed.unwrap_or_else(host::fresh_seed);
                let (setup, today) = (parse(&setup)?, read_date(date));
                self.tab = Some(Tab::open(setup, words, today, seed, &mut self.storage)?);
                self.answer(Call::Event(Event::Tick, 0, None))
            }
            Call::Event(event, millis, date) => {
                let tab = self.tab.as_mut().ok_or_else(not_open)?;
                read_date(date).into_iter().for_each(|today| tab.set_date(today));
                Ok(json(&tab.handle(event, Duration::from_millis(millis), &mut self.storage)?))
            }
            Call::OpenWorker { setup } => {
                let Setup { puzzle, campaign, seed, .. } = parse(&setup)?;
                let others = campaign.as_ref().map_or(&[][..], Campaign::puzzles);
                let searcher = Searcher::new(&puzzle.build()?).with_puzzles(others);
                self.searcher = Some(searcher.with_cache(None).with_seed(seed));
                Ok(json(&()))
            }
            Call::Search(search) => self.search(&search, SEARCH_TIME),
            Call::GiveUp(search) => self.search(&search, Duration::ZERO),
        }
    }

    fn search(&self, search: &str, time: Duration) -> Result<String> {
        let searcher = self.searcher.as_ref().ok_or_else(not_open)?;
        let limits = Limits::default().time(time).memory(SEARCH_MEMORY).threads(1);
        Ok(json(&json(&searcher.run(parse(search)?, &limits))))
    }
}

/// A clock that is far wrong must not stop a page that has no use for the date.
fn read_date(text: Option<String>) -> Option<Date> {
    text?.parse().ok()
}

fn not_open() -> Error {
    Error::new("the module is not open for that")
}

pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| Error::new(error.to_string()))
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data is always JSON")
}
