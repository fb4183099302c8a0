//! Typed values out of a TOML document, with a mistake noted for each that is wrong.
//!
//! Deserialising stops at the first mistake. Walking the spanned document finds them all.

use std::cell::RefCell;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Result};
use crate::puzzle::text::source::{Item, Source};
use crate::words::{printable, quoted};

/// Mistakes past this many are not kept, since each takes far more memory than its text.
const MOST_MISTAKES: usize = 10_000;

/// The text of a file, and the mistakes found in it so far.
pub(super) struct Document<'a> {
    text: &'a str,
    mistakes: RefCell<Vec<Error>>,
}

/// A value of the document. Its getters give `None` once they have noted a mistake.
#[derive(Clone, Copy)]
pub(super) struct TomlValue<'a> {
    document: &'a Document<'a>,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// A table whose keys are all known.
pub(super) struct TomlTable<'a>(Vec<TomlValue<'a>>);

/// The tables of a puzzle file, each with its keys. The top level has no name.
pub(crate) const KEYS: [(&str, &[&str]); 8] = [
    (
        "",
        &[
            "format",
            "id",
            "name",
            "description",
            "author",
            "credits",
            "language",
            "show_minimum",
            "game",
            "board",
            "tokens",
            "tour",
            "look",
            "puzzles",
            "levels",
        ],
    ),
    (
        "board",
        &[
            "grid", "width", "height", "depth", "radius", "map", "cells", "edges", "at", "moves",
            "wrap", "walls", "links",
        ],
    ),
    ("tokens", &["goal", "start", "blocks", "metric"]),
    ("tour", &["start", "end", "closed", "given", "waypoints"]),
    (
        "look",
        &[
            "theme",
            "background",
            "panel",
            "text",
            "faint",
            "line",
            "accent",
            "good",
            "bad",
            "hint",
            "board",
            "cell",
            "cell2",
            "cell3",
            "edge",
            "dark",
            "ramp",
            "colours",
            "pictures",
            "image",
            "cover",
            "music",
            "words",
            "preview",
        ],
    ),
    (
        "dark",
        &[
            "background",
            "panel",
            "text",
            "faint",
            "line",
            "accent",
            "good",
            "bad",
            "hint",
            "board",
            "cell",
            "cell2",
            "cell3",
            "edge",
        ],
    ),
    ("puzzles", &["name", "description", "game", "board", "tokens", "tour"]),
    (
        "levels",
        &[
            "chapter",
            "title",
            "text",
            "puzzle",
            "position",
            "distance",
            "given",
            "waypoints",
            "walls",
            "grade",
            "kind",
            "start",
            "end",
            "closed",
            "seed",
            "pass",
        ],
    ),
];

impl<'a> Document<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, mistakes: RefCell::default() }
    }

    pub(super) fn note(&self, mistake: Error) {
        let mut mistakes = self.mistakes.borrow_mut();
        if mistakes.len() < MOST_MISTAKES {
            mistakes.push(mistake);
        }
    }

    /// Every mistake noted, if there was any.
    pub(super) fn check(&self) -> Result<()> {
        Error::gather(self.mistakes.take())
    }

    /// The keys of `table`, which is the one called `name` in [`KEYS`].
    pub(super) fn table(&'a self, name: &str, table: &'a DeTable<'a>) -> TomlTable<'a> {
        let known = KEYS.iter().find(|(table, _)| *table == name).map_or(&[][..], |(_, keys)| keys);
        let mut values = Vec::new();
        for (spanned, value) in table {
            let key: &str = spanned.get_ref();
            if known.contains(&key) {
                values.push(TomlValue { document: self, key, value });
                continue;
            }
            let unknown = Error::new(format!("unknown key {}", quoted(key))).at(spanned.span());
            self.note(match KEYS.iter().find(|(_, keys)| keys.contains(&key)) {
                Some(("", _)) => unknown.fix("move it to the top of the file, above every table"),
                Some(("levels", _)) => unknown.fix("move it under a `[[levels]]`"),
                Some((home, _)) => unknown.fix(format!("move it under `[{home}]`")),
                None => unknown.suggest(key, known.iter().copied()),
            });
        }
        TomlTable(values)
    }
}

impl<'a> TomlTable<'a> {
    pub(super) fn get(&self, key: &str) -> Option<TomlValue<'a>> {
        self.0.iter().copied().find(|value| value.key == key)
    }

    /// The text under `key` on one line, unless there is none.
    pub(super) fn line(&self, key: &str) -> Option<String> {
        self.get(key)?.line().filter(|line| !line.is_empty())
    }
}

