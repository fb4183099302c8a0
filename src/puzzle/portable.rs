//! A puzzle as plain data, from which another copy of the library makes one that plays the same.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Metadata, Puzzle, SlidingSetup};
use crate::board::PortableBoard;
use crate::error::Result;
use crate::slide::{Blocks, Goal, Labels, Metric, Position, Token};

/// The board and the tokens of a puzzle, however it was made. As with [`PortableBoard`], only the
/// build that wrote it may read it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct PortablePuzzle {
    description: Option<String>,
    board: PortableBoard,
    /// By token, from the first that is no blank.
    labels: Vec<String>,
    goal: Position,
    /// By cell, or empty.
    wildcards: Vec<bool>,
    blocks: Blocks,
    metric: Metric,
    start: Option<Position>,
}

impl PortablePuzzle {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let label = |index: usize| puzzle.label(Token::new(index)).into_owned();
        Self {
            description: puzzle.about.description.clone(),
            board: PortableBoard::new(puzzle.board()),
            labels: (1..=puzzle.label_count()).map(label).collect(),
            goal: puzzle.goal().clone(),
            wildcards: puzzle.target().wildcards().to_vec(),
            blocks: puzzle.blocks(),
            metric: puzzle.metric(),
            start: puzzle.start().cloned(),
        }
    }

    pub(crate) fn build(self) -> Result<Puzzle> {
        let labels = Labels::new(self.labels.iter().map(String::as_str));
        let goal = Goal::new(self.goal, self.wildcards);
        let tokens = SlidingSetup { start: self.start, ..SlidingSetup::new(labels, Some(goal)) };
        let about = Metadata { description: self.description, ..Metadata::default() }.into();
        Ok(Puzzle { about, ..Puzzle::new(self.board.build()?) }
            .with_setup(tokens)
            .with_blocks(self.blocks)?
            .with_metric(self.metric))
    }

    /// For serde's `serialize_with`.
    pub(crate) fn serialize_all<S: Serializer>(
        puzzles: &[Puzzle],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(puzzles.iter().map(Self::new))
    }

    /// For serde's `deserialize_with`.
    pub(crate) fn deserialize_all<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<Puzzle>, D::Error> {
        let puzzles = Vec::<Self>::deserialize(deserializer)?.into_iter().map(Self::build);
        puzzles.collect::<Result<_>>().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzle_comes_through_with_its_fingerprint_names_and_places() {
        let odd = [
            "grid = 'hex'\nmap = '''\n  o o\n o . o\no o'''\nwalls = [['B3', 'C3']]",
            "grid = 'hex'\nmap = '''\n o o\no . o\n o o'''\nlinks = [['A2', 'C2']]",
            "grid = 'hex-flat'\nwidth = 4\nheight = 2\nwrap = 'horizontal'",
            "width = 5\nheight = 1\nmoves = [[0, 2], [0, 1]]\n[tokens]\ngoal = '9 07 _ 3 3'",
            "cells = ['x', 'y', 'z']\nedges = [['x', 'y']]\n[tokens]\ngoal = 'b a _'\nstart = 'a b _'",
            "width = 3\nheight = 2\n[tokens]\ngoal = '? ? r/? ? ?'\nstart = 'r a b/a _ b'\nmetric = 'run'",
        ];
        let odd = odd.map(|board| Puzzle::parse(&format!("[board]\n{board}")).unwrap());
        let facts = |puzzle: &Puzzle| {
            let board = puzzle.board();
            let place = |cell| board.centre(cell).map(|at| (at * 1e6).round() as i64);
            let cells: Vec<_> = board.cells().map(|cell| (board.name(cell), place(cell))).collect();
            let directions: Vec<_> = board.geometry().directions().collect();
            (puzzle.fingerprint(), puzzle.start().cloned(), cells, directions)
        };
        for puzzle in Puzzle::bundled_names().flat_map(Puzzle::bundled).chain(odd) {
            let json = serde_json::to_string(&PortablePuzzle::new(&puzzle)).unwrap();
            let copy = serde_json::from_str::<PortablePuzzle>(&json).unwrap().build().unwrap();
            assert_eq!(facts(&copy), facts(&puzzle));
        }
    }
}
