//! A local search that merges the cycles which no swap of two edges can.
//!
//! It works at the *seams*, where an edge crosses from one cycle to another. A move switches a
//! closed alternating trail near a seam, and is kept unless it adds to the number of cycles.
//! Moves that leave the number alone matter most: they reshape a seam until it can be closed.

use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::cover::Cover;
use crate::tour::cover::splay::SplayForest;
use crate::tour::cover::trails::{TrailQuery, TrailSearch, first_repeat};
use crate::tour::hubs::HubGraph;
use crate::tour::strides::VertexId;

/// The fewest nodes that the search for a trail may visit.
const REACH: usize = 32;
/// The work of moving the strands along one node of a trail, in visits of that search.
const SWITCH_WORK: u64 = 8;
/// One in this many moves that add a cycle is kept, to get out of a dead end.
const UPHILL: usize = 32;

pub(crate) struct CycleMerger<'a, M> {
    moves: &'a M,
    cover: &'a mut Cover,
    trails: &'a mut TrailSearch,
    strands: SplayForest,
    /// Cells that were on a seam when last looked at.
    seams: Vec<VertexId>,
    listed: Vec<bool>,
    /// The work that may be spent without merging any cycle.
    patience: u64,
}

impl<'a, M: HubGraph> CycleMerger<'a, M> {
    pub fn new(
        moves: &'a M,
        cover: &'a mut Cover,
        trails: &'a mut TrailSearch,
        patience: u64,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        Ok(Self {
            strands: SplayForest::new(cover, moves.len(), budget)?,
            seams: Vec::new(),
            listed: vec![false; moves.len()],
            moves,
            cover,
            trails,
            patience,
        })
    }

    /// Merges cycles until one is left, or patience runs out.
    pub fn run(&mut self, random: &mut Random, budget: &Budget) -> Result<(), Stop> {
        let (mut fewest, mut deadline) = (self.strands.cycles(), self.trails.work + self.patience);
        while self.strands.cycles() > 1 && self.trails.work < deadline {
            budget.check()?;
            if self.seams.is_empty() {
                self.survey(budget)?;
                continue;
            }
            let pick = random.below(self.seams.len());
            let cell = self.seams[pick];
            match self.crossing(cell, random) {
                Some(across) => self.try_move(cell, across, random, budget)?,
                None => self.listed[self.seams.swap_remove(pick) as usize] = false,
            }
            if self.strands.cycles() < fewest {
                (fewest, deadline) = (self.strands.cycles(), self.trails.work + self.patience);
            }
        }
        Ok(())
    }

    /// Lists every cell on a seam.
    fn survey(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (moves, cycle) = (self.moves, self.cover.cycles(budget)?.of);
        for cell in 0..moves.head() {
            budget.check_at(cell as usize)?;
            let mut near = moves.neighbours(cell).filter(|&node| !moves.is_hub(node));
            if near.any(|node| cycle[node as usize] != cycle[cell as usize]) {
                self.list(cell);
            }
        }
        self.trails.work += moves.len() as u64 / 4;
        Ok(())
    }

    fn list(&mut self, node: VertexId) {
        if !self.moves.is_hub(node) && !std::mem::replace(&mut self.listed[node as usize], true) {
            self.seams.push(node);
        }
    }

    /// A random cell of another cycle that is adjacent to `cell`.
    fn crossing(&mut self, cell: VertexId, random: &mut Random) -> Option<VertexId> {
        self.trails.work += 1;
        let near = self.moves.neighbours(cell).filter(|&node| {
            let unlinked = !self.moves.is_hub(node) && !self.cover.is_linked(cell, node);
            unlinked && !self.strands.are_joined(node, cell)
        });
        choose(near, random)
    }

    /// Tries one move that links `cell` to `across`, or else two nodes near them.
    fn try_move(
        &mut self,
        mut cell: VertexId,
        mut across: VertexId,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (moves, cover) = (self.moves, &*self.cover);
        if random.below(2) == 0 {
            while !moves.is_hub(across) {
                cell = across;
                across = choose(moves.neighbours(cell), random).unwrap_or(cell);
                if random.below(4) == 0 {
                    break;
                }
            }
        }
        let (ours, theirs) =
            (cover.links(cell)[random.below(2)], cover.links(across)[random.below(2)]);
        if cover.is_linked(cell, across) || moves.is_fixed(across, theirs) {
            return Ok(());
        }
        // Each doubling of the budget is half as likely, so all scales get the same share of time.
        let allowance = (REACH << (random.next_u64() | 1 << 24).trailing_zeros())
            .min(self.patience as usize / 8);
        let query = TrailQuery { from: theirs, to: ours, avoid: cell, allowance };
        if let Some(middle) = self.trails.search(moves, cover, &query, random, budget)? {
            let trail = [&[cell, across], &middle[..], &[cell]].concat();
            if first_repeat(&trail).is_none() {
                self.try_switch(trail, random);
            }
        }
        Ok(())
    }

    fn try_switch(&mut self, mut trail: Vec<VertexId>, random: &mut Random) {
        self.trails.work += SWITCH_WORK * trail.len() as u64;
        let before = self.strands.cycles();
        self.strands.switch(&trail);
        let after = self.strands.cycles();
        if after <= before || (after == before + 1 && random.below(UPHILL) == 0) {
            self.cover.switch(&trail);
            trail.into_iter().for_each(|node| self.list(node));
        } else {
            // Read backwards, the trail has the edges just unlinked in the places that get linked.
            trail.reverse();
            self.strands.switch(&trail);
        }
    }
}

/// One of `nodes`, each as likely as any other.
fn choose(nodes: impl Iterator<Item = VertexId>, random: &mut Random) -> Option<VertexId> {
    let kept = (1..).zip(nodes).filter(|&(count, _)| random.below(count) == 0);
    kept.last().map(|(_, node)| node)
}
