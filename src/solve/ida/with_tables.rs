//! One pass of IDA* with tables.
//!
//! A node remembers only the first slides of the way to it. The rest are found by searching again
//! from where those end, which is next to no work, since most of the bound is used up by then.

use super::bands::{self, PassSize};
use super::pass::{PassEnd, Poll};
use super::work_sharing::{EarlyEnd, ThreadShare};
use crate::slide::Slide;
use crate::solve::tables::SlideTransition;
use crate::solve::tables::kernel::{Damaged, NodeStack, TableReading, with_node_size};

/// Looks for a solution of `bound` slides, given that there is none shorter.
pub fn pass(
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
                None if slides.is_empty() => return PassEnd::Refuted,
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
