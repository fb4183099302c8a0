//! A puzzle file that is changed in place, so that its author's comments and layout stay.

use std::fmt;

use serde_json::Value as Json;
use toml_edit::{
    ArrayOfTables, Decor, DocumentMut, InlineTable, Item, RawString, Table, TomlError, Value,
};

use crate::error::{Error, Result};

/// A path names a value by its keys from the top, with a level's index as one of them.
#[derive(Clone, Default)]
pub(super) struct Document(DocumentMut);

impl Document {
    pub(super) fn parse(text: &str) -> Result<Self> {
        text.parse()
            .map(Self)
            .map_err(|_: TomlError| Error::new("the file is not TOML").fix("mend its text first"))
    }

    pub(super) fn get(&self, path: &[&str]) -> Option<&Item> {
        path.iter().try_fold(self.0.as_item(), |item: &Item, &key: &&str| {
            match key.parse::<usize>() {
                Ok(index) if !item.is_table_like() => item.get(index),
                _ => item.get(key),
            }
        })
    }

    /// The text at `path`, or a list there as it is written.
    pub(super) fn text(&self, path: &[&str]) -> Option<String> {
        let value = self.get(path)?.as_value()?;
        Some(
            value
                .as_str()
                .map_or_else(|| value.clone().decorated("", "").to_string(), str::to_owned),
        )
    }

    /// The item at `path`. Any missing tables are made, with a heading only at the top.
    fn reach(&mut self, path: &[&str]) -> Option<&mut Item> {
        if let [top, _, ..] = *path
            && !self.0.contains_key(top)
        {
            let table = self.last_table();
            self.0.insert(top, Item::Table(table));
        }
        let mut item = self.0.as_item_mut();
        for &key in path {
            if item.is_none() {
                *item = Item::Value(InlineTable::new().into());
            }
            item = match key.parse::<usize>() {
                Ok(index) if !item.is_table_like() => item.get_mut(index),
                _ => item.get_mut(key),
            }?;
        }
        Some(item)
    }

    /// A new table for the file's end. Any comments that are there stay above it, with what they follow.
    fn last_table(&mut self) -> Table {
        let (mut table, comments) =
            (Table::new(), written(Some(self.0.trailing())).trim_end().to_owned());
        table.set_position(Some(isize::MAX));
        if !comments.is_empty() {
            table.decor_mut().set_prefix(comments + "\n\n");
            self.0.set_trailing("");
        }
        table
    }

    pub(super) fn set(&mut self, path: &[&str], value: impl Into<Value>) {
        let (Some(item), mut value) = (self.reach(path), value.into()) else { return };
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
        self.tidy(&path[..path.len().saturating_sub(1)]);
    }

    /// Evens out the spaces of a table on one line.
    fn tidy(&mut self, path: &[&str]) {
        if let Some(table) = self.reach(path).and_then(Item::as_inline_table_mut) {
            table.fmt();
        }
    }

    /// Sets a list, or removes it if it has no items.
    pub(super) fn set_list(&mut self, path: &[&str], items: Vec<Value>) {
        if items.is_empty() { self.remove(path) } else { self.set(path, list(items)) }
    }

    /// The comments of what is removed pass to the last key of its table, or else to the file's end.
    pub(super) fn remove(&mut self, path: &[&str]) {
        let (Some(item), Some((key, parent))) = (self.get(path), path.split_last()) else { return };
        let after = item.as_value().and_then(|value: &Value| value.decor().suffix()).cloned();
        let Some(table) = self.reach(parent).and_then(Item::as_table_like_mut) else { return };
        let before = table.key(key).and_then(|key| key.leaf_decor().prefix()).cloned();
        let lines = [&before, &after].into_iter().flat_map(|raw| written(raw.as_ref()).lines());
        let comments: String = lines
            .filter(|line: &&str| line.contains('#'))
            .map(|line: &str| format!("{}\n", line.trim()))
            .collect();
        table.remove(key);
        let heir = table.iter_mut().filter(|(_, item)| item.is_value()).last();
        match heir {
            _ if comments.is_empty() => {}
            Some((mut heir, _)) => {
                let decor: &mut Decor = heir.leaf_decor_mut();
                decor.set_prefix(comments + written(decor.prefix()));
            }
            None => {
                let trailing = written(Some(self.0.trailing())).to_owned();
                self.0.set_trailing(comments + &trailing);
            }
        }
        if self.get(parent).and_then(Item::as_inline_table).is_some_and(InlineTable::is_empty) {
            self.remove(parent);
        } else {
            self.tidy(parent);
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
            Some((path.iter().map(|&key: &&str| key.to_owned()).collect(), self.text(&path)?))
        };
        paths
            .chain(["image", "cover", "music"].map(|key: &str| vec!["look", key]))
            .filter_map(named)
            .collect()
    }

