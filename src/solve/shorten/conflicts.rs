//! Linear conflicts: pairs of tokens that stand in the line of both their homes, in the wrong order.
//!
//! One of the two must leave the line and come back, which no distance from home shows.

use crate::board::Cell;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token};
use crate::solve::estimate::HomeLine;

pub(super) struct Conflicts {
    lines: Vec<Line>,
    /// By cell: each line through it, and its place in that line.
    crossings: Vec<Vec<(usize, u16)>>,
}

struct Line {
    cells: Vec<Cell>,
    /// By token: the place of its home, if it has only one and that is in this line.
    homes: Vec<Option<u16>>,
}

impl Conflicts {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let (crossings, tokens) =
            (vec![Vec::new(); puzzle.board().len()], puzzle.goal().tally().len());
        let mut conflicts = Self { lines: Vec::new(), crossings };
        for line in HomeLine::all(puzzle).into_iter().filter(|line| line.cells.len() > 2) {
            for (place, cell) in (0..).zip(&line.cells) {
                conflicts.crossings[cell.index()].push((conflicts.lines.len(), place));
            }
            let mut homes = vec![None; tokens];
            for (token, place) in line.homes {
                homes[token.index()] = Some(place as u16);
            }
            conflicts.lines.push(Line { cells: line.cells, homes });
        }
        conflicts
    }

    /// By how many the conflicts grow with one slide of a move from `position`.
    ///
    /// A move keeps the order along its own line, and changes one cell of each line that crosses it. So
    /// its slides can all be judged in the position before it.
    #[inline]
    pub(super) fn change(&self, position: &Position, Slide { from, to }: Slide) -> i64 {
        let token = position[from];
        self.count(position, token, to, from) - self.count(position, token, from, to)
    }

    /// The conflicts that `token` would have on `cell`, in the lines that do not pass through `neighbour`.
    #[inline]
    fn count(&self, position: &Position, token: Token, cell: Cell, neighbour: Cell) -> i64 {
        let mut count = 0;
        for &(line, place) in &self.crossings[cell.index()] {
            let Line { cells, homes } = &self.lines[line];
            if let Some(home) = homes[token.index()]
                && !cells.contains(&neighbour)
            {
                for (other_place, &other) in (0..).zip(cells).filter(|&(at, _)| at != place) {
                    let is_reversed = |other_home| (other_place < place) != (other_home < home);
                    count += i64::from(homes[position[other].index()].is_some_and(is_reversed));
                }
            }
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Metric;

    fn counted_afresh(conflicts: &Conflicts, position: &Position) -> i64 {
        let reversed_pairs = |Line { cells, homes }: &Line| {
            let order = Vec::from_iter(cells.iter().filter_map(|&at| homes[position[at].index()]));
            let earlier_and_greater =
                |at| order[..at].iter().filter(|&&own| own > order[at]).count();
            (0..order.len()).map(earlier_and_greater).sum::<usize>()
        };
        conflicts.lines.iter().map(reversed_pairs).sum::<usize>() as i64
    }

    #[test]
    fn the_changes_of_a_run_add_up_to_the_change_in_reversed_pairs() {
        for name in ["fifteen", "hex19", "courtyard"] {
            let puzzle = Puzzle::bundled(name).unwrap().with_metric(Metric::Run);
            let (conflicts, pushes, mut changes) = (Conflicts::new(&puzzle), puzzle.pushes(), 0);
            for position in puzzle.shuffles(1).unwrap().take(50) {
                for push in pushes.of(&position) {
                    let change =
                        pushes.slides(push).map(|slide| conflicts.change(&position, slide));
                    let [before, after] = [&position, &pushes.applied(push, &position)]
                        .map(|position| counted_afresh(&conflicts, position));
                    assert_eq!(change.sum::<i64>(), after - before, "{name}");
                    changes += usize::from(after != before);
                }
            }
            assert!(changes > 0, "{name}");
        }
    }
}
