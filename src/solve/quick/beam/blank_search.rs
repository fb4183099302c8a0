//! Beam search over the walks of one blank.
//!
//! Each round, every walk of the beam is extended by each slide but the one that undoes its last.
//! The extensions with the lowest scores, up to the beam's *width*, are the next round's beam.

use super::objective::{Judgement, Objective, TokenSlide};
use super::token_map::TokenMap;
use super::walks::BeamWalks;
use crate::graph::Adjacency;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;

/// About how many steps are made between two checks of the limits.
const STEPS_PER_CHECK: usize = 4096;

/// The memory that each round adds to the walks and to the best walk's slides. It is counted twice,
/// since the beam itself takes half of the memory.
const BYTES_PER_ROUND: u64 = 48;

/// Once in this many rounds, the walks that parted from the best one long ago are dropped.
const ROUNDS_PER_PRUNING: usize = 8;

/// The size of the table of recent positions: for each walk of the beam, and at the least.
const HASHES_PER_WALK: usize = 4;
const LEAST_HASHES: usize = 1024;

/// Beam search on one graph. It keeps its memory from one search to the next.
pub(super) struct BlankBeam {
    graph: Adjacency<u16>,
    /// By cell.
    keys: Vec<HashKeys>,
    /// The hashes of recent positions, so that one is seldom taken up twice.
    recent: Vec<u64>,
    random: Random,
    /// Scratch space for finding the best scores.
    sort_keys: Vec<i64>,
    tokens: TokenMap,
}

/// Random numbers for a Zobrist hash. The key of a token on a cell is the product of two, which
/// saves a table for every pair. A position's hash is the sum of its keys.
#[derive(Clone, Copy)]
struct HashKeys {
    /// For the token whose home this cell is. It is odd, so that the product loses no bits.
    as_home: u64,
    /// For whichever token stands on this cell.
    as_cell: u64,
}

/// A walk, known by the number of its parent in the last round's beam and the cell that it adds.
#[derive(Clone, Copy, Default)]
struct Extension<Summary> {
    summary: Summary,
    score: i64,
    hash: u64,
    parent: u32,
    blank: u16,
}

/// The extensions for the next round, in their parents' order: the first `count` of the buffer.
/// That is never cleared, so one can be written and then counted or not without a branch.
struct Extensions<Summary> {
    buffer: Vec<Extension<Summary>>,
    count: usize,
}

impl BlankBeam {
    /// About how much memory a beam takes for each walk in it.
    pub(super) const BYTES_PER_WALK: u64 = 1024;

    /// The graph may have up to 65,536 cells.
    pub(super) fn new(graph: &Adjacency<usize>) -> Self {
        let mut random = Random::new(0);
        let draw = |_| HashKeys { as_home: random.next_u64() | 1, as_cell: random.next_u64() };
        Self {
            graph: Adjacency::of(graph),
            keys: (0..graph.len()).map(draw).collect(),
            recent: Vec::new(),
            random,
            sort_keys: Vec::new(),
            tokens: TokenMap::new(),
        }
    }

    /// The walk from `blank` that `objective` chose. `homes` has the home of each cell's token.
    pub(super) fn search<O: Objective>(
        &mut self,
        objective: &mut O,
        homes: &[usize],
        blank: usize,
        width: usize,
        budget: &Budget,
    ) -> Result<Vec<usize>, Stop> {
        self.recent.resize((HASHES_PER_WALK * width).next_power_of_two().max(LEAST_HASHES), 0);
        self.tokens.set(homes);
        let blank = blank as u16;
        let mut walks = BeamWalks::new(blank);
        // Hashes start from a new number, so those left by an earlier search match nothing.
        let hash = self.random.next_u64();
        let mut beam =
            vec![Extension { summary: objective.start(), score: 0, hash, parent: 0, blank }];
        let mut extensions = Extensions { buffer: Vec::new(), count: 0 };
        self.extend(objective, &beam[0], 0, blank, &mut extensions);

        for length in 1_usize.. {
            if length.is_multiple_of(1 + STEPS_PER_CHECK / width) {
                budget.check()?;
                budget.fit(length as u64 * BYTES_PER_ROUND)?;
            }
            let mut candidates = &extensions.buffer[..std::mem::take(&mut extensions.count)];
            if length.is_multiple_of(ROUNDS_PER_PRUNING) {
                candidates = close_to_best(candidates, &walks, width);
            }
            let Some(best) = self.select(candidates, width, &mut beam) else { break };
            let judgement = objective.judge(&beam[best].summary, beam[best].blank.into(), length);
            if judgement == Judgement::GiveUp {
                break;
            }
            walks.lengthen();
            for (number, walk) in beam.iter().enumerate() {
                let came_from = walks.add(walk.parent as usize, walk.blank, &mut self.tokens);
                if number == best && judgement != Judgement::Continue {
                    walks.keep();
                }
                self.extend(objective, walk, number as u32, came_from, &mut extensions);
            }
            if judgement == Judgement::Finish {
                break;
            }
        }
        Ok(walks.into_kept())
    }