impl<'a> TomlValue<'a> {
    pub(super) fn key(self) -> &'a str {
        self.key
    }

    pub(super) fn span(self) -> Range<usize> {
        self.value.span()
    }

    fn source(self) -> &'a str {
        self.document.text.get(self.span()).unwrap_or_default()
    }

    /// Notes a mistake in this value.
    pub(super) fn reject<T>(self, mistake: Error) -> Option<T> {
        self.document.note(mistake.at(self.span()));
        None
    }

    /// What was made of this value, unless that was a mistake.
    pub(super) fn accept<T>(self, made: Result<T>) -> Option<T> {
        made.map_or_else(|mistake| self.reject(mistake), Some)
    }

    /// Notes that this value is not `wanted`, such as `example`.
    pub(super) fn mistyped<T>(self, wanted: &str, example: &str) -> Option<T> {
        let cause = format!(
            "`{}` needs {wanted} here, not {}",
            self.key,
            quoted(self.source().lines().next().unwrap_or_default())
        );
        self.reject(Error::new(cause).fix(format!("write something like {example}")))
    }

    pub(super) fn is_text(self) -> bool {
        self.value.get_ref().is_str()
    }

    pub(super) fn text(self) -> Option<&'a str> {
        self.value
            .get_ref()
            .as_str()
            .or_else(|| self.mistyped("text in quotes", &format!("{} = \"…\"", self.key)))
    }

    /// Its text on one line, with no control characters.
    pub(super) fn line(self) -> Option<String> {
        self.text().map(one_line)
    }

    /// Each line of its text, or each item of a list, with no control characters.
    pub(super) fn lines(self) -> Option<Vec<String>> {
        if self.is_text() {
            return Some(self.text()?.trim().lines().map(one_line).collect());
        }
        self.list(r#"["a line", "another"]"#, Self::line)
    }

    /// What `read` makes of this value's text, with its mistakes pointing into that text.
    pub(super) fn read<T>(self, read: impl FnOnce(&str) -> Result<T>) -> Option<T> {
        self.read_within(self.text()?, read)
    }

    /// As [`Self::read`], for a position or a numbered board, which may be text or a list.
    pub(super) fn read_board<T>(self, read: impl FnOnce(Source) -> Result<T>) -> Option<T> {
        if !self.value.get_ref().is_array() {
            return self.read(|text: &str| read(Source::Text(text)));
        }
        let list = self.item();
        self.read_within(self.source(), |text: &str| read(Source::Parsed(&list, text)))
    }

    fn item(self) -> Item<'a> {
        match (self.value.get_ref(), self.as_integer()) {
            (DeValue::Array(items), _) => {
                Item::List(items.iter().map(|value| Self { value, ..self }.item()).collect())
            }
            (DeValue::String(text), _) => Item::Text(text.as_ref().into()),
            (_, Some(number)) if self.source() != number.to_string() => {
                Item::Text(number.to_string().into())
            }
            _ => Item::Text(self.source().into()),
        }
    }

    fn read_within<T>(self, text: &str, read: impl FnOnce(&str) -> Result<T>) -> Option<T> {
        let start = || Some(self.span().start + self.source().find(text)?);
        let place = |mistake: Error| {
            mistake.context(format_args!("in `{}`", self.key)).within(self.span(), start())
        };
        read(text).map_err(|mistake| self.document.note(place(mistake))).ok()
    }

    /// A cell's name, which may be written as a bare number.
    pub(super) fn name(self) -> Option<&'a str> {
        if self.value.get_ref().is_integer() { Some(self.source()) } else { self.text() }
    }

    /// The one of `choices` that this value names, in any letter case.
    pub(super) fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let text = self.text()?;
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        chosen.map(|(_, choice)| *choice).or_else(|| {
            let unknown = Error::new(format!("unknown {} {}", self.key, quoted(text)));
            self.reject(unknown.suggest(text, choices.iter().map(|(name, _)| *name)))
        })
    }

    pub(super) fn flag(self) -> Option<bool> {
        self.value
            .get_ref()
            .as_bool()
            .or_else(|| self.mistyped("true or false", &format!("{} = true", self.key)))
    }

    fn as_integer(self) -> Option<i128> {
        let integer = self.value.get_ref().as_integer()?;
        i128::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    /// A whole number of at least `least`.
    pub(super) fn whole(self, least: u64) -> Option<u64> {
        let number = self.as_integer().filter(|&number| number >= least.into());
        number
            .map(|number| number.try_into().unwrap_or(u64::MAX))
            .or_else(|| self.mistyped(&format!("a whole number from {least} up"), "1"))
    }

    pub(super) fn coordinate(self) -> Option<f64> {
        let float = || self.value.get_ref().as_float()?.as_str().parse::<f64>().ok();
        let number = self.as_integer().map(|number| number as f64).or_else(float);
        number
            .filter(|number| number.abs() <= 1e12)
            .or_else(|| self.mistyped("a number within ±1e12", "1.5"))
    }

    /// What `read` makes of each item of a list such as `example`. Every item is read.
    pub(super) fn list<T>(
        self,
        example: &str,
        read: impl FnMut(Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let items = self.value.get_ref().as_array().or_else(|| self.mistyped("a list", example))?;
        let read: Vec<Option<T>> =
            items.iter().map(|value| Self { value, ..self }).map(read).collect();
        read.into_iter().collect()
    }

    /// What `read` makes of both items of a pair such as `example`.
    pub(super) fn pair<T>(self, example: &str, read: impl Fn(Self) -> Option<T>) -> Option<[T; 2]> {
        match self.value.get_ref().as_array().map(|items| &items[..]) {
            Some([a, b]) => {
                read(Self { value: a, ..self }).zip(read(Self { value: b, ..self })).map(Into::into)
            }
            _ => self.mistyped("a pair", example),
        }
    }

    /// The entries of a table whose keys are the author's own, if this is a table.
    pub(super) fn entries(self) -> Option<impl Iterator<Item = (&'a str, Self)>> {
        let table = self.value.get_ref().as_table()?;
        Some(table.iter().map(move |(key, value)| (&**key.get_ref(), Self { value, ..self })))
    }

    pub(super) fn table(self) -> Option<TomlTable<'a>> {
        let table = self
            .value
            .get_ref()
            .as_table()
            .or_else(|| self.mistyped("a table", &format!("[{}]", self.key)))?;
        Some(self.document.table(self.key, table))
    }
}

fn one_line(text: &str) -> String {
    printable(&Vec::from_iter(text.split_whitespace()).join(" "))
}
