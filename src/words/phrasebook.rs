//! All the words that a player sees, in one language.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{grammar, printable};

/// Each is `key = phrase` lines and `#` comments. The first has every key.
const TABLES: [(&str, &str); 5] = [
    ("en", include_str!("languages/en.txt")),
    ("fr", include_str!("languages/fr.txt")),
    ("es", include_str!("languages/es.txt")),
    ("de", include_str!("languages/de.txt")),
    ("ru", include_str!("languages/ru.txt")),
];

/// The phrases of a game, by their keys. The default is English.
///
/// In a phrase, `{name}` stands for a value, and `{name|# move|# moves}` for the plural form that suits
/// a number, with the number in the place of `#`.
///
/// ```
/// use movegraph::words::Phrasebook;
///
/// let russian = Phrasebook::new("ru");
/// assert_eq!(russian.say("task", &[("moves", &22)]), "Достигните цели за 22 хода.");
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Phrasebook {
    language: String,
    phrases: BTreeMap<String, String>,
}

/// Why a phrase cannot take the place of another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PhraseFault {
    /// No phrase has that key.
    UnknownKey,
    /// It has a stray brace, or a `{name}` that is never filled in there. These are the names that are.
    UnknownName(Vec<&'static str>),
}

impl Default for Phrasebook {
    fn default() -> Self {
        Self::new(TABLES[0].0)
    }
}

impl Phrasebook {
    /// The phrases for a `language` tag such as `fr` or `pt-BR`. They are English for one that is not
    /// [shipped](Self::languages).
    pub fn new(language: &str) -> Self {
        let mut book = Self { language: language.to_owned(), phrases: BTreeMap::new() };
        let (_, table) =
            TABLES.into_iter().find(|&(tag, _)| book.primary() == tag).unwrap_or(TABLES[0]);
        book.phrases
            .extend(entries(table).map(|(key, phrase)| (key.to_owned(), phrase.to_owned())));
        book
    }

    /// The languages whose phrases come with the library.
    pub fn languages() -> impl Iterator<Item = &'static str> {
        TABLES.into_iter().map(|(tag, _)| tag)
    }

    /// Whether the library has phrases for its language.
    pub(crate) fn is_shipped(&self) -> bool {
        Self::languages().any(|tag| self.primary() == tag)
    }

    /// Its language's tag.
    pub fn language(&self) -> &str {
        &self.language
    }

    /// Whether its language is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        grammar::is_right_to_left(&self.language)
    }

    fn primary(&self) -> String {
        self.language.split('-').next().unwrap_or_default().to_ascii_lowercase()
    }

    /// Every key, with its phrase.
    pub fn phrases(&self) -> impl Iterator<Item = (&str, &str)> {
        self.phrases.iter().map(|(key, phrase)| (key.as_str(), phrase.as_str()))
    }

    /// Puts `phrase` in the place of the one with this `key`.
    pub fn set(&mut self, key: &str, phrase: &str) -> Result<(), PhraseFault> {
        let (_, english) =
            entries(TABLES[0].1).find(|&(own, _)| own == key).ok_or(PhraseFault::UnknownKey)?;
        let has_stray_brace =
            pieces(phrase).any(|(text, slot)| text.contains(['{', '}']) || slot.contains('{'));
        if has_stray_brace || !names(phrase).all(|name| names(english).any(|known| known == name)) {
            return Err(PhraseFault::UnknownName(names(english).collect()));
        }
        self.phrases.insert(key.to_owned(), printable(phrase));
        Ok(())
    }

    /// The phrase with this `key`, as it stands.
    ///
    /// # Panics
    /// If there is none.
    pub fn get(&self, key: &str) -> &str {
        &self.phrases[key]
    }

    /// The same, with `values` filled in.
    pub fn say(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let mut said = String::new();
        for (text, slot) in pieces(self.get(key)) {
            said += text;
            let mut parts = slot.split('|');
            let name = parts.next();
            let Some((_, value)) = values.iter().find(|&&(own, _)| Some(own) == name) else {
                continue;
            };
            let value = value.to_string();
            let forms: Vec<&str> = parts.collect();
            let form = self.plural_form(key, &value, &forms).unwrap_or("#");
            said += &form.replace('#', &value);
        }
        said
    }

    /// Which of the `forms` in the phrase with this `key` suits `value`. A phrase that has not been
    /// translated follows the rules of English.
    fn plural_form<'a>(&self, key: &str, value: &str, forms: &[&'a str]) -> Option<&'a str> {
        if forms.is_empty() {
            return None;
        }
        let (english, table) = TABLES[0];
        let is_english = entries(table).any(|entry| entry == (key, self.get(key)));
        let language = if is_english { english } else { &self.language };
        grammar::plural_form(language, value.parse().unwrap_or(u64::MAX), forms)
    }

    /// "4:07", or "1:04:07".
    pub fn clock(&self, time: Duration) -> String {
        let seconds = time.as_secs();
        match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
            (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
        }
    }

    /// "4:07.25".
    pub(crate) fn exact_clock(&self, time: Duration) -> String {
        format!("{}{}{:02}", self.clock(time), self.get("decimal_point"), time.subsec_millis() / 10)
    }
}

