//! Beam search: each round keeps only the positions with the best scores. It proves nothing.
//!
//! No position enters the beam twice, so it spreads over a plateau instead of circling on it. Ties
//! fall to the positions' hashes, and the work is counted in rounds, so a result always repeats.
//!
//! Most moves are turned away by their score alone, before a key is made: once there are enough candidates
//! for the next round, a further one must beat the last of them.
//!
//! Near the goal any score misleads, so the last stretch is looked up in a *perimeter*: the positions
//! within some moves of a solved one. Where no solved position is known, there is none.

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

pub(crate) struct Beam<'a, R: Rules> {
    pub rules: &'a R,
    /// The positions kept in each round.
    pub width: usize,
    /// How many positions the perimeter holds.
    pub perimeter: usize,
    pub most_moves: usize,
    pub budget: &'a Budget,
}

pub(crate) struct BeamEnd<R: Rules> {
    /// To a solved position, or else to the one with the best score. The part within the perimeter may take
    /// them beyond the most moves.
    pub moves: Vec<R::Move>,
    /// The positions generated.
    pub nodes: u64,
}

/// A move from one of the last round's positions.
#[derive(Clone, Copy)]
struct Link<Move> {
    parent: u32,
    made: Move,
}

/// The positions from which the next round's are chosen.
struct Shortlist<Move> {
    width: usize,
    candidates: Vec<Candidate<Move>>,
    /// Those of all the candidates that there have been, end to end.
    keys: Vec<u64>,
    /// No position with a greater score can be chosen.
    cutoff: i64,
}

struct Candidate<Move> {
    score: i64,
    hash: u64,
    /// Where its key begins.
    key: usize,
    link: Link<Move>,
}

impl<R: Rules> Beam<'_, R> {
    /// Searches from `start` towards the `solved` positions. `rise` says by how much a move raises the
    /// score, of which less is better. It is shown every move of a position, in the rules' order.
    pub(crate) fn search(
        &self,
        start: &R::State,
        solved: impl IntoIterator<Item = R::State>,
        mut rise: impl FnMut(&R::State, R::Move) -> i64,
    ) -> Result<BeamEnd<R>, Stop> {
        let perimeter = self.grow_perimeter(solved)?;
        let way_in = |key: &[u64]| {
            perimeter.as_ref().and_then(|tree| Some(tree.way_back(tree.number(key)?)))
        };
        let (rules, budget) =
            (self.rules, self.budget.beside(perimeter.as_ref().map_or(0, BreadthFirstTree::bytes)));
        if let Some(moves) = way_in(&rules.key(start)) {
            return Ok(BeamEnd { moves, nodes: 0 });
        }
        let (mut state, mut key) = (start.clone(), rules.key(start));
        // The beam's keys stand end to end.
        let (mut keys, mut scores) = (key.clone(), vec![0]);
        let mut seen = FxHashSet::from_iter([hash_of(&key)]);
        let mut history: Vec<Vec<Link<R::Move>>> = Vec::new();
        let (mut best_score, mut best_round, mut nodes) = (0, 0, 0);
        while history.len() < self.most_moves.min(best_round + PATIENCE) && !scores.is_empty() {
            let mut shortlist = Shortlist::new(self.width);
            for ((parent, parent_key), score) in (0..).zip(keys.chunks(key.len())).zip(&scores) {
                budget.check_at(parent as usize)?;
                rules.set_to_key(&mut state, parent_key);
                for made in rules.moves(&state) {
                    nodes += 1;
                    let score = score + rise(&state, made);
                    if score > shortlist.cutoff {
                        continue;
                    }
                    key.copy_from_slice(parent_key);
                    rules.make_in_key(&mut key, &state, made);
                    let (hash, link) = (hash_of(&key), Link { parent, made });
                    if seen.contains(&hash) {
                        continue;
                    } else if let Some(rest) = way_in(&key) {
                        history.push(vec![link]);
                        let moves = [way_to_first(&history), rest].concat();
                        return Ok(BeamEnd { moves, nodes });
                    }
                    shortlist.add(score, hash, &key, link);
                }
            }
            budget.check()?;
            budget.fit(shortlist.bytes() + BYTES_PER_VISIT * seen.len() as u64)?;
            shortlist.keep_the_best();
            keys.clear();
            scores.clear();
            for candidate in &shortlist.candidates {
                seen.insert(candidate.hash);
                keys.extend_from_slice(&shortlist.keys[candidate.key..][..key.len()]);
                scores.push(candidate.score);
            }
            history.push(shortlist.candidates.iter().map(|candidate| candidate.link).collect());
            if let Some(&score) = scores.first().filter(|&&score| score < best_score) {
                (best_score, best_round) = (score, history.len());
            }
        }
        Ok(BeamEnd { moves: way_to_first(&history[..best_round]), nodes })
    }

    fn grow_perimeter(
        &self,
        solved: impl IntoIterator<Item = R::State>,
    ) -> Result<Option<BreadthFirstTree<'_, R>>, Stop> {
        let mut solved = solved.into_iter().peekable();
        if solved.peek().is_none() {
            return Ok(None);
        }
        let mut tree = BreadthFirstTree::new(self.rules, solved, self.budget)?;
        let is_full = |number: u32, _: &[u64]| (number as usize >= self.perimeter).then_some(());
        while !tree.layer().is_empty() && tree.grow(0, self.budget, is_full)?.is_none() {}
        Ok(Some(tree))
    }
}

impl<Move> Shortlist<Move> {
    fn new(width: usize) -> Self {
        Self { width, candidates: Vec::new(), keys: Vec::new(), cutoff: i64::MAX }
    }

    fn add(&mut self, score: i64, hash: u64, key: &[u64], link: Link<Move>) {
        self.candidates.push(Candidate { score, hash, key: self.keys.len(), link });
        self.keys.extend_from_slice(key);
        if self.candidates.len() == 2 * self.width {
            self.keep_the_best();
        }
    }

    /// Sorts the candidates, and keeps as many distinct ones as the beam is wide. The sort is stable, and
    /// makes use of the part that is in order already.
    fn keep_the_best(&mut self) {
        self.candidates.sort_by_key(|candidate| (candidate.score, candidate.hash));
        self.candidates.dedup_by_key(|candidate| candidate.hash);
        self.candidates.truncate(self.width);
        if let Some(last) = self.candidates.get(self.width - 1) {
            self.cutoff = last.score;
        }
    }

    /// With the beam that it becomes, and vectors that may be half empty.
    fn bytes(&self) -> u64 {
        4 * (size_of_val(&self.candidates[..]) + size_of_val(&self.keys[..])) as u64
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
