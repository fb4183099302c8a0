//! Where the default campaign of a large board ends. It counts work and reads no clock.

use super::climb::{climb, tries_per_climb};
use super::descent::median_distance;
use super::outward::OutwardBeam;
use super::walks::Walks;
use crate::host::Budget;
use crate::levels::sliding::difficulty::Assessor;
use crate::levels::sliding::draw::level_random;
use crate::levels::sliding::near::NearGoal;
use crate::levels::sliding::prover::{LONGEST_CAMPAIGN, Prover};
use crate::levels::sliding::selection::Selection;
use crate::levels::sliding::{Pick, Request};
use crate::outcome::{MethodLimit, Stop};
use crate::random::Random;

/// Proofs stay quick while the distance times the board's edges per cell is within this.
const QUICK_PROOFS: usize = 96;
/// To see how far the tokens can spread, a beam of this width takes this many steps outward.
const TRIAL_WIDTH: usize = 256;
const TRIAL_STEPS: usize = 4 * LONGEST_CAMPAIGN;
/// Without good tables, the last level must be made with fewer failed walks than this.
const TRIAL_FAILURES: usize = 14;
/// The heights that climbs reach are measured with this many climbs' worth of tries.
const TRIAL_CLIMBS: usize = 8;
/// Where most positions lie beyond a proof's reach, a campaign uses only this share of it. A level takes
/// many proofs: on 19 hexagons in runs, the levels out to the whole reach take 40 s, and these take 3 s.
const SHARE_OF_REACH: f64 = 0.003;

pub(in crate::levels::sliding) fn last_level(assessor: Assessor) -> Result<usize, Stop> {
    let Assessor { prover, budget, .. } = assessor;
    if prover.has_good_tables() {
        greatest_sum(prover, budget)
    } else if prover.has_good_sum() {
        last_cheap_level(assessor, greatest_sum(prover, budget)?)
    } else if !prover.puzzle.target().can_be_left(prover.puzzle.board()) {
        Ok(0)
    } else if prover.solver.is_always_quick() {
        Ok(median_distance(prover, budget)?.min(LONGEST_CAMPAIGN))
    } else {
        last_climbed_level(prover, budget)
    }
}

/// The greatest sum of distances from home that a trial walk reaches, as far as proofs stay quick.
fn greatest_sum(prover: &Prover, budget: &Budget) -> Result<usize, Stop> {
    let board = prover.puzzle.board();
    let quick_to_prove = QUICK_PROOFS * board.len() / board.edges().count().max(1);
    let most = quick_to_prove.clamp(1, LONGEST_CAMPAIGN);
    let (mut beam, mut random) = (OutwardBeam::new(prover, TRIAL_WIDTH, None), Random::new(0));
    let mut greatest = 0;
    for _ in 0..TRIAL_STEPS {
        // The sum rises by one at a time, so there are positions at every distance up to it.
        match beam.step(&mut random, budget)? {
            Some(sum) if greatest < most => greatest = greatest.max(sum),
            _ => break,
        }
    }
    Ok(greatest)
}

/// The last level up to `most` whose proofs are short, by bisection.
fn last_cheap_level(assessor: Assessor, most: usize) -> Result<usize, Stop> {
    let Assessor { prover, budget, .. } = assessor;
    let rules = prover.puzzle.push_rules();
    let near = NearGoal::new(&prover.puzzle, &rules, most, budget)?;
    let mut cheap = (0..=most).rfind(|&distance| near.layer(distance).is_some()).unwrap_or(0);
    let (mut costly, mut distance) = (most + 1, most);
    while cheap + 1 < costly {
        let mut trial =
            Selection::new(assessor, Pick::Uniform, distance, Request::DEFAULT_POSITIONS);
        let mut walks = Walks::new(prover, distance, TRIAL_FAILURES);
        match trial.fill(&mut walks, &mut level_random(0, distance)) {
            Ok(()) if trial.has_enough() => cheap = distance,
            Ok(()) | Err(Stop::Method(MethodLimit::LevelTries)) => costly = distance,
            Err(stop) => return Err(stop),
        }
        distance = cheap.midpoint(costly);
    }
    Ok(cheap)
}

/// The greatest distance that proofs are quick for, and that several climbs reach.
fn last_climbed_level(prover: &Prover, budget: &Budget) -> Result<usize, Stop> {
    let (reach, mut random) = (prover.solver.reach(), Random::new(0));
    // Trial climbs would take as long as the last level, and can fail only near the greatest distance.
    if prover.solver.has_most_positions_beyond_reach() {
        return Ok(prover.provable_distance(LONGEST_CAMPAIGN, reach * SHARE_OF_REACH, &mut random));
    }
    let most = prover.provable_distance(LONGEST_CAMPAIGN, reach, &mut random);
    let (mut tries, mut heights) = (0, [0; Request::DEFAULT_POSITIONS]);
    while heights[0] < most && tries < TRIAL_CLIMBS * tries_per_climb(&prover.puzzle, most) {
        let height = climb(prover, most, None, &mut tries, &mut random, budget)?.err();
        heights[0] = heights[0].max(height.unwrap_or(most));
        heights.sort_unstable();
    }
    Ok(heights[0].max(1))
}
