//! Every shortest solution of a position.
//!
//! The positions on shortest solutions form layers, one for each number of moves made. A move from
//! one layer belongs to a shortest solution exactly if the solver can finish in the moves that are
//! left. Each position is asked about once, however many solutions pass through it, so the count is
//! a sum over the edges between layers, and may be far greater than the work.
//!
//! Round a ring of four cells, four slides make two runs in three ways: 1 and 3, 2 and 2, or 3 and 1.
//! They are one solution, so only the way in which each run is as long as it can be is counted.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::solution::{Effort, SOLVABLE, Solution};
use super::solver::{Solvable, Solver};
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Push, Pushes, Slide};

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
    /// Whether every way on from there begins by making this push longer.
    is_cut_short: bool,
}

impl AllShortest {
    /// How many there are, in decimal digits. A solved position has one, of no moves.
    pub fn count(&self) -> &str {
        &self.count
    }

    /// The slides of each, in an order that depends on the puzzle and the position alone.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<Slide>> + '_ {
        let next = |taken: &Vec<usize>| {
            let moves = self.moves_taken(taken);
            // The last layer that has another move takes it, as an odometer counts up.
            let (layer, choice) = (0..taken.len()).rev().find_map(|layer| {
                let before = layer.checked_sub(1).map(|above| moves[above]);
                Some((layer, self.choice_from(layer, before, taken[layer] + 1)?))
            })?;
            Some(self.completed([&taken[..layer], &[choice]].concat()))
        };
        std::iter::successors(Some(self.completed(Vec::new())), next).map(|taken| {
            let moves = self.moves_taken(&taken).into_iter();
            moves.flat_map(|made| self.puzzle.pushes().slides(made.push)).collect()
        })
    }

    /// The first of them.
    pub fn first(&self) -> Solution {
        let slides = self.solutions().next().expect("there is at least one");
        Solution::proven(&self.puzzle, slides, self.nodes)
    }

    /// The moves that are `taken`, which has a number for each of the first layers.
    fn moves_taken(&self, taken: &[usize]) -> Vec<Onward> {
        let moves = self.layers.iter().zip(taken).scan(0, |here, (layer, &choice)| {
            let made = layer[*here][choice];
            *here = made.to;
            Some(made)
        });
        moves.collect()
    }

    /// The number of the first move of `layer` that may follow the one `before`, from `least` on.
    fn choice_from(&self, layer: usize, before: Option<Onward>, least: usize) -> Option<usize> {
        let moves = &self.layers[layer][before.map_or(0, |made| made.to)];
        let continuation = before.and_then(|made| self.puzzle.pushes().continuation(made.push));
        (least..moves.len())
            .find(|&at| !moves[at].is_cut_short && Some(moves[at].push.first) != continuation)
    }

    /// The moves `taken`, and then the first choice in each later layer.
    fn completed(&self, mut taken: Vec<usize>) -> Vec<usize> {
        let mut before = self.moves_taken(&taken).pop();
        for layer in taken.len()..self.layers.len() {
            let choice = self.choice_from(layer, before, 0).expect("no move taken is cut short");
            before = Some(self.layers[layer][before.map_or(0, |made| made.to)][choice]);
            taken.push(choice);
        }
        taken
    }
}

/// Counts the solutions through `layers` from the goal back, and marks the moves that are cut short.
fn count_solutions(pushes: Pushes, layers: &mut [Vec<Vec<Onward>>]) -> BigUint {
    // By position of the next layer: the first slide of each move, and the solutions that it begins.
    let mut ahead: Option<Vec<Vec<(Slide, BigUint)>>> = None;
    let solutions_from = |moves: &[(Slide, BigUint)], barred: Option<Slide>| -> BigUint {
        moves.iter().filter(|(first, _)| Some(*first) != barred).map(|(_, count)| count).sum()
    };
    for layer in layers.iter_mut().rev() {
        let count_after = |made: &mut Onward| {
            let count = match &ahead {
                Some(ahead) => solutions_from(&ahead[made.to], pushes.continuation(made.push)),
                None => BigUint::from(1_u8),
            };
            made.is_cut_short = count == BigUint::ZERO;
            (made.push.first, count)
        };
        ahead = Some(
            layer.iter_mut().map(|moves| moves.iter_mut().map(count_after).collect()).collect(),
        );
    }
    ahead.map_or(BigUint::from(1_u8), |start| solutions_from(&start[0], None))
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
        let pushes = self.puzzle.pushes();
        let position_bytes = BYTES_PER_POSITION + 2 * size_of_val(start.tokens()) as u64;
        let (mut layers, mut held) = (Vec::new(), 0);
        let mut layer = vec![start.clone()];
        let mut before: FxHashMap<Position, Option<usize>> = FxHashMap::default();
        let mut current = FxHashMap::from_iter([(start.clone(), Some(0))]);
        for left in (0..length).rev() {
            budget.report("counting shortest solutions", (length - left) as u64, length as u64);
            // By position: its number in the next layer, if it is on a shortest solution.
            let mut numbers: FxHashMap<Position, Option<usize>> = FxHashMap::default();
            let (mut next, mut moves) = (Vec::new(), Vec::new());
            for position in &layer {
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
                        next.push(after);
                    }
                    onward.push(Onward { push, to, is_cut_short: false });
                }
                held += 2 * (size_of_val(&onward) + size_of_val(&onward[..])) as u64;
                moves.push(onward);
            }
            layers.push(moves);
            layer = next;
            before = std::mem::replace(&mut current, numbers);
        }
        let count = count_solutions(pushes, &mut layers).to_string();
        Ok(AllShortest { puzzle: self.puzzle.clone(), layers, count, nodes: *nodes })
    }
}
