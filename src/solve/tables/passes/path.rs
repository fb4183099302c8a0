//! Makes a pass by the searches that were chosen for it, and recovers the solution that one of them has met.
//!
//! A node remembers only the first slides of the way to it. The rest are found by searching again
//! from where those end, which is next to no work, since most of the bound is used up by then.

use super::bands::{self, PassSize};
use super::work_sharing::{EarlyEnd, ThreadShare};
use crate::slide::Slide;
use crate::solve::search::{PassEnd, Poll};
use crate::solve::tables::kernel::{NodeStack, TableReading, with_node_size};

/// Makes a pass by these searches, each of which begins at `start` or at the goal.
pub(super) fn pass_from(
    start: &TableReading,
    ends: &[TableReading],
    bound: usize,
    size: PassSize,
    threads: ThreadShare,
    poll: Poll,
) -> PassEnd {
    if bound == 0 && ends[0].estimate() == 0 {
        return PassEnd::Solved(Vec::new());
    }
    conclude(start, ends, bound, search(ends, bound, size, threads, poll), threads, poll)
}

/// How a pass has ended, given which of its searches ended `early`, if one did.
pub(super) fn conclude(
    start: &TableReading,
    ends: &[TableReading],
    bound: usize,
    early: Option<(usize, EarlyEnd)>,
    threads: ThreadShare,
    poll: Poll,
) -> PassEnd {
    let Some((number, mut end)) = early else { return PassEnd::Refuted { next_bound: bound + 1 } };
    let mut slides: Vec<Slide> = Vec::new();
    let mut here = ends[number].clone();
    loop {
        let EarlyEnd::Goal(found) = end else { return PassEnd::Interrupted };
        slides.extend(found.iter().map(|&transition| here.slide(transition)));
        let Ok(further) = here.after(&found) else { return PassEnd::TablesDamaged };
        here = further;
        if slides.len() >= bound {
            break;
        }
        let left = bound - slides.len();
        match search(std::slice::from_ref(&here), left, PassSize::default(), threads, poll) {
            Some((_, next)) => end = next,
            None => return PassEnd::TablesDamaged,
        }
    }
    if ends[number].classes() != start.classes() {
        slides = slides.into_iter().rev().map(Slide::reversed).collect();
    }
    if here.estimate() == 0 { PassEnd::Solved(slides) } else { PassEnd::TablesDamaged }
}

/// A stack for each search, which holds its root.
pub(super) fn roots<const GROUPS: usize>(
    ends: &[TableReading],
    bound: usize,
) -> Vec<NodeStack<'_, GROUPS>> {
    ends.iter().map(|end| NodeStack::new(end, bound as u32)).collect()
}

fn search(
    ends: &[TableReading],
    bound: usize,
    size: PassSize,
    threads: ThreadShare,
    poll: Poll,
) -> Option<(usize, EarlyEnd)> {
    with_node_size!(ends[0].group_count(), search_with_nodes(ends, bound, size, threads, poll))
}

fn search_with_nodes<const GROUPS: usize>(
    ends: &[TableReading],
    bound: usize,
    size: PassSize,
    threads: ThreadShare,
    poll: Poll,
) -> Option<(usize, EarlyEnd)> {
    bands::search(roots::<GROUPS>(ends, bound), size, threads, poll)
}