    /// Extends the walk that the tokens have just followed, which has this `number` in the beam, to
    /// each open neighbour but the one that it `came_from`.
    #[inline(always)]
    fn extend<O: Objective>(
        &self,
        objective: &O,
        walk: &Extension<O::Summary>,
        number: u32,
        came_from: u16,
        extensions: &mut Extensions<O::Summary>,
    ) {
        let neighbours = &self.graph[walk.blank];
        let mut count = extensions.count;
        if extensions.buffer.len() < count + neighbours.len() {
            extensions.buffer.resize(count + neighbours.len(), Extension::default());
        }
        let open = objective.open_cells(&walk.summary);
        let to = usize::from(walk.blank);
        let key_of_to = self.keys[to].as_cell;
        for &blank in neighbours.iter().take_while(|&&cell: &&u16| usize::from(cell) < open) {
            let slide = TokenSlide { home: self.tokens.home(blank), from: blank.into(), to };
            let (summary, score) = objective.after(&self.tokens, &walk.summary, slide);
            let change_of_cell = key_of_to.wrapping_sub(self.keys[slide.from].as_cell);
            let change = self.keys[slide.home].as_home.wrapping_mul(change_of_cell);
            let hash = walk.hash.wrapping_add(change);
            extensions.buffer[count] = Extension { summary, score, hash, parent: number, blank };
            count += usize::from(blank != came_from);
        }
        extensions.count = count;
    }

    /// Makes `beam` the best `width` of the candidates, in their order, less those that were seen
    /// recently. Returns the number of the very best, unless none is left.
    fn select<Summary: Copy + Default>(
        &mut self,
        candidates: &[Extension<Summary>],
        width: usize,
        beam: &mut Vec<Extension<Summary>>,
    ) -> Option<usize> {
        // A sort key has the score above the index, which breaks ties. Counting scores from the
        // first one leaves room for that.
        let index_bits = candidates.len().next_power_of_two().ilog2();
        let first_score = candidates.first()?.score;
        let sort_key =
            |index: usize| ((candidates[index].score - first_score) << index_bits) | index as i64;
        let mut cutoff = i64::MAX;
        if candidates.len() > width {
            self.sort_keys.clear();
            self.sort_keys.extend((0..candidates.len()).map(sort_key));
            let (_, first_left_out, _) = self.sort_keys.select_nth_unstable(width);
            cutoff = *first_left_out;
        }

        // Every candidate is written, and then counted or not, which needs one spare entry.
        beam.resize(candidates.len().min(width) + 1, Extension::default());
        let mut count = 0;
        for (index, candidate) in candidates.iter().enumerate() {
            beam[count] = *candidate;
            count += usize::from(sort_key(index) < cutoff);
        }
        beam.truncate(count);

        let unused_bits = u64::BITS - self.recent.len().ilog2();
        beam.retain(|walk| {
            let slot = &mut self.recent[(walk.hash >> unused_bits) as usize];
            std::mem::replace(slot, walk.hash) != walk.hash
        });
        (0..beam.len()).min_by_key(|&number: &usize| beam[number].score)
    }
}

/// The candidates whose parents parted from the best one's only lately. Walks that parted long ago
/// are costly to go between, and the narrower the beam, the less it gains by keeping them.
fn close_to_best<'a, Summary>(
    candidates: &'a [Extension<Summary>],
    walks: &BeamWalks,
    width: usize,
) -> &'a [Extension<Summary>] {
    let Some(best) = candidates.iter().min_by_key(|walk| walk.score) else {
        return candidates;
    };
    let most_cells_apart = 8 + 2 * width.isqrt();
    let parents = walks.close_to(best.parent as usize, most_cells_apart);
    let first_child_of =
        |parent: usize| candidates.partition_point(|walk| (walk.parent as usize) < parent);
    &candidates[first_child_of(parents.start)..first_child_of(parents.end)]
}
