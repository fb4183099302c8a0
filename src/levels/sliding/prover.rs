//! What dealing asks of the solver, and which of those questions are cheap for one puzzle.
//!
//! No answer here depends on the threads, the memory or the cached tables, so no level does.

use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::slide::{Position, Push};
use crate::solve::{Algorithm, HomeDistances, Solver};

/// The longest default campaign on a board too large for a census.
pub(super) const LONGEST_CAMPAIGN: usize = 60;
/// Divided by the blanks and by the board's edges per cell, this gives the longest detour that is
/// cheap to prove.
const DETOUR_SCALE: usize = 15;
/// The detour aimed at is proportional to the distance plus this, so that early levels have one too.
const HEAD_START: usize = 10;

/// Without good tables, a proof may take this many nodes.
const PROOF_NODES: u64 = 1 << 15;
/// Up to this distance a very short search without tables comes first, since it often ends before
/// the tables would have been read.
const NEAR_WITHOUT_TABLES: usize = 32;

pub(super) struct Prover {
    pub puzzle: Puzzle,
    pub solver: Solver,
    pub homes: HomeDistances,
    /// The longest detour whose proof is usually cheap. A proof grows exponentially with the detour,
    /// and grows faster where a position allows more slides.
    pub cheap_detour: usize,
}

impl Prover {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let branching = board.edges().count().saturating_mul(puzzle.goal().blanks().count());
        Self {
            puzzle: puzzle.clone(),
            solver: Solver::new(puzzle),
            homes: HomeDistances::new(puzzle),
            cheap_detour: DETOUR_SCALE * board.len() / branching.max(1),
        }
    }

    /// Whether the sum of the tokens' distances from home is good enough to steer a walk and to
    /// guide a proof.
    pub(super) fn has_good_sum(&self) -> bool {
        self.solver.has_good_distance_sum()
    }

    /// Whether tables improve much on that sum. They do little for repeated labels or several blanks.
    pub(super) fn has_good_tables(&self) -> bool {
        self.has_good_sum()
            && self.puzzle.is_a_permutation()
            && self.solver.uses_tables(Algorithm::IdaStar)
    }

    /// Whether proofs at this distance are so quick that hundreds of them can be spent on a position.
    pub(super) fn has_quick_proofs(&self, distance: usize) -> bool {
        if self.has_good_sum() {
            return self.has_good_tables();
        }
        let deeper = distance.saturating_add(distance / 2);
        self.solver.is_always_quick()
            || self.provable_distance(deeper, self.solver.reach(), &mut Random::new(0)) == deeper
    }

    /// The detour that a tricky level aims at. It rises with the distance, up to the cheap detour.
    /// It is rounded to an even number, as all detours are even on a board of two colours.
    pub(super) fn aimed_detour(&self, distance: usize) -> usize {
        let progress = distance.min(LONGEST_CAMPAIGN) + HEAD_START;
        let whole = LONGEST_CAMPAIGN + HEAD_START;
        let pairs = (self.cheap_detour * progress + whole) / (2 * whole);
        2 * pairs.max(1)
    }

    /// The depth, up to `most`, at which the tree of moves outgrows the `reach` of a proof. Its
    /// size is estimated along one random branch (Knuth, 1975).
    pub(super) fn provable_distance(&self, most: usize, reach: f64, random: &mut Random) -> usize {
        let pushes = self.puzzle.pushes();
        let (mut position, mut last, mut size) = (self.puzzle.goal().clone(), None, 1.0);
        for depth in 0..most {
            let moves = self.moves_after(last, &position);
            size *= moves.len().max(1) as f64;
            if size > reach {
                return depth.max(1);
            }
            last = (!moves.is_empty()).then(|| moves[random.below(moves.len())]);
            last.inspect(|&push| pushes.apply(push, &mut position));
        }
        most
    }

    /// The moves of `position` that neither shorten nor lengthen the `last` one.
    pub(super) fn moves_after(&self, last: Option<Push>, position: &Position) -> Vec<Push> {
        let pushes = self.puzzle.pushes();
        let is_new = |&next: &Push| last.is_none_or(|made| !pushes.is_redundant(made, next));
        pushes.of(position).filter(is_new).collect()
    }

    /// Whether `position` has a solution of at most `most` moves. Where only the sum can guide the
    /// proof, the answer is `None` if the proof is long.
    pub(super) fn is_within(
        &self,
        position: &Position,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<bool>, Stop> {
        if self.has_good_tables() {
            if self.homes.sum(position, budget)? > most {
                return Ok(Some(false));
            } else if most <= NEAR_WITHOUT_TABLES
                && let Some(answer) = self.solver.is_within(position, most, 0, budget)?
            {
                return Ok(Some(answer));
            }
        } else if self.has_good_sum() {
            return self.solver.is_within(position, most, PROOF_NODES, budget);
        }
        Ok(Some(self.solver.solve_within(position, most, budget)?.is_some()))
    }
}
