//! Beam search over the walks of one blank.

use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::solve::quick::beam::walks::{Tokens, Walks};
use crate::solve::quick::graph::Graph;

/// What a beam is looking for.
pub(crate) trait Guide {
    /// What is carried along a walk.
    type Tally: Copy + Default;

    /// How many cells the blank may use, the first ones.
    fn open(&self, tally: &Self::Tally) -> usize;

    /// The tally after a slide that `tokens` have yet to make, and a score to keep low.
    fn after(&self, tokens: &Tokens, tally: &Self::Tally, slide: Move) -> (Self::Tally, i64);

    /// Judges the best walk of a new length, which ends on `blank`.
    fn judge(&mut self, tally: &Self::Tally, blank: usize, length: usize) -> Verdict;
}

/// A slide, with the token that makes it.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub token: usize,
    pub from: usize,
    pub to: usize,
}

/// What is to become of a walk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// It is the answer.
    Finish,
    /// It is the answer unless a later one is.
    Keep,
    /// It is no answer, but may lead to one.
    Continue,
    /// The last one kept is the answer.
    GiveUp,
}

/// A walk that is one step longer than a member of the beam.
#[derive(Clone, Copy, Default)]
struct Offer<T> {
    tally: T,
    score: i64,
    hash: u64,
    parent: u32,
    blank: u16,
}

/// The offers for the next step, in their parents' order. The list is never cleared, so that one
/// can be written and then counted or not without a branch.
struct Offers<T> {
    list: Vec<Offer<T>>,
    count: usize,
}

pub(crate) struct Beam {
    starts: Vec<u32>,
    neighbours: Vec<u16>,
    /// Random numbers by cell. A position's hash sums the products of its tokens' and its cells'.
    keys: Vec<[u64; 2]>,
    /// Recent hashes, so that a position is seldom taken up twice.
    seen: Vec<u64>,
    random: Random,
    scores: Vec<i64>,
    tokens: Tokens,
}

impl Beam {
    /// About how much memory a beam takes for each walk in it.
    pub const BYTES_PER_WALK: u64 = 1024;

    pub fn new(graph: &Graph) -> Self {
        let (mut starts, mut neighbours) = (vec![0], Vec::new());
        for cell in 0..graph.len() {
            neighbours.extend(graph[cell].iter().map(|&next| next as u16));
            starts.push(neighbours.len() as u32);
        }
        let mut random = Random::new(0);
        let keys = (0..graph.len()).map(|_| [random.next_u64() | 1, random.next_u64()]).collect();
        let (seen, scores, tokens) = (Vec::new(), Vec::new(), Tokens::new());
        Self { starts, neighbours, keys, seen, random, scores, tokens }
    }

    /// The walk from `blank` that `guide` chose. `homes` has the home of each cell's token.
    pub fn search<G: Guide>(
        &mut self,
        guide: &mut G,
        (homes, blank, tally): (&[usize], usize, G::Tally),
        width: usize,
        budget: &Budget,
    ) -> Result<Vec<usize>, Stop> {
        self.seen.resize((4 * width).next_power_of_two().max(1024), 0);
        self.tokens.set(homes);
        let mut walks = Walks::new(blank as u16);
        let mut offers = Offers { list: Vec::new(), count: 0 };
        // Walks that parted long ago are costly to go between, and a narrow beam gains nothing
        // by keeping them.
        let lag = 8 + 2 * width.isqrt();
        let hash = self.random.next_u64();
        let mut members = vec![Offer { tally, score: 0, hash, parent: 0, blank: blank as u16 }];
        self.expand(guide, &members[0], (0, blank as u16), &mut offers);
        for length in 1_usize.. {
            if length.is_multiple_of(1 + 4096 / width) {
                budget.check()?;
            }
            let mut list = &offers.list[..std::mem::take(&mut offers.count)];
            if length.is_multiple_of(8)
                && let Some(best) = list.iter().min_by_key(|offer| offer.score)
            {
                let kin = walks.kin(best.parent as usize, lag);
                let [start, end] = [kin.start, kin.end]
                    .map(|end| list.partition_point(|offer| (offer.parent as usize) < end));
                list = &list[start..end];
            }
            let Some(best) = self.choose(list, width, &mut members) else { break };
            let verdict = guide.judge(&members[best].tally, members[best].blank.into(), length);
            if verdict == Verdict::GiveUp {
                break;
            }
            walks.lengthen();
            for (index, member) in members.iter().enumerate() {
                let back = walks.add(member.parent as usize, member.blank, &mut self.tokens);
                if index == best && verdict != Verdict::Continue {
                    walks.keep();
                }
                self.expand(guide, member, (index as u32, back), &mut offers);
            }
            if verdict == Verdict::Finish {
                break;
            }
        }
        Ok(walks.kept())
    }

    /// Offers each way on from the member that the tokens have just followed, except `back`.
    #[inline(always)]
    fn expand<G: Guide>(
        &self,
        guide: &G,
        member: &Offer<G::Tally>,
        (parent, back): (u32, u16),
        offers: &mut Offers<G::Tally>,
    ) {
        let (to, open) = (usize::from(member.blank), guide.open(&member.tally));
        let near = &self.neighbours[self.starts[to] as usize..self.starts[to + 1] as usize];
        if offers.list.len() < offers.count + near.len() {
            offers.list.resize(offers.count + near.len(), Offer::default());
        }
        let (mut count, key) = (offers.count, self.keys[to][1]);
        for &blank in near.iter().take_while(|&&cell| usize::from(cell) < open) {
            let (from, token) = (usize::from(blank), self.tokens.on(blank));
            let (tally, score) = guide.after(&self.tokens, &member.tally, Move { token, from, to });
            let change = self.keys[token][0].wrapping_mul(key.wrapping_sub(self.keys[from][1]));
            let hash = member.hash.wrapping_add(change);
            offers.list[count] = Offer { tally, score, hash, parent, blank };
            count += usize::from(blank != back);
        }
        offers.count = count;
    }

    /// Makes members of the best offers that are new, and returns the place of the very best.
    fn choose<T: Copy + Default>(
        &mut self,
        offers: &[Offer<T>],
        width: usize,
        members: &mut Vec<Offer<T>>,
    ) -> Option<usize> {
        // Ties are broken by place, which makes the scores distinct.
        let bits = offers.len().next_power_of_two().ilog2();
        let base = offers.first()?.score;
        let rank = |index: usize| (offers[index].score - base) << bits | index as i64;
        let mut worst = i64::MAX;
        if offers.len() > width {
            self.scores.clear();
            self.scores.extend((0..offers.len()).map(rank));
            worst = *self.scores.select_nth_unstable(width).1;
        }
        members.resize(offers.len().min(width) + 1, Offer::default());
        let mut count = 0;
        for (index, offer) in offers.iter().enumerate() {
            members[count] = *offer;
            count += usize::from(rank(index) < worst);
        }
        members.truncate(count);
        let shift = 64 - self.seen.len().ilog2();
        members.retain(|member| {
            let slot = &mut self.seen[(member.hash >> shift) as usize];
            std::mem::replace(slot, member.hash) != member.hash
        });
        (0..members.len()).min_by_key(|&index| members[index].score)
    }
}
