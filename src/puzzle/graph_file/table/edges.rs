//! A table in which each row is an edge.

use rustc_hash::{FxHashMap, FxHashSet};

use super::rows::{Row, is_word, weight};
use super::spelling::Spelling;
use super::{SAY_GRAPHML, two_readings};
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::puzzle::graph_file::{GraphDraft, Source, on_line};
use crate::words::{counted, quoted};

/// Which columns say what of an edge.
pub(super) struct Columns {
    pub(super) ends: [usize; 2],
    /// Gephi's `Type`, which says whether it is directed.
    pub(super) kind: Option<usize>,
    pub(super) weight: Option<usize>,
    /// A row with these fields is the header again.
    pub(super) header: Option<Vec<String>>,
}

impl Columns {
    /// Two ends and perhaps a weight, side by side.
    pub(super) fn starting_at(first: usize) -> Self {
        Self { ends: [first, first + 1], kind: None, weight: Some(first + 2), header: None }
    }
}

/// A row that names both ends of its edge.
type EdgeRow<'a> = (&'a Row, [Cell; 2]);

pub(super) fn read<'a>(
    rows: &'a [Row],
    columns: Columns,
    draft: &mut GraphDraft,
) -> Result<Source> {
    let rows = rows.iter().filter(|row| Some(&row.fields) != columns.header.as_ref());
    let ends = |row: &'a Row| columns.ends.map(|end| row.field(end));
    let spelling = Spelling::of(rows.clone().flat_map(ends))?;
    let mut edges = Vec::new();
    for row in rows {
        let mut cell = |field| match spelling.is_a_gap(field) {
            false => draft.cell(&spelling.name(field)),
            true => Err(Error::new(format!(
                "{} does not name the two cells of an edge",
                row.quoted()
            ))
            .fix("complete the row or remove it; write a cell with no edges as an edge to itself")),
        };
        let [a, b] = ends(row);
        let (a, b) = (on_line(row.line, cell(a))?, on_line(row.line, cell(b))?);
        let kind = columns.kind.map(|column| row.field(column));
        draft.join(a, b, kind.is_some_and(|kind| kind.eq_ignore_ascii_case("directed")))?;
        edges.push((row, [a, b]));
    }
    if let Some(name) = ["NA", "NaN", "nan"].into_iter().find(|name| draft.known(name).is_some()) {
        draft
            .warnings
            .push(format!("{} is read as a cell, and not as a missing value", quoted(name)));
    }
    check_odd_row(&edges, columns.ends)?;
    check_lone_edges(&edges, draft);
    columns.weight.map_or(Ok(()), |column| check_zero_weights(&edges, column, draft))?;
    Ok("a list of edges")
}

/// Checks that no single row has words where all others have numbers, or the other way round, as a
/// row of units or of totals does.
fn check_odd_row(edges: &[EdgeRow], ends: [usize; 2]) -> Result<()> {
    /// Among fewer rows, one that differs is nothing unusual.
    const LEAST_ROWS: usize = 5;
    let mut by_kind = FxHashMap::<[bool; 2], Vec<&Row>>::default();
    for &(row, _) in edges {
        by_kind.entry(ends.map(|end| is_word(row.field(end)))).or_default().push(row);
    }
    let odd = by_kind.values().find(|rows| rows.len() == 1);
    let Some(&[row]) =
        odd.filter(|_| by_kind.len() == 2 && edges.len() >= LEAST_ROWS).map(Vec::as_slice)
    else {
        return Ok(());
    };
    let readings = [("an edge", SAY_GRAPHML), ("a comment or a mistake", "remove or correct it")];
    on_line(
        row.line,
        Err(two_readings(&format!("{} is unlike the other rows, and", row.quoted()), readings)),
    )
}

/// Warns of an edge that touches no other, which may be a row of totals or a remark.
fn check_lone_edges(edges: &[EdgeRow], draft: &mut GraphDraft) {
    let mut degrees = FxHashMap::<Cell, usize>::default();
    edges
        .iter()
        .flat_map(|(_, ends)| ends)
        .for_each(|&cell| *degrees.entry(cell).or_default() += 1);
    let is_alone =
        |(_, ends): &&EdgeRow| edges.len() > 1 && ends.iter().all(|cell| degrees[cell] == 1);
    if let Some((row, _)) = edges.iter().find(is_alone) {
        draft.warnings.push(format!(
            "{} on line {} is read as an edge that touches no other",
            row.quoted(),
            row.line
        ));
    }
}

/// An edge of weight 0 is an edge. But a table with a row for every pair of cells may be a matrix in
/// long form, as R's `melt` makes it, in which 0 says that there is none.
fn check_zero_weights(edges: &[EdgeRow], column: usize, draft: &mut GraphDraft) -> Result<()> {
    let edges = || edges.iter().filter(|(_, [a, b])| a != b);
    let zeros = edges().filter(|(row, _)| weight(row.field(column)) == Some(0.0)).count();
    if zeros == 0 || zeros == edges().count() {
        return Ok(());
    }
    let cells: FxHashSet<Cell> = edges().flat_map(|&(_, ends)| ends).collect();
    let pairs: FxHashSet<_> = edges().map(|&(_, [a, b])| (a.min(b), a.max(b))).collect();
    if pairs.len() as u64 == cells.len() as u64 * (cells.len() as u64 - 1) / 2 {
        let readings = [("an edge", "remove the weights"), ("no edge", "remove those rows")];
        return Err(two_readings("every pair of cells has a row, so one of weight 0", readings));
    }
    draft.notes.push(format!("kept {} of weight 0", counted(zeros, "edge")));
    Ok(())
}
