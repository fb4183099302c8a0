//! Looks for a tour of as many of a region's cells as its bound allows.
//!
//! Such a tour is a longest path, and on a large, regular board the [search for tours](GeneralSearch)
//! finds one long before local search would. If the bound allows every cell, that search may also
//! prove that there is none.

use std::cmp::Reverse;

use super::question::Question;
use crate::board::Cell;
use crate::outcome::Halt;
use crate::random::Random;
use crate::tour::find::general::{GeneralSearch, find_within};
use crate::tour::request::{Ends, Request, Rule};
use crate::tour::search::strides::StrideGraph;

/// The rounds of the search for tours: in most attempts, and in the last for the whole region.
const QUICK_ROUNDS: u32 = 2;
const THOROUGH_ROUNDS: u32 = 8;
/// That last attempt can take seconds. It waits for a turn of this many steps, by which most small
/// boards are settled.
const STEPS_BEFORE_THOROUGH: u64 = 1 << 18;
/// How many smaller sets of cells are tried. All but the first wait for turns of this many steps a
/// cell.
const MOST_SUBSETS: usize = 8;
const STEPS_PER_CELL_BEFORE_SUBSETS: u64 = 4;

/// The attempts that have been made on one region.
#[derive(Default)]
pub(super) struct TourAttempts {
    /// The most rounds that were spent on the whole region.
    whole_rounds: u32,
    subsets: usize,
}

impl TourAttempts {
    /// Makes the attempt that is due in a turn of this many `steps`, if any. Returns a path through
    /// `bound` of the `cells`, or [`Halt::Impossible`] if there is provably none.
    pub(super) fn attempt(
        &mut self,
        question: &Question,
        cells: &[Cell],
        bound: usize,
        steps: u64,
    ) -> Result<Option<Vec<Cell>>, Halt> {
        let Question { board, budget, request: Request { start, end, closed, seed, .. }, .. } =
            *question;
        let ends = Ends { start, end: end.map(|end| vec![end]), closed };
        let rounds = if steps < STEPS_BEFORE_THOROUGH { QUICK_ROUNDS } else { THOROUGH_ROUNDS };
        let is_subset_due = self.subsets == 0
            || self.subsets < MOST_SUBSETS
                && steps >= STEPS_PER_CELL_BEFORE_SUBSETS * cells.len() as u64;
        if bound < 3 {
            Ok(None)
        } else if bound == cells.len() && rounds > self.whole_rounds {
            self.whole_rounds = rounds;
            let graph = StrideGraph::induced(board, cells.to_vec(), budget)?;
            GeneralSearch::new(&graph, &ends, Rule::default(), seed, budget)?.search(rounds)
        } else if bound < cells.len() && is_subset_due {
            self.subsets += 1;
            let mut random = Random::new(question.seed().wrapping_add(self.subsets as u64));
            let subset = choose_subset(question, cells, bound, &mut random);
            let graph = StrideGraph::induced(board, subset, budget)?;
            Ok(find_within(QUICK_ROUNDS, &graph, &ends, seed, budget)?)
        } else {
            Ok(None)
        }
    }
}

/// Chooses which of `cells` to tour, in reading order. Those left out are of the commoner colour,
/// if there are colours, and tend to be the ones with the fewest moves.
fn choose_subset(
    question: &Question,
    cells: &[Cell],
    len: usize,
    random: &mut Random,
) -> Vec<Cell> {
    let Question { board, request, .. } = question;
    let commoner = question.count_dark(cells).map(|dark| 2 * dark > cells.len());
    let mut subset = cells.to_vec();
    subset.sort_by_cached_key(|&cell| {
        let is_end = [request.start, request.end].contains(&Some(cell));
        let merit = random.below(1024 * board.adjacency()[cell].len());
        (!is_end, question.colour(cell) == commoner, Reverse(merit as u32))
    });
    subset.truncate(len);
    subset.sort_unstable();
    subset
}
