//! DIMACS and TSPLIB, which say how many vertices there are, and know them by number.
//!
//! Both count from 1. A file that has a vertex 0 counts from 0.

use super::{GraphDraft, Source, lines, on_line};
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::words::{grouped, quoted};

/// An edge as the file numbers it.
struct NumberedEdge {
    line: usize,
    ends: [u64; 2],
    kind: EdgeKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum EdgeKind {
    Plain,
    OneWay,
    Fixed,
}

/// DIMACS: a line `p edge VERTICES EDGES`, then `e A B` for each edge, or `a A B` for each arc.
pub(super) fn dimacs(text: &str, draft: &mut GraphDraft) -> Result<Source> {
    let (mut counts, mut edges) = (None, Vec::new());
    for (line, text) in lines(text) {
        let both = |a, b| on_line(line, whole(a).and_then(|a| Ok([a, whole(b)?])));
        let edge = |a, b, kind| both(a, b).map(|ends| NumberedEdge { line, ends, kind });
        match Vec::from_iter(text.split_whitespace().take(5))[..] {
            _ if text.starts_with(['c', 'C']) => {}
            // A vertex's weight or colours, or how the graph was made or is drawn.
            ["n" | "f" | "d" | "v" | "x", ..] => {}
            ["p", .., vertices, edges] if counts.is_none() => counts = Some(both(vertices, edges)?),
            // The PACE challenges leave out the `e`.
            ["e", a, b, ..] | [a, b] if counts.is_some() => {
                edges.push(edge(a, b, EdgeKind::Plain)?)
            }
            ["a", a, b, ..] if counts.is_some() => edges.push(edge(a, b, EdgeKind::OneWay)?),
            _ => {
                let error =
                    Error::new(format!("{} is out of place in a DIMACS graph", quoted(text)))
                        .fix("write one line such as `p edge 3 2`, and then lines such as `e 1 2`");
                return on_line(line, Err(error));
            }
        }
    }
    let ([vertices, announced], listed) = (counts.unwrap_or_default(), edges.len() as u64);
    if listed < announced {
        let cause = format!(
            "the `p` line announces {} edges, but {} follow",
            grouped(announced),
            grouped(listed)
        );
        // Some files count each edge from both its ends.
        if announced != 2 * listed {
            return Err(Error::new(cause).fix("copy the whole file again, or correct that line"));
        }
        draft.warnings.push(cause);
    }
    add_graph(draft, vertices, &edges).map(|()| "DIMACS")
}

/// TSPLIB: lines of `KEY : VALUE`, an `EDGE_DATA_SECTION` of pairs or of lists of neighbours, and
/// perhaps a section of fixed edges.
pub(super) fn tsplib(text: &str, draft: &mut GraphDraft) -> Result<Source> {
    let (mut vertices, mut has_lists, mut has_edges) = (0, false, false);
    let (mut lines, mut edges) = (lines(text), Vec::new());
    while let Some((line, text)) = lines.next() {
        let (key, value) = text.split_once(':').unwrap_or((text, ""));
        match &*key.trim().to_ascii_uppercase() {
            "DIMENSION" => vertices = on_line(line, whole(value.trim()))?,
            "EDGE_DATA_FORMAT" => has_lists = value.trim().eq_ignore_ascii_case("ADJ_LIST"),
            "EDGE_DATA_SECTION" => {
                has_edges = true;
                edges.extend(section(&mut lines, has_lists, EdgeKind::Plain)?);
            }
            "FIXED_EDGES" | "FIXED_EDGES_SECTION" => {
                let lines = &mut [(line, value)].into_iter().chain(&mut lines);
                edges.extend(section(lines, false, EdgeKind::Fixed)?);
            }
            "TOUR_SECTION" => {
                return Err(Error::new("this is a tour in TSPLIB's format, and not a graph")
                    .fix("name the graph's file, and give this one as --given"));
            }
            "EOF" => break,
            _ if has_edges && !text.contains(':') => {
                let error = Error::new(format!("{} follows the edges", quoted(text)));
                return on_line(line, Err(error.fix("end the file with `-1` and `EOF`")));
            }
            _ => {}
        }
    }
    if !has_edges {
        return Err(
            Error::new("there is no `EDGE_DATA_SECTION`").fix("give a graph of `TYPE : HCP`")
        );
    }
    add_graph(draft, vertices, &edges).map(|()| "TSPLIB")
}

/// The edges of a section, which ends in `-1`. If it `has_lists`, so does each list of neighbours.
fn section<'a>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
    has_lists: bool,
    kind: EdgeKind,
) -> Result<Vec<NumberedEdge>> {
    let (mut edges, mut from) = (Vec::new(), None);
    for (line, text) in lines {
        let mut words = text.split_whitespace();
        while let Some(word) = words.next() {
            match from {
                None if word.eq_ignore_ascii_case("EOF") => return Ok(edges),
                None if word == "-1" && words.next().is_none_or(|next| next == "EOF") => {
                    return Ok(edges);
                }
                None => from = Some(on_line(line, whole(word))?),
                Some(_) if word == "-1" && has_lists => from = None,
                Some(a) => {
                    edges.push(NumberedEdge { line, ends: [a, on_line(line, whole(word))?], kind });
                    from = from.filter(|_| has_lists);
                }
            }
        }
    }
    Err(Error::new("the edges do not end in `-1`").fix("copy the whole file again"))
}

fn add_graph(draft: &mut GraphDraft, vertices: u64, edges: &[NumberedEdge]) -> Result<()> {
    let first = u64::from(!edges.iter().any(|edge| edge.ends.contains(&0)));
    draft.add_numbered(first, vertices)?;
    let cell = |number: u64| match number - first {
        index if index < vertices => Ok(Cell::new(index as usize)),
        _ => Err(Error::new(format!(
            "there is no vertex {number} among {} that count from {first}",
            grouped(vertices)
        ))
        .fix("say first how many vertices there are, and number them all from 0 or all from 1")),
    };
    for &NumberedEdge { line, ends: [a, b], kind } in edges {
        let (a, b) = (on_line(line, cell(a))?, on_line(line, cell(b))?);
        draft.join(a, b, kind == EdgeKind::OneWay)?;
        if kind == EdgeKind::Fixed {
            if a == b {
                return on_line(line, Err(Error::new("a fixed edge is a loop").fix("remove it")));
            }
            draft.fixed_edges.push((a, b));
        }
    }
    Ok(())
}

fn whole(word: &str) -> Result<u64> {
    word.parse().map_err(|_| {
        Error::new(format!("{} is not a whole number", quoted(word)))
            .fix("write it in digits alone")
    })
}
