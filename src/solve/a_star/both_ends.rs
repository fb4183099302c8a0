//! Breadth-first search from the position and from the goal, until the two meet.
//!
//! It meets each position once, which IDA* does not, and goes only half as deep as one search
//! would. Whole layers are added, so while the two have no position in common, every solution is
//! longer than their depths together. The first position in common is therefore on a shortest one.

use std::ops::Range;

use super::packing::PositionPacking;
use super::visited::VisitedPositions;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};

/// Layers smaller than this say nothing about the growth.
const TELLING_LAYER: usize = 20_000;
/// Layers grow ever more slowly, so a forecast may be this many times too high.
const HOPE: f64 = 100.0;

pub struct BothEnds<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
    packing: PositionPacking,
    /// From the position, and from the goal.
    halves: [HalfWay; 2],
    nodes: u64,
}

struct HalfWay {
    visited: VisitedPositions,
    /// The numbers of the deepest positions.
    layer: Range<u32>,
    depth: u32,
    /// By what factor that layer is larger than the one two before, since they may alternate.
    growth_in_two: f64,
    earlier_sizes: [usize; 2],
}

impl<'a> BothEnds<'a> {
    /// `start` must be solvable, and not the goal.
    pub fn new(puzzle: &'a Puzzle, start: &Position, budget: &'a Budget) -> Result<Self, Stop> {
        let packing = PositionPacking::new(puzzle);
        let half = |end: &Position| {
            let mut visited = VisitedPositions::new(packing.words());
            visited.make_room(0, budget)?;
            visited.reach(&packing.pack(end), 0, 0);
            Ok(HalfWay {
                visited,
                layer: 0..1,
                depth: 0,
                growth_in_two: 1.0,
                earlier_sizes: [1; 2],
            })
        };
        let halves = [half(start)?, half(puzzle.goal())?];
        Ok(Self { puzzle, budget, packing, halves, nodes: 0 })
    }

    /// No solution is shorter than this.
    pub fn lower_bound(&self) -> usize {
        (self.halves[0].depth + self.halves[1].depth + 1) as usize
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// A shortest solution. It ends without one when the bound passes `most`, or when a solution
    /// of the `likely` length plainly takes more than so many `positions`.
    pub fn solve(
        &mut self,
        likely: usize,
        most: usize,
        positions: f64,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        while self.lower_bound() <= most {
            let side = usize::from(self.halves[1].layer.len() < self.halves[0].layer.len());
            let HalfWay { layer, growth_in_two, .. } = &self.halves[side];
            let layers_each = likely.saturating_sub(self.lower_bound()) as f64 / 2.0;
            let forecast = layer.len() as f64 * growth_in_two.powf(layers_each / 2.0);
            let held =
                self.halves.iter().map(|half: &HalfWay| f64::from(half.layer.end)).sum::<f64>();
            if held > positions || (layer.len() > TELLING_LAYER && forecast > HOPE * positions) {
                break;
            }
            if let Some([from_start, from_goal]) = self.add_layer(side)? {
                let [start_half, goal_half] = &self.halves;
                let onward = goal_half.visited.slides_to(from_goal, &self.packing, self.puzzle);
                let mut slides =
                    start_half.visited.slides_to(from_start, &self.packing, self.puzzle);
                slides.extend(onward.into_iter().rev().map(Slide::reversed));
                return Ok(Some(slides));
            }
        }
        Ok(None)
    }

    /// Takes one half a slide deeper, unless it meets the other. Then it returns the number that
    /// the position has in each.
    fn add_layer(&mut self, side: usize) -> Result<Option<[u32; 2]>, Stop> {
        let [own, other] = self.halves.get_disjoint_mut([side, 1 - side]).expect("there are two");
        let mut end = own.layer.end;
        for parent in own.layer.clone() {
            self.budget.check_at(parent as usize)?;
            let mut key = own.visited.key(parent).to_vec();
            let position = self.packing.unpack(&key);
            for slide in position.slides(self.puzzle.board()) {
                if own.visited.is_full() {
                    own.visited.make_room(other.visited.bytes(), self.budget)?;
                    self.budget.report("searching from both ends", self.nodes, 0);
                }
                self.nodes += 1;
                self.packing.toggle_slide(&mut key, position[slide.from], slide);
                if let Some(child) = own.visited.reach(&key, parent, own.depth + 1) {
                    end = child + 1;
                    if let Some(met) = other.visited.number(&key) {
                        return Ok(Some(if side == 0 { [child, met] } else { [met, child] }));
                    }
                }
                self.packing.toggle_slide(&mut key, position[slide.from], slide);
            }
        }
        own.earlier_sizes = [own.earlier_sizes[1], own.layer.len()];
        own.layer = own.layer.end..end;
        own.growth_in_two = own.layer.len() as f64 / own.earlier_sizes[0] as f64;
        own.depth += 1;
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::census::Distances;

    #[test]
    fn it_finds_the_distances_of_a_census_and_stops_at_a_bound() {
        let budget = Limits::default().start();
        for name in ["eight", "guarini", "hex7", "wilson"] {
            let puzzle = Puzzle::bundled(name).unwrap();
            let distances = Distances::new(&puzzle, &Limits::default()).found().unwrap();
            for start in puzzle.shuffles(1).unwrap().take(10) {
                let distance = distances.distance(&start).unwrap();
                let mut search = BothEnds::new(&puzzle, &start, &budget).unwrap();
                assert_eq!(search.solve(0, distance - 1, 1e9), Ok(None));
                assert_eq!(search.lower_bound(), distance);
                let slides = search.solve(0, distance, 1e9).unwrap().unwrap();
                let moves = Vec::from_iter(slides.into_iter().map(crate::text::Move::Slide));
                let replay = puzzle.replay(&start, &moves);
                assert_eq!((replay.slides.len(), &replay.position), (distance, puzzle.goal()));
            }
        }
    }
}
