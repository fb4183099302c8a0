//! All the words that a player sees, in one language.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{plurals, printable};

/// Each is `key = phrase` lines and `#` comments. The first has every key.
const TABLES: [(&str, &str); 5] = [
    ("en", include_str!("languages/en.txt")),
    ("fr", include_str!("languages/fr.txt")),
    ("es", include_str!("languages/es.txt")),
    ("de", include_str!("languages/de.txt")),
    ("ru", include_str!("languages/ru.txt")),
];
const RIGHT_TO_LEFT: [&str; 9] = ["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ur", "yi"];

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
        book.phrases.extend(
            entries(table).map(|(key, phrase): (&str, &str)| (key.to_owned(), phrase.to_owned())),
        );
        book
    }

    /// The languages whose phrases come with the library.
    pub fn languages() -> impl Iterator<Item = &'static str> {
        TABLES.into_iter().map(|(tag, _)| tag)
    }

    /// Whether the library has phrases for its language.
    pub fn is_shipped(&self) -> bool {
        Self::languages().any(|tag: &str| self.primary() == tag)
    }

    /// Its language's tag.
    pub fn language(&self) -> &str {
        &self.language
    }

    /// Whether its language is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        RIGHT_TO_LEFT.contains(&self.primary().as_str())
    }

    fn primary(&self) -> String {
        self.language.split('-').next().unwrap_or_default().to_ascii_lowercase()
    }

    /// Every key, with its phrase.
    pub fn phrases(&self) -> impl Iterator<Item = (&str, &str)> {
        self.phrases.iter().map(|(key, phrase): (&String, &String)| (key.as_str(), phrase.as_str()))
    }

    /// Puts `phrase` in the place of the one with this `key`.
    pub fn set(&mut self, key: &str, phrase: &str) -> Result<(), PhraseFault> {
        let (_, english) =
            entries(TABLES[0].1).find(|&(own, _)| own == key).ok_or(PhraseFault::UnknownKey)?;
        let has_stray_brace = pieces(phrase)
            .any(|(text, slot): (&str, &str)| text.contains(['{', '}']) || slot.contains('{'));
        if has_stray_brace
            || !names(phrase).all(|name: &str| names(english).any(|known: &str| known == name))
        {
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
            let form = plurals::form(&self.primary(), value.parse().unwrap_or(u64::MAX));
            said += &parts
                .take(form + 1)
                .last()
                .map_or(value.clone(), |form: &str| form.replace('#', &value));
        }
        said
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
    pub fn exact_clock(&self, time: Duration) -> String {
        format!("{}{}{:02}", self.clock(time), self.get("decimal_point"), time.subsec_millis() / 10)
    }
}

fn entries(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    table
        .lines()
        .filter(|line: &&str| !line.starts_with('#'))
        .filter_map(|line: &str| line.split_once(" = "))
}

/// Each stretch of plain text in `phrase`, with what stands in the braces after it.
fn pieces(phrase: &str) -> impl Iterator<Item = (&str, &str)> {
    phrase.split_inclusive('}').map(|piece: &str| {
        piece.strip_suffix('}').and_then(|piece: &str| piece.split_once('{')).unwrap_or((piece, ""))
    })
}

fn names(phrase: &str) -> impl Iterator<Item = &str> {
    pieces(phrase)
        .filter_map(|(_, slot): (&str, &str)| slot.split('|').next())
        .filter(|name: &&str| !name.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_phrase_with_its_names_and_plural_forms() {
        let english = Phrasebook::default();
        for (tag, table) in TABLES {
            let (book, forms) =
                (Phrasebook::new(tag), (0..200).map(|count| plurals::form(tag, count) + 1).max());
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
                    pieces(phrase).all(
                        |(_, slot)| [Some(0), forms].contains(&Some(slot.matches('|').count()))
                    ),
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
    }
}
