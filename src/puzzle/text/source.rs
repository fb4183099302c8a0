//! What a board is read from: plain text, or a list that the parser of JSON or TOML has read.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::respelling;
use super::sheet::{self, Comments, Row, Sheet};
use crate::caps::{self, Cap};
use crate::error::{Error, Result};
use crate::words::{counted, listed, quoted};

/// How much text there may be for each cell of a board. Margins, tall cells and a second board all
/// take some.
const FIELDS_A_CELL: u64 = 16;
const BYTES_A_CELL: u64 = 1024;

/// A value of a parsed document.
#[derive(Clone, Debug)]
pub(crate) enum Item<'a> {
    Text(Cow<'a, str>),
    List(Vec<Self>),
}

impl Item<'_> {
    pub(super) fn of_json(value: Value) -> Self {
        match value {
            Value::Null => Self::Text("".into()),
            Value::String(text) => Self::Text(text.into()),
            Value::Array(items) => Self::List(items.into_iter().map(Self::of_json).collect()),
            other => Self::Text(other.to_string().into()),
        }
    }

    /// Adds the rows that this makes. A list of texts is one row, unless each text is a row itself.
    fn add_rows<'s>(&'s self, rows: &mut Vec<Vec<&'s str>>) -> Result<()> {
        let items = match self {
            Self::List(items) => items,
            Self::Text(text) => {
                let cut = Sheet::cut(text, Comments::BetweenWords).map_err(Error::unplaced)?;
                let before = rows.len();
                rows.extend(cut.rows.into_iter().map(|row| row.fields));
                // An empty text is an empty field, and one such as `#` is at fault.
                rows.extend((rows.len() == before).then(|| vec![text.trim()]));
                return Ok(());
            }
        };
        let are_texts = |a: &Self, b: &Self| matches!((a, b), (Self::Text(_), Self::Text(_)));
        for neighbours in items.chunk_by(are_texts) {
            let mut groups = Vec::new();
            neighbours.iter().try_for_each(|item| item.add_rows(&mut groups))?;
            match neighbours[0] {
                Self::Text(_) => rows.extend(sheet::grouped_in_rows(groups.into_iter())),
                Self::List(_) => rows.extend(groups),
            }
        }
        Ok(())
    }
}

/// Something to read a board from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source<'a> {
    /// Text, which may turn out to be JSON.
    Text(&'a str),
    /// A parsed value, and the text that it was parsed from.
    Parsed(&'a Item<'a>, &'a str),
}

/// Where a JSON object may hold a position. The first is the engine's own.
pub(super) const POSITION_KEYS: &[&str] =
    &["position", "start", "initial", "board", "tiles", "state"];

/// The keys under which a JSON object may hold a goal.
pub(super) const GOAL_KEYS: &[&str] = &["goal", "position", "board", "tiles", "state"];

/// How to make a sheet of a source.
#[derive(Clone, Copy)]
pub(super) struct SheetRequest {
    /// The cells of the board's bounding box.
    pub(super) cells: u64,
    pub(super) comments: Comments,
    /// Where in a JSON object to look for the board.
    pub(super) keys: &'static [&'static str],
}

