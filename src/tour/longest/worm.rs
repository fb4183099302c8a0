//! Lengthens a cycle by local search: a worm algorithm, as physicists call it.
//!
//! An *excursion* cuts the cycle open beside an unused cell. One end, the tail, stays where it is.
//! The other, the head, wanders by three kinds of step:
//!
//! - it *grows* onto an unused neighbour, whenever it has one;
//! - it *bites* a neighbour on the path, which is a [backbite move](crate::tour::backbite);
//! - now and then it *shrinks*, and gives up its cell.
//!
//! Whenever the head is beside the tail and the path is no shorter than the cycle was, that is the
//! new cycle. The steps after the last such moment are undone. Excursions start short, which suits a
//! lattice, where the head soon comes back, and they double in length with each pass over the cycle.
//! The path is a splay tree, so a step takes logarithmic time even among millions of cells.

use fixedbitset::FixedBitSet;

use super::region::Region;
use crate::graph::Graph;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::search::cover::SplayForest;
use crate::tour::search::strides::{NONE, VertexId};

/// The steps of an excursion in the first pass.
const FEWEST_STEPS: usize = 16;
/// The passes begin again when an excursion would have more steps for each vertex, or in all.
const MOST_STEPS_PER_VERTEX: usize = 8;
const MOST_STEPS: usize = 1 << 20;
/// One excursion in this many is followed by one of a free end, which needs no way back.
const END_ODDS: usize = 4;
/// A head that could bite shrinks instead once in this many steps. These odds gave the longest
/// cycles on grids with holes, knight's boards and sparse random graphs of some thousand cells.
const SHRINK_ODDS: usize = 16;

#[derive(Clone, Copy)]
enum Step {
    Grow(VertexId),
    Bite(VertexId),
    Shrink(VertexId),
}

/// Between calls, the path from `tail` to `head` is a cycle that contains the stem.
pub(super) struct Worm {
    /// It holds the path as one tree, and each unused cell alone.
    forest: SplayForest,
    tail: VertexId,
    head: VertexId,
    is_used: FixedBitSet,
    /// The number of vertices on the path.
    vertices: usize,
    /// The vertices at which this pass has yet to cut the cycle.
    pending: Vec<VertexId>,
    /// The steps of each excursion in this pass.
    excursion_steps: usize,
    random: Random,
}

impl Worm {
    pub(super) fn new(region: &Region, cycle: &[VertexId], seed: u64) -> Self {
        let mut is_used = FixedBitSet::with_capacity(region.len());
        is_used.extend(cycle.iter().map(|&vertex| vertex as usize));
        Self {
            forest: SplayForest::with_path(region.len(), cycle),
            tail: cycle[0],
            head: cycle[cycle.len() - 1],
            is_used,
            vertices: cycle.len(),
            pending: Vec::new(),
            excursion_steps: FEWEST_STEPS / 2,
            random: Random::new(seed),
        }
    }

    /// The number of cells on the cycle.
    pub(super) fn length(&self, region: &Region) -> usize {
        region.length(self.vertices)
    }

    pub(super) fn cycle(&mut self) -> Vec<VertexId> {
        self.forest.path(self.head)
    }

    /// Takes about this many `steps`, unless the length reaches `bound` first.
    pub(super) fn lengthen(
        &mut self,
        region: &Region,
        bound: usize,
        steps: u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut taken = 0;
        while taken < steps && self.length(region) < bound {
            budget.check()?;
            let Some(vertex) = self.pending.pop() else {
                self.begin_pass(region);
                continue;
            };
            if self.is_beside_unused(region, vertex) {
                self.make_excursion(region, vertex, budget)?;
                taken += self.excursion_steps as u64;
                if let Some(hub) = region.free_hub().filter(|_| self.random.below(END_ODDS) == 0) {
                    self.make_excursion(region, hub, budget)?;
                    taken += self.excursion_steps as u64;
                }
            }
        }
        Ok(())
    }

    fn begin_pass(&mut self, region: &Region) {
        self.excursion_steps *= 2;
        if self.excursion_steps > MOST_STEPS.min(MOST_STEPS_PER_VERTEX.saturating_mul(region.len()))
        {
            self.excursion_steps = FEWEST_STEPS;
        }
        self.pending = region.vertices().filter(|&at| self.is_beside_unused(region, at)).collect();
    }

    /// Whether `vertex` is on the cycle, and one of its neighbours is not.
    fn is_beside_unused(&self, region: &Region, vertex: VertexId) -> bool {
        self.is_used[vertex as usize]
            && region.moves(vertex).iter().any(|&next| !self.is_used[next as usize])
    }

