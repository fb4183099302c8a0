//! Breadth-first search from a position and from all the solved ones, until the two meet.
//!
//! It meets each position once, which IDA* does not, and goes only half as deep as one search
//! would. Whole layers are added, so while the two have no position in common, every solution is
//! longer than their depths together. The first position in common is therefore on a shortest one.

use super::breadth_first::BreadthFirstTree;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::Rules;

/// Layers smaller than this say nothing about the growth.
const TELLING_LAYER: usize = 20_000;
/// Layers grow ever more slowly, so a forecast may be this many times too high.
const MOST_OVERESTIMATE: f64 = 100.0;

pub(crate) struct BothEnds<'a, R: Rules> {
    budget: &'a Budget,
    /// From the position, and from the solved ones.
    halves: [HalfWay<'a, R>; 2],
}

struct HalfWay<'a, R: Rules> {
    tree: BreadthFirstTree<'a, R>,
    /// The sizes of the two layers before the last.
    earlier_sizes: [usize; 2],
}

impl<'a, R: Rules> BothEnds<'a, R> {
    /// `start` must be solvable, and not solved.
    pub(crate) fn new(
        rules: &'a R,
        start: R::State,
        solved: impl IntoIterator<Item = R::State>,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let trees = [
            BreadthFirstTree::new(rules, [start], budget)?,
            BreadthFirstTree::new(rules, solved, budget)?,
        ];
        let half = |tree: BreadthFirstTree<'a, R>| HalfWay {
            earlier_sizes: [tree.layer().len(); 2],
            tree,
        };
        Ok(Self { budget, halves: trees.map(half) })
    }

    /// No solution is shorter than this.
    pub(crate) fn lower_bound(&self) -> usize {
        self.halves[0].tree.depth() + self.halves[1].tree.depth() + 1
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.halves[0].tree.nodes() + self.halves[1].tree.nodes()
    }

    /// A shortest solution. It ends without one when the bound passes `most`, or when a solution
    /// of the `likely` length plainly takes more than so many `positions`.
    pub(crate) fn solve(
        &mut self,
        likely: usize,
        most: usize,
        positions: f64,
    ) -> Result<Option<Vec<R::Move>>, Stop> {
        while self.lower_bound() <= most {
            let layers = self.halves.each_ref().map(|half| half.tree.layer());
            let side = usize::from(layers[1].len() < layers[0].len());
            // The sizes of layers may alternate, so the growth is measured over two.
            let size = layers[side].len();
            let growth_in_two = size as f64 / self.halves[side].earlier_sizes[0] as f64;
            let layers_each = likely.saturating_sub(self.lower_bound()) as f64 / 2.0;
            let forecast = size as f64 * growth_in_two.powf(layers_each / 2.0);
            let held = f64::from(layers[0].end) + f64::from(layers[1].end);
            if held > positions
                || (size > TELLING_LAYER && forecast > MOST_OVERESTIMATE * positions)
            {
                break;
            }
            if let Some([from_start, from_goal]) = self.add_layer(side)? {
                let [start_half, goal_half] = &self.halves;
                let mut moves = start_half.tree.moves_along(&start_half.tree.keys_to(from_start));
                moves.extend(goal_half.tree.way_back(from_goal));
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// Takes one half a move deeper, unless it meets the other. Then it returns the number that
    /// the position has in each.
    fn add_layer(&mut self, side: usize) -> Result<Option<[u32; 2]>, Stop> {
        self.budget.report("searching from both ends", self.nodes(), 0);
        let [own, other] = self.halves.get_disjoint_mut([side, 1 - side]).expect("there are two");
        own.earlier_sizes = [own.earlier_sizes[1], own.tree.layer().len()];
        own.tree.grow(other.tree.bytes(), self.budget, |number, key| {
            let met = other.tree.number(key)?;
            Some(if side == 0 { [number, met] } else { [met, number] })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::census::Distances;
    use crate::{Limits, Metric, Puzzle};

    #[test]
    fn it_finds_the_distances_of_a_census_and_stops_at_a_bound() {
        let budget = Limits::default().start();
        let mut puzzles = ["eight", "guarini", "hex7", "wilson"]
            .map(|name| Puzzle::bundled(name).unwrap())
            .to_vec();
        puzzles.push(puzzles[0].with_goal("1 2 3/4 ? ?/? ? ?").unwrap().with_metric(Metric::Run));
        for puzzle in puzzles {
            let (rules, distances) = (puzzle.rules(), Distances::all(&puzzle, &budget).unwrap());
            for start in puzzle.shuffles(1).unwrap().take(10) {
                let distance = distances.distance(&start).unwrap();
                let solved = puzzle.target().solved_positions().map(|each| rules.state(each));
                let mut search =
                    BothEnds::new(&rules, rules.state(start.clone()), solved, &budget).unwrap();
                assert!(matches!(search.solve(0, distance - 1, 1e9), Ok(None)));
                assert_eq!(search.lower_bound(), distance);
                let slides = rules.slides(search.solve(0, distance, 1e9).unwrap().unwrap());
                assert_eq!(puzzle.length(&slides), distance);
                let moves = Vec::from_iter(slides.into_iter().map(crate::text::Move::Slide));
                assert!(puzzle.is_solved(&puzzle.replay(&start, &moves).position));
            }
        }
    }
}
