//! An adjacency matrix, with or without labels above and beside it. Any entry but 0 is an edge.

use rustc_hash::FxHashMap;

use super::MOST_TITLES;
use super::rows::{Row, is_missing, is_word, plain, weight};
use crate::board::Cell;
use crate::caps;
use crate::error::Result;
use crate::puzzle::graph_file::{GraphDraft, Source};

pub(super) struct Matrix<'a> {
    titles: &'a [Row],
    /// By cell, if it has labels.
    labels: Option<Vec<&'a str>>,
    /// By cell, and again by cell.
    entries: Vec<Vec<f64>>,
}

/// How the labels above a matrix go with those beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Labels {
    /// At least one side has none.
    Unpaired,
    Same,
    /// As when R writes `V1` above and `1` beside.
    Different,
}

impl<'a> Matrix<'a> {
    /// The matrix that `rows` are, below any titles.
    pub(super) fn find(rows: &'a [Row]) -> Option<Self> {
        (0..rows.len().div_ceil(2).min(MOST_TITLES + 1)).find_map(|place| {
            let (titles, rows) = rows.split_at(place);
            let is_a_title = |row: &Row| {
                row.filled_from(0).count() < rows.len().min(3)
                    || row.filled_from(0).take(2).all(is_word)
            };
            let layouts = [(true, true), (false, false), (true, false), (false, true)];
            let mut layouts = layouts.into_iter().filter(|_| titles.iter().all(is_a_title));
            let matrix =
                layouts.find_map(|(above, beside)| Self::with_labels(rows, above, beside))?;
            Some(Self { titles, ..matrix })
        })
    }

    /// The matrix that `rows` are, if they have labels `above` and `beside` it as these say.
    fn with_labels(rows: &'a [Row], above: bool, beside: bool) -> Option<Self> {
        let (body, margin) = (&rows[usize::from(above)..], usize::from(beside));
        let size = body.len();
        // The corner may be missing, as in R, but is no number.
        let corner = rows[0].width().checked_sub(size).filter(|_| above).unwrap_or(0);
        let fits = !above
            || (rows[0].width() >= size
                && corner <= margin
                && (corner == 0 || weight(rows[0].field(0)).is_none()));
        if size < 2 || !fits || body.iter().any(|row| row.width() > size + margin) {
            return None;
        }
        let top =
            above.then(|| Vec::from_iter((0..size).map(|column| rows[0].field(corner + column))));
        let side = beside.then(|| Vec::from_iter(body.iter().map(|row| row.field(0))));
        // With nothing after them, the labels are rather the leaves of a star in lists of neighbours.
        body.iter().find(|row| row.width() > margin)?;
        let (columns, pairing) = match (&top, &side) {
            (Some(top), Some(side)) => pair_labels(top, side)?,
            (Some(labels), _) | (_, Some(labels)) => {
                (pair_labels(labels, labels)?.0, Labels::Unpaired)
            }
            (None, None) => ((0..size).collect(), Labels::Unpaired),
        };
        // A matrix with blanks takes memory out of all proportion to its text.
        if (size as u64).pow(2) > caps::TABLE_FIELDS.most {
            return None;
        }
        let entries_of = |row: &Row| {
            columns.iter().map(|column| entry(row.field(margin + column), pairing)).collect()
        };
        let entries = body.iter().map(entries_of).collect::<Option<_>>()?;
        let matrix = Self { titles: &[], labels: side.or(top), entries };
        matrix.is_plausible(pairing).then_some(matrix)
    }

    /// Each entry with its row and column.
    fn all(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let rows = self.entries.iter().enumerate();
        rows.flat_map(|(a, row)| row.iter().enumerate().map(move |(b, &entry)| (a, b, entry)))
    }

    /// Whether this square is likely to be a matrix. Three edges with their weights also make a
    /// square.
    fn is_plausible(&self, pairing: Labels) -> bool {
        let is_symmetric = self.all().all(|(a, b, entry)| entry == self.entries[b][a]);
        let has_no_loops = self.all().all(|(a, b, entry)| a != b || entry == 0.0);
        let has_only_bits = self.all().all(|(.., entry)| entry == 0.0 || entry == 1.0);
        let has_words = self.labels.iter().flatten().all(|label| is_word(label));
        match (pairing, self.entries.len()) {
            (Labels::Different, _) => is_symmetric && has_no_loops,
            (Labels::Same, size) => {
                size > 3 || has_words || has_only_bits || (is_symmetric && has_no_loops)
            }
            (Labels::Unpaired, 2) => false,
            (Labels::Unpaired, 3) => has_only_bits || (is_symmetric && has_no_loops),
            (Labels::Unpaired, _) => has_only_bits || is_symmetric || has_no_loops,
        }
    }

    pub(super) fn read(self, draft: &mut GraphDraft) -> Result<Source> {
        draft
            .notes
            .extend(self.titles.iter().map(|row| format!("skipped the header {}", row.quoted())));
        match &self.labels {
            Some(labels) => {
                labels.iter().try_for_each(|label| draft.add(label, label).map(drop))?
            }
            None => draft.add_numbered(0, self.entries.len() as u64)?,
        }
        let edges = || self.all().filter(|&(.., entry)| entry != 0.0);
        let is_a_triangle = edges().all(|(a, b, _)| a <= b) || edges().all(|(a, b, _)| a >= b);
        edges().try_for_each(|(a, b, _)| draft.join(Cell::new(a), Cell::new(b), !is_a_triangle))?;
        Ok(if is_a_triangle {
            "one triangle of an adjacency matrix"
        } else {
            "an adjacency matrix"
        })
    }
}

/// By row: the column of the same cell. `None` unless each side has no label twice, and the two
/// have the same labels, or none in different places.
fn pair_labels(top: &[&str], side: &[&str]) -> Option<(Vec<usize>, Labels)> {
    let places = |labels: &[&str]| {
        let named = labels.iter().filter(|label| !label.is_empty());
        let places: FxHashMap<String, usize> =
            named.map(|label| plain(label).into_owned()).zip(0..).collect();
        (places.len() == labels.len()).then_some(places)
    };
    let (columns, _) = (places(top)?, places(side)?);
    let found = side.iter().map(|label| columns.get(&*plain(label)).copied());
    if let Some(columns) = found.clone().collect() {
        return Some((columns, Labels::Same));
    }
    let are_in_place =
        found.enumerate().all(|(row, column)| column.is_none_or(|column| column == row));
    are_in_place.then(|| ((0..side.len()).collect(), Labels::Different))
}

/// The value of an entry. Only between matching labels is a blank or a cross sure to be one.
fn entry(field: &str, pairing: Labels) -> Option<f64> {
    match &*field.to_ascii_lowercase() {
        "true" => Some(1.0),
        "false" | "inf" => Some(0.0),
        "x" if pairing == Labels::Same => Some(1.0),
        "" | "-" | "." => (pairing == Labels::Same).then_some(0.0),
        _ if is_missing(field) => Some(0.0),
        _ => weight(field),
    }
}
