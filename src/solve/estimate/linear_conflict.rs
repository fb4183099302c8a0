//! The linear-conflict heuristic (Hansson, Mayer and Yung, 1992), on squares and on hexagons.
//!
//! A *line* is a straight row of cells, which ends at a wall, a hole or the edge of the board. Take the
//! tokens that stand in a line and have their homes in it. Those that never leave the line cannot pass
//! each other, so they must already stand in the order of their homes. At most a longest increasing
//! subsequence of them can therefore stay, and the others must leave. In the row `3 1 2` one token must
//! leave, and in `3 2 1` two.
//!
//! The estimate is the sum of the distances from home, plus a *detour* for each token that must leave
//! each line: 2 slides on squares, and 1 on hexagons. It never overestimates, since each token makes at
//! least its own distance and its own detours:
//!
//! - A token away from home shares at most one line with its home, and that line is its only shortest
//!   way there. Any other way is longer by 1, and on squares by 2, since each slide changes the colour.
//! - A token at home may have to leave several lines. On squares, leaving its row takes two vertical
//!   slides, and leaving its column two horizontal ones. On hexagons, a step out and back leaves two of
//!   its three lines, and leaving all three takes at least three slides.
//!
//! A token whose label is repeated, or that the goal does not name, has no one home, and counts only its
//! distance. The number of blanks plays no part.

use super::home_distances::HomeDistances;
use super::home_lines::HomeLine;
use crate::board::{Cell, Grid, Lattice};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::Position;

/// On a board of more cells, each estimate takes so long that it checks the limits itself.
const MOST_UNCHECKED_CELLS: usize = 1024;

pub(crate) struct LinearConflicts<'a> {
    pub distances: &'a HomeDistances,
    lines: Vec<Vec<Cell>>,
    /// By token: each line through its one home, and the home's place in that line.
    homes: Vec<Vec<(usize, usize)>>,
    detour: usize,
    longest_run: usize,
}

impl<'a> LinearConflicts<'a> {
    /// The slides of a detour on `puzzle`, or else what the argument needs and the puzzle lacks.
    pub(crate) fn detour(puzzle: &Puzzle) -> Result<usize, &'static str> {
        let board = puzzle.board();
        let is_flat = |lattice: &&Lattice| {
            lattice.moves_name() == Some("adjacent")
                && !lattice.wrap().any()
                && !lattice.has_layers()
        };
        let lattice = board.lattice().filter(is_flat).filter(|_| board.links().next().is_none());
        match lattice.map(|lattice| lattice.grid()) {
            _ if puzzle.is_searched_as_blocks() => {
                Err("tokens of one cell, which a move takes only one step")
            }
            Some(Grid::Square) => Ok(2),
            Some(Grid::Hex | Grid::HexFlat) => Ok(1),
            _ => Err("squares or hexagons with adjacent moves, and no wrap, layers or links"),
        }
    }

    /// The heuristic of `puzzle`, if it has a meaning there.
    pub(crate) fn new(puzzle: &Puzzle, distances: &'a HomeDistances) -> Option<Self> {
        let detour = Self::detour(puzzle).ok()?;
        let (mut lines, mut homes) = (Vec::new(), vec![Vec::new(); puzzle.goal().tally().len()]);
        for line in HomeLine::all(puzzle) {
            for (token, place) in line.homes {
                homes[token.index()].push((lines.len(), place));
            }
            lines.push(line.cells);
        }
        Some(Self { distances, lines, homes, detour, longest_run: puzzle.pushes().longest() })
    }

    /// The estimate of a solvable position, divided by the most slides that one move makes.
    pub(crate) fn fewest_moves(&self, position: &Position, budget: &Budget) -> Result<usize, Stop> {
        if position.tokens().len() > MOST_UNCHECKED_CELLS {
            budget.check()?;
        }
        let slides = self.distances.sum(position, budget)? + self.detour * self.leavers(position);
        Ok(slides.div_ceil(self.longest_run))
    }

    /// How many tokens must leave each line, added up.
    fn leavers(&self, position: &Position) -> usize {
        // Patience sorting: `ends[n]` is the least place at which an increasing subsequence of n + 1 ends.
        let (mut ends, mut leavers) = (Vec::new(), 0);
        for (line, cells) in self.lines.iter().enumerate() {
            let home_in_line = |&cell: &Cell| {
                self.homes[position[cell].index()].iter().find(|&&(own, _)| own == line)
            };
            ends.clear();
            for &(_, place) in cells.iter().filter_map(home_in_line) {
                let length = ends.partition_point(|&end| end < place);
                if length == ends.len() {
                    ends.push(place);
                } else {
                    ends[length] = place;
                    leavers += 1;
                }
            }
        }
        leavers
    }
}
