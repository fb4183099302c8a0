//! Graphs from other programs, as boards. A file's format is known by its extension.

mod node_link;
mod numbered;
mod pairs;

use rustc_hash::FxHashSet;

use super::text::Reading;
use crate::board::{Board, Cell, CellSource, Names};
use crate::caps;
use crate::error::{Error, Result};
use crate::words::quoted;

/// Adds the graph in a text to a draft.
type GraphReader = fn(&str, &mut GraphDraft) -> Result<()>;

const FORMATS: [(&str, GraphReader); 6] = [
    ("g6", numbered::graph6),
    ("hcp", numbered::tsplib),
    ("col", numbered::dimacs),
    ("edgelist", pairs::edge_list),
    ("csv", pairs::csv),
    ("json", node_link::read),
];

/// The board in `text`, if `extension` is that of a graph file. Messages call the file `name`.
pub(super) fn read(name: &str, extension: &str, text: &str) -> Option<Result<Reading<Board>>> {
    let (_, reader) = FORMATS.iter().find(|(known, _)| known.eq_ignore_ascii_case(extension))?;
    let read = || {
        caps::GRAPH_FILE.admit(text.len() as u64)?;
        let mut draft = GraphDraft::default();
        reader(text, &mut draft)?;
        draft.finish()
    };
    Some(read().map_err(|error: Error| error.context(name)))
}

/// The lines of `text` that are not empty, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line: &str| line.split('\r'));
    (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Says on which line a mistake stands.
fn on_line<T>(number: usize, result: Result<T>) -> Result<T> {
    result.map_err(|error: Error| error.context(format_args!("line {number}")))
}

/// A graph as far as it has been read.
#[derive(Default)]
struct GraphDraft {
    names: Names,
    edges: Vec<(Cell, Cell)>,
    /// The edges that go one way. Each needs its reverse.
    arcs: Vec<(Cell, Cell)>,
    /// What was skipped, and what may have been misread.
    notes: Vec<String>,
    warnings: Vec<String>,
}

impl GraphDraft {
    fn add_cell(&mut self, name: &str) -> Result<Cell> {
        caps::GRAPH_CELLS.admit(self.names.len() as u64 + 1)?;
        self.names.push(name).map(|()| Cell::new(self.names.len() - 1))
    }

    /// The cell with this very name. Names that differ only in case are two to other programs.
    fn known(&self, name: &str) -> Option<Cell> {
        self.names.named(name).filter(|&cell: &Cell| self.names.is_spelt(cell, name))
    }

    fn join(&mut self, a: Cell, b: Cell, is_one_way: bool) {
        if is_one_way { &mut self.arcs } else { &mut self.edges }.push((a, b));
    }

    fn finish(mut self) -> Result<Reading<Board>> {
        if self.names.len() == 0 {
            return Err(Error::new("the file holds no graph").fix("give at least one cell or edge"));
        }
        let arcs = FxHashSet::from_iter(self.arcs.iter().copied());
        let one_way = self.arcs.iter().find(|&&(from, to)| !arcs.contains(&(to, from))).copied();
        self.edges.append(&mut self.arcs);
        self.edges.retain(|(a, b): &(Cell, Cell)| a != b);
        let board = Board::new(CellSource::Named(self.names), Vec::new(), self.edges);
        if let Some((from, to)) = one_way {
            let (from, to) = (quoted(&board.name(from)), quoted(&board.name(to)));
            return Err(Error::new(format!("an arc leads from {from} to {to}, but none back"))
                .fix("moves go both ways: add the reverse of each arc, or save the graph as undirected"));
        }
        let mut reading = Reading::new(board);
        (reading.notes, reading.warnings) = (self.notes, self.warnings);
        Ok(reading)
    }
}