fn entries(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = "))
}

/// Each stretch of plain text in `phrase`, with what stands in the braces after it.
fn pieces(phrase: &str) -> impl Iterator<Item = (&str, &str)> {
    phrase.split_inclusive('}').map(|piece| {
        piece.strip_suffix('}').and_then(|piece| piece.split_once('{')).unwrap_or((piece, ""))
    })
}

fn names(phrase: &str) -> impl Iterator<Item = &str> {
    pieces(phrase).filter_map(|(_, slot)| slot.split('|').next()).filter(|name| !name.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_phrase_with_its_names_and_plural_forms() {
        let english = Phrasebook::default();
        for (tag, table) in TABLES {
            let (book, forms) = (Phrasebook::new(tag), grammar::plural_form_count(tag));
            assert!(
                book.phrases.keys().eq(english.phrases.keys())
                    && entries(table).count() == book.phrases.len(),
                "{tag}"
            );
            for (key, phrase) in book.phrases() {
                assert_eq!(english.clone().set(key, phrase), Ok(()), "{tag} {key}");
                // The engine's reasons are English, so a translation leaves them out.
                assert!(
                    names(english.get(key))
                        .all(|name| name == "reason" || names(phrase).any(|own| own == name)),
                    "{tag} {key}"
                );
                assert!(
                    pieces(phrase).all(|(_, slot)| [0, forms].contains(&slot.matches('|').count())),
                    "{tag} {key}"
                );
            }
        }
    }

    #[test]
    fn plurals_follow_the_language() {
        let say = |tag, forms: &str, counts: &[u64]| {
            let mut book = Phrasebook::new(tag);
            book.set("task", &format!("{{moves|{forms}}}")).unwrap();
            String::from_iter(counts.iter().map(|count| book.say("task", &[("moves", count)])))
        };
        assert_eq!(
            [say("en", "a|b", &[0, 1, 2, 21]), say("fr-CA", "a|b", &[0, 1, 2, 21])],
            ["babb", "aabb"]
        );
        assert_eq!(say("ru", "a|b|c", &[1, 2, 5, 11, 12, 21, 22, 111, 0]), "abcccabcc");
        assert_eq!(say("ar", "a|b|c|d|e|f", &[0, 1, 2, 3, 11, 100]), "abcdef");
        assert_eq!(say("ru", "a|b#", &[5]), "b5");
        assert_eq!(say("ro", "a|b|c", &[1, 0, 2, 19, 20, 101]), "abbbcb");
        assert_eq!(say("lv", "a|b|c", &[0, 11, 1, 21, 2]), "aabbc");
        assert_eq!(say("sl", "a|b|c|d", &[1, 2, 3, 5, 101]), "abcda");
        assert_eq!([say("pt-BR", "a|b", &[0]), say("pt-PT", "a|b", &[0])], ["a", "b"]);
        // The forms that Czech has for fractions, and French for millions, take no place.
        assert_eq!(say("cs", "a|b|c", &[1, 2, 5]), "abc");
        assert_eq!(say("fr", "a|b|c", &[1, 2, 1_000_000]), "abb");
        assert_eq!(say("RU-a", "a|b|c", &[21, 22, 25]), "abc");
        for tag in ["lv", "cy", "ro", "tlh"] {
            assert_eq!(say(tag, "a|b", &[0, 1, 2, 10]), "babb", "{tag}");
        }
    }

    #[test]
    fn a_phrase_that_is_still_english_has_english_plurals() {
        for tag in ["ja", "lv", "fil", "uk"] {
            let task = Phrasebook::new(tag).say("task", &[("moves", &21)]);
            assert_eq!(task, "Reach the goal in 21 moves.", "{tag}");
        }
    }

    #[test]
    fn the_direction_follows_the_script() {
        for tag in "ar ckb dv fa he ps sd ur yi ug uz-Arab pa-PK ks syr ff-Adlm HE-il".split(' ') {
            assert!(Phrasebook::new(tag).is_right_to_left(), "{tag}");
        }
        for tag in "en uz pa sd-Deva ug-Cyrl ar-Latn tlh".split(' ') {
            assert!(!Phrasebook::new(tag).is_right_to_left(), "{tag}");
        }
    }

    #[test]
    fn commands_that_stand_together_have_different_words() {
        assert_eq!(Phrasebook::new("fr").get("restart"), "Recommencer");
        for book in Phrasebook::languages().map(Phrasebook::new) {
            let keys = ["back", "undo", "redo", "retry", "previous", "next", "continue", "erase"];
            let words = std::collections::BTreeSet::from(keys.map(|key| book.get(key)));
            assert_eq!(words.len(), keys.len(), "{words:?}");
        }
    }
}
