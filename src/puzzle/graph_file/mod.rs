//! Graphs from other programs, as boards.
//!
//! `format` tells which format a file has, and that format's reader adds its cells and edges to a
//! `draft`, which has the rules that all formats share. A graph that is misread could be "proven" to
//! have no tour, so a file that can be read in two ways is refused.

mod dot;
mod draft;
mod format;
mod graph6;
mod node_link;
mod numbered;
mod table;
mod xml;

use draft::GraphDraft;
use format::Format;

use super::text::Reading;
use crate::board::{Board, Cell};
use crate::caps;
use crate::error::{Error, Result};

/// What a graph file holds.
pub(super) struct FileGraph {
    pub(super) board: Board,
    /// The edges that every tour must use.
    pub(super) fixed_edges: Vec<(Cell, Cell)>,
}

/// The graph in `text`, unless the file called `name` is meant for a puzzle file.
pub(super) fn read(name: &str, text: &str) -> Option<Result<Reading<FileGraph>>> {
    let text = text.trim_start_matches('\u{feff}');
    let format = Format::of(name, text)?;
    Some(read_as(format, text).map_err(|error| error.context(name)))
}

/// The graph on one `line` of graph6 or sparse6.
pub(super) fn read_graph6(line: &str) -> Result<Reading<FileGraph>> {
    read_as(Format::Graph6, line)
}

/// Whether the file called `name`, which begins with `head`, is in graph6 or sparse6.
pub(super) fn is_graph6(name: &str, head: &str) -> bool {
    Format::of(name, head) == Some(Format::Graph6)
}

/// Whether the file called `name` is read as a table only because it is in no other format.
pub(super) fn is_loose_text(name: &str, text: &str) -> bool {
    Format::of(name, text) == Some(Format::Table(table::Hint::None))
        && !name.to_ascii_lowercase().ends_with(".edgelist")
}

fn read_as(format: Format, text: &str) -> Result<Reading<FileGraph>> {
    caps::GRAPH_FILE.admit(text.len() as u64)?;
    let mut draft = GraphDraft::default();
    let source = match format {
        Format::Graph6 => graph6::read(text, &mut draft),
        Format::Dimacs => numbered::dimacs(text, &mut draft),
        Format::Tsplib => numbered::tsplib(text, &mut draft),
        Format::NodeLink => node_link::read(text, &mut draft),
        Format::Xml => xml::read(text, &mut draft),
        Format::Dot => dot::read(text, &mut draft),
        Format::Table(hint) => table::read(text, hint, &mut draft),
        Format::Unread { name, conversion } => {
            Err(Error::new(format!("this is {name}, which the engine does not read"))
                .fix(conversion))
        }
    }?;
    draft.finish(source)
}

/// What a reader found a file to be, for a note such as "read 3 cells and 2 edges from GraphML".
type Source = &'static str;

/// All the lines of `text`, however they end, each with its number.
fn all_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// The lines of `text` that are not empty, trimmed, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    all_lines(text).map(|(number, line)| (number, line.trim())).filter(|(_, line)| !line.is_empty())
}

/// Says on which line a mistake stands.
fn on_line<T>(number: usize, result: Result<T>) -> Result<T> {
    result.map_err(|error| error.context(format_args!("line {number}")))
}
