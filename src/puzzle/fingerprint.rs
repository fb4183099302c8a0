//! The hash by which saved games and level packs know their puzzle. It must never change.

use std::borrow::Cow;

use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use super::Puzzle;
use crate::board::Cell;
use crate::slide::{Metric, Slide, Token};

impl Puzzle {
    /// Identifies the graph, the goal and the metric, however they were written down. Saved games
    /// and level packs hold it, so it is the same in every release.
    pub fn fingerprint(&self) -> u128 {
        *self.tokens.fingerprints[self.metric as usize].get_or_init(|| {
            // The spare tokens are added up, since their order means nothing.
            let spare = self.target().spare_tokens().into_iter();
            let spare = spare.map(|token: Token| xxh3_128(self.label(token).as_bytes()));
            let named = self.hash_graph_and_goal(|cell: Cell| self.goal_label(cell));
            let in_slides = spare.fold(named, u128::wrapping_add);
            match self.metric {
                Metric::Slide => in_slides,
                Metric::Run => self.hash_runs(in_slides),
            }
        })
    }

    /// Adds to `fingerprint` which slides make runs, since one graph can be drawn with other lines.
    fn hash_runs(&self, fingerprint: u128) -> u128 {
        let pushes = self.pushes();
        let mut hash = Xxh3::new();
        hash.update(&fingerprint.to_le_bytes());
        for to in self.board.cells() {
            for &from in &self.board.adjacency()[to] {
                let next = pushes.line(Slide { from, to }).nth(1);
                let behind = next.map_or(u32::MAX, |next: Slide| next.from.index() as u32);
                hash.update(&behind.to_le_bytes());
            }
        }
        hash.digest128()
    }

    /// The fingerprint under which the first release stored this puzzle's saves and packs, if it
    /// read the labels otherwise, and so had another.
    pub fn former_fingerprint(&self) -> Option<u128> {
        let labels = &self.tokens.former.as_ref().filter(|_| self.metric == Metric::Slide)?.by_cell;
        Some(self.hash_graph_and_goal(|cell: Cell| labels[cell.index()].as_str().into()))
    }

    fn hash_graph_and_goal<'a>(&self, label: impl Fn(Cell) -> Cow<'a, str>) -> u128 {
        let mut hash = Xxh3::new();
        for cell in self.board.cells() {
            hash.update(label(cell).as_bytes());
            hash.update(b" ");
            let neighbours = &self.board.adjacency()[cell];
            for number in
                std::iter::once(neighbours.len()).chain(neighbours.iter().map(|cell| cell.index()))
            {
                hash.update(&(number as u32).to_le_bytes());
            }
        }
        hash.digest128()
    }
}
