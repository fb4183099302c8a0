//! Every shortest solution of a position.
//!
//! The positions on shortest solutions form layers, one for each number of moves made. A move from
//! one layer belongs to a shortest solution exactly if the solver can finish in the moves that are
//! left. Each position is asked about once, however many solutions pass through it, so the count is
//! a sum over the edges between layers, and may be far greater than the work.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Effort, SOLVABLE, Solution, Solver};
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Push, Slide};

/// Roughly what a position takes in a layer's map, beyond its tokens.
const BYTES_PER_POSITION: u64 = 160;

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
    /// By layer but the last, and then by position: each move onward.
    layers: Vec<Vec<Vec<Onward>>>,
    count: String,
    nodes: u64,
}

/// A move, and the number in the next layer of the position that it leads to.
#[derive(Clone, Copy, Debug)]
struct Onward {
    push: Push,
    to: usize,
}

impl AllShortest {
    /// How many there are, in decimal digits. A solved position has one, of no moves.
    pub fn count(&self) -> &str {
        &self.count
    }

    /// The slides of each, in an order that depends on the puzzle and the position alone.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<Slide>> + '_ {
        // By layer: which move is taken. These count up like an odometer.
        let first = vec![0; self.layers.len()];
        let choices = std::iter::successors(Some(first), |choices: &Vec<usize>| {
            let has_more = |(layer, moves): &(usize, &[Onward])| choices[*layer] + 1 < moves.len();
            let (layer, _) = self.moves_along(choices).enumerate().filter(has_more).last()?;
            let mut next = choices.clone();
            next[layer] += 1;
            next[layer + 1..].fill(0);
            Some(next)
        });
        choices.map(|choices: Vec<usize>| {
            let made = self.moves_along(&choices).zip(&choices).map(|(moves, &at)| moves[at].push);
            made.flat_map(|push: Push| self.puzzle.pushes().slides(push)).collect()
        })
    }

    /// The first of them.
    pub fn first(&self) -> Solution {
        let slides = self.solutions().next().expect("there is at least one");
        Solution::proven(&self.puzzle, slides, self.nodes)
    }

    /// The moves onward from each position that these `choices` lead through.
    fn moves_along<'a>(&'a self, choices: &[usize]) -> impl Iterator<Item = &'a [Onward]> {
        self.layers.iter().zip(choices).scan(0, |here: &mut usize, (layer, &choice)| {
            let moves = &layer[*here][..];
            *here = moves[choice].to;
            Some(moves)
        })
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
        let outcome = self.if_solvable(position, &budget, &mut |_: &Position| {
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
        if let Some(census) = self.census.get() {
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
        let pushes = self.puzzle.pushes();
        let position_bytes = BYTES_PER_POSITION + 2 * size_of_val(start.tokens()) as u64;
        let (mut layers, mut held) = (Vec::new(), 0);
        // Each position comes with the number of ways to it.
        let mut layer = vec![(start.clone(), BigUint::from(1_u8))];
        let mut before: FxHashMap<Position, Option<usize>> = FxHashMap::default();
        let mut current = FxHashMap::from_iter([(start.clone(), Some(0))]);
        for left in (0..length).rev() {
            budget.report("counting shortest solutions", (length - left) as u64, length as u64);
            // By position: its number in the next layer, if it is on a shortest solution.
            let mut numbers: FxHashMap<Position, Option<usize>> = FxHashMap::default();
            let (mut next, mut moves) = (Vec::<(Position, BigUint)>::new(), Vec::new());
            for (position, ways) in &layer {
                let mut onward = Vec::new();
                for push in pushes.of(position) {
                    budget.check()?;
                    let after = pushes.applied(push, position);
                    // What was met with more moves left is on no shortest solution with fewer.
                    if before.contains_key(&after) || current.contains_key(&after) {
                        continue;
                    }
                    if !numbers.contains_key(&after) {
                        let positions = before.len() + current.len() + numbers.len();
                        let bytes = held + positions as u64 * position_bytes;
                        budget.fit(bytes)?;
                        let is_onward = self.is_at(&after, left, &budget.beside(bytes), nodes)?;
                        numbers.insert(after.clone(), is_onward.then_some(next.len()));
                    }
                    let Some(to) = numbers[&after] else { continue };
                    if to == next.len() {
                        next.push((after, BigUint::ZERO));
                    }
                    next[to].1 += ways;
                    onward.push(Onward { push, to });
                }
                held += 2 * (size_of_val(&onward) + size_of_val(&onward[..])) as u64;
                moves.push(onward);
            }
            layers.push(moves);
            layer = next;
            before = std::mem::replace(&mut current, numbers);
        }
        let count = layer.iter().map(|(_, ways)| ways).sum::<BigUint>().to_string();
        Ok(AllShortest { puzzle: self.puzzle.clone(), layers, count, nodes: *nodes })
    }
}
