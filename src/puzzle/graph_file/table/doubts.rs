//! Looks for other readings of a table that is about to be read as a list of edges.

use super::rows::{
    Body, Row, are_mutual, count_from, is_missing, is_unique, is_whole, is_word, names_in, plain,
    shares_with_next, weight, whole,
};
use super::{SAY_EDGES, SAY_GRAPHML, header, headings, neighbours, two_readings};
use crate::error::{Error, Result};
use crate::puzzle::graph_file::on_line;
use crate::words::quoted;

const EDGES: (&str, &str) = ("an edge with further data", SAY_EDGES);
const NEIGHBOURS: (&str, &str) =
    ("a cell and its neighbours", "begin with the header `node,neighbours`");

/// A row of more numbers than this is unlike an edge with its weights.
const MOST_NUMBERS: usize = 4;

/// The column in which each edge of `body` begins, unless the table may be something else.
pub(super) fn first_column_of_edges(body: &Body, is_spaced: bool) -> Result<usize> {
    let Body { header, rows } = *body;
    let has_index = match header {
        Some(header) if headings::has_index(header) || header::has_row_names(header, rows)? => true,
        _ => numbers_the_rows(rows)?,
    };
    let first = usize::from(has_index);
    check_matrix(body, first)?;
    check_further_names(body, first, is_spaced)?;
    check_packed_lists(rows, [first, first + 1], &[';', '|', ',', ' '])?;
    Ok(first)
}

/// The refusal of a table whose first column may or may not belong to its edges.
pub(super) fn first_column() -> Error {
    let as_index = ("a label of each row", "begin with a header such as `id,source,target`");
    let as_end = ("one end of each edge", "with one such as `source,target,weight`");
    two_readings("the first column", [as_index, as_end])
}

/// Whether the first column numbers or labels the rows, though no header says so.
fn numbers_the_rows(rows: &[Row]) -> Result<bool> {
    let is_wordy = |column| rows.iter().all(|row| is_word(row.field(column)));
    let are_alike = (is_whole(rows, 1) && is_whole(rows, 2)) || (is_wordy(1) && is_wordy(2));
    if rows.len() < 2 || !are_alike {
        return Ok(false);
    }
    let counts = [0, 1].iter().any(|&first| count_from(first, rows.iter().map(|row| row.field(0))));
    let (first_two_join, next_two_join) = (shares_with_next(rows, 0), shares_with_next(rows, 1));
    match (is_unique(rows, 0), first_two_join) {
        (true, false) if is_whole(rows, 0) => Ok(counts || next_two_join),
        // The first column of a path or a cycle may count too, but then the second has no repeats.
        (true, true) if next_two_join || (counts && !is_unique(rows, 1)) => Err(first_column()),
        (_, false) if next_two_join => Err(first_column()),
        _ => Ok(false),
    }
}

/// Checks that the rows are not those of a matrix that is cut short, or of another kind of table of
/// numbers.
fn check_matrix(&Body { header, rows }: &Body, first: usize) -> Result<()> {
    let labels = names_in(rows, &[0]);
    let headings = header.iter().flat_map(|header| header.filled_from(0));
    let has_labels =
        headings.filter(|heading| is_word(heading) && labels.contains(*heading)).count() > 1;
    let width = rows.iter().map(Row::width).max().unwrap_or(0).saturating_sub(first);
    let mut values = rows.iter().flat_map(|row| row.filled_from(first + 1)).map(weight);
    let are_bits =
        rows.len() > 2 && values.clone().all(|value| value == Some(0.0) || value == Some(1.0));
    if width > 2
        && (has_labels || are_bits || (width > MOST_NUMBERS && values.all(|value| value.is_some())))
    {
        let matrix =
            ("a row of a matrix", "give it a row and a column for each cell, with the same labels");
        return Err(two_readings("each row", [EDGES, matrix]));
    }
    // Some programs list the neighbours of vertex 0 or 1, then those of the next, and name neither.
    let are_lists_from = |start: i64| {
        let lists = (start..).zip(rows);
        are_mutual(lists.flat_map(|(vertex, row)| {
            row.filled_from(0).map(move |field| (Some(vertex), whole(field)))
        }))
    };
    if width > 2 && is_whole(rows, 0) && (are_lists_from(0) || are_lists_from(1)) {
        let lists =
            ("the neighbours of the cell with its number", "begin each row with that number");
        return Err(two_readings("each row", [EDGES, lists]));
    }
    Ok(())
}

/// Checks that nothing after the two ends of an edge could be the name of a cell.
fn check_further_names(body: &Body, first: usize, is_spaced: bool) -> Result<()> {
    let Body { header, rows } = *body;
    let names = names_in(rows, &[first, first + 1]);
    let has_words = names.iter().any(|name| is_word(name));
    let widths = || rows.iter().map(Row::width).filter(|&width| width > 1);
    let is_ragged = header.is_none() && widths().min() != widths().max();
    // Then `Jon Snow Arya Stark` may be an edge between two people.
    let may_be_split = is_spaced && header.is_none() && !shares_with_next(rows, first);
    let may_be_a_name = |field: &str| match is_word(field) {
        true => {
            !is_missing(field)
                && (names.contains(field) || (has_words && (is_ragged || may_be_split)))
        }
        false => {
            is_ragged && (names.contains(&plain(field)) || (!has_words && whole(field).is_some()))
        }
    };
    let Some(row) = rows.iter().find(|row| row.filled_from(first + 2).any(may_be_a_name)) else {
        return Ok(());
    };
    let split = ("two names that hold spaces", "put each name in double quotes");
    let other = if may_be_split && !is_ragged { split } else { NEIGHBOURS };
    on_line(row.line, Err(two_readings(&row.quoted(), [EDGES, other])))
}

/// Checks that no field at the second of an edge's `ends` is a list of cells, such as `b;c;d`.
pub(super) fn check_packed_lists(rows: &[Row], ends: [usize; 2], marks: &[char]) -> Result<()> {
    let (heads, names) = (names_in(rows, &ends[..1]), names_in(rows, &ends));
    let is_a_list_by = |field: &str, mark: char| {
        let items = neighbours::items(field, &[mark]);
        let known = items.iter().filter(|&&item| names.contains(item)).count();
        // Names with spaces or commas often hold another name, so there all items must be cells.
        let is_plain = field.starts_with('[') || matches!(mark, ';' | '|');
        items != [field] && known > 0 && (is_plain || known == items.len())
    };
    let is_a_list =
        |field| !heads.contains(field) && marks.iter().any(|&mark| is_a_list_by(field, mark));
    let Some(row) = rows.iter().find(|row| is_a_list(row.field(ends[1]))) else { return Ok(()) };
    let readings = [("one name", SAY_GRAPHML), ("a list of neighbours", NEIGHBOURS.1)];
    on_line(row.line, Err(two_readings(&quoted(row.field(ends[1])), readings)))
}
