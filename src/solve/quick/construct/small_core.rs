//! The last few cells, by bidirectional breadth-first search over their positions.

use rustc_hash::FxHashMap;

use crate::slide::Token;
use crate::solve::quick::workspace::Workspace;

/// The most open cells that are searched.
pub(super) const MOST_CELLS: usize = 9;

const BITS_PER_CELL: usize = 4;

/// Finishes the open cells, which have one blank, in the fewest slides among them.
pub(super) fn solve(space: &mut Workspace) {
    let half_from =
        |tokens: &[Token]| HalfSearch::new(PackedPosition::new(&tokens[..space.open], &space.goal));
    let mut halves = [half_from(&space.tokens), half_from(&space.goal)];
    let mut last_grown = 0;
    let meeting = loop {
        if let Some(meeting) = halves[last_grown].meeting_with(&halves[1 - last_grown]) {
            break meeting;
        }
        last_grown = if halves[1].frontier.len() < halves[0].frontier.len() { 1 } else { 0 };
        halves[last_grown].grow(space);
    };
    let [from_start, from_goal] = halves;
    let mut walk = from_start.blank_walk_back(meeting);
    walk.reverse();
    walk.extend(&from_goal.blank_walk_back(meeting)[1..]);
    space.walk_blank(&walk);
}

/// The search from one end.
struct HalfSearch {
    /// For the cells of each position seen: where its blank came from. At the end from which the
    /// search began, that is where the blank is.
    came_from: FxHashMap<u64, usize>,
    frontier: Vec<PackedPosition>,
}

impl HalfSearch {
    fn new(end: PackedPosition) -> Self {
        Self { came_from: FxHashMap::from_iter([(end.cells, end.blank)]), frontier: vec![end] }
    }

    /// A position of the frontier that `other` has seen.
    fn meeting_with(&self, other: &Self) -> Option<PackedPosition> {
        let is_seen = |position: &PackedPosition| other.came_from.contains_key(&position.cells);
        self.frontier.iter().copied().find(is_seen)
    }

    /// Moves the frontier one slide further out.
    fn grow(&mut self, space: &Workspace) {
        assert!(!self.frontier.is_empty(), "the core is solvable");
        for position in std::mem::take(&mut self.frontier) {
            for &next in space.open_neighbours(position.blank) {
                let after = position.with_blank_on(next);
                self.came_from.entry(after.cells).or_insert_with(|| {
                    self.frontier.push(after);
                    position.blank
                });
            }
        }
    }

    /// The blank's cells, from a position that was seen back to where the search began.
    fn blank_walk_back(&self, mut position: PackedPosition) -> Vec<usize> {
        let mut walk = vec![position.blank];
        while self.came_from[&position.cells] != position.blank {
            position = position.with_blank_on(self.came_from[&position.cells]);
            walk.push(position.blank);
        }
        walk
    }
}

#[derive(Clone, Copy)]
struct PackedPosition {
    /// By cell, from the low bits up: 0 for the blank, or one more than its token's first home.
    cells: u64,
    blank: usize,
}

impl PackedPosition {
    fn new(tokens: &[Token], goal: &[Token]) -> Self {
        let mut packed = Self { cells: 0, blank: 0 };
        for (cell, token) in tokens.iter().enumerate() {
            if token.is_blank() {
                packed.blank = cell;
            } else {
                let home = goal.iter().position(|other: &Token| other == token);
                let code = home.expect("the open cells hold what their goal does") as u64 + 1;
                packed.cells |= code << (BITS_PER_CELL * cell);
            }
        }
        packed
    }

    /// The position after the token on `cell` has slid into the blank.
    fn with_blank_on(self, cell: usize) -> Self {
        let (from, to) = (BITS_PER_CELL * cell, BITS_PER_CELL * self.blank);
        let code = (self.cells >> from) & ((1 << BITS_PER_CELL) - 1);
        Self { cells: self.cells ^ (code << from) ^ (code << to), blank: cell }
    }
}
