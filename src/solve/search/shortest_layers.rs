//! Every shortest solution of a position, found a layer at a time.
//!
//! The positions on shortest solutions form layers, one for each number of moves made. A move from
//! one layer belongs to a shortest solution exactly if it leads one move nearer the goal, which the
//! caller decides. Each position is asked about once, however many solutions pass through it, so the
//! count is a sum over the edges between layers, and may be far greater than the work.
//!
//! Round a ring of four cells, four slides make two runs in three ways: 1 and 3, 2 and 2, or 3 and 1.
//! They are one solution, so only the way in which no move [lengthens](Rules::lengthens) the one
//! before it is counted.

use num_bigint::BigUint;

use super::visited::VisitedPositions;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::Rules;

/// A move, and the place in the next layer of the position that it leads to.
#[derive(Clone, Copy, Debug)]
struct Edge<Move> {
    made: Move,
    to: usize,
    /// Whether every way on from there begins by lengthening this move.
    is_cut_short: bool,
}

/// By position of one layer: the moves that lead on.
type Edges<Move> = Vec<Vec<Edge<Move>>>;

/// A position of the deepest layer.
struct Reached {
    /// Its number among the positions met at that depth.
    number: u32,
    /// The sequences of moves that lead to it, up to `u64::MAX`.
    ways: u64,
}

/// The layers found so far. The caller grows them once for each move of the start's distance.
pub(crate) struct ShortestLayers<'a, R: Rules> {
    rules: &'a R,
    /// By layer but the deepest.
    edges: Vec<Edges<R::Move>>,
    edge_bytes: u64,
    layer: Vec<Reached>,
    /// The positions met at the last depth and at the one before, on a shortest solution or not.
    met: VisitedPositions,
    met_before: VisitedPositions,
    /// Room for the position at hand.
    state: R::State,
}

impl<'a, R: Rules> ShortestLayers<'a, R> {
    pub(crate) fn new(rules: &'a R, start: R::State, budget: &Budget) -> Result<Self, Stop> {
        let key = rules.key(&start);
        let [mut met, mut met_before] = [(); 2].map(|()| VisitedPositions::new(key.len()));
        met.make_room(0, budget)?;
        met_before.make_room(met.bytes(), budget)?;
        met.reach(&key, 0, 0);
        let layer = vec![Reached { number: 0, ways: 1 }];
        Ok(Self { rules, edges: Vec::new(), edge_bytes: 0, layer, met, met_before, state: start })
    }

    /// The number of positions in the deepest layer.
    pub(crate) fn width(&self) -> usize {
        self.layer.len()
    }

    /// The sequences of moves that lead to the deepest layer, up to `u64::MAX`. Each of them goes on
    /// to the goal, so this never falls. Round a ring, several of them may be one solution.
    pub(crate) fn move_sequences(&self) -> u64 {
        self.layer.iter().map(|reached| reached.ways).fold(0, u64::saturating_add)
    }

    /// Adds a layer. `is_nearer` says whether a position one move from the deepest layer is nearer
    /// the goal than that layer. It is given what is left of the `budget`.
    pub(crate) fn grow(
        &mut self,
        budget: &Budget,
        mut is_nearer: impl FnMut(&R::State, &Budget) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let (mut edges, met) = self.expand(budget)?;
        self.met_before = std::mem::replace(&mut self.met, met);

        let rest = budget.beside(self.bytes());
        let (mut layer, mut places) = (Vec::new(), Vec::new());
        for number in 0..self.met.len() {
            self.rules.set_to_key(&mut self.state, self.met.key(number));
            // Some move leads nearer, so the last needs no proof if no other does.
            let is_only_way = layer.is_empty() && number + 1 == self.met.len();
            let is_kept = is_only_way || is_nearer(&self.state, &rest)?;
            places.push(is_kept.then_some(layer.len()));
            layer.extend(is_kept.then_some(Reached { number, ways: 0 }));
        }
        for (from, onward) in self.layer.iter().zip(&mut edges) {
            onward.retain_mut(|edge| {
                let Some(place) = places[edge.to] else { return false };
                edge.to = place;
                layer[place].ways = layer[place].ways.saturating_add(from.ways);
                true
            });
            onward.shrink_to_fit();
            self.edge_bytes += 2 * (size_of_val(onward) + size_of_val(&onward[..])) as u64;
        }
        self.edges.push(edges);
        self.layer = layer;
        Ok(())
    }

