//! The session of one browser tab: each event goes to it, and what has changed comes back.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::captions::Captions;
use super::store::{BrowserSave, Notice, Setting, Storage};
use super::{Setup, json, parse};
use crate::error::Result;
use crate::levels::Date;
use crate::play::{Command, Flow, Frame, Opening, Options, Save, Session};
use crate::puzzle::text::Letters;
use crate::words::Phrasebook;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TabEvent"))]
#[serde(rename_all = "camelCase")]
pub(super) enum Event {
    Tick,
    Command(Command),
    /// A key: what it types, and what the key in its place types on a QWERTY keyboard.
    Key {
        typed: char,
        place: Option<char>,
    },
    Answer(String),
    /// The tab is being hidden, and may never come back.
    Leave,
    /// Another tab has written to the storage.
    StorageChanged,
    ToggleSound,
    Export,
    Import(String),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Reply {
    /// What to draw, unless that is the same as last time.
    view: Option<View>,
    searches: Vec<String>,
    is_moving: bool,
    /// The answer to [`Event::Export`].
    export: Option<String>,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct View {
    frame: Frame,
    captions: Captions,
    has_stars: bool,
    has_sound: bool,
    shows_minimum: bool,
    notice: Option<Notice>,
}

pub(super) struct Tab {
    session: Session,
    name: String,
    words: Phrasebook,
    store: BrowserSave,
    has_sound: bool,
    shown: Option<View>,
}

impl Tab {
    pub(super) fn open(
        setup: Setup,
        words: Phrasebook,
        today: Option<Date>,
        seed: u64,
        storage: &mut impl Storage,
    ) -> Result<Self> {
        let puzzle = setup.puzzle.build()?;
        let mut options = Options {
            tour: setup.tour,
            opening: Opening::Continue,
            campaign: setup.campaign,
            today,
            seed,
            letters: if setup.moves_blank { Letters::Blank } else { Letters::Token },
            ..Options::new(&puzzle)
        };
        let save = options.save.insert(Save::new(&puzzle, &options));
        let store = BrowserSave::open(save, setup.first_page_key.as_deref(), storage);
        options.shows_minimum =
            !store.is_on(Setting::Conceal, storage).unwrap_or(!setup.shows_minimum);
        let has_sound = store.is_on(Setting::Sound, storage).unwrap_or(setup.has_music);
        let session = Session::new(&puzzle, options)?;
        Ok(Self { session, name: setup.name, words, store, has_sound, shown: None })
    }

    pub(super) fn set_date(&mut self, today: Date) {
        self.session.set_date(today);
    }

    pub(super) fn handle(
        &mut self,
        event: Event,
        now: Duration,
        storage: &mut impl Storage,
    ) -> Result<Reply> {
        let mut export = None;
        match event {
            Event::Tick => {}
            Event::Command(command) => self.command(command, now, storage),
            Event::Key { typed, place } => {
                if let Some(command) = self.command_of_key(typed, place) {
                    self.command(command, now, storage);
                }
            }
            Event::Answer(answer) => self.session.answer(parse(&answer)?),
            Event::Leave => self.session.flush(now),
            Event::StorageChanged => self.store.sync(self.session.save(), storage),
            Event::ToggleSound => {
                self.has_sound = !self.has_sound;
                self.store.set(Setting::Sound, self.has_sound, storage);
            }
            Event::Export => {
                self.session.flush(now);
                export = Some(self.session.save().export());
            }
            Event::Import(text) => self.store.import(&mut self.session, &text),
        }
        self.session.tick(now);
        if self.session.save().has_changed() {
            self.store.sync(self.session.save(), storage);
        }
        Ok(Reply {
            view: self.new_view(),
            searches: self.session.searches().iter().map(json).collect(),
            is_moving: self.session.is_moving(),
            export,
        })
    }

    fn command(&mut self, command: Command, now: Duration, storage: &mut impl Storage) {
        self.store.dismiss_news();
        let was_on_map = matches!(self.shown, Some(View { frame: Frame::Levels(_), .. }));
        // A page has nowhere else to go, so backing out of the map leads to the game.
        if self.session.handle(command, now) == Flow::Leave && was_on_map {
            self.session.handle(Command::Continue, now);
        }
        if command == Command::ToggleMinimum {
            self.store.set(Setting::Conceal, !self.session.shows_minimum(), storage);
        }
    }

    /// Directions and digits go by the key's place. Other keys go by what they type, unless that is
    /// of another alphabet.
    fn command_of_key(&self, typed: char, place: Option<char>) -> Option<Command> {
        let by_place = place.and_then(|key| Command::of_key(key, self.session.sliding()));
        let by_letter = Command::of_key(typed.to_ascii_lowercase(), None);
        match by_place {
            Some(Command::Go(_) | Command::Digit(_)) => by_place,
            _ if typed.is_ascii() => by_letter,
            _ => by_place,
        }
    }

    fn new_view(&mut self) -> Option<View> {
        let mut frame = self.session.frame();
        let captions = Captions::new(&self.session, &frame, &self.name, &self.words);
        if let Frame::Game(game) = &mut frame {
            // The page shows whole seconds, and need not be drawn between them.
            game.time = Duration::from_secs(game.time.as_secs());
        }
        let view = View {
            frame,
            captions,
            has_stars: self.session.has_stars(),
            has_sound: self.has_sound,
            shows_minimum: self.session.shows_minimum(),
            notice: self.store.notice(),
        };
        (self.shown.as_ref() != Some(&view)).then(|| self.shown.insert(view).clone())
    }
}
