//! Beam search over whole positions, for small boards on which ears and tables do badly.
//!
//! Those are boards with repeated labels or several blanks, where it is not known beforehand which
//! token goes where, and boards of corridors, where no token can be moved without all the others.
//! Each kind has its own [`BeamGuide`]. Near the goal any guide misleads, so the last stretch is
//! looked up in a *perimeter*: every position within some steps of the goal.
//!
//! The work is counted in positions, and never by the clock.

mod energy;
mod gaps;
mod steps;

use std::collections::hash_map::Entry;

use energy::EnergyDistance;
use gaps::Gaps;
use rustc_hash::{FxHashMap, FxHashSet};
use steps::{BlankSteps, StepNumber};
use xxhash_rust::xxh3::xxh3_64;

use super::workspace::Workspace;
use crate::graph::{self, Adjacency};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::Token;

/// A cell's number and a token's each fit a byte.
const MOST_CELLS: usize = 255;
/// On a board of corridors, a cell has fewer neighbours than this on average.
const CORRIDOR_DEGREE: f64 = 2.4;

/// The usual effort: about so many positions are scored, which takes a fifth of a second.
const USUAL_POSITIONS: u64 = 2_000_000;
const NARROWEST: u64 = 16;
/// The size of the perimeter, for each position of the beam.
const PERIMETER_PER_WIDTH: usize = 64;
/// The search has stalled after so many rounds with no better score.
const PATIENCE: usize = 80;
/// Roughly what is kept of each position that was in the beam or is in the perimeter.
const BYTES_PER_VISIT: u64 = 48;

/// A position as the number of each cell's token, with 0 for a blank.
type Tokens = [u8];

/// Judges how far positions are from the goal. Only differences matter.
trait BeamGuide {
    /// By how much the score rises from `before` to `after`, as a blank walks along `path`.
    fn change(&self, before: &Tokens, after: &Tokens, path: &[u8]) -> i32;
}

/// Whether this search is of any use on `puzzle`.
pub(in crate::solve) fn suits(puzzle: &Puzzle) -> bool {
    let (cells, edges) = (puzzle.board().len(), || puzzle.board().edges().count());
    cells <= MOST_CELLS && (!puzzle.is_a_permutation() || has_corridors(cells, edges()))
}

fn has_corridors(cells: usize, edges: usize) -> bool {
    2.0 * (edges as f64) < CORRIDOR_DEGREE * cells as f64
}

/// Takes the open cells of `space` to their goal, or else as near to it as the search comes, with a
/// `multiple` of the usual effort. It makes about `most` slides at most.
pub(super) fn advance(space: &mut Workspace, most: usize, multiple: u64) -> Result<(), Stop> {
    if space.open > MOST_CELLS || multiple == 0 {
        return Ok(());
    }
    let cells = Vec::from_iter(0..space.open);
    let graph: Adjacency<usize> = Adjacency::induced(&space.graph, &cells);
    let distances = Vec::from_iter(cells.iter().map(|&cell| graph::distances(&graph, [cell])));
    // A token's number is one more than its first home.
    let number = |token: &Token| match space.goal.iter().position(|own: &Token| own == token) {
        Some(home) if !token.is_blank() => home as u8 + 1,
        _ => 0,
    };
    let [start, goal] = [&space.tokens, &space.goal]
        .map(|all| Vec::from_iter(all[..space.open].iter().map(number)));
    let blanks =
        Vec::from_iter(cells.iter().copied().filter(|&cell| start[cell] == 0 || goal[cell] == 0));
    let blank_count = goal.iter().filter(|&&token: &&u8| token == 0).count();
    let arcs: usize = cells.iter().map(|&cell: &usize| graph[cell].len()).sum();

    let (positions, budget) = (multiple * USUAL_POSITIONS, space.budget);
    // A board of a dozen cells has little to gain, and is done in a moment.
    let widest = multiple * (cells.len() as u64).pow(3) / 4;
    let (beam, way) = if blank_count == 1 && has_corridors(cells.len(), arcs / 2) {
        let beam = PositionBeam {
            steps: BlankSteps::through_corridors(&graph, &blanks),
            goal: &goal,
            budget,
        };
        // A gap takes a few rounds to close, and a position has about three steps.
        let width = widest.min(positions / (16 * cells.len() as u64));
        let way = beam.run(&Gaps::new(&graph, &distances, &goal), &start, width, most)?;
        (beam, way)
    } else {
        let beam = PositionBeam { steps: BlankSteps::single(&graph), goal: &goal, budget };
        let slides_each = 1 + arcs * blank_count.min(cells.len() - blank_count) / cells.len();
        let width = widest.min(positions / (slides_each as u64 * most as u64));
        let way = beam.run(&EnergyDistance::new(&graph, &distances, &goal), &start, width, most)?;
        (beam, way)
    };
    for pair in way.into_iter().flat_map(|step: StepNumber| beam.steps.path(step).windows(2)) {
        space.slide(pair[1].into(), pair[0].into());
    }
    Ok(())
}

struct PositionBeam<'a> {
    steps: BlankSteps,
    goal: &'a Tokens,
    budget: &'a Budget,
}

/// A step from one of the last round's positions.
#[derive(Clone, Copy)]
struct BeamLink {
    parent: u32,
    step: StepNumber,
}

#[derive(Clone, Copy)]
struct Candidate {
    score: i32,
    hash: u64,
    link: BeamLink,
}

