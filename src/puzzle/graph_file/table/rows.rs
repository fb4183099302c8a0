//! The rows of a table, and what can be asked of its fields and columns.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::words::quoted;

/// The fields of a row, trimmed, and less the empty ones at its end. It has at least one.
pub(super) struct Row {
    pub(super) line: usize,
    pub(super) fields: Vec<String>,
}

impl Row {
    pub(super) fn width(&self) -> usize {
        self.fields.len()
    }

    /// The field in `column`, which is empty past the row's end.
    pub(super) fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }

    /// The fields from `column` on that are not empty.
    pub(super) fn filled_from(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().skip(column).map(String::as_str).filter(|field| !field.is_empty())
    }

    /// The row for a message.
    pub(super) fn quoted(&self) -> String {
        quoted(&Vec::from_iter(self.filled_from(0)).join(" "))
    }
}

/// The rows below any titles and header.
pub(super) struct Body<'a> {
    pub(super) header: Option<&'a Row>,
    pub(super) rows: &'a [Row],
}

/// The value of `field`, if it is a number in digits.
pub(super) fn number(field: &str) -> Option<f64> {
    field.parse().ok().filter(|value: &f64| value.is_finite())
}

/// The value of `field` as a weight, which may have a decimal comma.
pub(super) fn weight(field: &str) -> Option<f64> {
    number(field).or_else(|| number(&field.replace(',', ".")))
}

/// The value of `field`, if it is a whole number: `2`, `2.0` or `2e+00`.
pub(super) fn whole(field: &str) -> Option<i64> {
    /// Above this, several whole numbers have one floating-point value.
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let is_exact = |value: &f64| value.fract() == 0.0 && value.abs() < EXACT;
    field.parse().ok().or_else(|| number(field).filter(is_exact).map(|value| value as i64))
}

/// Whether `field` is neither empty nor a number.
pub(super) fn is_word(field: &str) -> bool {
    !field.is_empty() && weight(field).is_none()
}

/// Whether `field` is how R, pandas or a spreadsheet writes that there is no value.
pub(super) fn is_missing(field: &str) -> bool {
    ["", "NA", "NaN", "nan", "<NA>", "#N/A", "N/A", "n/a", "NULL", "null", "None"].contains(&field)
}

/// `field`, but a whole number that is written as a float in plain digits: `2.0` is `2`.
pub(super) fn plain(field: &str) -> Cow<'_, str> {
    let value = field.contains(['.', '+']).then(|| whole(field)).flatten();
    value.map_or(field.into(), |value| value.to_string().into())
}

/// Some fields, each in its [`plain`] spelling.
pub(super) type NameSet<'a> = FxHashSet<Cow<'a, str>>;

/// The fields of `columns` that are not empty.
pub(super) fn names_in<'a>(rows: &'a [Row], columns: &[usize]) -> NameSet<'a> {
    let fields = rows.iter().flat_map(|row| columns.iter().map(|&column| row.field(column)));
    fields.filter(|field| !field.is_empty()).map(plain).collect()
}

/// Whether some name stands both in `column` and in the next, as it does at the two ends of edges.
pub(super) fn shares_with_next(rows: &[Row], column: usize) -> bool {
    !names_in(rows, &[column]).is_disjoint(&names_in(rows, &[column + 1]))
}

/// Whether each row has another field in `column`.
pub(super) fn is_unique(rows: &[Row], column: usize) -> bool {
    names_in(rows, &[column]).len() == rows.len()
}

pub(super) fn is_whole(rows: &[Row], column: usize) -> bool {
    rows.iter().all(|row| whole(row.field(column)).is_some())
}

/// Whether `fields` are the whole numbers from `first` up.
pub(super) fn count_from<'a>(first: i64, fields: impl Iterator<Item = &'a str>) -> bool {
    (first..).zip(fields).all(|(count, field)| whole(field) == Some(count))
}

/// Whether each of `pairs` has its reverse among them, and none is a loop.
pub(super) fn are_mutual<T: Clone + Eq + std::hash::Hash>(
    pairs: impl Iterator<Item = (T, T)>,
) -> bool {
    let pairs: FxHashSet<(T, T)> = pairs.collect();
    pairs.iter().all(|(a, b)| a != b && pairs.contains(&(b.clone(), a.clone())))
}