    /// Cuts the cycle `at` a vertex, and lets the head wander. The hub becomes the tail, so that the
    /// head is an end of the path.
    fn make_excursion(
        &mut self,
        region: &Region,
        at: VertexId,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.cut_at(at);
        if Some(at) == region.hub {
            self.turn_round();
        }
        if region.is_in_stem(self.head, self.tail) {
            return Ok(());
        }
        let (mut record, mut undo, mut left) = (self.vertices, Vec::new(), NONE);
        let outcome = (0..self.excursion_steps).try_for_each(|count| {
            let Some(step) = self.choose_step(region, left) else {
                left = NONE;
                return Ok(());
            };
            let back = self.take(step);
            left = match back {
                Step::Grow(vertex) | Step::Bite(vertex) => vertex,
                Step::Shrink(_) => NONE,
            };
            undo.push(back);
            if self.vertices >= record && region.is_edge(self.head, self.tail) {
                if self.vertices > record {
                    // The cycle may be able to grow further from its new cells.
                    self.pending.extend(undo.iter().filter_map(|back| match *back {
                        Step::Shrink(grown) => Some(grown),
                        Step::Grow(_) | Step::Bite(_) => None,
                    }));
                }
                record = self.vertices;
                undo.clear();
            }
            budget.check_at(count)
        });
        for back in undo.into_iter().rev() {
            self.take(back);
        }
        outcome
    }

    /// Makes `vertex` the head, and one of its two neighbours on the cycle the tail.
    fn cut_at(&mut self, vertex: VertexId) {
        if self.random.below(2) == 0 {
            self.turn_round();
        }
        if vertex != self.head {
            self.tail = self.forest.after(vertex);
            self.forest.split_after(vertex);
            self.forest.append(self.head, vertex);
            self.head = vertex;
        }
    }

    fn turn_round(&mut self) {
        self.forest.reverse(self.head);
        std::mem::swap(&mut self.head, &mut self.tail);
    }

    /// A random step that keeps the stem. It goes back to the vertex that the head has just `left`
    /// only if there is no other way on.
    fn choose_step(&mut self, region: &Region, left: VertexId) -> Option<Step> {
        let (head, is_used, random) = (self.head, &self.is_used, &mut self.random);
        let onward = || region.moves(head).iter().copied().filter(|&next| next != left);
        if let Some(next) = pick(onward().filter(|&next| !is_used[next as usize]), random) {
            return Some(Step::Grow(next));
        }
        let behind = self.forest.before(head);
        let bitten = pick(onward().filter(|&next| next != behind), random);
        let is_retreating = left != NONE && !is_used[left as usize];
        let shrinks = match bitten {
            Some(_) => random.below(SHRINK_ODDS) == 0,
            // In a corridor the head either turns back, or retreats to the next junction.
            None => left == NONE || is_retreating || random.below(2) == 0,
        };
        if shrinks && behind != NONE && !region.stem.contains(&head) {
            return Some(Step::Shrink(head));
        }
        let bitten = bitten.or((left != NONE).then_some(left))?;
        if !is_used[bitten as usize] {
            return Some(Step::Grow(bitten));
        }
        let breaks_stem =
            region.stem.contains(&bitten) && region.is_in_stem(bitten, self.forest.after(bitten));
        (!breaks_stem).then_some(Step::Bite(bitten))
    }

    /// Takes `step`, and returns the step that undoes it.
    fn take(&mut self, step: Step) -> Step {
        let head = self.head;
        match step {
            Step::Grow(next) => {
                self.forest.append(head, next);
                self.is_used.insert(next as usize);
                (self.head, self.vertices) = (next, self.vertices + 1);
                Step::Shrink(next)
            }
            Step::Bite(bitten) => {
                self.head = self.forest.after(bitten);
                self.forest.reverse_after(bitten);
                step
            }
            Step::Shrink(_) => {
                (self.head, self.vertices) = (self.forest.before(head), self.vertices - 1);
                self.forest.split_after(self.head);
                self.is_used.remove(head as usize);
                Step::Grow(head)
            }
        }
    }
}

/// One of `vertices`, at random.
fn pick(
    mut vertices: impl Iterator<Item = VertexId> + Clone,
    random: &mut Random,
) -> Option<VertexId> {
    let count = vertices.clone().count();
    vertices.nth(if count > 1 { random.below(count) } else { 0 })
}
