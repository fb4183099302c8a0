//! A graph as a table: CSV, or columns with spaces between them.
//!
//! `cutting` makes rows of fields. The first of these rules that fits says what they are:
//!
//! 1. Under a header such as `source,target`, each row is an edge.
//! 2. A square of numbers that is like an adjacency `matrix` is one.
//! 3. Otherwise the `header` and any titles are skipped. The rest are lists of `neighbours` if each
//!    row is for another cell, and all that follows in it are cells.
//! 4. Otherwise each row is an edge, unless `doubts` finds that another reading stands too.

mod cutting;
mod doubts;
mod edges;
mod header;
mod headings;
mod matrix;
mod neighbours;
mod rows;
mod spelling;

use cutting::Table;
use edges::Columns;
use matrix::Matrix;

use super::{GraphDraft, Source};
use crate::error::{Error, Result};

/// What a file's extension says of its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hint {
    None,
    /// A space is rather part of a name than a separator.
    Spreadsheet,
    /// Each row is a cell and its neighbours.
    Neighbours,
}

/// This many rows may stand above a header or a matrix.
const MOST_TITLES: usize = 5;

pub(super) fn read(text: &str, hint: Hint, draft: &mut GraphDraft) -> Result<Source> {
    let table = Table::cut(text, hint)?;
    if table.holds_neighbours {
        return neighbours::read(&table.rows, draft);
    } else if table.begins_with_an_edge {
        return edges::read(&table.rows, Columns::starting_at(0), draft);
    } else if let Some((columns, rows)) = header::named_columns(&table.rows, draft)? {
        return edges::read(rows, columns, draft);
    } else if let Some(matrix) = Matrix::find(&table.rows) {
        return matrix.read(draft);
    }
    let body = header::skip(&table, draft)?;
    if neighbours::are_meant(&body) {
        return neighbours::read(body.rows, draft);
    }
    let first = doubts::first_column_of_edges(&body, table.is_spaced)?;
    if first > 0 {
        draft.notes.push("skipped the first column, which numbers the rows".to_owned());
    }
    edges::read(body.rows, Columns::starting_at(first), draft)
}

/// The refusal of a table in which `subject` can be read in two ways. Each comes with how to say
/// that it is meant.
fn two_readings(subject: &str, [(one, say_one), (other, say_other)]: [(&str, &str); 2]) -> Error {
    Error::new(format!("{subject} may be {one}, or {other}"))
        .fix(format!("for the first, {say_one}; for the second, {say_other}"))
}

/// How to say that each row is an edge.
const SAY_EDGES: &str =
    "begin with a header that names every column, and calls an edge's ends `source` and `target`";

/// The advice for a graph that no table can state without doubt.
const SAY_GRAPHML: &str = "save the graph as GraphML";
