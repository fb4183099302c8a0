//! What stands above the rows of a table: titles, a line that counts them, and a header.

use super::cutting::Table;
use super::edges::Columns;
use super::rows::{
    Body, Row, count_from, is_missing, is_unique, is_whole, is_word, names_in, plain,
    shares_with_next, whole,
};
use super::{MOST_TITLES, SAY_EDGES, doubts, headings, two_readings};
use crate::error::{Error, Result};
use crate::puzzle::graph_file::{GraphDraft, on_line};

/// Columns beyond this many do not tell whether a row is a header.
const MOST_COLUMNS: usize = 64;

/// The columns of the edges and the rows below the header, if a header names their two ends.
pub(super) fn named_columns<'a>(
    rows: &'a [Row],
    draft: &mut GraphDraft,
) -> Result<Option<(Columns, &'a [Row])>> {
    let found = rows.iter().enumerate().take(MOST_TITLES + 1).find_map(|(place, header)| {
        let ends = headings::end_columns(header)?;
        let below = &rows[place + 1..];
        // The header of a second file, joined to the first, does not count.
        let mut edges = below.iter().filter(|row| row.fields != header.fields);
        let is_a_name = |column| ends.iter().any(|&end| header.field(end) == column);
        let recurs = edges.any(|row| ends.iter().any(|&end| is_a_name(row.field(end))));
        (!recurs && !heads_a_matrix(header, below)).then_some((place, ends))
    });
    let Some((place, ends)) = found else { return Ok(None) };
    note_skipped(&rows[..place], draft);
    let (header, below) = (&rows[place], &rows[place + 1..]);
    let shift = usize::from(has_row_names(header, below)?);
    let column = |names: &[&str]| {
        let is_it = |field: &String| names.iter().any(|name| name.eq_ignore_ascii_case(field));
        header.fields.iter().position(is_it).map(|column| column + shift)
    };
    let columns = Columns {
        ends: ends.map(|end| end + shift),
        kind: column(&["type"]),
        weight: column(&["weight", "value", "freq"]),
        header: Some(header.fields.clone()),
    };
    doubts::check_packed_lists(below, columns.ends, &[';', '|'])?;
    Ok(Some((columns, below)))
}

/// Whether the headings of `header`, but for its first, are also those of the rows `below`.
fn heads_a_matrix(header: &Row, below: &[Row]) -> bool {
    let labels = names_in(below, &[0]);
    header.width() > 2 && header.filled_from(1).all(|heading| labels.contains(heading))
}

/// Whether each row begins with a name for which `header` has no heading, as R writes a table. It is
/// an error if only some rows are wider than the header.
pub(super) fn has_row_names(header: &Row, rows: &[Row]) -> Result<bool> {
    let is_wider = |row: &&Row| row.width() > header.width();
    let Some(wider) = rows.iter().find(is_wider) else { return Ok(false) };
    if !rows.iter().all(|row| is_wider(&row)) {
        let error = Error::new(format!("{} has more fields than the header", wider.quoted()))
            .fix("name every column, and put a name that holds a separator in double quotes");
        return on_line(wider.line, Err(error));
    }
    let has_names = is_whole(rows, 0) && is_unique(rows, 0);
    let has_no_loop = rows.iter().all(|row| plain(row.field(0)) != plain(row.field(1)));
    if has_names && has_no_loop && is_unique(rows, 1) && shares_with_next(rows, 0) {
        return Err(doubts::first_column());
    }
    Ok(has_names)
}

/// Skips what stands above the rows of a table whose header does not name the ends of its edges.
pub(super) fn skip<'a>(table: &'a Table, draft: &mut GraphDraft) -> Result<Body<'a>> {
    let rows = &table.rows[..];
    let is_a_title = |place: &usize| {
        let (row, below) = (&rows[*place], &rows[place + 1..]);
        row.filled_from(0).count() == 1
            && row.filled_from(0).all(is_word)
            && stands_alone(row, below)
    };
    let titles = (0..rows.len().saturating_sub(1).min(MOST_TITLES)).take_while(is_a_title).count();
    let [first, below @ ..] = &rows[titles..] else { return Ok(Body { header: None, rows }) };
    // Rows of words above nothing but numbers are titles and a header, unless they join as edges do.
    let are_words = |row: &&Row| is_word(row.field(0)) && is_word(row.field(1));
    let wordy = rows[titles..].iter().take(MOST_TITLES + 1).take_while(are_words).count();
    let (words, numbers) = rows[titles..].split_at(wordy);
    let are_apart = (0..wordy).all(|place| stands_alone(&words[place], &words[place + 1..]));
    let is_numeric =
        |row: &Row| row.fields.iter().take(2).all(|field| is_missing(field) || !is_word(field));
    let (skipped, has_header) = match below {
        [] => (titles, false),
        _ if wordy > 0 && are_apart && !numbers.is_empty() && numbers.iter().all(is_numeric) => {
            (titles + wordy, true)
        }
        _ if counts_the_graph(first, below)? => (titles + 1, false),
        _ if is_a_header(first, below, table.is_csv)? => (titles + 1, true),
        _ => (titles, false),
    };
    note_skipped(&rows[..skipped], draft);
    Ok(Body { header: has_header.then(|| &rows[skipped - 1]), rows: &rows[skipped..] })
}

