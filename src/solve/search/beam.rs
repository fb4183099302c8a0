//! Beam search: each round keeps only the positions with the best scores. It proves nothing.
//!
//! No position enters the beam twice, so it spreads over a plateau instead of circling on it. Ties
//! fall to the positions' hashes, and the work is counted in rounds, so a result always repeats.
//!
//! Near the goal any score misleads, so the last stretch is looked up in a *perimeter*: the positions
//! within some moves of a solved one.

use rustc_hash::FxHashSet;

use super::breadth_first::BreadthFirstTree;
use super::visited::hash_of;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::Rules;

/// The search has stalled after so many rounds with no better score.
const PATIENCE: usize = 80;

/// Roughly what is kept of each position that was in the beam, in vectors that may be half empty.
const BYTES_PER_VISIT: u64 = 96;

/// The size of the perimeter, for each position of the beam.
pub(crate) const PERIMETER_PER_WIDTH: usize = 64;

pub(crate) struct Beam<'a, R: Rules> {
    pub rules: &'a R,
    /// The positions kept in each round.
    pub width: usize,
    pub most_moves: usize,
    pub budget: &'a Budget,
}

/// A position that is one move from the beam.
pub(crate) struct Candidate<'a, R: Rules> {
    pub parent: &'a R::State,
    pub made: R::Move,
    pub key: &'a [u64],
}

pub(crate) struct BeamEnd<R: Rules> {
    /// To a solved position, or else to the one with the best score. The part within the perimeter may take
    /// them beyond the most moves.
    pub moves: Vec<R::Move>,
    pub is_solved: bool,
    /// The positions generated.
    pub nodes: u64,
}

/// A move from one of the last round's positions.
#[derive(Clone, Copy)]
struct Link<Move> {
    parent: u32,
    made: Move,
}

impl<R: Rules> Beam<'_, R> {
    /// Searches from `start` towards the `solved` positions. `rise` says by how much a move raises the
    /// score, of which less is better.
    pub(crate) fn search(
        &self,
        start: &R::State,
        solved: impl IntoIterator<Item = R::State>,
        rise: impl Fn(Candidate<R>) -> i32,
    ) -> Result<BeamEnd<R>, Stop> {
        let perimeter = self.perimeter(solved)?;
        let (rules, budget) = (self.rules, self.budget.beside(perimeter.bytes()));
        if let Some(number) = perimeter.number(&rules.key(start)) {
            return Ok(BeamEnd { moves: perimeter.way_back(number), is_solved: true, nodes: 0 });
        }
        let (mut state, mut key) = (start.clone(), rules.key(start));
        // The beam's keys stand end to end.
        let (mut keys, mut scores) = (key.clone(), vec![0]);
        let mut seen = FxHashSet::from_iter([hash_of(&key)]);
        let mut history: Vec<Vec<Link<R::Move>>> = Vec::new();
        let (mut best_score, mut best_round, mut nodes) = (0, 0, 0);
        while history.len() < self.most_moves.min(best_round + PATIENCE) && !scores.is_empty() {
            budget.check()?;
            let (mut candidates, mut candidate_keys) = (Vec::new(), Vec::new());
            for ((parent, parent_key), score) in (0..).zip(keys.chunks(key.len())).zip(&scores) {
                budget.check_at(parent as usize)?;
                rules.set_to_key(&mut state, parent_key);
                for made in rules.moves(&state) {
                    key.copy_from_slice(parent_key);
                    rules.make_in_key(&mut key, &state, made);
                    let score = score + rise(Candidate { parent: &state, made, key: &key });
                    nodes += 1;
                    if let Some(number) = perimeter.number(&key) {
                        history.push(vec![Link { parent, made }]);
                        let moves = [way_to_first(&history), perimeter.way_back(number)].concat();
                        return Ok(BeamEnd { moves, is_solved: true, nodes });
                    }
                    candidates.push((
                        score,
                        hash_of(&key),
                        candidates.len(),
                        Link { parent, made },
                    ));
                    candidate_keys.extend_from_slice(&key);
                }
            }
            let held = size_of_val(&candidates[..]) + size_of_val(&candidate_keys[..]);
            budget.fit(2 * held as u64 + BYTES_PER_VISIT * seen.len() as u64)?;
            candidates.sort_unstable_by_key(|&(score, hash, ..)| (score, hash));
            let mut links = Vec::new();
            keys.clear();
            scores.clear();
            let unseen = candidates.into_iter().filter(|&(_, hash, ..)| seen.insert(hash));
            for (score, _, place, link) in unseen.take(self.width) {
                keys.extend_from_slice(&candidate_keys[place * key.len()..][..key.len()]);
                scores.push(score);
                links.push(link);
            }
            history.push(links);
            if let Some(&score) = scores.first().filter(|&&score| score < best_score) {
                (best_score, best_round) = (score, history.len());
            }
        }
        Ok(BeamEnd { moves: way_to_first(&history[..best_round]), is_solved: false, nodes })
    }

    fn perimeter(
        &self,
        solved: impl IntoIterator<Item = R::State>,
    ) -> Result<BreadthFirstTree<'_, R>, Stop> {
        let mut tree = BreadthFirstTree::new(self.rules, solved, self.budget)?;
        let is_full = |number: u32, _: &[u64]| {
            (number as usize >= PERIMETER_PER_WIDTH * self.width).then_some(())
        };
        while !tree.layer().is_empty() && tree.grow(0, self.budget, is_full)?.is_none() {}
        Ok(tree)
    }
}

/// The moves from the start to the first position of the last round.
fn way_to_first<Move: Copy>(history: &[Vec<Link<Move>>]) -> Vec<Move> {
    let backwards = history.iter().rev().scan(0, |place, links| {
        let link = links[*place as usize];
        *place = link.parent;
        Some(link.made)
    });
    let mut moves = Vec::from_iter(backwards);
    moves.reverse();
    moves
}
