//! One pass of IDA* with tables.
//!
//! A node remembers only the first slides of the way to it. The rest are found by searching again
//! from where those end, which is next to no work, since most of the bound is used up by then.

pub(super) mod bands;
mod beam;
mod work_sharing;

use bands::PassSize;
use work_sharing::{EarlyEnd, ThreadShare};

use super::kernel::{NodeStack, TableReading, with_node_size};
use super::pruning::SlideTransition;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::Slide;
use crate::solve::search::{PassEnd, Poll};
use crate::solve::tiers::{Damaged, Deepening, Pass, Shortener};

impl Deepening for TableReading {
    fn estimate(&self, _: &Budget) -> Result<usize, Stop> {
        Ok(self.estimate())
    }

    fn pass(
        &mut self,
        Pass { bound, forecast, memory, threads, poll, .. }: Pass,
    ) -> Result<PassEnd, Stop> {
        Ok(pass(self, bound, PassSize { nodes: forecast, memory }, threads, poll))
    }

    fn beam(&self) -> Option<&dyn Shortener> {
        Some(self)
    }
}

/// Looks for a solution of `bound` slides, given that there is none shorter.
pub(super) fn pass(
    start: &TableReading,
    bound: usize,
    mut size: PassSize,
    threads: ThreadShare,
    poll: Poll,
) -> PassEnd {
    let mut slides: Vec<Slide> = Vec::new();
    let mut here = start.clone();
    while slides.len() < bound {
        let left = (bound - slides.len()) as u32;
        let found =
            match with_node_size!(here.group_count(), search(&here, left, size, threads, poll)) {
                Some(EarlyEnd::Goal(found)) => found,
                Some(EarlyEnd::Interrupted) => return PassEnd::Interrupted,
                None if slides.is_empty() => return PassEnd::Refuted { next_bound: bound + 1 },
                None => return PassEnd::TablesDamaged,
            };
        slides.extend(found.iter().map(|&transition: &SlideTransition| here.slide(transition)));
        size.nodes = 0.0;
        here = match here.after(&found) {
            Ok(reading) => reading,
            Err(Damaged) => return PassEnd::TablesDamaged,
        };
    }
    if here.estimate() == 0 { PassEnd::Solved(slides) } else { PassEnd::TablesDamaged }
}

fn search<const GROUPS: usize>(
    reading: &TableReading,
    bound: u32,
    size: PassSize,
    threads: ThreadShare,
    poll: Poll,
) -> Option<EarlyEnd> {
    bands::search(NodeStack::<GROUPS>::new(reading, bound), size, threads, poll)
}
