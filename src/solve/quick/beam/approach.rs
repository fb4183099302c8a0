//! The first objective: to bring all the tokens near their homes at once.
//!
//! It lowers the *spread*, the sum of the squares of their distances from home, so that far tokens
//! gain at the cost of near ones. On that alone the blank would sink into a corner and stay, since
//! leaving one pushes tokens into it. So a walk also pays a *penalty* for the cell on which it
//! ends: what a token would cost there on average, and more for each visit that the cell has had.

use super::objective::{Judgement, Objective, TokenSlide};
use super::smooth_distances::SmoothDistances;
use super::token_map::TokenMap;
use crate::outcome::Stop;
use crate::random::Random;
use crate::solve::quick::workspace::Workspace;

/// The typical distance from home, in moves, below which tokens are better finished in order.
const NEAR: f64 = 2.3;

/// How many rounds without a gain end the search from a position that is near from the start.
const PATIENCE_WHEN_NEAR: usize = 30;

/// Over about how many homes a cell's first penalty is averaged.
const HOMES_SAMPLED: usize = 500;

/// How many times more slowly than expected the spread may fall before the search is ended.
const MOST_SLOWNESS: f64 = 3.0;

/// How often a token tries to exchange homes: for each other token with its label, and at most.
const EXCHANGES_PER_EQUAL_TOKEN: usize = 4;
const MOST_EXCHANGES: usize = 1000;

/// Lets equal tokens exchange homes, in random pairs, wherever that lowers the spread.
pub(super) fn improve_homes(
    homes: &mut [usize],
    space: &Workspace,
    distances: &SmoothDistances,
) -> Result<(), Stop> {
    let mut cells: Vec<usize> = (0..homes.len()).collect();
    cells.sort_by_key(|&cell: &usize| space.tokens[cell].index());
    let mut random = Random::new(0);
    let cost = |cell: usize, home: usize| distances.between(cell, home).pow(2);
    for equals in cells.chunk_by(|&a: &usize, &b: &usize| space.tokens[a] == space.tokens[b]) {
        for _ in 0..(EXCHANGES_PER_EQUAL_TOKEN * (equals.len() - 1)).min(MOST_EXCHANGES) {
            space.budget.check()?;
            for &a in equals {
                let b = equals[random.below(equals.len())];
                if cost(a, homes[b]) + cost(b, homes[a]) < cost(a, homes[a]) + cost(b, homes[b]) {
                    homes.swap(a, b);
                }
            }
        }
    }
    Ok(())
}

pub(super) struct Approach<'a> {
    distances: &'a SmoothDistances,
    /// By cell: its penalty, divided by `typical_distance` so that it shrinks with the gains.
    penalties: Vec<i64>,
    /// What a visit adds to that.
    penalty_per_visit: i64,
    /// The root mean square of the tokens' distances from home, on the best walk of the last round.
    typical_distance: i64,
    first_spread: i64,
    /// The spread that is low enough.
    target_spread: i64,
    /// The lowest spread so far, and the length of its walk.
    best_spread: i64,
    best_length: usize,
    /// How many rounds without a gain end the search.
    patience: usize,
    expected_length: u64,
}

impl<'a> Approach<'a> {
    /// `homes` has the home of each cell's token.
    pub(super) fn new(distances: &'a SmoothDistances, homes: &[usize]) -> Self {
        let (cells, unit) = (homes.len(), distances.unit);
        let from_home = || (0..cells).map(|cell: usize| distances.between(homes[cell], cell));
        let spread: i64 = from_home().map(|distance: i64| distance.pow(2)).sum();
        let typical_distance = (spread / cells as i64).isqrt();
        let near_spread = (cells as f64 * (NEAR * unit as f64).powi(2)) as i64;

        // A position that starts near the goal may be a short walk away, so the beam follows it
        // for as long as it gains.
        let is_near = spread <= near_spread;
        let first_penalty = |cell: usize| {
            if is_near { 0 } else { mean_cost(distances, cell, cells) / typical_distance }
        };
        let per_visit = penalty_per_visit(typical_distance as f64 / unit as f64, cells);
        // About two slides for each cell, and one and a half for each move that a token must make.
        let expected_length = 2 * cells as i64 + 3 * from_home().sum::<i64>() / unit / 2;
        Self {
            distances,
            penalties: (0..cells).map(first_penalty).collect(),
            penalty_per_visit: (per_visit * unit as f64) as i64,
            typical_distance,
            first_spread: spread,
            target_spread: if is_near { 0 } else { near_spread },
            best_spread: spread,
            best_length: 0,
            patience: if is_near { PATIENCE_WHEN_NEAR } else { 2 * cells },
            expected_length: expected_length as u64,
        }
    }

    /// About how many slides the whole walk will have.
    pub(super) fn expected_length(&self) -> u64 {
        self.expected_length
    }

    /// On a board with few short cycles the spread falls, but too slowly to be worth the slides.
    fn is_too_slow(&self, length: usize) -> bool {
        let has_had_time = length > 2 * self.penalties.len();
        let share_gained = 1.0 - self.best_spread as f64 / self.first_spread as f64;
        let share_walked = length as f64 / self.expected_length as f64;
        has_had_time && MOST_SLOWNESS * share_gained < share_walked
    }
}

/// What a token on `cell` adds to the spread, on average over a sample of the homes.
fn mean_cost(distances: &SmoothDistances, cell: usize, cells: usize) -> i64 {
    let homes = (0..cells).step_by(1 + cells / HOMES_SAMPLED);
    let count = homes.len() as i64;
    homes.map(|home: usize| distances.between(home, cell).pow(2)).sum::<i64>() / count
}

/// What a visit adds to a cell's penalty, in moves. The pull of the corners grows with the typical
/// distance of the tokens, and is stronger still on a long and narrow board. The numbers are
/// empirical.
fn penalty_per_visit(typical_moves: f64, cells: usize) -> f64 {
    let for_distance = (typical_moves / 8.0).clamp(0.7, 1.5);
    let for_narrowness = (1.8 * typical_moves / (cells as f64).sqrt()).clamp(1.0, 2.0);
    for_distance * for_narrowness
}

impl Objective for Approach<'_> {
    /// The spread.
    type Summary = i64;

    fn start(&self) -> i64 {
        self.first_spread
    }

    fn open_cells(&self, _: &i64) -> usize {
        self.penalties.len()
    }

    #[inline(always)]
    fn after(&self, _: &TokenMap, spread: &i64, slide: TokenSlide) -> (i64, i64) {
        let spread = spread + self.distances.change_in_square(slide);
        (spread, spread + self.penalties[slide.from] * self.typical_distance)
    }

    fn judge(&mut self, &spread: &i64, blank: usize, length: usize) -> Judgement {
        self.typical_distance = (spread as f64 / self.penalties.len() as f64).sqrt() as i64;
        self.penalties[blank] += self.penalty_per_visit;
        let is_too_slow = self.is_too_slow(length);
        if spread < self.best_spread {
            self.best_spread = spread;
            self.best_length = length;
            let is_done = spread <= self.target_spread || is_too_slow;
            if is_done { Judgement::Finish } else { Judgement::Keep }
        } else if is_too_slow || length > self.best_length + self.patience {
            Judgement::GiveUp
        } else {
            Judgement::Continue
        }
    }
}