/// By the hash of a position: the step that led to it from the goal. The goal has none.
type Perimeter = FxHashMap<u64, Option<StepNumber>>;

impl PositionBeam<'_> {
    /// The steps to the goal, or else to the best position found.
    fn run(
        &self,
        guide: &impl BeamGuide,
        start: &Tokens,
        width: u64,
        most_rounds: usize,
    ) -> Result<Vec<StepNumber>, Stop> {
        let cells = start.len();
        let per_width = PERIMETER_PER_WIDTH as u64 * (BYTES_PER_VISIT + 2 * cells as u64);
        let width = width.min(self.budget.memory() / 4 / per_width);
        if width < NARROWEST || start == self.goal {
            return Ok(Vec::new());
        }
        let width = width as usize;
        let perimeter = self.perimeter(PERIMETER_PER_WIDTH * width)?;

        let (mut positions, mut scores) = (start.to_vec(), vec![0]);
        let mut seen = FxHashSet::from_iter([xxh3_64(start)]);
        let mut history: Vec<Vec<BeamLink>> = Vec::new();
        let (mut best_score, mut best_round) = (0, 0);
        while history.len() < most_rounds.min(best_round + PATIENCE) && !scores.is_empty() {
            self.budget.fit(2 * BYTES_PER_VISIT * seen.len() as u64)?;
            let mut candidates = self.candidates(guide, &positions, &scores)?;
            if let Some(near) = candidates.iter().find(|next| perimeter.contains_key(&next.hash)) {
                history.push(vec![near.link]);
                return Ok(self.way_to_goal(start, &history, &perimeter));
            }
            candidates.sort_unstable_by_key(|next: &Candidate| (next.score, next.hash));
            let chosen = candidates.iter().filter(|next: &&Candidate| seen.insert(next.hash));
            let links;
            (scores, links) = chosen.take(width).map(|next| (next.score, next.link)).unzip();
            history.push(links);
            positions = self.followed(&positions, &history[history.len() - 1]);
            if let Some(&score) = scores.first().filter(|&&score: &&i32| score < best_score) {
                (best_score, best_round) = (score, history.len());
            }
        }
        Ok(way_to_first(&history[..best_round]).collect())
    }

    /// Every step from `positions`, which stand end to end.
    fn candidates(
        &self,
        guide: &impl BeamGuide,
        positions: &Tokens,
        scores: &[i32],
    ) -> Result<Vec<Candidate>, Stop> {
        let mut candidates = Vec::new();
        for ((parent, before), score) in (0..).zip(positions.chunks(self.goal.len())).zip(scores) {
            self.budget.check_at(parent as usize + 1023)?;
            self.steps.for_each_from(before, |step: StepNumber, after: &Tokens| {
                let score = score + guide.change(before, after, self.steps.path(step));
                let link = BeamLink { parent, step };
                candidates.push(Candidate { score, hash: xxh3_64(after), link });
            });
        }
        Ok(candidates)
    }

    /// The positions that `links` lead to from `positions`.
    fn followed(&self, positions: &Tokens, links: &[BeamLink]) -> Vec<u8> {
        let cells = self.goal.len();
        let mut next = vec![0; links.len() * cells];
        for (link, position) in links.iter().zip(next.chunks_mut(cells)) {
            position.copy_from_slice(&positions[link.parent as usize * cells..][..cells]);
            self.steps.make(link.step, position);
        }
        next
    }

    /// About `size` of the positions nearest to the goal, by breadth-first search.
    fn perimeter(&self, size: usize) -> Result<Perimeter, Stop> {
        let mut perimeter = Perimeter::from_iter([(xxh3_64(self.goal), None)]);
        let mut layer = self.goal.to_vec();
        while !layer.is_empty() {
            for (number, position) in std::mem::take(&mut layer).chunks(self.goal.len()).enumerate()
            {
                self.budget.check_at(number)?;
                if perimeter.len() >= size {
                    return Ok(perimeter);
                }
                self.steps.for_each_from(position, |step: StepNumber, after: &Tokens| {
                    if let Entry::Vacant(unseen) = perimeter.entry(xxh3_64(after)) {
                        unseen.insert(Some(step));
                        layer.extend_from_slice(after);
                    }
                });
            }
        }
        Ok(perimeter)
    }

    /// The way to the first position of the last round, and on through the perimeter. Should two
    /// hashes have collided, it stops short.
    fn way_to_goal(
        &self,
        start: &Tokens,
        history: &[Vec<BeamLink>],
        perimeter: &Perimeter,
    ) -> Vec<StepNumber> {
        let (mut position, mut way) = (start.to_vec(), Vec::from_iter(way_to_first(history)));
        way.iter().for_each(|&step: &StepNumber| self.steps.make(step, &mut position));
        while let Some(&Some(outward)) = perimeter.get(&xxh3_64(&position))
            && let back = self.steps.reverse(outward)
            && self.steps.is_legal(back, &position)
            && way.len() < history.len() + perimeter.len()
        {
            self.steps.make(back, &mut position);
            way.push(back);
        }
        way
    }
}

/// The steps from the start to the first position of the last round.
fn way_to_first(history: &[Vec<BeamLink>]) -> impl Iterator<Item = StepNumber> {
    let backwards = history.iter().rev().scan(0, |place: &mut u32, links: &Vec<BeamLink>| {
        let link = links[*place as usize];
        *place = link.parent;
        Some(link.step)
    });
    Vec::from_iter(backwards).into_iter().rev()
}
