//! A table in which each row is a cell and then its neighbours.

use super::headings;
use super::rows::{
    Body, NameSet, Row, are_mutual, is_missing, is_unique, is_word, names_in, plain,
};
use super::spelling::Spelling;
use crate::error::Result;
use crate::puzzle::graph_file::{GraphDraft, Source, on_line};

/// Whether a header says that the rows are such lists, or no list of edges would look as they do.
pub(super) fn are_meant(&Body { header, rows }: &Body) -> bool {
    if header.is_some_and(headings::names_neighbours) {
        return true;
    }
    let widest = rows.iter().map(Row::width).max().unwrap_or(0);
    let narrowest = rows.iter().map(Row::width).min().unwrap_or(0);
    if (narrowest, widest) == (2, 2) || widest < 2 || !is_unique(rows, 0) {
        return false;
    }
    let pairs = || {
        rows.iter()
            .flat_map(|row| row.filled_from(1).map(|other| (plain(row.field(0)), plain(other))))
    };
    let (heads, listed) =
        (names_in(rows, &[0]), NameSet::from_iter(pairs().map(|(_, other)| other)));
    // A word that stands alone, and in no list, is as likely a footer as a cell with no edges.
    if rows
        .iter()
        .any(|row| row.width() == 1 && is_word(row.field(0)) && !listed.contains(row.field(0)))
    {
        return false;
    }
    // Rows of two and of three numbers could be edges, some of which have a weight.
    let are_cells = match heads.iter().all(|head| is_word(head)) {
        true => listed.is_subset(&names_in(rows, &[0, 1])) && !listed.is_disjoint(&heads),
        false => listed.is_subset(&heads) && (narrowest, widest) != (2, 3),
    };
    are_mutual(pairs()) || (header.is_none() && narrowest < widest && are_cells)
}

pub(super) fn read(rows: &[Row], draft: &mut GraphDraft) -> Result<Source> {
    let heads = names_in(rows, &[0]);
    let lists = Vec::from_iter(rows.iter().map(|row| neighbours_in(row, &heads)));
    let names = rows.iter().map(|row| row.field(0)).chain(lists.iter().flatten().copied());
    let spelling = Spelling::of(names)?;
    for row in rows {
        on_line(row.line, draft.cell(&spelling.name(row.field(0))))?;
    }
    for (row, list) in rows.iter().zip(lists) {
        let cell = draft.cell(&spelling.name(row.field(0)))?;
        for neighbour in list {
            let neighbour = on_line(row.line, draft.cell(&spelling.name(neighbour)))?;
            draft.join(cell, neighbour, false)?;
        }
    }
    Ok("lists of neighbours")
}

/// The neighbours of the cell in `row`. They have a field each, or share one, as in `a,b;c;d`.
fn neighbours_in<'a>(row: &'a Row, heads: &NameSet) -> Vec<&'a str> {
    let is_a_head = |name: &str| heads.contains(&plain(name));
    let mut names = Vec::from_iter(row.filled_from(1));
    if let [field] = names[..]
        && !is_a_head(field)
    {
        // A name may well hold a comma or a space, so those divide a field only into known cells.
        let is_a_list = |list: &Vec<&str>| list.iter().any(|name| is_a_head(name));
        let mut lists = [',', ' '].into_iter().map(|mark| items(field, &[mark]));
        names = match items(field, &[';', '|']) {
            list if list != [field] => list,
            list => lists.find(is_a_list).unwrap_or(list),
        };
    }
    names.retain(|name| is_a_head(name) || !is_missing(name));
    names
}

/// The items of a `list` with any of `marks` between them, or of one of Python's, such as `['b', 'c']`.
pub(super) fn items<'a>(list: &'a str, marks: &[char]) -> Vec<&'a str> {
    let Some(inner) = list.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) else {
        return list.split(marks).map(str::trim).filter(|item| !item.is_empty()).collect();
    };
    let (mut quote, mut depth) = (None, 0_usize);
    let separates = |c: char| {
        match (quote, c) {
            (None, '\'' | '"') => quote = Some(c),
            (None, '(') => depth += 1,
            (None, ')') => depth = depth.saturating_sub(1),
            _ => quote = quote.filter(|&open| open != c),
        }
        c == ',' && quote.is_none() && depth == 0
    };
    let items = inner.split(separates).map(|item| item.trim().trim_matches(['\'', '"']));
    items.filter(|item| !item.is_empty()).collect()
}
