//! Counts the shortest solutions of a classic puzzle's position, in one depth-first search.
//!
//! It is the last pass of IDA* on the tokens' distances from home, run to its end, with the count of
//! each position remembered under its Zobrist hash. Asking the solver about each position instead
//! would take far longer where the detour is short. It reads no tables, so where it
//! gives up depends on the position alone.

use rustc_hash::FxHashMap;

use super::Generator;
use super::outward::zobrist_key;
use crate::board::Cell;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::{Position, Slide};

/// The search gives up after entering so many positions, and so many more for each move.
const MOST_POSITIONS: usize = 1 << 13;
const POSITIONS_PER_MOVE: usize = 16;

/// A position on the search's path.
struct Step {
    /// What led to it, unless it is the start.
    slide: Option<Slide>,
    hash: u64,
    /// Where its slides begin among the untried ones.
    first_untried: usize,
    /// The solutions found from it so far.
    ways: u64,
}

/// A position with its blanks at hand.
struct Walker {
    position: Position,
    blanks: Vec<Cell>,
}

impl Walker {
    fn apply(&mut self, slide: Slide) {
        self.position.apply(slide);
        if let Some(blank) = self.blanks.iter_mut().find(|blank: &&mut Cell| **blank == slide.to) {
            *blank = slide.from;
        }
    }
}

impl Generator {
    /// The shortest solutions of `start`, which is at `distance`, if a short search can count them.
    pub(super) fn count_by_search(
        &self,
        start: &Position,
        distance: usize,
        budget: &Budget,
    ) -> Result<Option<u64>, Stop> {
        let adjacency = self.puzzle.board().adjacency();
        let mut walker = Walker { position: start.clone(), blanks: start.blanks().collect() };
        let mut path = vec![Step { slide: None, hash: 0, first_untried: 0, ways: 0 }];
        // Each slide comes with the sum that it leads to.
        let mut untried: Vec<(Slide, usize)> = Vec::new();
        // By hash and moves made.
        let mut known: FxHashMap<(u64, usize), u64> = FxHashMap::default();
        let mut sum = self.homes.sum(start, budget)?;
        for entered in 0..MOST_POSITIONS + POSITIONS_PER_MOVE * distance {
            budget.check_at(entered)?;
            let (left, last) = (distance + 1 - path.len(), path.len() - 1);
            path[last].ways = u64::from(left == 0);
            for &to in &walker.blanks {
                for &from in &adjacency[to] {
                    let (slide, token) = (Slide { from, to }, walker.position[from]);
                    if !token.is_blank() && path[last].slide != Some(slide.reversed()) {
                        let after = self.homes.sum_after(sum, token, slide, budget)?;
                        untried.extend((after < left).then_some((slide, after)));
                    }
                }
            }
            // Backtracks until a slide leads to a position that is not known yet.
            loop {
                let made = path.len() - 1;
                let Step { slide, hash, first_untried, ways } = path[made];
                let has_more = untried.len() > first_untried;
                let found = if let Some((next, after)) =
                    untried.pop_if(|_: &mut (Slide, usize)| has_more)
                {
                    let token = walker.position[next.from];
                    let hash = hash ^ zobrist_key(token, next.from) ^ zobrist_key(token, next.to);
                    let Some(&ways) = known.get(&(hash, made + 1)) else {
                        walker.apply(next);
                        sum = after;
                        let first_untried = untried.len();
                        path.push(Step { slide: Some(next), hash, first_untried, ways: 0 });
                        break;
                    };
                    ways
                } else if let Some(slide) = slide {
                    walker.apply(slide.reversed());
                    known.insert((hash, made), ways);
                    path.pop();
                    ways
                } else {
                    return Ok(Some(ways));
                };
                let last = path.len() - 1;
                let Some(total) = path[last].ways.checked_add(found) else { return Ok(None) };
                path[last].ways = total;
            }
        }
        Ok(None)
    }
}
