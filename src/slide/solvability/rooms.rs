//! Several blanks: the theorem of Kornhauser, Miller and Spirakis (1984).
//!
//! A *hub* is a cell that lies on a cycle or has three neighbours; the other cells form
//! *corridors*. Tokens pass each other only at hubs, and a token is free to do so once it stands
//! on one with a spare blank beyond it. To get that far along `d` edges of corridor it needs
//! `d + 1` blanks ahead of it. To leave one hub and arrive so at the next it also needs a blank
//! behind, so hubs `d` edges apart share their tokens just when there are `d + 2` blanks.
//!
//! Hubs that share their tokens make a *room*, whose tokens can take any order. A token with too
//! few blanks on both sides is stuck in its corridor and never passes another.

use super::forest::Forest;
use crate::board::Cell;
use crate::graph::Adjacency;

/// The way from a cell to the nearest hub in one direction.
#[derive(Clone, Copy, Debug)]
struct Way {
    room: u32,
    edges: u32,
}

impl Way {
    const NONE: Self = Self { room: 0, edges: u32::MAX };

    fn longer(self) -> Self {
        Self { edges: self.edges.saturating_add(1), ..self }
    }

    /// The room, if a token with so many blanks ahead of it is free to use it.
    fn with(self, blanks: usize) -> Option<usize> {
        (blanks > self.edges as usize).then_some(self.room as usize)
    }
}

/// The rooms of every part that has several blanks and a junction.
#[derive(Clone, Debug, Default)]
pub(super) struct Rooms {
    /// Towards the root; it leaves a hub only by a bridge.
    up: Vec<Way>,
    /// Away from the root; it has no edges on a hub.
    down: Vec<Way>,
}

impl Rooms {
    /// Finds the rooms of one part, given in preorder, and numbers each by `new_room`.
    pub fn add(
        &mut self,
        adjacency: &Adjacency<Cell>,
        forest: &Forest,
        part: &[Cell],
        blanks: usize,
        mut new_room: impl FnMut() -> usize,
    ) {
        self.up.resize(forest.order.len(), Way::NONE);
        self.down.resize(forest.order.len(), Way::NONE);
        let mut new_hub = || Way { room: new_room() as u32, edges: 0 };
        let root = new_hub();
        (self.up[part[0].index()], self.down[part[0].index()]) = (root, root);
        for &cell in &part[1..] {
            let (here, parent) = (cell.index(), forest.parent(cell));
            let above = if self.is_hub(parent) { &self.down } else { &self.up }[parent.index()];
            if !forest.hangs_by_bridge(cell) {
                (self.up[here], self.down[here]) = (above, above);
                continue;
            }
            self.up[here] = above.longer();
            // A cell that hangs by a bridge and lies on a cycle has three neighbours too.
            if adjacency[cell].len() > 2 {
                let shares = self.up[here].with(blanks - 1).is_some();
                self.down[here] = if shares { Way { edges: 0, ..above } } else { new_hub() };
            }
        }
        for &cell in part[1..].iter().rev() {
            let parent = forest.parent(cell);
            if !self.is_hub(parent) {
                self.down[parent.index()] = self.down[cell.index()].longer();
            }
        }
    }

    fn is_hub(&self, cell: Cell) -> bool {
        self.down[cell.index()].edges == 0
    }

    /// The room of a hub.
    pub fn of(&self, cell: Cell) -> Option<usize> {
        self.down[cell.index()].with(1)
    }

    /// Tells `seat` the room of the token on each cell that is not `empty`. The stuck tokens have
    /// none, and come in an order that no slide changes. `below` is scratch space, all zero.
    pub fn sort(
        &self,
        forest: &Forest,
        part: &[Cell],
        empty: &[bool],
        below: &mut [usize],
        mut seat: impl FnMut(Option<usize>, Cell),
    ) {
        for &cell in part.iter().rev() {
            below[cell.index()] += usize::from(empty[cell.index()]);
            if cell != part[0] {
                below[forest.parent(cell).index()] += below[cell.index()];
            }
        }
        let blanks = below[part[0].index()];
        // A token on a hub with every blank beyond one bridge can only take that bridge, so it
        // counts as the first token of that corridor.
        let has_all = |cell: Cell| forest.hangs_by_bridge(cell) && below[cell.index()] == blanks;
        let is_token_on_hub = |cell: Cell| self.is_hub(cell) && !empty[cell.index()];
        let mut deferred: Vec<Cell> = (part.iter().copied())
            .filter(|&cell| has_all(cell) && is_token_on_hub(forest.parent(cell)))
            .map(|cell| forest.parent(cell))
            .collect();
        deferred.reverse();
        for &cell in part {
            let (up, down) = (self.up[cell.index()], self.down[cell.index()]);
            if has_all(cell) && is_token_on_hub(forest.parent(cell)) {
                seat(down.longer().with(blanks), forest.parent(cell));
            }
            if deferred.pop_if(|hub| *hub == cell).is_none() && !empty[cell.index()] {
                let below = below[cell.index()];
                seat(up.with(blanks - below).or(down.with(below)), cell);
            }
        }
    }
}
