//! Takes in what earlier pages left in a browser's storage. None of that is ever changed.

use super::store::{Setting, Storage, save_name};
use crate::play::{Save, SaveFault};

/// Adds to `save`, under whose key nothing is stored yet, what a page stored under a former key, or
/// else what a page of release 0.1.0 stored under `first_page_key`. Returns that page's settings.
pub(super) fn inherit(
    save: &mut Save,
    first_page_key: Option<&str>,
    storage: &impl Storage,
) -> Result<Vec<(Setting, bool)>, SaveFault> {
    let fetch = |name: &str| storage.get(name).ok().flatten();
    if let Some(key) = save.inherit(|key| fetch(&save_name(key)).map(String::into_bytes)) {
        let chosen = |setting: Setting| Some((setting, setting.read(&save_name(&key), storage)?));
        return Ok(Setting::ALL.into_iter().filter_map(chosen).collect());
    }
    let Some(text) = first_page_key.and_then(|key| fetch(&format!("movegraph:{key}"))) else {
        return Ok(Vec::new());
    };
    let names = save.import_first_page(&text)?;
    let is_on = |setting: &Setting| names.iter().any(|name| name == setting.name());
    Ok(Setting::ALL.into_iter().filter(is_on).map(|setting| (setting, true)).collect())
}
