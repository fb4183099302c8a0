//! Levels from a census that lists its positions, as that of blocks does.

use std::sync::Arc;

use super::generator::{Generator, Made};
use super::shortlist::Layer;
use super::{Problem, Request};
use crate::census::{Distances, Listed};
use crate::graph::Frontier;
use crate::host::Budget;
use crate::outcome::{Halt, because};

/// Tokens of one cell may have far too many positions to list. Their default campaign ends at the
/// last layer that takes at most this many nodes, or about a second.
const MOST_LAYER_NODES: u64 = 1 << 22;

impl Generator {
    /// The positions out to the `last` level, or else to that of the default campaign.
    pub(super) fn listing(
        &self,
        last: Option<usize>,
        budget: &Budget,
    ) -> Result<Arc<Distances>, Halt> {
        if let Some(whole) = self.whole_listing.get() {
            return Ok(Arc::clone(whole));
        }
        let is_enough = |layers: &Frontier| match last {
            _ if self.puzzle.has_blocks() => false,
            Some(last) => layers.depth() == last,
            None => layers.depth() > 0 && layers.forecast() > MOST_LAYER_NODES,
        };
        let listed = Listed::of(&self.puzzle, is_enough, budget)?;
        let (is_whole, listing) =
            (listed.is_whole(), Arc::new(Distances::of_listed(&self.puzzle, listed)));
        Ok(if is_whole { Arc::clone(self.whole_listing.get_or_init(|| listing)) } else { listing })
    }

    /// Adds the levels from the `first` to the `last`, or to that of the default campaign, to `made`.
    pub(super) fn levels_by_listing(
        &self,
        (first, last): (usize, Option<usize>),
        request: &Request,
        budget: &Budget,
        made: &mut Made,
    ) -> Result<(), Halt> {
        let census = self.listing(last, budget)?;
        let listed = census.listed().expect("it was made of a list");
        let greatest = listed.counts().len() - 1;
        let last = last.unwrap_or(greatest.max(1));
        if greatest < last {
            return because(self.nothing_beyond(greatest));
        }
        let assessor = self.assessor(Some(&census), budget);
        for distance in first..=last {
            let len = listed.counts()[distance] as usize;
            let position = |index: u64| listed.position(distance, index as usize);
            let layer = Layer { distance, len, numbers: &|| 0..len as u64, position: &position };
            let indexes = self.candidates(&layer, distance, request, budget)?;
            let candidates = indexes.into_iter().map(position).map(|position| {
                let solution = listed.solve(&position).expect("the position is listed");
                Problem { position, solution }
            });
            self.add_level(distance, candidates, request, assessor, made)?;
        }
        Ok(())
    }
}
