//! Sorts the tokens of each part into orbits, and lists each orbit as a sequence.
//!
//! A *junction* is a cell with three neighbours or more. A part with none is a path or a ring, on
//! which tokens never pass each other. A part with one is left to `wilson` or to `rooms`.

use super::forest::{PartForest, RootedPart};
use super::group::PermutationGroup;
use super::rooms::Rooms;
use super::wilson;
use crate::board::Cell;
use crate::graph::Adjacency;
use crate::slide::Position;

/// The orbits of a board. They are numbered from 0, part by part.
#[derive(Clone, Debug)]
pub(super) struct Orbits {
    pub forest: PartForest,
    /// One for each part of the forest.
    of_parts: Vec<PartOrbits>,
    pub rooms: Rooms,
    /// By orbit: what slides can do to its sequence.
    pub groups: Vec<PermutationGroup>,
}

/// How the tokens of one part fall into orbits.
#[derive(Clone, Debug)]
pub(super) enum PartOrbits {
    /// A path, or any part with no blank. Its tokens keep their order, so one sequence that never
    /// changes serves for all of them.
    InOrder { orbit: usize },
    /// A ring with a blank: one orbit.
    Ring { orbit: usize },
    /// A junction and one blank: an orbit for each block, numbered upwards.
    Blocks { first_orbit: usize, blocks: Vec<Vec<Cell>> },
    /// A junction and several blanks: an orbit for each room, and one sequence that never changes
    /// for the tokens that are stuck in corridors.
    Rooms { stuck_orbit: usize },
}

/// A token, known by the cell on which it stands, and its orbit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub orbit: usize,
    pub cell: Cell,
}

impl Orbits {
    pub(super) fn new(adjacency: &Adjacency<Cell>, goal: &Position) -> Self {
        let forest = PartForest::new(adjacency, goal);
        let mut rooms = Rooms::default();
        let mut groups = Vec::new();
        let analyse =
            |part: &RootedPart| PartOrbits::new(adjacency, &forest, part, &mut rooms, &mut groups);
        let of_parts = forest.parts.iter().map(analyse).collect();
        Self { forest, of_parts, rooms, groups }
    }

    /// Each part with its orbits.
    pub(super) fn by_part(&self) -> impl Iterator<Item = (&RootedPart, &PartOrbits)> {
        self.forest.parts.iter().zip(&self.of_parts)
    }

    /// The sequences of a position, one orbit after another. They depend only on where its blanks
    /// are, of which each part must have the goal's number.
    pub(super) fn members(&self, is_blank: &[bool]) -> Vec<Member> {
        let mut members = Vec::with_capacity(is_blank.len());
        // Scratch space by cell, which serves every part since no two share a cell.
        let mut is_passed = vec![false; is_blank.len()];
        let mut blanks_below = vec![0; is_blank.len()];
        let trees = &self.forest.trees;
        for (part, orbits) in self.by_part() {
            let cells = self.forest.cells(part);
            match *orbits {
                PartOrbits::InOrder { orbit } | PartOrbits::Ring { orbit } => {
                    let taken = cells.iter().filter(|cell| !is_blank[cell.index()]);
                    members.extend(taken.map(|&cell| Member { orbit, cell }));
                }
                PartOrbits::Blocks { first_orbit, ref blocks } => {
                    // The tokens are listed as they would stand after the blank walked up the tree
                    // to its home. Each cell that it passes gets the token of its parent.
                    let blank = cells.iter().find(|cell| is_blank[cell.index()]);
                    let mut blank = *blank.expect("the part has one blank");
                    while blank != cells[0] {
                        is_passed[blank.index()] = true;
                        blank = trees.parent(blank);
                    }
                    for (orbit, block) in (first_orbit..).zip(blocks) {
                        members.extend(block[1..].iter().map(|&cell| Member {
                            orbit,
                            cell: if is_passed[cell.index()] { trees.parent(cell) } else { cell },
                        }));
                    }
                }
                PartOrbits::Rooms { stuck_orbit } => {
                    let add = |room: Option<usize>, cell: Cell| {
                        members.push(Member { orbit: room.unwrap_or(stuck_orbit), cell });
                    };
                    self.rooms.list_tokens(trees, cells, is_blank, &mut blanks_below, add);
                }
            }
        }
        // The sort is stable, so it keeps the order within each orbit.
        members.sort_by_key(|member| member.orbit);
        members
    }
}

impl PartOrbits {
    /// Analyses one part, adding its rooms to `rooms` and the group of each orbit to `groups`.
    fn new(
        adjacency: &Adjacency<Cell>,
        forest: &PartForest,
        part: &RootedPart,
        rooms: &mut Rooms,
        groups: &mut Vec<PermutationGroup>,
    ) -> Self {
        let cells = forest.cells(part);
        let first_orbit = groups.len();
        let has_junction = cells.iter().any(|&cell| adjacency[cell].len() > 2);
        let is_ring = cells.iter().all(|&cell| adjacency[cell].len() == 2);
        if part.blanks > 0 && is_ring {
            groups.push(PermutationGroup::Cyclic);
            Self::Ring { orbit: first_orbit }
        } else if part.blanks == 1 && has_junction {
            let blocks = forest.trees.blocks(cells);
            for block in &blocks {
                groups.push(wilson::group_of_block(adjacency, &forest.trees, block));
            }
            Self::Blocks { first_orbit, blocks }
        } else if part.blanks > 1 && has_junction {
            groups.push(PermutationGroup::Trivial);
            let new_room = || {
                groups.push(PermutationGroup::Symmetric);
                groups.len() - 1
            };
            rooms.add_part(adjacency, &forest.trees, cells, part.blanks, new_room);
            Self::Rooms { stuck_orbit: first_orbit }
        } else {
            groups.push(PermutationGroup::Trivial);
            Self::InOrder { orbit: first_orbit }
        }
    }
}
