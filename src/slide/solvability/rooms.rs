//! Several blanks: the theorem of Kornhauser, Miller and Spirakis (1984).
//!
//! A *crossing* is a cell that lies on a cycle or has three neighbours; the other cells form
//! *corridors*. Tokens pass each other only at crossings, and a token is free to do so once it
//! stands on one with a spare blank beyond it. To get that far along `d` edges of corridor it needs
//! `d + 1` blanks ahead of it. To leave one crossing and arrive so at the next it also needs a
//! blank behind, so crossings `d` edges apart share their tokens just when there are `d + 2`
//! blanks.
//!
//! Crossings that share their tokens make a *room*, whose tokens can take any order. A token with
//! too few blanks on both sides is stuck in its corridor and never passes another.

use crate::board::Cell;
use crate::graph::{Adjacency, DepthFirstForest};

/// The rooms of every part that has several blanks and a junction. Each such part has a
/// depth-first tree that is rooted at a junction, so a corridor runs straight down it.
#[derive(Clone, Debug, Default)]
pub(super) struct Rooms {
    /// By cell: the nearest crossing towards the root. For a crossing that is the crossing itself,
    /// unless it hangs from its parent by a bridge.
    above: Vec<NearestCrossing>,
    /// By cell: the nearest crossing away from the root. For a crossing that is always the crossing
    /// itself.
    below: Vec<NearestCrossing>,
}

/// The first crossing that lies in one direction from a cell.
#[derive(Clone, Copy, Debug)]
struct NearestCrossing {
    room: u32,
    /// How many edges away it is.
    edges: u32,
}

impl NearestCrossing {
    /// What lies down a dead end.
    const NONE: Self = Self { room: 0, edges: u32::MAX };

    /// The same crossing, seen from one edge farther off.
    fn farther(self) -> Self {
        Self { edges: self.edges.saturating_add(1), ..self }
    }

    /// The crossing's room, if a token with so many blanks ahead of it gets there with one to
    /// spare.
    fn room_reached_with(self, blanks: usize) -> Option<usize> {
        (blanks > self.edges as usize).then_some(self.room as usize)
    }
}

impl Rooms {
    /// Finds the rooms of one part, given in preorder, and numbers each by `new_room`.
    pub(super) fn add_part(
        &mut self,
        adjacency: &Adjacency<Cell>,
        trees: &DepthFirstForest<Cell>,
        part: &[Cell],
        blanks: usize,
        mut new_room: impl FnMut() -> usize,
    ) {
        self.above.resize(adjacency.len(), NearestCrossing::NONE);
        self.below.resize(adjacency.len(), NearestCrossing::NONE);
        let mut crossing_of_new_room = || NearestCrossing { room: new_room() as u32, edges: 0 };
        let root = crossing_of_new_room();
        self.above[part[0].index()] = root;
        self.below[part[0].index()] = root;

        // Downwards: find the crossings, and what lies above each cell.
        for &cell in &part[1..] {
            let parent = trees.parent(cell);
            let from_parent = if self.is_crossing(parent) {
                self.below[parent.index()]
            } else {
                self.above[parent.index()]
            };
            if !trees.hangs_by_bridge(cell) {
                // The cell lies on a cycle with its parent, so the two are crossings of one room.
                self.above[cell.index()] = from_parent;
                self.below[cell.index()] = from_parent;
                continue;
            }
            let above = from_parent.farther();
            self.above[cell.index()] = above;
            // A cell that hangs by a bridge and lies on a cycle has three neighbours too.
            if adjacency[cell].len() > 2 {
                // A token that leaves this crossing needs one of the blanks behind it.
                self.below[cell.index()] = match above.room_reached_with(blanks - 1) {
                    Some(_) => NearestCrossing { edges: 0, ..above },
                    None => crossing_of_new_room(),
                };
            }
        }

        // Upwards: find what lies below each cell of a corridor, which has one child at most.
        for &cell in part[1..].iter().rev() {
            let parent = trees.parent(cell);
            if !self.is_crossing(parent) {
                self.below[parent.index()] = self.below[cell.index()].farther();
            }
        }
    }

    fn is_crossing(&self, cell: Cell) -> bool {
        self.below[cell.index()].edges == 0
    }

    /// The room of `cell`, if it is a crossing.
    pub(super) fn of_crossing(&self, cell: Cell) -> Option<usize> {
        self.is_crossing(cell).then(|| self.below[cell.index()].room as usize)
    }

    /// Shows `visit` the room and the cell of each token of a part. The stuck tokens have no room,
    /// and come in an order that no slide changes. `blanks_below` is scratch space, all zero.
    pub(super) fn list_tokens(
        &self,
        trees: &DepthFirstForest<Cell>,
        part: &[Cell],
        is_blank: &[bool],
        blanks_below: &mut [usize],
        mut visit: impl FnMut(Option<usize>, Cell),
    ) {
        count_blanks_below(trees, part, is_blank, blanks_below);
        let blanks = blanks_below[part[0].index()];

        // A token on a crossing with every blank beyond one bridge can only take that bridge. So it
        // is listed as the first token of that corridor, and not when its crossing's turn comes.
        let crossing_forced_into = |cell: Cell| {
            let leads_to_all = trees.hangs_by_bridge(cell) && blanks_below[cell.index()] == blanks;
            let parent = trees.parent(cell);
            (leads_to_all && self.is_crossing(parent) && !is_blank[parent.index()])
                .then_some(parent)
        };
        let mut forced_crossings = part.iter().copied().filter_map(crossing_forced_into).peekable();
        for &cell in part {
            let (above, below) = (self.above[cell.index()], self.below[cell.index()]);
            if let Some(crossing) = crossing_forced_into(cell) {
                visit(below.farther().room_reached_with(blanks), crossing);
            }
            let is_forced = forced_crossings.next_if_eq(&cell).is_some();
            if !is_forced && !is_blank[cell.index()] {
                let room_above = above.room_reached_with(blanks - blanks_below[cell.index()]);
                let room_below = below.room_reached_with(blanks_below[cell.index()]);
                visit(room_above.or(room_below), cell);
            }
        }
    }
}

/// Adds to the count of each cell of a part, given in preorder, the blanks in its subtree.
fn count_blanks_below(
    trees: &DepthFirstForest<Cell>,
    part: &[Cell],
    is_blank: &[bool],
    counts: &mut [usize],
) {
    for &cell in part.iter().rev() {
        counts[cell.index()] += usize::from(is_blank[cell.index()]);
        if cell != part[0] {
            counts[trees.parent(cell).index()] += counts[cell.index()];
        }
    }
}
