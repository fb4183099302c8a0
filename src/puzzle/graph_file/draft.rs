//! A graph as far as it has been read, and the rules that all formats share.
//!
//! A loop is dropped, an edge that is listed twice counts once, and an arc needs its reverse.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::{FileGraph, Source};
use crate::board::{Board, Cell, CellSource, Names, spelling};
use crate::caps;
use crate::error::{Error, Result};
use crate::puzzle::text::Reading;
use crate::words::{counted, printable, quoted};

#[derive(Default)]
pub(super) struct GraphDraft {
    names: Names,
    /// By what the file's edges call it, in Unicode's composed form.
    by_id: FxHashMap<String, Cell>,
    edges: Vec<(Cell, Cell)>,
    /// The edges that go one way.
    arcs: Vec<(Cell, Cell)>,
    pub(super) fixed_edges: Vec<(Cell, Cell)>,
    /// What was skipped, and what may have been misread.
    pub(super) notes: Vec<String>,
    pub(super) warnings: Vec<String>,
}

fn composed(id: &str) -> Cow<'_, str> {
    if id.is_ascii() { id.into() } else { id.nfc().collect() }
}

impl GraphDraft {
    /// Adds so many cells, which are called by their numbers from `first` and have no ids.
    pub(super) fn add_numbered(&mut self, first: u64, count: u64) -> Result<()> {
        caps::GRAPH_CELLS.admit(count)?;
        (first..first + count).try_for_each(|number| self.names.push(&number.to_string()))
    }

    /// Adds a cell that edges know by `id`, and people by `name`.
    pub(super) fn add(&mut self, id: &str, name: &str) -> Result<Cell> {
        caps::GRAPH_CELLS.admit(self.names.len() as u64 + 1)?;
        let cell = Cell::new(self.names.len());
        self.names.push(&spelling::tuple_name(name).unwrap_or_else(|| printable(name.trim())))?;
        self.by_id.insert(composed(id).into_owned(), cell);
        Ok(cell)
    }

    /// The cell with this `id`. Ids that differ only in letter case are two.
    pub(super) fn known(&self, id: &str) -> Option<Cell> {
        self.by_id.get(&*composed(id)).copied()
    }

    /// The cell with this `id`, or an error if the file has not declared it. This is for formats
    /// that list their nodes apart from their edges.
    pub(super) fn declared(&self, id: &str) -> Result<Cell> {
        self.known(id).ok_or_else(|| {
            Error::new(format!("an edge leads to {}, which is not among the nodes", quoted(id)))
                .fix("add it to the nodes")
        })
    }

    /// The cell called `name`, which is added if it is new.
    pub(super) fn cell(&mut self, name: &str) -> Result<Cell> {
        self.known(name).map_or_else(|| self.add(name, name), Ok)
    }

    pub(super) fn join(&mut self, a: Cell, b: Cell, is_one_way: bool) -> Result<()> {
        if is_one_way { &mut self.arcs } else { &mut self.edges }.push((a, b));
        caps::GRAPH_EDGES.admit((self.edges.len() + self.arcs.len()) as u64)
    }

    pub(super) fn finish(mut self, source: Source) -> Result<Reading<FileGraph>> {
        if self.names.len() == 0 {
            return Err(Error::new("the file holds no graph").fix("give at least one cell or edge"));
        }
        let one_way = self.arc_without_reverse();
        self.edges.append(&mut self.arcs);
        let loops = self.edges.extract_if(.., |(a, b)| a == b).count();
        let board = Board::new(CellSource::Named(self.names), Vec::new(), self.edges);
        if let Some((from, to)) = one_way {
            let (from, to) = (quoted(&board.name(from)), quoted(&board.name(to)));
            return Err(Error::new(format!("an arc leads from {from} to {to}, but none back"))
                .fix("moves go both ways: add the reverse of each arc, or save the graph as undirected"));
        }
        let (cells, edges) = (counted(board.len(), "cell"), counted(board.links().count(), "edge"));
        let mut summary = format!("read {cells} and {edges} from {source}");
        if !self.fixed_edges.is_empty() {
            summary += &format!(", with {}", counted(self.fixed_edges.len(), "fixed edge"));
        }
        if loops > 0 {
            summary += &format!(", and left out {}", counted(loops, "loop"));
        }
        self.notes.push(summary);
        let graph = FileGraph { board, fixed_edges: self.fixed_edges };
        Ok(Reading { value: graph, notes: self.notes, warnings: self.warnings })
    }

    fn arc_without_reverse(&self) -> Option<(Cell, Cell)> {
        self.arcs.first()?;
        let both_ways = self.edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let moves: FxHashSet<_> = self.arcs.iter().copied().chain(both_ways).collect();
        self.arcs.iter().copied().find(|&(from, to)| !moves.contains(&(to, from)))
    }
}
