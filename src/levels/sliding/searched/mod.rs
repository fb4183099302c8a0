//! Positions at a distance that has too many to list, on a board too large for a census.
//!
//! Each way to find one is a [`Proposer`](super::selection::Proposer). Which of them are used depends
//! on what the puzzle offers:
//!
//! | the puzzle offers | any position | a tricky one |
//! | --- | --- | --- |
//! | a good sum of distances from home | `walks` | walks under `steering`, and then climbs |
//! | a quick proof of any position | a `descent` | a descent that has a detour |
//! | neither | a `climb` | a climb under `steering` |

mod climb;
mod descent;
mod last_level;
mod outward;
mod steering;
mod walks;

use climb::Climbs;
pub(super) use last_level::last_level;
use rustc_hash::FxHashSet;
use steering::{SteeredClimbs, SteeredWalks};
use walks::{MOST_FAILURES, Walks};

use super::difficulty::Assessor;
use super::selection::Selection;
use super::{Pick, Problem};
use crate::outcome::{MethodLimit, Stop};
use crate::random::Random;

/// `count` distinct positions at `distance`. Where too few tricky ones are found, others fill up.
pub(super) fn problems(
    assessor: Assessor,
    pick: Pick,
    distance: usize,
    count: usize,
    random: &mut Random,
) -> Result<Vec<Problem>, Stop> {
    let mut problems = Vec::new();
    if pick == Pick::Tricky {
        // These have random numbers of their own, so that a tricky pick fails only where a uniform one does.
        let random = &mut Random::new(random.clone().next_u64());
        problems = tricky_problems(assessor, distance, count, random)?;
    }
    if problems.len() < count {
        let taken = FxHashSet::from_iter(problems.iter().map(|problem| problem.position.clone()));
        let others = any_problems(assessor, distance, count, random)?.into_iter();
        let others = others.filter(|other| !taken.contains(&other.position));
        problems.extend(others.take(count - taken.len()));
    }
    Ok(problems)
}

/// The first `count` distinct positions that are found.
fn any_problems(
    assessor: Assessor,
    distance: usize,
    count: usize,
    random: &mut Random,
) -> Result<Vec<Problem>, Stop> {
    let prover = assessor.prover;
    let mut selection = Selection::new(assessor, Pick::Uniform, distance, count);
    if prover.has_good_sum() {
        selection.fill(&mut Walks::new(prover, distance, MOST_FAILURES), random)?;
    } else {
        selection.fill(&mut Climbs::new(prover, distance), random)?;
    }
    if selection.has_enough() {
        Ok(selection.best())
    } else {
        Err(Stop::Method(MethodLimit::LevelTries))
    }
}

/// Up to `count` positions with a detour. Where walks keep failing, they aim at a shorter one.
fn tricky_problems(
    assessor: Assessor,
    distance: usize,
    count: usize,
    random: &mut Random,
) -> Result<Vec<Problem>, Stop> {
    let prover = assessor.prover;
    let mut selection = Selection::new(assessor, Pick::Tricky, distance, count);
    let mut detour = prover.aimed_detour(distance);
    while prover.has_good_sum() && detour > 0 && !selection.has_enough() {
        let mut walks = SteeredWalks::new(prover, distance, detour);
        selection.fill(&mut walks, random)?;
        if walks.cannot_keep_course() {
            // A shorter detour would need the tokens to be farther from home still.
            return Ok(selection.best());
        }
        detour -= 2;
    }
    if !selection.has_enough() {
        selection.fill(&mut SteeredClimbs::new(prover, distance), random)?;
    }
    Ok(selection.best())
}
