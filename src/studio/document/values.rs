//! Turns TOML's values into JSON, in which the studio reads and changes them, and writes them back.

use serde_json::Value as Json;
use toml_edit::{Key, Value};

/// A string without its quotes, or any other value as JSON.
pub(in crate::studio) fn text_of(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

pub(super) fn to_json(value: &Value) -> Json {
    match value {
        Value::Array(items) => items.iter().map(to_json).collect(),
        Value::InlineTable(table) => {
            table.iter().map(|(key, value)| (key, to_json(value))).collect()
        }
        Value::Boolean(flag) => (*flag.value()).into(),
        Value::Integer(number) => (*number.value()).into(),
        Value::Float(number) => (*number.value()).into(),
        other => other.as_str().into(),
    }
}

/// A long list gets a few items to a line.
pub(super) fn to_toml(value: &Json) -> String {
    const ITEMS_IN_A_LINE: usize = 6;
    let row = |items: &[Json]| Vec::from_iter(items.iter().map(to_toml)).join(", ");
    match value {
        Json::Array(items) if items.len() > ITEMS_IN_A_LINE => {
            let lines = items.chunks(ITEMS_IN_A_LINE).map(row);
            format!("[\n  {},\n]", Vec::from_iter(lines).join(",\n  "))
        }
        Json::Array(items) => format!("[{}]", row(items)),
        Json::Object(table) => {
            let entries = table.iter().map(|(key, value)| key_and_value(&[key], value));
            format!("{{ {} }}", Vec::from_iter(entries).join(", "))
        }
        Json::String(text) => Value::from(text).to_string(),
        other => other.to_string(),
    }
}

pub(super) fn key_and_value(key: &[&str], value: &Json) -> String {
    format!("{} = {}", dotted(key), to_toml(value))
}

pub(super) fn dotted(key: &[&str]) -> String {
    Vec::from_iter(key.iter().map(|&part| Key::new(part).to_string())).join(".")
}