impl Source<'_> {
    /// What `reader` makes of this as a sheet.
    pub(super) fn read<T>(
        self,
        request: SheetRequest,
        reader: &dyn Fn(Sheet) -> Result<T>,
    ) -> Result<T> {
        match self {
            Self::Parsed(Item::Text(text), _) => {
                Source::Text(text).read(request, reader).map_err(Error::unplaced)
            }
            Self::Parsed(list, text) => {
                let mut rows = Vec::new();
                list.add_rows(&mut rows)?;
                let row = |(line, fields)| Row { fields, text: "", line, band: None };
                let rows = rows.into_iter().enumerate().map(row).collect();
                reader(Sheet { text, rows, ..Sheet::default() })
            }
            Self::Text(text) => {
                check_length(text, request.cells)?;
                if let Some(json) = json(text) {
                    let JsonField { value, others, .. } = field(json, request.keys)?;
                    let read =
                        |sheet: Sheet| reader(Sheet { unread_keys: others.clone(), ..sheet });
                    let item = Item::of_json(value);
                    return Source::Parsed(&item, "").read(request, &read).map_err(Error::unplaced);
                }
                // A typographic character is a label if it can be, and only then part of a box.
                // Likewise a dash is a blank or a rule if it can be.
                let read = |text: &str| reader(Sheet::cut(text, request.comments)?);
                let read_with_dashes = |text: &str| {
                    let again = || read(&respelling::with_plain_dashes(text)?).ok();
                    read(text).or_else(|error| again().ok_or(error))
                };
                read_with_dashes(text)
                    .or_else(|error| read_with_dashes(&respelling::in_ascii(text).ok_or(error)?))
            }
        }
    }
}

/// The list or object that `text` is, if it is JSON.
pub(super) fn json(text: &str) -> Option<Value> {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    text.starts_with(['[', '{']).then(|| serde_json::from_str(text).ok())?
}

/// What is read of some JSON.
pub(super) struct JsonField {
    pub(super) key: &'static str,
    pub(super) value: Value,
    /// The keys that are left, unless this is an answer of the engine's.
    pub(super) others: Vec<String>,
}

/// The first of `keys` that an object has. A list is its own value.
pub(super) fn field(json: Value, keys: &[&'static str]) -> Result<JsonField> {
    let Value::Object(mut object) = json else {
        return Ok(JsonField { key: "", value: json, others: Vec::new() });
    };
    let Some((key, value)) = take(&mut object, keys) else {
        let keys = listed(keys.iter().copied().map(quoted));
        return Err(Error::new("this JSON holds nothing to read here")
            .fix(format!("give it one of {keys}")));
    };
    let others =
        if object.contains_key("status") { Vec::new() } else { object.keys().cloned().collect() };
    Ok(JsonField { key, value, others })
}

/// Removes the first of `keys` that begins a key of `object`, as `goal` does `Goal_state`.
pub(super) fn take(
    object: &mut Map<String, Value>,
    keys: &[&'static str],
) -> Option<(&'static str, Value)> {
    keys.iter().find_map(|&key| {
        let is_it = |(own, value): &(&String, &Value)| {
            own.to_lowercase().starts_with(key) && (value.is_array() || value.is_string())
        };
        let own = object.iter().find(is_it)?.0.clone();
        Some((key, object.remove(&own)?))
    })
}

/// About how many fields `text` has, and no fewer. This takes no memory.
pub(super) fn most_fields(text: &str) -> u64 {
    let is_gap = |c: char| c.is_whitespace() || "|;,/[]()".contains(c);
    let mut after_gap = true;
    let ends_a_field = |c: &char| {
        let was_after_gap = std::mem::replace(&mut after_gap, is_gap(*c));
        "|;,\t#[{".contains(*c) || (was_after_gap && !after_gap)
    };
    text.chars().filter(ends_a_field).count() as u64
}

/// Refuses text that is far too long for this many `cells`, before memory is spent on its fields.
pub(super) fn check_length(text: &str, cells: u64) -> Result<()> {
    let admit = |found: u64, spare: Cap, for_each_cell: u64| {
        let context = format!("for {}", counted(cells as usize, "cell"));
        spare.admit(found.saturating_sub(for_each_cell * cells)).map_err(|error| {
            error.context(context).fix("give one board; `solve --batch` takes many")
        })
    };
    admit(text.len() as u64, caps::SPARE_BYTES, BYTES_A_CELL)?;
    let is_short = text.len() as u64 <= caps::SPARE_FIELDS.most;
    admit(if is_short { 0 } else { most_fields(text) }, caps::SPARE_FIELDS, FIELDS_A_CELL)
}
