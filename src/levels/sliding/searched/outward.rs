//! Walks that lead away from the goal, for a solver to put to the test.
//!
//! A walk of N slides ends at most N from the goal, and at least its *estimate*: the sum of its
//! tokens' distances from home. The closer the two, the likelier the walk is a shortest one, and
//! the quicker a solver decides. A beam search finds such walks. Its width sets how hard it tries:
//! a beam of one is a random walk with a slight outward lean.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::host::Budget;
use crate::levels::sliding::Problem;
use crate::levels::sliding::prover::Prover;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::slide::{Position, Slide};
use crate::solve::HomeDistances;

/// A beam holds at most this many tokens and blanks, over all its positions.
const MOST_TOKENS: usize = 1 << 20;

/// Walks are chosen by their estimate plus a random amount below this.
const NOISE: usize = 4;
/// Scores are whole numbers, in which one slide counts this much.
const SCORE_PER_SLIDE: usize = 256;

/// Roughly what is kept of every position visited: its hash, and its link in the history.
const BYTES_PER_VISIT: u64 = 48;

/// The detour that a walk is to gain, evenly, between two lengths: `start` and `distance`.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub start: usize,
    pub distance: usize,
    pub detour: usize,
}

impl Course {
    /// The course that gains its `detour` in about the last quarter. A walk that has spread the
    /// tokens first is far likelier to be a shortest one, and a player meets the detour at once.
    pub(super) fn late(distance: usize, detour: usize) -> Self {
        Self { start: distance.saturating_sub((distance / 4).max(detour + 2)), distance, detour }
    }

    /// How far a walk of this `length` with this `estimate` is off course.
    pub(super) fn error(self, length: usize, estimate: usize) -> usize {
        let done = length.min(self.distance).saturating_sub(self.start);
        let detour = self.detour.saturating_mul(done).div_ceil((self.distance - self.start).max(1));
        (estimate + detour).abs_diff(length)
    }
}

/// A beam search from the goal, which never comes to the same position twice.
pub(super) struct OutwardBeam<'a> {
    puzzle: &'a Puzzle,
    distances: &'a HomeDistances,
    width: usize,
    /// Without a course, the best walk is the one with the greatest estimate.
    course: Option<Course>,
    /// The ends of the walks, the best first.
    ends: Vec<WalkEnd>,
    /// By step and walk.
    history: Vec<Vec<WalkLink>>,
    seen: FxHashSet<u64>,
}

struct WalkEnd {
    position: Position,
    estimate: usize,
    /// A Zobrist hash, which is 0 for the goal.
    hash: u64,
}

/// One slide more on a walk of the step before.
#[derive(Clone, Copy)]
struct WalkLink {
    parent: usize,
    slide: Slide,
}

/// A walk that may be chosen for the next step.
struct LongerWalk {
    link: WalkLink,
    estimate: usize,
    hash: u64,
    score: usize,
}

impl<'a> OutwardBeam<'a> {
    /// Starts at the goal, to follow `width` walks at a time.
    pub(super) fn new(prover: &'a Prover, width: usize, course: Option<Course>) -> Self {
        let puzzle = &prover.puzzle;
        Self {
            puzzle,
            distances: &prover.homes,
            width: width.min(MOST_TOKENS / puzzle.board().len()).max(1),
            course,
            ends: vec![WalkEnd { position: puzzle.goal().clone(), estimate: 0, hash: 0 }],
            history: Vec::new(),
            seen: FxHashSet::from_iter([0]),
        }
    }

    /// Lengthens the walks by one slide. Returns the estimate of the best, unless all are stuck.
    pub(super) fn step(
        &mut self,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<usize>, Stop> {
        budget.check()?;
        budget.fit(self.bytes())?;
        let mut walks = self.longer_walks(random, budget)?;
        walks.sort_by_key(|walk| Reverse(walk.score));
        let unseen = walks.into_iter().filter(|walk| self.seen.insert(walk.hash));
        let mut chosen: Vec<LongerWalk> = unseen.take(self.width).collect();
        chosen.sort_by_key(|walk| Reverse(self.merit(walk.estimate)));

        self.history.push(chosen.iter().map(|walk| walk.link).collect());
        let end = |LongerWalk { link, estimate, hash, .. }: LongerWalk| {
            let mut position = self.ends[link.parent].position.clone();
            position.apply(link.slide);
            WalkEnd { position, estimate, hash }
        };
        self.ends = chosen.into_iter().map(end).collect();
        Ok(self.ends.first().map(|end| end.estimate))
    }

    /// The best end, and the way back from it.
    pub(super) fn best(&self) -> Problem {
        let mut solution = Vec::new();
        let mut walk = 0;
        for links in self.history.iter().rev() {
            solution.push(links[walk].slide.reversed());
            walk = links[walk].parent;
        }
        Problem { position: self.ends[0].position.clone(), solution }
    }

    /// How good a walk with this `estimate` is, in the step that is being taken.
    fn merit(&self, estimate: usize) -> usize {
        let length = self.history.len() + 1;
        self.course.map_or(estimate, |course| length.saturating_sub(course.error(length, estimate)))
    }

    /// Roughly what it holds during a step, when it has both the old ends and the new.
    fn bytes(&self) -> u64 {
        let ends = 2 * self.width as u64 * size_of_val(self.puzzle.goal().tokens()) as u64;
        self.distances.bytes() + ends + BYTES_PER_VISIT * self.seen.len() as u64
    }

    /// Each walk with each slide that can follow it.
    fn longer_walks(&self, random: &mut Random, budget: &Budget) -> Result<Vec<LongerWalk>, Stop> {
        let mut walks = Vec::new();
        for (parent, end) in self.ends.iter().enumerate() {
            for slide in end.position.slides(self.puzzle.board()) {
                let token = end.position[slide.from];
                let estimate = self.distances.sum_after(end.estimate, token, slide, budget)?;
                walks.push(LongerWalk {
                    link: WalkLink { parent, slide },
                    estimate,
                    hash: end.hash ^ end.position.hash_change(slide),
                    score: SCORE_PER_SLIDE * self.merit(estimate)
                        + random.below(SCORE_PER_SLIDE * NOISE),
                });
            }
        }
        Ok(walks)
    }
}
