//! A save in a browser's local storage.
//!
//! | name, after `movegraph:` | holds |
//! | --- | --- |
//! | `save:KEY` | the save, as the terminal writes it |
//! | `save:KEY:sound`, `save:KEY:conceal` | a setting, each on its own so that no tab undoes another's |
//! | `save:KEY:lineage` | the hashes of the versions that the save's last writer knew |
//! | `save:KEY:damaged-1`, `-2`… | a damaged save that was set aside |

use serde::Serialize;

use super::lineage::Lineage;
use super::migrate;
use crate::play::{Save, SaveFault, Session};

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
#[cfg_attr(test, derive(ts_rs::TS))]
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
    pub(super) const ALL: [Self; 2] = [Self::Sound, Self::Conceal];

    /// Whether it is on beside the save with this name, if the player has chosen.
    pub(super) fn read(self, save_name: &str, storage: &impl Storage) -> Option<bool> {
        storage.get(&format!("{save_name}:{}", self.name())).ok()??.parse().ok()
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Sound => "sound",
            Self::Conceal => "conceal",
        }
    }
}

/// The name in the storage of the save with this `key`.
pub(super) fn save_name(key: &str) -> String {
    format!("movegraph:save:{key}")
}

/// Where one save is kept. Where the storage fails, play goes on with what is in memory.
pub(super) struct BrowserSave {
    name: String,
    lineage: Lineage,
    /// Why the last attempt to store failed.
    failure: Option<Notice>,
    /// Something to tell until the player's next command.
    news: Option<Notice>,
}

impl BrowserSave {
    /// Loads into `save` what the storage holds of it.
    pub(super) fn open(
        save: &mut Save,
        first_page_key: Option<&str>,
        storage: &mut impl Storage,
    ) -> Self {
        let name = save_name(save.key());
        let mut store = Self { name, lineage: Lineage::default(), failure: None, news: None };
        if matches!(storage.get(&store.name), Ok(None)) {
            match migrate::inherit(save, first_page_key, storage) {
                Ok(settings) => {
                    settings
                        .into_iter()
                        .for_each(|(setting, is_on)| store.set(setting, is_on, storage));
                }
                Err(_) => store.news = Some(Notice::SetAside),
            }
        }
        store.sync(save, storage);
        store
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
            if self.lineage.latest().is_some() {
                // This goes first, so that a tab which sees the save also sees this.
                storage.set(&self.beside("lineage"), &self.lineage.hashes_up_to(&text))?;
            }
            storage.set(&self.name, &text)?;
            self.lineage.push(text);
            Ok(())
        });
        self.failure = loaded.and(stored).err();
    }

    pub(super) fn import(&mut self, session: &mut Session, text: &str) {
        self.news = Some(match session.import(text.as_bytes()) {
            Ok(()) => Notice::Imported,
            Err(SaveFault::Damaged) => Notice::ImportDamaged,
            Err(SaveFault::Newer) => Notice::ImportNewer,
            Err(SaveFault::Foreign) => Notice::ImportForeign,
        });
    }

    /// Whether `setting` is on, if the player has chosen.
    pub(super) fn is_on(&self, setting: Setting, storage: &impl Storage) -> Option<bool> {
        setting.read(&self.name, storage)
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
        let Some(text) = stored.filter(|text| Some(text.as_str()) != self.lineage.latest()) else {
            return Ok(());
        };
        let hashes = storage.get(&self.beside("lineage"))?.unwrap_or_default();
        if let Some(common) = self.lineage.common_version(&text, &hashes) {
            save.rewind(common.as_bytes());
        }
        match save.load(text.as_bytes()) {
            Ok(()) => {}
            Err(SaveFault::Newer) => return Err(Notice::NewerSave),
            Err(_) => self.set_aside(&text, storage)?,
        }
        self.lineage.push(text);
        Ok(())
    }

    fn set_aside(&mut self, text: &str, storage: &mut impl Storage) -> Result<(), Refused> {
        for name in (1_u32..).map(|number: u32| self.beside(&format!("damaged-{number}"))) {
            if storage.get(&name)?.is_none_or(|earlier| earlier == text) {
                storage.set(&name, text)?;
                break;
            }
        }
        self.news = Some(Notice::SetAside);
        Ok(())
    }
}
