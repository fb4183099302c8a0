//! Walks that lead away from the goal, for a solver to put to the test.
//!
//! A walk of N slides ends at most N from the goal, and at least its *spread*: the sum of its
//! tokens' distances from the nearest cell where each belongs. The closer the two, the likelier the
//! walk is a shortest one, and the quicker a solver decides. A beam search finds such walks. Its
//! width sets how hard it tries: a beam of one is a random walk with a slight outward lean.

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::Problem;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::slide::{Position, Slide, Token};

/// A beam holds at most this many tokens and blanks, over all its positions.
const MOST_TOKENS: usize = 1 << 20;
/// The beam is chosen by spread plus a random amount below this.
const NOISE: usize = 4;

/// A beam search from the goal, which never comes to the same position twice.
pub(super) struct Beam<'a> {
    puzzle: &'a Puzzle,
    /// For each token that has moved: by cell, the distance to the nearest where it belongs.
    from_home: FxHashMap<Token, Vec<u32>>,
    width: usize,
    /// The ends of the walks, the most spread out first.
    ends: Vec<End>,
    /// For each step, and each walk: its slide, and which walk of the step before it extends.
    history: Vec<Vec<(Slide, usize)>>,
    seen: FxHashSet<u64>,
}

struct End {
    position: Position,
    spread: usize,
    hash: u64,
}

/// One slide more on one walk.
struct Candidate {
    score: usize,
    spread: usize,
    hash: u64,
    slide: Slide,
    walk: usize,
}

impl<'a> Beam<'a> {
    /// A beam with no walks, until it is restarted.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (from_home, seen) = Default::default();
        Self { puzzle, from_home, width: 0, ends: Vec::new(), history: Vec::new(), seen }
    }

    /// Goes back to the goal, to follow this many walks at a time.
    pub fn restart(&mut self, width: usize) {
        self.width = width.min(MOST_TOKENS / self.puzzle.board().len()).max(1);
        self.ends = vec![End { position: self.puzzle.goal().clone(), spread: 0, hash: 0 }];
        self.history.clear();
        self.seen = FxHashSet::from_iter([0]);
    }

    /// Lengthens the walks by one slide. Returns their greatest spread, unless all are stuck.
    pub fn step(&mut self, random: &mut Random, budget: &Budget) -> Result<Option<usize>, Stop> {
        budget.check()?;
        let cells = self.puzzle.board().len();
        budget.fit(
            (4 * cells * (self.from_home.len() + 2 * self.width) + 48 * self.seen.len()) as u64,
        )?;
        let mut candidates = self.candidates(random);
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.score));
        let fresh = candidates.into_iter().filter(|candidate| self.seen.insert(candidate.hash));
        let mut chosen: Vec<_> = fresh.take(self.width).collect();
        chosen.sort_by_key(|candidate| std::cmp::Reverse(candidate.spread));

        self.history.push(chosen.iter().map(|next| (next.slide, next.walk)).collect());
        let extend = |Candidate { spread, hash, slide, walk, .. }| {
            let mut position = self.ends[walk].position.clone();
            position.apply(slide);
            End { position, spread, hash }
        };
        self.ends = chosen.into_iter().map(extend).collect();
        Ok(self.ends.first().map(|end| end.spread))
    }

    /// The end of the most spread-out walk, with the way back.
    pub fn best(&self) -> Problem {
        let mut walk = 0;
        let undo = |step: &Vec<(Slide, usize)>| {
            let slide;
            (slide, walk) = step[walk];
            slide.reversed()
        };
        let solution = self.history.iter().rev().map(undo).collect();
        Problem { position: self.ends[0].position.clone(), solution }
    }

    fn candidates(&mut self, random: &mut Random) -> Vec<Candidate> {
        let (board, goal) = (self.puzzle.board(), self.puzzle.goal());
        let mut candidates = Vec::new();
        for (walk, end) in self.ends.iter().enumerate() {
            for slide in end.position.slides(board) {
                let token = end.position[slide.from];
                let from_home = self.from_home.entry(token).or_insert_with(|| {
                    let homes = board.cells().filter(|&cell| goal[cell] == token);
                    crate::graph::distances(board.adjacency(), homes)
                });
                let [from, to] = [slide.from, slide.to].map(|cell| cell.index());
                let spread = end.spread + from_home[to] as usize - from_home[from] as usize;
                let key =
                    |cell| xxh3_64(&((token.index() as u64) << 32 | cell as u64).to_le_bytes());
                let score = 256 * spread + random.below(256 * NOISE);
                let hash = end.hash ^ key(from) ^ key(to);
                candidates.push(Candidate { score, spread, hash, slide, walk });
            }
        }
        candidates
    }
}
