//! A depth-first tree for each part of the board, rooted where the theorems need it.

use std::ops::Range;

use crate::board::Cell;
use crate::graph::{self, Adjacency, DepthFirstForest, never_stop};
use crate::slide::Position;

/// The connected parts of a board, each with its tree.
#[derive(Clone, Debug)]
pub(super) struct PartForest {
    pub parts: Vec<RootedPart>,
    pub trees: DepthFirstForest<Cell>,
}

/// A connected part of the board.
#[derive(Clone, Debug)]
pub(super) struct RootedPart {
    /// Where its cells lie in the forest's preorder.
    preorder: Range<usize>,
    /// How many blanks the goal has on it. No slide changes this.
    pub blanks: usize,
}

impl RootedPart {
    /// How many tokens the goal has on it.
    pub(super) fn tokens(&self) -> usize {
        self.preorder.len() - self.blanks
    }

    /// Whether a slide can be made on it.
    pub(super) fn can_move(&self) -> bool {
        self.blanks > 0 && self.tokens() > 0
    }
}

impl PartForest {
    pub(super) fn new(adjacency: &Adjacency<Cell>, goal: &Position) -> Self {
        let mut trees = DepthFirstForest::new(adjacency);
        let mut parts = Vec::new();
        for cells in graph::parts(adjacency) {
            let blanks: Vec<Cell> =
                cells.iter().copied().filter(|&cell| goal[cell].is_blank()).collect();
            let start = trees.order().len();
            let Ok(()) = trees.grow(adjacency, choose_root(adjacency, &cells, &blanks), never_stop);
            parts.push(RootedPart { preorder: start..start + cells.len(), blanks: blanks.len() });
        }
        Self { parts, trees }
    }

    /// The cells of a part in preorder, so its root is the first.
    pub(super) fn cells(&self, part: &RootedPart) -> &[Cell] {
        &self.trees.order()[part.preorder.clone()]
    }
}

/// A part with a junction is rooted at one, or at the blank's home if it has just one blank. A path
/// is rooted at an end, so that preorder runs along it. A ring may be rooted anywhere.
fn choose_root(adjacency: &Adjacency<Cell>, cells: &[Cell], blank_homes: &[Cell]) -> Cell {
    let junction = cells.iter().find(|&&cell| adjacency[cell].len() > 2);
    match (junction, blank_homes) {
        (Some(_), &[blank_home]) => blank_home,
        (Some(&junction), _) => junction,
        (None, _) => {
            let end = cells.iter().find(|&&cell| adjacency[cell].len() < 2);
            *end.unwrap_or(&cells[0])
        }
    }
}
