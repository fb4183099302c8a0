//! The small pieces that messages are made of, so that a front end's read like the library's; and
//! the [`Phrasebook`] of all that a player reads.

mod grammar;
mod phrasebook;

use std::fmt;

pub use phrasebook::{PhraseFault, Phrasebook};

/// `text` with control characters spelled out, so that it cannot command a terminal. So are those
/// that break a line or reverse the direction of what follows them.
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    let is_command =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_command(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

/// A user's word in backticks, cut short if it is long.
#[doc(hidden)]
pub fn quoted(word: &str) -> String {
    match word.char_indices().nth(60) {
        Some((cut, _)) => format!("`{}…`", printable(&word[..cut])),
        None => format!("`{}`", printable(word)),
    }
}

/// The first few `items` with commas between them, and how many more there are.
#[doc(hidden)]
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    listed_first(16, items)
}

/// The same, with at most so many of them.
pub(crate) fn listed_first(most: usize, items: impl IntoIterator<Item = String>) -> String {
    let mut items = items.into_iter();
    let first = items.by_ref().take(most).collect::<Vec<String>>().join(", ");
    match items.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

/// What is wrong with some JSON. Where a value has the wrong type, serde would name a type of this program's.
pub(crate) fn json_mistake(error: &serde_json::Error) -> String {
    let text = error.to_string();
    if !["invalid type", "invalid length", "invalid value"]
        .iter()
        .any(|kind| text.starts_with(kind))
    {
        return text;
    }
    format!("the value at line {}, column {} does not belong there", error.line(), error.column())
}

/// A number with its noun: "1 cell", "1,000 cells".
#[doc(hidden)]
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A whole number with commas between its thousands.
#[doc(hidden)]
pub fn grouped(number: impl fmt::Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (i, digit) in digits.chars().enumerate() {
        if i > 0 && (digits.len() - i).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// An amount of memory in the largest unit that it fills: "512 MB", "1.5 GB".
#[doc(hidden)]
pub fn bytes(count: u64) -> String {
    const UNITS: [&str; 7] = ["bytes", "kB", "MB", "GB", "TB", "PB", "EB"];
    let power = count.max(1).ilog(1024);
    let amount = count as f64 / 1024_f64.powi(power as i32);
    let decimals = usize::from(power > 0 && amount < 10.0);
    format!("{amount:.decimals$} {}", UNITS[power as usize])
}
