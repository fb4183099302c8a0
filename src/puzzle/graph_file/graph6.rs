//! McKay's graph6 and sparse6: a graph on one line, six bits to a character. Vertices count from 0.

use super::{GraphDraft, Source, lines};
use crate::board::Cell;
use crate::caps;
use crate::error::{Error, Result};

/// The characters for six bits that are all 0, and all 1.
const ZERO: u8 = b'?';
const FULL: u8 = b'~';

/// A line, taken apart.
struct Code<'a> {
    is_sparse: bool,
    vertices: u64,
    data: &'a [u8],
}

/// Whether `text` has only the characters that stand for bits.
pub(super) fn is_code(text: &str) -> bool {
    text.bytes().all(|byte| (ZERO..=FULL).contains(&byte))
}

pub(super) fn is_a_graph(line: &str) -> bool {
    Code::of(line).is_some()
}

pub(super) fn read(text: &str, draft: &mut GraphDraft) -> Result<Source> {
    let mut lines = lines(text).map(|(_, line)| line);
    let Some(line) = lines.next() else { return Ok("graph6") };
    if lines.next().is_some() {
        return Err(Error::new("the file holds several graphs")
            .fix("keep one of its lines; `engine tour` and `engine count` take them all"));
    }
    caps::GRAPH6.admit(line.len() as u64)?;
    let code = Code::of(line).ok_or_else(|| {
        Error::new("this is not a whole graph in graph6 or sparse6")
            .fix("copy the whole line again")
    })?;
    draft.add_numbered(0, code.vertices)?;
    let join = |(a, b)| draft.join(Cell::new(a as usize), Cell::new(b as usize), false);
    match code.is_sparse {
        true => code.sparse_edges().try_for_each(join).map(|()| "sparse6"),
        false => code.dense_edges().try_for_each(join).map(|()| "graph6"),
    }
}

impl<'a> Code<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let line = line.trim_start_matches(">>graph6<<").trim_start_matches(">>sparse6<<");
        let (is_sparse, code) = line.strip_prefix(':').map_or((false, line), |code| (true, code));
        let (size, data) = match code.as_bytes() {
            _ if !is_code(code) => None,
            [FULL, FULL, rest @ ..] => rest.split_at_checked(6),
            [FULL, rest @ ..] => rest.split_at_checked(3),
            bytes => bytes.split_at_checked(1),
        }?;
        let vertices = number(bits(size));
        let pairs = u128::from(vertices) * u128::from(vertices.saturating_sub(1)) / 2;
        let is_whole = is_sparse || pairs.div_ceil(6) == data.len() as u128;
        is_whole.then_some(Self { is_sparse, vertices, data })
    }

    /// In graph6 each pair of vertices has a bit, in the order 01, 02, 12, 03, 13, 23 and so on.
    fn dense_edges(&self) -> impl Iterator<Item = (u64, u64)> {
        let pairs = (1..self.vertices).flat_map(|b| (0..b).map(move |a| (a, b)));
        pairs.zip(bits(self.data)).filter_map(|(pair, is_edge)| is_edge.then_some(pair))
    }

    /// In sparse6 each entry is a bit, which says whether to step on to the next vertex, and then a
    /// number. That is a later vertex to jump to, or else a neighbour.
    fn sparse_edges(&self) -> impl Iterator<Item = (u64, u64)> {
        let width = (u64::BITS - self.vertices.saturating_sub(1).leading_zeros()) as usize;
        let (mut bits, mut vertex) = (bits(self.data), 0);
        let entries = (0..6 * self.data.len() / (width + 1)).filter_map(move |_| {
            vertex += u64::from(bits.next()?);
            let other = number(bits.by_ref().take(width));
            let edge = (other <= vertex).then_some((other, vertex));
            vertex = vertex.max(other);
            edge
        });
        // The last character is padded with entries that lead past the last vertex.
        entries.take_while(|&(_, vertex)| vertex < self.vertices)
    }
}

fn bits(code: &[u8]) -> impl Iterator<Item = bool> {
    code.iter().flat_map(|byte| (0..6).rev().map(move |place| (byte - ZERO) >> place & 1 == 1))
}

fn number(bits: impl Iterator<Item = bool>) -> u64 {
    bits.fold(0, |number, bit| 2 * number + u64::from(bit))
}
