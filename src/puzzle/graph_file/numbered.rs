//! The formats that say how many vertices there are, and know them by number.

use petgraph::graph6::from_graph6_representation;

use super::{GraphDraft, lines, on_line};
use crate::board::Cell;
use crate::caps;
use crate::error::{Error, Result};
use crate::words::{grouped, quoted};

/// DIMACS: a line `p edge VERTICES EDGES`, then `e A B` for each edge, or `a A B` for each arc.
pub(super) fn dimacs(text: &str, draft: &mut GraphDraft) -> Result<()> {
    let mut announced = None;
    for (number, line) in lines(text) {
        let words: Vec<&str> = line.split_whitespace().take(5).collect();
        let read = match words[..] {
            _ if line.starts_with(['c', 'C']) => Ok(()),
            // A vertex's weight, or a hint for drawing it.
            ["n" | "v" | "x", ..] => Ok(()),
            ["p", .., vertices, edges] if announced.is_none() => whole(edges).and_then(|edges| {
                announced = Some(edges);
                add_cells(draft, 1, whole(vertices)?)
            }),
            [kind @ ("e" | "a"), a, b, ..] if announced.is_some() => cell(draft, a)
                .and_then(|a: Cell| cell(draft, b).map(|b: Cell| draft.join(a, b, kind == "a"))),
            _ => Err(Error::new(format!("{} is out of place in a DIMACS graph", quoted(line)))
                .fix("write one line such as `p edge 3 2`, and then lines such as `e 1 2`")),
        };
        on_line(number, read)?;
    }
    let listed = (draft.edges.len() + draft.arcs.len()) as u64;
    if let Some(edges) = announced.filter(|&edges: &u64| listed < edges) {
        let cause = format!(
            "the `p` line announces {} edges, but {} follow",
            grouped(edges),
            grouped(listed)
        );
        // Some files count each edge from both its ends.
        if edges != 2 * listed {
            return Err(Error::new(cause).fix("copy the whole file again, or correct that line"));
        }
        draft.warnings.push(cause);
    }
    Ok(())
}

/// TSPLIB: lines of `KEY : VALUE`, then `EDGE_DATA_SECTION` with pairs or with lists of neighbours.
pub(super) fn tsplib(text: &str, draft: &mut GraphDraft) -> Result<()> {
    let (mut lines, mut has_lists) = (lines(text), false);
    loop {
        let Some((number, line)) = lines.next() else {
            return Err(
                Error::new("there is no `EDGE_DATA_SECTION`").fix("give a graph of `TYPE : HCP`")
            );
        };
        let (key, value) = line.split_once(':').unwrap_or((line, ""));
        match &*key.trim().to_ascii_uppercase() {
            "DIMENSION" if draft.names.len() == 0 => {
                on_line(number, whole(value.trim()).and_then(|count| add_cells(draft, 1, count)))?;
            }
            "EDGE_DATA_FORMAT" => has_lists = value.trim().eq_ignore_ascii_case("ADJ_LIST"),
            "EDGE_DATA_SECTION" => break,
            "FIXED_EDGES_SECTION" => {
                let error = Error::new("a board has no fixed edges").fix("remove that section");
                return on_line(number, Err(error));
            }
            _ => {}
        }
    }
    let words =
        lines.flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)));
    let (mut from, mut has_ended) = (None, false);
    for (number, word) in words {
        match (word, from) {
            (_, None) if word.eq_ignore_ascii_case("EOF") => return Ok(()),
            _ if has_ended => {
                let cause = format!("{} follows the edges", quoted(word));
                return on_line(
                    number,
                    Err(Error::new(cause).fix("end the file with `-1` and `EOF`")),
                );
            }
            ("-1", None) => has_ended = true,
            ("-1", Some(_)) if has_lists => from = None,
            (_, None) => from = Some(on_line(number, cell(draft, word))?),
            (_, Some(a)) => {
                draft.join(a, on_line(number, cell(draft, word))?, false);
                from = from.filter(|_| has_lists);
            }
        }
    }
    if has_ended {
        return Ok(());
    }
    Err(Error::new("the edges do not end in `-1`").fix("copy the whole file again"))
}

/// McKay's graph6: one line, six bits to a character. Its vertices count from 0.
pub(super) fn graph6(text: &str, draft: &mut GraphDraft) -> Result<()> {
    const FIRST: u8 = b'?';
    let mut lines = lines(text).map(|(_, line)| line.trim_start_matches(">>graph6<<"));
    let Some(line) = lines.next() else { return Ok(()) };
    if lines.next().is_some() {
        return Err(Error::new("the file holds several graphs").fix("keep one of its lines"));
    }
    // The decoder trusts its input, so that is checked here.
    let is_whole = |size: &[u8], rest: &[u8]| {
        let vertices =
            size.iter().fold(0, |sum: u64, &byte: &u8| 64 * sum + u64::from(byte - FIRST));
        (vertices * vertices.saturating_sub(1) / 2).div_ceil(6) == rest.len() as u64
    };
    let is_graph6 = line.bytes().all(|byte: u8| (FIRST..=b'~').contains(&byte))
        && match line.as_bytes() {
            [b'~', rest @ ..] => {
                rest.split_at_checked(3).is_some_and(|(size, rest)| is_whole(size, rest))
            }
            bytes => bytes.split_at_checked(1).is_some_and(|(size, rest)| is_whole(size, rest)),
        };
    if !is_graph6 {
        return Err(Error::new("this is not a whole graph in graph6")
            .fix("copy the whole line again; `copyg -g` converts sparse6"));
    }
    caps::GRAPH6.admit(line.len() as u64)?;
    let (vertices, edges) = from_graph6_representation::<u32>(line.to_owned());
    add_cells(draft, 0, vertices as u64)?;
    for (a, b) in edges {
        draft.join(Cell::new(a as usize), Cell::new(b as usize), false);
    }
    Ok(())
}

/// Adds so many cells, numbered from `first`.
fn add_cells(draft: &mut GraphDraft, first: u64, count: u64) -> Result<()> {
    caps::GRAPH_CELLS.admit(count)?;
    (first..first + count).try_for_each(|number: u64| draft.add_cell(&number.to_string()).map(drop))
}

/// The cell that `word` numbers, counting from 1.
fn cell(draft: &GraphDraft, word: &str) -> Result<Cell> {
    let count = draft.names.len();
    match whole(word)? {
        number if (1..=count as u64).contains(&number) => Ok(Cell::new(number as usize - 1)),
        number => Err(Error::new(format!("there is no vertex {number} among {}", grouped(count)))
            .fix("number the vertices from 1, and say first how many there are")),
    }
}

fn whole(word: &str) -> Result<u64> {
    word.parse().map_err(|_| {
        Error::new(format!("{} is not a whole number", quoted(word)))
            .fix("write it in digits alone")
    })
}
