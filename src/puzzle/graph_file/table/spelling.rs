//! How the fields of a table name its cells. A table does not declare them, so each new spelling
//! would be another cell.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::rows::{is_missing, plain, whole};
use super::{SAY_GRAPHML, two_readings};
use crate::error::{Error, Result};
use crate::puzzle::text::check_for_spreadsheet_error;
use crate::words::quoted;

pub(super) struct Spelling {
    are_numbers: bool,
    /// Whether every name is written as a float. `2.0` then keeps its spelling, since no `2` could
    /// mean the same cell.
    are_all_floats: bool,
}

impl Spelling {
    /// The spelling of `names`. It is an error if two of them may be one cell, as `Oslo` and `oslo` may.
    pub(super) fn of<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Result<Self> {
        names.clone().try_for_each(check_for_spreadsheet_error).map_err(Error::unplaced)?;
        let names = names.filter(|name| !is_missing(name));
        let spelling = Self {
            are_numbers: names.clone().all(|name| whole(name).is_some()),
            are_all_floats: names.clone().all(|name| name.ends_with(".0")),
        };
        let mut by_look = FxHashMap::default();
        for name in names.map(|name| spelling.name(name)) {
            let earlier = by_look.entry(look(&name)).or_insert_with(|| name.clone());
            if *earlier != name && !earlier.nfc().eq(name.nfc()) {
                let subject = format!("{} and {}", quoted(earlier), quoted(&name));
                let readings = [("one cell", "spell them alike"), ("two", SAY_GRAPHML)];
                return Err(two_readings(&subject, readings));
            }
        }
        Ok(spelling)
    }

    /// Among whole numbers, `2.0` is `2`: pandas writes a column so if it ever had a gap.
    pub(super) fn name<'a>(&self, field: &'a str) -> Cow<'a, str> {
        if self.are_numbers && !self.are_all_floats { plain(field) } else { field.into() }
    }

    /// Whether `field` names no cell. Among words, `NA` may be a name.
    pub(super) fn is_a_gap(&self, field: &str) -> bool {
        field.is_empty() || (self.are_numbers && is_missing(field))
    }
}

/// One text for all names that differ only in letter case, in the width of their letters and spaces,
/// in a full stop at the end, or in how they write one whole number.
fn look(name: &str) -> String {
    let name = if name.is_ascii() { name.to_owned() } else { name.nfkc().collect() };
    let words = Vec::from_iter(name.trim_end_matches('.').split_whitespace()).join(" ");
    plain(&words).to_lowercase()
}
