//! A save in a browser's local storage.
//!
//! | name, after `movegraph:` | holds |
//! | --- | --- |
//! | `save:KEY` | the save, as the terminal writes it |
//! | `save:KEY:sound`, `save:KEY:conceal` | a setting, each on its own so that no tab undoes another's |
//! | `save:KEY:damaged-1`, `-2`… | a damaged save that was set aside |
//! | `slide:…`, `tour:…` | what a page of release 0.1.0 stored, which is never changed |
//! | `save:KEY:migrated` | that, as it was when it was last taken in |

use serde::Serialize;

use crate::play::{Save, SaveFault};

/// The storage is forbidden, or full.
#[derive(Clone, Copy, Debug)]
pub struct Refused;

/// A browser's local storage.
pub trait Storage {
    /// What is stored under `name`.
    fn get(&self, name: &str) -> Result<Option<String>, Refused>;

    /// Stores `value` under `name`.
    fn set(&mut self, name: &str, value: &str) -> Result<(), Refused>;
}

/// What the player should know about their save. The script gets the key of its phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Notice {
    NotSaving,
    NewerSave,
    SetAside,
    Imported,
    ImportDamaged,
    ImportNewer,
    ImportForeign,
}

impl From<Refused> for Notice {
    fn from(_: Refused) -> Self {
        Self::NotSaving
    }
}

#[derive(Clone, Copy)]
pub(super) enum Setting {
    Sound,
    /// Hides the minimum.
    Conceal,
}

impl Setting {
    fn name(self) -> &'static str {
        match self {
            Self::Sound => "sound",
            Self::Conceal => "conceal",
        }
    }
}

/// Where one save is kept. Where the storage fails, play goes on with what is in memory.
pub(super) struct BrowserSave {
    name: String,
    /// The stored text, as it was last read or written.
    seen: Option<String>,
    /// Why the last attempt to store failed.
    failure: Option<Notice>,
    /// Something to tell until the player's next command.
    news: Option<Notice>,
}

impl BrowserSave {
    /// Loads into `save` what the storage holds of it.
    pub(super) fn open(save: &mut Save, storage: &mut impl Storage) -> Self {
        let name = format!("movegraph:save:{}", save.key());
        let mut store = Self { name, seen: None, failure: None, news: None };
        store.sync(save, storage);
        store
    }

    /// Takes in what a page of release 0.1.0 stored under `old_key`, whenever that is new: such a
    /// page may still be in use beside this one, whose campaign has so many `levels`.
    pub(super) fn migrate(
        &mut self,
        save: &mut Save,
        old_key: &str,
        levels: usize,
        storage: &mut impl Storage,
    ) {
        let Ok(Some(old)) = storage.get(&format!("movegraph:{old_key}")) else { return };
        if storage
            .get(&self.beside("migrated"))
            .is_ok_and(|last: Option<String>| last.as_ref() == Some(&old))
        {
            return;
        }
        let settings = save.import_old_page(&old, levels).unwrap_or_else(|_: SaveFault| {
            self.news = Some(Notice::SetAside);
            Vec::new()
        });
        for setting in [Setting::Sound, Setting::Conceal] {
            if settings.iter().any(|name: &String| name == setting.name()) {
                self.set(setting, true, storage);
            }
        }
        self.sync(save, storage);
        if self.failure.is_none() {
            self.failure = storage.set(&self.beside("migrated"), &old).err().map(Notice::from);
        }
    }

    pub(super) fn notice(&self) -> Option<Notice> {
        self.news.or(self.failure)
    }

    pub(super) fn dismiss_news(&mut self) {
        self.news = None;
    }

    /// Merges what is stored into `save`, and stores the result.
    pub(super) fn sync(&mut self, save: &mut Save, storage: &mut impl Storage) {
        let loaded = self.load(save, storage);
        let stored = save.store(|bytes: &[u8]| {
            loaded?;
            let text = String::from_utf8_lossy(bytes).into_owned();
            storage.set(&self.name, &text)?;
            self.seen = Some(text);
            Ok(())
        });
        self.failure = loaded.and(stored).err();
    }

    pub(super) fn import(&mut self, save: &mut Save, text: &str) {
        self.news = Some(match save.import(text.as_bytes()) {
            Ok(()) => Notice::Imported,
            Err(SaveFault::Damaged) => Notice::ImportDamaged,
            Err(SaveFault::Newer) => Notice::ImportNewer,
            Err(SaveFault::Foreign) => Notice::ImportForeign,
        });
    }

    /// Whether `setting` is on, if the player has chosen.
    pub(super) fn is_on(&self, setting: Setting, storage: &impl Storage) -> Option<bool> {
        storage.get(&self.beside(setting.name())).ok()??.parse().ok()
    }

    pub(super) fn set(&mut self, setting: Setting, is_on: bool, storage: &mut impl Storage) {
        if let Err(refused) = storage.set(&self.beside(setting.name()), &is_on.to_string()) {
            self.failure = Some(refused.into());
        }
    }

    fn beside(&self, suffix: &str) -> String {
        format!("{}:{suffix}", self.name)
    }

    fn load(&mut self, save: &mut Save, storage: &mut impl Storage) -> Result<(), Notice> {
        let stored = storage.get(&self.name)?;
        let Some(text) = stored.filter(|text: &String| Some(text) != self.seen.as_ref()) else {
            return Ok(());
        };
        match save.load(text.as_bytes()) {
            Ok(()) => {}
            Err(SaveFault::Newer) => return Err(Notice::NewerSave),
            Err(_) => self.set_aside(&text, storage)?,
        }
        self.seen = Some(text);
        Ok(())
    }

    fn set_aside(&mut self, text: &str, storage: &mut impl Storage) -> Result<(), Refused> {
        for name in (1_u32..).map(|number: u32| self.beside(&format!("damaged-{number}"))) {
            if storage.get(&name)?.is_none_or(|earlier: String| earlier == text) {
                storage.set(&name, text)?;
                break;
            }
        }
        self.news = Some(Notice::SetAside);
        Ok(())
    }
}
