//! Every shortest solution of a position: [`ShortestLayers`], with the solver to prove the distances.

use super::search::{ShortestLayers, ShortestSolutions};
use super::solution::{Effort, SOLVABLE, Solution};
use super::solver::{Solvable, Solver};
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Push, Slide};

/// All the shortest solutions of one position. Two differ if their slides do.
///
/// ```
/// use movegraph::{Limits, Puzzle, solve::Solver};
///
/// let puzzle = Puzzle::bundled("eight")?;
/// let position = puzzle.read_position("8 6 7/2 5 4/3 _ 1")?;
/// let all = Solver::new(&puzzle).all_shortest(&position, &Limits::default()).0.found().unwrap();
/// assert_eq!((all.count(), all.solutions().count()), ("40", 40));
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AllShortest {
    puzzle: Puzzle,
    solutions: ShortestSolutions<Push>,
    count: String,
    nodes: u64,
}

impl AllShortest {
    /// How many there are, in decimal digits. A solved position has one, of no moves.
    pub fn count(&self) -> &str {
        &self.count
    }

    /// The slides of each, in an order that depends on the puzzle and the position alone.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<Slide>> + '_ {
        let (pushes, solutions) =
            (self.puzzle.pushes(), self.solutions.iter(self.puzzle.push_rules()));
        solutions.map(move |moves| moves.into_iter().flat_map(|push| pushes.slides(push)).collect())
    }

    /// The first of them.
    pub fn first(&self) -> Solution {
        let slides = self.solutions().next().expect("there is at least one");
        Solution::proven(&self.puzzle, slides, self.nodes)
    }
}

impl Solver {
    /// Finds every shortest solution of `position`, in the puzzle's metric, and tells what that has
    /// spent and proven.
    pub fn all_shortest(
        &self,
        position: &Position,
        limits: &Limits,
    ) -> (Outcome<AllShortest>, Effort) {
        let (budget, mut effort) = (limits.start(), Effort::default());
        let outcome = self.if_solvable(position, &budget, &mut |Solvable { position, .. }| {
            self.prepare_for_many(&budget)?;
            let slides = self.prove_within(position, usize::MAX, &budget, &mut effort)?;
            effort.lower_bound = self.puzzle.length(&slides.expect(SOLVABLE));
            self.shortest_layers(position, effort.lower_bound, &budget, &mut effort.nodes)
        });
        (outcome, effort)
    }

    /// Whether `position` is at `distance`, given that it is one move from one at `distance + 1`.
    fn is_at(
        &self,
        position: &Position,
        distance: usize,
        budget: &Budget,
        nodes: &mut u64,
    ) -> Result<bool, Stop> {
        if let Some(census) = self.accelerators.census() {
            return Ok(census.is_at(position, distance));
        }
        let mut effort = Effort { nodes: *nodes, lower_bound: distance };
        let slides = self.prove_within(position, distance, budget, &mut effort);
        *nodes = effort.nodes;
        Ok(slides?.is_some())
    }

    fn shortest_layers(
        &self,
        start: &Position,
        length: usize,
        budget: &Budget,
        nodes: &mut u64,
    ) -> Result<AllShortest, Stop> {
        let rules = self.accelerators.puzzle.push_rules();
        let mut layers = ShortestLayers::new(&rules, start.clone(), budget)?;
        for left in (0..length).rev() {
            budget.report("counting shortest solutions", (length - left) as u64, length as u64);
            layers.grow(budget, |after, rest| self.is_at(after, left, rest, nodes))?;
        }
        let solutions = layers.into_solutions();
        let count = solutions.count.to_string();
        Ok(AllShortest { puzzle: self.puzzle.clone(), solutions, count, nodes: *nodes })
    }
}