fn note_skipped(rows: &[Row], draft: &mut GraphDraft) {
    draft.notes.extend(rows.iter().map(|row| format!("skipped the header {}", row.quoted())));
}

/// Whether none of the fields that could be the ends of an edge in `row` stands in any row `below`.
fn stands_alone(row: &Row, below: &[Row]) -> bool {
    let after_an_index =
        Some(row.field(2)).filter(|&field| is_word(field) && !is_word(row.field(0)));
    let own = Vec::from_iter(row.filled_from(0).take(2).chain(after_an_index).map(plain));
    let is_own = |field: &str| own.contains(&plain(field));
    // A number beyond the second column is rather a weight than a name.
    let names_it = |row: &Row| {
        row.filled_from(0)
            .enumerate()
            .any(|(column, field)| is_own(field) && (column < 2 || is_word(field)))
    };
    !below.iter().any(names_it)
}

/// Whether `first` is the number of the cells `below`, and perhaps that of the edges.
fn counts_the_graph(first: &Row, below: &[Row]) -> Result<bool> {
    let (Some(cells), edges) = (whole(first.field(0)), whole(first.field(1))) else {
        return Ok(false);
    };
    let names = names_in(below, &[0, 1]);
    let is_complete = names.len() as i64 == cells;
    let are_in_range = names.iter().all(|name| whole(name).is_none_or(|number| number <= cells));
    match (first.width(), edges) {
        (1, _) => Ok(is_complete),
        (2, Some(edges))
            if edges == below.len() as i64 && are_in_range && names.len() as i64 <= cells =>
        {
            // As an edge, it would bring in a cell whose number is above all the others.
            if is_complete && !names.contains(&*edges.to_string()) {
                return Ok(true);
            }
            let counts = ("the numbers of cells and edges", "remove it");
            Err(two_readings(
                &format!("the first row, {},", first.quoted()),
                [counts, ("an edge", SAY_EDGES)],
            ))
        }
        _ => Ok(false),
    }
}

/// Whether `first` is a header for the rows `below`. It is an error if it could as well be an edge.
fn is_a_header(first: &Row, below: &[Row], is_csv: bool) -> Result<bool> {
    if first.width() > 1 && count_from(0, first.fields.iter().map(String::as_str)) {
        return is_the_header_of_pandas(first, below, is_csv);
    }
    let is_above_numbers = |column: usize| {
        let mut fields =
            below.iter().map(|row| row.field(column)).filter(|field| !is_missing(field));
        is_word(first.field(column)) && fields.clone().next().is_some() && !fields.any(is_word)
    };
    let words = [0, 1].into_iter().filter(|&column| is_word(first.field(column))).count();
    let heads_weights = words == 2 && (2..first.width().min(MOST_COLUMNS)).any(is_above_numbers);
    if heads_weights || headings::has_index(first) || headings::names_neighbours(first) {
        Ok(true)
    } else if words == 0 || !stands_alone(first, below) {
        Ok(false)
    } else if words == 2 && (is_above_numbers(0) || is_above_numbers(1) || are_a_pair(first, below))
    {
        Ok(true)
    } else {
        Err(header_or_edge(first))
    }
}

/// Whether a `first` row of 0, 1 and so on is the header that pandas gives to columns with no
/// names.
fn is_the_header_of_pandas(first: &Row, below: &[Row], is_csv: bool) -> Result<bool> {
    let names = names_in(below, &[0, 1]);
    if names.iter().all(|name| is_word(name)) {
        return Ok(true);
    }
    // If the table has that edge anyway, the two readings agree.
    let ends = |row: &Row| [0, 1].map(|end| whole(row.field(end)));
    let is_repeated =
        below.iter().any(|row| matches!(ends(row), [Some(0), Some(1)] | [Some(1), Some(0)]));
    let is_uniform = below.iter().all(|row| row.width() == first.width());
    let stands_apart = !names.contains("0") && !names.contains("1");
    if is_uniform && !is_repeated && (is_csv || stands_apart) {
        Err(header_or_edge(first))
    } else {
        Ok(false)
    }
}

fn header_or_edge(first: &Row) -> Error {
    let header = ("a header", "call the columns of an edge's ends `source` and `target`");
    let edge = ("an edge", "put such a header above it");
    two_readings(&format!("the first row, {},", first.quoted()), [header, edge])
}

/// Whether the first two fields of `first` differ only at their ends, as `city_a` and `city_b` do, and
/// no name `below` begins as they do.
fn are_a_pair(first: &Row, below: &[Row]) -> bool {
    let stem = |[a, b]: [char; 2]| {
        let stem = first.field(0).strip_suffix(a)?;
        (first.field(1).strip_suffix(b)? == stem && stem.len() > 2).then_some(stem)
    };
    let stem = [['1', '2'], ['a', 'b'], ['A', 'B']].into_iter().find_map(stem);
    stem.is_some_and(|stem| !names_in(below, &[0, 1]).iter().any(|name| name.starts_with(stem)))
}