    /// Counts the solutions from the goal back. The deepest layer must be the solved positions.
    pub(crate) fn into_solutions(self) -> ShortestSolutions<R::Move> {
        let Self { rules, mut edges, .. } = self;
        // By position of the next layer: each move, and the solutions that it begins.
        let mut ahead: Option<Vec<Vec<_>>> = None;
        let sum = |moves: &[(R::Move, BigUint)], after: Option<R::Move>| -> BigUint {
            let may_follow = |next| after.is_none_or(|made| !rules.lengthens(made, next));
            moves.iter().filter(|(next, _)| may_follow(*next)).map(|(_, count)| count).sum()
        };
        for layer in edges.iter_mut().rev() {
            let count_after = |edge: &mut Edge<R::Move>| {
                let count = match &ahead {
                    Some(ahead) => sum(&ahead[edge.to], Some(edge.made)),
                    None => BigUint::from(1_u8),
                };
                edge.is_cut_short = count == BigUint::ZERO;
                (edge.made, count)
            };
            let counts =
                layer.iter_mut().map(|onward| onward.iter_mut().map(count_after).collect());
            ahead = Some(counts.collect());
        }
        let count = ahead.map_or(BigUint::from(1_u8), |start| sum(&start[0], None));
        ShortestSolutions { edges, count }
    }

    fn bytes(&self) -> u64 {
        self.edge_bytes + self.met.bytes() + self.met_before.bytes()
    }

    /// The moves out of the deepest layer that lead to new positions, and those positions.
    fn expand(&mut self, budget: &Budget) -> Result<(Edges<R::Move>, VisitedPositions), Stop> {
        let mut key = self.met.key(0).to_vec();
        let (mut edges, mut met) = (Vec::new(), VisitedPositions::new(key.len()));
        for from in &self.layer {
            budget.check()?;
            self.rules.set_to_key(&mut self.state, self.met.key(from.number));
            let mut onward = Vec::new();
            for made in self.rules.moves(&self.state) {
                key.copy_from_slice(self.met.key(from.number));
                self.rules.make_in_key(&mut key, &self.state, made);
                // A position that fewer moves reach is on no shortest solution at this depth.
                if self.met.number(&key).or_else(|| self.met_before.number(&key)).is_some() {
                    continue;
                }
                if met.is_full() {
                    met.make_room(self.bytes(), budget)?;
                }
                let to = met.reach(&key, 0, 0).or_else(|| met.number(&key));
                onward.extend(to.map(|to| Edge { made, to: to as usize, is_cut_short: false }));
            }
            edges.push(onward);
        }
        Ok((edges, met))
    }
}

/// All the shortest solutions of one position.
#[derive(Clone, Debug)]
pub(crate) struct ShortestSolutions<Move> {
    /// By layer but the last.
    edges: Vec<Edges<Move>>,
    pub count: BigUint,
}

impl<Move: Copy> ShortestSolutions<Move> {
    /// The moves of each, in the order in which `rules` list moves.
    pub(crate) fn iter(&self, rules: impl Rules<Move = Move>) -> impl Iterator<Item = Vec<Move>> {
        let first = self.completed(&rules, Vec::new());
        let choices = std::iter::successors(Some(first), move |taken| {
            let path = self.path(taken);
            // The last layer that has another move takes it, as an odometer counts up.
            let (layer, choice) = (0..taken.len()).rev().find_map(|layer| {
                let before = layer.checked_sub(1).map(|above| path[above]);
                Some((layer, self.choice_from(&rules, layer, before, taken[layer] + 1)?))
            })?;
            Some(self.completed(&rules, [&taken[..layer], &[choice]].concat()))
        });
        choices.map(|taken| self.path(&taken).into_iter().map(|edge| edge.made).collect())
    }

    /// The edges that are `taken`, which has a number for each of the first layers.
    fn path(&self, taken: &[usize]) -> Vec<Edge<Move>> {
        let path = self.edges.iter().zip(taken).scan(0, |here, (layer, &choice)| {
            let edge = layer[*here][choice];
            *here = edge.to;
            Some(edge)
        });
        path.collect()
    }

    /// The number of the first edge of `layer` that may follow the one `before`, from `least` on.
    fn choice_from(
        &self,
        rules: &impl Rules<Move = Move>,
        layer: usize,
        before: Option<Edge<Move>>,
        least: usize,
    ) -> Option<usize> {
        let onward = &self.edges[layer][before.map_or(0, |edge| edge.to)];
        let may_follow = |next| before.is_none_or(|edge| !rules.lengthens(edge.made, next));
        (least..onward.len()).find(|&at| !onward[at].is_cut_short && may_follow(onward[at].made))
    }

    /// The choices `taken`, and then the first choice in each later layer.
    fn completed(&self, rules: &impl Rules<Move = Move>, mut taken: Vec<usize>) -> Vec<usize> {
        let mut before = self.path(&taken).pop();
        for layer in taken.len()..self.edges.len() {
            let choice =
                self.choice_from(rules, layer, before, 0).expect("no move taken is cut short");
            before = Some(self.edges[layer][before.map_or(0, |edge| edge.to)][choice]);
            taken.push(choice);
        }
        taken
    }
}