    /// The same file with only its `[board]`, less any walls and links.
    pub(super) fn bare_board(&self) -> String {
        let mut bare = self.clone();
        bare.0.retain(|key: &str, _: &mut Item| key == "board");
        ["walls", "links"].into_iter().for_each(|key: &str| bare.remove(&["board", key]));
        bare.to_string()
    }

    /// The indexes of the levels that are played on the file's own board, as paths have them.
    pub(super) fn own_levels(&self) -> Vec<String> {
        let indexes = (0..)
            .map(|index: usize| index.to_string())
            .take_while(|index: &String| self.get(&["levels", index]).is_some());
        indexes.filter(|index: &String| self.get(&["levels", index, "puzzle"]).is_none()).collect()
    }

    /// Lets `change` add to the levels, remove some or reorder them. Each keeps its comments.
    pub(super) fn change_levels(&mut self, change: impl FnOnce(&mut Vec<Table>)) {
        let old =
            self.0.remove("levels").and_then(|levels: Item| levels.into_array_of_tables().ok());
        let mut levels: Vec<Table> = old.into_iter().flatten().collect();
        let places: Vec<Option<isize>> = levels.iter().map(Table::position).collect();
        change(&mut levels);
        for (index, level) in levels.iter_mut().enumerate() {
            level.set_position(
                places.get(index).or(places.last()).copied().flatten().or(Some(isize::MAX)),
            );
        }
        if let Some(first) = levels.first_mut().filter(|_| places.is_empty()) {
            *first.decor_mut() = self.last_table().decor().clone();
        }
        if !levels.is_empty() {
            self.0.insert("levels", Item::ArrayOfTables(ArrayOfTables::from_iter(levels)));
        }
    }

    /// All its values, for the forms that show them.
    pub(super) fn values(&self) -> Json {
        self.0.as_item().clone().into_value().map_or(Json::Null, |value: Value| to_json(&value))
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn written(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// A list, with a few items to a line if it is long.
pub(super) fn list(items: Vec<Value>) -> Value {
    const ITEMS_IN_A_LINE: usize = 6;
    let mut list = toml_edit::Array::from_iter(items);
    if list.len() > ITEMS_IN_A_LINE {
        list.iter_mut()
            .step_by(ITEMS_IN_A_LINE)
            .for_each(|item: &mut Value| item.decor_mut().set_prefix("\n  "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    list.into()
}

/// Cells' texts in reading order, in `rows` of these lengths.
pub(super) fn drawing(rows: &[usize], texts: &[String]) -> String {
    let (width, mut rest) =
        (texts.iter().map(|text: &String| text.chars().count()).max().unwrap_or(0), texts.iter());
    let line = |&cells: &usize| {
        Vec::from_iter(rest.by_ref().take(cells).map(|text: &String| format!("{text:>width$}")))
            .join(" ")
    };
    if rows.len() == 1 {
        texts.join(" ")
    } else {
        Vec::from_iter(rows.iter().map(line)).join("\n") + "\n"
    }
}

fn to_json(value: &Value) -> Json {
    match value {
        Value::Array(items) => items.iter().map(to_json).collect(),
        Value::InlineTable(table) => {
            table.iter().map(|(key, value): (&str, &Value)| (key, to_json(value))).collect()
        }
        Value::Boolean(flag) => (*flag.value()).into(),
        Value::Integer(number) => (*number.value()).into(),
        other => other.as_str().into(),
    }
}
