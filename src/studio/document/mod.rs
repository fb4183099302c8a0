//! A puzzle file that is changed in place, so that its author's comments and layout stay.
//!
//! toml_edit finds where each value is written, and a change replaces only that part of the text.
//! A comment inside a value that is removed, or that changes its shape, moves to the line above.
//! Only [`Document::remove_level`] deletes comments.

mod layout;
mod syntax;
mod values;

use std::collections::BTreeSet;
use std::fmt;

use serde_json::{Value as Json, json};
use toml_edit::{Item, TableLike, Value};

use self::layout::{Layout, Span, Splice};
#[cfg(test)]
pub(super) use self::syntax::Syntax;
pub(super) use self::syntax::syntax_of;
pub(super) use self::values::text_of;
use self::values::{dotted, key_and_value, to_json, to_toml};
use crate::error::{Error, Result};
use crate::puzzle::PuzzleName;

/// A path names a value by its keys from the top. An index into a list is such a key.
#[derive(Clone)]
pub(super) struct Document {
    root: Item,
    layout: Layout,
    /// The layout's last line always has an end, which is left out again if the author's had none.
    lacks_last_line_end: bool,
}

impl Document {
    /// The lines of `text` must end in `\n` alone, as a draft's do.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let lacks_last_line_end = !text.is_empty() && !text.ends_with('\n');
        let text = if lacks_last_line_end { format!("{text}\n") } else { text.to_owned() };
        let root = toml_edit::Document::parse(text.as_str())
            .map_err(|_| Error::new("the file is not TOML").fix("mend its text first"))?
            .into_item();
        Ok(Self { root, layout: Layout::new(text), lacks_last_line_end })
    }

    fn get(&self, path: &[&str]) -> Option<&Item> {
        path.iter().try_fold(&self.root, |item, &key| match key.parse::<usize>() {
            Ok(index) if !item.is_table_like() => item.get(index),
            _ => item.get(key),
        })
    }

    pub(super) fn has(&self, path: &[&str]) -> bool {
        self.get(path).is_some()
    }

    /// What stands at `path`, or null.
    pub(super) fn value(&self, path: &[&str]) -> Json {
        let value = self.get(path).and_then(|item| item.clone().into_value().ok());
        value.map_or(Json::Null, |value| to_json(&value))
    }

    /// The text at `path`, or any other value there as JSON.
    pub(super) fn text(&self, path: &[&str]) -> Option<String> {
        self.has(path).then(|| text_of(&self.value(path)))
    }

    /// The items of the list at `path`, if there is one.
    pub(super) fn items(&self, path: &[&str]) -> Vec<Json> {
        match self.value(path) {
            Json::Array(items) => items,
            _ => Vec::new(),
        }
    }

    /// The path of each picture and sound of the look, with its file's name.
    pub(super) fn assets(&self) -> Vec<(Vec<String>, String)> {
        let pictures = self.get(&["look", "pictures"]).and_then(Item::as_table_like);
        let paths = pictures
            .iter()
            .flat_map(|table| table.iter())
            .map(|(label, _)| vec!["look", "pictures", label]);
        let named = |path: Vec<&str>| {
            Some((path.iter().map(|&key| key.to_owned()).collect(), self.text(&path)?))
        };
        paths
            .chain(["image", "cover", "music"].map(|key| vec!["look", key]))
            .filter_map(named)
            .collect()
    }

    /// The names of the other files that levels are played on.
    pub(super) fn level_files(&self) -> BTreeSet<String> {
        let is_a_file = |name: &&str| {
            matches!(PuzzleName::by_spelling(name), PuzzleName::File(_))
                && !self.has(&["puzzles", name])
        };
        let levels = self.items(&["levels"]);
        let puzzles = levels.iter().filter_map(|level| level["puzzle"].as_str());
        puzzles.filter(is_a_file).map(str::to_owned).collect()
    }

    /// A file with only this one's `[board]`, less any walls and links.
    pub(super) fn bare_board(&self) -> String {
        let mut board = self.value(&["board"]);
        if let Some(board) = board.as_object_mut() {
            board.retain(|key, _| key != "walls" && key != "links");
        }
        key_and_value(&["board"], &board)
    }

    /// The indexes of the levels that are played on the file's own board, as paths have them.
    pub(super) fn own_levels(&self) -> Vec<String> {
        let indexes = (0..self.level_spans().len()).map(|index| index.to_string());
        indexes.filter(|index| !self.has(&["levels", index, "puzzle"])).collect()
    }

    /// Sets a value, and makes any table on its path that is missing.
    pub(super) fn set(&mut self, path: &[&str], value: impl Into<Json>) -> Result<()> {
        self.set_all(vec![(path.to_vec(), value.into())])
    }

    /// The same for many values. Those that exist are replaced in one pass over the text.
    pub(super) fn set_all(&mut self, values: Vec<(Vec<&str>, Json)>) -> Result<()> {
        let (mut splices, mut missing) = (Vec::new(), Vec::new());
        for (path, new) in values {
            match self.get(&path) {
                Some(Item::Value(old)) => self.replace(old, &new, &mut splices),
                Some(_) => return Err(unexpected_shape()),
                None => missing.push((path, new)),
            }
        }
        self.splice(splices)?;
        missing.into_iter().try_for_each(|(path, new)| self.insert(&path, new))
    }

    /// Two lists of one length are compared item by item, so that the comments in them stay put.
    fn replace(&self, old: &Value, new: &Json, splices: &mut Vec<Splice>) {
        match (old, new) {
            (Value::Array(old), Json::Array(new)) if old.len() == new.len() => {
                old.iter().zip(new).for_each(|(old, new)| self.replace(old, new, splices));
            }
            _ if to_json(old) == *new => {}
            // `drawing` has put any comments of the old string into the new one.
            (Value::String(_), _) => splices.push(Splice(written_at(old.span()), to_toml(new))),
            _ => {
                let span = written_at(old.span());
                splices.extend(self.layout.rescue_comments(&span));
                splices.push(Splice(span, to_toml(new)));
            }
        }
    }

    /// Adds a key to the innermost table on its path that has a header or braces.
    fn insert(&mut self, path: &[&str], value: Json) -> Result<()> {
        let existing = (1..path.len()).take_while(|&depth| self.has(&path[..depth])).count();
        let table = |depth| self.get(&path[..depth]).and_then(Item::as_table_like);
        let parent = table(existing).ok_or_else(unexpected_shape)?;
        let host = match (1..=existing).rfind(|&depth| table(depth).is_some_and(|t| !t.is_dotted()))
        {
            Some(depth) => depth,
            // A new table of the top level gets a header.
            None => usize::from(existing == 0 && path.len() > 1),
        };
        let (key, inline_keys) = path.split_at(existing.max(host) + 1);
        let value = inline_keys.iter().rfold(value, |value, &key| json!({ key: value }));
        let (entry, layout) = (key_and_value(&key[host..], &value), &self.layout);
        let splices = match (self.get(&path[..host]), end_of_values(parent)) {
            (Some(Item::Value(braces)), _) => layout.add_entry(&written_at(braces.span()), &entry),
            (Some(_), Some(end)) => vec![layout.add_line(end, &entry)],
            _ if host == 0 => vec![layout.add_first_line(&entry)],
            (Some(Item::Table(table)), None) if !table.is_implicit() => {
                vec![layout.add_line(written_at(table.span()).end, &entry)]
            }
            _ => {
                let table = format!("[{}]\n{entry}", dotted(&path[..host]));
                vec![layout.add_table(layout.text().len(), &table)]
            }
        };
        self.splice(splices)
    }

    /// Removes a value, if it is there, and any inline table that held nothing else.
    pub(super) fn remove(&mut self, path: &[&str]) -> Result<()> {
        let (Some(Item::Value(value)), Some((key, above))) = (self.get(path), path.split_last())
        else {
            return Ok(());
        };
        let (mut entry, parent) = (written_at(value.span()), self.get(above));
        let is_level = matches!(above, ["levels", _]);
        if parent
            .and_then(Item::as_inline_table)
            .is_some_and(|table| table.len() == 1 && !table.is_dotted() && !is_level)
        {
            return self.remove(above);
        }
        if let Some(key) = parent.and_then(Item::as_table_like).and_then(|table| table.key(key)) {
            entry.start = self.layout.start_of_dotted_key(written_at(key.span()).start);
        }
        let mut splices = self.layout.cut(&entry);
        splices.extend(self.layout.rescue_comments(&entry));
        self.splice(splices)
    }

    /// Changes a list, or makes it. `revised` says what becomes of each of its items: a value, which
    /// inherits the item's comments, or nothing. The `added` items come last.
    pub(super) fn revise_list(
        &mut self,
        path: &[&str],
        revised: Vec<Option<Json>>,
        added: Vec<Json>,
    ) -> Result<()> {
        if !self.has(path) {
            return self.set(path, added);
        }
        for index in (0..revised.len()).rev().filter(|&index| revised[index].is_none()) {
            self.remove(&[path, &[&index.to_string()]].concat())?;
        }
        self.set(path, Vec::from_iter(revised.into_iter().flatten()))?;
        added.iter().try_for_each(|item| self.push(path, item))
    }

    fn push(&mut self, path: &[&str], item: &Json) -> Result<()> {
        let list = self.get(path).and_then(Item::as_array).ok_or_else(unexpected_shape)?;
        self.splice(self.layout.add_entry(&written_at(list.span()), &to_toml(item)))
    }

    /// Adds a last level, with one key.
    pub(super) fn add_level(&mut self, key: &str, value: &Json) -> Result<()> {
        if self.get(&["levels"]).is_some_and(|levels| !levels.is_array_of_tables()) {
            return self.push(&["levels"], &json!({ key: value }));
        }
        let end = self.level_spans().last().map_or(self.layout.text().len(), |last| last.end);
        let level = format!("[[levels]]\n{}", key_and_value(&[key], value));
        self.splice(vec![self.layout.add_table(end, &level)])
    }

    /// Removes a level with its own comments: those in it, beside it and directly above it.
    pub(super) fn remove_level(&mut self, index: usize) -> Result<()> {
        let level = self.level_spans().into_iter().nth(index);
        self.splice(level.map_or_else(Vec::new, |level| self.layout.cut_with_comments(&level)))
    }

    /// Moves a level with its own comments. Where levels share a line, those around them stay.
    pub(super) fn move_level(&mut self, from: usize, to: usize) -> Result<()> {
        let levels = self.level_spans();
        if from >= levels.len() {
            return Ok(());
        }
        let mut order = Vec::from_iter(0..levels.len());
        order.remove(from);
        order.insert(to.min(order.len()), from);
        let comments: Option<Vec<[Span; 2]>> =
            levels.iter().map(|level| self.layout.own_comments(level)).collect();
        let copy =
            |to: &Span, from: &Span| Splice(to.clone(), self.layout.text()[from.clone()].into());
        let mut splices = Vec::new();
        for (place, level) in order.into_iter().enumerate() {
            splices.push(copy(&levels[place], &levels[level]));
            if let Some(own) = &comments {
                splices.extend([0, 1].map(|side| copy(&own[place][side], &own[level][side])));
            }
        }
        self.splice(splices)
    }

    /// Where each level is written, in bytes.
    pub(super) fn level_spans(&self) -> Vec<Span> {
        let span = |level: &Item| {
            let own = written_at(level.span());
            own.start..level.as_table().and_then(|table| end_of_values(table)).unwrap_or(own.end)
        };
        (0..).map_while(|index: usize| self.get(&["levels"])?.get(index)).map(span).collect()
    }

    fn splice(&mut self, splices: Vec<Splice>) -> Result<()> {
        if !splices.is_empty() {
            let new = Self::parse(&self.layout.spliced(splices)).map_err(|_| unexpected_shape())?;
            (self.root, self.layout) = (new.root, new.layout);
        }
        Ok(())
    }
}

impl Default for Document {
    fn default() -> Self {
        Self::parse("").expect("an empty file is TOML")
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.layout.text();
        f.write_str(text.strip_suffix('\n').filter(|_| self.lacks_last_line_end).unwrap_or(text))
    }
}

fn unexpected_shape() -> Error {
    Error::new("the file has something else where this value belongs").fix("mend its text first")
}

fn written_at(span: Option<Span>) -> Span {
    span.expect("all that was parsed has a span")
}

/// Where the last value of `table` ends, counting those of its dotted keys.
fn end_of_values(table: &dyn TableLike) -> Option<usize> {
    table.get_values().iter().map(|(_, value)| written_at(value.span()).end).max()
}
