//! Every shortest solution of a position: [`ShortestLayers`], with the solver to prove the distances.

use super::oracle::Oracle;
use super::search::{ShortestLayers, ShortestSolutions};
use super::solution::{Effort, SOLVABLE, Solution};
use super::solver::{Solvable, Solver};
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{BlockMove, BlockRules, BlockState, Position, Push, Rules, Slide};

/// All the shortest solutions of one position. Two differ if their slides do, but two ways to drag a token to the
/// same place are one move.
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
    solutions: Solutions,
    count: String,
    nodes: u64,
}

#[derive(Clone, Debug)]
enum Solutions {
    Pushes(ShortestSolutions<Push>),
    /// With their rules and their start.
    Blocks(ShortestSolutions<BlockMove>, BlockRules, BlockState),
}

impl AllShortest {
    /// How many there are, in decimal digits. A solved position has one, of no moves.
    pub fn count(&self) -> &str {
        &self.count
    }

    /// The slides of each, in an order that depends on the puzzle and the position alone.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<Slide>> + '_ {
        let pushes = self.puzzle.pushes();
        let slides_of = move |moves: Vec<Push>| {
            moves.into_iter().flat_map(|push| pushes.slides(push)).collect()
        };
        let solutions: Box<dyn Iterator<Item = Vec<Slide>>> = match &self.solutions {
            Solutions::Pushes(all) => Box::new(all.iter(self.puzzle.push_rules()).map(slides_of)),
            Solutions::Blocks(all, rules, start) => {
                Box::new(all.iter(rules.clone()).map(|moves| rules.slides(start, &moves)))
            }
        };
        solutions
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
            let (puzzle, oracle) =
                (&self.accelerators.puzzle, Oracle::around(self, position, &budget)?);
            let slides = oracle.prove_within(position, usize::MAX, &budget, &mut effort)?;
            effort.lower_bound = puzzle.length(&slides.expect(SOLVABLE));
            let (length, nodes) = (effort.lower_bound, &mut effort.nodes);
            let mut is_at = |position: &Position, left, rest: &Budget| {
                oracle.is_at(position, left, rest, nodes)
            };
            let (count, solutions) = match puzzle.block_rules() {
                Some(rules) => {
                    let start = rules.state(position).expect("it has a solution");
                    let is_at = |state: &BlockState, left, rest: &Budget| {
                        is_at(&rules.position(state), left, rest)
                    };
                    let all = all_of_length(&rules, start.clone(), length, &budget, is_at)?;
                    (all.count.to_string(), Solutions::Blocks(all, rules, start))
                }
                None => {
                    let all = all_of_length(
                        &puzzle.push_rules(),
                        position.clone(),
                        length,
                        &budget,
                        is_at,
                    )?;
                    (all.count.to_string(), Solutions::Pushes(all))
                }
            };
            Ok(AllShortest { puzzle: self.puzzle.clone(), solutions, count, nodes: effort.nodes })
        });
        (outcome, effort)
    }
}

/// The solutions of `start`, which is `length` moves from the goal. `is_at` tells whether a position is at a distance.
fn all_of_length<R: Rules>(
    rules: &R,
    start: R::State,
    length: usize,
    budget: &Budget,
    mut is_at: impl FnMut(&R::State, usize, &Budget) -> Result<bool, Stop>,
) -> Result<ShortestSolutions<R::Move>, Stop> {
    let mut layers = ShortestLayers::new(rules, start, budget)?;
    for left in (0..length).rev() {
        budget.report("counting shortest solutions", (length - left) as u64, length as u64);
        layers.grow(budget, |after, rest| is_at(after, left, rest))?;
    }
    Ok(layers.into_solutions())
}
